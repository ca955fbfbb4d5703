//! The unit of work, and the vectorised loops over it.

use wide::f32x4;

/// Frames mixed at a time. Gains are ramped across it.
pub(super) const BLOCK: usize = 240;
pub(super) const QUADS: usize = BLOCK / 4;
/// A filter's state is cleared below this. Left to decay it would become subnormal, which processors are very slow at.
const NEGLIGIBLE: f32 = 1e-12;

/// One channel.
#[derive(Clone, Copy)]
pub(super) struct Block(pub [f32x4; QUADS]);

impl Block {
    pub const SILENT: Self = Self([f32x4::ZERO; QUADS]);

    pub fn samples(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn samples_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// Adds another at a gain that moves evenly from one value to the other.
    pub fn add(&mut self, other: &Self, from: f32, to: f32) {
        if from == to {
            let gain = f32x4::splat(to);
            self.0.iter_mut().zip(&other.0).for_each(|(sum, &quad)| *sum += gain * quad);
        } else {
            let (start, change) = (f32x4::splat(from), f32x4::splat(to - from));
            for ((sum, &quad), &share) in self.0.iter_mut().zip(&other.0).zip(&RAMP.0) {
                *sum += (start + change * share) * quad;
            }
        }
    }

    pub fn scale(&mut self, from: f32, to: f32) {
        let (start, change) = (f32x4::splat(from), f32x4::splat(to - from));
        self.0.iter_mut().zip(&RAMP.0).for_each(|(quad, &share)| *quad *= start + change * share);
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(f32x4::ZERO, |peak, quad| peak.fast_max(quad.abs())).reduce_max()
    }

    pub fn power(&self) -> f32 {
        // Three sums side by side, so that the additions need not wait for each other.
        let mut sums = [f32x4::ZERO; 3];
        for &[a, b, c] in self.0.as_chunks::<3>().0 {
            sums = [sums[0] + a * a, sums[1] + b * b, sums[2] + c * c];
        }
        (sums[0] + sums[1] + sums[2]).reduce_add() / BLOCK as f32
    }
}

/// From just over 0 to 1.
pub(super) static RAMP: Block = {
    let (mut quads, mut quad) = ([f32x4::ZERO; QUADS], 0);
    while quad < QUADS {
        let (first, length) = ((4 * quad) as f32, BLOCK as f32);
        quads[quad] = f32x4::from_array([
            (first + 1.0) / length,
            (first + 2.0) / length,
            (first + 3.0) / length,
            (first + 4.0) / length,
        ]);
        quad += 1;
    }
    Block(quads)
};

/// The four samples from this one on.
#[inline(always)]
pub(super) fn quad_at(samples: &[f32], at: usize) -> f32x4 {
    let four = &samples[at..at + 4];
    f32x4::from_array([four[0], four[1], four[2], four[3]])
}

/// Runs a recursive filter over four channels at once. `step` gets one frame, with a channel in each lane.
#[inline(always)]
pub(super) fn filter_four([a, b, c, d]: &mut [Block; 4], mut step: impl FnMut(f32x4) -> f32x4) {
    for quad in 0..QUADS {
        let [w, x, y, z] = f32x4::transpose([a.0[quad], b.0[quad], c.0[quad], d.0[quad]]);
        [a.0[quad], b.0[quad], c.0[quad], d.0[quad]] = f32x4::transpose([step(w), step(x), step(y), step(z)]);
    }
}

pub(super) fn flushed(state: f32) -> f32 {
    if state.abs() > NEGLIGIBLE { state } else { 0.0 }
}

/// The recent past of one channel.
pub(super) struct DelayLine {
    samples: Vec<f32>,
    /// Where the next block goes.
    end: usize,
}

impl DelayLine {
    pub fn new(longest_frames: usize) -> Self {
        Self { samples: vec![0.0; (longest_frames + BLOCK).next_multiple_of(BLOCK)], end: 0 }
    }

    pub fn push(&mut self, block: &Block) {
        self.samples[self.end..][..BLOCK].copy_from_slice(block.samples());
        self.end = (self.end + BLOCK) % self.samples.len();
    }

    /// The block that ended this many frames before the newest did.
    pub fn read(&self, frames: usize, block: &mut Block) {
        let length = self.samples.len();
        let start = (self.end + length - BLOCK - frames.min(length - BLOCK)) % length;
        let (early, late) = block.samples_mut().split_at_mut(BLOCK.min(length - start));
        early.copy_from_slice(&self.samples[start..][..early.len()]);
        late.copy_from_slice(&self.samples[..late.len()]);
    }

    pub fn clear(&mut self) {
        self.samples.fill(0.0);
    }
}
