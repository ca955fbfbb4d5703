//! What one participant remembers of the talk so far.

use std::collections::BTreeSet;

use language::{Context, Meaning, acts};
use protocol::{Act, Id, Readings, Time};
use scenario::{Atom, EntityId, EntityKind, TaskId};

use crate::exchange::Subject;
use crate::{Mind, Utterance};

const FOCUS_DEPTH: usize = 8;
/// How long a gesture, or an order that a fragment might continue, stays fresh.
const POINTING_LASTS: Time = Time::from_secs(12);
const PREVIOUS_LASTS: Time = Time::from_secs(40);

#[derive(Clone, Default)]
pub struct Discourse {
    pub gaze: Option<(EntityId, Time)>,
    pub pointed_at: Option<(EntityId, Time)>,
    /// Nouns that have been mentioned.
    pub given: BTreeSet<String>,
    /// Orders that the mind has objected to, with their ways.
    pub objected: Vec<(TaskId, usize, Time)>,
    /// Those whose questions to this mind are open, latest last.
    pub askers: Vec<(EntityId, Time)>,
    /// Who last spoke to this mind.
    pub last_speaker: Option<(EntityId, Time)>,
    /// The station that last did.
    pub last_station: Option<EntityId>,
    /// Whom this mind last spoke to.
    pub last_addressee: Option<(EntityId, Time)>,
    /// How many of the trainee's utterances in a row were not understood.
    pub failures: u32,
    /// When the mind last asked for something that it could not hear.
    pub missed_at: Option<Time>,
    focus: Vec<Id>,
    them: Vec<Id>,
    /// The trainee's last order or question.
    previous: Option<(Act, Time)>,
    /// Whether the trainee has been asked for a missing argument.
    argument_asked: bool,
    /// When an outsider put a question to the trainee that is still open.
    report_asked: Option<Time>,
    /// When anyone did.
    answer_asked: Option<Time>,
}

impl Discourse {
    pub fn previous(&self, now: Time) -> Option<&Act> {
        self.previous.as_ref().filter(|(_, at)| now - *at < PREVIOUS_LASTS).map(|(act, _)| act)
    }
}

impl Mind {
    /// This mind's choice among the readings of the trainee's words.
    pub(crate) fn interpret(&self, readings: &Readings) -> Meaning {
        let discourse = &self.discourse;
        let pointed_at = discourse.pointed_at.filter(|(_, at)| self.now - *at < POINTING_LASTS);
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
            focus: &discourse.focus,
            pointed_at: pointed_at.map(|(target, _)| self.scenario.entities.id(target)),
            them: &discourse.them,
            previous: discourse.previous(self.now).filter(takes_arguments),
            awaits_argument: discourse.argument_asked,
            awaits_report: discourse.report_asked.is_some_and(|at| self.now - at < PREVIOUS_LASTS),
            awaits_answer: discourse.answer_asked.is_some_and(|at| self.now - at < PREVIOUS_LASTS),
            absent: &absent,
        };
        language::choose(readings, &context)
    }

    /// Brings the discourse up to date with a line, whoever spoke it.
    pub(crate) fn remember(&mut self, utterance: &Utterance, said: &[Act], by_person: bool) {
        let scenario = self.scenario.clone();
        let words = utterance.text.to_lowercase();
        self.discourse.given.extend(scenario.nouns.iter().filter(|noun| words.contains(*noun)).cloned());
        if by_person || utterance.to.contains(&scenario.trainee) {
            let is_open = |act: &Act| act.act == acts::CLARIFY && act.slots.contains_key(acts::TASK);
            self.discourse.argument_asked = !by_person && said.iter().any(is_open);
            if by_person || utterance.expects_answer {
                self.discourse.answer_asked = (!by_person).then_some(self.now);
            }
        }
        let is_outsider = scenario.role(utterance.from).is_some_and(|role| role.outsider);
        if by_person || (is_outsider && utterance.to.contains(&scenario.trainee)) {
            self.discourse.report_asked =
                (!by_person && said.iter().any(|act| act.act == acts::ASK)).then_some(self.now);
        }
        for act in said {
            let subject = Subject::from_act(act, &scenario);
            if !subject.crew.is_empty() && act.act != acts::OBJECT && act.act != acts::CLARIFY {
                self.discourse.them = subject.crew.iter().map(|&who| scenario.entities.id(who).clone()).collect();
            }
            if by_person && [acts::ORDER, acts::ASK].contains(&act.act.as_str()) {
                self.discourse.previous = Some((act.clone(), self.now));
            }
            let question = act.topic.as_ref().and_then(|topic| scenario.questions.find(topic));
            let asked_about = question.and_then(|question| scenario.questions[question].about.first().copied());
            let phrase = subject.task.and_then(|task| scenario.tasks[task].phrases.first());
            let atoms = phrase.into_iter().flat_map(|phrase| &phrase.0).flat_map(|element| &element.choices).flatten();
            let named = atoms.filter_map(|atom| if let Atom::Entity(entity) = atom { Some(*entity) } else { None });
            for entity in named.chain(asked_about).chain(subject.place) {
                let (id, focus) = (scenario.entities.id(entity), &mut self.discourse.focus);
                focus.retain(|known| known != id);
                focus.insert(0, id.clone());
                focus.truncate(FOCUS_DEPTH);
            }
        }
    }
}
