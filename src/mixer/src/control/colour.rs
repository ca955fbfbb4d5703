//! Fits the engine's filters to the losses that characters hear by.

use std::f64::consts::TAU;

use acoustics::{BANDS, CENTRES_HZ, Losses, gain_of_db};

/// The low-pass is matched to the air where that takes off this much, or else in the highest band.
const MATCHED_AT_DB: f32 = 7.0;

/// For each of the two shelves, which share the tilt.
pub(super) fn treble(tilt_db: f32) -> f32 {
    gain_of_db(-tilt_db / 2.0)
}

/// The pole of each of the two low-pass sections.
pub(super) fn air(losses: &Losses, sample_rate: u32) -> f32 {
    let (hz, loss_db) = match (1..BANDS).find(|&band| losses.air_db(band) > MATCHED_AT_DB) {
        None => (CENTRES_HZ[BANDS - 1], losses.air_db(BANDS - 1)),
        Some(band) => {
            let share = (MATCHED_AT_DB - losses.air_db(band - 1)) / (losses.air_db(band) - losses.air_db(band - 1));
            (CENTRES_HZ[band - 1] + share.max(0.0) * (CENTRES_HZ[band] - CENTRES_HZ[band - 1]), MATCHED_AT_DB)
        }
    };
    if loss_db < 0.01 {
        return 0.0;
    }
    // One section has the power gain g = (1 − a)² / (1 − 2a cos ω + a²), which is solved for a.
    let g = f64::from(gain_of_db(-loss_db));
    let cos = libm::cos(TAU * (f64::from(hz) / f64::from(sample_rate)).min(0.5));
    let b = (1.0 - g * cos) / (1.0 - g);
    (b - (b * b - 1.0).sqrt()) as f32
}
