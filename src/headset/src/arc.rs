//! The arc that aims a teleport: the flight of something thrown from the hand.

use glam::Vec3;
use protocol::{Colour, Pose};
use render::Aid;

/// It carries about 9 m at best.
const THROW_M_PER_S: f32 = 8.8;
const GRAVITY_M_PER_S2: f32 = 9.81;
const SEGMENTS: u32 = 16;
const RING_RADIUS_M: f32 = 0.3;
const FREE: Colour = Colour([120, 220, 255]);
const BLOCKED: Colour = Colour([235, 70, 60]);

pub(crate) struct Arc {
    from: Vec3,
    velocity: Vec3,
    flight_s: f32,
}

impl Arc {
    pub fn thrown_by(hand: &Pose) -> Self {
        let (from, velocity) = (hand.position, hand.forward() * THROW_M_PER_S);
        let falling = (velocity.y.powi(2) + 2.0 * GRAVITY_M_PER_S2 * from.y.max(0.0)).sqrt();
        Self { from, velocity, flight_s: (velocity.y + falling) / GRAVITY_M_PER_S2 }
    }

    fn at(&self, share: f32) -> Vec3 {
        let t = share * self.flight_s;
        self.from + self.velocity * t - Vec3::Y * GRAVITY_M_PER_S2 * t * t / 2.0
    }

    pub fn landing(&self) -> Vec3 {
        self.at(1.0).with_y(0.0)
    }

    pub fn aids(&self, is_free: bool) -> Vec<Aid> {
        let colour = if is_free { FREE } else { BLOCKED };
        let point = |index: u32| self.at(index as f32 / SEGMENTS as f32);
        let beams = (0..SEGMENTS).map(|index| Aid::Beam { from: point(index), to: point(index + 1), colour });
        let ring = Aid::Ring { centre: self.landing().with_y(0.03), radius: RING_RADIUS_M, colour };
        beams.chain(is_free.then_some(ring)).collect()
    }
}
