//! What the way from a source to a listener does to each band.

use glam::Vec3;

use crate::spectrum::{BANDS, Spectrum};
use crate::{NEAREST_M, OBSTRUCTION_DB, Path};

/// At 20 °C and 70% humidity (ISO 9613), with the thirds between the octaves interpolated.
pub(crate) const AIR_DB_PER_KM: [f32; BANDS] =
    [0.5, 0.7, 1.1, 1.5, 2.1, 2.8, 3.4, 4.1, 5.0, 6.1, 7.4, 9.0, 12.3, 16.8, 22.9, 34.2, 51.2, 76.6];
/// The band that a wall shades by [`OBSTRUCTION_DB`]. Lower ones bend round it better.
pub(crate) const SHADED_AS_A_WHOLE: f32 = 5.0;
pub(crate) const SHADE_DB_PER_BAND: f32 = 0.8;
/// What is lost straight behind a mouth, and behind a listener's head, in the lowest and the highest band.
pub(crate) const BEHIND_MOUTH_DB: (f32, f32) = (2.0, 15.0);
const BEHIND_EARS_DB: (f32, f32) = (0.0, 4.0);

/// A head, or with no facing a source that sounds alike in all directions.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub position: Vec3,
    /// A unit vector.
    pub facing: Option<Vec3>,
}

impl End {
    /// From 0 straight ahead to 1 straight behind.
    pub fn turned_from(self, other: Self) -> f32 {
        self.facing
            .map_or(0.0, |facing| (1.0 - facing.dot((other.position - self.position).normalize_or(facing))) / 2.0)
    }
}

/// What reaches the listener of a source that has this spectrum at 1 m.
pub fn at_listener(stage: &stage::Stage, at_one_metre: Spectrum, source: End, listener: End) -> Spectrum {
    let path = Path::between(stage, source.position, listener.position);
    let distance_m = path.distance_m.max(NEAREST_M);
    let (mouth, ears) = (source.turned_from(listener), listener.turned_from(source));
    Spectrum(std::array::from_fn(|band| {
        let across = |(low, high): (f32, f32)| low + (high - low) * band as f32 / (BANDS - 1) as f32;
        let shade_db = OBSTRUCTION_DB + SHADE_DB_PER_BAND * (band as f32 - SHADED_AS_A_WHOLE);
        let loss_db = AIR_DB_PER_KM[band] * (distance_m - 1.0) / 1000.0
            + if path.obstructed { shade_db } else { 0.0 }
            + mouth * across(BEHIND_MOUTH_DB)
            + ears * across(BEHIND_EARS_DB);
        at_one_metre.0[band] * crate::spectrum::power_of_db(-loss_db) / (distance_m * distance_m)
    }))
}

#[cfg(test)]
mod tests {
    use stage::{Block, Stage};

    use super::*;

    fn losses_db(stage: &Stage, distance_m: f32, facing: Vec3) -> [f32; BANDS] {
        let source = End { position: Vec3::new(0.0, 1.6, -distance_m), facing: Some(facing) };
        let listener = End { position: Vec3::Y * 1.6, facing: Some(-Vec3::Z) };
        at_listener(stage, Spectrum([1e9; BANDS]), source, listener).to_db().map(|level_db| 90.0 - level_db)
    }

    #[test]
    fn distance_air_walls_and_a_turned_back_each_take_their_share() {
        let open = Stage::default();
        let walled =
            Stage { blocks: vec![Block::new(Vec3::new(0.0, 0.0, -5.0), Vec3::splat(4.0), 0.0)], ..Stage::default() };
        let near = |losses_db: [f32; BANDS], band: usize, expected_db: f32| {
            assert!((losses_db[band] - expected_db).abs() < 0.1, "{losses_db:?}")
        };
        near(losses_db(&open, 10.0, Vec3::Z), 0, 20.0);
        near(losses_db(&open, 1001.0, Vec3::Z), 8, 65.0);
        near(losses_db(&open, 1001.0, Vec3::Z), 14, 82.9);
        near(losses_db(&walled, 10.0, Vec3::Z), 5, 30.0);
        near(losses_db(&open, 1.0, -Vec3::Z), 17, 15.0);
    }
}
