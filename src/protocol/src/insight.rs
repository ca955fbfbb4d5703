//! What an instructor can see inside the exercise. It is already worded, so a recording of it needs no scenario.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Mood};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct MindView {
    pub who: Id,
    pub mood: Mood,
    /// The strongest first.
    pub feelings: Vec<FeelingView>,
    pub coping: Option<String>,
    /// What it means to see done, in order.
    pub plan: Vec<StepView>,
    /// What it owes others, such as an answer or a promised task.
    pub obligations: Vec<String>,
    pub beliefs: Vec<BeliefView>,
    pub temperament: Vec<Quality>,
    pub taken_over: bool,
    /// What it could say now, while it is taken over.
    pub lines: Vec<OfferedLine>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FeelingView {
    pub emotion: Id,
    pub intensity: f32,
    pub cause: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StepView {
    pub task: Id,
    pub label: String,
    /// Such as "under way" or "waits for an order".
    pub standing: String,
    pub why: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BeliefView {
    pub fact: Id,
    /// What it believes, or what it does not know.
    pub text: String,
    /// How it came to know.
    pub source: String,
    /// None where it has no belief.
    pub is_true: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Quality {
    pub quality: Id,
    pub value: f32,
    /// The least and the most that it may be.
    pub range: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OfferedLine {
    /// It stays the same for as long as the line is on offer.
    pub line: u32,
    pub text: String,
    /// Whether the character would have said it by itself.
    pub intended: bool,
}

/// Why the event with this number came about: the nearest reason first, each answering one more "why?".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Explanation {
    pub event: u64,
    pub reasons: Vec<String>,
}

/// Someone or something on the map. North, which is up, is −z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Figure {
    pub id: Id,
    pub label: String,
    pub kind: FigureKind,
    pub x: f32,
    pub z: f32,
    pub yaw_deg: f32,
    /// The group that it belongs to, such as its crew.
    pub group: Option<Id>,
    /// The task that it is doing.
    pub task: Option<Id>,
    pub speaking: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FigureKind {
    Trainee,
    /// It has a mind.
    Character,
    #[default]
    Extra,
    Vehicle,
    Thing,
}

/// A fact of the world, with the values that an instructor can give it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FactView {
    pub fact: Id,
    pub label: String,
    pub value: Id,
    pub values: Vec<Choice>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    pub id: Id,
    pub label: String,
}

/// A value of an OSC message that a cue sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ShowValue {
    Switch(bool),
    Whole(i32),
    Number(f32),
    Text(String),
}
