//! JSON schemas made from the types themselves, so that they cannot fall behind.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

/// General tools read an object's `properties` and follow no reference, so an enum's variants are merged into one.
pub fn flat<T: JsonSchema>(title: &str) -> String {
    let generator = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = generator.into_root_schema_for::<T>();
    if let Some(Value::Array(variants)) = schema.remove("oneOf") {
        let mut properties = schema.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
        for (name, shape) in variants.iter().filter_map(|variant| variant["properties"].as_object()).flatten() {
            merge(&mut properties, name, shape);
        }
        schema.insert("properties".into(), properties.into());
    }
    schema.insert("title".into(), title.into());
    schema.to_value().to_string()
}

/// A field that differs between variants is described by the types that it can have.
fn merge(properties: &mut Map<String, Value>, name: &str, shape: &Value) {
    let known = properties.entry(name).or_insert_with(|| shape.clone());
    if known == shape {
        return;
    }
    let mut types: Vec<&str> = [&*known, shape].into_iter().flat_map(types_of).collect();
    types.sort_unstable();
    types.dedup();
    let mut merged = if let [only] = types[..] { json!({ "type": only }) } else { json!({ "type": types }) };
    if let Some(items) = known.get("items").or(shape.get("items")) {
        merged["items"] = items.clone();
    }
    *known = merged;
}

fn types_of(shape: &Value) -> Vec<&str> {
    match &shape["type"] {
        Value::String(only) => vec![only.as_str()],
        Value::Array(types) => types.iter().filter_map(Value::as_str).collect(),
        _ => shape["oneOf"].as_array().into_iter().flatten().flat_map(types_of).collect(),
    }
}
