//! Working towards an ending, or towards any other part of the story.

use language::acts;
use protocol::{Id, MenuItem};
use scenario::{EntityId, EntityKind, Part};

use super::Trainee;
use crate::Exercise;
use crate::explore::leads::{Lead, leads_to};
use crate::explore::pick;
use crate::explore::repertoire::words_about;

const TURNS_FOR_AN_ENDING: usize = 60;
const TURNS_FOR_ANOTHER_PART: usize = 5;

impl Trainee<'_> {
    /// Gives the seconds for which it then does nothing.
    pub(super) fn pursue(&mut self, exercise: &Exercise, seeks_an_ending: bool) -> usize {
        let (goal, turns) = self.goal.filter(|(_, turns)| *turns > 0).unwrap_or_else(|| {
            match pick(&mut self.dice, &self.repertoire.parts).filter(|_| !seeks_an_ending) {
                Some(&part) => (part, TURNS_FOR_ANOTHER_PART),
                None => (Part::Ending(self.dice.below(self.scenario.endings.len())), TURNS_FOR_AN_ENDING),
            }
        });
        self.goal = Some((goal, turns - 1));
        self.tried.insert(goal);
        let mut leads = leads_to(goal, self.me, exercise);
        // Much can be said, and little of it matters, so the few deeds must not be lost among the words.
        let is_deed = |lead: &Lead| !matches!(lead, Lead::Say { .. } | Lead::Claim { .. });
        if !self.is_addressed() && leads.iter().any(is_deed) && self.chance(50) {
            leads.retain(is_deed);
        }
        let wants = |task: &Id| self.scenario.tasks.find(task).is_some_and(|task| leads.contains(&Lead::Task(task)));
        let is_offered =
            self.heard.iter().any(|(_, it)| it.act == acts::PROPOSE && it.topic.as_ref().is_some_and(wants));
        let claims: Vec<&Lead> = leads.iter().filter(|lead| matches!(lead, Lead::Claim { .. })).collect();
        if let Some(claim) = pick(&mut self.dice, &claims).filter(|_| self.has_heard(acts::ASK) && self.chance(85)) {
            self.follow(claim, exercise);
        } else if self.is_addressed() && !self.awaits_a_yes() && self.chance(if leads.is_empty() { 85 } else { 40 }) {
            self.reply(exercise);
        } else if self.has_heard(acts::OBJECT) && !is_offered && self.chance(70) {
            self.say_act(acts::INSIST);
        } else if is_offered || (self.has_heard(acts::CLARIFY) && self.chance(80)) {
            self.say_act(acts::ACCEPT);
        } else if let Some(lead) = pick(&mut self.dice, &leads).filter(|_| self.chance(90)) {
            self.follow(lead, exercise);
        } else if self.chance(if leads.is_empty() { 30 } else { 100 }) {
            self.try_something(exercise);
        } else {
            // It may only be a matter of time.
            return 8;
        }
        0
    }

    fn follow(&mut self, lead: &Lead, exercise: &Exercise) {
        match lead {
            Lead::Task(task) => self.see_to(*task, exercise),
            Lead::Go(place) => self.plan("goto", *place),
            Lead::Point(target) => self.plan("point", *target),
            Lead::Put { thing, at } => self.put(Some(*thing), *at, exercise),
            Lead::Claim { is_disputed } => {
                let mut menu = exercise.menu(self.scenario.entities.id(self.me));
                menu.retain(|item| self.would_be_disputed(item) == Some(*is_disputed));
                match pick(&mut self.dice, &menu) {
                    Some(item) => self.say_item(item, exercise),
                    None => self.choose_from_menu(exercise),
                }
            }
            Lead::Radio => {
                let entities = self.scenario.entities.iter();
                let stations: Vec<_> =
                    entities.filter(|(_, it)| it.kind == EntityKind::Station).map(|(key, _)| key).collect();
                let to = self.another(&stations);
                self.make_act(acts::CALL, None, to, None, exercise);
            }
            Lead::Say { act, topic, to, about } => {
                let menu = exercise.menu(self.scenario.entities.id(self.me));
                let fitting: Vec<_> =
                    menu.iter().filter(|item| self.fits(item, act, topic.as_ref(), to, about)).collect();
                match pick(&mut self.dice, &fitting).filter(|_| self.chance(70)) {
                    Some(item) => self.say_item(item, exercise),
                    None => {
                        let (to, about) = (self.another(to), self.another(about));
                        self.make_act(act, topic.as_ref(), to, about, exercise);
                    }
                }
            }
        }
    }

    /// Going by what its hearer believes at the start. Gives nothing for an item that claims nothing.
    fn would_be_disputed(&self, item: &MenuItem) -> Option<bool> {
        let claim = self.scenario.literal_from_id(item.acts.first()?.slots.get(acts::FACTS)?.first()?)?;
        let hearer = self.scenario.role(self.scenario.entities.find(item.to.as_ref()?)?)?;
        Some(hearer.believes.iter().any(|belief| belief.contradicts(claim)))
    }

    fn fits(&self, item: &MenuItem, act: &Id, topic: Option<&Id>, to: &[EntityId], about: &[EntityId]) -> bool {
        let allows = |listed: &[EntityId], named: Option<&Id>| {
            listed.is_empty() || named.is_none_or(|id| listed.iter().any(|&it| self.scenario.entities.id(it) == id))
        };
        allows(to, item.to.as_ref())
            && item.acts.iter().any(|its| {
                let subject = its.slots.get(acts::ABOUT).and_then(|named| named.first());
                its.act == *act && (topic.is_none() || its.topic.as_ref() == topic) && allows(about, subject)
            })
    }

    fn make_act(
        &mut self,
        act: &str,
        topic: Option<&Id>,
        to: Option<EntityId>,
        about: Option<EntityId>,
        exercise: &Exercise,
    ) {
        let (scenario, repertoire) = (self.scenario, self.repertoire);
        let question = topic.and_then(|topic| scenario.questions.find(topic));
        let wordings = match (act, topic.and_then(|topic| scenario.tasks.find(topic))) {
            (acts::ORDER | acts::PERFORM, Some(task)) => return self.see_to(task, exercise),
            (acts::PUT, _) => return self.put(about, None, exercise),
            (acts::ASK, _) => question.and_then(|question| repertoire.questions.get(&question)),
            (acts::REPORT, _) if self.chance(50) => Some(&repertoire.remarks),
            _ => repertoire.acts.get(act),
        };
        let naming = about.filter(|&it| Some(it) != to).and_then(|it| words_about(act, it, scenario, &mut self.dice));
        match naming.or_else(|| pick(&mut self.dice, wordings?).cloned()) {
            Some(words) => self.say_to(to, &words, exercise),
            None => self.choose_from_menu(exercise),
        }
    }
}
