//! What one participant remembers of the talk so far.

use std::collections::{BTreeMap, BTreeSet};

use language::{Context, Meaning, acts};
use protocol::{Act, Id, Readings, Time};
use scenario::{Atom, EntityId, EntityKind, QuestionId, Scenario, TaskId};

use super::company::Company;
use crate::exchange::Subject;
use crate::{Mind, Utterance};

const FOCUS_DEPTH: usize = 8;
/// How long a gesture, or an order that a fragment might continue, stays fresh.
const POINTING_LASTS: Time = Time::from_secs(12);
const PREVIOUS_LASTS: Time = Time::from_secs(40);

#[derive(Clone, Default)]
pub struct Discourse {
    pub gaze: Option<(EntityId, Time)>,
    /// Nouns that have been mentioned.
    pub given: BTreeSet<String>,
    /// Orders that the mind has objected to, with their ways.
    pub objected: Vec<(TaskId, usize, Time)>,
    /// Those whose questions to this mind are open, latest last.
    pub askers: Vec<(EntityId, Time)>,
    /// The last of the scenario's questions that was put to this mind, and by whom.
    pub asked: Option<(EntityId, QuestionId)>,
    /// Who last spoke to this mind.
    pub last_speaker: Option<(EntityId, Time)>,
    /// The station that last did.
    pub last_station: Option<EntityId>,
    /// Whom this mind last spoke to.
    pub last_addressee: Option<(EntityId, Time)>,
    /// When the mind last asked for something that it could not hear.
    pub missed_at: Option<Time>,
    pub company: Company,
    /// Those who are too far off for a person's words to be meant for them, unless by name.
    pub far_off: Vec<EntityId>,
    /// The aide, or whoever stands in while it is away.
    pub aide_at_hand: Option<EntityId>,
    /// One for each role that a person plays, so that one person's "them" or "yes" is never taken from another's talk.
    threads: BTreeMap<EntityId, Thread>,
}

/// What is needed to understand one person.
#[derive(Clone, Default)]
struct Thread {
    pointed_at: Option<(EntityId, Time)>,
    /// How many of their utterances in a row were not understood.
    failures: u32,
    focus: Vec<Id>,
    them: Vec<Id>,
    /// Their last order or question.
    previous: Option<(Act, Time)>,
    /// Whether they have been asked for a missing argument.
    argument_asked: bool,
    /// When an outsider put a question to them that is still open.
    report_asked: Option<Time>,
    /// When anyone did.
    answer_asked: Option<Time>,
}

impl Discourse {
    pub fn with_person(who: EntityId) -> Self {
        Self { threads: [(who, Thread::default())].into(), ..Self::default() }
    }

    pub fn is_person(&self, who: EntityId) -> bool {
        self.threads.contains_key(&who)
    }

    pub fn set_person(&mut self, who: EntityId, is_person: bool) {
        self.threads.remove(&who);
        self.threads.extend(is_person.then(|| (who, Thread::default())));
    }

    pub fn note_pointing(&mut self, by: EntityId, target: EntityId, now: Time) {
        self.threads.entry(by).and_modify(|thread| thread.pointed_at = Some((target, now)));
    }

    pub fn previous(&self, person: EntityId, now: Time) -> Option<&Act> {
        let (act, at) = self.threads.get(&person)?.previous.as_ref()?;
        (now - *at < PREVIOUS_LASTS).then_some(act)
    }

    pub fn failures(&self, person: EntityId) -> u32 {
        self.threads.get(&person).map_or(0, |thread| thread.failures)
    }

    pub fn open_question(&self) -> Option<(EntityId, QuestionId)> {
        self.asked.filter(|(asker, _)| self.askers.iter().any(|(open, _)| open == asker))
    }
}

