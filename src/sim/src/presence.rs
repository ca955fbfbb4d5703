//! What a person does with tracking, a gamepad, hand controllers or a mouse.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use protocol::{Control, Pose, Ray, Screen, Time, direction_of_yaw, yaw_of_direction};
use scenario::EntityId;

use crate::{Exercise, TICK_S};

const WALKING_PACE: f32 = 1.8;
const LONGEST_LEAP: f32 = 20.0;
/// Words are recognised some time after the radio key was let go.
const KEY_COUNTS_FOR: Time = Time::from_secs(8);

#[derive(Clone, Default)]
pub struct Presence {
    pub screen: Option<Screen>,
    /// Everything that any person has ever pointed at.
    pub pointed_at: BTreeSet<EntityId>,
    pub has_radioed: bool,
    /// By person: forwards and to the right.
    walks: BTreeMap<EntityId, (f32, f32)>,
    is_radio_down: bool,
    radio_released: Option<Time>,
}

impl Presence {
    pub fn stop_walking(&mut self, who: EntityId) {
        self.walks.remove(&who);
    }

    /// Whether the words that have just come in were spoken into the radio.
    pub fn take_radio_key(&mut self, now: Time) -> bool {
        let is_keyed = self.radio_released.take().is_some_and(|at| now < at + KEY_COUNTS_FOR) || self.is_radio_down;
        self.has_radioed |= is_keyed;
        is_keyed
    }
}

impl Exercise {
    pub(crate) fn take_control(&mut self, who: EntityId, control: Control) {
        let (is_in_room, is_free) = (who == self.scenario.trainee, self.is_under_way() && self.drive.is_none());
        let room = self.motion.viewpoint(who).room();
        let in_world = |point: Vec3| room.position + room.turn * point;
        match control {
            Control::Radio { down } if is_in_room => {
                let was_down = std::mem::replace(&mut self.presence.is_radio_down, down);
                self.presence.radio_released = (was_down && !down).then_some(self.now).or(self.presence.radio_released);
            }
            Control::Walk { forward, right } if forward.is_finite() && right.is_finite() => {
                self.presence.walks.insert(who, (forward.clamp(-1.0, 1.0), right.clamp(-1.0, 1.0)));
            }
            Control::Turn { by_deg } if by_deg.is_finite() => {
                self.motion.turn_room(who, by_deg);
                self.follow_gaze(who);
            }
            Control::Track { head } if is_in_room => {
                let is_sane = |head: &Pose| {
                    head.position.length() <= protocol::limits::LARGEST_ROOM_M && head.turn.length().is_normal()
                };
                self.motion.track(who, head.filter(is_sane).map(|it| Pose { turn: it.turn.normalize(), ..it }));
                self.follow_gaze(who);
            }
            Control::Teleport { to } if is_free => {
                let leap = (in_world(to) - self.motion.head(who)).with_y(0.0);
                if leap.length() <= LONGEST_LEAP && self.motion.is_in_plain_reach(who, in_world(to)) {
                    self.motion.step_by(who, leap);
                }
            }
            Control::Point { ray } | Control::Operate { ray } if is_free => {
                let Some(along) = (room.turn * ray.along).try_normalize() else { return };
                let handles = matches!(control, Control::Operate { .. });
                self.point_along(who, Ray { from: in_world(ray.from), along }, handles);
            }
            _ => {}
        }
    }

    pub(crate) fn let_people_walk(&mut self) {
        for (&who, &(forward, right)) in self.presence.walks.iter().filter(|(_, walk)| **walk != (0.0, 0.0)) {
            let yaw_deg = yaw_of_direction(self.motion.head_pose(who).forward());
            let step = direction_of_yaw(yaw_deg) * forward + direction_of_yaw(yaw_deg - 90.0) * right;
            self.motion.step_by(who, step.clamp_length_max(1.0) * WALKING_PACE * TICK_S);
        }
    }

    /// In a room without tracking, which way the picture faces says nothing of whom the trainee looks at.
    pub(crate) fn follow_gaze(&mut self, who: EntityId) {
        let is_known = who != self.scenario.trainee
            || self.motion.tracked_head(who).is_some()
            || self.presence.screen.is_none_or(|screen| screen.shows_gaze);
        let seen = self.motion.looked_at(who, &self.roles).filter(|_| is_known);
        self.rest_gaze_on(who, seen);
    }
}
