use super::block::{BLOCK, Block};
use super::reader::{FRACTION_BITS, Reader};
use super::renderer::Renderer;
use crate::frame::Probe;

/// Plays an installer's test signal.
pub(super) struct Tester {
    reader: Reader,
    probe: Option<Probe>,
    /// The frame at which it starts.
    start: i64,
    gain: f32,
}

impl Tester {
    pub fn new() -> Self {
        Self { reader: Reader::new(), probe: None, start: 0, gain: 0.0 }
    }

    pub fn is_silent(&self) -> bool {
        self.probe.is_none() || self.gain == 0.0
    }

    /// Takes another signal, and leaves the last one in its place. `now` is the frame at which the next block is heard.
    pub fn swap(&mut self, probe: &mut Option<Probe>, now: u64) {
        std::mem::swap(&mut self.probe, probe);
        let Some(probe) = &self.probe else { return };
        self.start = probe.frame.unwrap_or(now).clamp(now, now + (1 << 30)) as i64;
        self.gain = f32::from(!probe.clip.looping);
    }

    /// It fades out if another is waiting.
    pub fn add_to(&mut self, renderers: &mut [Renderer], now: u64, must_end: bool) {
        let Some(probe) = &self.probe else { return };
        let (length, frames) = (probe.clip.samples.len() as i64, now as i64 - self.start);
        let sample = if probe.clip.looping { frames.rem_euclid(length) } else { frames.min(length + BLOCK as i64) };
        let mut block = Block::SILENT;
        self.reader.read(&probe.clip, sample << FRACTION_BITS, 1.0, &mut block);
        let before = std::mem::replace(&mut self.gain, f32::from(!must_end));
        renderers[probe.outlet].channels[probe.loudspeaker].add(&block, before, self.gain);
    }
}
