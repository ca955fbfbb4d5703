//! Where heads, eyes and hands are turned.

use glam::Vec3;
use protocol::{Activity, Pose, Posture, Time, Viewpoint, turn_between_deg, yaw_of_direction};
use scenario::{EntityId, Key, Scenario};

use super::Motion;
use crate::placing::Pointed;
use crate::senses::Pull;

/// The share of the way to their target that the eyes cover in one tick.
const GAZE_EASING: f32 = 0.18;
/// An idle character this near the trainee watches them.
const WATCHES_WITHIN: f32 = 5.0;
/// The trainee counts as looking at someone this close to straight ahead.
const GAZE_CONE_DEG: f32 = 7.0;
/// Past this, the body turns as well as the head.
const NECK_TURNS_DEG: f32 = 50.0;
const GLANCES_TO_DEG: f32 = 100.0;
const LOOKING_DOWN_DEG: f32 = -25.0;
const NOD_LASTS: Time = Time::from_millis(300);

impl Motion {
    pub fn head(&self, who: EntityId) -> Vec3 {
        if self.tracked_head(who).is_some() { self.head_pose(who).position } else { self.untracked_head(who) }
    }

    pub fn head_pose(&self, who: EntityId) -> Pose {
        self.viewpoint(who).head(self.tracked_head(who))
    }

    fn untracked_head(&self, who: EntityId) -> Vec3 {
        let share = match self.actors[who.index()].posture {
            Posture::Standing => 1.0,
            Posture::Kneeling => 0.72,
            Posture::Sitting => 0.48,
            Posture::Lying => 0.12,
        };
        self.position(who) + Vec3::Y * self.leader(who).map_or(1.0, |body| body.eye_height * share)
    }

    pub fn viewpoint(&self, who: EntityId) -> Viewpoint {
        let yaw_deg = self.yaw_deg(who);
        Viewpoint { position: self.untracked_head(who), yaw_deg, pitch_deg: self.actors[who.index()].pitch_deg }
    }

    pub fn turn_head(&mut self, who: EntityId, yaw_deg: f32, pitch_deg: f32) {
        self.actors[who.index()].pitch_deg = pitch_deg.clamp(-89.0, 89.0);
        self.members(who).iter_mut().for_each(|body| (body.yaw_deg, body.facing_deg) = (yaw_deg, yaw_deg));
    }

    /// Tilts the head just enough to bring the target well inside a flat picture.
    pub fn tilt_towards(&mut self, who: EntityId, target: EntityId) {
        const WELL_INSIDE_DEG: f32 = 8.0;
        let pitch_deg = libm::asinf((self.head(target) - self.head(who)).normalize_or_zero().y).to_degrees();
        self.actors[who.index()].pitch_deg = pitch_deg - pitch_deg.clamp(-WELL_INSIDE_DEG, WELL_INSIDE_DEG);
    }

    /// The nearest of these who stands straight ahead.
    pub fn looked_at(&self, who: EntityId, among: &[EntityId]) -> Option<EntityId> {
        let view = self.head_pose(who);
        let yaw_deg = yaw_of_direction(view.forward());
        let offset = |other: EntityId| self.head(other) - view.position;
        let is_ahead = |other| turn_between_deg(yaw_deg, yaw_of_direction(offset(other))).abs() < GAZE_CONE_DEG;
        let ahead = among.iter().copied().filter(|&other| other != who && self.is_present(other) && is_ahead(other));
        ahead.min_by(|&a, &b| offset(a).length_squared().total_cmp(&offset(b).length_squared()))
    }

    /// A unit vector. With nothing to look at, those who are low down or at work look down.
    pub fn line_of_sight(&self, who: EntityId) -> Vec3 {
        let (actor, view) = (&self.actors[who.index()], self.viewpoint(who));
        let looks_down = actor.posture != Posture::Standing || actor.activity == Activity::Working;
        let (sin, cos) = libm::sincosf(if looks_down { LOOKING_DOWN_DEG } else { view.pitch_deg }.to_radians());
        let ahead = protocol::direction_of_yaw(view.yaw_deg) * cos + Vec3::Y * sin;
        actor.gaze.and_then(|gaze| (gaze - view.position).try_normalize()).unwrap_or(ahead)
    }

    pub fn attention(&self, who: EntityId) -> Option<(EntityId, Pull)> {
        self.actors[who.index()].look.map(|(target, pull, _)| (target, pull))
    }

    fn turn_to_deg(&self, who: EntityId, point: Vec3) -> f32 {
        turn_between_deg(self.viewpoint(who).yaw_deg, yaw_of_direction(point - self.position(who)))
    }

    pub fn can_glance_at(&self, who: EntityId, target: EntityId) -> bool {
        self.is_idle(who) || self.is_over_shoulder(who, target)
    }

    /// Whether it can be looked at without moving the feet.
    pub fn is_over_shoulder(&self, who: EntityId, target: EntityId) -> bool {
        self.turn_to_deg(who, self.position(target)).abs() <= GLANCES_TO_DEG
    }

