//! Bounds that the part which takes a command and the part which carries it out must agree on.

use std::ops::RangeInclusive;

use glam::Vec3;

use crate::Time;

/// How far from the origin an instructor may place something, along x or z.
pub const FARTHEST_PLACING_M: f32 = 1000.0;
/// How far from the origin a review's free camera may go, along each axis.
pub const FARTHEST_CAMERA_M: Vec3 = Vec3::new(2000.0, 500.0, 2000.0);
/// How far from the eye point a tracked head may be.
pub const LARGEST_ROOM_M: f32 = 20.0;
pub const LONGEST_SCHEDULE: Time = Time::from_secs(86_400);
/// How many times faster than life a review may play.
pub const REVIEW_SPEEDS: RangeInclusive<f32> = 0.25..=4.0;
