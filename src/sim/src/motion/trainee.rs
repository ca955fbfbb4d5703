//! The trainee moves themselves, but not through walls or people.

use glam::Vec3;
use protocol::Pose;
use scenario::{EntityId, Key};

use super::Motion;

/// Nobody is walked nearer than this, or the picture would show the inside of their head.
const PERSONAL_SPACE: f32 = 0.6;

impl Motion {
    /// In the room's frame.
    pub fn tracked_head(&self, who: EntityId) -> Option<Pose> {
        self.actors[who.index()].tracked_head
    }

    pub fn track(&mut self, who: EntityId, head: Option<Pose>) {
        self.actors[who.index()].tracked_head = head;
    }

    /// Turns the room about the head, so that the trainee does not swing round with it.
    pub fn turn_room(&mut self, who: EntityId, by_deg: f32) {
        let (head, view) = (self.head(who), self.viewpoint(who));
        self.turn_head(who, protocol::turn_between_deg(0.0, view.yaw_deg + by_deg), view.pitch_deg);
        self.shift(who, head - self.head(who));
    }

    /// Moves the head this far over the ground, sliding along what is in the way.
    pub fn step_by(&mut self, who: EntityId, step: Vec3) {
        let from = self.head(who).with_y(0.0);
        let mut to = from + step.with_y(0.0);
        let is_other = |actor: usize| actor != who.index() && self.actors[actor].present;
        for other in self.bodies.iter().filter(|body| body.walks && is_other(body.actor)) {
            let away = (to - other.position).with_y(0.0);
            let nearest = PERSONAL_SPACE.min(from.distance(other.position.with_y(0.0)));
            to += away.normalize_or_zero() * (nearest - away.length()).max(0.0);
        }
        self.stop(who);
        self.shift(who, self.routes.clear_of_blocks(to) - from);
    }

    pub fn is_in_plain_reach(&self, who: EntityId, point: Vec3) -> bool {
        let from = self.routes.clear_of_blocks(self.head(who).with_y(0.0));
        self.routes.is_clear(from, point.with_y(0.0), &[])
    }

    fn shift(&mut self, who: EntityId, by: Vec3) {
        self.members(who).iter_mut().for_each(|body| body.position += by.with_y(0.0));
    }

    /// Puts the trainee's eyes here, as in a vehicle.
    pub fn seat(&mut self, who: EntityId, eyes: Vec3, yaw_deg: f32) {
        self.place(who, eyes.with_y(0.0), yaw_deg);
        self.members(who).iter_mut().for_each(|body| body.eye_height = eyes.y);
    }

    /// The points to walk through, in order.
    pub fn way_between(&self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        self.routes.between(from, to, &[]).into_iter().rev().collect()
    }
}
