//! Loads: in the arms, on a stretcher between two, or a camera on the shoulder.

use glam::Vec3;
use protocol::{Activity, Posture, Time, direction_of_yaw, turn_between_deg, yaw_of_direction};
use scenario::{EntityId, Key};

use super::Motion;
use super::walking::turned;
use crate::TICK_S;

/// From a stretcher's middle to each bearer.
const BEARER_S_REACH: f32 = 1.15;
const CARRYING_HEIGHT: f32 = 0.7;
const HELD_AHEAD: f32 = 0.4;
const CANVAS_HEIGHT: f32 = 0.15;
const LOADING_LASTS: Time = Time::from_millis(2200);
const LIFTING_LASTS: Time = Time::from_millis(800);
const STRETCHER_TURNS_DEG_PER_S: f32 = 55.0;
/// Metres a second, at which a load is brought to where it is held.
const HANDLING_PACE: f32 = 1.3;

#[derive(Clone, Copy)]
pub enum Load {
    InArms(EntityId),
    Stretcher(Stretcher),
    Camera(EntityId),
}

#[derive(Clone, Copy)]
pub struct Stretcher {
    thing: EntityId,
    load: EntityId,
    helper: EntityId,
    /// Whether the helper has picked it up, to bring it to the load.
    is_fetched: bool,
    /// When both bearers knelt at its ends.
    knelt: Option<Time>,
    is_up: bool,
}

impl Motion {
    pub fn carry(&mut self, who: EntityId, load: EntityId) {
        self.actors[load.index()].falls_to = None;
        let actor = &mut self.actors[who.index()];
        (actor.load, actor.activity, actor.posture) = (Some(Load::InArms(load)), Activity::Carrying, Posture::Standing);
    }

    pub fn shoulder(&mut self, who: EntityId, camera: EntityId) {
        self.actors[who.index()].load = Some(Load::Camera(camera));
    }

    /// One bearer goes to the feet of whoever lies there, and the helper for the stretcher.
    pub fn bear(&mut self, who: EntityId, load: EntityId, thing: EntityId, helper: EntityId, now: Time) {
        for bearer in [who, helper] {
            self.release(bearer);
            let actor = &mut self.actors[bearer.index()];
            (actor.posture, actor.activity) = (Posture::Standing, Activity::Idle);
        }
        self.go_to_end(who, load, BEARER_S_REACH, now);
        let offset = (self.position(thing) - self.position(helper)).with_y(0.0);
        let beside = self.position(thing).with_y(0.0) - offset.clamp_length_max(HELD_AHEAD);
        self.step_to(helper, beside, yaw_of_direction(offset), now);
        let stretcher = Stretcher { thing, load, helper, is_fetched: false, knelt: None, is_up: false };
        self.actors[who.index()].load = Some(Load::Stretcher(stretcher));
    }

    fn go_to_end(&mut self, bearer: EntityId, load: EntityId, ahead: f32, now: Time) {
        let yaw_deg = self.yaw_deg(load);
        self.step_to(bearer, self.position(load).with_y(0.0) + direction_of_yaw(yaw_deg) * ahead, yaw_deg, now);
    }

    fn hold_in_arms(&mut self, who: EntityId, load: EntityId) {
        let (yaw_deg, speed) = (self.yaw_deg(who), self.leader(who).map_or(0.0, |body| body.speed));
        let arms = self.position(who) + direction_of_yaw(yaw_deg) * HELD_AHEAD + Vec3::Y * 0.95;
        self.bring(load, arms, yaw_deg + 90.0, 2.0 * speed);
    }

    pub fn is_lifting(&self, who: EntityId) -> bool {
        matches!(self.actors[who.index()].load, Some(Load::Stretcher(Stretcher { is_up: false, .. })))
    }

    /// What goes wherever this person goes.
    pub fn loads_of(&self, who: EntityId) -> Vec<EntityId> {
        match self.actors[who.index()].load {
            Some(Load::InArms(load) | Load::Camera(load)) => vec![load],
            Some(Load::Stretcher(Stretcher { thing, load, .. })) => vec![thing, load],
            None => Vec::new(),
        }
    }

    pub fn camera_of(&self, who: EntityId) -> Option<EntityId> {
        if let Some(Load::Camera(camera)) = self.actors[who.index()].load { Some(camera) } else { None }
    }

    pub fn release(&mut self, who: EntityId) {
        for load in self.loads_of(who) {
            self.actors[load.index()].falls_to = Some(0.0);
        }
        let bearers = match self.actors[who.index()].load.take() {
            Some(Load::Stretcher(Stretcher { load, helper, knelt, .. })) => {
                self.actors[load.index()].falls_to = knelt.and(Some(CANVAS_HEIGHT));
                vec![who, helper]
            }
            Some(_) => vec![who],
            None => Vec::new(),
        };
        for bearer in bearers {
            self.set_activity(bearer, Activity::Idle);
            self.members(bearer).iter_mut().for_each(|body| body.speed = 0.0);
        }
    }

    /// Unlike [`Self::release`], it leaves the load where it is in the air, for the caller to lower.
    pub fn let_go(&mut self, who: EntityId) {
        let actor = &mut self.actors[who.index()];
        (actor.load, actor.activity) = (None, Activity::Working);
    }

    pub fn stand_empty_handed(&mut self, who: EntityId) {
        self.release(who);
        let actor = &mut self.actors[who.index()];
        (actor.posture, actor.activity) = (Posture::Standing, Activity::Idle);
    }

