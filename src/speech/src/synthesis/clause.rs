//! Makes a finished clause. It runs only in the worker process.
//!
//! The model reads the text out calmly, in a throat of the voice's size. That reading is cached. Then it is given the
//! voice's pitch, and the style of the moment.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;

use protocol::{ClauseKind, ClauseRequest, ClauseTiming, Time, TimedText};
use serde::{Deserialize, Serialize};

use super::align::{self, Symbol};
use super::cache::LineCache;
use super::espeak::{Espeak, without_stress};
use super::pauses::Kept;
use super::piper::Piper;
use super::style::{Style, ratio_of};
use super::{SPEECH_RATE_HZ, SPEECH_RMS, SpokenClause, Voice, VoiceFiles, VoiceModel};
use super::{melody, recorded, timbre, time_of, vocal, warp};
use crate::resample::resample;
use crate::{Error, level};

/// The model's memory grows with the square of the length.
pub const MOST_CLAUSE_CHARACTERS: usize = 600;
const MOST_SYMBOLS: usize = 1000;
const FADE_SAMPLES: usize = SPEECH_RATE_HZ as usize / 200;
/// Raise it when readings change, so that those in users' caches are made again.
const READING_VERSION: u32 = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct ClauseTask {
    pub files: VoiceFiles,
    pub voice: Voice,
    pub request: ClauseRequest,
    pub cache: Option<PathBuf>,
    /// Set if a recording of the clause comes with the task.
    pub recorded_rate_hz: Option<u32>,
}

#[derive(Default)]
pub struct ClauseMaker {
    models: BTreeMap<VoiceModel, Piper>,
    espeak: Espeak,
    cache: LineCache,
}

impl ClauseMaker {
    pub fn speak(&mut self, task: &ClauseTask, recording: &[f32]) -> Result<SpokenClause, Error> {
        let ClauseTask { voice, request, .. } = task;
        let recording = task.recorded_rate_hz.map(|rate_hz| recorded::prepared(recording, rate_hz));
        let mut clause = match (&request.kind, recording) {
            (ClauseKind::Vocal, Some(recording)) => vocal::recorded(&request.text, recording),
            (ClauseKind::Vocal, None) => vocal::vocalise(&request.text, *voice, request.clause.0)?,
            (_, Some(recording)) => warp::warp(self.reading(task)?, recording),
            (_, None) => styled(self.reading(task)?, *voice, &Style::new(*voice, request.effort, request.prosody)),
        };
        fade_ends(&mut clause.samples);
        self.espeak.get_ready();
        Ok(clause)
    }

    fn reading(&mut self, task: &ClauseTask) -> Result<SpokenClause, Error> {
        let (voice, text) = (task.voice, &task.request.text);
        let language = if let ClauseKind::Foreign(code) = &task.request.kind { Some(code.as_str()) } else { None };
        let key =
            (READING_VERSION, task.files.network.file_name(), voice.formant_semitones, voice.rate, language, text);
        self.cache.get_or_make(task.cache.as_deref(), &format!("{key:?}"), || {
            let piper = match self.models.entry(voice.model) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(Piper::load(&task.files)?),
            };
            let too_long =
                || Error::Synthesis(format!("the clause \"{text:.40}…\" is too long; part it into sentences"));
            if text.chars().count() > MOST_CLAUSE_CHARACTERS {
                return Err(too_long());
            }
            let mut symbols = align::pronounce(&mut self.espeak, text, language.unwrap_or(piper.language()))?;
            if language.is_some() {
                symbols
                    .iter_mut()
                    .filter(|it| it.word.is_some())
                    .for_each(|it| it.text = super::ipa::from_abroad(&it.text));
            }
            if symbols.len() > MOST_SYMBOLS { Err(too_long()) } else { read_out(piper, voice, text, &symbols) }
        })
    }
}

fn read_out(piper: &Piper, voice: Voice, text: &str, symbols: &[Symbol]) -> Result<SpokenClause, Error> {
    if symbols.is_empty() {
        return Ok(timed(Vec::new(), text, &[], &[]));
    }
    // Playing it faster raises the formants, so it is first said that much more slowly.
    let formant_ratio = ratio_of(voice.formant_semitones);
    let waveform = piper.speak(symbols, formant_ratio / voice.rate)?;
    let ratio = f64::from(SPEECH_RATE_HZ) / f64::from(waveform.rate_hz) / f64::from(formant_ratio);
    let samples = resample(&waveform.samples, ratio);
    let kept = Kept::of(&samples);
    let mut samples = kept.cut(&samples);
    level::normalise(&mut samples, SPEECH_RATE_HZ, SPEECH_RMS);

    let time_at = |sample: usize| time_of(kept.moved((sample as f64 * ratio) as usize));
    let spans: Vec<_> = waveform.spans.iter().map(|span| (time_at(span.start), time_at(span.end))).collect();
    Ok(timed(samples, text, symbols, &spans))
}

fn styled(reading: SpokenClause, voice: Voice, style: &Style) -> SpokenClause {
    let read_hz = voice.model.pitch_hz() * ratio_of(voice.formant_semitones);
    let reading = SpokenClause { samples: timbre::open_jaw(reading.samples, read_hz, style.jaw), ..reading };
    let clause = melody::reshape(reading, read_hz, style);
    let mut samples = timbre::colour(&clause.samples, read_hz * ratio_of(style.pitch_semitones), style);
    level::normalise(&mut samples, SPEECH_RATE_HZ, SPEECH_RMS);
    SpokenClause { samples, ..clause }
}

fn timed(samples: Vec<f32>, text: &str, symbols: &[Symbol], spans: &[(Time, Time)]) -> SpokenClause {
    let (mut words, mut phonemes, mut end) = (Vec::new(), Vec::new(), Time::ZERO);
    for (index, word) in text.split_whitespace().enumerate() {
        // A word with no sound, such as a dash, takes no time.
        let mut start = None;
        for (symbol, span) in symbols.iter().zip(spans).filter(|(symbol, _)| symbol.word == Some(index)) {
            phonemes.push(TimedText { text: without_stress(&symbol.text).to_owned(), start: span.0, end: span.1 });
            (start, end) = (start.or(Some(span.0)), span.1);
        }
        words.push(TimedText { text: word.to_owned(), start: start.unwrap_or(end), end });
    }
    let timing = ClauseTiming { duration: time_of(samples.len()), words };
    SpokenClause { samples, rate_hz: SPEECH_RATE_HZ, timing, phonemes }
}

fn fade_ends(samples: &mut [f32]) {
    let length = samples.len();
    for index in 0..FADE_SAMPLES.min(length) {
        let gain = index as f32 / FADE_SAMPLES as f32;
        samples[index] *= gain;
        samples[length - 1 - index] *= gain;
    }
}
