//! Footsteps. A foot is fixed in the world until its turn comes to swing to where the body will be.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};

use crate::joint::SIDES;
use crate::motion::{Clock, Linear, Spring, ramp};
use crate::placement::Placement;

const TOE_OUT: f32 = 0.13;

#[derive(Clone, Copy, Default)]
pub(crate) struct Foot {
    /// On the ground under the ankle, in the world.
    pub position: Vec3,
    pub yaw: f32,
    /// How far through its swing it is, or `None` while it is planted.
    pub swing: Option<f32>,
    landing: Vec3,
    landing_yaw: f32,
}

impl Foot {
    /// From 0, planted, to 1 in the middle of a swing.
    pub fn lifted(&self) -> f32 {
        let arc = self.swing.map_or(0.0, |swing| (swing * PI).sin());
        arc * ramp(0.0, 0.7, arc)
    }
}

/// How one person steps.
#[derive(Clone, Copy)]
pub(crate) struct Tread {
    pub leg_scale: f32,
    /// From the middle to each foot, when standing.
    pub half_width: f32,
    /// How far the left foot stands ahead, and the right behind.
    pub stagger: f32,
}

/// BML's poses for the legs of someone standing.
#[derive(Clone, Copy)]
pub(crate) enum Legs {
    Neutral,
    Open,
    Crossed,
}

