//! The steps in which a script plays the instructor.

use protocol::{Id, InputKind, Instruction, MarkKind, Placeable, Time};
use scenario::{Keyword, Scenario, Trait};
use textfile::unknown_name;

use super::Direction;
use super::parse::{first_word, unquoted};

/// Each verb with what follows it.
pub const USAGE: [(&str, &str); 19] = [
    ("cue", "ID"),
    ("hold", "ID"),
    ("release", "ID"),
    ("schedule", "CUE SECONDS"),
    ("unschedule", "CUE"),
    ("disable", "CUE"),
    ("enable", "CUE"),
    ("place", "sound ID X Z`, `place vehicle ID X Z` or `place explosion X Z"),
    ("set", "FACT [VALUE]"),
    ("temper", "WHO TRAIT AMOUNT"),
    ("take-over", "WHO"),
    ("hand-back", "WHO"),
    ("add", "WHO"),
    ("remove", "WHO"),
    ("voice", "WHO [to WHO]: TEXT"),
    ("choose", "WHO WORDS"),
    ("bookmark", "[TEXT]"),
    ("note", "TEXT"),
    ("rate", "1 to 5 [TEXT]"),
];

pub fn direction(verb: &str, rest: &str, scenario: &Scenario) -> Result<Direction, String> {
    let words: Vec<&str> = rest.split_whitespace().collect();
    let (cue, character) = (|name| cue(name, scenario), |name| character(name, scenario));
    let input = |kind| Ok(Direction::Input(kind));
    let mark = |mark, text, rating| input(InputKind::Mark { mark, text: unquoted(text).into(), rating });
    let instruction = match (verb, &words[..]) {
        ("cue", [id]) => return input(InputKind::Cue { cue: cue(id)? }),
        ("hold" | "release", [id]) => {
            let cue = if *id == "all" { Id::from(*id) } else { cue(id)? };
            return input(InputKind::Hold { cue, held: verb == "hold" });
        }
        ("schedule", [id, seconds]) => Instruction::Schedule {
            cue: cue(id)?,
            after: Some(Time::from_seconds(number(seconds, 0.0, 86_400.0)?.into())),
        },
        ("unschedule", [id]) => Instruction::Schedule { cue: cue(id)?, after: None },
        ("disable" | "enable", [id]) => Instruction::Disable { cue: cue(id)?, disabled: verb == "disable" },
        ("place", [kind, what @ .., x, z]) if what.len() == usize::from(*kind != "explosion") => {
            let kinds =
                [("sound", Placeable::Sound), ("vehicle", Placeable::Vehicle), ("explosion", Placeable::Explosion)];
            let known = kinds.iter().find(|(name, _)| name == kind);
            let kind = known.ok_or_else(|| unknown_name("thing to place:", kind, kinds.map(|it| it.0)))?.1;
            let (x, z) = (number(x, -10_000.0, 10_000.0)?, number(z, -10_000.0, 10_000.0)?);
            Instruction::Place { kind, what: what.first().map(|what| Id::from(*what)), x, z }
        }
        ("set", [fact, value @ ..]) if value.len() < 2 => {
            Instruction::Set { fact: Id::from(*fact), value: value_of(fact, value.first().copied(), scenario)? }
        }
        ("temper", [who, quality, amount]) => Instruction::Temper {
            who: character(who)?,
            quality: Trait::parse(quality)?.word().into(),
            value: number(amount, -1.0, 1.0)?,
        },
        ("take-over" | "hand-back", [who]) => {
            Instruction::TakeOver { who: character(who)?, taken: verb == "take-over" }
        }
        ("add" | "remove", [who]) => Instruction::Cast { who: character(who)?, present: verb == "add" },
        ("voice", _) => {
            let (parties, text) =
                rest.split_once(':').filter(|(_, text)| !text.trim().is_empty()).ok_or_else(|| usage(verb))?;
            let (who, to) = match parties.split_whitespace().collect::<Vec<_>>()[..] {
                [who] => (who, None),
                [who, "to", to] => (who, Some(scenario.entities.require(to).map(|_| Id::from(to))?)),
                _ => return Err(usage(verb)),
            };
            return Ok(Direction::Voice { who: character(who)?, to, text: unquoted(text.trim()).into() });
        }
        ("choose", [who, _, ..]) => {
            return Ok(Direction::Choose { who: character(who)?, words: unquoted(first_word(rest).1).to_lowercase() });
        }
        ("bookmark", _) => return mark(MarkKind::Bookmark, rest, None),
        ("note", [_, ..]) => return mark(MarkKind::Note, rest, None),
        ("rate", [rating @ ("1" | "2" | "3" | "4" | "5"), ..]) => {
            return mark(MarkKind::Rating, first_word(rest).1, rating.parse().ok());
        }
        _ => return Err(usage(verb)),
    };
    input(InputKind::Instruction(instruction))
}

fn usage(verb: &str) -> String {
    format!("expected `{verb} {}`", USAGE.iter().find(|(known, _)| *known == verb).map_or("", |(_, usage)| usage))
}

/// By default `true`.
pub fn value_of(fact: &str, value: Option<&str>, scenario: &Scenario) -> Result<Id, String> {
    let (values, value) = (&scenario.facts[scenario.facts.require(fact)?].values, value.unwrap_or("true"));
    let known = values.iter().find(|known| *known == value);
    known.cloned().ok_or_else(|| unknown_name("value", value, values.iter().map(Id::as_str)))
}

fn number(word: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = word.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}, found `{word}`"))
}

fn cue(name: &str, scenario: &Scenario) -> Result<Id, String> {
    let cues =
        || scenario.cues.iter().filter(|(_, cue)| !cue.is_process).map(|(key, _)| scenario.cues.id(key).as_str());
    if cues().any(|known| known == name) { Ok(name.into()) } else { Err(unknown_name("cue", name, cues())) }
}

fn character(name: &str, scenario: &Scenario) -> Result<Id, String> {
    let keys = || scenario.entities.keys().filter(|&who| who != scenario.trainee && scenario.role(who).is_some());
    let ids = || keys().map(|who| scenario.entities.id(who).as_str());
    if ids().any(|known| known == name) {
        Ok(name.into())
    } else {
        Err(unknown_name("character or station", name, ids()))
    }
}
