//! Where the figure is shown. The exercise starts, stops and turns people at once; a body takes a moment, and then
//! makes up the ground that it lost.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use crate::motion::{Clock, Linear, Spring, ramp};
use crate::situation::{Situation, Task};

/// Of the springs that turn and lift the figure.
const RATE: f32 = 10.0;
/// A second: the share of the gap that is made up, and of the speed that is lacking.
const CLOSING: f32 = 3.5;
const RESPONSE: f32 = 14.0;
/// Metres a second by which someone who was held up may hurry.
const CATCHING_UP: f32 = 0.8;
/// Metres a second, sideways or backwards.
const SIDLING: f32 = 0.8;
const MOST_RADIANS_A_SECOND: f32 = 3.8;

/// Metres by which someone on the move is shown behind their position. A runner needs some room to stop in.
pub(crate) fn trail(speed: f32) -> f32 {
    speed * (0.03 + 0.04 * ramp(1.8, 3.0, speed))
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    /// On the ground.
    spot: Vec3,
    velocity: Vec3,
    height: Spring<f32>,
    /// It is not wrapped, so that it never leaps.
    yaw: Spring<f32>,
    /// The velocity that the feet should prepare for.
    pub intent: Vec3,
    /// The speed that is being made for.
    pub goal_speed: f32,
    pub facing: Quat,
    held: Spring<f32>,
    /// From 0 to 1, for someone on a stretcher, who is exactly where it is.
    riding: Spring<f32>,
}

impl Placement {
    /// Someone who is `held` stays where they are, and catches up afterwards.
    pub fn follow(&mut self, situation: &Situation, held: bool, clock: &Clock) {
        let Situation { spot, heading, yaw, speed, .. } = *situation;
        let goal = spot.with_y(0.0) - heading * trail(speed);
        let freedom = 1.0 - self.held.follow(f32::from(held), if held { 40.0 } else { 12.0 }, clock);
        if clock.afresh {
            (self.spot, self.velocity, self.intent) = (goal, heading * speed, heading * speed);
            (self.height, self.yaw) = (Spring::at(spot.y), Spring::at(yaw));
        } else {
            self.make_for(goal, situation, freedom, clock);
            let rise = ((spot.y - self.height.value) * freedom).clamp(-0.45, 0.45) * f32::from(!held);
            self.height.follow(self.height.value + rise, RATE, clock);
            let most_turn = MOST_RADIANS_A_SECOND * freedom * 2.0 / RATE;
            self.yaw.follow(self.yaw() + shorter(yaw - self.yaw()).clamp(-most_turn, most_turn), RATE, clock);
        }
        // The pull is felt on every frame, so it must stay slight until the spring is nearly there.
        let riding = self.riding.follow(f32::from(situation.rides), 4.0, clock).powi(8) * f32::from(situation.rides);
        self.spot = self.spot.mix(spot.with_y(0.0), riding);
        self.height.value = self.height.value.mix(spot.y, riding);
        self.yaw.value += shorter(yaw - self.yaw()) * riding;
        self.goal_speed = speed;
        self.facing = Quat::from_rotation_y(self.yaw());
    }

    fn make_for(&mut self, goal: Vec3, situation: &Situation, freedom: f32, clock: &Clock) {
        let Situation { heading, speed, askew, task, .. } = *situation;
        let gap = goal - self.spot - self.velocity * clock.step;
        let wanted = heading * speed + gap * CLOSING;
        // People turn before they gather speed, and only a stretcher makes anyone hurry sideways.
        let is_bearing = matches!(task, Task::Bearing(_));
        let front = Quat::from_rotation_y(self.yaw() + askew) * Vec3::NEG_Z;
        let alignment = wanted.try_normalize().filter(|_| !is_bearing).map_or(1.0, |way| way.dot(front));
        let running = ramp(1.8, 3.0, speed.max(self.velocity.length()));
        let hurrying = (speed + 0.25 + 0.45 * running).max(1.2) + CATCHING_UP * ramp(1.0, 2.5, gap.length());
        let wanted = wanted.clamp_length_max(SIDLING.mix(hurrying, ramp(0.3, 0.95, alignment)) * freedom);
        let change = (wanted - self.velocity) * (1.0 - (-RESPONSE * clock.step).exp());
        // In metres a second each second. Stopping is quicker than starting.
        let braking = ramp(0.0, -0.8, change.normalize_or_zero().dot(self.velocity.normalize_or_zero()));
        let (starting, stopping) = (2.5 + 2.5 * running, 5.5 + 5.0 * ramp(1.4, 2.6, self.velocity.length()));
        let most = if is_bearing { 8.0 } else { starting.mix(stopping, braking) };
        let change = change.clamp_length_max(most * clock.step);
        self.spot += (self.velocity + 0.5 * change) * clock.step;
        self.velocity += change;
        self.intent = self.velocity.move_towards(wanted, 0.1);
    }

    /// Where it would have been, had it always moved as it does now.
    pub fn earlier(&self, seconds: f32) -> Self {
        Self { spot: self.spot - self.velocity * seconds, ..*self }
    }

    pub fn position(&self) -> Vec3 {
        self.spot.with_y(self.height.value)
    }

    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    pub fn yaw(&self) -> f32 {
        self.yaw.value
    }

    pub fn turning(&self) -> f32 {
        self.yaw.velocity
    }

    /// From the world to the figure's frame.
    pub fn own(&self, point: Vec3) -> Vec3 {
        self.facing.inverse() * (point - self.position())
    }
}

/// The same turn, from −π to π.
pub(crate) fn shorter(turn: f32) -> f32 {
    (turn + PI).rem_euclid(TAU) - PI
}
