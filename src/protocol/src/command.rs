use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Act, Control, Effort, Id, Placeable, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    Ready,
    Running,
    Paused,
    Ended,
}

/// What the console and OSC can ask for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// Sets the room up for a run. What is left out stays as it is; an empty variant or trainee means none.
    Prepare {
        scenario: Option<String>,
        variant: Option<String>,
        /// An id from the roster.
        trainee: Option<String>,
        /// Whether the practice scene comes first.
        practice: Option<bool>,
        /// The role of whoever stands in the room. `lot` draws one, and an empty one means the scenario's own.
        role: Option<String>,
    },
    /// Ends whatever the room is doing, and sets the same scenario up for the roster's next trainee.
    Reset,
    /// Leaves the practice scene for the exercise.
    Skip,
    /// Ends the program.
    Quit,
    /// Fires a cue so many seconds from now.
    Schedule {
        cue: Id,
        after: Time,
    },
    Unschedule {
        cue: Id,
    },
    /// Keeps everyone from firing a cue, the instructor too.
    Disable {
        cue: Id,
    },
    Enable {
        cue: Id,
    },
    /// Plays a sound, sends a vehicle or sets off an explosion at a point of the map.
    Place {
        kind: Placeable,
        /// Which sound or vehicle.
        what: Option<Id>,
        x: f32,
        z: f32,
    },
    /// Changes a fact of the world.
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
    /// A radio station or a character says this, by default to the trainee.
    Speak {
        who: Id,
        text: String,
        to: Option<Id>,
    },
    /// A character makes no choice of its own until it is handed back.
    TakeOver {
        who: Id,
    },
    HandBack {
        who: Id,
    },
    /// A character that is taken over says one of the lines that it offers.
    Choose {
        who: Id,
        line: u32,
    },
    /// Brings a character into the exercise.
    Add {
        who: Id,
    },
    /// Takes a character out of the exercise.
    Remove {
        who: Id,
    },
    /// Hands a role that a person plays to its agent.
    Unseat {
        who: Id,
    },
    /// Gives the room's role back to whoever stands in the room.
    Reseat,
    /// While it is on, the trainee's words wait for `approve` or `discard`.
    Wizard {
        on: bool,
    },
    /// Lets waiting words take effect, with their text or their reading corrected if one is given.
    Approve {
        /// Without it, the oldest.
        utterance: Option<u32>,
        text: Option<String>,
        acts: Option<Vec<Act>>,
    },
    Discard {
        utterance: Option<u32>,
    },
    Bookmark {
        #[serde(default)]
        text: String,
    },
    Note {
        text: String,
    },
    /// From 1 to 5.
    Rate {
        rating: u8,
        #[serde(default)]
        text: String,
    },
    /// Shows a recording of the library in the room, paused at this moment.
    Review {
        recording: String,
        #[serde(default)]
        t: Time,
    },
    /// How many times faster than life a review plays.
    Speed {
        times: f32,
    },
    /// Where a review is watched from.
    View(View),
    /// Sets up a new run that goes on from this moment of a recording. It waits, paused, for `start`.
    Retry {
        recording: String,
        t: Time,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "from", rename_all = "kebab-case")]
pub enum View {
    #[default]
    Trainee,
    /// Through someone's eyes.
    Character { who: Id },
    /// From a point of the world.
    Free { x: f32, y: f32, z: f32, yaw_deg: f32, pitch_deg: f32 },
}
