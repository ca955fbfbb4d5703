//! Scripts: a trainee and an instructor, written down one step a line.

mod expect;
mod instructor;
mod parse;
mod play;

use glam::Vec3;
use protocol::{ClauseRequest, ClauseTiming, Effort, Id, InputKind, Time};
use scenario::EntityId;
use sim::Exercise;
use textfile::TextFile;

use self::expect::Expectation;
use crate::Step;

/// A script whose names have been checked against its scenario.
pub struct Script {
    file: TextFile,
    /// Each with its line.
    steps: Vec<(usize, Direction)>,
}

enum Direction {
    Say {
        text: String,
        effort: Effort,
        waits: bool,
    },
    /// Says it with the radio key held down.
    Radio(String),
    Speak(String),
    Input(InputKind),
    /// Later steps are those of a person in this role.
    As(EntityId),
    PointAt(Vec3),
    /// The instructor speaks as a character or a station.
    Voice {
        who: Id,
        to: Option<Id>,
        text: String,
    },
    /// Picks the first line on offer that holds these words.
    Choose {
        who: Id,
        words: String,
    },
    Wait(Time),
    WaitQuiet,
    WaitTask(Id),
    WaitEnd,
    WaitFor(Expectation),
    Snapshot(String),
    Expect(Expectation),
    /// Says these lines in turn, leaving time for replies, until this is so.
    Repeat {
        lines: Vec<String>,
        until: Expectation,
    },
}

/// What was recognised in a sound file.
pub struct Heard {
    /// Empty if it held no words.
    pub text: String,
    pub duration: Time,
    pub doubtful: bool,
}

/// Whatever a script needs beyond the exercise. A fault is worded for the user, and stops the script at its line.
pub trait Surroundings {
    /// Called after every step.
    fn stepped(&mut self, step: &Step, exercise: &Exercise) -> Result<(), String>;

    /// Without a timing the clause has no sound, and an estimate stands in.
    fn synthesise(&mut self, _request: &ClauseRequest) -> Result<Option<ClauseTiming>, String> {
        Ok(None)
    }

    /// The path is as the script has it. Called just before the words begin, at `now`.
    fn recognise(&mut self, path: &str, _now: Time) -> Result<Heard, String> {
        Err(format!("there is nothing here to recognise `{path}` with"))
    }

    fn snapshot(&mut self, path: &str, _exercise: &Exercise) -> Result<(), String> {
        Err(format!("there is nothing here to draw `{path}` with"))
    }
}

/// Only keeps the events.
impl Surroundings for Vec<protocol::Event> {
    fn stepped(&mut self, step: &Step, _: &Exercise) -> Result<(), String> {
        self.extend_from_slice(&step.events);
        Ok(())
    }
}

impl Script {
    /// The paths that its `snapshot` steps write to, each with its line.
    pub fn picture_files(&self) -> impl Iterator<Item = (usize, &str)> {
        self.steps.iter().filter_map(|(line, step)| {
            if let Direction::Snapshot(path) = step { Some((*line, path.as_str())) } else { None }
        })
    }

    /// The paths of its `speak` steps as written, each with its line, so that they can be checked before it starts.
    pub fn sound_files(&self) -> impl Iterator<Item = (usize, &str)> {
        self.steps.iter().filter_map(|(line, step)| {
            if let Direction::Speak(path) = step { Some((*line, path.as_str())) } else { None }
        })
    }
}
