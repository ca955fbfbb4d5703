use glam::Vec3;
use stage::maths::random_share;

/// A seed gives the same model everywhere.
#[derive(Clone, Debug)]
pub struct Dice {
    seed: u64,
    thrown: u64,
}

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self { seed: seed.into(), thrown: 0 }
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.thrown += 1;
        random_share(self.seed, self.thrown - 1)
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
