//! What the trainee wears and holds.

mod controls;
mod headset;

pub use controls::*;
pub use headset::*;
