//! Modelled sound levels, in dB SPL. One model decides what the loudspeakers play and what a character can hear,
//! so it gives the same result on every machine.

mod intelligibility;
mod losses;
mod propagation;
mod spectrum;

use glam::Vec3;
use protocol::Effort;
use stage::Stage;

pub use intelligibility::{UNDERSTOOD_IN_PART, UNDERSTOOD_WHOLE, intelligibility};
pub use losses::{Losses, SPEED_OF_SOUND_M_PER_S};
pub use propagation::{End, at_listener};
pub use spectrum::{BANDS, CENTRES_HZ, OCTAVES, Spectrum};

/// Closer than this a source is no longer a point, and gets no louder.
const NEAREST_M: f32 = 0.5;
/// What a wall or a house in the way takes off. Sound bends round it, so a second one takes off no more.
pub const OBSTRUCTION_DB: f32 = 10.0;
/// At 1 kHz, 20 °C and 70% humidity (ISO 9613).
const AIR_ABSORPTION_DB_PER_M: f32 = 0.005;

/// The overall level of speech at 1 m (ANSI S3.5-1997).
pub fn speech_level_db(effort: Effort) -> f32 {
    match effort {
        Effort::Normal => 62.35,
        Effort::Raised => 68.34,
        Effort::Loud => 74.85,
        Effort::Shout => 82.30,
    }
}

/// The way from a source to a listener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    pub distance_m: f32,
    pub obstructed: bool,
}

impl Path {
    pub fn between(stage: &Stage, source: Vec3, listener: Vec3) -> Self {
        // An engine or a radio inside a solid thing is that thing's sound, so the thing does not shade it.
        let obstructed = stage
            .blocks
            .iter()
            .any(|block| block.cuts(source, listener) && !block.covers(source) && !block.covers(listener));
        Self { distance_m: source.distance(listener), obstructed }
    }

    /// How far the level at the listener is below the level at 1 m.
    pub fn loss_db(&self) -> f32 {
        let distance_m = self.distance_m.max(NEAREST_M);
        let shade_db = if self.obstructed { OBSTRUCTION_DB } else { 0.0 };
        20.0 * libm::log10f(distance_m) + AIR_ABSORPTION_DB_PER_M * (distance_m - 1.0) + shade_db
    }
}

/// The level at the listener of a source that has this level at 1 m.
pub fn level_at_db(stage: &Stage, level_db: f32, source: Vec3, listener: Vec3) -> f32 {
    level_db - Path::between(stage, source, listener).loss_db()
}

/// The level of unrelated sounds heard together. That of none is minus infinity.
pub fn sum_levels_db(levels_db: impl IntoIterator<Item = f32>) -> f32 {
    let power: f64 = levels_db.into_iter().map(|level_db| libm::exp10(f64::from(level_db) / 10.0)).sum();
    (10.0 * libm::log10(power)) as f32
}

/// The factor on amplitude that changes a level by this much.
pub fn gain_of_db(change_db: f32) -> f32 {
    libm::exp10f(change_db / 20.0)
}

#[cfg(test)]
mod tests {
    use stage::Block;

    use super::*;

    const EAR: Vec3 = Vec3::new(0.0, 1.6, 0.0);

    fn level_ahead_db(stage: &Stage, distance_m: f32) -> f32 {
        level_at_db(stage, 80.0, EAR - Vec3::Z * distance_m, EAR)
    }

    #[test]
    fn level_falls_six_decibels_for_each_doubling_and_five_more_a_kilometre() {
        for (distance_m, level_db) in [(0.0, 86.02), (1.0, 80.0), (2.0, 73.97), (4.0, 67.94), (1000.0, 15.0)] {
            assert!((level_ahead_db(&Stage::default(), distance_m) - level_db).abs() < 0.02, "at {distance_m} m");
        }
    }

    #[test]
    fn a_block_shades_what_is_behind_it_but_not_what_is_in_it() {
        let house = Block::new(Vec3::new(0.0, 0.0, -10.0), Vec3::splat(4.0), 0.0);
        let stage = Stage { blocks: vec![house], ..Stage::default() };
        for (distance_m, shade_db) in [(5.0, 0.0), (10.0, 0.0), (20.0, OBSTRUCTION_DB)] {
            let lost_db = level_ahead_db(&Stage::default(), distance_m) - level_ahead_db(&stage, distance_m);
            assert!((lost_db - shade_db).abs() < 1e-3, "at {distance_m} m");
        }
    }

    #[test]
    fn levels_add_as_powers() {
        assert!((sum_levels_db([60.0, 60.0]) - 63.01).abs() < 0.01);
        assert!((sum_levels_db([90.0, 60.0]) - 90.0).abs() < 0.01);
        assert_eq!(sum_levels_db([]), f32::NEG_INFINITY);
    }
}
