use glam::Vec3;

/// SplitMix64, so that a seed gives the same model everywhere.
#[derive(Clone, Debug)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(u64::from(seed))
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Up to this much either side of 0.
    pub fn spread(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.unit() < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f32) as usize]
    }

    /// Of unit length.
    pub fn direction(&mut self) -> Vec3 {
        let (height, (sin, cos)) = (self.spread(1.0), self.between(0.0, std::f32::consts::TAU).sin_cos());
        let level = (1.0 - height * height).sqrt();
        Vec3::new(cos * level, height, sin * level)
    }
}