    /// For someone who has been put somewhere at once.
    pub fn bring_loads_along(&mut self, who: EntityId) {
        for load in self.loads_of(who) {
            self.place(load, self.position(who).with_y(self.position(load).y), self.yaw_deg(load));
        }
    }

    pub(super) fn move_load(&mut self, who: EntityId, now: Time) {
        if let Some(height) = self.actors[who.index()].falls_to {
            let at = self.position(who);
            self.bring(who, at.with_y(height), self.yaw_deg(who), 0.0);
            self.actors[who.index()].falls_to.take_if(|_| at.y == height);
        }
        let actor = &self.actors[who.index()];
        let (Some(load), Some(last)) = (actor.load, actor.bodies.clone().last()) else {
            return;
        };
        match load {
            Load::InArms(load) => self.hold_in_arms(who, load),
            Load::Camera(camera) => {
                let body = &self.bodies[last];
                let shoulder = direction_of_yaw(body.yaw_deg - 90.0) * 0.17 + Vec3::Y * body.eye_height * 0.882;
                self.place(camera, body.position + shoulder, body.yaw_deg);
            }
            Load::Stretcher(stretcher) if stretcher.is_up => self.bear_along(who, &stretcher),
            Load::Stretcher(stretcher) => {
                self.actors[who.index()].load = Some(Load::Stretcher(self.lift(who, stretcher, now)));
            }
        }
    }

    fn lift(&mut self, who: EntityId, mut stretcher: Stretcher, now: Time) -> Stretcher {
        let Stretcher { thing, load, helper, .. } = stretcher;
        if !stretcher.is_fetched && self.has_arrived(helper) {
            stretcher.is_fetched = true;
            self.set_activity(helper, Activity::Carrying);
            self.go_to_end(helper, load, -BEARER_S_REACH, now);
        } else if self.has_arrived(who) && self.has_arrived(helper) {
            stretcher.knelt.get_or_insert(now);
        } else if stretcher.is_fetched {
            self.hold_in_arms(helper, thing);
        }
        let Some(knelt) = stretcher.knelt else { return stretcher };
        let risen = ((now - (knelt + LOADING_LASTS)).seconds() / LIFTING_LASTS.seconds()).min(1.0) as f32;
        let (middle, yaw_deg) = (self.position(load).with_y(CARRYING_HEIGHT * risen), self.yaw_deg(load));
        self.bring(thing, middle, yaw_deg, 0.0);
        self.bring(load, middle + Vec3::Y * CANVAS_HEIGHT, yaw_deg, 0.0);
        for bearer in [who, helper] {
            self.set_posture(bearer, if risen > 0.0 { Posture::Standing } else { Posture::Kneeling });
            self.set_activity(bearer, if risen > 0.0 { Activity::Carrying } else { Activity::Working });
        }
        Stretcher { is_up: risen >= 1.0, ..stretcher }
    }

    /// The stretcher follows the first bearer's route, swinging round before it sets off.
    fn bear_along(&mut self, who: EntityId, &Stretcher { thing, load, helper, .. }: &Stretcher) {
        let (mut middle, mut yaw_deg) = (self.position(thing), self.yaw_deg(thing));
        if let Some(front) = self.members(who).first_mut()
            && let Some(target) = front.route.last()
        {
            let offset = (*target - middle).with_y(0.0);
            yaw_deg = turned(yaw_deg, yaw_of_direction(offset), STRETCHER_TURNS_DEG_PER_S * TICK_S);
            let aligned = 1.0 - turn_between_deg(yaw_deg, yaw_of_direction(offset)).abs() / 45.0;
            middle += direction_of_yaw(yaw_deg) * front.pace * aligned.max(0.0) * TICK_S;
            front.route.pop_if(|_| offset.length() <= BEARER_S_REACH);
        }
        self.place(thing, middle, yaw_deg);
        self.place(load, middle + Vec3::Y * CANVAS_HEIGHT, yaw_deg);
        for (bearer, ahead) in [(who, BEARER_S_REACH), (helper, -BEARER_S_REACH)] {
            let (was, at) = (self.position(bearer), middle.with_y(0.0) + direction_of_yaw(yaw_deg) * ahead);
            self.place(bearer, at, yaw_deg);
            self.members(bearer).iter_mut().take(1).for_each(|body| body.speed = was.distance(at) / TICK_S);
        }
    }

    /// Whether it is a stretcher that moves this person, and not their own walking.
    pub(super) fn is_bearing(&self, actor: usize) -> bool {
        matches!(self.actors[actor].load, Some(Load::Stretcher(Stretcher { is_up: true, .. })))
    }

    /// One tick's worth of the way there, for something that is held by someone moving at `speed`.
    fn bring(&mut self, what: EntityId, to: Vec3, yaw_deg: f32, speed: f32) {
        let position = self.position(what).move_towards(to, (HANDLING_PACE + speed) * TICK_S);
        self.place(what, position, turned(self.yaw_deg(what), yaw_deg, (120.0 + 100.0 * speed) * TICK_S));
    }

    pub fn place(&mut self, what: EntityId, position: Vec3, yaw_deg: f32) {
        if let Some(body) = self.members(what).first_mut() {
            (body.position, body.yaw_deg, body.facing_deg) = (position, yaw_deg, yaw_deg);
        }
    }
}
