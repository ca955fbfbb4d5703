//! Windows, warp and blend, and what the trainee holds.

mod projection;

pub use projection::*;
