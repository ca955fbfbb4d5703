//! Limits on a TOML file as a whole, whatever it is for.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Diagnostic, TextFile};

/// Parsing takes up to a hundred times a file's size in memory.
pub const MOST_BYTES: u64 = 1 << 20;
const DEEPEST: usize = 32;
/// Tables and lists count too, since a few letters can stand for a large one.
const MOST_VALUES: usize = 50_000;
const LONGEST_TEXT: usize = 20_000;

pub fn too_deep() -> String {
    format!("lists and tables are nested more than {DEEPEST} deep")
}

pub fn check(document: &DeTable, file: &TextFile) -> Result<(), Diagnostic> {
    let check_text = |text: &str, span| match text.chars().count() {
        ..=LONGEST_TEXT => Ok(()),
        count => Err(file.error_at(span, format!("this text has {count} characters, and the limit is {LONGEST_TEXT}"))),
    };
    let entries = document.iter().map(|(key, value)| (Some(key), value, 1));
    let (mut pending, mut values): (Vec<(_, &Spanned<DeValue>, usize)>, usize) = (entries.collect(), 0);
    while let Some((key, value, depth)) = pending.pop() {
        values += 1;
        key.map_or(Ok(()), |key| check_text(key.get_ref(), key.span()))?;
        match value.get_ref() {
            DeValue::String(text) => check_text(text, value.span())?,
            DeValue::Array(_) | DeValue::Table(_) if depth > DEEPEST => {
                return Err(file.error_at(value.span(), too_deep()));
            }
            DeValue::Array(items) => pending.extend(items.iter().map(|item| (None, item, depth + 1))),
            DeValue::Table(table) => pending.extend(table.iter().map(|(key, inner)| (Some(key), inner, depth + 1))),
            _ => {}
        }
    }
    match values {
        ..=MOST_VALUES => Ok(()),
        _ => Err(Diagnostic::of_file(&file.name, format!("has {values} values, and the limit is {MOST_VALUES}"))),
    }
}
