//! One tick of movement: along the route, round other people, and never through a wall.

use glam::Vec3;
use protocol::{Time, turn_between_deg, yaw_of_direction};
use scenario::Scenario;

use super::Motion;
use crate::TICK_S;

/// Two people's middles come no nearer than this.
const ELBOW_ROOM: f32 = 0.5;
/// Someone this near, and ahead, is stepped round.
const LOOK_AHEAD: f32 = 1.0;
/// A corner counts as turned this far from it.
const CORNER_TOLERANCE: f32 = 0.45;
/// Metres a second squared.
const ACCELERATION: f32 = 3.5;
const BRAKING: f32 = 2.5;
const LAST_STEP_PACE: f32 = 0.3;
const WALKER_TURNS_DEG_PER_S: f32 = 300.0;

impl Motion {
    pub(super) fn walk(&mut self, body: usize, goal: Vec3, facing_deg: f32, pace: f32, now: Time) {
        let body = &mut self.bodies[body];
        body.route = self.routes.between(body.position, goal, &self.actors[body.actor].map.blocks);
        let length: f32 = body.route.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>()
            + body.route.last().map_or(0.0, |first| first.distance(body.position));
        (body.facing_deg, body.pace) = (facing_deg, pace);
        body.gives_up = now + Time::from_seconds(f64::from(1.6 * length / pace + 4.0));
    }

    pub fn advance(&mut self, scenario: &Scenario, now: Time) {
        self.park_things(scenario);
        (0..self.actors.len()).for_each(|actor| self.keep_formation(actor, now));
        if self.bodies.iter().any(|body| body.walks && !body.route.is_empty()) {
            self.neighbours.clear();
            for index in self.actors.iter().filter(|actor| actor.present).flat_map(|actor| actor.bodies.clone()) {
                let body = &self.bodies[index];
                // Someone who is being carried is not in the way.
                if body.walks && body.position.y == 0.0 {
                    self.neighbours.insert(index, body.position);
                }
            }
        }
        (0..self.bodies.len()).for_each(|body| self.advance_body(body, now));
        for who in scenario.entities.keys() {
            self.move_load(who, now);
            self.move_eyes(scenario, who, now);
        }
    }

    fn advance_body(&mut self, index: usize, now: Time) {
        let body = &self.bodies[index];
        let Some(&target) = body.route.last() else {
            let body = &mut self.bodies[index];
            if !body.walks {
                body.settle();
            }
            if body.yaw_deg != body.facing_deg {
                body.yaw_deg = turned(body.yaw_deg, body.facing_deg, WALKER_TURNS_DEG_PER_S * TICK_S);
            }
            return;
        };
        if !body.walks {
            return self.bodies[index].advance_thing(target);
        }
        if self.is_bearing(body.actor) {
            return;
        }
        let (heading, distance) = (target - body.position).normalize_and_length();
        let stoppable =
            if body.route.len() > 1 { f32::MAX } else { LAST_STEP_PACE + (2.0 * BRAKING * distance).sqrt() };
        let is_in_column = self.actors[body.actor].march.is_some() && self.actors[body.actor].bodies.start != index;
        let pace =
            body.pace.min(body.speed + ACCELERATION * TICK_S).min(if is_in_column { f32::MAX } else { stoppable });
        let stride = (pace * TICK_S).min(distance);
        let (position, is_crowded) = self.step_round_others(index, heading, stride);
        let body = &mut self.bodies[index];
        (body.position, body.speed) = (position, stride / TICK_S);
        if distance > 0.0 {
            body.yaw_deg = turned(body.yaw_deg, yaw_of_direction(heading), WALKER_TURNS_DEG_PER_S * TICK_S);
        }
        let tolerance = if is_crowded {
            LOOK_AHEAD * 0.75
        } else if body.route.len() > 1 {
            CORNER_TOLERANCE
        } else {
            0.02
        };
        if now >= body.gives_up {
            body.route.clear();
        } else if position.distance(target) <= tolerance {
            body.route.pop();
        }
        if body.route.is_empty() {
            body.speed = 0.0;
        }
    }

    /// The position after one stride, and whether someone is standing on the point being made for.
    fn step_round_others(&self, index: usize, heading: Vec3, stride: f32) -> (Vec3, bool) {
        let body = &self.bodies[index];
        let (right, target) = (Vec3::new(-heading.z, 0.0, heading.x), body.route[body.route.len() - 1]);
        let (mut swerve, mut push, mut is_crowded) = (0.0_f32, Vec3::ZERO, false);
        self.neighbours.visit(body.position, |other| {
            let offset = self.bodies[other].position - body.position;
            if other == index || offset.length_squared() >= LOOK_AHEAD * LOOK_AHEAD {
                return;
            }
            let (distance, aside) = (offset.length(), offset.dot(right));
            let is_standing = self.bodies[other].route.is_empty();
            is_crowded |= is_standing && self.bodies[other].position.distance(target) < ELBOW_ROOM;
            if offset.dot(heading) > 0.0 && aside.abs() < ELBOW_ROOM {
                // Two who meet head on both keep to the right.
                swerve += if aside > 0.05 { -2.5 } else { 2.5 } * (1.0 - distance / LOOK_AHEAD);
            }
            if distance < ELBOW_ROOM {
                push -= offset.normalize_or(right) * (ELBOW_ROOM - distance);
            }
        });
        let step =
            (heading + right * swerve.clamp(-2.0, 2.0)).normalize_or_zero() * stride + push.clamp_length_max(0.06);
        // Someone on whom a vehicle has come to rest gets out from under it a step at a time.
        let clear = self.routes.clear_of_blocks((body.position + step).with_y(0.0));
        (body.position.move_towards(clear, step.length() + 0.04), is_crowded)
    }
}

pub(super) fn turned(from_deg: f32, to_deg: f32, most_deg: f32) -> f32 {
    let turn = turn_between_deg(from_deg, to_deg);
    if turn.abs() <= most_deg { to_deg } else { turn_between_deg(0.0, from_deg + most_deg.copysign(turn)) }
}
