//! One file for each command. `play` has a folder of its own.

mod api;
mod benchmark;
mod bml;
mod check;
mod explore;
pub mod export;
mod fetch;
mod new;
mod preview;
mod replay;
mod review;
mod run;
mod schema;
mod sheets;
mod understand;
mod venue;

pub use self::bml::bml;
pub use self::venue::{VenueOptions, venue};
pub use api::api;
pub use benchmark::{BenchmarkOptions, benchmark};
pub use check::{CheckOptions, check};
pub use explore::{ExploreOptions, explore};
pub use export::{ExportOptions, export};
pub use fetch::fetch;
pub use new::new;
pub use preview::{PreviewOptions, preview};
pub use replay::replay;
pub use review::review;
pub use run::run;
pub use schema::{SchemaOptions, schema};
pub use sheets::sheets;
pub use understand::understand;
