//! Times each stage from the trainee's last word to the first sound of the answer.

use std::time::{Duration, Instant};

use protocol::{EventKind, Id, Time};
use remote::LatencyStage;
use runner::Step;

const STAGES: [&str; 5] = ["pause", "recognition", "thinking", "synthesis", "playback"];
/// A line that comes later than this is no answer.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Stopwatch {
    /// When the words ended, and then when each stage did. Empty unless an answer is awaited.
    marks: Vec<Instant>,
    reply_begins: Option<Time>,
    pub latest: Vec<LatencyStage>,
}

impl Stopwatch {
    /// Call it when the words are known.
    pub fn start(&mut self, last_sound: Instant, ended: Instant) {
        (self.marks, self.reply_begins) = (vec![last_sound, ended, Instant::now()], None);
    }

    pub fn follow(&mut self, step: &Step, trainee: &Id) {
        if self.reply_begins.is_some() || self.marks.last().is_none_or(|mark| mark.elapsed() > PATIENCE) {
            return;
        }
        let is_reply = |kind: &EventKind| matches!(kind, EventKind::Speech { who, .. } if who != trainee);
        self.reply_begins = step.events.iter().find(|event| is_reply(&event.kind)).map(|event| event.t);
        let stages_over = if self.reply_begins.is_some() { 4 } else { 2 + usize::from(!step.requests.is_empty()) };
        self.marks.resize(self.marks.len().max(stages_over + 1), Instant::now());
    }

    /// Takes the moment of the exercise that is being heard.
    pub fn hear(&mut self, audible: Time) {
        if self.reply_begins.take_if(|begins| audible >= *begins).is_some() {
            self.marks.push(Instant::now());
            let lengths = self.marks.windows(2).map(|pair| (pair[1] - pair[0]).as_millis() as f32);
            self.latest = STAGES.into_iter().zip(lengths).map(|(stage, ms)| LatencyStage { stage, ms }).collect();
            self.marks.clear();
        }
    }
}
