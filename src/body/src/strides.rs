//! A captured walk and run, as smooth curves that fit any rig and any cadence.
//!
//! The clips are in DeepMimic's format. Each holds one captured step after its mirror image.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec3, vec3};
use serde::Deserialize;

use crate::motion::{Linear, bearing, mirrored, mirrored_turn};

const HARMONICS: usize = 4;
const NUMBERS_IN_A_FRAME: usize = 44;
/// The bones of the figure that was captured, in metres.
const THIGH: f32 = 0.4215;
const CALF: f32 = 0.4099;
const UPPER_ARM: f32 = 0.2748;
const FOREARM: f32 = 0.2589;

/// The trunk and the right limbs at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moment {
    /// Pitch, yaw and roll. These and `hips` are departures from their means.
    pub pelvis: Vec3,
    pub chest: Vec3,
    /// In lengths of a leg.
    pub hips: Vec3,
    /// From the shoulder, as if the chest were upright, in lengths of an arm.
    pub wrist: Vec3,
    /// The ankle's height over its lowest, in lengths of a leg.
    pub lift: f32,
    pub foot_pitch: f32,
}

impl Linear for Moment {
    fn sum(self, weight: f32, other: Self, other_weight: f32) -> Self {
        Self {
            pelvis: self.pelvis.sum(weight, other.pelvis, other_weight),
            chest: self.chest.sum(weight, other.chest, other_weight),
            hips: self.hips.sum(weight, other.hips, other_weight),
            wrist: self.wrist.sum(weight, other.wrist, other_weight),
            lift: self.lift.sum(weight, other.lift, other_weight),
            foot_pitch: self.foot_pitch.sum(weight, other.foot_pitch, other_weight),
        }
    }
}

/// Two steps, as a Fourier series. Phase 0 is the middle of the right foot's swing.
#[derive(Clone, Debug, PartialEq)]
struct Cycle {
    mean: Moment,
    /// The cosine's and the sine's part.
    harmonics: [[Moment; 2]; HARMONICS],
    /// The share of the cycle for which a foot swings.
    swing: f32,
}

/// How a real person walked and ran. Without it, [`crate::Animator`] makes the curves up.
#[derive(Clone, Debug, PartialEq)]
pub struct Strides {
    walk: Cycle,
    run: Cycle,
}

impl Strides {
    /// From the text of each clip.
    pub fn read(walk: &str, run: &str) -> Result<Self, String> {
        let read = |name, text| Cycle::read(text).map_err(|cause| format!("the captured {name} is unusable: {cause}"));
        Ok(Self { walk: read("walk", walk)?, run: read("run", run)? })
    }

    pub(crate) fn at(&self, phase: f32, running: f32) -> Moment {
        self.blend(running, |cycle| cycle.at(phase))
    }

    /// `swing` is from 0, as a foot leaves the ground, to 1.
    pub(crate) fn swinging(&self, swing: f32, running: f32) -> Moment {
        self.blend(running, |cycle| cycle.at((swing - 0.5) * cycle.swing))
    }

    fn blend(&self, running: f32, of: impl Fn(&Cycle) -> Moment) -> Moment {
        if running < 1e-4 { of(&self.walk) } else { of(&self.walk).mix(of(&self.run), running) }
    }
}

#[derive(Deserialize)]
struct Clip {
    #[serde(rename = "Frames")]
    frames: Vec<Vec<f32>>,
}