impl Mind {
    /// This mind's choice among the readings of a person's words.
    pub(crate) fn interpret(&self, person: EntityId, readings: &Readings) -> Meaning {
        let fresh = Thread::default();
        let thread = self.discourse.threads.get(&person).unwrap_or(&fresh);
        let pointed_at = thread.pointed_at.filter(|(_, at)| self.now - *at < POINTING_LASTS).map(|(target, _)| target);
        let takes_arguments = |act: &&Act| {
            Subject::from_act(act, &self.scenario).task.is_none_or(|task| self.scenario.tasks[task].slot().is_some())
        };
        let people = self
            .scenario
            .entities
            .iter()
            .filter(|(key, it)| it.kind == EntityKind::Person && !self.beliefs.is_present(*key));
        let absent: Vec<Id> = people.map(|(key, _)| self.id(key)).collect();
        let context = Context {
            focus: &thread.focus,
            pointed_at: pointed_at.map(|target| self.scenario.entities.id(target)),
            them: &thread.them,
            previous: self.discourse.previous(person, self.now).filter(takes_arguments),
            awaits_argument: thread.argument_asked,
            awaits_report: thread.report_asked.is_some_and(|at| self.now - at < PREVIOUS_LASTS),
            awaits_answer: thread.answer_asked.is_some_and(|at| self.now - at < PREVIOUS_LASTS),
            absent: &absent,
        };
        let mut meaning = language::choose(readings, &context);
        meaning.acts.iter_mut().for_each(|act| self.settle_pronoun(act, person, pointed_at));
        meaning
    }

    /// Brings the discourse up to date with a line, whoever spoke it.
    pub(crate) fn remember(&mut self, utterance: &Utterance, said: &[Act]) {
        let scenario = self.scenario.clone();
        let words = utterance.text.to_lowercase();
        self.discourse.given.extend(scenario.nouns.iter().filter(|noun| words.contains(*noun)).cloned());
        let people: Vec<EntityId> = self.discourse.threads.keys().copied().collect();
        for (&person, thread) in &mut self.discourse.threads {
            let (is_own, is_to_them) = (utterance.from == person, utterance.to.contains(&person));
            let is_with_another = |&who: &EntityId| who != person && people.contains(&who);
            if is_own || is_to_them || !(is_with_another(&utterance.from) || utterance.to.iter().any(is_with_another)) {
                thread.follow_questions(utterance, said, person, &scenario, self.now);
                said.iter().for_each(|act| thread.follow_topic(act, is_own, &scenario, self.now));
            }
        }
        self.note_company(utterance.from, &utterance.to, said);
    }
}

impl Thread {
    fn follow_questions(&mut self, line: &Utterance, said: &[Act], person: EntityId, scenario: &Scenario, now: Time) {
        if line.from == person {
            let is_lost = line.by_person && said.iter().all(|act| act.act == acts::UNKNOWN);
            self.failures = if is_lost { self.failures + 1 } else { 0 };
            (self.argument_asked, self.answer_asked, self.report_asked) = (false, None, None);
        } else if line.to.contains(&person) {
            self.argument_asked = said.iter().any(|act| act.act == acts::CLARIFY && act.slots.contains_key(acts::TASK));
            self.answer_asked = line.expects_answer.then_some(now).or(self.answer_asked);
            if scenario.role(line.from).is_some_and(|role| role.outsider) {
                self.report_asked = said.iter().any(|act| act.act == acts::ASK).then_some(now);
            }
        }
    }

    fn follow_topic(&mut self, act: &Act, is_own: bool, scenario: &Scenario, now: Time) {
        let subject = Subject::from_act(act, scenario);
        if !subject.crew.is_empty() && act.act != acts::OBJECT && act.act != acts::CLARIFY {
            self.them = subject.crew.iter().map(|&who| scenario.entities.id(who).clone()).collect();
        }
        if is_own && [acts::ORDER, acts::ASK].contains(&act.act.as_str()) {
            self.previous = Some((act.clone(), now));
        }
        let question = act.topic.as_ref().and_then(|topic| scenario.questions.find(topic));
        let asked_about = question.and_then(|question| scenario.questions[question].about.first().copied());
        let phrase = subject.task.and_then(|task| scenario.tasks[task].phrases.first());
        let atoms = phrase.into_iter().flat_map(|phrase| &phrase.0).flat_map(|element| &element.choices).flatten();
        let named = atoms.filter_map(|atom| if let Atom::Entity(entity) = atom { Some(*entity) } else { None });
        for entity in named.chain(asked_about).chain(subject.place).chain(subject.other) {
            let id = scenario.entities.id(entity);
            self.focus.retain(|known| known != id);
            self.focus.insert(0, id.clone());
            self.focus.truncate(FOCUS_DEPTH);
        }
    }
}
