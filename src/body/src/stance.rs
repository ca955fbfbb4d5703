//! The hips and feet in each posture, and the way from one posture to another.

use glam::{Vec3, vec3};

use crate::Joint::*;
use crate::bulk::Lying;
use crate::joint::SIDES;
use crate::legs::Ankle;
use crate::measures::Measures;
use crate::motion::{Clock, Linear, Spring, ramp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Footing {
    #[default]
    Standing,
    OneKnee,
    BothKnees,
    Sitting,
    Lying,
    /// In someone's arms.
    Cradled,
}

const FOOTINGS: [Footing; 6] =
    [Footing::Standing, Footing::OneKnee, Footing::BothKnees, Footing::Sitting, Footing::Lying, Footing::Cradled];

/// In the figure's frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stance {
    /// Midway between the hip joints.
    pub hips: Vec3,
    /// Radians that the whole body is laid back.
    pub recline: f32,
    /// The pitch, yaw and roll of the pelvis, and of the chest.
    pub pelvis: Vec3,
    pub chest: Vec3,
    pub ankles: [Ankle; 2],
}

impl Linear for Stance {
    fn sum(self, weight: f32, other: Self, other_weight: f32) -> Self {
        Self {
            hips: self.hips.sum(weight, other.hips, other_weight),
            recline: self.recline.sum(weight, other.recline, other_weight),
            pelvis: self.pelvis.sum(weight, other.pelvis, other_weight),
            chest: self.chest.sum(weight, other.chest, other_weight),
            ankles: self.ankles.sum(weight, other.ankles, other_weight),
        }
    }
}

impl Stance {
    /// The trunk is `share` of the way there, and the feet step as `progress` goes from 0 to 1. To kneel, they go one
    /// after the other. To sit, both stay under the weight till the last.
    fn stepped(self, other: Self, share: f32, progress: f32, kneeling: f32) -> Self {
        let ankles = [(0, 0.0, 0.6), (1, 0.35, 0.99)].map(|(side, from, to)| {
            let (own, other) = (self.ankles[side], other.ankles[side]);
            let (from, to) = (0.5_f32.mix(from, kneeling), 1_f32.mix(to, kneeling));
            let step = (progress - from) / (to - from);
            let mut ankle = own.mix(other, ramp(0.03, 0.97, step));
            let lift = (0.4 * own.position.distance(other.position)).min(0.06) * 0.4_f32.mix(1.0, kneeling);
            ankle.position.y += lift * ramp(0.0, 0.35, step) * ramp(1.0, 0.7, step);
            ankle
        });
        Self { ankles, ..self.mix(other, share) }
    }
}

/// How much of each footing there is.
#[derive(Default)]
pub(crate) struct Footings(Spring<[f32; FOOTINGS.len()]>);

impl Footings {
    pub fn share(&self, footing: Footing) -> f32 {
        self.0.value[footing as usize]
    }

    /// Gives the next footing on the way: people lie down by way of sitting, and kneel a knee at a time.
    pub fn follow(&mut self, goal: Footing, rate: f32, clock: &Clock) -> Footing {
        use Footing::*;
        let next = match goal {
            _ if clock.afresh => goal,
            Lying if self.share(Sitting) + self.share(Lying) + self.share(Cradled) < 0.8 => Sitting,
            Standing | OneKnee | BothKnees if self.share(Lying) > 0.3 => Sitting,
            BothKnees if self.share(Standing) > 0.2 => OneKnee,
            Standing if self.share(BothKnees) > 0.5 => OneKnee,
            _ => goal,
        };
        self.0.follow(FOOTINGS.map(|footing| f32::from(footing == next)), rate, clock);
        next
    }

