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
    pub upon: Option<Text>,
    pub after: Texts,
    pub topic: Texts,
    pub who: Texts,
    pub with: Texts,
    #[serde(rename = "if")]
    pub features: Texts,
    pub when: Option<Text>,
    pub weight: Option<u16>,
    pub say: Texts,
    pub act: Texts,
    pub urgency: Option<Text>,
    pub turn_to: Option<Text>,
    #[serde(rename = "do")]
    pub deeds: Texts,
    pub steps: Texts,
    pub next: Option<Text>,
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