impl Legs {
    pub fn named(lexeme: &str) -> Option<Self> {
        match lexeme {
            "LEGS_NEUTRAL" => Some(Self::Neutral),
            "LEGS_OPEN" => Some(Self::Open),
            "LEGS_CROSSED" => Some(Self::Crossed),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Gait {
    pub feet: [Foot; 2],
    /// The foot that left the ground last.
    last: usize,
    /// From 0, when it did, to 1, when the other may.
    pub step: f32,
    /// From 0 to 1 through two steps, from the middle of the right foot's swing. It follows the feet, but never leaps.
    pub phase: f32,
    /// Each from 0 to 1.
    pub walking: f32,
    pub running: f32,
    /// The two, which change more slowly than the speed does.
    manner: Spring<[f32; 2]>,
    /// The share by which steps are quickened, to turn or to fetch a foot that was left behind.
    pub hurry: Spring<f32>,
}

/// Pairs of steps a second. Short legs swing faster, as short pendulums do.
pub(crate) fn cadence(speed: f32, leg_scale: f32) -> f32 {
    let pace = speed / leg_scale.sqrt();
    let walking = 1.15_f32.mix(0.66 + 0.235 * pace, ramp(0.2, 0.7, pace));
    walking.mix(1.24 + 0.06 * pace, ramp(1.9, 2.3, pace)) / leg_scale.sqrt()
}

impl Gait {
    pub fn advance(&mut self, placement: &Placement, tread: Tread, clock: &Clock) {
        if !clock.afresh {
            return self.step_on(placement, tread, clock);
        }
        // Someone first seen on the move is walked up to here, from a left step two strides back.
        let speed = placement.velocity().length();
        let cadence = cadence(speed, tread.leg_scale);
        let strides = 2.0 + (clock.now * f64::from(cadence)).fract() as f32;
        let steps = if speed > 0.0 { (strides * 48.0) as u32 } else { 0 };
        let step = strides / cadence / steps.max(1) as f32;
        self.stand(&placement.earlier(steps as f32 * step), tread);
        (0..steps)
            .rev()
            .for_each(|left| self.step_on(&placement.earlier(left as f32 * step), tread, &Clock { step, ..*clock }));
    }

    /// From 0 to 1, once a run is fully under way.
    pub fn bounding(&self) -> f32 {
        ramp(0.7, 1.0, self.running)
    }

    /// Puts both feet under the body.
    pub fn stand(&mut self, placement: &Placement, tread: Tread) {
        *self = Self { last: 1, step: 1.0, ..Self::default() };
        self.feet = [0, 1].map(|side| {
            let (position, yaw) = self.home(side, placement.position(), placement.yaw(), tread);
            Foot { position, yaw, ..Foot::default() }
        });
    }

    fn home(&self, side: usize, position: Vec3, yaw: f32, tread: Tread) -> (Vec3, f32) {
        let standing = vec3(tread.half_width, 0.0, tread.stagger);
        let offset = standing.mix(Vec3::X * 0.075 * tread.leg_scale, self.walking) * SIDES[side];
        (position.with_y(0.0) + Quat::from_rotation_y(yaw) * offset, yaw - SIDES[side] * TOE_OUT)
    }

    fn step_on(&mut self, placement: &Placement, tread: Tread, clock: &Clock) {
        let (speed, scale, seconds) = (placement.velocity().length(), tread.leg_scale, clock.step);
        let pace = placement.intent.length() / scale.sqrt();
        // Nobody half runs for long, and someone who means to run does so from the first steps.
        let meant = (placement.goal_speed / scale.sqrt()).clamp(pace, pace + 1.0);
        let runs = meant > 2.2 - 0.2 * self.running;
        [self.walking, self.running] = self.manner.follow([ramp(0.05, 0.9, pace), f32::from(runs)], 7.5, clock);
        // Above 1, a foot is far enough from its place to step.
        let strain = [0, 1].map(|side| {
            let (home, yaw) = self.home(side, placement.position(), placement.yaw(), tread);
            (self.feet[side].position.distance(home) / (0.06 * scale)).max((self.feet[side].yaw - yaw).abs() / 0.3)
        });
        let left_behind =
            |side: usize| if self.feet[side].swing.is_none() { ramp(8.0, 14.0, strain[side]) } else { 0.0 };
        let hurry = 0.26 * ramp(1.0, 3.0, placement.turning().abs()) + left_behind(0).max(left_behind(1));
        let hurry = self.hurry.follow(hurry, 21.0, clock);
        let cadence = cadence(meant * scale.sqrt(), scale) * (1.0 + hurry);
        let grounded =
            0.6_f32.mix(0.36, self.running).min(0.86_f32.mix(0.72, self.running) * scale * cadence / speed.max(0.1));
        // A walker always has a foot on the ground.
        let grounded = grounded.max(0.54_f32.mix(0.15, self.running));
        let swing_seconds = ((1.0 - grounded) / cadence).max(0.25);

        let was_still = self.step >= 1.0;
        self.step += 2.0 * cadence * seconds;
        if self.step >= 1.0 {
            let next = if was_still && speed < 0.3 && placement.turning().abs() > 0.3 {
                usize::from(placement.turning() < 0.0)
            } else {
                1 - self.last
            };
            let must_step = placement.intent.length() > 0.2 || strain[0].max(strain[1]) > 1.0;
            if must_step && self.feet[next].swing.is_none_or(|swing| swing < 0.5) {
                (self.last, self.step) = (next, if was_still { 0.0 } else { self.step.fract() });
                self.feet[next].swing.get_or_insert(0.0);
            } else {
                self.step = 1.0;
            }
        }
        let since_lifting = self.feet[self.last].swing.map_or(0.5 * self.step, |swing| swing * (1.0 - grounded));
        let by_the_feet = since_lifting + 0.5 * ((1 - self.last) as f32 - (1.0 - grounded));
        self.phase += cadence * seconds;
        let behind = (by_the_feet - self.phase + 0.5).rem_euclid(1.0) - 0.5;
        // The first step sets the phase, while the walk is too slight for that to show.
        let pull = 1.0 - (-seconds * 40_f32.mix(5.0, ramp(0.0, 0.3, self.walking))).exp();
        self.phase = (self.phase + behind * pull).rem_euclid(1.0);
        // Someone breaking into a run takes off as soon as the back leg is at full stretch.
        if self.running > 0.4 && strain[1 - self.last] > 8.2 {
            self.feet[1 - self.last].swing.get_or_insert(0.0);
        }
        for side in 0..2 {
            let Some(before) = self.feet[side].swing else { continue };
            let swing = (before + seconds / swing_seconds).min(1.0);
            let ahead = (1.0 - swing) * swing_seconds + 0.4_f32.mix(0.35, self.running) * grounded / cadence;
            let yaw = placement.yaw() + (placement.turning() * ahead).clamp(-0.6, 0.6);
            let (landing, yaw) = self.home(side, placement.position() + placement.intent * ahead, yaw, tread);
            let foot = &mut self.feet[side];
            // It lands within a leg's reach of where the body will be by then.
            let then = placement.position().with_y(0.0) + placement.velocity() * (1.0 - swing) * swing_seconds;
            let landing = then + (landing - then).clamp_length_max(0.42_f32.mix(0.3, self.running) * scale);
            // The later in the swing, the less the foot can change its mind.
            let leeway = if before == 0.0 { 1e3 } else { 12.0 * (1.0 - swing) * seconds };
            foot.landing = foot.landing.move_towards(landing, leeway);
            foot.landing_yaw += (yaw - foot.landing_yaw).clamp(-2.0 * leeway, 2.0 * leeway);
            let share = 1.0 - (1.0 - ramp(0.0, 1.0, swing)) / (1.0 - ramp(0.0, 1.0, before)).max(1e-6);
            foot.position = foot.position.mix(foot.landing, share);
            foot.yaw = foot.yaw.mix(foot.landing_yaw, share);
            foot.swing = (swing < 1.0).then_some(swing);
        }
    }
}