    pub fn blend(&self, measures: &Measures, standing: Stance) -> Stance {
        let (mut low, mut total) = (standing, 0.0);
        for footing in FOOTINGS.into_iter().skip(1).filter(|footing| self.share(*footing) > 1e-5) {
            total += self.share(footing);
            let (next, share) = (on_the_ground(measures, footing), self.share(footing) / total);
            // From one knee to both is a step. On the way to sitting or lying, the legs must keep up with the hips.
            low =
                if footing == Footing::BothKnees { low.stepped(next, share, share, 1.0) } else { low.mix(next, share) };
        }
        if total == 0.0 {
            return standing;
        }
        let kneeling = ((self.share(Footing::OneKnee) + self.share(Footing::BothKnees)) / total).clamp(0.0, 1.0);
        let mut stance = standing.stepped(low, ramp(0.0, 1.0, total).mix(total, 0.5), total, kneeling);
        // On the way down or up, the chest leans out over the feet.
        let lean = 4.0 * total * (1.0 - total).max(0.0) * 0.75_f32.mix(0.35, kneeling);
        (stance.pelvis.x, stance.chest.x) = (stance.pelvis.x - 0.7 * lean, stance.chest.x - lean);
        stance
    }
}

fn on_the_ground(measures: &Measures, footing: Footing) -> Stance {
    let (scale, [thigh, calf]) = (measures.leg_scale, measures.legs[1].bones);
    let half_hips = measures.rig.at(ThighR).x;
    let knee_height = 0.048 * scale;
    // The right knee stays where it is when the left joins it.
    let knee_z = -0.12 * scale;
    let over_knee = |tilt: f32| vec3(0.0, knee_height + thigh * tilt.cos(), knee_z + thigh * tilt.sin());
    let flat = |side: usize, wide: f32, z: f32| {
        Ankle::rocked(measures, side, vec3(SIDES[side] * (half_hips + wide * scale), 0.0, z), -0.2 * SIDES[side], 0.0)
    };
    let tucked = |side: usize| {
        let mut ankle = Ankle::rocked(measures, side, Vec3::X * SIDES[side] * half_hips, -0.12 * SIDES[side], -1.1);
        ankle.position.z = knee_z + (calf * calf - (ankle.position.y - knee_height).powi(2)).max(0.0).sqrt();
        ankle
    };
    let loose = |side: usize, at: Vec3, pitch: f32| Ankle {
        position: at * scale + Vec3::X * SIDES[side] * half_hips,
        angles: vec3(pitch, -0.3 * SIDES[side], -0.2 * SIDES[side]),
        ..Ankle::default()
    };
    let (hips, recline, pelvis, chest, ankles) = match footing {
        Footing::Standing | Footing::OneKnee => {
            (over_knee(0.2), 0.0, 0.05, -0.14, [flat(0, 0.03, -0.42 * scale), tucked(1)])
        }
        Footing::BothKnees => (over_knee(0.7), 0.0, -0.05, -0.12, [0, 1].map(tucked)),
        Footing::Sitting => {
            let feet = [flat(0, 0.06, -0.45 * scale), flat(1, 0.07, -0.5 * scale)];
            (vec3(0.0, 0.115, 0.15) * scale, 0.0, 0.4, -0.3, feet)
        }
        Footing::Lying => {
            let feet = [loose(0, vec3(-0.03, 0.07, -0.815), 1.0), loose(1, vec3(0.04, 0.075, -0.77), 0.85)];
            let Lying { height, recline, arch, .. } = measures.bulk.lying;
            (vec3(0.0, height, 0.05 * scale), recline, -arch, 0.0, feet)
        }
        Footing::Cradled => {
            let feet = [loose(0, vec3(0.0, 0.04, -0.66), 0.1), loose(1, vec3(-0.02, 0.02, -0.62), -0.1)];
            let drawn_in = Vec3::X * -0.08;
            let feet = feet.map(|foot| Ankle { position: foot.position + drawn_in, ..foot });
            (vec3(0.0, 0.08, -0.03) * scale + drawn_in, 1.0, 0.15, -0.1, feet)
        }
    };
    Stance { hips, recline, pelvis: Vec3::X * pelvis, chest: Vec3::X * chest, ankles }
}
