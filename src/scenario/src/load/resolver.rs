use std::ops::{Range, RangeInclusive};

use glam::Vec3;
use protocol::{Id, Time};
use textfile::{Diagnostics, Spanned, TextFile, unknown_name};

use super::limits::{Allowance, Spending};
use super::names::Names;
use crate::raw::{Position, Text, Texts};
use crate::{Condition, EntityId, Key, Keyword, Literal, Table};

/// Of a condition, a step, a phrase or a wording.
const LONGEST_EXPRESSION: usize = 4000;

/// Resolves the sections of one file. A fault is noted and a default stands in, so that all are found in one go.
pub struct Resolver<'a> {
    pub file: &'a TextFile,
    pub names: &'a Names<'a>,
    pub faults: &'a mut Diagnostics,
    pub nouns: &'a mut Vec<String>,
    pub spending: Spending,
}

impl Resolver<'_> {
    pub fn fault(&mut self, span: Range<usize>, cause: impl Into<String>) {
        if !self.has_given_up() {
            self.faults.push_at(self.file, span, cause);
        }
    }

    pub fn parse<T>(&mut self, text: &Text, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        let length = text.get_ref().chars().count();
        if length > LONGEST_EXPRESSION {
            self.fault(text.span(), format!("this has {length} characters, and the limit is {LONGEST_EXPRESSION}"));
            return None;
        }
        if !self.spend(Allowance::Text, length + 1, text.span()) {
            return None;
        }
        parse(text.get_ref().trim()).map_err(|cause| self.fault(text.span(), cause)).ok()
    }

    pub fn parse_each<T>(&mut self, texts: &Texts, mut parse: impl FnMut(&str) -> Result<T, String>) -> Vec<T> {
        texts.0.iter().filter_map(|text| self.parse(text, &mut parse)).collect()
    }

    pub fn key<K: Key + Default, T>(&mut self, table: &Table<K, T>, name: &Text) -> K {
        self.parse(name, |name| table.require(name)).unwrap_or_default()
    }

    pub fn keys<K: Key, T>(&mut self, table: &Table<K, T>, names: &Texts) -> Vec<K> {
        self.parse_each(names, |name| table.require(name))
    }

    /// Someone with a mind.
    pub fn speaker(&mut self, name: &Text) -> EntityId {
        let names = self.names;
        self.parse(name, |name| names.speaker(name)).unwrap_or_default()
    }

    pub fn speakers(&mut self, texts: &Texts) -> Vec<EntityId> {
        let names = self.names;
        self.parse_each(texts, |name| names.speaker(name))
    }

    pub fn keyword<W: Keyword>(&mut self, word: Option<&Text>) -> Option<W> {
        self.parse(word?, W::parse)
    }

    /// Checks that each name is among the known ones.
    pub fn among(&mut self, what: &str, texts: &Texts, known: &[&str]) -> Vec<Id> {
        self.parse_each(texts, |name| match known.contains(&name) {
            true => Ok(name.into()),
            false => Err(unknown_name(what, name, known.iter().copied())),
        })
    }

    pub fn parties(&mut self, texts: &Texts) -> Vec<Id> {
        let known: Vec<&str> = self.names.parties.iter().copied().collect();
        self.among("person, kind or manner", texts, &known)
    }

    pub fn condition(&mut self, text: Option<&Text>) -> Condition {
        let names = self.names;
        text.and_then(|text| self.parse(text, |text| names.condition(text))).unwrap_or_default()
    }

    pub fn literals(&mut self, texts: &Texts) -> Vec<Literal> {
        let names = self.names;
        self.parse_each(texts, |text| names.literal(text))
    }

    pub fn seconds(&mut self, texts: &Texts) -> Option<Time> {
        let names = self.names;
        if let Some(extra) = texts.0.get(1) {
            self.fault(extra.span(), "expected one number of seconds, not a list");
        }
        self.parse(texts.0.first()?, |text| names.seconds(text))
    }

    pub fn number(&mut self, written: Option<&Spanned<f32>>, allowed: RangeInclusive<f32>) -> Option<f32> {
        let written = written?;
        if allowed.contains(written.get_ref()) {
            return Some(*written.get_ref());
        }
        let cause = format!("expected a number from {} to {}", allowed.start(), allowed.end());
        self.fault(written.span(), cause);
        None
    }

    pub fn position(&mut self, written: &Position) -> Vec3 {
        const FARTHEST: f32 = 10_000.0;
        let position = match written.get_ref()[..] {
            [x, z] => Vec3::new(x, 0.0, z),
            [x, y, z] => Vec3::new(x, y, z),
            _ => Vec3::NAN,
        };
        if position.is_finite() && position.abs().max_element() <= FARTHEST {
            return position;
        }
        self.fault(written.span(), format!("expected [x, z] or [x, y, z], in metres up to {FARTHEST}"));
        Vec3::ZERO
    }
}

impl Names<'_> {
    pub fn speaker(&self, name: &str) -> Result<EntityId, String> {
        let entity = self.entities.require(name)?;
        if self.entities[entity] { Ok(entity) } else { Err(format!("`{name}` has no mind; give it a `voice`")) }
    }

    /// A number, or the name of a setting.
    pub fn amount(&self, word: &str) -> Result<f64, String> {
        let amount = match (word.parse::<f64>(), self.settings.get(word)) {
            (Ok(number), _) | (_, Some(&number)) => number,
            _ if word.starts_with(|letter: char| letter.is_alphabetic()) => {
                return Err(match textfile::did_you_mean(word, self.settings.keys().copied()) {
                    Some(meant) => format!("unknown setting `{word}`; did you mean `{meant}`?"),
                    None => format!("expected a number such as 2.5, or a name from [setting], found `{word}`"),
                });
            }
            _ => return Err(format!("expected a plain number such as 2.5, found `{word}`")),
        };
        let is_allowed = (0.0..=1e6).contains(&amount);
        if is_allowed { Ok(amount) } else { Err(format!("`{word}` must be from 0 to a million")) }
    }

    pub fn seconds(&self, word: &str) -> Result<Time, String> {
        self.amount(word).map(Time::from_seconds)
    }
}
