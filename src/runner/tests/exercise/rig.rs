use std::path::{Path, PathBuf};
use std::sync::Arc;

use cyclorama_runner::{Runner, Script, Surroundings, Transcript, Words};
use protocol::{BodyState, Control, Event, EventKind, InputKind, Snapshot, Source, TICK};
use scenario::{LoadOptions, Scenario};
use textfile::{Diagnostics, TextFile};

pub fn scenarios_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios")
}

/// Each edit is a file, some text in it, and what takes its place. Empty text stands for the file's end.
pub fn try_load(name: &str, variant: Option<&str>, edits: &[(&str, &str, &str)]) -> Result<Scenario, Diagnostics> {
    let read = |path: &str| {
        let folder = scenarios_folder().join(if path.starts_with("common/") { "" } else { name });
        let mut text = TextFile::read(&folder.join(path))?.text;
        for (_, old, new) in edits.iter().filter(|(file, ..)| *file == path) {
            assert!(text.contains(old), "{path} has no `{old}`");
            text = if old.is_empty() { format!("{text}\n{new}") } else { text.replacen(old, new, 1) };
        }
        Ok(TextFile::new(path, &text))
    };
    Scenario::load(&read, &LoadOptions { variant: variant.map(String::from), ..LoadOptions::default() })
}

pub fn edited(edits: &[(&str, &str, &str)]) -> Arc<Scenario> {
    Arc::new(try_load("peacekeeping", None, edits).unwrap_or_else(|faults| panic!("{faults}")))
}

pub fn load(name: &str, variant: Option<&str>) -> Arc<Scenario> {
    Arc::new(try_load(name, variant, &[]).unwrap_or_else(|faults| panic!("{faults}")))
}

/// The tests' own scenario, with whoever stands in the room in this role.
pub fn hall(role: Option<&str>) -> Arc<Scenario> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/exercise/hall.toml");
    let read = |path: &str| {
        TextFile::read(&if path.starts_with("common/") { scenarios_folder().join(path) } else { own.clone() })
    };
    let options = LoadOptions { role: role.map(String::from), ..LoadOptions::default() };
    Arc::new(Scenario::load(&read, &options).unwrap_or_else(|faults| panic!("{faults}")))
}

pub fn transcript(scenario: &Scenario, events: &[Event]) -> String {
    events.iter().filter_map(|event| Transcript(scenario).line(event)).collect::<Vec<_>>().join("\n")
}

/// Plays a script whose steps are parted by `;` or by lines. A failed expectation panics with the transcript.
pub fn play(scenario: &Arc<Scenario>, seed: u64, script: &str) -> Vec<Event> {
    play_file(scenario, seed, TextFile::new("script", &script.replace(';', "\n")))
}

pub fn play_file(scenario: &Arc<Scenario>, seed: u64, file: TextFile) -> Vec<Event> {
    let mut events = Vec::new();
    let script = Script::parse(file, scenario).unwrap_or_else(|faults| panic!("{faults}"));
    if let Err(fault) = script.play(&mut Runner::new(scenario.clone(), seed), &mut events) {
        panic!("{}\nseed {seed}: {fault}", transcript(scenario, &events));
    }
    events
}

/// Plays a script, showing the exercise to `watch` after every step.
pub fn watch(scenario: &Arc<Scenario>, script: &str, watch: impl FnMut(&cyclorama_runner::Step, &sim::Exercise)) {
    struct Watcher<F>(F);
    impl<F: FnMut(&cyclorama_runner::Step, &sim::Exercise)> Surroundings for Watcher<F> {
        fn stepped(&mut self, step: &cyclorama_runner::Step, exercise: &sim::Exercise) -> Result<(), String> {
            self.0(step, exercise);
            Ok(())
        }
    }
    let script = Script::parse(TextFile::new("script", &script.replace(';', "\n")), scenario).unwrap();
    script.play(&mut Runner::new(scenario.clone(), 1), &mut Watcher(watch)).unwrap();
}

pub fn lines_of<'a>(events: &'a [Event], speaker: &str) -> Vec<&'a str> {
    let line = |event: &'a Event| match &event.kind {
        EventKind::Speech { who, text, .. } if who == speaker => Some(text.as_str()),
        _ => None,
    };
    events.iter().filter_map(line).collect()
}

/// An exercise that is stepped by hand, with every cue held.
pub struct ByHand {
    pub runner: Runner,
    pub events: Vec<Event>,
}

impl ByHand {
    /// The inputs come before the start.
    pub fn start(scenario: &str, inputs: &[InputKind]) -> Self {
        Self::of(load(scenario, None), inputs)
    }

    pub fn of(scenario: Arc<Scenario>, inputs: &[InputKind]) -> Self {
        let mut run = Self { runner: Runner::new(scenario, 1), events: Vec::new() };
        let opening = [InputKind::Hold { cue: "all".into(), held: true }, InputKind::Start];
        inputs.iter().chain(&opening).for_each(|input| run.runner.submit(Source::Script, input.clone()));
        run
    }

    pub fn control(&mut self, control: Control) {
        self.runner.submit(Source::Window, InputKind::Control(control));
        self.pass(0.02);
    }

    pub fn say(&mut self, text: &str) {
        self.runner.say(Source::Console, Words::typed(text));
        self.pass(0.02);
    }

    pub fn input_from_seat(&mut self, role: &str, input: InputKind) {
        self.runner.submit_as(&role.into(), Source::Seat, input);
        self.pass(0.02);
    }

    pub fn say_from_seat(&mut self, role: &str, text: &str) {
        self.runner.say_as(&role.into(), Source::Seat, text, None);
        self.pass(0.02);
    }

    pub fn story(&self) -> String {
        transcript(self.runner.exercise().scenario(), &self.events)
    }

    /// Gives a snapshot of every step.
    pub fn pass(&mut self, seconds: f64) -> Vec<Snapshot> {
        let step = |_| {
            let step = self.runner.step();
            self.events.extend(step.events);
            for request in step.requests {
                self.runner.submit(Source::Synthesiser, InputKind::Clause { clause: request.clause, timing: None });
            }
            self.runner.exercise().snapshot()
        };
        (0..(seconds / TICK.seconds()).round() as u32).map(step).collect()
    }

    pub fn now(&self) -> Snapshot {
        self.runner.exercise().snapshot()
    }
}

pub fn body<'a>(snapshot: &'a Snapshot, id: &str) -> Option<&'a BodyState> {
    snapshot.bodies.iter().find(|body| body.id == id)
}

/// Every step's snapshot, of those that `keep` picks.
pub fn snapshots(scenario: &str, script: &str, mut keep: impl FnMut(&Snapshot) -> bool) -> Vec<Snapshot> {
    let mut kept = Vec::new();
    watch(&load(scenario, None), script, |_, exercise| kept.extend(Some(exercise.snapshot()).filter(&mut keep)));
    kept
}
