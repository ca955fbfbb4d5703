//! Mends a recogniser's slips and a typist's: a word that the scenario never uses, for a like one that it does.

use std::collections::BTreeSet;
use std::ops::Range;

use rphonetic::{DoubleMetaphone, Encoder};

use crate::english::{PARTICLES, Words};
use crate::token::{Pause, Token, token};

/// Beyond this many, the words are more likely about something else.
const MOST_SLIPS: usize = 2;
const SHORTEST_KEY_WORD: usize = 3;
const DETERMINERS: Words = Words("the a an that those these this our your my");

/// From this likeness of spelling on, a slip is more than a guess. A long word has fewer neighbours, and needs less.
const CLOSE_SPELLING: f64 = 0.65;

pub struct Mended {
    pub tokens: Vec<Token>,
    /// Whether every word that was put in is spelt much like the one that it replaces.
    pub is_close: bool,
}

#[derive(Default)]
pub struct Sounds {
    /// The stem of every word in the scenario's phrases and examples.
    known: BTreeSet<String>,
    /// The words of its names, tasks and questions, each with its sound.
    key_words: Vec<(String, String)>,
    /// The stems that stand side by side in its examples, but for an article.
    pairs: BTreeSet<(String, String)>,
}

impl Sounds {
    pub fn new(
        key_words: BTreeSet<String>,
        known: BTreeSet<String>,
        examples: impl Iterator<Item = Vec<Token>>,
    ) -> Self {
        let usable = key_words.into_iter().filter(|word| word.len() >= SHORTEST_KEY_WORD);
        let mut pairs = BTreeSet::new();
        for mut example in examples {
            example.retain(|token| !DETERMINERS.has(token));
            pairs.extend(example.windows(2).map(|pair| (pair[0].stem.clone(), pair[1].stem.clone())));
        }
        Self { known, key_words: usable.filter_map(|word| Some((sound_of(&word)?, word))).collect(), pairs }
    }

    /// The words with their slips mended, if there seem to be any.
    pub fn mend(&self, tokens: &[Token]) -> Option<Mended> {
        let is_strange = |token: &Token| !self.known.contains(&token.stem);
        let (mut mended, mut slips, mut at, mut is_close) = (Vec::new(), 0, 0, true);
        while at < tokens.len() {
            // One word is often heard as two or three.
            let found = (1..=3).rev().find_map(|length| {
                let heard = tokens.get(at..at + length)?;
                let is_unbroken = heard[..length - 1].iter().all(|token| token.pause_after == Pause::None);
                let joined: String = heard.iter().map(|token| token.plain.as_str()).collect();
                let is_word = self.key_words.iter().any(|(_, word)| length > 1 && *word == joined && word.len() > 5);
                (is_unbroken && (is_word || heard.iter().any(is_strange))).then(|| {
                    Some((self.nearest(&joined, length, &|word| self.belongs(word, tokens, at..at + length))?, length))
                })?
            });
            let length = found.map_or(1, |(_, length)| length);
            mended.push(match found {
                Some((word, _)) => {
                    Token { pause_after: tokens[at + length - 1].pause_after, ..token(word, tokens[at].word) }
                }
                None => tokens[at].clone(),
            });
            is_close &= found.is_none_or(|(word, _)| {
                let heard: String = tokens[at..at + length].iter().map(|token| token.plain.as_str()).collect();
                strsim::normalized_damerau_levenshtein(&heard, word)
                    >= if word.len() > 6 { 0.6 } else { CLOSE_SPELLING }
            });
            slips += usize::from(found.is_some());
            at += length;
        }
        (1..=MOST_SLIPS).contains(&slips).then_some(Mended { tokens: mended, is_close })
    }

    /// Whether the examples have this word beside a weighty neighbour of the stretch.
    fn belongs(&self, word: &str, tokens: &[Token], stretch: Range<usize>) -> bool {
        let stem = token(word, 0).stem;
        let is_weighty = |token: &&Token| token.plain.len() > 2 && !PARTICLES.has(token);
        let before = tokens[..stretch.start].iter().rfind(|it| !DETERMINERS.has(it)).filter(is_weighty);
        let after = tokens[stretch.end..].iter().find(|it| !DETERMINERS.has(it)).filter(is_weighty);
        before.is_some_and(|it| self.pairs.contains(&(it.stem.clone(), stem.clone())))
            || after.is_some_and(|it| self.pairs.contains(&(stem, it.stem.clone())))
    }

    fn nearest(&self, heard: &str, word_count: usize, belongs: &dyn Fn(&str) -> bool) -> Option<&str> {
        let sound = sound_of(heard)?;
        let scored = self.key_words.iter().filter_map(|(its_sound, word)| {
            let spelling = strsim::normalized_damerau_levenshtein(heard, word);
            let distance = strsim::levenshtein(&sound, its_sound);
            let is_like = match (distance, word_count) {
                (0, 1) => spelling >= if sound.len() > 2 { 0.4 } else { 0.5 },
                (0, _) => spelling >= 0.5 && word.len() > 5,
                (1, 1) => spelling >= 0.74,
                (1, _) => spelling >= 0.7 && word.len() > 6 && heard.len().abs_diff(word.len()) < 2,
                _ => word_count == 1 && spelling >= 0.8,
            };
            let is_expected = distance <= 1
                && spelling >= if word_count == 1 { 0.6 } else { 0.55 }
                && (word_count == 1 || word.len() > 5)
                && belongs(word);
            let merit = spelling + 0.2 * f64::from(u8::from(distance == 0)) + 0.15 * f64::from(u8::from(is_expected));
            (is_like || is_expected).then_some((merit, word.as_str()))
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
    }
}

fn sound_of(word: &str) -> Option<String> {
    word.bytes().all(|letter| letter.is_ascii_lowercase()).then(|| DoubleMetaphone::new(Some(12)).encode(word))
}
