//! Headphones. Each feed is delayed for each ear and shared among fixed directions, and only the directions are
//! convolved, so that a further source costs little.

use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use wide::f32x4;

use super::block::{BLOCK, Block, RAMP, quad_at};
use crate::Head;
use crate::frame::Route;
use crate::head::DIRECTIONS;

/// Without its delay, a head's response is over by then.
const RESPONSE_S: f32 = 0.003;
/// Enough for the far ear at 192 kHz.
const EARLIER: usize = 200;

/// The end of a feed's last block, which its far ear has yet to hear.
pub(super) struct Earlier([f32; EARLIER]);

impl Default for Earlier {
    fn default() -> Self {
        Self([0.0; EARLIER])
    }
}

pub(super) struct Ears {
    sample_rate: f32,
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    /// The left ear's, then the right's.
    directions: Vec<Direction>,
    /// What each ear's convolution has run on into later blocks.
    overlaps: [Vec<f32>; 2],
    /// Room to work in.
    joined: Vec<f32>,
    delayed: Block,
    samples: Vec<f32>,
    spectrum: Vec<Complex<f32>>,
    sum: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
}

struct Direction {
    filter: Vec<Complex<f32>>,
    block: Block,
    is_used: bool,
}

impl Ears {
    pub fn new(head: &Head, sample_rate: u32) -> Self {
        let taps = (RESPONSE_S * sample_rate as f32) as usize;
        let (size, mut planner) = ((BLOCK + taps - 1).next_multiple_of(128), RealFftPlanner::new());
        let (forward, inverse) = (planner.plan_fft_forward(size), planner.plan_fft_inverse(size));
        let direction = |mut response: Vec<f32>| {
            response.resize(size, 0.0);
            response.iter_mut().for_each(|tap| *tap /= size as f32);
            let mut filter = forward.make_output_vec();
            forward.process(&mut response, &mut filter).ok();
            Direction { filter, block: Block::SILENT, is_used: false }
        };
        Self {
            sample_rate: sample_rate as f32,
            directions: head.filters(sample_rate, taps).into_iter().map(direction).collect(),
            overlaps: [vec![0.0; size], vec![0.0; size]],
            joined: vec![0.0; EARLIER + BLOCK],
            delayed: Block::SILENT,
            samples: vec![0.0; size],
            spectrum: forward.make_output_vec(),
            sum: forward.make_output_vec(),
            scratch: vec![Complex::default(); forward.get_scratch_len().max(inverse.get_scratch_len())],
            forward,
            inverse,
        }
    }

    pub fn add(&mut self, block: &Block, earlier: &mut Earlier, before: &Route, route: &Route) {
        self.joined[..EARLIER].copy_from_slice(&earlier.0);
        self.joined[EARLIER..].copy_from_slice(block.samples());
        earlier.0.copy_from_slice(&self.joined[BLOCK..]);
        for (directions, side) in self.directions.chunks_exact_mut(DIRECTIONS).zip([-1.0, 1.0]) {
            let frames =
                |route: &Route| (side * route.interaural_s * self.sample_rate).clamp(0.0, EARLIER as f32 - 4.0);
            delay(&self.joined, frames(before), frames(route), &mut self.delayed);
            for ((direction, &from), &to) in directions.iter_mut().zip(&before.gains).zip(&route.gains) {
                if from != 0.0 || to != 0.0 {
                    direction.block.add(&self.delayed, from, to);
                    direction.is_used = true;
                }
            }
        }
    }

    /// Convolves what has been added, into the left and the right channel.
    pub fn finish(&mut self, channels: &mut [Block]) {
        let ears = self.directions.chunks_exact_mut(DIRECTIONS).zip(&mut self.overlaps);
        for ((directions, overlap), channel) in ears.zip(channels) {
            self.sum.fill(Complex::default());
            for direction in directions.iter_mut().filter(|direction| direction.is_used) {
                self.samples[..BLOCK].copy_from_slice(direction.block.samples());
                self.samples[BLOCK..].fill(0.0);
                (direction.block, direction.is_used) = (Block::SILENT, false);
                // The lengths are right, and nothing else can fail.
                self.forward.process_with_scratch(&mut self.samples, &mut self.spectrum, &mut self.scratch).ok();
                for ((sum, bin), gain) in self.sum.iter_mut().zip(&self.spectrum).zip(&direction.filter) {
                    *sum += bin * gain;
                }
            }
            self.inverse.process_with_scratch(&mut self.sum, &mut self.samples, &mut self.scratch).ok();
            self.samples.iter_mut().zip(&*overlap).for_each(|(sample, earlier)| *sample += earlier);
            let (now, later) = self.samples.split_at(BLOCK);
            channel.samples_mut().copy_from_slice(now);
            overlap[..later.len()].copy_from_slice(later);
        }
    }
}

/// The block at the end of `joined`, later by one frame and by a delay that moves from one value to the other.
fn delay(joined: &[f32], from: f32, to: f32, block: &mut Block) {
    if from == 0.0 && to == 0.0 {
        return block.samples_mut().copy_from_slice(&joined[EARLIER - 1..][..BLOCK]);
    }
    // Lagrange's cubic through the four samples round the delay, oldest first.
    let taps = |frames: f32| {
        let (stretch, d) = (&joined[EARLIER - 3 - frames as usize..][..BLOCK + 3], frames.fract());
        let (early, late) = ((d + 1.0) * d, (d - 1.0) * (d - 2.0));
        let weights = [early * (d - 1.0) / 6.0, -early * (d - 2.0) / 2.0, (d + 1.0) * late / 2.0, -d * late / 6.0];
        let [a, b, c, d] = weights.map(f32x4::splat);
        move |at: usize| {
            let sample = |tap: usize| quad_at(stretch, at + tap);
            (a * sample(0) + b * sample(1)) + (c * sample(2) + d * sample(3))
        }
    };
    let (old, new) = (taps(from), taps(to));
    for (index, (quad, &share)) in block.0.iter_mut().zip(&RAMP.0).enumerate() {
        let (old, new) = (old(4 * index), new(4 * index));
        *quad = old + share * (new - old);
    }
}
