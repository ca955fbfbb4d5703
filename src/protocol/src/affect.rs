use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Id;

/// Each from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mood {
    pub pleasure: f32,
    pub arousal: f32,
    pub dominance: f32,
}

/// What a character lets show, which may be less than it feels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Demeanour {
    /// For the face.
    pub emotion: Option<Id>,
    /// This and the rest run from 0 to 1.
    pub intensity: f32,
    /// How tight the body is held.
    pub tension: f32,
    /// How quick and wide its movements are; 0.5 is usual.
    pub energy: f32,
    /// How far it sags.
    pub slump: f32,
    /// How large, quick and direct its personality makes its movements; 0.5 is usual.
    pub size: f32,
    pub pace: f32,
    pub directness: f32,
    /// How long it has been kept waiting.
    pub impatience: f32,
}

impl Default for Demeanour {
    fn default() -> Self {
        let (none, usual) = (0.0, 0.5);
        Self {
            emotion: None,
            intensity: none,
            tension: none,
            energy: usual,
            slump: none,
            size: usual,
            pace: usual,
            directness: usual,
            impatience: none,
        }
    }
}

/// How a voice departs from its usual self. All are 0 when it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Prosody {
    /// The share by which it is faster.
    pub haste: f32,
    pub pitch_semitones: f32,
    /// From 0 to 1.
    pub tremor: f32,
    /// From −1, breathy, to 1, pressed.
    pub tension: f32,
    /// From −1, a monotone, to 1, a wide melody.
    pub liveliness: f32,
    /// From 0 to 1: how much it is an order.
    pub command: f32,
}
