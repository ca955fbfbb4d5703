//! What the trainee does with tracking, a gamepad, hand controllers or a mouse.

use std::collections::BTreeSet;

use glam::Vec3;
use protocol::{Control, Pose, Ray, Screen, Time, direction_of_yaw, yaw_of_direction};
use scenario::{EntityId, EntityKind};

use crate::{Exercise, TICK_S};

const WALKING_PACE: f32 = 1.8;
const LONGEST_LEAP: f32 = 20.0;
/// A ray picks out what it misses by less than this.
const AIM_TOLERANCE_DEG: f32 = 4.0;
const FARTHEST_HANDLED: f32 = 8.0;
/// Words are recognised some time after the radio key was let go.
const KEY_COUNTS_FOR: Time = Time::from_secs(8);

#[derive(Clone, Default)]
pub struct Presence {
    pub screen: Option<Screen>,
    /// Everything that the trainee has ever pointed at.
    pub pointed_at: BTreeSet<EntityId>,
    pub has_radioed: bool,
    /// Forwards and to the right.
    walk: (f32, f32),
    is_radio_down: bool,
    radio_released: Option<Time>,
}

impl Presence {
    /// Whether the words that have just come in were spoken into the radio.
    pub fn take_radio_key(&mut self, now: Time) -> bool {
        let is_keyed = self.radio_released.take().is_some_and(|at| now < at + KEY_COUNTS_FOR) || self.is_radio_down;
        self.has_radioed |= is_keyed;
        is_keyed
    }
}

impl Exercise {
    pub(crate) fn take_control(&mut self, control: Control) {
        let (trainee, is_free) = (self.scenario.trainee, self.is_under_way() && self.drive.is_none());
        let room = self.motion.viewpoint(trainee).room();
        let in_world = |point: Vec3| room.position + room.turn * point;
        match control {
            Control::Radio { down } => {
                let was_down = std::mem::replace(&mut self.presence.is_radio_down, down);
                self.presence.radio_released = (was_down && !down).then_some(self.now).or(self.presence.radio_released);
            }
            Control::Walk { forward, right } if forward.is_finite() && right.is_finite() => {
                self.presence.walk = (forward.clamp(-1.0, 1.0), right.clamp(-1.0, 1.0));
            }
            Control::Turn { by_deg } if by_deg.is_finite() => {
                self.motion.turn_room(trainee, by_deg);
                self.follow_gaze();
            }
            Control::Track { head } => {
                let is_sane = |head: &Pose| {
                    head.position.length() <= protocol::limits::LARGEST_ROOM_M && head.turn.length().is_normal()
                };
                self.motion.track(trainee, head.filter(is_sane).map(|it| Pose { turn: it.turn.normalize(), ..it }));
                self.follow_gaze();
            }
            Control::Teleport { to } if is_free => {
                let leap = (in_world(to) - self.motion.head(trainee)).with_y(0.0);
                if leap.length() <= LONGEST_LEAP && self.motion.is_in_plain_reach(trainee, in_world(to)) {
                    self.motion.step_by(trainee, leap);
                }
            }
            Control::Point { ray } | Control::Operate { ray } if is_free => {
                let Some(along) = (room.turn * ray.along).try_normalize() else { return };
                let handles = matches!(control, Control::Operate { .. });
                if let Some(target) = self.picked_by(Ray { from: in_world(ray.from), along }, handles) {
                    self.point_out(target);
                    handles.then(|| self.handle(target));
                }
            }
            _ => {}
        }
    }

    pub(crate) fn let_trainee_walk(&mut self) {
        let (trainee, (forward, right)) = (self.scenario.trainee, self.presence.walk);
        if (forward, right) != (0.0, 0.0) {
            let yaw_deg = yaw_of_direction(self.motion.head_pose(trainee).forward());
            let step = direction_of_yaw(yaw_deg) * forward + direction_of_yaw(yaw_deg - 90.0) * right;
            self.motion.step_by(trainee, step.clamp_length_max(1.0) * WALKING_PACE * TICK_S);
        }
    }

    /// In a room without tracking, which way the picture faces says nothing of whom the trainee looks at.
    pub(crate) fn follow_gaze(&mut self) {
        let trainee = self.scenario.trainee;
        let is_known =
            self.motion.tracked_head(trainee).is_some() || self.presence.screen.is_none_or(|screen| screen.shows_gaze);
        let seen = self.motion.looked_at(trainee, &self.roles).filter(|_| is_known);
        self.rest_gaze_on(seen);
    }

    /// Of all that the ray meets, what it meets most squarely. A place is picked only if nothing solid is.
    fn picked_by(&self, ray: Ray, handles: bool) -> Option<EntityId> {
        let scenario = &self.scenario;
        let is_handled = |thing: EntityId| scenario.tasks.iter().any(|(_, task)| task.by_hand == Some(thing));
        let miss = |who: EntityId| {
            let (entity, foot) = (&scenario.entities[who], self.motion.position(who));
            let top = if entity.kind == EntityKind::Place { foot } else { self.motion.head(who) };
            // The point between its foot and its top that is level with the ray.
            let range = (foot - ray.from).with_y(0.0).length();
            let height = ray.from.y + ray.along.y * range / ray.along.with_y(0.0).length().max(1e-3);
            let offset = foot.with_y(height.clamp(foot.y, top.y.max(foot.y))) - ray.from;
            let angle_deg = |sine: f32| libm::asinf(sine.min(1.0)).to_degrees();
            let off_deg = angle_deg(offset.normalize_or_zero().cross(ray.along).length());
            let reach_deg = angle_deg(entity.radius / offset.length()) + AIM_TOLERANCE_DEG;
            let is_fit = offset.dot(ray.along) > 0.0
                && (!handles || (is_handled(who) && offset.length() < FARTHEST_HANDLED))
                && (entity.kind != EntityKind::Place || range > entity.radius)
                && !scenario.stage.is_blocked(ray.from, ray.from + offset * 0.9);
            let rank = off_deg + if entity.kind == EntityKind::Place { 180.0 } else { 0.0 };
            (is_fit && off_deg < reach_deg).then_some((who, rank))
        };
        let others = scenario.entities.keys().filter(|&who| who != scenario.trainee && self.motion.is_present(who));
        others.filter_map(miss).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(who, _)| who)
    }
}
