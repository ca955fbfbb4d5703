//! A feedback delay network (Jot and Chaigne, 1991). No delay is under a block, so it works on whole blocks.

use std::f32::consts::FRAC_1_SQRT_2;

use wide::f32x4;

use super::block::{BLOCK, Block, DelayLine};

const LINES: usize = 8;
/// The times to cross a street and its side turnings. No two have a small common multiple.
const DELAYS_MS: [f32; LINES] = [29.7, 37.1, 41.1, 47.9, 56.3, 67.7, 79.3, 97.1];
/// All-pass sections, which smear an impulse before it goes round.
const DIFFUSERS_MS: [f32; 4] = [5.3, 7.9, 11.3, 16.7];
const DIFFUSION: f32 = 0.6;
/// To fall by 60 dB: at low frequencies, and at this high one.
const DECAY_S: f32 = 1.1;
const TREBLE_DECAY: (f32, f32) = (0.45, 5000.0);
/// Once all that it holds is below this, it is cleared and rests.
const SILENCE: f32 = 1e-7;

pub(super) struct Reverb {
    /// Feeds add to this.
    pub input: Block,
    diffusers: Vec<(DelayLine, usize)>,
    lines: Vec<Line>,
    taps: [Block; LINES],
    /// A line, a channel that plays it, and their gain.
    outputs: Vec<(usize, usize, f32)>,
    longest_blocks: usize,
    /// How much longer it must run, if it stays quiet.
    awake_blocks: usize,
}

struct Line {
    past: DelayLine,
    frames: usize,
    /// Of a filter with three taps, which takes off what one round loses: the middle one, and those either side.
    gains: (f32, f32),
    spacing: usize,
}

impl Reverb {
    /// `power` is what the channels get together, for each unit that is put in.
    pub fn new(sample_rate: u32, channels: &[usize], power: f32) -> Self {
        // The taps are spaced so that they cancel most at about twice the treble's frequency.
        let spacing = ((sample_rate as f32 / (4.0 * TREBLE_DECAY.1)).round() as usize).max(1);
        let frames = |ms: f32| ((ms * sample_rate as f32 / 1000.0) as usize).max(BLOCK + spacing);
        let kept = |ms: f32, decay_s: f32| libm::exp10f(-3.0 * ms / 1000.0 / decay_s);
        let line = |ms: f32| {
            let (bass, treble) = (kept(ms, DECAY_S), kept(ms, TREBLE_DECAY.0));
            Line {
                past: DelayLine::new(frames(ms) + spacing),
                frames: frames(ms),
                gains: (treble, (bass - treble) / 2.0),
                spacing,
            }
        };
        let kept_power = DELAYS_MS.iter().map(|&ms| kept(ms, DECAY_S).powi(2)).sum::<f32>() / LINES as f32;
        let count = LINES.max(channels.len());
        let gain = (power * (1.0 - kept_power) / kept_power / count as f32).sqrt();
        // Where a line must serve twice, it is inverted the second time, so that the two do not fuse.
        let sign = |index: usize| if (index / LINES).is_multiple_of(2) { gain } else { -gain };
        Self {
            input: Block::SILENT,
            diffusers: DIFFUSERS_MS.map(|ms| (DelayLine::new(frames(ms)), frames(ms))).into(),
            lines: DELAYS_MS.map(line).into(),
            taps: [Block::SILENT; LINES],
            outputs: (0..count).map(|index| (index % LINES, channels[index % channels.len()], sign(index))).collect(),
            longest_blocks: 2 * frames(DELAYS_MS[LINES - 1]) / BLOCK + 2,
            awake_blocks: 0,
        }
    }

    pub fn add_to(&mut self, channels: &mut [Block]) {
        if self.input.peak() > SILENCE || self.taps[0].peak() > SILENCE {
            self.awake_blocks = self.longest_blocks;
        }
        let mut input = std::mem::replace(&mut self.input, Block::SILENT);
        if self.awake_blocks == 0 {
            return;
        }
        self.diffuse(&mut input);
        let mut past = Block::SILENT;
        for (line, tap) in self.lines.iter().zip(&mut self.taps) {
            *tap = Block::SILENT;
            for (offset, gain) in [(0, line.gains.1), (line.spacing, line.gains.0), (2 * line.spacing, line.gains.1)] {
                line.past.read(line.frames - BLOCK - line.spacing + offset, &mut past);
                tap.add(&past, gain, gain);
            }
        }
        self.outputs.iter().for_each(|&(line, channel, gain)| channels[channel].add(&self.taps[line], gain, gain));
        self.feed_back(&input);
        self.awake_blocks -= 1;
        if self.awake_blocks == 0 {
            self.taps = [Block::SILENT; LINES];
            self.lines.iter_mut().for_each(|line| line.past.clear());
            self.diffusers.iter_mut().for_each(|(past, _)| past.clear());
        }
    }

    fn diffuse(&mut self, signal: &mut Block) {
        let mut delayed = Block::SILENT;
        for (past, frames) in &mut self.diffusers {
            past.read(*frames - BLOCK, &mut delayed);
            signal.add(&delayed, DIFFUSION, DIFFUSION);
            // These ring down long before the lines do, and would sink into subnormal numbers.
            if signal.peak() < SILENCE * SILENCE {
                *signal = Block::SILENT;
            }
            past.push(signal);
            delayed.add(signal, -DIFFUSION, -DIFFUSION);
            *signal = delayed;
        }
    }

    /// Through a Hadamard matrix, which hands each line's energy to all of them.
    fn feed_back(&mut self, input: &Block) {
        for half in [1, 2, 4] {
            for pairs in self.taps.chunks_exact_mut(2 * half) {
                let (firsts, seconds) = pairs.split_at_mut(half);
                for (first, second) in firsts.iter_mut().zip(seconds) {
                    for (a, b) in first.0.iter_mut().zip(&mut second.0) {
                        let scale = f32x4::splat(FRAC_1_SQRT_2);
                        (*a, *b) = ((*a + *b) * scale, (*a - *b) * scale);
                    }
                }
            }
        }
        for (line, tap) in self.lines.iter_mut().zip(&mut self.taps) {
            tap.add(input, 1.0, 1.0);
            line.past.push(tap);
        }
    }
}
