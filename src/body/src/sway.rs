//! What walking and running do to the hips, the spine and the arms.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use crate::gait::Gait;
use crate::measures::{Measures, STANDARD_LEG};
use crate::motion::Linear;
use crate::placement::Placement;

/// Metres, on an adult, by which a runner's hips are lowered, and a walker's.
const RUNNER_S_SINK: f32 = 0.065;
const WALKER_S_SINK: f32 = 0.018;

#[derive(Clone, Copy, Default)]
pub(crate) struct Sway {
    /// Pitch, yaw and roll.
    pub pelvis: Vec3,
    pub chest: Vec3,
    /// Metres on an adult.
    pub hips: Vec3,
    /// How far the left foot is ahead of the right, where a full step is about 1.
    pub stride: f32,
    /// Where each wrist was captured, as if it were the right.
    pub wrists: Option<[Vec3; 2]>,
}

impl Sway {
    pub fn of(measures: &Measures, gait: &Gait, placement: &Placement) -> Self {
        let [left, right] = gait.feet.map(|foot| placement.own(foot.position));
        let stride = 1.3 * ((right.z - left.z) / (0.9 * measures.leg_scale)).tanh() * gait.walking;
        let (walking, running) = (gait.walking * (1.0 - gait.running), gait.running);
        // The hips go over the foot that bears the weight, even for a single step.
        let support = gait.feet[0].lifted().powi(2) - gait.feet[1].lifted().powi(2);
        // A runner is lowest over the planted foot, where a walker is highest.
        let bounce = running * (RUNNER_S_SINK + 0.025 * (2.0 * TAU * gait.phase).cos());
        let made_up = Self {
            pelvis: vec3(0.0, -0.12 * stride, 0.045 * support),
            chest: vec3(0.0, 0.06 * stride, -0.012 * support),
            hips: vec3(0.018 * support * (1.0 - running), -bounce - walking * (0.006 + 0.018 * stride * stride), 0.0),
            stride,
            wrists: None,
        };
        let Some(strides) = measures.rig.strides.as_ref().filter(|_| gait.walking > 1e-4) else { return made_up };
        let [other, own] = [0.5, 0.0].map(|later| strides.at(gait.phase + later, running));
        // The captured run is a sprint.
        let size = 1_f32.mix(0.6, running);
        let sink = WALKER_S_SINK.mix(RUNNER_S_SINK, running);
        Self {
            pelvis: made_up.pelvis.mix(own.pelvis * size, gait.walking),
            chest: made_up.chest.mix(own.chest * size, gait.walking),
            hips: made_up.hips.mix(own.hips * size * STANDARD_LEG - Vec3::Y * sink, gait.walking),
            stride,
            wrists: Some([other.wrist, own.wrist]),
        }
    }
}
