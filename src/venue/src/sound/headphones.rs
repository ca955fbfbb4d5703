use std::fmt;
use std::path::PathBuf;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use textfile::Spanned;

use super::{CALIBRATION_DB, Layout, channel_from_zero, optional};
use crate::checker::Checker;

#[derive(Clone, Debug, PartialEq)]
pub struct Headphones {
    /// The device's channels, from 0: left, then right.
    pub channels: [usize; 2],
    /// Only if it is not the venue's own.
    pub device: Option<String>,
    /// Head-related impulse responses, relative to the venue's folder.
    pub sofa: Option<PathBuf>,
    /// What a meter reads of the test noise in one ear cup.
    pub calibration_db: Option<f32>,
}

impl Default for Headphones {
    fn default() -> Self {
        Self { channels: [0, 1], device: None, sofa: None, calibration_db: None }
    }
}

/// `true`, `false` or a table.
pub(super) enum Worn {
    Plainly(bool),
    With(WrittenHeadphones),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct WrittenHeadphones {
    channels: Option<Spanned<Vec<Spanned<usize>>>>,
    device: Option<Spanned<String>>,
    sofa: Option<Spanned<String>>,
    calibration_db: Option<Spanned<f32>>,
}

// An untagged enum would lose the places of the keys, and the hints for misspelt ones.
impl<'de> Deserialize<'de> for Worn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Worn;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("true, false or a table")
            }

            fn visit_bool<E>(self, worn: bool) -> Result<Worn, E> {
                Ok(Worn::Plainly(worn))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Worn, A::Error> {
                WrittenHeadphones::deserialize(MapAccessDeserializer::new(map)).map(Worn::With)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

pub(super) fn check(
    written: Option<&Spanned<Worn>>,
    layout: &Layout,
    venue_device: Option<&str>,
    checker: &mut Checker,
) -> Option<Headphones> {
    let alone = *layout == Layout::Headphones;
    let Some(written) = written else { return alone.then(Headphones::default) };
    let keys = match written.get_ref() {
        Worn::With(keys) => keys,
        &Worn::Plainly(worn) => {
            let cause = if worn {
                "the first two channels can feed headphones or loudspeakers, not both; \
                 write `headphones = { channels = [LEFT, RIGHT] }` or `headphones = { device = \"NAME\" }`"
            } else {
                "without headphones, list the `loudspeakers`"
            };
            if worn != alone {
                checker.refuse(written.span(), cause);
            }
            return alone.then(Headphones::default);
        }
    };
    let mut headphones = Headphones {
        device: (keys.device.as_ref().map(|device| checker.name("device", device)))
            .filter(|device| Some(device.as_str()) != venue_device),
        sofa: keys.sofa.as_ref().map(|path| checker.name("sofa", path).into()),
        calibration_db: optional(checker, "calibration-db", &keys.calibration_db, CALIBRATION_DB),
        ..Headphones::default()
    };
    if let Some(channels) = &keys.channels {
        match &channels.get_ref()[..] {
            [left, right] if left.get_ref() != right.get_ref() => {
                headphones.channels = [left, right].map(|ear| channel_from_zero(checker, "channels", ear));
            }
            _ => checker.refuse(channels.span(), "`channels` must be two different numbers: left, then right"),
        }
    }
    let taken = layout.device_channels().into_iter().find(|channel| headphones.channels.contains(channel));
    if let Some(channel) = taken.filter(|_| headphones.device.is_none()) {
        let cause = format!(
            "channel {} feeds a loudspeaker; give the headphones other `channels` or a `device`",
            channel.wrapping_add(1)
        );
        checker.refuse(keys.channels.as_ref().map_or(written.span(), Spanned::span), cause);
    }
    Some(headphones)
}
