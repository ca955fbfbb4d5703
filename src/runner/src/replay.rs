use std::sync::Arc;

use protocol::{Event, Input, InputKind, Phase, Time};
use scenario::Scenario;
use sim::Exercise;

use crate::{Runner, Step};

/// Runs recorded inputs again, with no outward effect, up to and including the step at `until`.
pub fn replay(scenario: Arc<Scenario>, seed: u64, mut inputs: &[Input], until: Time) -> Vec<Event> {
    let (mut exercise, mut events) = (Exercise::new(scenario, seed), Vec::new());
    while exercise.now() <= until {
        let due = take_due(&mut inputs, &exercise);
        events.extend(exercise.step(due).events);
        if exercise.phase() != Phase::Running {
            break;
        }
    }
    events
}

impl Runner {
    /// Runs recorded inputs again, up to but not including the step at `t`, so that the exercise can go on from there.
    /// Gives the events so far, and the requests that were still unanswered.
    pub fn catch_up(&mut self, mut inputs: &[Input], t: Time) -> Step {
        let mut past = Step::default();
        while self.exercise.now() < t {
            let due = take_due(&mut inputs, &self.exercise);
            let output = self.exercise.step(due);
            let is_answered =
                |id| due.iter().any(|it| matches!(it.kind, InputKind::Clause { clause, .. } if clause == id));
            past.requests.retain(|request| !is_answered(request.clause));
            past.requests.extend(output.requests);
            past.events.extend(output.events);
            if self.exercise.phase() != Phase::Running {
                break;
            }
        }
        past
    }
}

fn take_due<'a>(inputs: &mut &'a [Input], exercise: &Exercise) -> &'a [Input] {
    let due;
    (due, *inputs) = inputs.split_at(inputs.iter().take_while(|input| input.t <= exercise.now()).count());
    due
}

/// Where a replay first differs from its recording. A side that has run out of events has none.
#[derive(Debug, PartialEq)]
pub struct Divergence<'a> {
    pub recorded: Option<&'a Event>,
    pub replayed: Option<&'a Event>,
}

impl Divergence<'_> {
    pub fn time(&self) -> Time {
        self.recorded.into_iter().chain(self.replayed).map(|event| event.t).min().unwrap_or_default()
    }
}

pub fn first_divergence<'a>(recorded: &'a [Event], replayed: &'a [Event]) -> Option<Divergence<'a>> {
    let pairs = (0..recorded.len().max(replayed.len()))
        .map(|n| Divergence { recorded: recorded.get(n), replayed: replayed.get(n) });
    pairs.into_iter().find(|pair| pair.recorded != pair.replayed)
}
