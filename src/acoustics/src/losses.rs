//! The losses of [`crate::at_listener`] taken apart, for a mixer to turn into gains and filters.

use crate::propagation::{AIR_DB_PER_KM, BEHIND_MOUTH_DB, SHADE_DB_PER_BAND, SHADED_AS_A_WHOLE};
use crate::spectrum::BANDS;
use crate::{NEAREST_M, OBSTRUCTION_DB};

pub const SPEED_OF_SOUND_M_PER_S: f32 = 343.0;

/// All but what the listener's own head takes off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Losses {
    /// The same in every band.
    pub spreading_db: f32,
    /// What a wall and a turned back take off the lowest band, and how much more off the highest. Between them the
    /// loss grows evenly.
    pub bass_db: f32,
    pub tilt_db: f32,
    air_km: f32,
}

impl Losses {
    /// `shade` is 1 behind a block and 0 in the open. `turned` is [`crate::End::turned_from`].
    pub fn new(distance_m: f32, shade: f32, turned: f32) -> Self {
        let distance_m = distance_m.max(NEAREST_M);
        Self {
            spreading_db: 20.0 * libm::log10f(distance_m),
            bass_db: shade * (OBSTRUCTION_DB - SHADE_DB_PER_BAND * SHADED_AS_A_WHOLE) + turned * BEHIND_MOUTH_DB.0,
            tilt_db: shade * SHADE_DB_PER_BAND * (BANDS - 1) as f32 + turned * (BEHIND_MOUTH_DB.1 - BEHIND_MOUTH_DB.0),
            air_km: (distance_m - 1.0) / 1000.0,
        }
    }

    pub fn air_db(&self, band: usize) -> f32 {
        AIR_DB_PER_KM[band] * self.air_km
    }

    pub fn in_band_db(&self, band: usize) -> f32 {
        self.spreading_db + self.bass_db + self.tilt_db * band as f32 / (BANDS - 1) as f32 + self.air_db(band)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use stage::{Block, Stage};

    use super::*;
    use crate::{End, Spectrum, at_listener};

    #[test]
    fn the_parts_add_up_to_what_characters_hear_by() {
        let stage =
            Stage { blocks: vec![Block::new(Vec3::new(0.0, 0.0, -5.0), Vec3::splat(4.0), 0.0)], ..Stage::default() };
        let listener = End { position: Vec3::Y, facing: None };
        for (distance_m, shade, facing) in [(0.2, 0.0, Vec3::Z), (2.0, 0.0, Vec3::X), (300.0, 1.0, Vec3::NEG_Z)] {
            let source = End { position: Vec3::new(0.0, 1.0, -distance_m), facing: Some(facing) };
            let losses = Losses::new(distance_m, shade, source.turned_from(listener));
            let heard_db = at_listener(&stage, Spectrum([1e15; BANDS]), source, listener).to_db();
            assert!((0..BANDS).all(|band| (150.0 - heard_db[band] - losses.in_band_db(band)).abs() < 0.01));
        }
    }
}
