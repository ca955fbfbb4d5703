//! The addresses that a pattern can reach.

use super::PREFIX;
use super::commands::verbs;
use crate::State;

/// These cannot be undone, so a pattern never reaches them.
const ONLY_BY_NAME: [&str; 2] = ["reset", "quit"];

pub fn addresses(state: &State) -> impl Iterator<Item = String> {
    let of_verb = move |verb: &'static str| {
        let names: Vec<&str> = match verb {
            "cue" | "hold" | "release" | "disable" | "enable" | "schedule" | "unschedule" => {
                state.cues.iter().map(|cue| cue.id.as_str()).collect()
            }
            "take-over" | "hand-back" => state.characters.iter().map(|it| it.id.as_str()).collect(),
            "add" | "remove" | "unseat" => state.roles.iter().map(|it| it.id.as_str()).collect(),
            "fader" => state.sound.iter().flat_map(|sound| &sound.buses).map(|it| it.bus).collect(),
            _ => Vec::new(),
        };
        [format!("{PREFIX}{verb}")]
            .into_iter()
            .chain(names.into_iter().map(move |name| format!("{PREFIX}{verb}/{name}")))
    };
    verbs().filter(|verb| !ONLY_BY_NAME.contains(verb)).flat_map(of_verb)
}
