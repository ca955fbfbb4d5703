//! Windows, warp and blend, and what the trainee holds.
//!
//! [`show_windows`] must be called on the main thread. [`Projection`] may be used on any.

mod host;
mod input;
mod projection;
mod windows;

pub use host::{Action, Content, Host};
pub use input::{Place, name_of};
pub use projection::*;
pub use windows::{Survey, WindowError, show_windows, survey};
