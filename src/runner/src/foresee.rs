use protocol::{ClauseRequest, Input, InputKind, Source};

use crate::{Runner, Words};

/// A mind answers in the step in which it hears, or very soon after.
const MOST_STEPS: usize = 5;

impl Runner {
    /// The clauses that would first be asked for if the trainee's voice ended now with these words. Changes nothing.
    pub fn foresee(&self, words: &Words) -> Vec<ClauseRequest> {
        let (mut future, mut inputs) = (self.exercise.clone(), self.pending.clone());
        let kind = InputKind::Utterance {
            text: words.text.to_owned(),
            readings: self.read(words.text, words.doubtful),
            effort: words.effort,
            duration: words.duration.unwrap_or_default(),
            finished: true,
        };
        inputs.push(Input { t: future.now(), source: Source::Microphone, role: Some(self.trainee()), kind });
        let mut steps = (0..MOST_STEPS).map(|_| future.step(&std::mem::take(&mut inputs)).requests);
        steps.find(|requests| !requests.is_empty()).unwrap_or_default()
    }
}
