//! One file for each command. `play` has a folder of its own.

mod api;
mod benchmark;
mod bml;
mod check;
pub mod export;
mod fetch;
mod preview;
mod replay;
mod review;
mod run;
mod sheets;
mod understand;
mod venue;

pub use self::bml::bml;
pub use self::venue::{VenueOptions, venue};
pub use api::api;
pub use benchmark::{BenchmarkOptions, benchmark};
pub use check::check;
pub use export::{ExportOptions, export};
pub use fetch::fetch;
pub use preview::{PreviewOptions, preview};
pub use replay::replay;
pub use review::review;
pub use run::run;
pub use sheets::sheets;
pub use understand::understand;
