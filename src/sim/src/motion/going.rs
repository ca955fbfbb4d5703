//! Setting out for a place, a person or a thing.

use glam::Vec3;
use protocol::{Activity, Posture, Time, direction_of_yaw, turn_between_deg, yaw_of_direction};
use scenario::{Destination, EntityId, EntityKind, Key, Scenario};

use super::carrying::Load;
use super::{Motion, formation, map};

/// How far from a person or thing someone stops who walks up to it.
const ARM_S_LENGTH: f32 = 0.55;
/// The trainee stops further off, so that a life-size figure fits the screen.
const TRAINEE_S_DISTANCE: f32 = 1.4;
/// Someone whose head is below this is on the ground, and in the picture only from twice as far.
const LOW_DOWN: f32 = 0.9;
const SMALL: f32 = 0.3;
const WATCHED_WITHIN: f32 = 6.0;
const ASIDE_DEG: f32 = 58.0;

impl Motion {
    fn point_of(&self, who: EntityId, to: Destination) -> Vec3 {
        match to {
            Destination::Entity(target) => self.position(target),
            Destination::Point(point) => point,
            Destination::Home | Destination::There => self.actors[who.index()].home.0,
        }
    }

    pub fn move_house(&mut self, who: EntityId, home: Vec3, yaw_deg: f32) {
        let actor = &mut self.actors[who.index()];
        (actor.home, actor.look, actor.gaze, actor.pointing) = ((home, yaw_deg), None, None, None);
        self.turn_head(who, yaw_deg, 0.0);
    }

    pub fn face_on_arrival(&mut self, who: EntityId, direction: Vec3) {
        self.members(who).iter_mut().for_each(|body| body.facing_deg = yaw_of_direction(direction));
    }

    /// Places someone at once.
    pub fn put(&mut self, scenario: &Scenario, who: EntityId, at: Destination) {
        self.stop(who);
        let (entity, point) = (&scenario.entities[who], self.point_of(who, at));
        for (member, index) in self.actors[who.index()].bodies.clone().enumerate() {
            let spot = point + formation::at_rest(member, entity.drilled, entity.yaw_deg);
            let (body, is_a_change) = (&mut self.bodies[index], entity.hidden || at != Destination::Home);
            body.position = if member == 0 { spot } else { self.routes.clear_of_blocks(spot) };
            if !body.walks {
                (body.yaw_deg, body.facing_deg, body.drive.is_entering) = (entity.yaw_deg, entity.yaw_deg, is_a_change);
            }
        }
        self.actors[who.index()].goal = (point, 0.0);
    }

    pub fn go(&mut self, scenario: &Scenario, who: EntityId, to: Destination, pace: Option<f32>, now: Time) {
        let (entity, from) = (&scenario.entities[who], self.position(who));
        let (mut goal, mut radius, mut facing_deg) = (self.point_of(who, to), 0.0, self.actors[who.index()].home.1);
        if let Destination::Entity(id) = to {
            let target = &scenario.entities[id];
            (radius, facing_deg) = (target.radius, yaw_of_direction(goal - from));
            if target.kind != EntityKind::Place {
                let stands_off = if target.kind == EntityKind::Person && self.head(id).y < LOW_DOWN {
                    2.0 * TRAINEE_S_DISTANCE
                } else {
                    TRAINEE_S_DISTANCE
                };
                let distance = radius + if who == scenario.trainee { stands_off } else { ARM_S_LENGTH };
                let approach = self.approach_in_view(scenario, who, id).map_or(from - goal, |side| side * distance);
                facing_deg = yaw_of_direction(-approach);
                goal += approach.with_y(0.0).clamp_length_max(distance);
            }
        }
        let pace = pace.unwrap_or(entity.speed);
        if entity.kind != EntityKind::Person {
            self.pass_through(who, 0.0);
            return self.members(who).iter_mut().for_each(|body| (body.route, body.pace) = (vec![goal], pace));
        }
        self.stop(who);
        goal.y = 0.0;
        // To be carried along while standing still would make someone in a headset sick.
        if self.tracked_head(who).is_some() {
            return self.place(who, self.routes.clear_of_blocks(goal), facing_deg);
        }
        let actor = &mut self.actors[who.index()];
        (actor.posture, actor.goal) = (Posture::Standing, (goal, radius));
        actor.activity = if actor.load.is_some_and(|load| !matches!(load, Load::Camera(_))) {
            Activity::Carrying
        } else {
            Activity::Idle
        };
        actor.seeks = match to {
            Destination::Entity(place) if actor.map.unseen_places.contains(&place) => Some((place, pace)),
            _ => None,
        };
        let pace = if actor.seeks.is_some() { pace * map::SEARCHING_PACE } else { pace };
        if entity.bodies.len() > 1 && to != Destination::Home {
            goal = self.room_for_group(who, goal);
        }
        self.set_out(who, goal, facing_deg, pace, entity.drilled, now);
    }

    /// Someone who works a small thing in front of the trainee stands to one side of it, so as not to hide it.
    fn approach_in_view(&self, scenario: &Scenario, who: EntityId, thing: EntityId) -> Option<Vec3> {
        let (at, described) = (self.position(thing), &scenario.entities[thing]);
        let (to_trainee, to_self) = (self.position(scenario.trainee) - at, self.position(who) - at);
        let is_shown =
            described.kind == EntityKind::Thing && described.radius < SMALL && to_trainee.length() < WATCHED_WITHIN;
        let side = turn_between_deg(yaw_of_direction(to_trainee), yaw_of_direction(to_self));
        (is_shown && who != scenario.trainee)
            .then(|| direction_of_yaw(yaw_of_direction(to_trainee) + ASIDE_DEG.copysign(side)))
    }

    /// A group's leader alone takes a few steps.
    pub fn step_to(&mut self, who: EntityId, spot: Vec3, facing_deg: f32, now: Time) {
        const STROLL: f32 = 1.1;
        self.actors[who.index()].bodies.clone().take(1).for_each(|body| self.walk(body, spot, facing_deg, STROLL, now));
    }
}
