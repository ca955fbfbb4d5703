//! Whisper itself. It runs only in the worker process.

use std::io::Read;
use std::path::{Path, PathBuf};

use protocol::Time;
use serde::{Deserialize, Serialize};
use whisper_rs::{FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperError, WhisperState};

use super::decoding::{Decoded, Decoder};
use super::expectation::Expectation;
use super::{Pass, Transcript, ggml};
use crate::hearing::Voicings;
use crate::{Error, HEARING_RATE_HZ, hearing, level};

const SECOND: usize = HEARING_RATE_HZ as usize;
/// The encoder has one position for every 20 ms.
const SAMPLES_A_POSITION: usize = SECOND / 50;
/// The model ends its text better after some silence.
const SPARE_POSITIONS: usize = 50;
/// The work grows with the context, and with less than this the model mishears more.
const LEAST_CONTEXT: usize = 256;
const LEAST_QUICK_CONTEXT: usize = 192;
const CONTEXT_STEP: usize = 64;
const FULL_CONTEXT: usize = 1500;
/// How many close choices of a word the chosen model goes back to. Each may cost as much as the rest of the sentence.
const SECOND_THOUGHTS: usize = 4;
const MOST_PROMPT_TOKENS: usize = 128;
/// Given less voice than this, the model makes words up.
const LEAST_VOICE: Time = Time::from_millis(100);
/// Words in a sound with less pitch than this, or above this estimate of the model's own, are kept only if it is sure.
const LEAST_PITCH: Time = Time::from_millis(60);
const NO_SPEECH_PROBABILITY: f32 = 0.6;
const SURE_CONFIDENCE: f32 = 0.6;
/// Less than this after the last timestamp is the end of the last word.
const LEAST_PITCH_LEFT: Time = Time::from_millis(300);

#[derive(Clone, Serialize, Deserialize)]
pub struct WhisperTask {
    pub model: PathBuf,
    pub pass: Pass,
    pub prompt: String,
    /// One on each line.
    pub sentences: String,
    pub threads: usize,
}

pub struct Whisper {
    context: WhisperContext,
    state: WhisperState,
    expectation: Expectation,
    /// The size of context that the state is set to.
    positions: usize,
}

impl Whisper {
    pub fn load(path: &Path) -> Result<Self, Error> {
        // With no logging feature of whisper-rs chosen, the hooks discard everything.
        whisper_rs::install_logging_hooks();
        let mut magic = [0; 4];
        std::fs::File::open(path)
            .and_then(|mut file| file.read(&mut magic))
            .map_err(|error| Error::model(path, error))?;
        if magic != ggml::MAGIC.to_le_bytes() {
            return Err(Error::model(path, "it is not a Whisper model in ggml format"));
        }
        let context = WhisperContext::new_with_params(path, WhisperContextParameters::default())
            .map_err(|_| Error::model(path, "it is damaged or incomplete"))?;
        let state = context.create_state().map_err(|error| Error::model(path, error))?;
        let expectation = Expectation::of("", &context).map_err(|error| Error::model(path, error))?;
        Ok(Self { context, state, expectation, positions: 0 })
    }

    /// Touches the weights and buffers, so that the first utterance does not wait for their pages.
    pub fn warm_up(&mut self, task: &WhisperTask) -> Result<(), Error> {
        let (prompt, least_context) = self.prepare(task).map_err(failure)?;
        self.hear(&[0.0; 2 * SECOND], 0.0, &prompt, least_context, task).map(drop).map_err(failure)
    }

    pub fn transcribe(&mut self, mut samples: Vec<f32>, task: &WhisperTask) -> Result<Transcript, Error> {
        hearing::condition(&mut samples);
        let voicings = Voicings::of(&samples);
        if voicings.voiced() < LEAST_VOICE {
            return Ok(Transcript::default());
        }
        let duration =
            Time::from_seconds(level::sounding_range(&samples, HEARING_RATE_HZ).len() as f64 / SECOND as f64);
        // whisper.cpp ignores a very short sound.
        samples.resize(samples.len().max(SECOND), 0.0);
        let wanted = (samples.len() / SAMPLES_A_POSITION + SPARE_POSITIONS).next_multiple_of(CONTEXT_STEP);
        let (prompt, least_context) = self.prepare(task).map_err(failure)?;
        let positions = wanted.clamp(least_context, FULL_CONTEXT);
        let seconds = voicings.last_vowel_ends().seconds() as f32;
        let mut decoded = self.hear(&samples, seconds, &prompt, positions, task).map_err(failure)?;
        if decoded.ran_on && task.pass == Pass::Full {
            // It loops far less with the context that it was trained on, and no prompt to echo.
            decoded = self.hear(&samples, seconds, &[], FULL_CONTEXT, task).map_err(failure)?;
        }
        let (text, confidence) = (spoken_words(&decoded.text), decoded.confidence());
        let may_be_noise =
            decoded.no_speech_probability > NO_SPEECH_PROBABILITY || voicings.pitched_from(0) < LEAST_PITCH;
        let is_sure = !decoded.looped && decoded.confidence_by_sound() >= SURE_CONFIDENCE;
        if text.is_empty() || decoded.ran_on || (may_be_noise && !is_sure) {
            return Ok(Transcript::default());
        }
        let heard = Transcript { text, confidence, weakest: decoded.weakest(), duration };
        // The model may stop at the end of a sentence, and leave what follows to its next window.
        let stopped_at = decoded.stopped_at_s.map(|seconds| (seconds * SECOND as f32) as usize);
        match stopped_at.filter(|&at| voicings.pitched_from(at) >= LEAST_PITCH_LEFT).map(|at| &samples[at..]) {
            Some(rest) => Ok(Transcript { duration, ..heard.followed_by(self.transcribe(rest.to_vec(), task)?) }),
            None => Ok(heard),
        }
    }

