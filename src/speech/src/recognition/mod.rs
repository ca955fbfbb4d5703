//! Utterances to words.

mod decoding;
mod dictation;
mod expectation;
mod ggml;
mod model;
mod whisper;

use std::path::PathBuf;

use protocol::Time;
use serde::{Deserialize, Serialize};

use crate::process::{Answer, Fetched, Job, Supervisor, Task};
use crate::{Deadlines, Error, WorkerCommand, utterances_in};
pub use dictation::{Dictation, Verdict};
pub use model::RecognitionModel;
pub(crate) use whisper::{Whisper, WhisperTask};

/// A trainee who is this far ahead of the recogniser is better asked to repeat.
const MOST_WAITING: usize = 4;
const DOUBTFUL_CONFIDENCE: f32 = 0.53;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    /// Empty if there were no words.
    pub text: String,
    /// The geometric mean of the tokens' probabilities, from 0 to 1.
    pub confidence: f32,
    /// The probability of the least likely token, leaving out punctuation.
    pub weakest: f32,
    /// How long the voice lasted, without the quiet before and after.
    pub duration: Time,
}

impl Transcript {
    /// Whether there are words, and the model is so unsure of them that they should be checked before they are obeyed.
    pub fn is_doubtful(&self) -> bool {
        !self.text.is_empty() && self.confidence < DOUBTFUL_CONFIDENCE
    }

    fn followed_by(self, next: Self) -> Self {
        if self.text.is_empty() || next.text.is_empty() {
            return if self.text.is_empty() { next } else { self };
        }
        Self {
            text: format!("{} {}", self.text, next.text),
            confidence: self.confidence.min(next.confidence),
            weakest: self.weakest.min(next.weakest),
            duration: self.duration + next.duration,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pass {
    /// By the tiny model, whose words count only if it is sure of them and they make sense.
    Quick,
    /// By the model that was chosen.
    Full,
}

/// The handle to a recognising child process, which starts when first needed and ends when this is dropped.
pub struct Recogniser {
    supervisor: Supervisor<()>,
    model: RecognitionModel,
    path: Fetched<PathBuf>,
    quick_path: Fetched<PathBuf>,
    prompt: String,
    /// One on each line.
    sentences: String,
    threads: usize,
}

impl Recogniser {
    /// The prompt is a few whole sentences with the names and jargon to expect. Only its last 128 tokens count.
    pub fn new(command: WorkerCommand, model: RecognitionModel, prompt: &str) -> Self {
        let supervisor = Supervisor::new(command, MOST_WAITING);
        // ggml's threads spin while they wait for each other, so one that has to share a core slows them all severely.
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 4));
        let (path, quick_path, sentences) = Default::default();
        Self { supervisor, model, path, quick_path, prompt: prompt.to_owned(), sentences, threads }
    }

    pub fn set_prompt(&mut self, prompt: &str) {
        prompt.clone_into(&mut self.prompt);
    }

    /// Where the sound leaves a choice, the words will lean towards those of these sentences.
    pub fn expect<'a>(&mut self, sentences: impl IntoIterator<Item = &'a str>) {
        self.sentences = sentences.into_iter().flat_map(|sentence| [sentence, "\n"]).collect();
    }

    /// In place of half the processor's cores, and at most four.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    pub fn set_deadlines(&mut self, deadlines: Deadlines) {
        self.supervisor.deadlines = deadlines;
    }

    /// Fetches and loads the model and runs it once. Blocks, on first use for the whole download.
    pub fn warm_up(&mut self) -> Result<(), Error> {
        self.warm_up_for(Pass::Full)
    }

    pub fn warm_up_for(&mut self, pass: Pass) -> Result<(), Error> {
        let task = self.task(pass);
        let job = move || Ok(Job { task: Task::LoadWhisper(task()?), samples: Vec::new() });
        self.supervisor.warm_up(Box::new(job))
    }

    /// Queues the samples of a [`crate::Heard::Utterance`] without blocking. If that succeeds, [`Self::poll`] will
    /// give exactly one result for it. With four results outstanding it fails with [`Error::Busy`].
    pub fn submit(&mut self, utterance: Vec<f32>, pass: Pass) -> Result<(), Error> {
        self.supervisor.submit((), Box::new(self.job(utterance, pass)))
    }

    /// The next result, in the order of submission. Never blocks.
    pub fn poll(&mut self) -> Option<Result<Transcript, Error>> {
        self.supervisor.poll().map(|((), answer)| answer.and_then(Answer::into_transcript))
    }

    /// Blocks until one utterance is transcribed.
    pub fn transcribe(&mut self, utterance: Vec<f32>) -> Result<Transcript, Error> {
        self.supervisor.call(Box::new(self.job(utterance, Pass::Full)))?.into_transcript()
    }

    /// Takes a whole mono recording of any rate and level through the microphone's path, and joins its utterances.
    pub fn transcribe_recording(&mut self, samples: &[f32], rate_hz: u32) -> Result<Transcript, Error> {
        let mut utterances = utterances_in(samples, rate_hz)?.into_iter();
        utterances.try_fold(Transcript::default(), |so_far, next| Ok(so_far.followed_by(self.transcribe(next)?)))
    }

    /// How a child crashed or hung, if one has since the last call. Another takes its place.
    pub fn take_loss(&self) -> Option<String> {
        self.supervisor.take_loss()
    }

    /// The child's process id, while there is one.
    pub fn process_id(&self) -> Option<u32> {
        self.supervisor.process_id()
    }

    fn job(&self, samples: Vec<f32>, pass: Pass) -> impl FnOnce() -> Result<Job, Error> + use<> {
        let task = self.task(pass);
        move || Ok(Job { task: Task::Transcribe(task()?), samples })
    }

    /// It is finished off the caller's thread, since the model may have to be fetched.
    fn task(&self, pass: Pass) -> impl FnOnce() -> Result<WhisperTask, Error> + use<> {
        let (model, path) = match pass {
            Pass::Quick => (RecognitionModel::Tiny, self.quick_path.clone()),
            Pass::Full => (self.model.clone(), self.path.clone()),
        };
        let (prompt, sentences, threads) = (self.prompt.clone(), self.sentences.clone(), self.threads);
        move || Ok(WhisperTask { model: path.get_or_fetch(|| model.fetch())?, pass, prompt, sentences, threads })
    }
}
