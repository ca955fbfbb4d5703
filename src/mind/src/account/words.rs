//! Facts, times and lists, as they stand in a sentence.

use protocol::Time;
use scenario::{FactId, Literal, Scenario, Wording, capitalised};

use crate::{Dice, realise_plain};

/// With its capital and its stop.
pub fn sentence(clause: &str) -> String {
    let has_stop = clause.trim_end_matches('”').ends_with(['.', '?', '!']);
    capitalised(clause) + if has_stop { "" } else { "." }
}

pub fn quoted(words: &str) -> String {
    format!("“{words}”")
}

/// As in `12:03`.
pub fn clock(time: Time) -> String {
    format!("{}:{:02}", time.millis() / 60_000, time.millis() / 1000 % 60)
}

/// "One, two and three".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `front-door.lock-state` is "Front door: lock state".
pub fn fact_label(scenario: &Scenario, fact: FactId) -> String {
    let id = scenario.facts.id(fact);
    let spaced = |words: &str| words.replace(['-', '_', '.'], " ");
    let Some((subject, aspect)) = id.split_once('.') else { return capitalised(&spaced(id)) };
    let label = scenario.entities.find(subject).map(|entity| scenario.entities[entity].label.clone());
    format!("{}: {}", label.unwrap_or_else(|| capitalised(&spaced(subject))), spaced(aspect))
}

/// The author's first way to put it.
pub fn first_words(wording: &Wording) -> Option<String> {
    realise_plain(&vec![wording.first()?.clone()], &mut Dice::new(0, 0))
}

/// A clause, also for a value that the scenario has no words for. It is the same every time.
pub fn stated(scenario: &Scenario, literal: Literal) -> String {
    let fact = &scenario.facts[literal.fact];
    let words = |literal: Literal| {
        let wording = &fact.says[usize::from(literal.value)];
        first_words(wording).map(|words| within_a_sentence(scenario, &words))
    };
    let denial = || words(literal.undone()).filter(|_| fact.values.len() == 2).map(|words| denied(&words));
    words(literal).or_else(denial).unwrap_or_else(|| {
        let value = fact.values[usize::from(literal.value)].replace('-', " ");
        format!("{} is {value}", quoted(&fact_label(scenario, literal.fact)))
    })
}

/// Takes the opening capital off, unless it belongs to a name. An onlooker is no part of the scenario's "we".
fn within_a_sentence(scenario: &Scenario, words: &str) -> String {
    let first = words.split([' ', '\'']).next().unwrap_or_default();
    let team = [("We've ", "the team has "), ("We're ", "the team is ")];
    if let Some(words) = team.iter().find_map(|(we, team)| Some(format!("{team}{}", words.strip_prefix(we)?))) {
        return words;
    }
    let is_name = first == "I"
        || first.chars().skip(1).any(char::is_uppercase)
        || scenario.entities.iter().any(|(_, entity)| entity.name.split(' ').next() == Some(first));
    if is_name { words.to_owned() } else { first.to_lowercase() + &words[first.len()..] }
}

fn denied(clause: &str) -> String {
    // "Not" goes after the verb only in a clause with one verb, and nothing after it that would still hold.
    let verb =
        [" is ", " are ", " has ", " have "].into_iter().filter_map(|it| Some(clause.find(it)? + it.len())).min();
    match verb.filter(|_| !clause.contains([',', ';']) && !clause.contains(" not ")) {
        Some(end) => format!("{}not {}", &clause[..end], &clause[end..]),
        None => format!("it is not true that {clause}"),
    }
}
