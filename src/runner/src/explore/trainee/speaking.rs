//! Getting within earshot, and saying it.

use protocol::MenuItem;
use scenario::{EntityId, EntityKind, Measure, Outlook};

use super::Trainee;
use crate::Exercise;
use crate::explore::Temperament;

const EARSHOT_M: f64 = 5.0;
/// Whatever is further off is taken to be in another scene.
const LONGEST_STROLL_M: f64 = 45.0;

impl Trainee<'_> {
    /// An answer, in its plainest words, to whoever spoke last.
    pub(super) fn say_act(&mut self, act: &str) {
        self.planned.extend(self.repertoire.acts.get(act).map(|wordings| format!("say {}", wordings[0])));
    }

    /// Words for nobody in particular are said near the aide.
    pub(super) fn say_to(&mut self, to: Option<EntityId>, words: &str, exercise: &Exercise) {
        let (aide, to) = (self.scenario.aide_of(self.me), to.filter(|&who| who != self.me));
        let to = to.or_else(|| Some(aide).filter(|&aide| self.is_far_from(aide, exercise) && self.chance(70)));
        let name = to.map(|who| format!("{}, ", self.scenario.entities[who].called)).unwrap_or_default();
        self.speak(to, &scenario::capitalised(&(name + words)), exercise);
    }

    pub(super) fn say_item(&mut self, item: &MenuItem, exercise: &Exercise) {
        self.speak(item.to.as_ref().and_then(|to| self.scenario.entities.find(to)), &item.text, exercise);
    }

    pub(super) fn plan(&mut self, verb: &str, target: EntityId) {
        self.planned.push(format!("{verb} {}", self.scenario.entities.id(target)));
    }

    fn speak(&mut self, to: Option<EntityId>, words: &str, exercise: &Exercise) {
        let mut verb = if self.temperament == Temperament::Random && self.chance(15) { "interrupt" } else { "say" };
        match to {
            Some(who) if self.scenario.entities[who].kind == EntityKind::Station => verb = "radio",
            Some(who) if self.heard.last().is_some_and(|(speaker, _)| *speaker == who) => self.plan("look", who),
            Some(who) => self.plan(if self.is_far_from(who, exercise) { "goto" } else { "look" }, who),
            None => {}
        }
        self.planned.push(format!("{verb} {}", words.split_whitespace().collect::<Vec<_>>().join(" ")));
    }

    /// One of these, but for those in another scene.
    pub(super) fn one_nearby(&mut self, among: &[EntityId], exercise: &Exercise) -> Option<EntityId> {
        let is_station = |it: EntityId| self.scenario.entities[it].kind == EntityKind::Station;
        let is_near = |&it: &EntityId| is_station(it) || self.metres_to(it, exercise) <= LONGEST_STROLL_M;
        let near: Vec<EntityId> = among.iter().copied().filter(is_near).collect();
        self.another(&near)
    }

    /// Too far to be heard, and near enough to walk to.
    fn is_far_from(&self, who: EntityId, exercise: &Exercise) -> bool {
        (EARSHOT_M..LONGEST_STROLL_M).contains(&self.metres_to(who, exercise))
    }

    fn metres_to(&self, target: EntityId, exercise: &Exercise) -> f64 {
        exercise.measure(Measure::Distance(self.me, target)).unwrap_or_default()
    }
}
