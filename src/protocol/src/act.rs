use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Id;

/// What an utterance does, such as `{"act": "order", "topic": "paint-fence", "crews": ["crew-2"]}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Act {
    pub act: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub topic: Option<Id>,
    /// How many performers, where they are not named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// Arguments, under the names of the scenario's own slots.
    #[serde(flatten)]
    pub slots: BTreeMap<Id, Vec<Id>>,
}

impl Act {
    pub fn new(act: &str) -> Self {
        Self { act: act.into(), ..Self::default() }
    }

    pub fn about(act: &str, topic: &Id) -> Self {
        Self { topic: Some(topic.clone()), ..Self::new(act) }
    }
}

/// A run of an utterance's words, counted from 0, where words are parted by white space. `end` is excluded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// One way to take some of an utterance's words, found without regard to context.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reading {
    pub act: Act,
    pub span: Span,
    /// From 0 to 100: how well the words fit.
    pub score: u32,
}

/// Everything that an utterance could mean. Readings with overlapping spans are rivals; each hearer chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Readings {
    /// Those called by name.
    pub to: Vec<Id>,
    pub readings: Vec<Reading>,
}
