use std::f32::consts::TAU;

use protocol::{Id, Time};

use crate::motion::{Clock, scramble};

/// One person's own clock, so that a crowd does not breathe, blink or step as one.
pub(crate) struct Rhythm {
    seconds: f64,
    seed: u64,
}

impl Rhythm {
    pub fn new(id: &Id, t: Time) -> Self {
        let seed = Clock::seed_of(id);
        let pace = 0.94 + 0.12 * fraction(seed);
        Self { seconds: t.seconds() * pace + 100.0 * fraction(scramble(seed)), seed }
    }

    /// How far through a cycle of about this rate it is, from 0 to 1.
    pub fn cycle(&self, rate_hz: f32) -> f32 {
        (self.seconds * f64::from(rate_hz)).fract() as f32
    }

    /// Swings between −1 and 1.
    pub fn wave(&self, rate_hz: f32) -> f32 {
        (self.cycle(rate_hz) * TAU).sin()
    }

    /// From 0, open, to 1, shut. One blink falls somewhere in each span, so the gaps are uneven.
    pub fn blink(&self) -> f32 {
        const SPAN_S: f64 = 4.0;
        const HALF_BLINK_S: f64 = 0.1;
        let place = fraction(scramble(self.seed ^ (self.seconds / SPAN_S) as u64));
        let middle_s = 0.3 + place * (SPAN_S - 0.6);
        (1.5 * (1.0 - (self.seconds % SPAN_S - middle_s).abs() / HALF_BLINK_S)).clamp(0.0, 1.0) as f32
    }
}

fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}
