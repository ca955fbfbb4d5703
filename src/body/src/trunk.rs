//! The pelvis and spine: balance, the sway of walking, breath and bearing.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use crate::Joint::*;
use crate::Pose;
use crate::gait::Gait;
use crate::legs::{Ankle, Knee, pose_leg};
use crate::measures::Measures;
use crate::motion::{Clock, Linear, Spring, ramp, soft_min, turn};
use crate::placement::Placement;
use crate::situation::{Situation, Task};
use crate::stance::{Footing, Footings, Stance};
use crate::sway::Sway;

/// Metres, on an adult, that the hips come down in a full squat. Bowing brings the shoulders a fifth lower still.
const SQUAT: f32 = 0.58;

#[derive(Default)]
pub(crate) struct Trunk {
    pub footings: Footings,
    /// From −1, on the left leg, to 1.
    weight: Spring<f32>,
    /// From 0 to 1, a squat with the hands near the ground.
    crouch: Spring<f32>,
    /// Radians that the back is bent by feeling and that the hips are bent by work, and that the shoulders are raised.
    bearing: Spring<[f32; 3]>,
    tapping: Spring<f32>,
    /// From 0, standing still, to 1, stepping.
    astir: Spring<f32>,
    breath_depth: Spring<f32>,
    breath_cycle: f32,
    /// From 0 to 1: how far a stretcher has been taken hold of, and how deep a squat its handles call for.
    pub hold: Spring<f32>,
    squat: Spring<f32>,
    /// Metres that the hips go back in that squat.
    back: Spring<f32>,
    knees: [Knee; 2],
    pub sway: Sway,
    pub shrug: f32,
}

impl Trunk {
    /// `added` is what gaze and gesture add to the chest's pitch, yaw and roll.
    pub fn stance(
        &mut self,
        measures: &Measures,
        situation: &Situation,
        (placement, gait): (&Placement, &Gait),
        added: Vec3,
        clock: &Clock,
    ) -> Stance {
        let (manner, scale) = (&situation.manner, measures.leg_scale);
        let rate = 6.5_f32.mix(14.0, situation.alarm.value);
        let crouch = self.crouch.follow(situation.crouch, rate, clock);
        let bearing = [0.26 * manner.slump - 0.03 * manner.tension, situation.lean, situation.shrug];
        let [slump, lean, shrug] = self.bearing.follow(bearing, rate, clock);
        let breath = self.breathe(situation, gait, clock);
        self.shrug = shrug + 0.012 * breath;

        let is_idle = situation.task == Task::Idle && gait.walking < 0.05;
        let (spell, _) = clock.spell(if manner.impatience > 0.4 { 3.0 } else { 8.0 });
        let ease = if is_idle { 1.0 - 0.6 * manner.tension } else { 0.2 };
        let goal = (5.0 * clock.quirk(spell) - 2.5).clamp(-1.0, 1.0) * ease;
        let weight = self.weight.follow(goal, 2.5, clock) * (1.0 - gait.walking) * (1.0 - crouch);
        let taps = is_idle && manner.impatience > 0.6 && weight < -0.3;
        let tap = self.tapping.follow(f32::from(taps), 8.0, clock) * 0.11 * (1.0 + clock.wave(2.2));

        let ankles = [0, 1].map(|side| Ankle::stepping(measures, gait, placement, side, tap * side as f32));
        self.sway = Sway::of(measures, gait, placement);
        let squat = self.squat(measures, situation, clock);
        let bow = squat * (2.0 - squat);
        let feet_yaw = (0.5 * (ankles[0].angles.y + ankles[1].angles.y)).clamp(-0.8, 0.8);
        let forward = 0.04 * gait.walking + 0.19 * gait.running;
        let pelvis = self.sway.pelvis
            + vec3(
                -0.7 * crouch - 0.4 * bow - 0.6 * forward + 0.15 * slump,
                0.4 * feet_yaw + 0.06 * weight,
                0.085 * weight,
            );
        let chest = self.sway.chest + vec3(-1.1 * crouch - 0.75 * bow - forward, 0.0, -0.05 * weight);
        let drift = vec3(0.004 * clock.wave(0.13), 0.0, 0.006 * clock.wave(0.09));
        // Whoever leads a stretcher keeps the shoulders back over its handles.
        let back = if let Task::Bearing(handles) = situation.task { placement.own(handles.middle).z } else { 0.0 };
        let back = self.back.follow(0.2 + 0.4 * back.clamp(-0.15, 0.15), 6.0, clock);
        let bent = vec3(0.055 * weight, -0.48 * crouch - SQUAT * squat, 0.2 * crouch + back * bow + 0.12 * lean);
        let mut hips = (bent + drift + self.sway.hips) * scale;
        hips.y += measures.rig.at(FootR).y + 0.997 * measures.legs[1].length();
        let is_astir = gait.step < 1.0 || placement.intent.length() > 0.05 || placement.turning().abs() > 0.1;
        let astir = self.astir.follow(f32::from(is_astir), if is_astir { 20.0 } else { 3.0 }, clock);
        hips.y = within_reach(measures, gait, astir, hips, turn(pelvis), &ankles);

        let mut stance = self.footings.blend(measures, Stance { hips, recline: 0.0, pelvis, chest, ankles });
        let upright = 1.0 - self.footings.share(Footing::Lying) - self.footings.share(Footing::Cradled);
        stance.pelvis += vec3(-0.6 * lean, 0.2 * added.y, 0.0) * upright * (1.0 - crouch);
        stance.chest += (added - Vec3::X * (slump + lean * (1.0 - crouch))) * upright + Vec3::X * 0.009 * breath;
        stance
    }

