use schemars::JsonSchema;
use serde::Deserialize;
use textfile::Spanned;

use super::schema::{deniable_words, word, words};
use super::{Named, Text, Texts};

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Fact {
    /// In order. By default false and true.
    pub values: Texts,
    /// By default the first value. Of several, the seed picks one.
    pub start: Texts,
    /// Who always knows it. With neither this nor `seen-on`, everyone on the scene does.
    pub known_to: Texts,
    /// What has to be in view for anyone else to see how it stands.
    pub seen_on: Option<Text>,
    /// How well that has to be seen. By default medium.
    #[schemars(schema_with = "word::<crate::Detail>")]
    pub detail: Option<Text>,
    /// Who answers for its first value, and then anyone else who could be blamed.
    pub caused_by: Texts,
    /// Who else knows its first value.
    pub known_at_start: Texts,
    /// It only moves on through its values.
    pub irreversible: bool,
    /// People hold their own views of it, and are not swayed by being told another.
    pub opinion: bool,
    /// By value, how a character states it: says.true = "the door is open".
    pub says: Named<Texts>,
    /// By value, how a trainee may report it.
    pub phrases: Named<Texts>,
    /// What is at stake. It is the last answer to "why?", and the reason for an objection.
    pub matters: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Question {
    /// Where the answer is found. By default in the speaker's beliefs.
    #[schemars(schema_with = "word::<crate::AnswerSource>")]
    pub from: Option<Text>,
    /// How one character puts it to another.
    pub wording: Texts,
    /// Patterns by which it is asked.
    pub phrases: Texts,
    /// Whole sentences that ask it, from which other wording is understood.
    pub examples: Texts,
    /// A question that only names one of these is taken for this one.
    pub about: Texts,
    /// Who knows best.
    pub answered_by: Option<Text>,
    /// Stated if no answer applies.
    pub facts: Texts,
    /// The first that applies is given.
    pub answers: Vec<Answer>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Answer {
    /// Who gives it, by id, kind or manner.
    #[serde(default)]
    pub who: Texts,
    /// A condition on the speaker's beliefs.
    pub when: Option<Text>,
    /// One wording or several.
    pub say: Texts,
    /// The answer, should the hearer ask why.
    #[serde(default)]
    pub why: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Cue {
    /// Its name in the console.
    pub label: Option<String>,
    /// The heading under which the console lists it.
    pub group: Option<String>,
    /// A condition. With neither this nor `after`, only the instructor or a `fire` step fires it.
    pub when: Option<Text>,
    /// The seconds for which `when` must have held in all.
    pub after: Texts,
    /// The seed adds up to this many seconds.
    pub jitter: Texts,
    /// Time counts more slowly while a condition holds.
    pub slower: Option<Slower>,
    /// It can fire again.
    pub repeats: bool,
    /// It does nothing unless this holds.
    pub only_if: Option<Text>,
    /// Each is "[WHO:] VERB … [if CONDITION]".
    pub steps: Texts,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Slower {
    /// A condition.
    pub when: Text,
    /// How many times more slowly.
    pub times: Spanned<f32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Game {
    /// Of those that apply, the most specific is made.
    pub moves: Vec<Spanned<Move>>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Move {
    /// The states in which it may be made. By default start.
    #[serde(rename = "in")]
    pub states: Texts,
    /// The acts, said to the mover, that set it off.
    pub hears: Texts,
    /// Acts that are meant for someone else.
    pub overhears: Texts,
    /// What else sets it off.
    #[schemars(schema_with = "word::<crate::Trigger>")]
    pub upon: Option<Text>,
    /// The seconds in the state that set it off. With no `hears`, `upon` or `after`, it is made at once.
    pub after: Texts,
    /// The task or question that the talk must be about.
    pub topic: Texts,
    /// Who makes it, by id, kind or manner.
    pub who: Texts,
    /// To whom it is made, by id, kind or manner.
    pub with: Texts,
    /// The third person or the thing that the talk is about.
    pub about: Texts,
    /// Whether each speaker makes it only once in a run.
    pub once: bool,
    /// Features of the exchange, each perhaps with "not".
    #[serde(rename = "if")]
    #[schemars(schema_with = "deniable_words::<crate::Feature>")]
    pub features: Texts,
    /// A condition on the mover's beliefs.
    pub when: Option<Text>,
    /// Its chance among equally specific moves. By default 1.
    pub weight: Option<u16>,
    /// One wording or several. // ends the words of one act.
    pub say: Texts,
    /// Other wording for some speakers, by id, kind or manner.
    pub say_as: Named<Texts>,
    /// One act for each part of the wording, perhaps with a topic.
    pub act: Texts,
    /// Its claim to the floor.
    #[schemars(schema_with = "word::<crate::Urgency>")]
    pub urgency: Option<Text>,
    /// With whom the exchange goes on.
    pub turn_to: Option<Text>,
    /// What it does besides speaking.
    #[serde(rename = "do")]
    #[schemars(schema_with = "words::<crate::Deed>")]
    pub deeds: Texts,
    /// Each is "[WHO:] VERB … [if CONDITION]".
    pub steps: Texts,
    /// The next state. With none, the game is over.
    pub next: Option<Text>,
    /// The answer, should the hearer ask why.
    pub why: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Manners {
    /// Where they clash, the most specific wins.
    pub rules: Vec<Spanned<Habit>>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Habit {
    /// The movement lands on one of these.
    pub words: Texts,
    /// The acts that it goes with.
    pub act: Texts,
    /// The feelings that it goes with.
    #[schemars(schema_with = "words::<crate::Emotion>")]
    pub emotion: Texts,
    /// Who does it, by id, kind or manner.
    pub who: Texts,
    /// It is done between lines, while that emotion shows.
    pub silent: bool,
    /// One of these is picked.
    pub gesture: Texts,
    /// Whether the gesture takes both.
    pub both_hands: bool,
    /// A BML lexeme, such as nod.
    pub head: Option<Text>,
    /// A BML lexeme, such as raise-brows.
    pub face: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Ending {
    /// A condition.
    pub when: Text,
    /// Its name in the console and the review.
    pub headline: String,
    /// Run as it is decided.
    #[serde(default)]
    pub steps: Texts,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct NewsItem {
    /// Of the items on one subject, the first that applies is read.
    pub subject: String,
    /// The endings that it is for. By default all.
    #[serde(default)]
    pub ending: Texts,
    /// A condition.
    pub when: Option<Text>,
    /// One wording or several.
    pub say: Texts,
    /// The people or things whose footage goes with it.
    #[serde(default)]
    pub shows: Texts,
}

/// What an act does to how people stand with each other.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Social {
    /// The change in its target's regard for the speaker, from −1 to 1.
    pub goodwill: Option<Spanned<f32>>,
    /// The emotion that it stirs in its target.
    #[schemars(schema_with = "word::<crate::Emotion>")]
    pub stirs: Option<Text>,
    /// Whether it eases what an attack has stirred.
    pub soothes: bool,
    /// The change in regard between the speaker and whoever last attacked the target.
    pub against: Option<Spanned<f32>>,
    /// Whether the speaker takes on the opinions that the target has voiced.
    pub endorses: bool,
}
