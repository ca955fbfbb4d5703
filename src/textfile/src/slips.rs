//! Puts the messages of the TOML parser and of serde into an author's words.

use std::ops::Range;

use crate::salvage::{quoted_in, too_deep};
use crate::unknown_name;

/// For text that is not TOML. The span is where the parser stumbled.
pub fn of_syntax(message: &str, text: &str, span: Range<usize>) -> String {
    let (before, after) = text.split_at_checked(span.start).unwrap_or((text, ""));
    let (before, after) = (before.rsplit('\n').next().unwrap_or_default(), after.lines().next().unwrap_or_default());
    let (line, culprit) = (format!("{before}{after}"), text.get(span).unwrap_or_default());
    let (line, has) = (line.trim(), |words: &str| message.contains(words));
    let value = line.split_once('=').map(|(_, value)| value.split('#').next().unwrap_or_default().trim());
    let is_decimal_comma = |value: &str| value.contains(',') && value.replacen(',', ".", 1).parse::<f64>().is_ok();
    let is_truth = ["true", "false", "yes", "no"].contains(&culprit.to_lowercase().as_str());
    let repair = if has("recurs") {
        return too_deep();
    } else if line.contains(['“', '”', '‘', '’', '„']) && !line.contains('"') {
        "these quotes are curly; use straight quotes (\")"
    } else if ["//", ";", "--"].iter().any(|mark| line.starts_with(mark)) {
        "a comment starts with #"
    } else if has("duplicate key") {
        return format!("`{}` is given twice", culprit.trim_matches('"'));
    } else if has("escape") || has("unicode") {
        "a backslash in \"quotes\" starts an escape; in a path, write / in its place"
    } else if has("basic string") && has("expected `\"`") {
        "the closing quote is missing; text of several lines goes between \"\"\" and \"\"\""
    } else if line.starts_with('[') && value.is_none() && !line.contains(',') {
        "a heading is written as [section.id]; an id with spaces, accents or dots goes in \"quotes\""
    } else if has("missing comma") {
        "a comma is missing before this, or a quote stands inside text in \"quotes\""
    } else if value.is_none() && (has("expected `=`") || has("unquoted key")) {
        "expected `key = value`"
    } else if value == Some("") {
        "the value is missing after ="
    } else if value.is_some_and(is_decimal_comma) {
        "write a number with a point, as in 2.5"
    } else if is_truth {
        "write true or false, in small letters; text needs \"quotes\" round it"
    } else if has("must be quoted") || has("invalid boolean") || has("invalid float") || has("missing opening quote") {
        "text needs \"quotes\" round it, and a number stands alone, as in 2.5"
    } else if has("unquoted key") {
        "a key with spaces, accents or signs goes in \"quotes\""
    } else if has("expected newline") && value.is_some() {
        "more follows the value; a list goes in [square brackets], and a quote inside text is written \\\""
    } else {
        message.trim()
    };
    repair.into()
}

/// For TOML that is not of the shape that was asked for. `belongs_at_the_top` says so of an unknown key.
pub fn of_shape(message: &str, line: &str, belongs_at_the_top: bool) -> String {
    let mut quoted = quoted_in(message);
    for (prefix, what) in [("unknown field", "key"), ("unknown variant", "value")] {
        if message.starts_with(prefix)
            && let Some(name) = quoted.next()
        {
            let unknown = unknown_name(what, name, quoted);
            let is_split_id = line.starts_with('[') && line.contains(&format!(".{name}]")) && !unknown.ends_with('?');
            return match (belongs_at_the_top, is_split_id) {
                (true, _) => format!("`{name}` belongs above the file's first [heading]"),
                (_, true) => format!("unknown key `{name}`; an id with a dot goes in quotes, as in [section.\"a.b\"]"),
                _ => unknown,
            };
        }
    }
    if message.starts_with("invalid type: map") && line.starts_with('[') && message.ends_with("a sequence") {
        return "there may be several of these, so the heading needs [[double brackets]]".into();
    } else if line.starts_with("[[") && (message.starts_with("invalid length") || message.starts_with("invalid type")) {
        return "this heading takes [single brackets]".into();
    }
    let hint = match message.starts_with("invalid type: map") {
        true => "; a name with a dot goes in \"quotes\"",
        false => "",
    };
    let plain = IN_PLAIN_WORDS.iter().fold(message.trim().to_owned(), |text, (from, to)| text.replace(from, to));
    plain.split_once("expected struct").map_or(plain.clone(), |(start, _)| format!("{start}expected a table of keys"))
        + hint
}

const IN_PLAIN_WORDS: [(&str, &str); 16] = [
    ("missing field", "missing key"),
    ("invalid type: string", "found the text"),
    ("invalid type: sequence", "found a list"),
    ("invalid type: map", "found a table of keys"),
    ("invalid type: floating point", "found the number"),
    ("invalid type: integer", "found the number"),
    ("invalid type: boolean", "found"),
    ("expected a boolean", "expected true or false"),
    ("expected a map", "expected a table of keys"),
    ("expected f32", "expected a number"),
    ("expected f64", "expected a number"),
    ("expected usize", "expected a whole number"),
    ("expected u32", "expected a whole number"),
    ("expected u16", "expected a whole number"),
    ("expected u8", "expected a whole number up to 255"),
    ("expected a sequence", "expected a list in [square brackets]"),
];
