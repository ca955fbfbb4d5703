//! Changes a venue's text, and keeps its comments and layout. A change that would leave it unsound is refused.

use textfile::{Diagnostic, Diagnostics, TextFile};
pub use toml_edit::Value;
use toml_edit::{Array, DocumentMut, Item, Table};

use crate::{ControlPoints, Tuning, Venue};

/// Sets a key, or removes it. The path is dotted, and counts lists from 0, as in `sound.loudspeakers.3.trim-db`.
pub fn set(file: &TextFile, path: &str, value: Option<Value>) -> Result<TextFile, Diagnostics> {
    set_all(file, [(path.to_owned(), value)])
}

/// Several changes at once, of which only the outcome need be sound.
pub fn set_all(
    file: &TextFile,
    changes: impl IntoIterator<Item = (String, Option<Value>)>,
) -> Result<TextFile, Diagnostics> {
    let fault = |cause: String| Diagnostic::of_file(&file.name, cause);
    let mut document: DocumentMut = file.text.parse().map_err(|cause| fault(format!("{cause}")))?;
    for (path, value) in changes {
        change(document.as_item_mut(), &path, value).ok_or_else(|| fault(format!("there is no `{path}` to set")))?;
    }
    let changed = TextFile::new(&file.name, &document.to_string());
    Venue::parse(&changed)?;
    Ok(changed)
}

/// Writes only what differs from the file. `projector` counts the venue's projectors from 0.
pub fn tune(file: &TextFile, projector: usize, new: &Tuning) -> Result<TextFile, Diagnostics> {
    let Some(old) = Venue::parse(file)?.projectors.into_iter().nth(projector).map(|projector| projector.tuning) else {
        return Err(Diagnostic::of_file(&file.name, format!("there is no projector number {}", projector + 1)).into());
    };
    let keys = [
        ("gamma", old.gamma != new.gamma, new.gamma.map(number)),
        ("colour", old.colour != new.colour, Some(numbers(&new.colour))),
        ("black-level", old.black_level != new.black_level, Some(number(new.black_level))),
        ("trim", old.trim != new.trim, Some(numbers(&new.trim))),
        ("blend-curve", old.blend_curve != new.blend_curve, Some(number(new.blend_curve))),
        ("points", old.points != new.points, (!new.points.0.is_empty()).then(|| points(&new.points))),
    ];
    let differing = keys.into_iter().filter(|(_, differs, _)| *differs);
    set_all(file, differing.map(|(key, _, value)| (format!("projector.{projector}.{key}"), value)))
}

/// As a person would write it: to five decimal places at most, and with no point if it is whole.
pub fn number(value: f32) -> Value {
    let rounded = (value.to_string().parse().unwrap_or(f64::NAN) * 1e5).round() / 1e5;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}

pub fn numbers(values: &[f32]) -> Value {
    values.iter().copied().map(number).collect()
}

/// A list with each entry on a line of its own.
pub fn lines(entries: impl IntoIterator<Item = Value>) -> Value {
    let mut list = Array::new();
    entries.into_iter().for_each(|entry| list.push_formatted(entry.decorated("\n    ", "")));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    list.into()
}

fn points(points: &ControlPoints) -> Value {
    let point = |point: &[f32; 2]| numbers(&point.map(|pixels| (pixels * 100.0).round() / 100.0));
    lines(points.0.iter().map(|row| row.iter().map(point).collect()))
}

fn change(item: &mut Item, path: &str, value: Option<Value>) -> Option<()> {
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let is_inline = item.is_inline_table();
    let slot = match (step.parse::<usize>(), rest, &value) {
        (Ok(index), ..) => item.get_mut(index)?,
        (_, None, None) => return remove(item, step),
        (_, Some(_), None) if item.get(step).is_none() => return Some(()),
        (_, Some(_), _) => {
            let empty = if is_inline { toml_edit::value(toml_edit::InlineTable::new()) } else { Table::new().into() };
            item.as_table_like_mut()?.entry(step).or_insert(empty)
        }
        (_, None, Some(value)) if item.get(step).is_none() => {
            item.as_table_like_mut()?.insert(step, Item::Value(value.clone()));
            // The space before the closing brace belongs to what was the last value.
            item.as_inline_table_mut().into_iter().for_each(toml_edit::InlineTable::fmt);
            return Some(());
        }
        _ => item.get_mut(step)?,
    };
    if let Some(rest) = rest {
        return change(slot, rest, value);
    }
    let mut value = value?;
    if let Some(old) = slot.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *slot = Item::Value(value);
    Some(())
}

/// The comments above a key would go with it, so they are handed to the next key, or else to the one before.
fn remove(item: &mut Item, key: &str) -> Option<()> {
    let table = item.as_table_like_mut()?;
    let above =
        |key: &toml_edit::Key| key.leaf_decor().prefix().and_then(|text| text.as_str()).unwrap_or("").to_owned();
    let comments = table.key(key).map(above).unwrap_or_default();
    let keys: Vec<String> = table.iter().filter(|(_, item)| item.is_value()).map(|(key, _)| key.to_owned()).collect();
    table.remove(key);
    let Some(index) = keys.iter().position(|other| other == key).filter(|_| comments.contains('#')) else {
        return Some(());
    };
    if let Some(next) = keys.get(index + 1) {
        let both = comments + &table.key(next).map(above)?;
        table.key_mut(next)?.leaf_decor_mut().set_prefix(both);
    } else if let Some(previous) = index.checked_sub(1) {
        let decor = table.get_mut(&keys[previous])?.as_value_mut()?.decor_mut();
        let beside = decor.suffix().and_then(|text| text.as_str()).unwrap_or("");
        decor.set_suffix(format!("{beside}\n{}", comments.trim_end()));
    }
    Some(())
}
