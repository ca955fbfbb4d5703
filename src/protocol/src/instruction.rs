use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Readings, Time};

/// What an instructor does to a running exercise, beyond firing and holding cues.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "instruction", rename_all = "kebab-case")]
pub enum Instruction {
    /// Fires a cue so long from now. With no time, it is called off.
    Schedule {
        cue: Id,
        after: Option<Time>,
    },
    /// Nobody can fire a disabled cue, the instructor included.
    Disable {
        cue: Id,
        disabled: bool,
    },
    /// Plays a sound, sends a vehicle or sets off an explosion at a point on the ground.
    Place {
        kind: Placeable,
        what: Option<Id>,
        x: f32,
        z: f32,
    },
    Set {
        fact: Id,
        value: Id,
    },
    /// Changes one trait of a character's temperament.
    Temper {
        who: Id,
        quality: Id,
        value: f32,
    },
    /// A character that is taken over goes on perceiving, and makes no choice until it is handed back.
    TakeOver {
        who: Id,
        taken: bool,
    },
    /// A character or a radio station says this, by default to the trainee.
    Speak {
        who: Id,
        to: Option<Id>,
        text: String,
        readings: Readings,
        /// The number of a recording of the instructor's voice, which is played in place of synthesis.
        take: Option<u32>,
    },
    /// A character that is taken over says one of the lines of its [`crate::MindView::lines`].
    Choose {
        who: Id,
        line: u32,
    },
    /// Brings a character into the exercise, or takes it out.
    Cast {
        who: Id,
        present: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Placeable {
    Sound,
    Vehicle,
    Explosion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MarkKind {
    Bookmark,
    Note,
    Rating,
}

/// A way in which the machine, and not the trainee, held the exercise up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HitchKind {
    /// The recogniser doubted or lost the words, or the instructor corrected them.
    Misheard,
    /// Sound, the microphone or the picture failed.
    Dropout,
    /// The words waited for the instructor's approval.
    Held,
}
