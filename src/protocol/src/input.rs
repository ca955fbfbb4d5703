use serde::{Deserialize, Serialize};

use crate::{ClauseId, ClauseTiming, Control, Effort, HitchKind, Id, Instruction, MarkKind, Readings, Screen, Time};

/// Something from outside that the exercise takes in. The inputs and the seed decide all that happens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The step that takes it in.
    pub t: Time,
    pub source: Source,
    /// Whose words or movement this is, where it is anyone's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Id>,
    #[serde(flatten)]
    pub kind: InputKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Microphone,
    Console,
    Osc,
    Window,
    Script,
    Synthesiser,
    /// A browser from which someone plays a role.
    Seat,
    /// The program itself, as on `--start` or a signal.
    System,
}

/// A block's `locomotion`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    pub to: Id,
    /// From the block's start.
    pub after: Time,
    pub runs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum InputKind {
    Start,
    Pause,
    Stop,
    Panic,
    Cue {
        cue: Id,
    },
    /// Holds or releases one cue, or with `all` every cue.
    Hold {
        cue: Id,
        held: bool,
    },
    /// The role's voice has begun. It has the floor until `Utterance` or `VoiceEnded`.
    VoiceOnset,
    /// The voice turned out to hold no words.
    VoiceEnded,
    Utterance {
        text: String,
        readings: Readings,
        effort: Effort,
        /// How long the words take to say.
        duration: Time,
        /// True if the words are over, as after recognition or typing; false if they begin now, as in a script.
        finished: bool,
    },
    /// The answer to a [`crate::ClauseRequest`]. Without a timing the clause has no sound, and an estimate stands in.
    Clause {
        clause: ClauseId,
        timing: Option<ClauseTiming>,
    },
    Look {
        target: Id,
    },
    Point {
        target: Id,
    },
    /// The role handles a thing, such as a switch.
    Use {
        target: Id,
    },
    Goto {
        target: Id,
    },
    /// A BML block for a character, from outside. It has been solved, which gave its length and its speech.
    Behave {
        who: Id,
        bml: String,
        lasts: Time,
        speech: Vec<crate::TimedText>,
        /// Whether it ends the character's other blocks, and the line that it is speaking.
        #[serde(default)]
        replaces: bool,
        #[serde(default)]
        goes: Option<Errand>,
    },
    /// The role's head, turned to this yaw and pitch in the world.
    Head {
        yaw_deg: f32,
        pitch_deg: f32,
    },
    Control(Control),
    Screen(Screen),
    /// Before the start, asks for the scenario's opening drive. Without it the trainee is there already.
    DriveIn,
    Instruction(Instruction),
    /// Becomes an event, and changes nothing.
    Mark {
        mark: MarkKind,
        text: String,
        rating: Option<u8>,
    },
    /// Becomes an event, and changes nothing.
    Hitch {
        hitch: HitchKind,
        text: String,
        delay: Time,
    },
    /// A person takes the role over from its agent.
    Join {
        name: Option<String>,
    },
    /// The person hands the role to its agent, which has perceived all that they did.
    Leave,
    /// Words from a seat. The others hear them in the role's voice, or from the recording with the number `take`.
    Line {
        text: String,
        readings: Readings,
        take: Option<u32>,
    },
    /// What the characters call the trainee, in place of the scenario's own name and form of address.
    Introduce {
        name: Option<String>,
        address: Option<String>,
    },
}
