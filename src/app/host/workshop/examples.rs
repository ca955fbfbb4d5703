//! The edit that makes some words an example of an act.

use language::acts;
use protocol::Act;
use scenario::Scenario;
use schemars::JsonSchema;
use serde::Serialize;
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

const KEY: &str = "examples";

/// `toml` goes in at `line`, in place of the lines that it `replaces`, of which there may be none.
#[derive(Serialize, JsonSchema)]
pub struct Paste {
    file: String,
    /// Counted from 1.
    line: usize,
    /// The text of the line above.
    below: Option<String>,
    replaces: Vec<String>,
    toml: String,
}

/// Without the marks that would make it a pattern.
pub fn as_example(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control() || "{}[]|".contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Beside the task's or question's own examples if the scenario's own files have it, and otherwise under `[examples]`.
pub fn paste(scenario: &Scenario, text: &str, act: &Act) -> Result<Paste, String> {
    let example = as_example(text);
    if !example.contains(char::is_alphanumeric) {
        return Err("an example needs some words".into());
    }
    let (topic, way) = (act.topic.as_deref(), act.slots.get(acts::WAY).and_then(|ways| ways.first()));
    let (is_known, owner) = match (act.act.as_str(), topic, way) {
        (acts::ORDER, Some(task), Some(way)) => (scenario.tasks.find(task).is_some(), vec!["task", task, "way", way]),
        (acts::ORDER, Some(task), None) => (scenario.tasks.find(task).is_some(), vec!["task", task]),
        (acts::ASK, Some(question), _) => (scenario.questions.find(question).is_some(), vec!["question", question]),
        (name, topic, _) => (topic.is_none() && scenario.acts.iter().any(|known| known == name), Vec::new()),
    };
    if !is_known {
        return Err("that meaning is not among the scenario's readings".into());
    }
    let own = scenario.files.iter().filter(|(path, _)| !path.starts_with("common/"));
    let mut files: Vec<_> = own.filter_map(|(_, file)| Some((file, file.text.parse::<DocumentMut>().ok()?))).collect();
    let name = topic.map_or(act.act.to_string(), |topic| format!("{} {topic}", act.act));
    let holder_of = |path: &[&str]| {
        files.iter().position(|(_, document)| path.iter().try_fold(document.as_item(), Item::get).is_some())
    };
    let (index, path, key) = match holder_of(&owner).filter(|_| !owner.is_empty()) {
        Some(index) => (index, owner, KEY),
        None => (holder_of(&[KEY, &name]).or(holder_of(&[KEY])).unwrap_or(0), vec![KEY], name.as_str()),
    };
    let unfit = || "the scenario's files have no place for it".to_owned();
    let (file, document) = files.get_mut(index).ok_or_else(unfit)?;
    let top: &mut dyn TableLike = document.as_table_mut();
    let table =
        path.iter().try_fold(top, |table, step| table.entry(step).or_insert(toml_edit::table()).as_table_like_mut());
    add(table.ok_or_else(unfit)?.entry(key).or_insert(toml_edit::value(Array::new())), &example).ok_or_else(unfit)?;
    Ok(difference(&file.name, &file.text, &document.to_string()))
}

/// It goes first, where a list of many lines needs no comma added to another line.
fn add(examples: &mut Item, example: &str) -> Option<()> {
    if let Some(only) = examples.as_str() {
        *examples = toml_edit::value(Array::from_iter([only]));
    }
    let list = examples.as_array_mut()?;
    let before_first = list.get(0).and_then(|first| first.decor().prefix()?.as_str()).unwrap_or_default();
    let own_line = before_first.rfind('\n').map(|at| before_first[at..].to_owned());
    if let Some(first) = list.get_mut(0).filter(|_| own_line.is_none()) {
        first.decor_mut().set_prefix(" ");
    }
    list.insert_formatted(0, Value::from(example).decorated(own_line.unwrap_or_default(), ""));
    Some(())
}

fn difference(file: &str, old: &str, new: &str) -> Paste {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    Paste {
        file: file.into(),
        line: start + 1,
        below: old[..start].last().map(ToString::to_string),
        replaces: old[start..old.len() - end].iter().map(ToString::to_string).collect(),
        toml: new[start..new.len() - end].join("\n"),
    }
}
