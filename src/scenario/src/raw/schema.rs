//! The JSON Schema of the files. The doc comments on their keys are its descriptions.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::Keyword;

/// Of `scenario.toml`, and of any file that it includes.
pub fn schema() -> Schema {
    schemars::schema_for!(super::File)
}

fn all<W: Keyword>() -> Vec<&'static str> {
    W::ALL.iter().map(|(word, _)| *word).collect()
}

pub fn word<W: Keyword>(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "string", "enum": all::<W>() })
}

pub fn words<W: Keyword>(generator: &mut SchemaGenerator) -> Schema {
    one_or_many(&word::<W>(generator))
}

pub fn deniable_words<W: Keyword>(_: &mut SchemaGenerator) -> Schema {
    let denials = all::<W>().into_iter().map(|word| format!("not {word}"));
    let words: Vec<String> = all::<W>().into_iter().map(String::from).chain(denials).collect();
    one_or_many(&json_schema!({ "type": "string", "enum": words }))
}

/// A table whose keys are these words.
pub fn by_word<W: Keyword, T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    let value = generator.subschema_for::<T>();
    let keys: std::collections::BTreeMap<_, _> = all::<W>().into_iter().map(|word| (word, &value)).collect();
    json_schema!({ "type": "object", "properties": keys, "additionalProperties": false })
}

fn one_or_many(one: &Schema) -> Schema {
    json_schema!({ "anyOf": [one, { "type": "array", "items": one }] })
}
