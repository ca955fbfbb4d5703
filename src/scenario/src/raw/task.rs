use schemars::JsonSchema;
use serde::Deserialize;
use textfile::Spanned;

use super::{Named, Text, Texts};

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Task {
    pub name: Option<String>,
    pub doing: Option<String>,
    pub responsible: Option<Text>,
    pub authority: Texts,
    pub by: Option<Text>,
    pub performer: Option<Performer>,
    pub parts: Texts,
    pub after: Texts,
    pub better_after: Texts,
    pub helped_by: Texts,
    pub kept_by: usize,
    pub crew_of: Option<Text>,
    pub keeps_post: bool,
    pub drastic: bool,
    pub by_hand: Option<Text>,
    pub status: Option<Text>,
    pub needs: Texts,
    pub achieves: Texts,
    pub meanwhile: Texts,
    pub steps: Texts,
    pub way: Named<Way>,
    pub phrases: Texts,
    pub examples: Texts,
    pub refusal: Texts,
    pub order: Texts,
    pub done: Texts,
    pub why: Texts,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Performer {
    pub slot: Text,
    pub kind: Text,
    pub count: Option<Spanned<usize>>,
    pub pick: Option<Text>,
    pub prefer: Option<Text>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Way {
    pub name: Option<String>,
    pub when: Option<Text>,
    pub share: Option<Text>,
    pub needs: Texts,
    pub achieves: Texts,
    pub meanwhile: Texts,
    pub steps: Texts,
    pub phrases: Texts,
    pub examples: Texts,
}
