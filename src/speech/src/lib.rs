//! Voice activity, recognition and synthesis.
//!
//! [`Endpointer`] finds utterances in a microphone's samples. [`Recogniser`] and [`Synthesiser`] each keep a child
//! process, which runs [`run_worker`], so that a crash or hang in a model costs one request and not the exercise.

mod error;
mod hearing;
mod level;
pub mod meaning;
mod process;
mod recognition;
mod resample;
mod synthesis;

pub use error::Error;
pub use hearing::{Endpointer, HEARING_RATE_HZ, Heard, MicrophoneMode, utterances_in};
pub use level::{normalise, voice_level_db};
pub use process::{Deadlines, WorkerCommand, run_worker};
pub use recognition::{Dictation, Pass, Recogniser, RecognitionModel, Transcript, Verdict};
pub use synthesis::*;

/// Downloads and converts all that recognition with this model and any voice need, so that they then work offline.
pub fn fetch_models(recognition: &RecognitionModel) -> Result<(), Error> {
    RecognitionModel::Tiny.fetch()?;
    recognition.fetch()?;
    fetch_voices()
}

pub fn fetch_voices() -> Result<(), Error> {
    VoiceModel::ALL.iter().try_for_each(|model| model.fetch().map(drop))
}
