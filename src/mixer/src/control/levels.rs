use acoustics::gain_of_db;
use venue::Sound;

use crate::audio::NOMINAL_RMS;
use crate::setup::Outlet;

/// Without a calibration, normal speech from 2 m plays at −36 dBFS, and nothing averages over −16 dBFS.
pub(crate) const ASSUMED_FULL_SCALE_DB: f32 = 92.0;
/// Room for peaks above the highest average.
const CREST_DB: f32 = 16.0;
/// Levels are true to life up to this far below the top.
const KNEE_DB: f32 = 12.0;
const RECOVERY_DB_PER_S: f32 = 6.0;
/// A bang masks everything from here on. Only a share of the rest counts, so that the scene soon comes back after it.
const BANG: (f32, f32) = (90.0, 0.25);
/// However far the scene was turned down, it starts to come back from no further than this below what is needed.
const DEEPEST_LAG_DB: f32 = 24.0;
/// Air itself carries no more.
pub(super) const HIGHEST_DB: f32 = 194.0;

/// Maps modelled levels into what an outlet may play. All sources are turned down together, so what masks what stays.
pub(super) struct Levels {
    /// From dB SPL to dBFS.
    offset_db: f32,
    /// What the sum of all sources approaches, however loud they are.
    top_db: f32,
    turned_down_db: f32,
}

impl Levels {
    pub fn new(sound: &Sound, outlet: &Outlet) -> Self {
        let full_scale_db = outlet.full_scale_db().unwrap_or(ASSUMED_FULL_SCALE_DB);
        let ceiling_db = outlet.full_scale_db().map_or(f32::INFINITY, |_| sound.ceiling_dba);
        let top_db = ceiling_db.min(full_scale_db - CREST_DB) - sound.gain_db.max(0.0);
        Self { offset_db: sound.gain_db - full_scale_db, top_db, turned_down_db: 0.0 }
    }

    /// Takes the sum of all sources at the listener, and the time since the last call.
    pub fn follow(&mut self, total_db: f32, elapsed_s: f32) {
        let over_db = (total_db - (self.top_db - KNEE_DB)).max(0.0);
        let needed_db = over_db - KNEE_DB * (1.0 - libm::expf(-over_db / KNEE_DB));
        let recovering_db = self.turned_down_db - RECOVERY_DB_PER_S * elapsed_s;
        self.turned_down_db = needed_db.max(recovering_db.min(needed_db + DEEPEST_LAG_DB));
    }

    /// For a clip that has this level at the listener.
    pub fn gain(&self, level_db: f32) -> f32 {
        gain_of_db(level_db - self.turned_down_db + self.offset_db) / NOMINAL_RMS
    }
}

/// How much is taken off a sound that does not loop, and has this level at the listener.
pub(super) fn softening_db(level_db: f32) -> f32 {
    (level_db - BANG.0).max(0.0) * (1.0 - BANG.1)
}
