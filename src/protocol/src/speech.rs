use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Id, Prosody, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Effort {
    #[default]
    Normal,
    Raised,
    Loud,
    Shout,
}

/// Numbers the clauses that the exercise asks for, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ClauseId(pub u32);

/// The exercise asks for a clause to be synthesised. The answer is [`crate::InputKind::Clause`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClauseRequest {
    pub clause: ClauseId,
    pub who: Id,
    /// The name of a voice definition.
    pub voice: Id,
    /// As it is to be pronounced, with its punctuation.
    pub text: String,
    pub effort: Effort,
    #[serde(default)]
    pub prosody: Prosody,
    #[serde(default)]
    pub kind: ClauseKind,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClauseKind {
    #[default]
    English,
    /// In the language with this code.
    Foreign(Id),
    /// No words: the text names a sound, such as a sigh.
    Vocal,
    /// The instructor has spoken it. Whoever gave this number to [`crate::Instruction::Speak`] has the sound.
    Take(u32),
}

/// A word, or a phoneme in IPA, timed from the start of its clause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedText {
    pub text: String,
    pub start: Time,
    pub end: Time,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClauseTiming {
    pub duration: Time,
    /// One for each word of the request's text, where words are parted by white space.
    pub words: Vec<TimedText>,
}
