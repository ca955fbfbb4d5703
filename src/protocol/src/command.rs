use serde::{Deserialize, Serialize};

use crate::{Control, Effort, Id, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    Ready,
    Running,
    Paused,
    Ended,
}

/// What the console and OSC can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
pub enum Command {
    /// Starts the exercise, or carries on after a pause or an emergency stop.
    Start,
    Pause,
    /// Ends the exercise and closes its recording.
    Stop,
    /// The emergency stop: silences the room and pauses.
    Panic,
    Cue {
        cue: Id,
    },
    /// Keeps the director from firing a cue, or with `all` any cue.
    Hold {
        cue: Id,
    },
    /// Undoes `Hold`.
    Release {
        cue: Id,
    },
    /// Typed words, taken as the trainee's.
    Say {
        text: String,
        #[serde(default)]
        effort: Effort,
    },
    /// A block of BML 1.0 for a character.
    Bml {
        who: Id,
        bml: String,
    },
    /// The push-to-talk key.
    Talk {
        down: bool,
    },
    /// The trainee's own devices.
    Control(Control),
    /// Sets the gain of one of the mixer's buses.
    Fader {
        bus: Id,
        gain_db: f32,
    },
    /// Moves a review to this moment.
    Seek {
        t: Time,
    },
}
