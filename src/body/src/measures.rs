//! What is worked out once from a rig, so that any rest pose and any size moves alike.

use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::bulk::Bulk;
use crate::hand::RestingHand;
use crate::motion::{bone_frame, mirrored};
use crate::{Joint, Joint::*, Pose, Rig};

/// Lengths in the data and the code are those of a person with these arms and legs, and are scaled.
const STANDARD_ARM: f32 = 0.53;
pub(crate) const STANDARD_LEG: f32 = 0.875;
/// From between the shoulders to the breastbone.
const STANDARD_CHEST: f32 = 0.135;

pub(crate) struct Limb {
    pub bones: [f32; 2],
    /// For each bone, the turn from its rest to lying along −Z with its hinge along X.
    pub from_rest: [Quat; 2],
}

impl Limb {
    /// A limb that rests straight does not show its hinge, so `folds` says which way its end swings.
    fn new([root, middle, end]: [Vec3; 3], folds: Vec3, trusts_bend: bool) -> Self {
        let bones = [middle - root, end - middle];
        let bent = bones[0].normalize_or_zero().cross(bones[1].normalize_or_zero());
        let hinge = if trusts_bend && bent.length() > 0.25 { bent } else { bones[0].cross(folds) };
        Self {
            bones: bones.map(|bone| bone.length().max(0.01)),
            from_rest: bones.map(|bone| bone_frame(bone, hinge).inverse()),
        }
    }

    pub fn length(&self) -> f32 {
        self.bones[0] + self.bones[1]
    }
}

pub(crate) struct Measures {
    pub rig: Rig,
    /// Each as if it were a right arm.
    pub arms: [Limb; 2],
    pub hands: [RestingHand; 2],
    pub legs: [Limb; 2],
    pub arm_scale: f32,
    pub leg_scale: f32,
    pub head_scale: f32,
    pub bulk: Arc<Bulk>,
    /// What clothes and build add to the chest.
    pub padding: f32,
}

impl Measures {
    pub fn new(rig: Rig) -> Self {
        let chain = |joints: [Joint; 3], side| joints.map(|joint| rig.at(joint.on(side)));
        let arm = |side| chain([UpperArmL, LowerArmL, HandL], side).map(|at| mirrored(side, at));
        let arms = [0, 1].map(|side| Limb::new(arm(side), Vec3::NEG_Z, true));
        let legs = [0, 1].map(|side| Limb::new(chain([ThighL, CalfL, FootL], side), Vec3::NEG_Z, false));
        let hands = [0, 1].map(|side| RestingHand::new(&rig, side, arms[side].from_rest[1]));
        let (arm_scale, leg_scale) = (arms[1].length() / STANDARD_ARM, legs[1].length() / STANDARD_LEG);
        let bulk = rig.bulk.clone().unwrap_or_else(|| Arc::new(Bulk::plain(&rig)));
        let padding = (rig.between(UpperArmL).z - bulk.front() - STANDARD_CHEST * arm_scale).clamp(0.0, 0.08);
        Self { rig, arms, hands, legs, arm_scale, leg_scale, head_scale: arm_scale.powf(0.7), bulk, padding }
    }

    /// Where a point of the rig goes if it moves with this joint.
    pub fn carried_by(&self, pose: &Pose, joint: Joint, point: Vec3) -> Vec3 {
        pose.position(joint) + pose.rotation(joint) * (point - self.rig.at(joint))
    }

    /// Hangs a joint from its parent, which has been posed, and gives it this whole turn.
    pub fn hang(&self, pose: &mut Pose, joint: Joint, rotation: Quat) {
        pose.positions[joint as usize] = self.carried_by(pose, joint.parent().unwrap_or(joint), self.rig.at(joint));
        pose.rotations[joint as usize] = rotation;
    }
}
