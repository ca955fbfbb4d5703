use crate::minds::MindChanges;
use crate::schema::flat;

/// Attachments are named with one of these in front.
pub const SCENARIO_PREFIX: &str = "scenario/";
pub const VENUE_PREFIX: &str = "venue/";

pub const NANOS_PER_MILLI: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Header,
    Stage,
    Inputs,
    Events,
    Keyframes,
    Motion,
    Clauses,
    Utterances,
    Blocks,
    Exposure,
    Explanations,
    Minds,
}

impl Topic {
    /// In the order of declaration, so that `topic as usize` indexes it.
    pub const ALL: [Self; 12] = [
        Self::Header,
        Self::Stage,
        Self::Inputs,
        Self::Events,
        Self::Keyframes,
        Self::Motion,
        Self::Clauses,
        Self::Utterances,
        Self::Blocks,
        Self::Exposure,
        Self::Explanations,
        Self::Minds,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|topic| topic.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Header => "/header",
            Self::Stage => "/stage",
            Self::Inputs => "/inputs",
            Self::Events => "/events",
            Self::Keyframes => "/keyframes",
            Self::Motion => "/motion",
            Self::Clauses => "/clauses",
            Self::Utterances => "/utterances",
            Self::Blocks => "/blocks",
            Self::Exposure => "/exposure",
            Self::Explanations => "/explanations",
            Self::Minds => "/minds",
        }
    }

    /// The name and text of its JSON schema.
    pub fn schema(self) -> (&'static str, String) {
        let made = |name, make: fn(&str) -> String| (name, make(name));
        match self {
            Self::Header => made("cyclorama.Header", flat::<crate::Header>),
            Self::Stage => ("cyclorama.Stage", include_str!("../schemas/stage.json").into()),
            Self::Inputs => ("cyclorama.Input", include_str!("../schemas/input.json").into()),
            Self::Events => made("cyclorama.Event", flat::<protocol::Event>),
            Self::Keyframes | Self::Motion => ("cyclorama.Frame", include_str!("../schemas/frame.json").into()),
            Self::Clauses => ("cyclorama.Clause", include_str!("../schemas/clause.json").into()),
            Self::Utterances => ("cyclorama.Utterance", include_str!("../schemas/utterance.json").into()),
            Self::Blocks => ("cyclorama.Block", include_str!("../schemas/block.json").into()),
            Self::Exposure => made("cyclorama.Exposure", flat::<crate::Exposure>),
            Self::Explanations => made("cyclorama.Explanation", flat::<protocol::Explanation>),
            Self::Minds => made("cyclorama.Minds", flat::<MindChanges>),
        }
    }
}
