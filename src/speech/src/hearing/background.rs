//! Learns, band by band, how loud the room's noise and the loudspeakers' echo are at the microphone.
//!
//! Cancelling leaves much of the echo of many loudspeakers in a reverberant room. So a sound is taken for the
//! trainee's only where it stands above what those two could account for.

use std::collections::VecDeque;

use super::bands::{Analyser, BANDS, Bands};

/// Power ratios by which a band must exceed each. Both are tracked near their usual values, and not their peaks.
const ABOVE_ECHO: f32 = 10.0;
const ABOVE_NOISE: f32 = 8.0;
/// About the last bit of 16-bit sound.
const LEAST_NOISE: f32 = 1e-11;
/// Counts are of 16 ms frames. What was played is held for as long as it may take to come back.
const SHORTEST_HOLD: usize = 14;
const HOLD_PAST_DELAY: usize = 4;
/// It then dies away as in a room with a reverberation time of 0.8 s.
const RINGING: f32 = 0.76;
/// Until it is learnt, the microphone is taken to get more than the loudspeakers are sent.
const FIRST_COUPLING: f32 = 4.0;
const COUPLINGS: std::ops::RangeInclusive<f32> = 1e-6..=1e4;
/// Steps start large, and shrink to the least over a few seconds of sound.
const FIRST_STEP_DB: f32 = 4.0;
const HALVED_AFTER: f32 = 15.0;
const LEAST_STEP_DB: f32 = 0.2;
const NOISE_STEP_DB: f32 = 0.4;
/// During an utterance the microphone says little about the room. It still counts a little, in case the room is all it is.
const PACE_WHILE_SPEAKING: f32 = 0.1;

/// What a frame holds above the background.
#[derive(Clone, Copy, Default)]
pub struct Foreground {
    pub bands: usize,
    pub power: f32,
    /// The power of the background itself.
    pub hidden: f32,
}

pub struct Background {
    heard: Analyser,
    played: Analyser,
    /// Newest first.
    on_the_way: VecDeque<Bands>,
    bands: [Band; BANDS],
}

#[derive(Clone, Copy)]
struct Band {
    smoothed: Option<f32>,
    /// The lower quartile of its power.
    noise: f32,
    ringing: f32,
    /// The upper quartile of the echo's power over `ringing`.
    coupling: f32,
    lessons: f32,
}

impl Background {
    pub fn new() -> Self {
        let band = Band { smoothed: None, noise: 1.0, ringing: 0.0, coupling: FIRST_COUPLING, lessons: 0.0 };
        Self { heard: Analyser::new(), played: Analyser::new(), on_the_way: VecDeque::new(), bands: [band; BANDS] }
    }

    /// Takes a frame of each signal, and the echo's delay in frames as far as that is known.
    pub fn push(&mut self, heard: &[f32], played: &[f32], delay: usize, is_speaking: bool) -> Foreground {
        self.on_the_way.push_front(self.played.push(played));
        self.on_the_way.truncate(SHORTEST_HOLD.max(delay + HOLD_PAST_DELAY));
        let (powers, mut foreground) = (self.heard.push(heard), Foreground::default());
        for (index, (band, power)) in self.bands.iter_mut().zip(powers).enumerate() {
            let dying = Some(band.ringing * RINGING).filter(|ringing| ringing.is_normal()).unwrap_or(0.0);
            band.ringing = self.on_the_way.iter().map(|played| played[index]).fold(dying, f32::max);
            if power > ABOVE_ECHO * band.echo() + ABOVE_NOISE * band.noise {
                foreground.bands += 1;
                foreground.power += power;
            }
            foreground.hidden += band.echo() + band.noise;
            band.learn(power.max(LEAST_NOISE), if is_speaking { PACE_WHILE_SPEAKING } else { 1.0 });
        }
        foreground
    }
}

impl Band {
    fn echo(&self) -> f32 {
        self.coupling * self.ringing
    }

    fn learn(&mut self, power: f32, pace: f32) {
        let smoothed = self.smoothed.map_or(power, |before| before + 0.3 * (power - before));
        self.smoothed = Some(smoothed);
        let noise_step_db = NOISE_STEP_DB * if power > self.noise { 0.25 * pace } else { -0.75 };
        self.noise = (self.noise * ratio(noise_step_db)).min(2.0 * smoothed).max(LEAST_NOISE);

        // An echo that the noise would hide says nothing about the coupling, unless there is more than was expected.
        let (echo, noise) = (self.echo(), 2.0 * self.noise);
        let step_db = (FIRST_STEP_DB / (1.0 + self.lessons / HALVED_AFTER)).max(LEAST_STEP_DB) * pace;
        let share = match echo > 2.0 * noise {
            true if power > echo + noise => 0.75,
            true => -0.25,
            false if self.ringing > noise && power > echo + 5.0 * noise => 0.2,
            false => return,
        };
        self.lessons += 1.0;
        self.coupling = (self.coupling * ratio(share * step_db)).clamp(*COUPLINGS.start(), *COUPLINGS.end());
    }
}

fn ratio(decibels: f32) -> f32 {
    10.0_f32.powf(decibels / 10.0)
}
