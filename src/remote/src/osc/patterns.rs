//! OSC's address patterns: `?`, `*`, `[a-z]`, `[!a-z]` and `{one,other}`.

use glob::{MatchOptions, Pattern};

use super::PREFIX;
use super::commands::verbs;
use crate::State;

const LONGEST_PATTERN: usize = 256;
const MOST_ALTERNATIVES: usize = 64;
/// These cannot be undone, so a pattern never reaches them.
const ONLY_BY_NAME: [&str; 2] = ["reset", "quit"];

/// The addresses that a pattern matches, in a fixed order. A plain address gives itself.
pub fn expand(address: &str, state: &State) -> Result<Vec<String>, String> {
    if !address.contains(['?', '*', '[', '{']) {
        return Ok(vec![address.into()]);
    } else if address.len() > LONGEST_PATTERN {
        return Err(format!("a pattern may have up to {LONGEST_PATTERN} characters"));
    }
    let malformed = |cause: glob::PatternError| format!("the pattern is malformed: {}", cause.msg);
    let patterns: Vec<Pattern> =
        alternatives(address)?.iter().map(|it| Pattern::new(it).map_err(malformed)).collect::<Result<_, _>>()?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let is_matched = |address: &String| patterns.iter().any(|pattern| pattern.matches_with(address, options));
    let matched: Vec<String> = addresses(state).filter(is_matched).collect();
    if matched.is_empty() { Err("the pattern matches no address".into()) } else { Ok(matched) }
}

fn addresses(state: &State) -> impl Iterator<Item = String> {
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

/// Multiplies the braces out, and makes each run of stars one, which leaves what a shell's patterns can say.
fn alternatives(pattern: &str) -> Result<Vec<String>, String> {
    let (mut written, mut rest) = (vec![String::new()], pattern);
    while let Some((before, after)) = rest.split_once('{') {
        let (choices, after) = after.split_once('}').ok_or("the pattern has a { with no }")?;
        if written.len() * choices.split(',').count() > MOST_ALTERNATIVES {
            return Err(format!("a pattern may have up to {MOST_ALTERNATIVES} alternatives"));
        }
        let extended = |start: &String| choices.split(',').map(|it| format!("{start}{before}{it}")).collect::<Vec<_>>();
        (written, rest) = (written.iter().flat_map(extended).collect(), after);
    }
    let finish = |start: String| {
        let mut characters: Vec<char> = start.chars().chain(rest.chars()).collect();
        characters.dedup_by(|next, last| (*last, *next) == ('*', '*'));
        characters.into_iter().collect()
    };
    Ok(written.into_iter().map(finish).collect())
}
