use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use protocol::{Activity, BodyState, Posture};
use stage::PersonLook;

use super::rhythm::Rhythm;
use super::{arms, gaze, legs};

/// Left, then right, as signs of X.
pub(crate) const SIDES: [f32; 2] = [-1.0, 1.0];
pub(crate) const STANDARD_HEIGHT: f32 = 1.75;
const HEAD_HEIGHT: f32 = 0.25;
/// From the hips to the top of the neck.
const NECK_TOP: Vec3 = Vec3::new(0.0, 0.615, -0.005);

/// An arm or a leg.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limb {
    pub root: Vec3,
    pub middle: Vec3,
    pub end: Vec3,
}

impl Limb {
    /// Reaches as near the target as two bones can, with the middle joint towards `bend`.
    pub fn reaching(root: Vec3, target: Vec3, [upper, lower]: [f32; 2], bend: Vec3) -> Self {
        let along = (target - root).normalize_or(Vec3::NEG_Y);
        let span = root.distance(target).clamp((upper - lower).abs() + 0.05, upper + lower - 0.001);
        let advance = (upper * upper - lower * lower + span * span) / (2.0 * span);
        let out = bend.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
        let middle = root + along * advance + out * (upper * upper - advance * advance).max(0.0).sqrt();
        Self { root, middle, end: root + along * span }
    }
}

/// Joints in the figure's own frame.
pub(crate) struct Skeleton {
    pub world_from_figure: Affine3A,
    /// Between the hips. The trunk turns about this point.
    pub pelvis: Vec3,
    pub trunk: Quat,
    /// From −1 to 1.
    pub breath: f32,
    pub neck_top: Vec3,
    /// From the middle of the head.
    pub figure_from_head: Affine3A,
    /// The way that the eyes look, in the head's frame.
    pub eyes: Vec3,
    pub legs: [Limb; 2],
    pub feet: [Quat; 2],
    pub arms: arms::Arms,
}

impl Skeleton {
    pub fn new(state: &BodyState, look: &PersonLook, rhythm: &Rhythm) -> Self {
        // A child's head is larger for its height.
        let height = look.height.max(0.3);
        let head_scale = (height / STANDARD_HEIGHT).powf(0.45);
        let scale = (height - HEAD_HEIGHT * head_scale) / (STANDARD_HEIGHT - HEAD_HEIGHT);
        let head_scale = head_scale / scale;
        let world_from_figure = placement(state, scale);
        let figure_from_world = world_from_figure.inverse();
        let own = |point: Option<Vec3>| point.map(|point| figure_from_world.transform_point3(point));
        let (gaze, pointing) = (own(state.gaze), own(state.pointing));

        let stance = legs::stance(state, look, scale, rhythm);
        let breath = rhythm.wave(0.25);
        let pelvis = stance.pelvis;
        let lying = state.posture == Posture::Lying;
        let twist = if lying { 0.0 } else { gaze::trunk_twist(pelvis, gaze, pointing) - 0.2 * stance.swing };
        let lean = if lying { 0.0 } else { stance.lean + lean_of(state) - 0.008 * breath };
        let trunk = Quat::from_rotation_y(twist) * Quat::from_rotation_x(-lean);

        let neck_top = pelvis + trunk * NECK_TOP;
        let neck_to_head = Vec3::new(0.0, 0.095, -0.012) * head_scale;
        let (head, eyes) = gaze::turn_head(state, trunk, neck_top + trunk * neck_to_head, gaze, rhythm);
        let figure_from_head =
            Affine3A::from_scale_rotation_translation(Vec3::splat(head_scale), head, neck_top + head * neck_to_head);
        let arms = arms::place(state, look, &stance, trunk, figure_from_head, pointing, rhythm);
        let (legs, feet) = (stance.legs(), stance.feet);
        Self { world_from_figure, pelvis, trunk, breath, neck_top, figure_from_head, eyes, legs, feet, arms }
    }
}

/// Someone lying is a standing figure laid on its back, with its middle over the position.
fn placement(state: &BodyState, scale: f32) -> Affine3A {
    let facing = Quat::from_rotation_y(state.yaw_deg.to_radians());
    let upright = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), facing, state.position);
    if state.posture != Posture::Lying {
        return upright;
    }
    let on_the_back = Quat::from_rotation_x(FRAC_PI_2);
    upright * Affine3A::from_rotation_translation(on_the_back, Vec3::new(0.0, 0.115, -STANDARD_HEIGHT / 2.0))
}

/// Radians forward.
fn lean_of(state: &BodyState) -> f32 {
    match (state.activity, state.posture) {
        (Activity::Working, Posture::Kneeling) => 0.6,
        (Activity::Working, _) => 0.22,
        (Activity::Flinching, _) => 0.5,
        (Activity::Straining, _) => 0.15,
        (Activity::Guarding, _) => 0.07,
        (Activity::Carrying, _) => -0.04,
        (Activity::Idle | Activity::Radioing | Activity::Filming | Activity::Interviewing, _) => 0.0,
    }
}
