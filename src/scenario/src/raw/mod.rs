//! The files as they are written, before any name is resolved.

mod cast;
mod schema;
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
use schema::by_word;
pub use schema::schema;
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
    /// The title, the roles and the list of files. Only in scenario.toml.
    pub scenario: Option<Spanned<Header>>,
    /// Named numbers, which can stand for any amount in a condition or step.
    pub setting: Named<Spanned<f64>>,
    /// Easier or harder forms of the scenario, by name.
    pub variant: Named<Variant>,
    /// The light, the weather and the ground.
    pub stage: Option<Setting>,
    /// Buildings, plants, machines and glTF files, by name.
    pub model: Named<Spanned<Model>>,
    /// Where models stand. As `scenery = […]`, it goes above the file's first heading.
    pub scenery: Vec<Scenery>,
    /// By sound, the levels of its octaves from 63 Hz to 8 kHz, with which it masks speech.
    pub spectrum: Named<[Spanned<f32>; 8]>,
    /// How people look, by name.
    pub look: Named<stage::PersonLook>,
    /// Defaults for the people and things that name this `kind`.
    pub kind: Named<Entity>,
    /// One body or a group, by id.
    pub person: Named<Entity>,
    /// A voice on the radio, by id.
    pub station: Named<Entity>,
    /// An object, by id.
    pub thing: Named<Entity>,
    /// A spot or zone on the ground, by id.
    pub place: Named<Entity>,
    /// A variable of the world, by id. An id with a dot goes in quotes.
    pub fact: Named<Fact>,
    /// Something that can be ordered or done, by id.
    pub task: Named<Task>,
    /// Something that can be asked, by id.
    pub question: Named<Question>,
    /// An event that the director or the instructor fires, by id.
    pub cue: Named<Cue>,
    /// A cue that the instructor neither sees nor holds, by id.
    pub process: Named<Cue>,
    /// An exchange between two parties, by id. Moves under a library game's id are added to it.
    pub game: Named<Game>,
    /// By act, what it does to how people stand with each other.
    pub social: Named<Social>,
    /// What the body does along with words, acts and feelings.
    pub nonverbal: Manners,
    /// By id. The first whose `when` holds ends the run.
    pub ending: Named<Ending>,
    /// The items of the closing report.
    pub news: Vec<NewsItem>,
    /// Lists of words, which a phrase names as <LIST>.
    pub words: Named<Texts>,
    /// Function words, by class.
    #[schemars(schema_with = "by_word::<crate::Marker, Texts>")]
    pub grammar: Named<Texts>,
    /// By act, the phrases with which a trainee makes it.
    pub act: Named<Texts>,
    /// By act, whole sentences that mean it.
    pub examples: Named<Texts>,
    /// Words as the recogniser may write them, and what to read in their place.
    pub spelling: BTreeMap<String, String>,
    /// The pieces of wording from which reasons are built.
    #[schemars(schema_with = "by_word::<crate::Stock, Texts>")]
    pub stock: Named<Texts>,
    /// Written words, and how to say them.
    pub pronounce: BTreeMap<String, String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Header {
    /// Always 1.
    pub format: Option<Spanned<u32>>,
    /// Its name in the console.
    pub title: String,
    /// What the trainee is told beforehand.
    #[serde(default)]
    pub briefing: String,
    /// Things that a newcomer might say.
    #[serde(default)]
    pub suggestions: Vec<String>,
    /// Sentences that prime the speech recogniser with your jargon.
    #[serde(default)]
    pub recogniser_prompt: String,
    /// Files in the folder, or under common/, which is the library. Put your own first.
    #[serde(default)]
    pub include: Texts,
    /// The id of the person whom the trainee plays.
    pub trainee: Text,
    /// The id of whoever answers when nobody else is meant.
    pub aide: Text,
    /// The id of whoever reads the closing report. Without one it is not spoken.
    pub report_by: Option<Text>,
    /// The station that shows the closing report as television.
    pub channel: Option<String>,
    /// The drive that opens a live run.
    pub arrival: Option<Arrival>,
    /// The variant in force unless another is asked for.
    pub variant: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    /// The id of a thing with wheels. The drive ends where it stands.
    pub vehicle: Text,
    /// The id of the place where the drive begins.
    pub from: Text,
    /// Run as it sets off.
    #[serde(default)]
    pub steps: Texts,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Variant {
    /// Other numbers for the names in [setting].
    pub setting: Named<Spanned<f64>>,
    /// Facts that start otherwise: "fact", "not fact" or "fact = value".
    pub start: Texts,
    /// By person, other weights for what they want.
    pub values: Named<Named<Spanned<f32>>>,
    /// By person, other traits.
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
    fn inline_schema() -> bool {
        true
    }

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
