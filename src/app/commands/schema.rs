use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use debrief::Objectives;
use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value, json};
use speech::Voices;

use crate::content::{Folder, built_in_voices};
use crate::printer::print_line;

/// Where a scenario's `#:schema` lines look for them.
const SCHEMAS_FOLDER: &str = ".schemas";

#[derive(Args)]
pub struct SchemaOptions {
    /// Whose schema to print: scenario, for scenario.toml and all that it includes, or objectives
    #[arg(default_value = "scenario", value_parser = format)]
    format: Format,
    /// Write them all into .schemas in this scenario's folder, in place of printing one
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Format {
    Scenario,
    Objectives,
}

fn format(word: &str) -> Result<Format, String> {
    match word {
        "scenario" => Ok(Format::Scenario),
        "objectives" => Ok(Format::Objectives),
        _ => Err(format!("expected `scenario` or `objectives`; to set a folder up for editors, write --into {word}")),
    }
}

pub fn schema(options: &SchemaOptions) -> Result<()> {
    match &options.into {
        Some(folder) => write_schemas(folder),
        None => print_line(&options.format.text()?).map(drop),
    }
}

pub(super) fn write_schemas(folder: &Path) -> Result<()> {
    let inner = folder.join(SCHEMAS_FOLDER);
    let fault = |cause: &dyn std::fmt::Display| anyhow!("cannot write in {}: {cause}", inner.display());
    anyhow::ensure!(folder.is_dir(), "{}: there is no such folder", folder.display());
    for (format, name) in [(Format::Scenario, "scenario.json"), (Format::Objectives, "objectives.json")] {
        if !crate::content::is_within(folder, &inner.join(name)) {
            return Err(fault(&"a link leads out of the scenario's folder"));
        }
        let text = format.text()?;
        std::fs::create_dir_all(&inner)
            .and_then(|()| std::fs::write(inner.join(name), text))
            .map_err(|it| fault(&it))?;
    }
    Ok(())
}

impl Format {
    fn text(self) -> Result<String> {
        let (title, mut schema) = match self {
            Self::Scenario => ("A file of a Cyclorama scenario", with_built_in_names(scenario::schema())?),
            Self::Objectives => ("The objectives of a Cyclorama scenario", Objectives::schema()),
        };
        schema.insert("title".into(), title.into());
        // Editors know this draft best.
        let settings = schemars::generate::SchemaSettings::draft07();
        RecursiveTransform(without_null).transform(&mut schema);
        settings.transforms.into_iter().for_each(|mut transform| transform.transform(&mut schema));
        schema.insert("$schema".into(), settings.meta_schema.as_deref().into());
        if let Some(definitions) = schema.remove("$defs") {
            schema.insert("definitions".into(), definitions);
        }
        Ok(format!("{:#}", schema.as_value()).replace("\"#/$defs/", "\"#/definitions/"))
    }
}

/// TOML has no null: what is not given is left out.
fn without_null(schema: &mut Schema) {
    if let Some(types) = schema.get_mut("type").and_then(Value::as_array_mut) {
        types.retain(|it| it != "null");
    }
    if let Some(choices) = schema.get_mut("anyOf").and_then(Value::as_array_mut) {
        choices.retain(|it| it["type"] != "null");
    }
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
}

/// Editors offer these names, and take any other too.
fn with_built_in_names(mut schema: Schema) -> Result<Schema> {
    let written = |lexeme: &str| lexeme.to_lowercase().replace('_', "-");
    let library = Folder::BuiltIn(scenario::LIBRARY.trim_end_matches('/')).list("");
    for (key, is_list, names) in [
        ("Entity/properties/voice", false, Voices::parse(&built_in_voices())?.names().map(String::from).collect()),
        ("Habit/properties/gesture", true, body::Lexicon::built_in().lexemes().map(written).collect()),
        (
            "Header/properties/include",
            true,
            library.iter().map(|it| format!("{}{it}", scenario::LIBRARY)).collect::<Vec<_>>(),
        ),
    ] {
        let Some(described) = schema.pointer_mut(&format!("/$defs/{key}")) else { continue };
        let mut choices = vec![json!({ "enum": names }), json!({ "type": "string" })];
        if is_list {
            choices.push(json!({ "type": "array", "items": { "anyOf": choices } }));
        }
        *described = json!({ "description": described["description"], "anyOf": choices });
    }
    Ok(schema)
}
