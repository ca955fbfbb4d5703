use std::collections::BTreeMap;

use protocol::{Act, Id};

use crate::EntityId;
use crate::keyword::keywords;

/// A pattern over a trainee's words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(pub Vec<Element>);

/// One of several runs of words.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub optional: bool,
    pub choices: Vec<Vec<Atom>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Atom {
    Word(String),
    /// Any of its names.
    Entity(EntityId),
    /// Any of those whom tasks pick, by name or number.
    Crew,
    /// Anything that can be gone to.
    Place,
    /// Any person's name, or "he" or "she". The act is about them.
    Someone,
    /// Any thing's name. The act is about it.
    Something,
}

/// The part of the language that is not about any task or question.
#[derive(Debug, Default)]
pub struct Grammar {
    pub markers: BTreeMap<Marker, Vec<Phrase>>,
    /// Acts that have no topic, with their phrases.
    pub acts: Vec<(Id, Vec<Phrase>)>,
    /// Whole sentences, each with what it means.
    pub examples: Vec<(Act, String)>,
    /// Recogniser slips and other spellings, with the words to read in their place.
    pub spellings: BTreeMap<String, String>,
    /// What the members of each kind are called, as in "two crews".
    pub kinds: Vec<(Id, Vec<Phrase>)>,
}

keywords!(
    /// A class of function words.
    Marker "class of words" {
    Filler "filler",
    /// A filler only where pauses set it off.
    Aside "aside",
    /// Ends a sentence that asks nothing, as in "open it, okay?".
    Tag "tag",
    Article "article",
    /// Makes a statement as the first word.
    Subject "subject",
    /// Carries nothing that an act depends on.
    Light "light",
    /// Opens a sentence without meaning yes.
    Opener "opener",
    Request "request",
    /// A request that adds nothing to what is asked for.
    Courtesy "courtesy",
    Question "question",
    /// Makes a question only as the first word.
    Inversion "inversion",
    Why "why",
    Forbid "forbid",
    Cancel "cancel",
    /// Opens a sentence that lets something be.
    Allow "allow",
    Propose "propose",
    Statement "statement",
    /// The speaker will do it in person.
    Perform "perform",
    /// Puts the act off.
    Hedge "hedge",
    /// Makes it depend on something.
    Condition "condition",
    Joiner "joiner",
    Correction "correction",
    /// A correction that surely takes back what came before it.
    Retraction "retraction",
    /// Comes before what is not meant, as in "the gate, not the door".
    Contrast "contrast",
    Everyone "everyone",
    /// Everyone who is not named in the same breath.
    Rest "rest",
    /// Comes before those whom "everyone" leaves out.
    Except "except",
    Them "them",
    There "there",
    /// Comes before a station that the rest is for, as in "tell them we are late".
    Tell "tell",
    /// Comes before the speaker's own call sign.
    Introduction "introduction",
    /// The verbs of placing a thing, and of bringing it to the speaker.
    Put "put",
    Fetch "fetch",
    /// Stands for the thing that was last pointed at or moved.
    It "it",
    /// Stands for where the speaker is.
    Here "here",
    Onto "onto",
    Beside "beside",
    Left "left",
    Right "right",
    Front "front",
    Behind "behind",
    North "north",
    South "south",
    East "east",
    West "west",
    /// Whose left is meant: the speaker's, the hearer's, or that of the thing beside which another goes.
    MySide "my-side",
    YourSide "your-side",
    ItsSide "its-side",
});
