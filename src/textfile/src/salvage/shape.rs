//! Takes out each key or value that does not fit the type, or mends it where the meaning is plain.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error};

use super::{MOST_FAULTS_IN_A_FILE, Salvage, most_passes, quoted_in};
use crate::{TextFile, did_you_mean, slips};

/// Faults that are mended in silence take passes too.
const MOST_PASSES: usize = 20 * MOST_FAULTS_IN_A_FILE;

type Document<'a> = Spanned<DeTable<'a>>;

/// One step down from a table or list.
#[derive(Clone, PartialEq)]
enum Step {
    Key(String),
    Item(usize),
}

pub fn read<'i, T: DeserializeOwned>(document: Document<'i>, file: &'i TextFile, salvage: &mut Salvage) -> Option<T> {
    let (span, known_faults) = (document.span(), salvage.faults.0.len());
    let mut root = DeValue::Table(document.into_inner());
    // The tables and lists from which something has been taken, and which may now lack it.
    let mut robbed: Vec<Vec<Step>> = Vec::new();
    for _ in 0..MOST_PASSES.min(most_passes(file)) {
        let error = match deserialise::<T>(Spanned::new(span.clone(), root.as_table()?.clone())) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let (message, at) = (error.message(), error.span().unwrap_or(0..0));
        let path = path_to(&root, &at).unwrap_or_default();
        if make_whole_number(node(&mut root, &path)?, message, file.text.get(at.clone()).unwrap_or_default()) {
            continue;
        }
        let is_unknown = message.starts_with("unknown field") || message.starts_with("unknown variant");
        let is_echo = match message.starts_with("missing field") {
            true => salvage.is_echo(message),
            false => !is_unknown && robbed.contains(&path),
        };
        let is_misplaced = message.starts_with("unknown field") && belongs_at_the_top::<T>(&mut root, &path);
        if !is_echo {
            let mut fault = file.error_at(at, "");
            fault.cause = slips::of_shape(message, &fault.excerpt, is_misplaced);
            salvage.faults.push(fault);
        }
        if salvage.faults.0.len() >= known_faults + MOST_FAULTS_IN_A_FILE {
            break;
        }
        if !(is_unknown && rename(&mut root, &path, message).is_some()) {
            robbed.push(take_out(&mut root, path, salvage)?);
        }
    }
    if salvage.faults.0.len() == known_faults {
        salvage.faults.push(file.error_on_line(1, "this file has too many faults to list"));
    }
    None
}

fn deserialise<T: DeserializeOwned>(document: Document) -> Result<T, Error> {
    T::deserialize(Deserializer::from(document))
}

/// The deepest key or value that stands at just these bytes.
fn path_to(value: &DeValue, span: &Range<usize>) -> Option<Vec<Step>> {
    let below = |step: Step, inner: &Spanned<DeValue>, is_key: bool| {
        let rest = path_to(inner.get_ref(), span).or((is_key || inner.span() == *span).then(Vec::new))?;
        Some([vec![step], rest].concat())
    };
    match value {
        DeValue::Table(table) => table
            .iter()
            .find_map(|(key, inner)| below(Step::Key(key.get_ref().to_string()), inner, key.span() == *span)),
        DeValue::Array(items) => {
            items.iter().enumerate().find_map(|(index, item)| below(Step::Item(index), item, false))
        }
        _ => None,
    }
}

fn node<'a, 'i>(root: &'a mut DeValue<'i>, path: &[Step]) -> Option<&'a mut DeValue<'i>> {
    path.iter().try_fold(root, |value, step| match (value, step) {
        (DeValue::Table(table), Step::Key(key)) => table.get_mut(key.as_str()).map(Spanned::get_mut),
        (DeValue::Array(items), Step::Item(index)) => items.get_mut(*index).map(Spanned::get_mut),
        _ => None,
    })
}

/// `5.0` will do for `5`.
fn make_whole_number<'i>(value: &mut DeValue<'i>, message: &str, written: &'i str) -> bool {
    let wants_one = value.is_float() && [", expected u", ", expected i"].iter().any(|words| message.contains(words));
    let digits = written.trim_end_matches('0').strip_suffix('.').filter(|_| wants_one);
    digits.and_then(|digits| DeValue::parse(digits).ok()).map(|whole| *value = whole.into_inner()).is_some()
}

/// Whether the entry would be right above the first heading, as a list of tables may be.
fn belongs_at_the_top<T: DeserializeOwned>(root: &mut DeValue, path: &[Step]) -> bool {
    let [above @ .., Step::Key(key)] = path else { return false };
    let Some(DeValue::Table(table)) = node(root, above).filter(|_| !above.is_empty()) else { return false };
    let entry = table.get_key_value(key.as_str()).filter(|(_, value)| value.get_ref().is_array());
    let alone: DeTable = entry.map(|(key, value)| (key.clone(), value.clone())).into_iter().collect();
    !alone.is_empty() && deserialise::<T>(Spanned::new(0..0, alone)).is_ok()
}

/// Reads a misspelt key as the one that was meant. A table joins the one that is spelt right.
fn rename(root: &mut DeValue, path: &[Step], message: &str) -> Option<()> {
    let mut names = quoted_in(message);
    let (written, [above @ .., Step::Key(key)]) = (names.next()?, path) else { return None };
    let meant = did_you_mean(written, names).filter(|_| written == key)?;
    let DeValue::Table(table) = node(root, above)? else { return None };
    let are_tables =
        |table: &DeTable| [written, meant].iter().all(|key| table.get(*key).is_some_and(|it| it.get_ref().is_table()));
    if table.contains_key(meant) && !are_tables(table) {
        return None;
    }
    let (key, value) = table.remove_entry(written)?;
    match (table.get_mut(meant).map(Spanned::get_mut), value.get_ref()) {
        (Some(DeValue::Table(right)), DeValue::Table(entries)) => right.extend(entries.clone()),
        _ => drop(table.insert(Spanned::new(key.span(), meant.to_owned().into()), value)),
    }
    Some(())
}

/// Gives the path of what held it. A list of numbers means nothing with one missing, so it goes whole.
fn take_out(root: &mut DeValue, mut path: Vec<Step>, salvage: &mut Salvage) -> Option<Vec<Step>> {
    while matches!(path.last(), Some(Step::Item(_))) && !node(root, &path)?.is_table() {
        path.pop();
    }
    let last = path.pop()?;
    let taken = match (node(root, &path)?, last) {
        (DeValue::Table(table), Step::Key(key)) => {
            // With its parent, in case it is the end of a name whose dot was not in quotes.
            let whole = if let Some(Step::Key(parent)) = path.last() { format!("{parent}.{key}") } else { key.clone() };
            salvage.lose(&whole);
            table.remove(key.as_str())?
        }
        (DeValue::Array(items), Step::Item(index)) => {
            let mut kept = items.to_vec();
            let taken = kept.remove(index);
            *items = kept.into_iter().collect();
            taken
        }
        _ => return None,
    };
    lose_names(taken.get_ref(), salvage);
    Some(path)
}

fn lose_names(value: &DeValue, salvage: &mut Salvage) {
    match value {
        DeValue::String(text) => salvage.lose(text),
        DeValue::Array(items) => items.iter().for_each(|item| lose_names(item.get_ref(), salvage)),
        DeValue::Table(table) => table.iter().for_each(|(key, inner)| {
            salvage.lose(key.get_ref());
            lose_names(inner.get_ref(), salvage);
        }),
        _ => {}
    }
}
