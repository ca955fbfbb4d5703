//! Whisper itself. It runs only in the worker process.

use std::io::Read;
use std::path::Path;

use protocol::Time;
use whisper_rs::{FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperError, WhisperState};

use super::decoding::{Decoded, Decoder};
use super::{Transcript, ggml};
use crate::{Error, HEARING_RATE_HZ, hearing, level};

const SECOND: usize = HEARING_RATE_HZ as usize;
/// The encoder has one position for every 20 ms.
const SAMPLES_A_POSITION: usize = SECOND / 50;
/// The model ends its text better after some silence.
const SPARE_POSITIONS: usize = 50;
/// The work grows with the context, and with less than this the model mishears more.
const LEAST_CONTEXT: usize = 256;
const CONTEXT_STEP: usize = 64;
const FULL_CONTEXT: usize = 1500;
const MOST_PROMPT_TOKENS: usize = 128;
/// Given less voice than this, the model makes words up.
const LEAST_VOICE: Time = Time::from_millis(100);
/// Words in a sound with less pitch than this, or above this estimate of the model's own, are kept only if it is sure.
const LEAST_PITCH: Time = Time::from_millis(60);
const NO_SPEECH_PROBABILITY: f32 = 0.6;
const SURE_CONFIDENCE: f32 = 0.6;

pub struct Whisper {
    context: WhisperContext,
    state: WhisperState,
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
        Ok(Self { context, state, positions: 0 })
    }

    /// Touches the weights and buffers, so that the first utterance does not wait for their pages.
    pub fn warm_up(&mut self, threads: usize) -> Result<(), Error> {
        let prompt = [0; MOST_PROMPT_TOKENS];
        self.hear(&[0.0; 2 * SECOND], &prompt, LEAST_CONTEXT, threads).map(drop).map_err(failure)
    }

    pub fn transcribe(&mut self, mut samples: Vec<f32>, prompt: &str, threads: usize) -> Result<Transcript, Error> {
        hearing::condition(&mut samples);
        let (voiced, pitched) = hearing::voiced_and_pitched(&samples);
        if voiced < LEAST_VOICE {
            return Ok(Transcript::default());
        }
        let duration =
            Time::from_seconds(level::sounding_range(&samples, HEARING_RATE_HZ).len() as f64 / SECOND as f64);
        // whisper.cpp ignores a very short sound.
        samples.resize(samples.len().max(SECOND), 0.0);
        let wanted = (samples.len() / SAMPLES_A_POSITION + SPARE_POSITIONS).next_multiple_of(CONTEXT_STEP);
        let positions = wanted.clamp(LEAST_CONTEXT, FULL_CONTEXT);
        let mut decoded = self.hear(&samples, &self.tokens_of(prompt)?, positions, threads).map_err(failure)?;
        if decoded.ran_on {
            // It loops far less with the context that it was trained on, and no prompt to echo.
            decoded = self.hear(&samples, &[], FULL_CONTEXT, threads).map_err(failure)?;
        }
        let (text, confidence) = (spoken_words(&decoded.text), decoded.confidence());
        let may_be_noise = decoded.no_speech_probability > NO_SPEECH_PROBABILITY || pitched < LEAST_PITCH;
        if text.is_empty() || decoded.ran_on || (may_be_noise && (decoded.looped || confidence < SURE_CONFIDENCE)) {
            return Ok(Transcript::default());
        }
        Ok(Transcript { text, confidence, weakest: decoded.weakest(), duration })
    }

    fn tokens_of(&self, prompt: &str) -> Result<Vec<i32>, Error> {
        let prompt: String = prompt.replace('\0', " ").split_whitespace().flat_map(|word| [" ", word]).collect();
        // whisper-rs misreads the result if there is too little room, and no token is shorter than a byte.
        let mut tokens = self.context.tokenize(&prompt, prompt.len() + 1).map_err(failure)?;
        tokens.drain(..tokens.len().saturating_sub(MOST_PROMPT_TOKENS));
        Ok(tokens)
    }

    fn hear(
        &mut self,
        samples: &[f32],
        prompt: &[i32],
        positions: usize,
        threads: usize,
    ) -> Result<Decoded, WhisperError> {
        self.encode(samples, positions, threads)?;
        let seconds = samples.len() as f32 / SECOND as f32;
        Decoder { context: &self.context, state: &mut self.state, threads, past: 0 }.decode(prompt, seconds)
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

fn failure(error: WhisperError) -> Error {
    Error::Recognition(error.to_string())
}

/// Drops the model's descriptions of sounds, such as `[BLANK_AUDIO]` and `(sighs)`, and its marks for speakers.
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
    kept.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descriptions_of_sounds_are_not_words() {
        for noise in [" [BLANK_AUDIO]", "(wind blowing).", "*cough*", "♪ ♪", " ...", "[Music"] {
            assert_eq!(spoken_words(noise), "");
        }
        assert_eq!(spoken_words(" >> (sighs) \"Move out, 1-6.\""), "Move out, 1-6.");
    }
}
