//! Why a cue has not fired.

use mind::{circumstances, clock, listed, quoted, sentence};
use protocol::Phase;
use scenario::{Action, Condition, CueId};

use crate::Exercise;

impl Exercise {
    /// Plain sentences, the most decisive first.
    pub fn why_not(&self, key: CueId) -> Vec<String> {
        let (cue, status, mut clauses) = (&self.scenario.cues[key], self.cue_status(key), Vec::new());
        let [when, only_if] = &cue.written;
        if let Some(at) = status.last_fired {
            clauses.push(format!("it fired at {}", clock(at)));
            if !cue.repeats {
                return vec![sentence(&format!("{}, and does not repeat", clauses[0]))];
            }
        }
        clauses.extend(self.ending().map(|_| "the exercise has ended".into()));
        clauses.extend((self.phase == Phase::Ready).then(|| "the exercise has not started".into()));
        clauses.extend(status.disabled.then(|| "the instructor has disabled it".into()));
        clauses.extend(status.held.then(|| "the instructor is holding it".into()));
        clauses.extend(status.scheduled.map(|at| format!("the instructor has scheduled it for {}", clock(at))));
        if !cue.only_if.holds(self) {
            clauses.push(format!("it does nothing unless {}{}", quoted(only_if), self.shortfall(&cue.only_if)));
        }
        match &cue.when {
            Some(condition) if !condition.holds(self) => {
                clauses.push(format!("it waits for {}{}", quoted(when), self.shortfall(condition)))
            }
            Some(_) => {
                clauses.extend(self.cue_due_in(key).map(|due| format!("it is due in {:.0} seconds", due.seconds())))
            }
            None => {
                let fires_it = |step: &scenario::Step| matches!(step.action, Action::Fire(fired) if fired == key);
                let others = self.scenario.cues.iter().filter(|(_, other)| other.steps.iter().any(fires_it));
                let firers = others.map(|(_, other)| quoted(&other.label)).chain(["the instructor".to_owned()]);
                clauses.push(format!("it has no condition or time of its own, and is fired by {}", listed(firers)));
            }
        }
        clauses.iter().map(|clause| sentence(clause)).collect()
    }

    fn shortfall(&self, condition: &Condition) -> String {
        let as_things_are = circumstances(&self.scenario, condition, self);
        if as_things_are.is_empty() { String::new() } else { format!(", but {}", listed(as_things_are)) }
    }
}
