use std::array::from_fn;
use std::f32::consts::{PI, SQRT_2};

use wide::f32x4;

use super::block::{Block, filter_four, flushed};

/// Bass management: a fourth-order Linkwitz-Riley pair, whose halves are in phase and add up flat.
/// Each half is two state-variable sections, in the symbols of Simper's "Linear Trapezoidal Integrated SVF".
pub(super) struct Crossover {
    subwoofers: Vec<usize>,
    /// For each four channels.
    states: Vec<[f32x4; 4]>,
}

impl Crossover {
    pub fn new(subwoofers: Vec<usize>, channels: usize) -> Self {
        Self { subwoofers, states: vec![[f32x4::ZERO; 4]; channels.div_ceil(4)] }
    }

    /// The channels come in fours. The frequency is a share of the sample rate.
    pub fn run(&mut self, channels: &mut [Block], frequency: f32) {
        if self.subwoofers.is_empty() {
            return;
        }
        // Bass from several cabinets adds in phase.
        let (mut bass, share) = (Block::SILENT, 1.0 / self.subwoofers.len() as f32);
        channels.iter().for_each(|channel| bass.add(channel, share, share));
        self.subwoofers.iter().for_each(|&channel| channels[channel] = bass);

        let g = libm::tanf(PI * frequency);
        let a1 = 1.0 / (1.0 + g * (g + SQRT_2));
        let [a1, a2, a3] = [a1, g * a1, g * g * a1].map(f32x4::splat);
        for (group, (blocks, state)) in channels.as_chunks_mut::<4>().0.iter_mut().zip(&mut self.states).enumerate() {
            let high = f32x4::from_array(from_fn(|lane| f32::from(!self.subwoofers.contains(&(4 * group + lane)))));
            let (m1, m2) = (high * -SQRT_2, f32x4::ONE - high * 2.0);
            let section = |v0: f32x4, ic1: &mut f32x4, ic2: &mut f32x4| {
                let v3 = v0 - *ic2;
                let (v1, v2) = (a1 * *ic1 + a2 * v3, *ic2 + a2 * *ic1 + a3 * v3);
                (*ic1, *ic2) = (v1 + v1 - *ic1, v2 + v2 - *ic2);
                high * v0 + m1 * v1 + m2 * v2
            };
            let [mut a, mut b, mut c, mut d] = *state;
            filter_four(blocks, |x| section(section(x, &mut a, &mut b), &mut c, &mut d));
            *state = [a, b, c, d].map(|lanes| f32x4::from_array(lanes.to_array().map(flushed)));
        }
    }
}
