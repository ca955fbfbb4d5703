mod buses;
mod headphones;
mod loudspeakers;
mod microphone;

use std::ops::RangeInclusive;

use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;
pub use buses::{Bus, FADER_DB, PerBus};
pub use headphones::Headphones;
pub use loudspeakers::{LOUDSPEAKER_DELAY_MS, LOUDSPEAKER_DISTANCE_M, Loudspeaker, TRIM_DB};
pub(crate) use microphone::WrittenMicrophone;
pub use microphone::{Microphone, MicrophoneInput, MicrophoneMode};

pub const MAX_CHANNELS: usize = 64;
pub const CALIBRATION_DB: RangeInclusive<f32> = 40.0..=110.0;
pub const PICTURE_DELAY_MS: RangeInclusive<f32> = -200.0..=300.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// False if no output device is to be opened. The layout still shapes sound files.
    pub play: bool,
    /// Without a name: JACK if a server is running, and otherwise the system's default.
    pub device: Option<String>,
    pub gain_db: f32,
    pub layout: Layout,
    /// There whenever the layout is headphones, and also when they are worn among loudspeakers.
    pub headphones: Option<Headphones>,
    /// Below this the subwoofers play, if there are any.
    pub crossover_hz: f32,
    /// What a meter reads of the test noise from the layout. Without it, no level in the room is known.
    pub calibration_db: Option<f32>,
    /// On the A-weighted level, averaged over a second.
    pub ceiling_dba: f32,
    pub ceiling_peak_db: f32,
    /// How much longer the picture takes to reach the trainee than the sound does.
    pub picture_delay_ms: f32,
    pub buses_db: PerBus<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// Left, then right.
    Headphones,
    /// At least one is not a subwoofer.
    Loudspeakers(Vec<Loudspeaker>),
}

impl Layout {
    pub fn mono() -> Self {
        Self::Loudspeakers(vec![Loudspeaker::at(0.0, 0.0)])
    }

    pub fn stereo() -> Self {
        Self::Loudspeakers(vec![Loudspeaker::at(30.0, 0.0), Loudspeaker::at(-30.0, 0.0)])
    }

    pub fn channels(&self) -> usize {
        match self {
            Self::Headphones => 2,
            Self::Loudspeakers(loudspeakers) => loudspeakers.len(),
        }
    }

    /// None for headphones.
    pub fn loudspeakers(&self) -> &[Loudspeaker] {
        match self {
            Self::Headphones => &[],
            Self::Loudspeakers(loudspeakers) => loudspeakers,
        }
    }

    /// The device's channel, from 0, of each loudspeaker.
    pub fn device_channels(&self) -> Vec<usize> {
        self.loudspeakers().iter().enumerate().map(|(index, one)| one.channel.unwrap_or(index)).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenSound {
    play: Option<bool>,
    device: Option<Spanned<String>>,
    gain_db: Option<Spanned<f32>>,
    headphones: Option<Spanned<headphones::Worn>>,
    loudspeakers: Option<Spanned<Vec<Spanned<loudspeakers::WrittenLoudspeaker>>>>,
    crossover_hz: Option<Spanned<f32>>,
    calibration_db: Option<Spanned<f32>>,
    ceiling_dba: Option<Spanned<f32>>,
    ceiling_peak_db: Option<Spanned<f32>>,
    picture_delay_ms: Option<Spanned<f32>>,
    #[serde(default)]
    buses: buses::WrittenBuses,
}

impl WrittenSound {
    pub fn check(&self, checker: &mut Checker) -> Sound {
        let layout = match &self.loudspeakers {
            Some(written) => Layout::Loudspeakers(loudspeakers::check(written, checker)),
            None => Layout::Headphones,
        };
        let device = self.device.as_ref().map(|device| checker.name("device", device));
        Sound {
            play: self.play.unwrap_or(true),
            gain_db: optional(checker, "gain-db", &self.gain_db, -60.0..=20.0).unwrap_or(0.0),
            headphones: headphones::check(self.headphones.as_ref(), &layout, device.as_deref(), checker),
            crossover_hz: optional(checker, "crossover-hz", &self.crossover_hz, 40.0..=250.0).unwrap_or(80.0),
            calibration_db: optional(checker, "calibration-db", &self.calibration_db, CALIBRATION_DB),
            ceiling_dba: optional(checker, "ceiling-dba", &self.ceiling_dba, 60.0..=100.0).unwrap_or(85.0),
            ceiling_peak_db: optional(checker, "ceiling-peak-db", &self.ceiling_peak_db, 80.0..=135.0).unwrap_or(115.0),
            picture_delay_ms: optional(checker, "picture-delay-ms", &self.picture_delay_ms, PICTURE_DELAY_MS)
                .unwrap_or(0.0),
            buses_db: self.buses.check(checker),
            device,
            layout,
        }
    }
}

fn optional(
    checker: &mut Checker,
    key: &str,
    written: &Option<Spanned<f32>>,
    range: RangeInclusive<f32>,
) -> Option<f32> {
    written.as_ref().map(|value| checker.within(key, value, range))
}

/// Files count channels from 1, as the sockets of a sound card do.
fn channel_from_zero(checker: &mut Checker, key: &str, written: &Spanned<usize>) -> usize {
    checker.within(key, written, 1..=MAX_CHANNELS).wrapping_sub(1)
}
