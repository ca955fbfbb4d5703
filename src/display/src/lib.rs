//! Windows, warp and blend, and what the trainee holds.
