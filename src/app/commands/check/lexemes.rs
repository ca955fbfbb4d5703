//! A scenario knows gestures only as names, so each is tried on a body.

use std::collections::BTreeSet;

use bml::Realizer;
use body::Lexicon;
use scenario::{Action, Scenario};
use textfile::{Diagnostic, unknown_name};

use crate::behaviour::Abilities;

const HEAD_MOVEMENTS: [&str; 4] = ["nod", "shake", "tilt", "toss"];
/// Those of BML 1.0 for both sides of the face.
const FACES: [&str; 9] = [
    "oblique-brows",
    "raise-brows",
    "lower-brows",
    "raise-mouth-corners",
    "lower-mouth-corners",
    "open-mouth",
    "open-lips",
    "widen-eyes",
    "close-eyes",
];

pub fn unknown_lexemes(scenario: &Scenario) -> Vec<Diagnostic> {
    let mut used = BTreeSet::new();
    for habit in &scenario.habits {
        used.extend(habit.gestures.iter().map(|lexeme| ("gesture", as_written(lexeme))));
        used.extend(habit.head.iter().map(|lexeme| ("head", as_written(lexeme))));
        used.extend(habit.face.iter().map(|lexeme| ("face", as_written(lexeme))));
    }
    for step in scenario.all_steps() {
        if let Action::Gesture { lexeme } = &step.action {
            used.insert(("gesture", as_written(lexeme)));
        }
    }
    used.iter().filter(|(key, name)| !is_known(key, name)).flat_map(|(key, name)| faults(key, name, scenario)).collect()
}

fn as_written(lexeme: &str) -> String {
    lexeme.to_lowercase().replace('_', "-")
}

fn is_known(key: &str, name: &str) -> bool {
    let body = Abilities { has_target: &|_| true, has_voice: true, journeys: None };
    let (element, lexeme) = (if key == "face" { "faceLexeme" } else { key }, name.to_uppercase().replace('-', "_"));
    let block = format!(r#"<bml id="check"><{element} id="it" lexeme="{lexeme}"/></bml>"#);
    Realizer::default().submit(&block, 0.0, &body).warnings.is_empty()
}

/// One for each line that names it.
fn faults(key: &str, name: &str, scenario: &Scenario) -> Vec<Diagnostic> {
    let gestures: Vec<String> = Lexicon::built_in().lexemes().map(as_written).collect();
    let cause = match key {
        "gesture" => unknown_name(key, name, gestures.iter().map(String::as_str)),
        "head" => unknown_name(key, name, HEAD_MOVEMENTS),
        _ => unknown_name(key, name, FACES),
    };
    let places = |needs_key: bool| {
        let names_it = |line: &str| {
            let line = as_written(line.trim_start());
            let after_key = if needs_key { line.split_once(key).map_or("", |(_, rest)| rest) } else { &line };
            !line.starts_with('#')
                && after_key.split(|it: char| !it.is_alphanumeric() && it != '-').any(|it| it == name)
        };
        let lines =
            scenario.files.iter().flat_map(|(_, file)| (1..).zip(file.text.lines()).map(move |line| (file, line)));
        let naming = lines.filter(|(_, (_, line))| names_it(line));
        naming.map(|(file, (number, _))| file.error_on_line(number, &cause)).collect::<Vec<_>>()
    };
    // In a list of several lines, the key stands on an earlier one.
    let found = [true, false].into_iter().map(places).find(|places| !places.is_empty());
    found.unwrap_or_else(|| vec![Diagnostic::of_file(&scenario.files[0].1.name, &cause)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_suggested_is_known() {
        assert!(HEAD_MOVEMENTS.iter().all(|name| is_known("head", name)));
        assert!(FACES.iter().all(|name| is_known("face", name)));
    }
}
