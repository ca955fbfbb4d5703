//! Where things and their moving parts stand.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use protocol::{BodyState, Time, Workings};
use stage::model::{ModelPart, Movement};

pub(super) fn standing(position: Vec3, yaw_deg: f32, scale: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::from_rotation_y(yaw_deg.to_radians()), position)
}

pub(super) fn world_from_body(state: &BodyState) -> Affine3A {
    let [yaw, pitch, roll] = [state.yaw_deg, state.workings.pitch_deg, state.workings.roll_deg].map(f32::to_radians);
    Affine3A::from_rotation_translation(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), state.position)
}

/// In radians.
pub(super) fn spun(hz: f32, t: Time) -> f32 {
    (t.seconds() * f64::from(hz)).fract() as f32 * TAU
}

/// Each place at which a part is drawn, with its tint, and its glow.
pub(super) fn placings(
    part: &ModelPart,
    world_from_model: Affine3A,
    workings: &Workings,
    t: Time,
) -> (impl Iterator<Item = (Affine3A, [u8; 3])>, f32) {
    let about = |centre: Vec3, turn: Quat| Affine3A::from_rotation_translation(turn, centre - turn * centre);
    let turn = |axis: Vec3, angle| Quat::from_axis_angle(axis.normalize_or(Vec3::Y), angle);
    let moved = match part.movement {
        Movement::Fixed | Movement::Lamp | Movement::Sway { .. } => Affine3A::IDENTITY,
        Movement::Wheel { centre, radius, steers } => {
            let steering = Quat::from_rotation_y(if steers { workings.steering_deg.to_radians() } else { 0.0 });
            about(centre, steering * Quat::from_rotation_x(-workings.rolled / radius.max(0.01)))
        }
        Movement::Spin { centre, axis, hz } => about(centre, turn(axis, spun(hz, t))),
        Movement::Hinge { centre, axis, angle_deg } => {
            about(centre, turn(axis, angle_deg.to_radians() * workings.setting))
        }
        Movement::Slide { by } => Affine3A::from_translation(by * workings.setting),
    };
    let copies = part.copies.iter().map(|copy| (standing(copy.position, copy.yaw_deg, copy.scale), copy.tint));
    let all = copies.chain(part.copies.is_empty().then_some((Affine3A::IDENTITY, [255; 3])));
    let glow = if part.movement == Movement::Lamp { workings.setting } else { 1.0 };
    (all.map(move |(copy, tint)| (world_from_model * copy * moved, tint)), glow)
}
