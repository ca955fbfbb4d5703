//! Gives the event that has just been sent its reasons. Minds account for their own choices, and this for the rest.

use language::SpokenClause;
use mind::{Line, Utterance, circumstances, clock, listed, quoted, sentence};
use protocol::{Explanation, TaskState, Time};
use scenario::{Condition, CueId, Ending, EntityId, Key, TaskId};

use crate::Exercise;
use crate::director::Spur;

/// For this long, a line that was missed may bear on what someone does.
const MISS_MATTERS_FOR: Time = Time::from_secs(15);

impl Exercise {
    pub(crate) fn explain(&mut self, reasons: Vec<String>) {
        self.output.explanations.push(Explanation { event: self.events_sent - 1, reasons });
    }

    /// Adds what the character has not heard, which it cannot know itself.
    pub(crate) fn explain_for(&mut self, who: EntityId, mut reasons: Vec<String>) {
        let missed =
            self.senses.unseen[who.index()].missed.as_ref().filter(|(_, at, _)| self.now < *at + MISS_MATTERS_FOR);
        reasons.extend(missed.map(|(from, at, words)| {
            let (who, from) = (self.name(who), self.name(*from));
            sentence(&format!("{who} did not catch what {from} said at {}: {}", clock(*at), quoted(words)))
        }));
        self.explain(reasons);
    }

    pub(crate) fn note_miss(&mut self, who: EntityId, utterance: &Utterance) {
        if utterance.by_person || utterance.to.contains(&who) {
            self.senses.unseen[who.index()].missed =
                Some((utterance.from, self.now, SpokenClause::caption_of(&utterance.text)));
        }
    }

    pub(crate) fn explain_line(&mut self, speaker: EntityId, line: &Line) {
        match self.ending().filter(|_| line.why.is_empty()) {
            Some(_) => self.explain(vec!["The closing report is made of what happened in this run.".into()]),
            None => self.explain_for(speaker, line.why.clone()),
        }
    }

    pub(crate) fn explain_task(&mut self, task: TaskId, state: TaskState, who: &[EntityId], why: &[String]) {
        if !why.is_empty() {
            return self.explain(why.to_vec());
        }
        let responsible = self.scenario.tasks[task].responsible;
        let (crew, leader) = (listed(who.iter().map(|&who| self.name(who))), self.name(responsible));
        let (have, is_own) = (if who.len() == 1 { "has" } else { "have" }, who == [responsible] || who.is_empty());
        let fact = match state {
            TaskState::Ordered if is_own => format!("{leader} has taken it on"),
            TaskState::Ordered => format!("{leader} has put {crew} on it"),
            TaskState::Started if is_own => format!("{leader} has all that is needed, and can begin"),
            TaskState::Started => format!("{leader} has passed the order on, and it was heard"),
            TaskState::Done if is_own => format!("{leader} has finished the work"),
            TaskState::Done => format!("{crew} {have} finished the work"),
            TaskState::Dropped => "nobody is left on it".into(),
        };
        let purpose = self.mind(responsible).map(|mind| mind.account_for_task(task)).unwrap_or_default();
        self.explain([vec![sentence(&fact)], purpose].concat());
    }

    pub(crate) fn explain_slip(&mut self, who: EntityId) {
        let rattled = sentence(&format!("{} is too rattled to think clearly", self.name(who)));
        self.explain([vec![rattled], self.mind(who).map(mind::Mind::account_for_stress).unwrap_or_default()].concat());
    }

    pub(crate) fn explain_cue(&mut self, key: CueId, spur: Spur) {
        let cue = &self.scenario.cues[key];
        let mut reasons = vec![match spur {
            Spur::Instructor => "the instructor fired it".into(),
            Spur::Schedule => "the instructor had scheduled it for this moment".into(),
            Spur::Step(Some(other)) => format!("it follows from {}", quoted(&self.scenario.cues[other].label)),
            Spur::Step(None) => "a step of the story fired it".into(),
            Spur::Story => {
                let so = cue.when.as_ref().map(|when| self.how_it_holds(when)).filter(|so| !so.is_empty());
                let (least, most) = (cue.after.seconds(), (cue.after + cue.jitter).seconds());
                let wait = if least == most {
                    format!("{least:.0} seconds")
                } else {
                    format!("{least:.0} to {most:.0} seconds")
                };
                match so {
                    Some(so) if most < 1.0 => format!("the scenario fires it as soon as {so}"),
                    Some(so) => format!("the scenario fires it after {wait} in which {so}"),
                    None if cue.repeats => format!("the scenario fires it every {wait}"),
                    None => format!("the scenario fires it {wait} into the exercise"),
                }
            }
        }];
        let slowed = cue.slower.as_ref().filter(|(when, _)| spur == Spur::Story && when.holds(self));
        reasons.extend(slowed.map(|(when, _)| format!("its time runs differently while {}", self.how_it_holds(when))));
        let still = self.how_it_holds(&cue.only_if);
        reasons.extend(match cue.only_if.holds(self) {
            true => (spur == Spur::Story && !still.is_empty()).then(|| format!("it still applies, since {still}")),
            false => Some(format!("it did nothing, since {still}")),
        });
        self.explain(reasons.iter().map(|reason| sentence(reason)).collect());
    }

    pub(crate) fn explain_ending(&mut self, ending: &Ending) {
        let so = circumstances(&self.scenario, &ending.when, self);
        self.explain(so.iter().map(|clause| sentence(clause)).collect());
    }

    fn how_it_holds(&self, condition: &Condition) -> String {
        listed(circumstances(&self.scenario, condition, self))
    }
}