    /// Gives the prompt's tokens, and the least context.
    fn prepare(&mut self, task: &WhisperTask) -> Result<(Vec<i32>, usize), WhisperError> {
        // A prompt would take the tiny model a third of its time. A model that is both given it and leant towards it
        // recites it.
        let is_quick = task.pass == Pass::Quick;
        let sentences = [task.sentences.as_str(), if is_quick { &task.prompt } else { "" }].concat();
        if self.expectation.sentences != sentences {
            self.expectation = Expectation::of(&sentences, &self.context)?;
        }
        if is_quick {
            return Ok((Vec::new(), LEAST_QUICK_CONTEXT));
        }
        let mut prompt = tokenise(&task.prompt, &self.context)?;
        prompt.drain(..prompt.len().saturating_sub(MOST_PROMPT_TOKENS));
        Ok((prompt, LEAST_CONTEXT))
    }

    fn hear(
        &mut self,
        samples: &[f32],
        seconds: f32,
        prompt: &[i32],
        positions: usize,
        task: &WhisperTask,
    ) -> Result<Decoded, WhisperError> {
        self.encode(samples, positions, task.threads)?;
        // Going back finds expected sentences that begin with an unclear word, so it needs some.
        let second_thoughts = if task.pass == Pass::Quick || task.sentences.is_empty() { 0 } else { SECOND_THOUGHTS };
        Decoder::new(&self.context, &mut self.state, &self.expectation, task.threads, seconds)
            .decode(prompt, second_thoughts)
    }

    fn encode(&mut self, samples: &[f32], positions: usize, threads: usize) -> Result<(), WhisperError> {
        if self.positions == positions {
            self.state.pcm_to_mel(samples, threads)?;
            return self.state.encode(0, threads);
        }
        // Only a whole transcription can set the size of the context. It is stopped at its first token.
        let mut params = FullParams::new(SamplingStrategy::Greedy { best_of: 1 });
        params.set_n_threads(threads as i32);
        params.set_audio_ctx(positions as i32);
        params.set_max_tokens(1);
        params.set_no_timestamps(true);
        params.set_single_segment(true);
        params.set_no_context(true);
        params.set_temperature_inc(0.0);
        params.set_print_progress(false);
        self.positions = 0;
        self.state.full(params, samples)?;
        self.positions = positions;
        Ok(())
    }
}

pub fn tokenise(text: &str, context: &WhisperContext) -> Result<Vec<i32>, WhisperError> {
    let text: String = text.replace('\0', " ").split_whitespace().flat_map(|word| [" ", word]).collect();
    // whisper-rs misreads the result if there is too little room, and no token is shorter than a byte.
    context.tokenize(&text, text.len() + 1)
}

fn failure(error: WhisperError) -> Error {
    Error::Recognition(error.to_string())
}

/// Drops the model's descriptions of sounds, such as `[BLANK_AUDIO]` and `(sighs)`, and its marks for speakers. What
/// is left begins with a capital.
fn spoken_words(text: &str) -> String {
    let (mut kept, mut closer) = (String::new(), None);
    for letter in text.chars() {
        match (closer, letter) {
            (Some(awaited), _) => closer = (letter != awaited).then_some(awaited),
            (None, '[') => closer = Some(']'),
            (None, '(') => closer = Some(')'),
            (None, '*') => closer = Some('*'),
            (None, '"') => {}
            (None, _) => kept.push(letter),
        }
    }
    let words =
        kept.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).collect::<Vec<_>>().join(" ");
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descriptions_of_sounds_are_not_words() {
        for noise in [" [BLANK_AUDIO]", "(wind blowing).", "*cough*", "♪ ♪", " ...", "[Music"] {
            assert_eq!(spoken_words(noise), "");
        }
        assert_eq!(spoken_words(" >> (sighs) \"move out, 1-6.\""), "Move out, 1-6.");
    }
}
