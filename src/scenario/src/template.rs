use crate::FactId;
use crate::keyword::keywords;

/// Several ways to say one thing. Empty if nothing is said.
pub type Wording = Vec<Template>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template(pub Vec<Piece>);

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
