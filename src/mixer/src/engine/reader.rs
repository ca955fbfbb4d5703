//! Reads a clip at any pace, by an eight-point windowed sinc.

use std::f64::consts::PI;

use wide::f32x4;

use super::block::{BLOCK, Block, quad_at};
use crate::audio::Clip;

/// A position in a clip has this many bits below the sample.
pub(super) const FRACTION_BITS: u32 = 32;
const TAPS: usize = 8;
const PHASE_BITS: u32 = 8;
const PHASES: usize = 1 << PHASE_BITS;
/// Keeps errors about 55 dB down up to a quarter of the sample rate.
const KAISER_BETA: f64 = 6.0;
const PITCHES: (f32, usize) = (0.25, 3);

pub(super) struct Reader {
    kernels: Box<[[f32x4; 2]; PHASES]>,
    /// For a stretch that runs off either end of its clip.
    gathered: Vec<f32>,
}

impl Reader {
    pub fn new() -> Self {
        let kernels = std::array::from_fn(|phase| bytemuck::cast(kernel(phase as f64 / PHASES as f64)));
        Self { kernels: Box::new(kernels), gathered: vec![0.0; PITCHES.1 * BLOCK + TAPS + 1] }
    }

    /// Gives the position that follows. Before and after a clip that does not loop there is silence.
    pub fn read(&mut self, clip: &Clip, mut position: i64, pitch: f32, block: &mut Block) -> i64 {
        let (length, one) = (clip.samples.len() as i64, 1_i64 << FRACTION_BITS);
        if clip.looping {
            position = position.rem_euclid(length * one);
        }
        let step = (f64::from(pitch.clamp(PITCHES.0, PITCHES.1 as f32)) * one as f64) as usize;
        let (first, fraction) = ((position >> FRACTION_BITS) - (TAPS as i64 / 2 - 1), (position & (one - 1)) as usize);
        let needed = ((fraction + step * BLOCK) >> FRACTION_BITS) + TAPS;
        let stretch = match usize::try_from(first).ok().and_then(|first| clip.samples.get(first..first + needed)) {
            Some(stretch) => stretch,
            None => {
                let wrapped = |index: i64| if clip.looping { index.rem_euclid(length) } else { index };
                for (index, sample) in (first..).zip(&mut self.gathered[..needed]) {
                    *sample = clip.samples.get(wrapped(index) as usize).copied().unwrap_or(0.0);
                }
                &self.gathered[..needed]
            }
        };
        if fraction == 0 && step == one as usize {
            block.samples_mut().copy_from_slice(&stretch[TAPS / 2 - 1..][..BLOCK]);
        } else {
            interpolate(&self.kernels, stretch, fraction, step, block);
        }
        position.saturating_add((step * BLOCK) as i64)
    }
}

fn interpolate(kernels: &[[f32x4; 2]; PHASES], stretch: &[f32], mut at: usize, step: usize, block: &mut Block) {
    let mut products = || {
        let taps = &stretch[at >> FRACTION_BITS..][..TAPS];
        let [early, late] = kernels[(at >> (FRACTION_BITS - PHASE_BITS)) % PHASES];
        at += step;
        quad_at(taps, 0) * early + quad_at(taps, 4) * late
    };
    for quad in &mut block.0 {
        let [a, b, c, d] = f32x4::transpose([products(), products(), products(), products()]);
        *quad = (a + b) + (c + d);
    }
}

fn kernel(fraction: f64) -> [f32; TAPS] {
    let taps: [f64; TAPS] = std::array::from_fn(|tap| {
        let x = tap as f64 - (TAPS / 2 - 1) as f64 - fraction;
        let sinc = if x == 0.0 { 1.0 } else { libm::sin(PI * x) / (PI * x) };
        sinc * bessel_i0(KAISER_BETA * (1.0 - (2.0 * x / TAPS as f64).powi(2)).sqrt())
    });
    let sum: f64 = taps.iter().sum();
    taps.map(|tap| (tap / sum) as f32)
}

fn bessel_i0(x: f64) -> f64 {
    (1..20).rev().fold(1.0, |rest, k| 1.0 + rest * (x / f64::from(2 * k)).powi(2))
}
