//! Chooses the flat views from the eye that an output's picture is made from. All is in the room's frame.

use glam::{Mat3, Quat, Vec2, Vec3, Vec4};
use protocol::{Pose, yaw_of_direction};
use render::{Camera, Tangents};
use venue::{Warp, line_of_sight, turn_of};

/// Past 60° from its axis, a flat view spends most of its pixels on its edges.
const WIDEST_TANGENT: f32 = 1.75;
/// A face of a cube reaches a little past 45°, so that filtering finds pixels at the seam.
pub(super) const FACE_TANGENT: f32 = 1.02;
/// Pixels each way for one of the output's, which makes up for the blur of resampling.
const OVERSAMPLING: f32 = 1.25;

pub(super) struct Framing {
    pub cameras: Vec<Camera>,
    /// Whether each camera is a face of a cube, and gives only its part of the output.
    pub is_cube: bool,
}

impl Framing {
    /// Sizes go by the usual eye point, so that textures are not made anew whenever a tracked head moves.
    pub fn new(warp: &Warp, eye: Vec3, usual_eye: Vec3, size: [u32; 2], largest_side: u32) -> Self {
        if let Some(camera) = warp.rectangle.and_then(|corners| through_rectangle(eye, corners, size)) {
            return Self { cameras: vec![camera], is_cube: false };
        }
        let sized = |shape: Vec2, views: usize| {
            let pixels = size[0] as f32 * size[1] as f32 * OVERSAMPLING.powi(2) * lit_share(warp) / views as f32;
            (shape * (pixels / shape.element_product()).sqrt())
                .to_array()
                .map(|side| (side as u32).clamp(16, largest_side))
        };
        let (turn, bounds) = fit(warp, eye);
        if let Some((least, most)) = bounds {
            let usual = if eye == usual_eye { bounds } else { fit(warp, usual_eye).1 };
            let size = sized(usual.map_or(Vec2::ONE, |(least, most)| most - least), 1);
            return Self { cameras: vec![camera(eye, turn, least, most, size)], is_cube: false };
        }
        let faces = [(0.0, 0.0), (90.0, 0.0), (-90.0, 0.0), (180.0, 0.0), (0.0, 90.0), (0.0, -90.0)]
            .map(|(azimuth_deg, elevation_deg)| turn * turn_of(azimuth_deg, elevation_deg, 0.0));
        // The margin takes in a triangle that crosses a face with no corner on it.
        let is_used =
            |face: &Quat| seen(warp, eye, *face).any(|local| local.truncate().abs().max_element() < -1.2 * local.z);
        let (corner, size) = (Vec2::splat(FACE_TANGENT), sized(Vec2::ONE, 3));
        let cameras = faces.into_iter().filter(is_used).map(|face| camera(eye, face, -corner, corner, size)).collect();
        Self { cameras, is_cube: true }
    }
}

fn camera(position: Vec3, turn: Quat, least: Vec2, most: Vec2, size: [u32; 2]) -> Camera {
    let tangents = Tangents { left: least.x, right: most.x, down: least.y, up: most.y };
    Camera { pose: Pose { position, turn }, tangents, size }
}

/// The off-axis view whose pixels are the output's own, so that nothing is resampled.
fn through_rectangle(eye: Vec3, corners: [Vec4; 3], size: [u32; 2]) -> Option<Camera> {
    let [first, second, third] = corners.map(|corner| line_of_sight(eye, corner));
    let (right, up) = ((second - first).normalize(), (first - third).normalize());
    // The view stays upright and unmirrored, though a projector may hang upside down or throw from behind.
    let up = if up.y < 0.0 { -up } else { up };
    let right = if right.cross(up).dot(first) > 0.0 { -right } else { right };
    let turn = Quat::from_mat3(&Mat3::from_cols(right, up, right.cross(up))).normalize();
    let [a, b] = [second, third].map(|corner| tangents_of(turn.inverse() * corner));
    (a.abs().cmplt(Vec2::splat(60.0)).all() && b.abs().cmplt(Vec2::splat(60.0)).all())
        .then(|| camera(eye, turn, a.min(b), a.max(b), size))
}

/// A turn with no roll towards the middle of the warp, and the tangents that hold it all, if one view can.
fn fit(warp: &Warp, eye: Vec3) -> (Quat, Option<(Vec2, Vec2)>) {
    let middle = seen(warp, eye, Quat::IDENTITY).map(Vec3::normalize_or_zero).sum::<Vec3>().normalize_or(Vec3::NEG_Z);
    let turn = turn_of(yaw_of_direction(middle), middle.y.clamp(-1.0, 1.0).asin().to_degrees(), 0.0);
    let widen = |(least, most): (Vec2, Vec2), local: Vec3| {
        let tangents = tangents_of(local);
        (local.z < 0.0 && tangents.abs().max_element() < WIDEST_TANGENT)
            .then(|| (least.min(tangents), most.max(tangents)))
    };
    let bounds = seen(warp, eye, turn).try_fold((Vec2::splat(-0.01), Vec2::splat(0.01)), widen);
    (turn, bounds.filter(|_| !warp.vertices.is_empty()))
}

fn seen(warp: &Warp, eye: Vec3, turn: Quat) -> impl Iterator<Item = Vec3> {
    let view_from_room = Mat3::from_quat(turn.inverse());
    warp.vertices.iter().map(move |vertex| view_from_room * line_of_sight(eye, vertex.shows))
}

fn tangents_of(local: Vec3) -> Vec2 {
    local.truncate() / -local.z
}

/// How much of the output falls on the screen, going by the box round it.
fn lit_share(warp: &Warp) -> f32 {
    let places = || warp.vertices.iter().map(|vertex| vertex.place.clamp(Vec2::ZERO, Vec2::ONE));
    (places().fold(Vec2::ZERO, Vec2::max) - places().fold(Vec2::ONE, Vec2::min)).element_product()
}

/// A place runs from 0 to 1, from the top left.
pub(super) fn direction_at(camera: &Camera, place: Vec2) -> Vec3 {
    let Tangents { left, right, down, up } = camera.tangents;
    camera.pose.turn * (Vec2::new(left, up) + Vec2::new(right - left, down - up) * place).extend(-1.0)
}

/// The inverse of [`direction_at`]: a direction gives the place times the depth, and then the depth.
pub(super) fn place_from_direction(camera: &Camera) -> Mat3 {
    let [corner, right, down] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|place| direction_at(camera, place));
    Mat3::from_cols(right - corner, down - corner, corner).inverse()
}
