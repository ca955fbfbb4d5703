//! The bodies, as a snapshot shows them.

use glam::Vec3;
use protocol::{Activity, BodyState, Demeanour, Posture, Time};
use scenario::{EntityId, Key, Scenario};

use super::{FLINCH_WITHIN, Motion};

const FLINCH_LASTS: Time = Time::from_millis(1300);

impl Motion {
    pub fn body_states(
        &self,
        scenario: &Scenario,
        viewer: EntityId,
        now: Time,
        is_on_the_radio: impl Fn(EntityId) -> bool,
        demeanour_of: impl Fn(EntityId) -> Option<Demeanour>,
    ) -> Vec<BodyState> {
        let blast = self.flinched.filter(|(at, _)| now < *at + FLINCH_LASTS);
        let is_near_blast = |position: Vec3| blast.is_some_and(|(_, from)| position.distance(from) <= FLINCH_WITHIN);
        let mut states = Vec::with_capacity(self.bodies.len());
        for (who, entity) in scenario.entities.iter().filter(|(who, _)| self.is_present(*who)) {
            let actor = &self.actors[who.index()];
            let pointing = self.pointed_at(who, now);
            let films = self.camera_of(who).is_some();
            let demeanour = demeanour_of(who);
            for (member, (id, body)) in entity.bodies.iter().zip(&self.bodies[actor.bodies.clone()]).enumerate() {
                let leads = member == 0;
                if leads && who == viewer {
                    continue;
                }
                let activity = match () {
                    () if is_near_blast(body.position) && body.walks && actor.posture != Posture::Lying => {
                        Activity::Flinching
                    }
                    () if leads && now < actor.strains_until && actor.load.is_none() => Activity::Straining,
                    () if leads && is_on_the_radio(who) => Activity::Radioing,
                    () if films && member + 1 == entity.bodies.len() => Activity::Filming,
                    () if films && leads && self.is_idle(who) && self.is_near(who, scenario.trainee) => {
                        Activity::Interviewing
                    }
                    () => actor.activity,
                };
                states.push(BodyState {
                    id: id.clone(),
                    position: body.position,
                    yaw_deg: body.yaw_deg,
                    speed: body.speed,
                    posture: actor.posture,
                    activity,
                    gaze: actor.gaze.filter(|_| leads),
                    pointing: pointing.filter(|_| leads),
                    demeanour: demeanour.clone(),
                    workings: body.workings,
                });
            }
        }
        states
    }
}
