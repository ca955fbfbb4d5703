use std::f32::consts::TAU;

use acoustics::gain_of_db;

use super::block::{BLOCK, Block, flushed};

/// The poles of A weighting (IEC 61672), and the gain that makes it 0 dB at 1 kHz.
const A_HIGH_PASSES_HZ: [f32; 4] = [20.6, 20.6, 107.7, 737.9];
const A_LOW_PASS_HZ: f32 = 12_194.0;
const A_GAIN_DB: f32 = 2.0;

/// A weighting, as six first-order sections by the bilinear transform.
#[derive(Clone, Copy)]
pub(super) struct Weighting {
    shares: [f32; 6],
    states: [f32; 6],
}

impl Weighting {
    pub fn new(sample_rate: u32) -> Self {
        let share = |section: usize| {
            let g = TAU * A_HIGH_PASSES_HZ.get(section).unwrap_or(&A_LOW_PASS_HZ) / (2.0 * sample_rate as f32);
            g / (1.0 + g)
        };
        Self { shares: std::array::from_fn(share), states: [0.0; 6] }
    }

    pub fn power_of(&mut self, block: &Block) -> f32 {
        let (mut states, mut energy) = (self.states, 0.0);
        for &sample in block.samples() {
            let mut x = sample;
            for (section, (state, share)) in states.iter_mut().zip(self.shares).enumerate() {
                let change = share * (x - *state);
                let low = *state + change;
                *state = low + change;
                x = if section < A_HIGH_PASSES_HZ.len() { x - low } else { low };
            }
            energy += x * x;
        }
        self.states = states.map(flushed);
        energy * gain_of_db(2.0 * A_GAIN_DB) / BLOCK as f32
    }
}
