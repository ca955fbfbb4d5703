use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Deserialize, Serialize};
use textfile::Spanned;

use super::optional;
use crate::checker::Checker;

/// At the bottom of this range a bus is silent.
pub const FADER_DB: RangeInclusive<f32> = -60.0..=12.0;

/// A group of sounds with one fader and one meter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bus {
    Voices,
    Radio,
    #[default]
    Effects,
    Ambience,
}

impl Bus {
    pub const ALL: [Self; 4] = [Self::Voices, Self::Radio, Self::Effects, Self::Ambience];

    pub fn name(self) -> &'static str {
        ["voices", "radio", "effects", "ambience"][self as usize]
    }
}

/// In the order of [`Bus::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerBus<T>(pub [T; 4]);

impl<T> Index<Bus> for PerBus<T> {
    type Output = T;

    fn index(&self, bus: Bus) -> &T {
        &self.0[bus as usize]
    }
}

impl<T> IndexMut<Bus> for PerBus<T> {
    fn index_mut(&mut self, bus: Bus) -> &mut T {
        &mut self.0[bus as usize]
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct WrittenBuses {
    voices_db: Option<Spanned<f32>>,
    radio_db: Option<Spanned<f32>>,
    effects_db: Option<Spanned<f32>>,
    ambience_db: Option<Spanned<f32>>,
}

impl WrittenBuses {
    pub fn check(&self, checker: &mut Checker) -> PerBus<f32> {
        let written = PerBus([&self.voices_db, &self.radio_db, &self.effects_db, &self.ambience_db]);
        PerBus(
            Bus::ALL.map(|bus| optional(checker, &format!("{}-db", bus.name()), written[bus], FADER_DB).unwrap_or(0.0)),
        )
    }
}
