//! The file as it is typed.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};
use textfile::Spanned;

use crate::Tone;

pub type Text = Spanned<String>;
pub type Named<T> = BTreeMap<Text, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct File {
    pub assessment: Assessment,
    pub objective: Named<Objective>,
    pub measure: Named<Objective>,
    pub moment: Vec<Moment>,
    pub says: Named<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Assessment {
    pub pass_percent: Option<Spanned<u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Objective {
    pub label: Text,
    pub kind: Kind,
    pub roles: Option<Spanned<Texts>>,
    pub from: Option<Spanned<Texts>>,
    pub to: Option<Spanned<Texts>>,
    pub before: Option<Spanned<Texts>>,
    pub hastened_by: Option<Spanned<Texts>>,
    pub of: Option<Spanned<Texts>>,
    pub who: Option<Spanned<Texts>>,
    pub ahead_of: Option<Spanned<Texts>>,
    pub made: Option<Spanned<Texts>>,
    pub kept: Option<Spanned<Texts>>,
    pub ask: Option<Spanned<Texts>>,
    pub essential: Option<Spanned<bool>>,
    pub within: Option<Spanned<f64>>,
    pub at_most: Option<Spanned<u32>>,
    pub at_least: Option<Spanned<u32>>,
    #[serde(default)]
    pub variant: Named<Terms>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Terms {
    pub applies: Option<bool>,
    pub essential: Option<Spanned<bool>>,
    pub within: Option<Spanned<f64>>,
    pub at_most: Option<Spanned<u32>>,
    pub at_least: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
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
