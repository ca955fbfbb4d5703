//! The file as it is typed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};
use textfile::Spanned;

use crate::Tone;

pub type Text = Spanned<String>;
pub type Named<T> = BTreeMap<Text, T>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct File {
    pub assessment: Assessment,
    /// What is judged.
    pub objective: Named<Objective>,
    /// What is only reported.
    pub measure: Named<Objective>,
    pub moment: Vec<Moment>,
    /// The author's own words for events.
    pub says: Named<Text>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Assessment {
    /// The share of the tested objectives that a pass needs.
    pub pass_percent: Option<Spanned<u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Time,
    Count,
    UnansweredCalls,
    OverruledAdvice,
    BrokenPromises,
    Checklist,
    Points,
    Allies,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Objective {
    pub label: Text,
    pub kind: Kind,
    /// The roles that it is for, or "any". By default the scenario's trainee.
    pub roles: Option<Spanned<Texts>>,
    /// Nothing counts until one of these events.
    pub from: Option<Spanned<Texts>>,
    /// The goal of a time.
    pub to: Option<Spanned<Texts>>,
    /// The events that make it too late.
    pub before: Option<Spanned<Texts>>,
    /// What brings `before` nearer.
    pub hastened_by: Option<Spanned<Texts>>,
    /// The events that are counted, or the items of a checklist.
    pub of: Option<Spanned<Texts>>,
    /// The callers, advisers or allies that count.
    pub who: Option<Spanned<Texts>>,
    /// The rivals over whom the lead in points is taken.
    pub ahead_of: Option<Spanned<Texts>>,
    pub made: Option<Spanned<Texts>>,
    pub kept: Option<Spanned<Texts>>,
    /// Questions for the debrief.
    pub ask: Option<Spanned<Texts>>,
    /// Whether a pass needs it.
    pub essential: Option<Spanned<bool>>,
    /// The limit, in seconds.
    pub within: Option<Spanned<f64>>,
    pub at_most: Option<Spanned<u32>>,
    pub at_least: Option<Spanned<u32>>,
    #[serde(default)]
    pub variant: Named<Terms>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Terms {
    pub applies: Option<bool>,
    pub essential: Option<Spanned<bool>>,
    pub within: Option<Spanned<f64>>,
    pub at_most: Option<Spanned<u32>>,
    pub at_least: Option<Spanned<u32>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Moment {
    pub on: Spanned<Texts>,
    pub title: Text,
    pub roles: Option<Spanned<Texts>>,
    #[serde(default)]
    pub tone: Tone,
    pub weight: Option<Spanned<u32>>,
    pub ask: Option<Spanned<Texts>>,
}

/// One string, or a list of them.
pub enum Texts {
    One(String),
    Many(Vec<Text>),
}

impl Texts {
    /// Each with its own place in the file.
    pub fn each(texts: &Spanned<Self>) -> Vec<Text> {
        match texts.get_ref() {
            Self::One(text) => vec![Spanned::new(texts.span(), text.clone())],
            Self::Many(texts) => texts.clone(),
        }
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextsVisitor)
    }
}

impl JsonSchema for Texts {
    fn schema_name() -> Cow<'static, str> {
        "Texts".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": { "type": "string" } })
    }
}

struct TextsVisitor;

impl<'de> Visitor<'de> for TextsVisitor {
    type Value = Texts;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in \"quotes\", or a list of such")
    }

    fn visit_str<E>(self, text: &str) -> Result<Texts, E> {
        Ok(Texts::One(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Texts, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Texts::Many)
    }
}
