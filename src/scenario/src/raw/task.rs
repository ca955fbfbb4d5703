use schemars::JsonSchema;
use serde::Deserialize;
use textfile::Spanned;

use super::schema::word;
use super::{Named, Text, Texts};

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Task {
    /// As an order: "open the door".
    pub name: Option<String>,
    /// As it goes on: "opening the door".
    pub doing: Option<String>,
    /// Who sees to it. By default the aide.
    pub responsible: Option<Text>,
    /// Who may order it. By default the trainee. Someone who is also responsible needs no order.
    pub authority: Texts,
    /// Who does it. By default whoever is responsible.
    pub by: Option<Text>,
    /// In place of `by`, a crew that is picked from a kind.
    pub performer: Option<Performer>,
    /// The tasks that it consists of, handed out one by one.
    pub parts: Texts,
    /// Tasks that must be done first.
    pub after: Texts,
    /// Tasks that should come first, or there is an objection.
    pub better_after: Texts,
    /// Tasks that are worth doing while it waits.
    pub helped_by: Texts,
    /// Its results last while this many stay at their posts.
    pub kept_by: usize,
    /// It is done by those who are on this other task.
    pub crew_of: Option<Text>,
    /// It can be done without leaving a post.
    pub keeps_post: bool,
    /// The order is confirmed first.
    pub drastic: bool,
    /// The thing on which the trainee can do it in person.
    pub by_hand: Option<Text>,
    /// The question that asks how it stands.
    pub status: Option<Text>,
    /// What must be so before: "fact", "not fact" or "fact = value".
    pub needs: Texts,
    /// What is so afterwards.
    pub achieves: Texts,
    /// What is so while anyone is on it.
    pub meanwhile: Texts,
    /// What the crew does, as in ["go door", "work 3"].
    pub steps: Texts,
    /// Other methods, by id.
    pub way: Named<Way>,
    /// Patterns by which it is ordered, as in "(open|unlock) {door}".
    pub phrases: Texts,
    /// Whole sentences that order it, from which other wording is understood.
    pub examples: Texts,
    /// It is always refused, in these words, and the order is flagged.
    pub refusal: Texts,
    /// What its crew is told, in place of its name.
    pub order: Texts,
    /// The report that it is done.
    pub done: Texts,
    /// The first answer to "why?".
    pub why: Texts,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Performer {
    /// The name under which acts list the crew.
    pub slot: Text,
    /// The [kind] from which the crew is picked.
    pub kind: Text,
    /// How many it takes. By default 1.
    pub count: Option<Spanned<usize>>,
    /// Who is sent when the order names nobody.
    #[serde(default)]
    #[schemars(schema_with = "word::<crate::Pick>")]
    pub pick: Option<Text>,
    /// Who is sent if they are free.
    pub prefer: Option<Text>,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Way {
    /// In place of the task's name.
    pub name: Option<String>,
    /// An order that names no way gets the first for which this holds.
    pub when: Option<Text>,
    /// How much of a kind it takes.
    #[schemars(schema_with = "word::<crate::Share>")]
    pub share: Option<Text>,
    /// Added to the task's.
    pub needs: Texts,
    /// Added to the task's.
    pub achieves: Texts,
    /// Added to the task's.
    pub meanwhile: Texts,
    /// In place of the task's.
    pub steps: Texts,
    /// Patterns that order this way.
    pub phrases: Texts,
    /// Whole sentences that order this way.
    pub examples: Texts,
}
