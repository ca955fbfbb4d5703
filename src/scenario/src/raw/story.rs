use schemars::JsonSchema;
use serde::Deserialize;
use textfile::Spanned;

use super::{Named, Text, Texts};

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Fact {
    pub values: Texts,
    pub start: Texts,
    pub known_to: Texts,
    pub seen_on: Option<Text>,
    pub detail: Option<Text>,
    pub caused_by: Texts,
    pub known_at_start: Texts,
    pub irreversible: bool,
    /// People hold their own views of it, and are not swayed by being told another.
    pub opinion: bool,
    pub says: Named<Texts>,
    pub phrases: Named<Texts>,
    pub matters: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Question {
    pub from: Option<Text>,
    pub wording: Texts,
    pub phrases: Texts,
    pub examples: Texts,
    pub about: Texts,
    pub answered_by: Option<Text>,
    pub facts: Texts,
    pub answers: Vec<Answer>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Answer {
    #[serde(default)]
    pub who: Texts,
    pub when: Option<Text>,
    pub say: Texts,
    #[serde(default)]
    pub why: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Cue {
    pub label: Option<String>,
    pub group: Option<String>,
    pub when: Option<Text>,
    pub after: Texts,
    pub jitter: Texts,
    pub slower: Option<Slower>,
    pub repeats: bool,
    pub only_if: Option<Text>,
    pub steps: Texts,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Slower {
    pub when: Text,
    pub times: Spanned<f32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Game {
    pub moves: Vec<Spanned<Move>>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Move {
    #[serde(rename = "in")]
    pub states: Texts,
    pub hears: Texts,
    /// Acts that are meant for someone else.
    pub overhears: Texts,
    pub upon: Option<Text>,
    pub after: Texts,
    pub topic: Texts,
    pub who: Texts,
    pub with: Texts,
    /// The third person or the thing that the talk is about.
    pub about: Texts,
    /// Whether each speaker makes it only once in a run.
    pub once: bool,
    #[serde(rename = "if")]
    pub features: Texts,
    pub when: Option<Text>,
    pub weight: Option<u16>,
    pub say: Texts,
    /// Other wording for some speakers, by id, kind or manner.
    pub say_as: Named<Texts>,
    pub act: Texts,
    pub urgency: Option<Text>,
    pub turn_to: Option<Text>,
    #[serde(rename = "do")]
    pub deeds: Texts,
    pub steps: Texts,
    pub next: Option<Text>,
    /// The answer, should the hearer ask why.
    pub why: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Manners {
    pub rules: Vec<Spanned<Habit>>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Habit {
    pub words: Texts,
    pub act: Texts,
    pub emotion: Texts,
    pub who: Texts,
    pub silent: bool,
    pub gesture: Texts,
    pub both_hands: bool,
    pub head: Option<Text>,
    pub face: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Ending {
    pub when: Text,
    pub headline: String,
    #[serde(default)]
    pub steps: Texts,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct NewsItem {
    pub subject: String,
    #[serde(default)]
    pub ending: Texts,
    pub when: Option<Text>,
    pub say: Texts,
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
    pub stirs: Option<Text>,
    /// Whether it eases what an attack has stirred.
    pub soothes: bool,
    /// The change in regard between the speaker and whoever last attacked the target.
    pub against: Option<Spanned<f32>>,
    /// Whether the speaker takes on the opinions that the target has voiced.
    pub endorses: bool,
}
