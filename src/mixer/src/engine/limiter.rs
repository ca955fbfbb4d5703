use acoustics::gain_of_db;

use super::block::{BLOCK, Block, flushed};
use super::weighting::Weighting;
use crate::tuning::Tuning;

/// −1 dBFS.
const CEILING: f32 = 0.89;
const RELEASE_DB_PER_S: f32 = 25.0;
/// A sound level meter's time constants. The ceiling is on the slow one, and the fast one makes it act smoothly.
const FAST_S: f32 = 0.125;
const SLOW_S: f32 = 1.0;

/// Holds every channel under full scale, and a calibrated listener under the ceilings. It has one gain for all
/// channels, so that limiting moves no source, and delays them by a block to see each peak coming.
pub(super) struct Limiter {
    block_s: f32,
    worn: bool,
    weightings: [Weighting; 2],
    held: Vec<Block>,
    held_power: f32,
    /// The most that the held block can take.
    held_gain: f32,
    gain: f32,
    /// A-weighted powers: of what comes in, and of what goes out.
    fast_in: f32,
    slow_out: f32,
}

/// At the ear, relative to 0 dB SPL.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    pub a_power: f32,
    pub peak: f32,
}

impl Limiter {
    pub fn new(channels: usize, worn: bool, sample_rate: u32) -> Self {
        Self {
            block_s: BLOCK as f32 / sample_rate as f32,
            worn,
            weightings: [Weighting::new(sample_rate); 2],
            held: vec![Block::SILENT; channels],
            held_power: 0.0,
            held_gain: 1.0,
            gain: 1.0,
            fast_in: 0.0,
            slow_out: 0.0,
        }
    }

    /// Takes a block before its trims and leaves the one before. Gives that one's level, if it can be known.
    pub fn run(&mut self, channels: &mut [Block], tuning: &Tuning) -> Option<Level> {
        let full_scale = tuning.full_scale_db.map(gain_of_db);
        let Level { a_power, peak } =
            full_scale.map(|full_scale| self.measure(channels, full_scale)).unwrap_or_default();
        let (fast, slow) = (self.block_s / FAST_S, self.block_s / SLOW_S);
        let released = (self.gain * gain_of_db(RELEASE_DB_PER_S * self.block_s)).min(self.held_gain);
        let most = self.gain.max(released);
        let leaving_power = std::mem::replace(&mut self.held_power, a_power);
        self.slow_out = flushed(self.slow_out + slow * (leaving_power * most * most - self.slow_out));
        self.fast_in = flushed(self.fast_in + fast * (a_power - self.fast_in));

        let highest =
            channels.iter().zip(tuning.gains).map(|(channel, gain)| channel.peak() * gain).fold(0.0, f32::max);
        let ceiling = gain_of_db(tuning.ceiling_dba).powi(2);
        let room = ((ceiling - (1.0 - slow) * self.slow_out) / slow).max(0.5 * ceiling);
        let by_average = (ceiling / self.fast_in).min(room / a_power).sqrt();
        self.held_gain =
            (CEILING / highest).min(gain_of_db(tuning.ceiling_peak_db) / peak).min(by_average).clamp(1e-9, 1.0);

        let gain = released.min(self.held_gain);
        for (channel, held) in channels.iter_mut().zip(&mut self.held) {
            std::mem::swap(channel, held);
            channel.scale(self.gain, gain);
        }
        let before = std::mem::replace(&mut self.gain, gain);
        Some(Level {
            a_power: leaving_power * (before * before + before * gain + gain * gain) / 3.0,
            peak: at_ears(channels, self.worn, full_scale?).map(|pressure| pressure.peak()).fold(0.0, f32::max),
        })
    }

    fn measure(&mut self, channels: &[Block], full_scale: f32) -> Level {
        let mut level = Level::default();
        for (pressure, weighting) in at_ears(channels, self.worn, full_scale).zip(&mut self.weightings) {
            level.peak = level.peak.max(pressure.peak());
            level.a_power = level.a_power.max(weighting.power_of(&pressure));
        }
        level
    }
}

/// On headphones each ear hears its own channel. Among loudspeakers, both hear the sum.
fn at_ears(channels: &[Block], worn: bool, full_scale: f32) -> impl Iterator<Item = Block> {
    channels.chunks(if worn { 1 } else { channels.len() }).map(move |heard| {
        let mut pressure = Block::SILENT;
        heard.iter().for_each(|channel| pressure.add(channel, full_scale, full_scale));
        pressure
    })
}
