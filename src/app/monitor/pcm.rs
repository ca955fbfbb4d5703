//! Sound as it travels to and from browsers: 16-bit samples, the low byte first.

use mixer::{OfflineMixer, Setup, SoundBank};
use remote::{Download, Refusal};
use stage::Stage;
use textfile::TextFile;
use venue::Venue;

/// Of what browsers are sent, which has two channels.
pub const RATE_HZ: u32 = OfflineMixer::SAMPLE_RATE;
pub const FRAME_BYTES: usize = 4;

/// A laptop has less gain to spare than a room's amplifiers.
const HEADPHONES: &str = "name = 'browser'\n[sound]\nheadphones = true\ngain-db = 10";

pub fn headphones(stage: &Stage, sounds: SoundBank) -> Setup {
    Setup::new(&Venue::parse(&TextFile::new("the browser", HEADPHONES)).expect("it is a valid venue"), stage, sounds)
}

pub fn encoded(samples: &[f32]) -> impl Iterator<Item = u8> {
    samples.iter().flat_map(|sample| ((sample * 32_767.0).round() as i16).to_le_bytes())
}

pub fn decoded(bytes: &[u8]) -> Result<Vec<f32>, Refusal> {
    match bytes.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32_768.0).collect()),
        _ => Err(Refusal::Invalid(format!("the sound must be 16-bit samples, but it has {} bytes", bytes.len()))),
    }
}

pub fn download(bytes: Vec<u8>) -> Download {
    Download { content_type: "application/octet-stream", file_name: None, bytes }
}
