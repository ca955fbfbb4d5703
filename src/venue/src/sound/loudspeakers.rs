use std::ops::RangeInclusive;

use glam::Vec3;
use protocol::direction_of_yaw;
use serde::Deserialize;
use textfile::Spanned;

use super::{MAX_CHANNELS, channel_from_zero, optional};
use crate::checker::Checker;

pub const LOUDSPEAKER_DISTANCE_M: RangeInclusive<f32> = 0.2..=30.0;
pub const LOUDSPEAKER_DELAY_MS: RangeInclusive<f32> = 0.0..=100.0;
pub const TRIM_DB: RangeInclusive<f32> = -40.0..=12.0;
/// Panning cannot tell closer loudspeakers apart, so such a pair is taken for a slip.
const LEAST_SEPARATION_DEG: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loudspeaker {
    pub azimuth_deg: f32,
    pub elevation_deg: f32,
    /// A subwoofer takes no part in panning, so its direction is not used.
    pub subwoofer: bool,
    /// The device's channel, from 0. Without one, it is the loudspeaker's place in the list.
    pub channel: Option<usize>,
    /// From the trainee's head. Nearer loudspeakers are delayed and turned down to match the furthest.
    pub distance_m: Option<f32>,
    pub trim_db: f32,
    pub delay_ms: f32,
}

impl Loudspeaker {
    pub fn at(azimuth_deg: f32, elevation_deg: f32) -> Self {
        Self { azimuth_deg, elevation_deg, ..Self::default() }
    }

    /// The unit vector from the head: −Z is ahead, −X to the left and Y up.
    pub fn direction(&self) -> Vec3 {
        let tilt = direction_of_yaw(self.elevation_deg);
        direction_of_yaw(self.azimuth_deg) * -tilt.z + Vec3::Y * -tilt.x
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct WrittenLoudspeaker {
    azimuth_deg: Option<Spanned<f32>>,
    elevation_deg: Option<Spanned<f32>>,
    #[serde(default)]
    subwoofer: bool,
    channel: Option<Spanned<usize>>,
    distance: Option<Spanned<f32>>,
    trim_db: Option<Spanned<f32>>,
    delay_ms: Option<Spanned<f32>>,
}

pub(super) fn check(written: &Spanned<Vec<Spanned<WrittenLoudspeaker>>>, checker: &mut Checker) -> Vec<Loudspeaker> {
    if let Some(extra) = written.get_ref().get(MAX_CHANNELS) {
        checker.refuse(extra.span(), format!("a venue has at most {MAX_CHANNELS} loudspeakers"));
    }
    let (mut loudspeakers, mut channels) = (Vec::<Loudspeaker>::new(), Vec::new());
    for (index, entry) in written.get_ref().iter().take(MAX_CHANNELS).enumerate() {
        let keys = entry.get_ref();
        let loudspeaker = Loudspeaker {
            azimuth_deg: checker.azimuth(keys.azimuth_deg.as_ref()),
            elevation_deg: checker.elevation(keys.elevation_deg.as_ref()),
            subwoofer: keys.subwoofer,
            channel: keys.channel.as_ref().map(|channel| channel_from_zero(checker, "channel", channel)),
            distance_m: optional(checker, "distance", &keys.distance, LOUDSPEAKER_DISTANCE_M),
            trim_db: optional(checker, "trim-db", &keys.trim_db, TRIM_DB).unwrap_or(0.0),
            delay_ms: optional(checker, "delay-ms", &keys.delay_ms, LOUDSPEAKER_DELAY_MS).unwrap_or(0.0),
        };
        let is_twin = |other: &Loudspeaker| {
            !other.subwoofer && other.direction().distance(loudspeaker.direction()) < LEAST_SEPARATION_DEG.to_radians()
        };
        if !keys.subwoofer && keys.azimuth_deg.is_none() {
            checker.refuse(entry.span(), "a loudspeaker needs `azimuth-deg`, or `subwoofer = true`");
        } else if !keys.subwoofer
            && let Some(twin) = loudspeakers.iter().position(is_twin)
        {
            checker.refuse(entry.span(), format!("this loudspeaker is in the same direction as number {}", twin + 1));
        }
        let channel = loudspeaker.channel.unwrap_or(index);
        if let Some(twin) = channels.iter().position(|&other| other == channel) {
            checker.refuse(entry.span(), format!("this loudspeaker is on the same channel as number {}", twin + 1));
        }
        channels.push(channel);
        loudspeakers.push(loudspeaker);
    }
    if loudspeakers.iter().all(|loudspeaker| loudspeaker.subwoofer) {
        checker.refuse(written.span(), "`loudspeakers` needs at least one that is not a subwoofer");
    }
    loudspeakers
}
