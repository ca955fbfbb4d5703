//! Finding a scenario's phrases among tokens.

use std::ops::Range;

use protocol::Id;
use scenario::{EntityId, EntityKind, Key, Marker};

use crate::acts;
use crate::lexicon::Lexicon;
use crate::token::{Pause, Token};

/// A phrase whose words are stems.
pub type Pattern = scenario::Phrase;
use scenario::{Atom, Element};

/// What a pattern took from a run of tokens.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// One flag for each token.
    pub used: Vec<bool>,
    /// Where its first element, usually the verb, begins.
    pub head: usize,
    pub presumes: Vec<EntityId>,
    pub indicates: Vec<EntityId>,
    /// The inner value is missing for "there".
    pub place: Option<Option<EntityId>>,
}

/// Matches patterns in one run of tokens.
pub struct Matcher<'a> {
    pub lexicon: &'a Lexicon,
    pub tokens: &'a [Token],
    /// Stretches that name a crew.
    pub crews: &'a [Range<usize>],
}

impl Matcher<'_> {
    /// The end of the longest of these patterns that starts here, with its elements in order and side by side.
    pub fn longest_at(&self, patterns: &[Pattern], at: usize) -> Option<usize> {
        patterns.iter().filter_map(|pattern| self.in_order(&pattern.0, at)).filter(|&end| end > at).max()
    }

    pub fn marker_at(&self, marker: Marker, at: usize) -> Option<usize> {
        self.longest_at(self.lexicon.marker(marker), at)
    }

    fn in_order(&self, elements: &[Element], at: usize) -> Option<usize> {
        // A bit for each number of tokens that the elements so far can take. Trying each way in turn is exponential.
        let mut lengths = 1_u128;
        for element in elements {
            let mut before = std::mem::take(&mut lengths);
            if element.optional {
                lengths = before;
            }
            while before != 0 {
                let start = at + before.trailing_zeros() as usize;
                before &= before - 1;
                for end in element.choices.iter().filter_map(|atoms| self.atoms(atoms, start, None)) {
                    lengths |= 1_u128.checked_shl((end - at) as u32).unwrap_or(0);
                }
            }
            if lengths == 0 {
                return None;
            }
        }
        Some(at + lengths.ilog2() as usize)
    }

    /// Finds each element anywhere among the tokens that are not `barred`, so that "get it opened" matches "open it".
    pub fn anywhere(&self, pattern: &Pattern, barred: &[bool]) -> Option<Found> {
        let mut found = Found { used: vec![false; self.tokens.len()], ..Found::default() };
        let required = pattern.0.iter().enumerate().filter(|(_, element)| !element.optional);
        let optional = pattern.0.iter().enumerate().filter(|(_, element)| element.optional);
        for (order, (_, element)) in required.chain(optional).enumerate() {
            // A name is always preferred to a pronoun.
            let place = self.place(element, barred, &mut found, false).or_else(|| match element.optional {
                true => None,
                false => self.place(element, barred, &mut found, true),
            });
            match place {
                Some(place) if order == 0 => found.head = place,
                None if !element.optional => return None,
                _ => {}
            }
        }
        Some(found)
    }

    /// Takes the longest free stretch that the element matches, and gives its start.
    fn place(&self, element: &Element, barred: &[bool], found: &mut Found, by_pronoun: bool) -> Option<usize> {
        let mut best: Option<(Range<usize>, Found)> = None;
        for at in (0..self.tokens.len()).filter(|&at| !barred[at] && !found.used[at]) {
            for atoms in &element.choices {
                let mut notes = Found::default();
                let Some(end) = self.atoms(atoms, at, Some((&mut notes, by_pronoun))) else { continue };
                let is_free = (at..end).all(|index| !barred[index] && !found.used[index]);
                if is_free && best.as_ref().is_none_or(|(longest, _)| end - at > longest.len()) {
                    best = Some((at..end, notes));
                }
            }
        }
        let (stretch, notes) = best?;
        found.used[stretch.clone()].fill(true);
        found.presumes.extend(notes.presumes);
        found.indicates.extend(notes.indicates);
        found.place = found.place.or(notes.place);
        Some(stretch.start)
    }

    fn atoms(&self, atoms: &[Atom], mut at: usize, mut notes: Option<(&mut Found, bool)>) -> Option<usize> {
        for (index, atom) in atoms.iter().enumerate() {
            let is_article = matches!(self.tokens.get(at)?.stem.as_str(), "the" | "a" | "an");
            if index > 0 && is_article && !matches!(atom, Atom::Word(word) if *word == self.tokens[at].stem) {
                at += 1;
            }
            let stem = &self.tokens.get(at)?.stem;
            at = match atom {
                Atom::Word(word) => (word == stem).then_some(at + 1)?,
                Atom::Crew => self.crews.iter().find(|crew| crew.start == at)?.end,
                Atom::Entity(entity) => match self.name_at(*entity, at) {
                    Some(end) => end,
                    None => self.stand_in(*entity, at, notes.as_mut().filter(|(_, by_pronoun)| *by_pronoun)?.0)?,
                },
                Atom::Someone | Atom::Something => self.subject_at(atom, at)?.1,
                Atom::Place => {
                    let (place, end) = self.place_at(at)?;
                    notes.as_mut()?.0.place = Some(place);
                    end
                }
            };
        }
        Some(at)
    }

    pub fn name_at(&self, entity: EntityId, at: usize) -> Option<usize> {
        let end = self.longest_at(&self.lexicon.names[entity.index()], at)?;
        let is_broken = self.tokens[at..end - 1].iter().any(|token| token.pause_after >= Pause::Stop);
        (!is_broken).then_some(end)
    }

    /// What a `{someone}` or `{something}` takes here, as an id or a pronoun's stand-in, and where that ends.
    pub fn subject_at(&self, atom: &Atom, at: usize) -> Option<(Id, usize)> {
        let entities = &self.lexicon.scenario.entities;
        let kind = if *atom == Atom::Someone { EntityKind::Person } else { EntityKind::Thing };
        let starts = [at].into_iter().chain(self.marker_at(Marker::Article, at));
        let named = starts.flat_map(|start| {
            let of_kind = entities.iter().filter(|(_, it)| it.kind == kind);
            of_kind.filter_map(move |(key, _)| Some((entities.id(key).clone(), self.name_at(key, start)?)))
        });
        named.max_by_key(|(_, end)| *end).or_else(|| match self.tokens.get(at)?.plain.as_str() {
            _ if kind != EntityKind::Person => None,
            "he" | "him" | "his" => Some((acts::HE.into(), at + 1)),
            "she" | "her" => Some((acts::SHE.into(), at + 1)),
            _ => None,
        })
    }

    fn stand_in(&self, entity: EntityId, at: usize, notes: &mut Found) -> Option<usize> {
        if self.lexicon.pronouns[entity.index()].contains(&self.tokens[at].stem) {
            notes.presumes.push(entity);
            return Some(at + 1);
        }
        let end = self.marker_at(Marker::There, at)?;
        notes.indicates.push(entity);
        Some(end)
    }

    pub fn place_at(&self, at: usize) -> Option<(Option<EntityId>, usize)> {
        let named = self.lexicon.destinations.iter().filter_map(|&place| Some((Some(place), self.name_at(place, at)?)));
        named.max_by_key(|(_, end)| *end).or_else(|| Some((None, self.marker_at(Marker::There, at)?)))
    }
}
