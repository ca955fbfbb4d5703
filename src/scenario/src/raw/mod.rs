//! The files as they are written, before any name is resolved.

mod cast;
mod story;
mod task;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use textfile::Spanned;

pub use cast::*;
pub use story::*;
pub use task::*;

pub type Text = Spanned<String>;
pub type Named<T> = BTreeMap<Text, T>;

/// The entries of a table in the order in which they were written.
pub fn in_order<T>(table: &Named<T>) -> Vec<(&Text, &T)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

/// Any file may hold any section.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct File {
    pub scenario: Option<Spanned<Header>>,
    pub setting: Named<Spanned<f64>>,
    pub variant: Named<Variant>,
    pub stage: Option<Setting>,
    pub model: Named<Spanned<Model>>,
    pub scenery: Vec<Scenery>,
    pub spectrum: Named<[Spanned<f32>; 8]>,
    pub look: Named<stage::PersonLook>,
    pub kind: Named<Entity>,
    pub person: Named<Entity>,
    pub station: Named<Entity>,
    pub thing: Named<Entity>,
    pub place: Named<Entity>,
    pub fact: Named<Fact>,
    pub task: Named<Task>,
    pub question: Named<Question>,
    pub cue: Named<Cue>,
    pub process: Named<Cue>,
    pub game: Named<Game>,
    pub social: Named<Social>,
    pub nonverbal: Manners,
    pub ending: Named<Ending>,
    pub news: Vec<NewsItem>,
    pub words: Named<Texts>,
    pub grammar: Named<Texts>,
    pub act: Named<Texts>,
    pub examples: Named<Texts>,
    pub spelling: BTreeMap<String, String>,
    pub stock: Named<Texts>,
    pub pronounce: BTreeMap<String, String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Header {
    pub format: Option<Spanned<u32>>,
    pub title: String,
    #[serde(default)]
    pub briefing: String,
    #[serde(default)]
    pub suggestions: Vec<String>,
    #[serde(default)]
    pub recogniser_prompt: String,
    #[serde(default)]
    pub include: Texts,
    pub trainee: Text,
    pub aide: Text,
    pub report_by: Option<Text>,
    pub channel: Option<String>,
    pub arrival: Option<Arrival>,
    pub variant: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub vehicle: Text,
    pub from: Text,
    #[serde(default)]
    pub steps: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Variant {
    pub setting: Named<Spanned<f64>>,
    pub start: Texts,
    pub values: Named<Named<Spanned<f32>>>,
    pub personality: Named<Named<Spanned<f32>>>,
}

/// One string or a list of them. Numbers and booleans count as their spelling.
#[derive(Default)]
pub struct Texts(pub Vec<Text>);

impl Texts {
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|text| text.get_ref().as_str())
    }

    pub fn span(&self) -> Option<Range<usize>> {
        self.0.first().map(Spanned::span)
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Spanned::<OneOrMany>::deserialize(deserializer)?;
        let span = written.span();
        Ok(match written.into_inner() {
            OneOrMany::One(text) => Self(vec![Spanned::new(span, text)]),
            OneOrMany::Many(texts) => Self(texts),
        })
    }
}

impl JsonSchema for Texts {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Texts".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string", "number", "boolean", "array"], "items": { "type": "string" } })
    }
}

enum OneOrMany {
    One(String),
    Many(Vec<Text>),
}

impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrManyVisitor)
    }
}

struct OneOrManyVisitor;

impl<'de> Visitor<'de> for OneOrManyVisitor {
    type Value = OneOrMany;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one value or a list of strings")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<OneOrMany, E> {
        Ok(OneOrMany::One(text.to_owned()))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<OneOrMany, E> {
        Ok(OneOrMany::One(value.to_string()))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<OneOrMany, E> {
        Ok(OneOrMany::One(value.to_string()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<OneOrMany, E> {
        Ok(OneOrMany::One(value.to_string()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<OneOrMany, A::Error> {
        let mut texts = Vec::new();
        while let Some(text) = items.next_element()? {
            texts.push(text);
        }
        Ok(OneOrMany::Many(texts))
    }
}
