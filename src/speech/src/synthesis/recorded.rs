//! Lines that a person has recorded, which are played in place of synthesis.

use std::sync::Arc;

use protocol::{ClauseKind, Id};
use textfile::Diagnostic;

use super::{SPEECH_RATE_HZ, SPEECH_RMS, warp};
use crate::resample::resample;
use crate::{Error, level};

const LONGEST_S: usize = 40;
/// What is kept of the room before the first word and after the last.
const MARGIN: usize = SPEECH_RATE_HZ as usize / 20;
const QUIETEST_RMS: f32 = 1e-4;

/// An entry of a voices file.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedLine {
    pub voice: Id,
    pub text: String,
    pub file: String,
    /// A fault with no cause yet, which says where the entry is.
    pub(super) place: Diagnostic,
}

impl RecordedLine {
    pub fn fault(&self, cause: impl Into<String>) -> Diagnostic {
        Diagnostic { cause: cause.into(), ..self.place.clone() }
    }
}

/// Mono speech at any level.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedSound {
    pub(super) samples: Arc<[f32]>,
    pub(super) rate_hz: u32,
}

impl RecordedSound {
    /// The fault is the cause alone, to follow the name of the file.
    pub fn new(samples: &[f32], rate_hz: u32) -> Result<Self, String> {
        let samples: Arc<[f32]> = samples.iter().map(|&sample| if sample.is_finite() { sample } else { 0.0 }).collect();
        if !(4000..=768_000).contains(&rate_hz) {
            Err(format!("is at fault: {}", Error::SampleRate(rate_hz)))
        } else if samples.len() > LONGEST_S * rate_hz as usize {
            Err(format!("is longer than the limit of {LONGEST_S} s for a line"))
        } else if level::active_rms(&samples, rate_hz) < QUIETEST_RMS {
            Err("is silent".into())
        } else {
            Ok(Self { samples, rate_hz })
        }
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.rate_hz)
    }
}

/// Case and punctuation make no difference.
pub(super) fn key_of(voice: &str, kind: &ClauseKind, text: &str) -> String {
    let bare = |word: &str| word.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    format!("{voice} {kind:?} {}", text.split_whitespace().map(bare).collect::<Vec<_>>().join(" "))
}

/// At the rate and level of every clause, without the silence at its ends.
pub(super) fn prepared(samples: &[f32], rate_hz: u32) -> Vec<f32> {
    let mut samples = resample(samples, f64::from(SPEECH_RATE_HZ) / f64::from(rate_hz));
    if let Some(spoken) = warp::spoken_parts(&samples).into_iter().reduce(|first, last| first.start..last.end) {
        samples.truncate(spoken.end + MARGIN);
        samples.drain(..spoken.start.saturating_sub(MARGIN));
    }
    level::normalise(&mut samples, SPEECH_RATE_HZ, SPEECH_RMS);
    samples
}
