//! The device-free loop behind every way of running an exercise: live, from a script, or from recorded inputs.

pub mod explore;
mod foresee;
mod replay;
mod script;
mod transcript;
mod understand;

use std::collections::BTreeMap;
use std::sync::Arc;

use language::{Lexicon, Likeness};
use protocol::{ClauseRequest, Effort, Event, Id, Input, InputKind, Source, Time};
use scenario::{EntityId, Scenario};
pub use sim::{CueStatus, Exercise, RUNNING_PACE};

pub use replay::{Divergence, first_divergence, replay};
pub use script::{Heard, Script, Surroundings};
pub use transcript::Transcript;
pub use understand::Understanding;

/// All that one step took in and gave out. A recording keeps the inputs and the events.
#[derive(Debug, Default)]
pub struct Step {
    pub inputs: Vec<Input>,
    pub events: Vec<Event>,
    /// Each must be answered, sooner or later, with a [`InputKind::Clause`].
    pub requests: Vec<ClauseRequest>,
    pub explanations: Vec<protocol::Explanation>,
}

/// The trainee's words, typed or recognised.
#[derive(Clone, Debug)]
pub struct Words<'a> {
    pub text: &'a str,
    pub effort: Effort,
    /// How long they took to say, if that was measured.
    pub duration: Option<Time>,
    /// False if they are only now beginning, as in a script.
    pub finished: bool,
    /// Whether the recogniser doubts them, so that an order is checked before it is carried out.
    pub doubtful: bool,
}

impl<'a> Words<'a> {
    pub fn typed(text: &'a str) -> Self {
        Self { text, effort: Effort::Normal, duration: None, finished: true, doubtful: false }
    }
}

pub struct Runner {
    exercise: Exercise,
    lexicon: Lexicon,
    seats_lexicons: BTreeMap<EntityId, Lexicon>,
    likeness: Arc<dyn Fn() -> Option<Arc<Likeness>> + Send + Sync>,
    /// Emptied by every step.
    pending: Vec<Input>,
    /// Readings that are shared with other runs.
    memory: Option<Arc<explore::Memory>>,
}

impl Runner {
    pub fn new(scenario: Arc<Scenario>, seed: u64) -> Self {
        Self {
            lexicon: Lexicon::new(scenario.clone()),
            seats_lexicons: BTreeMap::new(),
            likeness: Arc::new(|| None),
            exercise: Exercise::new(scenario, seed),
            pending: Vec::new(),
            memory: None,
        }
    }

    /// Adds meaning to the grammar. `likeness` is called whenever there are words to read, and not before.
    pub fn consult(&mut self, likeness: impl Fn() -> Option<Arc<Likeness>> + Send + Sync + 'static) {
        self.likeness = Arc::new(likeness);
    }

    /// A new run that understands words with the same model, and begins with what has been submitted to this one.
    pub fn another(&self, seed: u64) -> Self {
        let (likeness, pending, memory) = (self.likeness.clone(), self.pending.clone(), self.memory.clone());
        Self { likeness, pending, memory, ..Self::new(self.exercise.scenario().clone(), seed) }
    }

    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// Stamps an input for the next step.
    pub fn submit(&mut self, source: Source, kind: InputKind) {
        use InputKind::{
            Behave, Clause, Cue, DriveIn, Hitch, Hold, Instruction, Mark, Panic, Pause, Screen, Start, Stop,
        };
        let is_trainee_s = !matches!(
            kind,
            Start
                | Pause
                | Stop
                | Panic
                | DriveIn
                | Screen(_)
                | Cue { .. }
                | Hold { .. }
                | Clause { .. }
                | Behave { .. }
                | Instruction(_)
                | Mark { .. }
                | Hitch { .. }
        );
        self.pending.push(Input { t: self.exercise.now(), source, role: is_trainee_s.then(|| self.trainee()), kind });
    }

    /// As [`Self::submit`], for any role.
    pub fn submit_as(&mut self, role: &Id, source: Source, kind: InputKind) {
        self.pending.push(Input { t: self.exercise.now(), source, role: Some(role.clone()), kind });
    }

    /// The one path that words take after recognition, whether they were spoken or typed. Gives their duration.
    pub fn say(&mut self, source: Source, words: Words) -> Time {
        let text = words.text.split_whitespace().collect::<Vec<_>>().join(" ");
        let duration = words.duration.unwrap_or_else(|| language::estimate_duration(&text));
        let readings = self.read(&text, words.doubtful);
        self.submit(
            source,
            InputKind::Utterance { text, readings, effort: words.effort, duration, finished: words.finished },
        );
        duration
    }

    /// Words from a seat. The others hear them in the role's voice, or from the recording with the number `take`.
    pub fn say_as(&mut self, role: &Id, source: Source, text: &str, take: Option<u32>) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let scenario = self.exercise.scenario();
        let Some(who) = scenario.entities.find(role) else { return };
        let lexicon = self.seats_lexicons.entry(who).or_insert_with(|| Lexicon::of_speaker(who, scenario.clone()));
        let read = || lexicon.read(&text, (self.likeness)().as_deref());
        let readings = self.memory.as_ref().map_or_else(read, |memory| memory.readings(who, &text, read));
        self.submit_as(role, source, InputKind::Line { readings, text, take });
    }

    /// Takes in what has been submitted and, if the exercise is running, lets one tick pass.
    pub fn step(&mut self) -> Step {
        let inputs = std::mem::take(&mut self.pending);
        let output = self.exercise.step(&inputs);
        Step { inputs, events: output.events, requests: output.requests, explanations: output.explanations }
    }

    /// All that the words could mean. If they are `doubtful`, an order among them will be checked.
    pub fn read(&self, text: &str, doubtful: bool) -> protocol::Readings {
        let read = || self.lexicon.read(text, (self.likeness)().as_deref());
        let readings = self
            .memory
            .as_ref()
            .map_or_else(read, |memory| memory.readings(self.exercise.scenario().trainee, text, read));
        if doubtful { language::in_doubt(readings) } else { readings }
    }

    fn trainee(&self) -> Id {
        let scenario = self.exercise.scenario();
        scenario.entities.id(scenario.trainee).clone()
    }
}
