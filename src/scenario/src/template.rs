use crate::FactId;
use crate::keyword::{Keyword, keywords};

/// Several ways to say one thing. Empty if nothing is said.
pub type Wording = Vec<Template>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template(pub Vec<Piece>);

impl Template {
    /// The language's code and the rest, if what is between two brackets is of the form `fr: …` or `pt-br: …`.
    pub fn foreign_passage(inside: &str) -> Option<(&str, &str)> {
        let (code, passage) = inside.split_once(": ")?;
        let is_code = (2..=3).contains(&code.split('-').next()?.len())
            && code.starts_with(|letter: char| letter.is_ascii_lowercase())
            && code.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-'));
        is_code.then_some((code, passage.trim()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Choice(Vec<Template>),
    Variable(Variable),
    /// The speaker's belief about a fact, which hearers then share.
    Says(FactId),
    /// Takes `article` when it is new to the speaker, and "the" once it has been mentioned.
    Noun {
        article: String,
        noun: String,
    },
    /// Ends the words that carry one act.
    Break,
}

keywords!(Variable "variable" {
    /// The honorific of a superior, or else what the partner is called.
    Sir "sir",
    You "you",
    Partner "partner",
    MySign "my-sign",
    YourSign "your-sign",
    Task "task",
    Doing "doing",
    Order "order",
    Done "done",
    Refusal "refusal",
    Why "why",
    Crew "crew",
    Kind "kind",
    Place "place",
    Responsible "responsible",
    Authority "authority",
    Reason "reason",
    Need "need",
    Proposal "proposal",
    AwaitedCrew "awaited-crew",
    Awaited "awaited",
    Answer "answer",
    Question "question",
    Facts "facts",
    Belief "belief",
    /// What is at stake in the speaker's strongest unpleasant feeling, and who is held to blame for it.
    Worry "worry",
    Culprit "culprit",
    /// A sound that has startled the speaker since it last spoke.
    Noise "noise",
    /// The third person or the thing that the talk is about.
    Other "other",
    /// Where a thing is to be put.
    Where "where",
    /// The partner's points.
    Points "points",
    /// The first and second blanks of a stock phrase.
    First "1",
    Second "2",
});

keywords!(
    /// A small piece of wording from which reasons and answers are built.
    Stock "stock phrase" {
    Enables "enables",
    Precedes "precedes",
    Helps "helps",
    Needs "needs",
    Lacks "lacks",
    Undoes "undoes",
    Abandons "abandons",
    Wants "wants",
    Ordered "ordered",
    Saw "saw",
    Told "told",
    Shorthanded "shorthanded",
    OneBusy "one-busy",
    SeveralBusy "several-busy",
    Idle "idle",
    Everyone "everyone",
    And "and",
    Myself "myself",
    /// Wraps a belief that has gone stale.
    Stale "stale",
    /// Opens the reply of someone who is rattled.
    Hesitation "hesitation",
});

keywords!(
    /// A sound of the voice that has no words.
    Vocal "sound of the voice" {
    Sigh "sigh",
    Gasp "gasp",
    Sob "sob",
    Groan "groan",
});

impl Vocal {
    /// What is between two brackets, as in `[sigh]` or `[Sighs]`.
    pub fn written(inside: &str) -> Option<Self> {
        Self::parse(inside.to_lowercase().trim_end_matches('s')).ok()
    }
}
