use std::time::{Duration, Instant};

use anyhow::Result;
use protocol::{Id, Time};
use remote::Standing;
use speech::{Endpointer, MicrophoneMode};

use crate::live::Notices;
use crate::live::effort::EffortGauge;

const QUIETEST_LEVEL_DB: f32 = -90.0;
/// A live microphone's own hiss is above this.
const DEAD_PEAK_DB: f32 = -85.0;
const CLIPPED_PEAK_DB: f32 = -0.2;
/// Slower than a room's reverberation dies away, in decibels a second.
const LOUDNESS_FALLS: f32 = 40.0;
/// A voice that is this much louder at another microphone is its wearer's.
const NEIGHBOUR_S_LEAD_DB: f32 = 6.0;
const PEAK_HELD: Duration = Duration::from_secs(5);

/// One trainee's microphone.
pub struct Ear {
    pub role: Option<Id>,
    pub endpointer: Endpointer,
    pub gauge: EffortGauge,
    /// Of the latest samples.
    pub level_db: Option<f32>,
    pub mode: MicrophoneMode,
    /// What was last read, unless it is the trainee's.
    pub samples: Vec<f32>,
    /// It rises with the level at once, and falls slowly.
    pub loudness_db: f32,
    /// A microphone may come back at another rate.
    rate_hz: u32,
    allowed_pause: Time,
    peak: (f32, Instant),
}

impl Ear {
    pub fn new(input: &venue::MicrophoneInput, mode: MicrophoneMode, pause_ms: u32, rate_hz: u32) -> Result<Self> {
        let (mut endpointer, allowed_pause) = (Endpointer::new(rate_hz, mode)?, Time::from_millis(pause_ms.into()));
        endpointer.allow_pauses_of(allowed_pause);
        Ok(Self {
            role: input.role.as_deref().map(Id::from),
            endpointer,
            gauge: EffortGauge::new(input.normal_level_db),
            level_db: None,
            mode,
            samples: Vec::new(),
            loudness_db: QUIETEST_LEVEL_DB,
            rate_hz,
            allowed_pause,
            peak: (0.0, Instant::now()),
        })
    }

    pub fn follow_rate(&mut self, rate_hz: u32) -> Result<(), speech::Error> {
        if self.rate_hz != rate_hz {
            (self.endpointer, self.rate_hz) = (Endpointer::new(rate_hz, self.mode)?, rate_hz);
            self.endpointer.allow_pauses_of(self.allowed_pause);
        }
        Ok(())
    }

    /// Takes what they have played since the last call, and its rate.
    pub fn follow_loudspeakers(&mut self, played: Option<&(Vec<f32>, u32)>, notices: &mut Notices) {
        if let Some(Err(cause)) = played.map(|(played, rate_hz)| self.endpointer.push_played(played, *rate_hz)) {
            notices.add(format!("Echo is not cancelled: {cause}"));
        }
    }

    pub fn meter(&mut self, samples: &[f32]) {
        let Some(peak) = samples.iter().map(|sample| sample.abs()).reduce(f32::max) else { return };
        let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
        let level_db = (10.0 * power.log10()).max(QUIETEST_LEVEL_DB);
        self.level_db = Some(level_db.round());
        self.loudness_db = level_db.max(self.loudness_db - LOUDNESS_FALLS * samples.len() as f32 / self.rate_hz as f32);
        if peak >= self.peak.0 || self.peak.1.elapsed() > PEAK_HELD {
            self.peak = (peak, Instant::now());
        }
    }

    /// Takes the loudness of the loudest microphone that is listened to.
    pub fn overhears(&self, loudest_db: f32) -> bool {
        self.mode == MicrophoneMode::Open && loudest_db > self.loudness_db + NEIGHBOUR_S_LEAD_DB
    }

    pub fn standing(&self) -> (Standing, String) {
        match 20.0 * self.peak.0.log10() {
            ..DEAD_PEAK_DB => (Standing::Warning, "is silent: is it plugged in, and not muted?".into()),
            CLIPPED_PEAK_DB.. => (Standing::Warning, "is clipping: turn its gain down".into()),
            peak_db => (Standing::Good, format!("peaks at {peak_db:.0} dB")),
        }
    }
}
