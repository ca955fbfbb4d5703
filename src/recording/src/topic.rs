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
}

impl Topic {
    /// In the order of declaration, so that `topic as usize` indexes it.
    pub const ALL: [Self; 10] = [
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
        }
    }

    /// The name and text of its JSON schema.
    pub fn schema(self) -> (&'static str, &'static str) {
        match self {
            Self::Header => ("cyclorama.Header", include_str!("../schemas/header.json")),
            Self::Stage => ("cyclorama.Stage", include_str!("../schemas/stage.json")),
            Self::Inputs => ("cyclorama.Input", include_str!("../schemas/input.json")),
            Self::Events => ("cyclorama.Event", include_str!("../schemas/event.json")),
            Self::Keyframes | Self::Motion => ("cyclorama.Frame", include_str!("../schemas/frame.json")),
            Self::Clauses => ("cyclorama.Clause", include_str!("../schemas/clause.json")),
            Self::Utterances => ("cyclorama.Utterance", include_str!("../schemas/utterance.json")),
            Self::Blocks => ("cyclorama.Block", include_str!("../schemas/block.json")),
            Self::Exposure => ("cyclorama.Exposure", include_str!("../schemas/exposure.json")),
        }
    }
}
