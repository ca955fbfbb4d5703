//! Curves and chances.

/// From 0 at `from` to 1 at `to`, which may be the smaller.
#[inline]
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// From 0 to 1, and always the same for one seed and draw. It is the finaliser of SplitMix64.
#[inline]
pub(crate) fn chance(seed: u64, draw: u64) -> f32 {
    let mut bits = (seed.wrapping_mul(16).wrapping_add(draw + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f32 / (1 << 24) as f32
}
