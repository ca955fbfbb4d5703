//! Things that drive or fly. They speed up, steer, bank and brake, and stand in walkers' way once they have stopped.

use glam::Vec3;
use protocol::{direction_of_yaw, turn_between_deg, yaw_of_direction};
use scenario::{EntityId, Key, Scenario};
use stage::{Block, Gear};

use super::walking::turned;
use super::{Body, Motion};
use crate::TICK_S;

const GRAVITY: f32 = 9.81;
/// Metres a second squared, in speeding up and in slowing down.
const ROAD_ACCELERATION: f32 = 2.5;
const AIR_ACCELERATION: f32 = 3.0;
/// Anything slower is being shoved about by hand, and goes straight to its place.
const SLOWEST_DRIVE: f32 = 1.0;
/// A driver steers for a point this far ahead.
const LOOK_AHEAD: f32 = 7.0;
const REVERSING_PACE: f32 = 3.5;
const FULL_LOCK_DEG: f32 = 35.0;
/// Below this height a rotor craft goes straight up or down.
const HOVER_HEIGHT: f32 = 4.0;
const SINK_RATE: f32 = 1.5;
const NOSE_DOWN_DEG_PER_SPEED: f32 = 0.12;
const YAWS_DEG_PER_S: f32 = 35.0;
/// The share of the way to its mark that a lean or a wheel covers in one tick.
const EASING: f32 = 0.05;

#[derive(Clone, Default)]
pub struct Drive {
    pub gear: Gear,
    pub velocity: Vec3,
    /// The speed at which it means to reach its goal.
    pub exit_pace: f32,
    /// Whether it has moved since it was placed. If not, and it came from off stage, it is at speed already.
    pub is_entering: bool,
    is_reversing: bool,
}

impl Drive {
    pub fn new(gear: Gear) -> Self {
        Self { gear, ..Self::default() }
    }
}

impl Body {
    pub(super) fn advance_thing(&mut self, goal: Vec3) {
        let has_arrived = match self.drive.gear {
            Gear::Wheels { wheelbase, .. } if self.pace >= SLOWEST_DRIVE => self.drive_to(goal, wheelbase),
            Gear::Rotor => self.fly_to(goal),
            _ => self.slide_to(goal),
        };
        (self.facing_deg, self.drive.is_entering) = (self.yaw_deg, false);
        if has_arrived {
            self.route.clear();
            if self.drive.exit_pace == 0.0 {
                (self.speed, self.drive.velocity) = (0.0, Vec3::ZERO);
            }
        }
    }

    /// A thing that has stopped comes level.
    pub(super) fn settle(&mut self) {
        for lean_deg in [&mut self.workings.pitch_deg, &mut self.workings.roll_deg] {
            *lean_deg = if lean_deg.abs() < 0.02 { 0.0 } else { *lean_deg * (1.0 - 2.0 * EASING) };
        }
    }

    /// The fastest from which it can still slow to its exit pace.
    fn pace_at(&self, distance: f32, deceleration: f32) -> f32 {
        (self.drive.exit_pace * self.drive.exit_pace + 2.0 * deceleration * distance).sqrt().min(self.pace)
    }

    fn slide_to(&mut self, goal: Vec3) -> bool {
        const TURNS_DEG_PER_METRE: f32 = 20.0;
        let step = (goal - self.position).clamp_length_max(self.pace * TICK_S);
        (self.position, self.speed) = (self.position + step, step.length() / TICK_S);
        self.workings.rolled += step.dot(direction_of_yaw(self.yaw_deg));
        if step.x != 0.0 || step.z != 0.0 {
            self.yaw_deg = turned(self.yaw_deg, yaw_of_direction(step), TURNS_DEG_PER_METRE * step.length());
        }
        self.position.distance(goal) < 1e-3
    }

    /// Pure pursuit: it follows the arc that leads to a point on the way.
    fn drive_to(&mut self, goal: Vec3, wheelbase: f32) -> bool {
        let offset = (goal - self.position).with_y(0.0);
        if self.speed == 0.0 {
            self.drive.is_reversing = turn_between_deg(self.yaw_deg, yaw_of_direction(offset)).abs() > 135.0;
        }
        let (way, most) = if self.drive.is_reversing { (-1.0, REVERSING_PACE) } else { (1.0, f32::MAX) };
        let (distance, off_deg) = (offset.length(), turn_between_deg(self.yaw_deg, yaw_of_direction(offset * way)));
        let (wanted, was) = (self.pace_at(distance, ROAD_ACCELERATION).min(most), self.speed);
        self.speed = if self.drive.is_entering { wanted } else { wanted.min(was + ROAD_ACCELERATION * TICK_S) };
        let stride = (self.speed * TICK_S).min(distance);
        let curvature = 2.0 * libm::sinf(off_deg.clamp(-90.0, 90.0).to_radians()) / distance.clamp(0.5, LOOK_AHEAD);
        self.yaw_deg = turn_between_deg(0.0, self.yaw_deg + (curvature * stride).to_degrees());
        self.position += direction_of_yaw(self.yaw_deg) * stride * way;

        let (workings, surge) = (&mut self.workings, (way * (self.speed - was) / TICK_S).clamp(-4.0, 4.0));
        let lock_deg = libm::atanf(way * curvature * wheelbase).to_degrees().clamp(-FULL_LOCK_DEG, FULL_LOCK_DEG);
        workings.rolled += stride * way;
        workings.steering_deg += (lock_deg - workings.steering_deg) * 3.0 * EASING;
        // On its springs it dips as it brakes, and leans out of a bend.
        workings.pitch_deg += (0.4 * surge - workings.pitch_deg) * EASING;
        workings.roll_deg += ((-0.5 * curvature * was * was).clamp(-3.0, 3.0) - workings.roll_deg) * EASING;
        distance - stride <= if self.drive.exit_pace > 0.0 { LOOK_AHEAD / 3.0 } else { 0.02 }
    }

