//! One arm, from the collar bone to the wrist. It is worked out as a right arm, in the chest's frame.

use glam::{Quat, Vec3, vec3};

use crate::Joint::*;
use crate::hand::{HandShape, pose_fingers, twist_of};
use crate::measures::Measures;
use crate::motion::{Linear, bearing, bone_frame, mirrored, mirrored_turn, ramp, reach, soft_min, turn};
use crate::{Joint, Pose};

/// Radians that a wrist bends towards the thumb and towards the palm, and that a forearm turns the palm down.
const LEAST_TURN: Vec3 = vec3(-0.6, -1.25, -1.75);
const MOST_TURN: Vec3 = vec3(0.4, 1.1, 1.9);
/// The skeleton has no twist bones, so the elbow and the wrist share the wringing of the skin.
const FOREARM_S_SHARE_OF_TWIST: f32 = 0.55;

/// Any blend of these is a pose that an arm can take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arm {
    /// From the shoulder at rest.
    pub wrist: Vec3,
    /// Radians that the elbow is lifted outwards.
    pub elbow: f32,
    /// The hand on the forearm, as for [`MOST_TURN`].
    pub turn: Vec3,
    pub shape: HandShape,
}

impl Linear for Arm {
    fn sum(self, weight: f32, other: Self, other_weight: f32) -> Self {
        Self {
            wrist: self.wrist.sum(weight, other.wrist, other_weight),
            elbow: self.elbow.sum(weight, other.elbow, other_weight),
            turn: self.turn.sum(weight, other.turn, other_weight),
            shape: self.shape.sum(weight, other.shape, other_weight),
        }
    }
}

/// The arm of one side, on a trunk that has been posed.
#[derive(Clone, Copy)]
pub(crate) struct Shoulder<'a> {
    pub measures: &'a Measures,
    pub side: usize,
    /// In the figure's frame.
    pub position: Vec3,
    pub chest: Quat,
}

impl<'a> Shoulder<'a> {
    pub fn new(measures: &'a Measures, pose: &Pose, side: usize) -> Self {
        let position = measures.carried_by(pose, Spine3, measures.rig.at(UpperArmL.on(side)));
        Self { measures, side, position, chest: pose.rotation(Spine3) }
    }

    pub fn length(&self) -> f32 {
        self.measures.arms[self.side].length()
    }

    /// From the figure's frame to the arm's.
    pub fn direction(&self, direction: Vec3) -> Vec3 {
        mirrored(self.side, self.chest.inverse() * direction)
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        self.direction(point - self.position)
    }

    /// Turns the hand as near to these directions as a wrist can. Without `fingers`, the wrist is straight.
    pub fn aim(&self, wrist: Vec3, elbow: f32, palm: Vec3, fingers: Option<Vec3>, shape: HandShape) -> Arm {
        let mut arm = Arm { wrist: wrist.clamp_length_max(1.05 * self.length()), elbow, turn: Vec3::ZERO, shape };
        let [_, _, forearm] = self.bones(&arm);
        let on_forearm = forearm.inverse() * bone_frame(fingers.unwrap_or(forearm * Vec3::NEG_Z), -palm);
        let twist = twist_of(on_forearm);
        let bent = Quat::from_rotation_z(-twist) * on_forearm * Vec3::NEG_Z;
        arm.turn = vec3(bent.y.clamp(-1.0, 1.0).asin(), (-bent.x).atan2(-bent.z), twist).clamp(LEAST_TURN, MOST_TURN);
        arm
    }

    fn rest(&self, joint: Joint) -> Vec3 {
        mirrored(self.side, self.measures.rig.at(joint.on(self.side)))
    }

    /// The collar bone's turn, and the frames of the upper arm and the forearm.
    fn bones(&self, arm: &Arm) -> [Quat; 3] {
        let share = arm.wrist / self.length();
        let (lift, forward) = (0.35 * ramp(-0.3, 1.1, share.y), 0.22 * ramp(0.3, 1.1, -share.z - 0.5 * share.x));
        let collar = Quat::from_rotation_y(forward) * Quat::from_rotation_z(lift - 0.03);
        let collar_bone = self.rest(UpperArmL) - self.rest(ClavicleL);
        let target = arm.wrist + collar_bone - collar * collar_bone;
        let along = target.normalize_or(Vec3::NEG_Y);
        // Carried round from a forward reach, the elbow's direction has its one seam straight behind the shoulder.
        let down = Quat::from_rotation_arc(Vec3::NEG_Z, along) * Vec3::NEG_Y;
        let (sin, cos) = arm.elbow.sin_cos();
        let bend = down * cos + down.cross(along) * sin;
        // An elbow snaps if the arm is let straighten right out.
        let span = soft_min(target.length(), 0.985 * self.length(), 0.1 * self.length());
        let (elbow, end) = reach(along * span, self.measures.arms[self.side].bones, bend);
        let hinge = bend.cross(along);
        [collar, bone_frame(elbow, hinge), bone_frame(end - elbow, hinge)]
    }

    /// `shrug` is the radians by which the collar bone rises, and takes the arm with it.
    pub fn pose(&self, pose: &mut Pose, arm: &Arm, shrug: f32) {
        let (measures, side) = (self.measures, self.side);
        let (from_rest, resting_hand) = (measures.arms[side].from_rest, &measures.hands[side]);
        let chest = mirrored_turn(side, self.chest);
        let [collar, upper, forearm] = self.bones(arm);
        let twist = |angle| forearm * Quat::from_rotation_z(angle);
        let hand = twist(arm.turn.z) * Quat::from_rotation_y(arm.turn.y) * Quat::from_rotation_x(arm.turn.x);
        let turns = [
            (ClavicleL, Quat::from_rotation_z(shrug) * collar),
            (UpperArmL, upper * from_rest[0]),
            (LowerArmL, twist(FOREARM_S_SHARE_OF_TWIST * (arm.turn.z - resting_hand.twist)) * from_rest[1]),
            (HandL, hand * resting_hand.from_rest),
        ];
        for (joint, turn) in turns {
            measures.hang(pose, joint.on(side), mirrored_turn(side, chest * turn));
        }
        pose_fingers(pose, measures, side, chest * hand, &arm.shape);
    }

    /// Stretches towards a point of the figure's frame, with the fingers aimed at it.
    pub fn towards(&self, target: Vec3, shape: HandShape) -> Arm {
        let (target, hand) = (self.point(target), 0.17 * self.measures.arm_scale);
        let angles = bearing(target);
        // An arm swings wide on its own side, but the chest stops it on the other.
        let yaw = angles.y.clamp(-1.9, 0.9).mix(-1.9, ramp(0.9, 3.1, angles.y));
        let way = turn(vec3(angles.x, yaw, 0.0));
        let span = (target.length() - hand).clamp(0.4 * self.length(), 0.95 * self.length());
        // A far point is shown from a little below the shoulder, which looks less like a signpost.
        let wrist = way * vec3(0.0, -0.1 * span * ramp(0.8, 2.0, target.length()), -span);
        let index_finger = wrist + way * vec3(-0.024, 0.014, 0.0) * self.measures.arm_scale;
        // The hand gives up on what the arm cannot turn to.
        let ahead = way * Vec3::NEG_Z;
        let in_range = ramp(0.3, 0.85, ahead.dot(target.normalize_or(ahead)));
        let fingers = ahead.mix((target - index_finger).normalize_or(ahead), in_range);
        self.aim(wrist, 0.5, way * vec3(-0.6, -1.0, 0.0), Some(fingers), shape)
    }
}
