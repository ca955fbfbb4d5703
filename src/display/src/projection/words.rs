use glam::Vec3;
use protocol::{Pose, direction_of_yaw};
use venue::{Venue, line_of_sight, turn_of};

use super::outlet::Outlet;

/// Captions are no wider than this either side, and no lower, so that they are read with a glance from a face.
const FARTHEST_DEG: f32 = 22.0;
const MARGIN_DEG: f32 = 3.0;
/// The tangent of 6 degrees.
const NEARLY_AHEAD: f32 = 0.1;
/// For a calibration that gives directions only.
const USUAL_DISTANCE: f32 = 3.0;

/// See [`render::Extras::screen_edges`].
pub(super) fn screen_edges(venue: &Venue, projectors: &[Outlet]) -> Option<[f32; 2]> {
    let shown = projectors.iter().flat_map(|outlet| &outlet.warp.vertices);
    let lines = shown.map(|vertex| line_of_sight(venue.eye.position, vertex.shows));
    let heights = lines.filter(|line| line.x.abs() < -line.z * NEARLY_AHEAD).map(|line| line.y / -line.z);
    Some([heights.clone().reduce(f32::min)?, heights.reduce(f32::max)?])
}

/// The middle of the bottom edge of the captions' panel, in the room, and its width. It stands at the screen, so that
/// it stays put when a tracked head moves.
pub(super) fn panel(venue: &Venue, projectors: &[Outlet]) -> Option<(Pose, f32)> {
    let (screen, eye) = (venue.screen()?, venue.eye.position);
    let half_deg = (0.45 * (screen.left_deg - screen.right_deg)).min(FARTHEST_DEG);
    let azimuth_deg = 0_f32.min(screen.left_deg - half_deg).max(screen.right_deg + half_deg);
    let ahead = direction_of_yaw(azimuth_deg);
    let closeness = |shows| line_of_sight(eye, shows).normalize_or_zero().dot(ahead);
    let shown = projectors.iter().flat_map(|outlet| &outlet.warp.vertices).map(|vertex| vertex.shows);
    let nearest = shown.max_by(|a, b| closeness(*a).total_cmp(&closeness(*b)))?;
    let distance = if nearest.w == 0.0 { USUAL_DISTANCE } else { line_of_sight(eye, nearest).length() };
    let rise = (screen.bottom_deg + MARGIN_DEG).clamp(-FARTHEST_DEG, 60.0).to_radians().tan();
    let pose = Pose { position: eye + (ahead + Vec3::Y * rise) * distance, turn: turn_of(azimuth_deg, 0.0, 0.0) };
    Some((pose, 2.0 * distance * half_deg.to_radians().tan()))
}
