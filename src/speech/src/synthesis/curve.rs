/// The value on straight lines between points whose first numbers rise. It is level beyond their ends.
pub fn along(points: &[(f32, f32)], x: f32) -> f32 {
    let next = points.partition_point(|point| point.0 <= x);
    match (points.get(next.wrapping_sub(1)), points.get(next)) {
        (Some(a), Some(b)) => a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0),
        (a, b) => a.or(b).map_or(0.0, |point| point.1),
    }
}

/// The same numbers from −1 to 1 for the same seed.
pub struct Noise(pub u32);

impl Noise {
    pub fn draw(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (self.0 ^ (self.0 >> 15)).wrapping_mul(277_803_737) as i32 as f32 / i32::MAX as f32
    }
}
