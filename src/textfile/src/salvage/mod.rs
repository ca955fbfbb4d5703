//! Reads what can be read of a faulty TOML file, so that one fault does not hide the others.

mod extent;
mod shape;
mod syntax;

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use toml::de::DeTable;

pub(crate) use self::extent::too_deep;
use crate::{Diagnostic, Diagnostics, TextFile, check_size};

/// Each costs another pass over the file.
const MOST_FAULTS_IN_A_FILE: usize = 100;
/// What the passes over one file may read in all, so a large one gets fewer.
const MOST_BYTES_IN_PASSES: usize = 32 << 20;

/// The faults of some files that belong together, and what had to be left out of them.
#[derive(Clone, Debug, Default)]
pub struct Salvage {
    pub faults: Diagnostics,
    lost_words: BTreeSet<String>,
    has_lost_a_file: bool,
}

impl Salvage {
    /// Whatever is at fault is left out. Gives nothing if the rest makes no sense without it.
    pub fn parse<T: DeserializeOwned>(&mut self, file: &TextFile) -> Option<T> {
        let value = self.read(file);
        self.has_lost_a_file |= value.is_none();
        value
    }

    fn read<T: DeserializeOwned>(&mut self, file: &TextFile) -> Option<T> {
        let size = check_size(file.text.len() as u64, extent::MOST_BYTES);
        size.map_err(|cause| self.faults.push(Diagnostic::of_file(&file.name, cause))).ok()?;
        let text = syntax::without_faulty_statements(file, self);
        let document = DeTable::parse(&text).ok()?;
        extent::check(document.get_ref(), file).map_err(|fault| self.faults.push(fault)).ok()?;
        shape::read(document, file, self)
    }

    /// Notes a file that could not be read at all.
    pub fn lose_file(&mut self, fault: Diagnostic) {
        self.has_lost_a_file = true;
        self.faults.push(fault);
    }

    /// Adds faults that were found in what was read, but for those that may only echo what was left out.
    pub fn add(&mut self, faults: impl IntoIterator<Item = Diagnostic>) {
        let news: Vec<Diagnostic> = faults.into_iter().filter(|fault| !self.is_echo(&fault.cause)).collect();
        self.faults.0.extend(news);
    }

    /// Whether nothing at all was left out.
    pub fn is_whole(&self) -> bool {
        !self.has_lost_a_file && self.lost_words.is_empty()
    }

    /// Whether this name may stand in something that was left out or is at fault.
    pub fn is_in_doubt(&self, name: &str) -> bool {
        let names_it = |fault: &Diagnostic| {
            words_of(&fault.excerpt).chain(quoted_in(&fault.cause).flat_map(words_of)).any(|word| word == name)
        };
        self.has_lost_a_file || self.lost_words.contains(name) || self.faults.0.iter().any(names_it)
    }

    fn is_echo(&self, cause: &str) -> bool {
        let (claim, repair) = cause.split_once("; did you mean").unwrap_or((cause, ""));
        (self.has_lost_a_file && repair.is_empty() && claim.starts_with("unknown "))
            || quoted_in(claim).any(|name| self.lost_words.contains(name))
    }

    fn lose(&mut self, text: &str) {
        self.lost_words.extend(words_of(text).map(String::from));
        // In a heading such as [task.ID], each part is a name too.
        const MOST_PARTS: usize = 8;
        let parts =
            words_of(text).flat_map(|word| word.match_indices('.').take(MOST_PARTS).map(|(at, _)| &word[at + 1..]));
        self.lost_words.extend(parts.map(String::from));
    }
}

fn most_passes(file: &TextFile) -> usize {
    MOST_BYTES_IN_PASSES / file.text.len().max(1)
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter)).filter(|word| !word.is_empty())
}

pub(crate) fn quoted_in(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

#[cfg(test)]
mod tests;
