/// From 0 to 1, and always the same for one seed and draw. Each seed has 16 draws of its own.
#[inline]
pub(crate) fn chance(seed: u64, draw: u64) -> f32 {
    stage::maths::random_share(0, seed.wrapping_mul(16).wrapping_add(draw))
}
