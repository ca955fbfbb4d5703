//! A signal's power in twelve bands from 156 Hz to 7.5 kHz, over its last two frames.

use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

use super::detector::FRAME;

const WINDOW: usize = 2 * FRAME;
/// In bins of 31.25 Hz.
const EDGES: [usize; BANDS + 1] = [5, 10, 15, 21, 28, 36, 46, 58, 74, 96, 128, 176, 240];
/// Makes the bands of a Hann window add up to the signal's power.
const SCALE: f32 = 16.0 / (3 * WINDOW * WINDOW) as f32;

pub const BANDS: usize = 12;
pub type Bands = [f32; BANDS];

pub struct Analyser {
    transform: Arc<dyn RealToComplex<f32>>,
    hann: [f32; WINDOW],
    recent: [f32; WINDOW],
}

impl Analyser {
    pub fn new() -> Self {
        let hann = std::array::from_fn(|index| (std::f32::consts::PI * index as f32 / WINDOW as f32).sin().powi(2));
        Self { transform: RealFftPlanner::new().plan_fft_forward(WINDOW), hann, recent: [0.0; WINDOW] }
    }

    pub fn push(&mut self, frame: &[f32]) -> Bands {
        self.recent.copy_within(FRAME.., 0);
        self.recent[FRAME..].copy_from_slice(frame);
        let mut windowed: [f32; WINDOW] = std::array::from_fn(|index| self.recent[index] * self.hann[index]);
        let mut bins = [Complex32::ZERO; WINDOW / 2 + 1];
        self.transform.process(&mut windowed, &mut bins).expect("the lengths are the plan's");
        std::array::from_fn(|band| bins[EDGES[band]..EDGES[band + 1]].iter().map(|bin| bin.norm_sqr() * SCALE).sum())
    }
}