    /// The rotor's thrust tilts with the craft, so it flares as it slows and banks as it turns.
    fn fly_to(&mut self, goal: Vec3) -> bool {
        let (across, is_landing) = ((goal - self.position).with_y(0.0).length(), goal.y < 0.5);
        let aim = match () {
            () if is_landing && across > 0.6 => goal.with_y(HOVER_HEIGHT),
            () if !is_landing && self.position.y < HOVER_HEIGHT.min(goal.y) - 1.0 => self.position.with_y(goal.y),
            () => goal,
        };
        let (heading, distance) = (aim - self.position).normalize_and_length();
        let most = if is_landing && aim == goal { SINK_RATE } else { f32::MAX };
        let wanted = heading * self.pace_at(distance, 0.8 * AIR_ACCELERATION).min(most).min(distance / TICK_S);
        let was = if self.drive.is_entering && self.position.y > HOVER_HEIGHT { wanted } else { self.drive.velocity };
        let push = ((wanted - was) / TICK_S).clamp_length_max(AIR_ACCELERATION);
        let velocity = was + push * TICK_S;
        self.position += velocity * TICK_S;
        self.position.y = self.position.y.max(0.0);
        (self.drive.velocity, self.speed) = (velocity, velocity.length());
        if across > 12.0 && self.position.y > 1.0 {
            let most_deg = if self.drive.is_entering { 180.0 } else { YAWS_DEG_PER_S * TICK_S };
            self.yaw_deg = turned(self.yaw_deg, yaw_of_direction(goal - self.position), most_deg);
        }

        let tilt_deg = |yaw_deg: f32| libm::atanf(push.dot(direction_of_yaw(yaw_deg)) / GRAVITY).to_degrees();
        let drag_deg = NOSE_DOWN_DEG_PER_SPEED * velocity.dot(direction_of_yaw(self.yaw_deg));
        // Near the ground it must be level, or its tail would strike.
        let freedom = (self.position.y / HOVER_HEIGHT).min(1.0);
        let (pitch_deg, roll_deg) = (-tilt_deg(self.yaw_deg) - drag_deg, tilt_deg(self.yaw_deg + 90.0));
        self.workings.pitch_deg += (pitch_deg * freedom - self.workings.pitch_deg) * EASING;
        self.workings.roll_deg += (roll_deg * freedom - self.workings.roll_deg) * EASING;
        let is_down = is_landing && across < 1.0 && self.position.y < 0.02;
        self.position.y *= f32::from(u8::from(!is_down));
        is_down || (!is_landing && self.position.distance(goal) <= 0.3 + 0.6 * self.speed.min(self.drive.exit_pace))
    }
}

impl Motion {
    /// For a vehicle that has been sent off: it need not stop at its goal, but goes on from there at this pace.
    pub fn pass_through(&mut self, who: EntityId, exit_pace: f32) {
        self.members(who).iter_mut().for_each(|body| body.drive.exit_pace = exit_pace);
    }

    /// Where this thing is, while its rotor is raising dust.
    pub fn downwash(&self, who: EntityId) -> Option<Vec3> {
        const REACH: f32 = 16.0;
        let is_low = |body: &&Body| body.drive.gear == Gear::Rotor && body.position.y < REACH;
        self.leader(who).filter(is_low).filter(|body| !body.route.is_empty()).map(|body| body.position)
    }

    /// Brings a lever or needle towards this setting.
    pub fn set_towards(&mut self, who: EntityId, setting: f32) {
        const TRAVEL_PER_S: f32 = 2.0;
        for Body { workings, .. } in self.members(who) {
            let most = TRAVEL_PER_S * TICK_S;
            workings.setting += (setting - workings.setting).clamp(-most, most);
        }
    }

    /// Makes the things that stand still on the ground into obstacles, whenever they are not the same as before.
    pub(super) fn park_things(&mut self, scenario: &Scenario) {
        let is_parked = |who: &&EntityId| {
            let is_still = |body: &Body| body.route.is_empty() && body.position.y == 0.0 && body.speed == 0.0;
            self.actors[who.index()].present && self.leader(**who).is_some_and(is_still)
        };
        let parked = || self.solid_things.iter().filter(is_parked).map(|&who| (who, self.position(who)));
        if parked().ne(self.parked.iter().copied()) {
            self.parked = parked().collect();
            let blocks: Vec<Block> = self.parked.iter().flat_map(|&(who, _)| self.solids_of(scenario, who)).collect();
            self.routes = super::Routes::new(scenario.stage.blocks.iter().chain(&blocks));
        }
    }

    pub fn solids_of(&self, scenario: &Scenario, who: EntityId) -> impl Iterator<Item = Block> {
        let (position, yaw_deg) = (self.position(who), self.yaw_deg(who));
        scenario.entities[who].solids.iter().map(move |solid| solid.placed(position, yaw_deg, 1.0))
    }

    pub fn solid_things(&self) -> impl Iterator<Item = EntityId> {
        self.solid_things.iter().copied().filter(|&thing| self.is_present(thing))
    }
}
