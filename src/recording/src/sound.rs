//! Speech, and its compression with Opus.

use std::error::Error;
use std::ops::RangeInclusive;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use opus::{Application, Bitrate, Channels, Decoder, Encoder};
use protocol::{ClauseId, Id, Time, TimedText};
use serde::{Deserialize, Serialize};

const OPUS_RATES_HZ: [u32; 5] = [8_000, 12_000, 16_000, 24_000, 48_000];
const BITS_PER_SECOND: i32 = 32_000;
const PACKETS_PER_SECOND: u32 = 50;
/// The most that RFC 6716 allows one frame.
const MAX_PACKET_BYTES: usize = 1275;
const RATES_HZ: RangeInclusive<u32> = 4000..=384_000;
/// As long as a sound file that a script speaks may be, and a little over.
const LONGEST_S: usize = 660;

/// One channel, with full scale at ±1.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub sample_rate_hz: u32,
    pub samples: Arc<[f32]>,
}

/// A character's clause as it was synthesised, before any radio effect. Snapshots say when and where it plays.
#[derive(Clone, Debug, PartialEq)]
pub struct ClauseSound {
    pub clause: ClauseId,
    pub sound: Sound,
    pub words: Vec<TimedText>,
    pub phonemes: Vec<TimedText>,
}

/// What a trainee said into the microphone.
#[derive(Clone, Debug, PartialEq)]
pub struct UtteranceSound {
    pub who: Id,
    pub started: Time,
    pub sound: Sound,
}

/// Where an utterance lies in the run, known without decoding it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UtteranceSpan {
    pub who: Id,
    pub started: Time,
    pub duration: Time,
}

#[derive(Serialize, Deserialize)]
pub struct StoredClause {
    pub clause: ClauseId,
    pub words: Vec<TimedText>,
    pub phonemes: Vec<TimedText>,
    pub sound: Compressed,
}

#[derive(Serialize, Deserialize)]
pub struct StoredUtterance {
    pub who: Id,
    pub started: Time,
    pub sound: Compressed,
}

/// Opus knows five rates. Sound at any other is coded as if it had the next higher one, and is not resampled, so
/// that it comes back with the rate and length that it had.
#[derive(Serialize, Deserialize)]
pub struct Compressed {
    sample_rate_hz: u32,
    opus_rate_hz: u32,
    /// The codec's delay: decoded samples to drop from the start.
    skip_samples: usize,
    samples: usize,
    /// In base64.
    packets: Vec<String>,
}

impl Compressed {
    pub fn new(sound: &Sound) -> Result<Self, opus::Error> {
        let opus_rate_hz = OPUS_RATES_HZ.into_iter().find(|&rate| rate >= sound.sample_rate_hz).unwrap_or(48_000);
        let mut encoder = Encoder::new(opus_rate_hz, Channels::Mono, Application::Audio)?;
        encoder.set_bitrate(Bitrate::Bits(BITS_PER_SECOND))?;
        // Half the effort of the default, as this shares the processor with a live exercise.
        encoder.set_complexity(5)?;
        let skip_samples = encoder.get_lookahead()? as usize;

        let packet_samples = (opus_rate_hz / PACKETS_PER_SECOND) as usize;
        let mut padded: Vec<f32> = sound.samples.iter().map(|&x| if x.is_finite() { x } else { 0.0 }).collect();
        padded.resize((padded.len() + skip_samples).next_multiple_of(packet_samples), 0.0);
        let packets = padded
            .chunks(packet_samples)
            .map(|samples| Ok(BASE64_STANDARD.encode(encoder.encode_vec_float(samples, MAX_PACKET_BYTES)?)))
            .collect::<Result<_, opus::Error>>()?;
        let (sample_rate_hz, samples) = (sound.sample_rate_hz, sound.samples.len());
        Ok(Self { sample_rate_hz, opus_rate_hz, skip_samples, samples, packets })
    }

    /// The fault is the cause alone.
    pub fn check(&self) -> Result<(), String> {
        let (rate, low, high) = (self.sample_rate_hz, RATES_HZ.start(), RATES_HZ.end());
        if !RATES_HZ.contains(&rate) {
            return Err(format!("it has speech at {rate} Hz, and the rate must be from {low} to {high}"));
        }
        match (self.samples / rate as usize).max(self.packets.len() / PACKETS_PER_SECOND as usize) {
            ..=LONGEST_S => Ok(()),
            seconds => Err(format!("it has {seconds} s of speech in one piece, and the limit is {LONGEST_S}")),
        }
    }

    pub fn duration(&self) -> Time {
        Time::from_seconds(self.samples as f64 / f64::from(self.sample_rate_hz.max(1)))
    }

    pub fn decode(&self) -> Result<Sound, Box<dyn Error>> {
        let mut decoder = Decoder::new(self.opus_rate_hz, Channels::Mono)?;
        let mut buffer = vec![0.0; (self.opus_rate_hz / PACKETS_PER_SECOND) as usize];
        let mut decoded = Vec::new();
        for packet in &self.packets {
            let length = decoder.decode_float(&BASE64_STANDARD.decode(packet)?, &mut buffer, false)?;
            decoded.extend_from_slice(&buffer[..length]);
        }
        let samples = decoded.into_iter().skip(self.skip_samples).take(self.samples).collect();
        Ok(Sound { sample_rate_hz: self.sample_rate_hz, samples })
    }
}
