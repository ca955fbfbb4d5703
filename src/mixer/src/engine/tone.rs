//! Each feed's filters: two shelves for walls and turned backs, and two low-pass sections for the air.

use std::array::from_fn;
use std::f32::consts::TAU;

use wide::f32x4;

use super::block::{BLOCK, Block, filter_four, flushed};

/// With equal gains, shelves whose slopes are centred here fall evenly from 160 Hz to 8 kHz.
const CENTRES_HZ: [f32; 2] = [450.0, 2600.0];

/// One feed's settings at the start and the end of a block, and its memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Tone {
    pub treble: (f32, f32),
    pub air: f32,
    pub state: [f32; 4],
}

pub(super) struct ToneFilter {
    /// In radians a frame.
    centres: [f32; 2],
}

impl ToneFilter {
    pub fn new(sample_rate: u32) -> Self {
        Self { centres: CENTRES_HZ.map(|hz| (TAU * hz / sample_rate as f32).min(1.0)) }
    }

    pub fn run(&self, tones: &mut [Tone; 4], blocks: &mut [Block; 4]) {
        let lanes = |value: &dyn Fn(&Tone) -> f32| f32x4::from_array(from_fn(|lane| value(&tones[lane])));
        let (from, to) = (lanes(&|tone| tone.treble.0), lanes(&|tone| tone.treble.1));
        // A deeper shelf starts lower. The pole is close to exp(−ω).
        let [low, high] = self.centres.map(|centre| to.sqrt() * (centre / 2.0));
        // The upper section's low-pass lets this share of the treble through, which its gain makes up for.
        let [mut top, top_end] = [from, to].map(|treble| (treble - high) / (f32x4::ONE - high));
        let (mut treble, treble_step, top_step) = (from, (to - from) / BLOCK as f32, (top_end - top) / BLOCK as f32);
        let [low, high] = [low, high].map(|half| (f32x4::ONE - half) / (f32x4::ONE + half));
        let air = lanes(&|tone| tone.air);
        let [low_in, high_in, air_in] = [low, high, air].map(|pole| f32x4::ONE - pole);
        let [mut a, mut b, mut c, mut d] = from_fn(|section| lanes(&|tone| tone.state[section]));
        filter_four(blocks, |x| {
            (treble, top) = (treble + treble_step, top + top_step);
            a = low * a + low_in * x;
            let x = a + treble * (x - a);
            b = high * b + high_in * x;
            let x = b + top * (x - b);
            c = air * c + air_in * x;
            d = air * d + air_in * c;
            d
        });
        for (tone, state) in tones.iter_mut().zip(f32x4::transpose([a, b, c, d])) {
            tone.state = state.to_array().map(flushed);
        }
    }
}
