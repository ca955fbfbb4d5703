//! One person's proportions.

use std::sync::Arc;

use glam::{Quat, Vec3, vec3};

use crate::Strides;
use crate::bulk::Bulk;
use crate::joint::{Joint, SIDES};

/// Where each joint is at rest, in metres: Y up, facing −Z, the right hand at +X, and the soles at y = 0.
/// The arms may be anywhere from an A to a T.
#[derive(Clone, Debug, PartialEq)]
pub struct Rig {
    pub rest: [Vec3; Joint::COUNT],
    pub strides: Option<Arc<Strides>>,
    pub(crate) bulk: Option<Arc<Bulk>>,
}

impl Rig {
    pub fn new(rest_of: impl FnMut(Joint) -> Vec3) -> Self {
        Self { rest: Joint::ALL.map(rest_of), strides: None, bulk: None }
    }

    /// Learns what the arms must keep clear of, from the points of the clothed figure at rest and the joint that moves
    /// each most. Without this, the figure is taken to be slim and to carry nothing.
    pub fn measure(&mut self, surface: impl IntoIterator<Item = (Vec3, Joint)>) {
        self.bulk = Some(Arc::new(Bulk::of(self, surface)));
    }

    pub fn at(&self, joint: Joint) -> Vec3 {
        self.rest[joint as usize]
    }

    /// Midway between a left joint and its twin.
    pub(crate) fn between(&self, left: Joint) -> Vec3 {
        self.at(left).midpoint(self.at(left.on(1)))
    }

    /// Ordinary proportions, with the arms this far below the level: 0 for a T, and about 45 for an A.
    pub fn plain(height: f32, arm_drop_deg: f32) -> Self {
        use Joint::*;
        // A child's head is larger for its height.
        let head_scale = (height / 1.75).powf(0.45);
        let scale = (height - 0.15 * head_scale) / 1.6;
        let mut rest = [Vec3::ZERO; Joint::COUNT];
        let mut put = |joint: Joint, at: Vec3| rest[joint as usize] = at * scale;
        let spine = [(Pelvis, 0.94, 0.0), (Spine1, 1.02, 0.02), (Spine2, 1.1, 0.01), (Spine3, 1.18, 0.02)];
        for (joint, y, z) in spine.into_iter().chain([(Neck, 1.5, 0.0), (Head, 1.6, -0.035)]) {
            put(joint, vec3(0.0, y, z));
        }
        for (side, sign) in SIDES.into_iter().enumerate() {
            let mut put = |joint: Joint, at: Vec3| put(joint.on(side), at * vec3(sign, 1.0, 1.0));
            put(EyeL, vec3(0.0, 1.6, -0.035) + vec3(0.031, 0.035, -0.09) * head_scale / scale);
            put(ThighL, vec3(0.1, 0.93, 0.0));
            put(CalfL, vec3(0.12, 0.5, -0.02));
            put(FootL, vec3(0.14, 0.075, 0.0));
            put(BallL, vec3(0.145, 0.01, -0.13));
            put(ClavicleL, vec3(0.025, 1.43, -0.02));
            let arm = |at: Vec3| vec3(0.185, 1.4, -0.01) + Quat::from_rotation_z(-arm_drop_deg.to_radians()) * at;
            put(UpperArmL, arm(Vec3::ZERO));
            put(LowerArmL, arm(vec3(0.275, 0.0, 0.0)));
            put(HandL, arm(vec3(0.535, 0.0, 0.0)));
            let fingers = [
                (vec3(0.565, -0.012, -0.025), vec3(0.026, -0.01, -0.024)),
                (vec3(0.635, 0.0, -0.028), vec3(0.032, 0.0, -0.002)),
                (vec3(0.637, 0.0, -0.005), vec3(0.035, 0.0, 0.0)),
                (vec3(0.632, 0.0, 0.015), vec3(0.032, 0.0, 0.002)),
                (vec3(0.622, 0.0, 0.033), vec3(0.024, 0.0, 0.004)),
            ];
            for (finger, (base, bone)) in fingers.into_iter().enumerate() {
                (0..3).for_each(|knuckle| put(Joint::finger(0, finger, knuckle), arm(base + bone * knuckle as f32)));
            }
        }
        Self::new(|joint| rest[joint as usize])
    }
}
