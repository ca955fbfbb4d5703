//! A sound as its author writes it. docs/sounds.md describes each key.

use std::ops::Range;

use serde::Deserialize;
use textfile::Spanned;
use venue::Bus;

const MAX_LAYERS: usize = 32;
const MAX_POINTS: usize = 256;

/// A number that is refused, at its own line, if it is out of range or NaN.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Within<const LOW: i32, const HIGH: i32>(pub f32);

impl<const LOW: i32, const HIGH: i32> TryFrom<f32> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        let is_inside = (LOW as f32..=HIGH as f32).contains(&value);
        is_inside.then_some(Self(value)).ok_or_else(|| format!("expected a number from {LOW} to {HIGH}, found {value}"))
    }
}

type Seconds = Within<0, 60>;
type Hertz = Within<10, 20_000>;
type Share = Within<0, 1>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Definition {
    #[serde(default, rename = "loop")]
    pub looping: bool,
    #[serde(default)]
    pub bus: Bus,
    #[serde(default)]
    pub width: Within<0, 200>,
    #[serde(default)]
    pub pitch_per_speed: Share,
    pub file: Option<Spanned<String>>,
    seconds: Option<Seconds>,
    #[serde(default)]
    layer: Vec<Spanned<Layer>>,
    #[serde(default)]
    echoes: Vec<(Seconds, Share)>,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    File(String),
    Recipe(Recipe),
}

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub seconds: f32,
    pub layers: Vec<Layer>,
    pub echoes: Vec<(Seconds, Share)>,
}

/// White noise, or with `tone` a pitch, which then goes through the rest in this order.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Layer {
    pub tone: Option<Tone>,
    pub vowels_hz: Option<Within<0, 50>>,
    pub pulses: Option<Pulses>,
    pub swell: Option<Swell>,
    pub copies: Option<Within<1, 32>>,
    pub envelope: Vec<(Seconds, Share)>,
    pub band_hz: Option<(Hertz, Hertz)>,
    pub level_db: Within<-80, 20>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Tone {
    pub hz: Hertz,
    pub harmonics: Option<Within<1, 64>>,
    #[serde(default)]
    pub waver_semitones: Within<0, 24>,
    pub waver_hz: Option<Within<0, 50>>,
    #[serde(default)]
    pub spread_semitones: Within<0, 24>,
    #[serde(default)]
    pub glide_semitones: Within<-48, 48>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Pulses {
    pub hz: Within<0, 200>,
    pub at_s: Vec<Seconds>,
    pub attack_s: Seconds,
    pub decay_s: Seconds,
    pub jitter: Share,
    pub vary_db: Within<0, 60>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Swell {
    pub hz: Within<0, 200>,
    pub depth_db: Within<0, 120>,
}

impl Definition {
    pub fn check(self, name: Range<usize>) -> Result<Origin, (Range<usize>, String)> {
        if let Some(file) = self.file {
            return match (self.seconds, self.layer.len() + self.echoes.len()) {
                (None, 0) => Ok(Origin::File(file.into_inner())),
                _ => Err((file.span(), "give a `file` or a recipe (`seconds`, `layer`, `echoes`), not both".into())),
            };
        }
        let seconds = self.seconds.map_or(0.0, |seconds| seconds.0);
        if self.layer.is_empty() || seconds < 0.01 {
            return Err((name, "give a `file`, or `seconds` (0.01 or more) and at least one `layer`".into()));
        }
        if self.layer.len().max(self.echoes.len()) > MAX_LAYERS {
            return Err((name, format!("a sound has at most {MAX_LAYERS} layers and {MAX_LAYERS} echoes")));
        }
        if let Some(fault) = self.layer.iter().find_map(|layer| Some((layer.span(), layer.get_ref().fault(seconds)?))) {
            return Err(fault);
        }
        let layers = self.layer.into_iter().map(Spanned::into_inner).collect();
        Ok(Origin::Recipe(Recipe { seconds, layers, echoes: self.echoes }))
    }
}

impl Recipe {
    pub fn seconds_of_layers(&self) -> f32 {
        self.seconds * self.layers.iter().map(|layer| layer.copies.map_or(1.0, |copies| copies.0)).sum::<f32>()
    }
}

impl Layer {
    fn fault(&self, seconds: f32) -> Option<String> {
        let pulse_times = self.pulses.as_ref().map_or(&[][..], |pulses| &pulses.at_s);
        let mut times = pulse_times.iter().chain(self.envelope.iter().map(|(time, _)| time));
        Some(if self.band_hz.is_some_and(|(low, high)| low.0 >= high.0) {
            "`band-hz` must be [low, high]".into()
        } else if self.envelope.len().max(pulse_times.len()) > MAX_POINTS {
            format!("`envelope` and `at-s` have at most {MAX_POINTS} points")
        } else if !self.envelope.is_sorted_by(|a, b| a.0.0 < b.0.0) {
            "the times of an `envelope` must rise".into()
        } else if let Some(late) = times.find(|time| time.0 > seconds) {
            format!("{} s is after the sound's end at {seconds} s", late.0)
        } else if self.pulses.as_ref().is_some_and(|pulses| (pulses.hz.0 > 0.0) != pulses.at_s.is_empty()) {
            "`pulses` needs either `hz` or `at-s`".into()
        } else if self.pulses.as_ref().is_some_and(|pulses| pulses.decay_s.0 == 0.0) {
            "`pulses` needs a `decay-s` above 0".into()
        } else {
            return None;
        })
    }
}
