//! Changes from one frame to the next that are no movement, and so are not blended.

use glam::Vec3;
use protocol::{ScreenState, Snapshot};

/// Nobody runs, and no vehicle or camera moves, as fast as these.
const FASTEST_ON_FOOT_M_S: f32 = 15.0;
const FASTEST_RIDE_M_S: f32 = 60.0;
pub const FASTEST_BODY_M_S: f32 = 150.0;
/// A shorter way may be rounding, or a step onto a vehicle.
const SHORTEST_JUMP_M: f32 = 1.0;

pub fn jumps(from: Vec3, to: Vec3, seconds: f32, fastest_m_s: f32) -> bool {
    from.distance(to) > SHORTEST_JUMP_M.max(fastest_m_s * seconds)
}

pub fn seconds_between(before: &Snapshot, after: &Snapshot) -> f32 {
    (after.t - before.t).seconds() as f32
}

/// Whether the whole picture changes: to another shot of a broadcast, or to another place or scene.
pub fn is_cut(before: &Snapshot, after: &Snapshot) -> bool {
    let shot = |snapshot: &Snapshot| snapshot.broadcast.as_ref().map(|broadcast| broadcast.shot);
    let fastest_m_s = if before.seated || after.seated { FASTEST_RIDE_M_S } else { FASTEST_ON_FOOT_M_S };
    shot(before) != shot(after)
        || jumps(before.viewpoint.position, after.viewpoint.position, seconds_between(before, after), fastest_m_s)
}

/// Whether it is the same screen with the same words, whose camera has at most moved on.
pub fn carries_on(before: &ScreenState, after: &ScreenState, seconds: f32) -> bool {
    let is_same_shot = match (before.camera, after.camera) {
        (Some(from), Some(to)) => !jumps(from.position, to.position, seconds, FASTEST_RIDE_M_S),
        (from, to) => from.is_none() == to.is_none(),
    };
    is_same_shot && before.centre == after.centre && before.words == after.words
}
