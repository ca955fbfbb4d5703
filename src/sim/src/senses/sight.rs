//! A field of view, walls and vehicles in the way, and detail that falls off from where the attention is.

use glam::Vec3;
use mind::{Percept, Via};
use protocol::{Activity, turn_between_deg, yaw_of_direction};
use scenario::{Detail, EntityId, EntityKind, Key};
use stage::Block;

use super::Pull;
use crate::Exercise;

const WIDTH_DEG: f32 = 190.0;
const HEIGHT_DEG: f32 = 90.0;
/// For high and medium detail: how far off the line of sight, and how far away.
const HIGH: (f32, f32) = (10.0, 15.0);
const MEDIUM: (f32, f32) = (45.0, 70.0);
/// With the attention held elsewhere, medium detail reaches only this far off the line of sight.
const MEDIUM_WHEN_HELD_DEG: f32 = 20.0;
const FARTHEST: f32 = 500.0;
/// A wall this near is known of without being looked at.
const WITHIN_TOUCH: f32 = 2.5;

fn pitch_deg(direction: Vec3) -> f32 {
    libm::atan2f(direction.y, libm::hypotf(direction.x, direction.z)).to_degrees()
}

/// One character's view at one moment.
struct View {
    eye: Vec3,
    yaw_deg: f32,
    pitch_deg: f32,
    attended: Option<EntityId>,
    is_held: bool,
}

impl Exercise {
    /// How well one sees another, if at all.
    pub fn sees(&self, who: EntityId, target: EntityId) -> Option<Detail> {
        let are_here = self.motion.is_present(who) && self.motion.is_present(target);
        self.detail(&self.view(who), self.motion.head(target), Some(target)).filter(|_| are_here)
    }

    fn view(&self, who: EntityId) -> View {
        let (direction, attention) = (self.motion.line_of_sight(who), self.motion.attention(who));
        View {
            eye: self.motion.head(who),
            yaw_deg: yaw_of_direction(direction),
            pitch_deg: pitch_deg(direction),
            attended: attention.map(|(target, _)| target),
            is_held: attention.map_or(self.motion.activity(who) == Activity::Working, |(_, pull)| pull > Pull::Glance),
        }
    }

    fn detail(&self, view: &View, point: Vec3, target: Option<EntityId>) -> Option<Detail> {
        let offset = point - view.eye;
        let aside_deg = turn_between_deg(view.yaw_deg, yaw_of_direction(offset)).abs();
        let (above_deg, distance) = ((pitch_deg(offset) - view.pitch_deg).abs(), offset.length());
        if aside_deg > WIDTH_DEG / 2.0
            || above_deg > HEIGHT_DEG / 2.0
            || distance > FARTHEST
            || self.is_hidden(view.eye, point)
        {
            return None;
        }
        let off_deg = if target.is_some() && view.attended == target { 0.0 } else { aside_deg.max(above_deg) };
        Some(match () {
            () if off_deg <= HIGH.0 && distance <= HIGH.1 && (!view.is_held || view.attended == target) => Detail::High,
            () if off_deg <= if view.is_held { MEDIUM_WHEN_HELD_DEG } else { MEDIUM.0 } && distance <= MEDIUM.1 => {
                Detail::Medium
            }
            () => Detail::Low,
        })
    }

    /// A thing does not hide itself, or what is in it.
    pub(crate) fn is_hidden(&self, eye: Vec3, point: Vec3) -> bool {
        let hides = |block: &Block| block.cuts(eye, point) && !block.covers(point) && !block.covers(eye);
        self.scenario.stage.blocks.iter().any(hides)
            || self.motion.solid_things().any(|thing| self.motion.solids_of(&self.scenario, thing).any(|it| hides(&it)))
    }

    pub(super) fn take_in_view(&mut self, who: EntityId) {
        let (scenario, view) = (self.scenario.clone(), self.view(who));
        let mut details: Vec<(EntityId, Option<Detail>)> = Vec::new();
        let mut spot = |world: &Self, target: EntityId| match details.iter().find(|(known, _)| *known == target) {
            Some(&(_, detail)) => detail,
            None => {
                let detail = if target == who {
                    Some(Detail::High)
                } else {
                    world.detail(&view, world.motion.head(target), Some(target))
                };
                details.push((target, detail));
                detail
            }
        };
        // Someone who has gone is missed where they last were.
        let mut unseen = std::mem::take(&mut self.senses.unseen[who.index()]);
        let comings: Vec<EntityId> = unseen.comings.extract_if(.., |other| spot(self, *other).is_some()).collect();
        let shows = |other: &EntityId| scenario.entities[*other].kind != EntityKind::Station;
        let tasks: Vec<_> = unseen
            .tasks
            .extract_if(.., |(_, crew)| {
                crew.iter()
                    .filter(|other| shows(other) && (self.motion.is_present(**other) || comings.contains(other)))
                    .any(|&other| spot(self, other).is_some())
            })
            .collect();
        self.senses.unseen[who.index()] = unseen;
        for other in comings {
            self.tell(who, &Percept::Presence { who: other, present: self.motion.is_present(other) });
        }
        tasks.into_iter().for_each(|(task, _)| self.tell(who, &Percept::Task(self.progress(task), Via::Sight)));
        for (key, fact) in scenario.facts.iter() {
            let bearer = fact.seen_on.filter(|&bearer| self.motion.is_present(bearer));
            if bearer.is_some_and(|bearer| spot(self, bearer) >= Some(fact.detail.unwrap_or(Detail::Medium))) {
                self.tell(who, &Percept::Fact(self.facts.value(key)));
            }
        }
        let surveyed_from = &mut self.senses.unseen[who.index()].surveyed_from;
        let is_same_view = |(eye, yaw_deg): (Vec3, f32)| eye == view.eye && (yaw_deg - view.yaw_deg).abs() < 1.0;
        if !surveyed_from.is_some_and(is_same_view) {
            *surveyed_from = Some((view.eye, view.yaw_deg));
            self.survey(who, &view);
        }
    }

    /// Adds what is in view to the character's map.
    fn survey(&mut self, who: EntityId, view: &View) {
        let (scenario, map) = (&self.scenario, self.motion.map(who));
        let is_seen = |block: &Block| {
            let is_in_view =
                |corner: &Vec3| self.detail(view, corner.with_y(view.eye.y.min(block.size.y)), None).is_some();
            block.widened(WITHIN_TOUCH).covers(view.eye) || block.widened(0.05).corners().iter().any(is_in_view)
        };
        let blocks: Vec<usize> = (0..map.blocks.len())
            .filter(|&index| !map.blocks[index] && is_seen(&scenario.stage.blocks[index]))
            .collect();
        let mut places = map.unseen_places.clone();
        places.retain(|&place| self.detail(view, self.motion.head(place), None).is_some());
        self.motion.discover(who, &blocks, &places, self.now);
    }
}
