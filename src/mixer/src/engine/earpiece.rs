use super::block::{BLOCK, Block};
use crate::Intercom;

/// A voice waits this long before it starts, so that pieces which come unevenly still join up.
const HEAD_START_S: f64 = 0.15;
/// With more than this waiting, what is older than the head start is skipped.
const MOST_BEHIND_S: f64 = 0.8;
/// Each sample is found from this many neighbours.
const TAPS: u64 = 4;

/// Reads an intercom at the engine's rate.
pub(super) struct Earpiece {
    pub block: Block,
    intercom: Intercom,
    /// Among the intercom's samples, as is the stride.
    position: f64,
    stride: f64,
    /// In the intercom's samples, since the voice was first seen to be waiting.
    waited: f64,
    is_playing: bool,
}

impl Earpiece {
    pub fn new(intercom: Intercom, sample_rate: u32) -> Self {
        let (position, stride) = (intercom.written() as f64, f64::from(Intercom::SAMPLE_RATE) / f64::from(sample_rate));
        Self { block: Block::SILENT, intercom, position, stride, waited: 0.0, is_playing: false }
    }

    /// Fills the block, and says whether there is a voice in it.
    pub fn read(&mut self) -> bool {
        let (rate, length) = (f64::from(Intercom::SAMPLE_RATE), BLOCK as f64 * self.stride);
        let end = self.intercom.written().saturating_sub(TAPS) as f64;
        if end - self.position > MOST_BEHIND_S * rate {
            (self.position, self.is_playing) = (end - HEAD_START_S * rate, false);
        }
        self.waited = if end - self.position < length { 0.0 } else { self.waited + length };
        if self.waited < HEAD_START_S * rate {
            return false;
        }
        for (sample, frame) in self.block.samples_mut().iter_mut().zip(0..) {
            let at = self.position + f64::from(frame) * self.stride;
            *sample = catmull_rom([0, 1, 2, 3].map(|tap| self.intercom.sample(at as u64 + tap)), at.fract() as f32);
        }
        self.position += length;
        let goes_on = end - self.position >= length;
        self.block.scale(f32::from(std::mem::replace(&mut self.is_playing, goes_on)), f32::from(goes_on));
        self.waited *= f64::from(goes_on);
        true
    }
}

/// Between the second point and the third.
fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