    /// From 0 to 1: as deep as the hands need to reach a stretcher's handles.
    fn squat(&mut self, measures: &Measures, situation: &Situation, clock: &Clock) -> f32 {
        if let Task::Bearing(handles) = situation.task {
            let hanging = measures.rig.at(UpperArmR).y - 0.58 * measures.arm_scale;
            let depth = (hanging - handles.middle.y) / (1.2 * SQUAT * measures.leg_scale);
            self.squat.follow(depth.clamp(0.0, 1.0), 30.0, clock);
        }
        self.squat.value * self.hold.follow(f32::from(matches!(situation.task, Task::Bearing(_))), 6.5, clock)
    }

    /// Poses the pelvis, the spine and the legs.
    pub fn pose(&mut self, pose: &mut Pose, measures: &Measures, stance: &Stance, clock: &Clock) {
        let recline = Quat::from_rotation_x(stance.recline);
        let (pelvis, rig) = (recline * turn(stance.pelvis), &measures.rig);
        (pose.positions[Root as usize], pose.rotations[Root as usize]) = (rig.at(Root), Quat::IDENTITY);
        pose.positions[Pelvis as usize] = stance.hips + pelvis * (rig.at(Pelvis) - rig.between(ThighL));
        pose.rotations[Pelvis as usize] = pelvis;
        for (joint, share) in [(Spine1, 0.3), (Spine2, 0.65), (Spine3, 1.0)] {
            measures.hang(pose, joint, recline * turn(stance.pelvis.mix(stance.chest, share)));
        }
        for (side, knee) in self.knees.iter_mut().enumerate() {
            pose_leg(pose, measures, side, &stance.ankles[side], knee, clock);
        }
    }

    /// About −1 to 1 at ease, and deeper and quicker with tension and effort.
    fn breathe(&mut self, situation: &Situation, gait: &Gait, clock: &Clock) -> f32 {
        let effort = situation.manner.tension.max(gait.running);
        let rate_hz = 0.22 + 0.04 * clock.quirk(1) + 0.3 * effort;
        let cycle = if clock.afresh { clock.quirk(2) } else { self.breath_cycle + rate_hz * clock.step };
        self.breath_cycle = cycle.fract();
        (TAU * self.breath_cycle).sin() * self.breath_depth.follow(1.0 + 1.2 * effort, 1.0, clock)
    }
}

/// The hips come down as far as they must for each leg to reach the ground. A runner's are low enough already.
fn within_reach(measures: &Measures, gait: &Gait, astir: f32, hips: Vec3, pelvis: Quat, ankles: &[Ankle; 2]) -> f32 {
    // Knees are unlocked to move.
    let extension = 0.997 - 0.007 * astir;
    let highest = |side: usize| {
        let hip = pelvis * (measures.rig.at(ThighL.on(side)) - measures.rig.between(ThighL));
        let (gap, leg) = (ankles[side].position - hips.with_y(0.0) - hip, extension * measures.legs[side].length());
        let rise = (leg * leg - gap.x * gap.x - gap.z * gap.z).max(0.4 * leg * leg).sqrt();
        gap.y + rise + 0.05 * leg * ramp(0.0, 1.3, gait.feet[side].lifted()) + 0.2 * leg * gait.bounding()
    };
    let width = 0.05 * astir * measures.leg_scale;
    soft_min(hips.y, soft_min(highest(0), highest(1), width), width)
}
