//! What the installer's page asks for, and is answered. The page's types are generated from these.

use display::Pattern;
use remote::Route;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use venue::Tuning;

use super::sound_check::Signal;

pub fn installation_route() -> Route {
    Route::of_adjustments::<Action, Installation>()
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum Action {
    Look,
    Show(Pattern),
    Play(Signal),
    Tune {
        projector: usize,
        tuning: Tuning,
        gesture: Option<u64>,
    },
    Grid {
        projector: usize,
        size: [usize; 2],
    },
    /// A number of the venue's `[sound]`, by its dotted path from there. Null takes it away.
    Set {
        key: String,
        value: Option<f32>,
        gesture: Option<u64>,
    },
    /// What a meter reads of the noise.
    Reading {
        loudspeaker: usize,
        level_db: f32,
    },
    Undo,
    Save,
}

/// Every request is answered with all of it, a refused one too.
#[derive(Serialize, JsonSchema)]
pub struct Installation {
    pub venue: String,
    pub file: String,
    pub unsaved: bool,
    pub can_undo: bool,
    pub notices: Vec<String>,
    pub showing: Pattern,
    pub playing: Signal,
    pub projectors: Vec<Projector>,
    pub loudspeakers: Vec<Loudspeaker>,
    pub calibration_db: Option<f32>,
    pub picture_delay_ms: f32,
}

#[derive(Serialize, JsonSchema)]
pub struct Projector {
    pub name: String,
    pub size: [u32; 2],
    pub tuning: Tuning,
}

#[derive(Serialize, JsonSchema)]
pub struct Loudspeaker {
    pub name: String,
    /// An ear of the headphones has none.
    pub keys: Option<LoudspeakerKeys>,
    pub reading_db: Option<f32>,
}

/// Named as in the venue's file.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct LoudspeakerKeys {
    pub distance: Option<f32>,
    pub trim_db: f32,
    pub delay_ms: f32,
}