impl Cycle {
    fn read(text: &str) -> Result<Self, String> {
        let Clip { frames } = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
        if frames.len() <= 4 * HARMONICS || frames.iter().any(|frame| frame.len() != NUMBERS_IN_A_FRAME) {
            return Err(format!("it needs over {} frames of {NUMBERS_IN_A_FRAME} numbers", 4 * HARMONICS));
        }
        let step = &frames[frames.len() / 2..];
        let (steps, count) = ([1, 0].map(|side| Vec::from_iter(step.iter().map(|it| pose(it, side)))), step.len() - 1);
        let usual_travel = (step[count][1] - step[0][1]) / count as f32;
        let (mut moments, mut swinging) = (Vec::new(), Vec::new());
        for (own, other) in [(&steps[0], &steps[1]), (&steps[1], &steps[0])] {
            // A step does not end quite as its mirror image starts, so each takes up half of the gap.
            let [before, after] =
                [(count, 0), (0, count)].map(|(theirs, its)| other[theirs].0.sum(0.5, own[its].0, -0.5));
            for (index, pair) in own.windows(2).enumerate() {
                let is_swinging = pair[1].1 - pair[0].1 > 0.4 * usual_travel;
                swinging.extend(is_swinging.then_some((moments.len() as f32 + 0.5) * 0.5 / count as f32));
                moments.push(pair[0].0.sum(1.0, before.mix(after, index as f32 / count as f32), 1.0));
            }
        }
        if usual_travel <= 0.0 || swinging.is_empty() {
            return Err("it does not go forwards".into());
        }
        let [sin, cos] = [f32::sin, f32::cos].map(|wave| swinging.iter().map(|phase| wave(TAU * phase)).sum::<f32>());
        let share = 1.0 / moments.len() as f32;
        let part = |wave: &dyn Fn(f32) -> f32| {
            let angles = (0..moments.len()).map(|index| TAU * index as f32 * share - sin.atan2(cos));
            angles.zip(&moments).fold(Moment::default(), |sum, (angle, it)| sum.sum(1.0, *it, share * wave(angle)))
        };
        let harmonics = std::array::from_fn(|index| {
            [f32::cos, f32::sin].map(|wave| part(&|angle| 2.0 * wave((index + 1) as f32 * angle)))
        });
        let Moment { wrist, lift, foot_pitch, .. } = part(&|_| 1.0);
        let lift = lift - moments.iter().map(|moment| moment.lift).fold(f32::MAX, f32::min);
        let mean = Moment { wrist, lift, foot_pitch, ..Moment::default() };
        Ok(Self { mean, harmonics, swing: swinging.len() as f32 * share })
    }

    fn at(&self, phase: f32) -> Moment {
        let first = glam::Vec2::from_angle(TAU * phase);
        let waves = std::iter::successors(Some(first), |wave| Some(first.rotate(*wave)));
        let terms = self.harmonics.iter().zip(waves).map(|([cos, sin], wave)| cos.sum(wave.x, *sin, wave.y));
        terms.fold(self.mean, |sum, term| sum.sum(1.0, term, 1.0))
    }
}

/// One side of a frame as if it were the right, and how far forward its ankle has come. A clip has X forward and Z right.
fn pose(frame: &[f32], side: usize) -> (Moment, f32) {
    let turn = |at: usize| {
        mirrored_turn(side, Quat::from_xyzw(frame[at + 3], frame[at + 2], -frame[at + 1], frame[at]).normalize())
    };
    let angles = |turn: Quat| {
        let (yaw, pitch, roll) = turn.to_euler(EulerRot::YXZ);
        vec3(pitch, yaw, roll)
    };
    let (root, limbs) = (mirrored(side, vec3(frame[3], frame[2], -frame[1])), if side == 1 { 16 } else { 30 });
    let (pelvis, chest) = (turn(4), turn(4) * turn(8));
    let (thigh, upper_arm) = (pelvis * turn(limbs), chest * turn(limbs + 9));
    let calf = thigh * Quat::from_rotation_x(frame[limbs + 4]);
    let forearm = upper_arm * Quat::from_rotation_x(frame[limbs + 13]);
    let ankle = root + thigh * Vec3::NEG_Y * THIGH + calf * Vec3::NEG_Y * CALF;
    let wrist = upper_arm * Vec3::NEG_Y * UPPER_ARM + forearm * Vec3::NEG_Y * FOREARM;
    let toes = calf * turn(limbs + 5) * Vec3::NEG_Z;
    let moment = Moment {
        pelvis: angles(pelvis),
        chest: angles(chest),
        hips: root.with_z(0.0) / (THIGH + CALF),
        wrist: Quat::from_rotation_y(-bearing(chest * Vec3::NEG_Z).y) * wrist / (UPPER_ARM + FOREARM),
        lift: ankle.y / (THIGH + CALF),
        foot_pitch: toes.y.atan2(-toes.z),
    };
    (moment, -ankle.z)
}
