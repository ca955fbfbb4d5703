//! Feet that roll from heel to toe, and the legs that reach them.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};

use crate::Joint::*;
use crate::Pose;
use crate::gait::Gait;
use crate::measures::Measures;
use crate::motion::{Clock, Linear, bone_frame, ramp, reach, soft_min, turn};
use crate::placement::Placement;

/// In the figure's frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ankle {
    pub position: Vec3,
    /// The foot's pitch, yaw and roll.
    pub angles: Vec3,
    /// Radians that the toes are bent up.
    pub toes: f32,
    /// From 0 to 1: how freely the foot may fall short of its place.
    pub slack: f32,
    /// From 0, on the ground, to 1.
    pub lifted: f32,
}

impl Linear for Ankle {
    fn sum(self, weight: f32, other: Self, other_weight: f32) -> Self {
        Self {
            position: self.position.sum(weight, other.position, other_weight),
            angles: self.angles.sum(weight, other.angles, other_weight),
            toes: self.toes.sum(weight, other.toes, other_weight),
            slack: self.slack.sum(weight, other.slack, other_weight),
            lifted: self.lifted.sum(weight, other.lifted, other_weight),
        }
    }
}

impl Ankle {
    /// A foot at this spot, pitched up on its heel or down on its ball, neither of which then moves.
    pub fn rocked(measures: &Measures, side: usize, spot: Vec3, yaw: f32, pitch: f32) -> Self {
        let ankle = measures.rig.at(FootL.on(side));
        let heel = vec3(0.0, -ankle.y, 0.05 * measures.leg_scale);
        let pivot = if pitch > 0.0 { heel } else { measures.rig.at(BallL.on(side)) - ankle };
        let moved = Quat::from_rotation_y(yaw) * (pivot - Quat::from_rotation_x(pitch) * pivot);
        Self {
            position: spot + Vec3::Y * ankle.y + moved,
            angles: vec3(pitch, yaw, 0.0),
            toes: (-pitch).max(0.0),
            ..Self::default()
        }
    }

    /// `tap` is the radians by which the toes of a standing foot are raised.
    pub fn stepping(measures: &Measures, gait: &Gait, placement: &Placement, side: usize, tap: f32) -> Self {
        let (foot, scale) = (&gait.feet[side], measures.leg_scale);
        let (lifted, swing) = (foot.lifted(), foot.swing.unwrap_or(0.0));
        let spot = placement.own(foot.position).with_y(0.0);
        let behind = spot.z / scale;
        let heel_off = 1.3 * ramp(0.03, 0.72_f32.mix(0.62, gait.running), behind);
        let rock = 0.3 * ramp(0.1, 0.4, -behind) * (1.0 - 0.7 * gait.running) - heel_off;
        // A runner's foot passes under the body too fast to follow the ground's rule, so in the air it goes by time.
        let aloft = (swing * PI).sin().powi(2);
        let rock = rock.mix(-1.3 * (1.0 - swing), gait.running * ramp(0.0, 0.8, aloft));
        let trailing = aloft * (1.0 - swing);
        let pitch = rock - trailing * (0.1 + 0.3 * gait.walking) + tap;
        let height = lifted * (0.04 - 0.015 * gait.walking) + gait.running * trailing * 0.38;
        let rocked = |pitch| Self::rocked(measures, side, spot, foot.yaw - placement.yaw(), pitch);
        let mut ankle = rocked(pitch);
        ankle.position.y += height * scale;
        if let Some(strides) = measures.rig.strides.as_ref().filter(|_| foot.swing.is_some()) {
            // A captured foot trails for longer than this one, so its curves are read a little early.
            let moment = strides.swinging(swing + 0.03_f32.mix(0.1, gait.running) * aloft, gait.running);
            let lift = moment.lift * measures.legs[side].length() * 0.85_f32.mix(0.7, gait.running);
            let mut captured = rocked(moment.foot_pitch.max(-1.5));
            let least = captured.position.y + 0.012 * scale;
            captured.position.y = -soft_min(-least, -lift - measures.rig.at(FootR).y, 0.02);
            // There is no time for all that in a hurried step.
            ankle = ankle.mix(captured, gait.walking.powi(2) * aloft / (1.0 + 8.0 * gait.hurry.value));
        }
        Self {
            toes: ankle.toes * ramp(0.77, 0.0, swing),
            slack: ramp(0.0, 0.3, lifted).mix(1.0, (0.7 * gait.bounding()).max(0.55 * ramp(0.3, 0.55, behind))),
            lifted,
            ..ankle
        }
    }
}

/// A knee has weight. Near a straight leg, a few millimetres at the ankle would throw it several centimetres, so it
/// keeps to a smooth path and lets the ankle be out by those millimetres.
#[derive(Default)]
pub(crate) struct Knee {
    /// From the line between hip and ankle.
    out: f32,
    speed: f32,
}

impl Knee {
    /// The span from hip to ankle, as near to `span` as the knee can bring it.
    fn follow(&mut self, span: f32, bones: [f32; 2], lifted: f32, clock: &Clock) -> f32 {
        let wanted = reach(Vec3::X * span, bones, Vec3::Y).0.y;
        if clock.afresh || clock.step == 0.0 {
            self.out = wanted;
            return span;
        }
        // An alpha-beta filter, which does not lag a steady movement.
        let (alpha, surprise) = (1.0 - (-45.0 * clock.step).exp(), wanted - self.out - self.speed * clock.step);
        self.out += self.speed * clock.step + alpha * surprise;
        self.speed += alpha * alpha / (2.0 - alpha) * surprise / clock.step;
        let smooth: f32 = bones.map(|bone| (bone * bone - self.out.max(0.0).powi(2)).max(0.0).sqrt()).iter().sum();
        let give = (0.012 + 0.02 * lifted) * (bones[0] + bones[1]);
        span + give * ((smooth - span) / give).tanh()
    }
}

/// The pelvis has been posed.
pub(crate) fn pose_leg(
    pose: &mut Pose,
    measures: &Measures,
    side: usize,
    ankle: &Ankle,
    knee: &mut Knee,
    clock: &Clock,
) {
    let leg = &measures.legs[side];
    let target = ankle.position - measures.carried_by(pose, Pelvis, measures.rig.at(ThighL.on(side)));
    // The knee follows the toes.
    let across = Quat::from_rotation_y(0.8 * ankle.angles.y.clamp(-1.0, 1.0)) * Vec3::X;
    let bend = across.cross(target).normalize_or(Vec3::NEG_Z);
    // A swinging knee would snap if the leg were let straighten right out.
    let span = target.length().mix(soft_min(target.length(), 0.99 * leg.length(), 0.08 * leg.length()), ankle.slack);
    let span = knee.follow(span.min(leg.length()), leg.bones, ankle.lifted, clock);
    let (knee, end) = reach(target.normalize_or(Vec3::NEG_Y) * span, leg.bones, bend);
    let hinge = bend.cross(target);
    // The legs' rest frames take a forward fold for their hinge, and this knee folds back.
    measures.hang(pose, ThighL.on(side), bone_frame(knee, -hinge) * leg.from_rest[0]);
    measures.hang(pose, CalfL.on(side), bone_frame(end - knee, -hinge) * leg.from_rest[1]);
    let foot = turn(ankle.angles);
    measures.hang(pose, FootL.on(side), foot);
    measures.hang(pose, BallL.on(side), foot * Quat::from_rotation_x(ankle.toes));
}