    /// Gives whether the head turns to a new target.
    pub fn look(&mut self, who: EntityId, target: EntityId, pull: Pull, until: Time) -> bool {
        let held = self.attention(who);
        if held.is_some_and(|(_, holding)| holding > pull) {
            return false;
        }
        self.actors[who.index()].look = Some((target, pull, until));
        self.turn_body(who, self.position(target), if pull == Pull::Glance { GLANCES_TO_DEG } else { NECK_TURNS_DEG });
        held.is_none_or(|(was, holding)| was != target || holding == Pull::Glance)
    }

    pub fn set_steered(&mut self, who: EntityId, is_steered: bool) {
        self.actors[who.index()].is_steered = is_steered;
    }

    /// Someone who is free to turns to what the neck alone cannot reach.
    fn turn_body(&mut self, who: EntityId, point: Vec3, neck_deg: f32) {
        let turn_deg = self.turn_to_deg(who, point);
        let is_idle = self.is_idle(who) && !self.actors[who.index()].is_steered;
        if let Some(body) =
            self.members(who).first_mut().filter(|body| is_idle && body.walks && turn_deg.abs() > neck_deg)
        {
            body.facing_deg = turn_between_deg(0.0, body.yaw_deg + turn_deg);
        }
    }

    pub fn stare(&mut self, who: EntityId, spot: Vec3, until: Time) {
        self.actors[who.index()].stare = Some((spot + Vec3::Y, until));
        self.turn_body(who, spot, NECK_TURNS_DEG);
    }

    /// Turns to face someone, unless nearly facing them already.
    pub fn square_up(&mut self, who: EntityId, target: EntityId) {
        self.turn_body(who, self.position(target), NECK_TURNS_DEG / 2.0);
    }

    /// Turns the member of a group who has its camera.
    pub fn aim_camera(&mut self, crew: EntityId, subject: EntityId) {
        let point = self.position(subject);
        if let Some(body) = self.members(crew).last_mut() {
            body.facing_deg = yaw_of_direction(point - body.position);
        }
    }

    pub fn pointed_at(&self, who: EntityId, now: Time) -> Option<Vec3> {
        self.actors[who.index()].pointing.filter(|(_, until)| now < *until).map(|(target, _)| match target {
            Pointed::Entity(target) => self.head(target),
            Pointed::Spot(spot) => spot,
        })
    }

    /// Brings the eyes to their target at once.
    pub fn settle_gaze(&mut self, who: EntityId) {
        let point = self.attention(who).map(|(target, _)| self.head(target));
        self.actors[who.index()].gaze = point;
    }

    pub fn strain(&mut self, who: EntityId, until: Time) {
        self.actors[who.index()].strains_until = until;
    }

    pub fn point(&mut self, who: EntityId, target: EntityId, until: Time) {
        self.point_at(who, Pointed::Entity(target), until);
    }

    pub fn point_at(&mut self, who: EntityId, target: Pointed, until: Time) {
        self.actors[who.index()].pointing = Some((target, until));
    }

    pub fn nod(&mut self, who: EntityId, now: Time) {
        self.actors[who.index()].nodded = Some(now);
    }

    pub fn flinch(&mut self, now: Time, from: Vec3) {
        self.flinched = Some((now, from));
    }

    pub(super) fn is_near(&self, who: EntityId, other: EntityId) -> bool {
        self.position(who).distance_squared(self.position(other)) < WATCHES_WITHIN * WATCHES_WITHIN
    }

    pub(super) fn move_eyes(&mut self, scenario: &Scenario, who: EntityId, now: Time) {
        let actor = &self.actors[who.index()];
        let Some(body) = self.leader(who).filter(|body| body.walks && actor.present) else { return };
        let is_idle = self.is_idle(who) && who != scenario.trainee;
        let is_near = self.is_near(who, scenario.trainee);
        let look = actor.look.filter(|(.., until)| now < *until);
        let target = look.map(|(target, ..)| target).or((is_idle && is_near).then_some(scenario.trainee));
        let ahead = || self.head(who) + protocol::direction_of_yaw(body.yaw_deg) * 3.0;
        let stare = actor.stare.filter(|(_, until)| now < *until);
        let gaze = match (stare.map(|(spot, _)| spot).or(target.map(|target| self.head(target))), actor.gaze) {
            (None, None) => None,
            (None, Some(gaze)) => Some(gaze.lerp(ahead(), GAZE_EASING)).filter(|gaze| gaze.distance(ahead()) > 0.4),
            (Some(point), gaze) => {
                let dip = if actor.nodded.is_some_and(|at| now < at + NOD_LASTS) { Vec3::Y * 0.8 } else { Vec3::ZERO };
                let point = point - dip;
                let eased = gaze.unwrap_or_else(ahead).lerp(point, GAZE_EASING);
                Some(if eased.distance_squared(point) < 1e-4 { point } else { eased })
            }
        };
        let actor = &mut self.actors[who.index()];
        let has_looked_away = (actor.look.is_some() && look.is_none()) || (actor.stare.is_some() && stare.is_none());
        (actor.look, actor.stare, actor.gaze) = (look, stare, gaze);
        target
            .filter(|_| has_looked_away)
            .into_iter()
            .for_each(|trainee| self.turn_body(who, self.position(trainee), NECK_TURNS_DEG));
    }
}
