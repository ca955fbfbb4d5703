use acoustics::{SPEED_OF_SOUND_M_PER_S, gain_of_db};
use venue::{LOUDSPEAKER_DELAY_MS, LOUDSPEAKER_DISTANCE_M, MAX_CHANNELS, Sound};

use crate::audio::NOMINAL_RMS;
use crate::control::ASSUMED_FULL_SCALE_DB;
use crate::setup::Outlet;

pub(crate) const LONGEST_DELAY_S: f32 =
    *LOUDSPEAKER_DELAY_MS.end() / 1000.0 + *LOUDSPEAKER_DISTANCE_M.end() / SPEED_OF_SOUND_M_PER_S;
/// Normal speech from half a metre.
const INTERCOM_DB: f32 = 68.0;

/// What an installer may change while an outlet plays.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// For each loudspeaker, with its distance allowed for.
    pub gains: [f32; MAX_CHANNELS],
    pub delays_s: [f32; MAX_CHANNELS],
    pub crossover_hz: f32,
    pub full_scale_db: Option<f32>,
    pub ceiling_dba: f32,
    pub ceiling_peak_db: f32,
    pub intercom_gain: f32,
}

impl Tuning {
    pub fn new(sound: &Sound, outlet: &Outlet) -> Self {
        let loudspeakers = outlet.layout.loudspeakers();
        let furthest_m = loudspeakers.iter().filter_map(|one| one.distance_m).reduce(f32::max).unwrap_or(1.0);
        let (mut gains, mut delays_s) = ([1.0; MAX_CHANNELS], [0.0; MAX_CHANNELS]);
        for ((gain, delay_s), one) in gains.iter_mut().zip(&mut delays_s).zip(loudspeakers) {
            let distance_m = one.distance_m.unwrap_or(furthest_m);
            *gain = gain_of_db(one.trim_db) * distance_m / furthest_m;
            *delay_s =
                (one.delay_ms / 1000.0 + (furthest_m - distance_m) / SPEED_OF_SOUND_M_PER_S).min(LONGEST_DELAY_S);
        }
        let intercom_dbfs = INTERCOM_DB + sound.gain_db - outlet.full_scale_db().unwrap_or(ASSUMED_FULL_SCALE_DB);
        Self {
            gains,
            delays_s,
            crossover_hz: sound.crossover_hz,
            full_scale_db: outlet.full_scale_db(),
            ceiling_dba: sound.ceiling_dba,
            ceiling_peak_db: sound.ceiling_peak_db,
            intercom_gain: gain_of_db(intercom_dbfs) / NOMINAL_RMS,
        }
    }
}
