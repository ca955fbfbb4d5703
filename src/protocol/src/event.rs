use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Act, Effort, HitchKind, Id, MarkKind, Mood, Phase, ShowValue, Time};

/// Something that happened in the exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    /// Counts from 0.
    pub n: u64,
    pub t: Time,
    #[serde(flatten)]
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum EventKind {
    Phase {
        phase: Phase,
    },
    /// Sent as the line starts, as planned.
    Speech {
        who: Id,
        to: Vec<Id>,
        text: String,
        acts: Vec<Act>,
        effort: Effort,
        duration: Time,
        /// Whether the line goes over the radio.
        radio: bool,
        /// Why the speaker says it, in plain words.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        /// What the speaker lets show.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        emotion: Option<Id>,
        /// The code of the language that it is spoken in, unless that is English. `text` is then the caption.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        language: Option<Id>,
        /// Whether the trainee's words are in doubt, so that they are checked before they are acted on.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unsure: bool,
    },
    /// Bystanders who could not make out a line that has just ended. For an addressee there is `unheard`.
    Missed {
        who: Vec<Id>,
        from: Id,
    },
    /// A sound of the voice with no words, such as a sigh.
    Vocal {
        who: Id,
        sound: Id,
    },
    /// Something that the instructor did to the exercise, other than firing a cue.
    Intervention {
        /// The name of the [`crate::Instruction`].
        instruction: Id,
        /// The cue, fact or character that it concerns.
        subject: Option<Id>,
        text: String,
    },
    /// What came of a line that the instructor improvised. With no hearers or no beliefs, it changed nothing.
    Informed {
        from: Id,
        who: Vec<Id>,
        beliefs: Vec<String>,
    },
    /// The instructor's bookmark, note or rating from 1 to 5.
    Mark {
        mark: MarkKind,
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rating: Option<u8>,
    },
    /// The machine has cost the trainee this much time, up to now.
    Hitch {
        hitch: HitchKind,
        text: String,
        delay: Time,
    },
    /// A cue sends an OSC message to the room's other equipment.
    Show {
        address: String,
        values: Vec<ShowValue>,
    },
    /// An addressee could not make a line out.
    Unheard {
        who: Id,
        from: Id,
        intelligibility: f32,
    },
    Interrupted {
        who: Id,
        said: String,
    },
    Attention {
        who: Id,
        target: Id,
    },
    /// A sign given without words.
    Signal {
        who: Id,
        signal: Signal,
    },
    Task {
        task: Id,
        state: TaskState,
        who: Vec<Id>,
    },
    /// A fact of the world has a new value.
    Fact {
        fact: Id,
        value: Id,
    },
    /// Sent when the strongest feeling of this kind changes markedly. It is over at 0.
    Emotion {
        who: Id,
        emotion: Id,
        intensity: f32,
        /// The goal, event and person, in plain words.
        cause: String,
        goal: Id,
        event: Id,
        person: Id,
    },
    Coping {
        who: Id,
        strategy: Id,
        cause: String,
    },
    Mood {
        who: Id,
        #[serde(flatten)]
        mood: Mood,
    },
    /// What one character thinks of another, from −1 to 1.
    Regard {
        who: Id,
        toward: Id,
        regard: f32,
    },
    /// Two people have come to stand together, or have ceased to.
    Alliance {
        who: Vec<Id>,
        formed: bool,
        cause: String,
    },
    /// Someone's points have changed, and are now these.
    Score {
        who: Id,
        points: i32,
    },
    /// A thing has been put down.
    Placed {
        thing: Id,
        who: Id,
        x: f32,
        z: f32,
        /// Where, in words.
        text: String,
    },
    /// A person has taken a role, or has left it to its agent.
    Seat {
        who: Id,
        taken: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    /// Someone under stress starts a task badly.
    Slip {
        who: Id,
        task: Id,
        cause: String,
    },
    Cue {
        cue: Id,
        by: Firer,
    },
    /// Conduct that the instructor should see, such as an unlawful order.
    Flag {
        who: Id,
        topic: Id,
        text: String,
    },
    Ending {
        ending: Id,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TaskState {
    /// It is authorised, and someone has taken it on.
    Ordered,
    Started,
    Done,
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Firer {
    Director,
    Instructor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Signal {
    /// A listener shows that it follows.
    Nod,
    /// Someone who is kept waiting shows that it wants to speak.
    TurnRequest,
    /// A listener shows that it cannot hear.
    CupEar,
}
