//! Mends a recogniser's slips and a typist's: a word that the scenario never uses, for a like one that it does.

use std::collections::BTreeSet;

use rphonetic::{DoubleMetaphone, Encoder};

use crate::token::{Pause, Token, token};

/// Beyond this many, the words are more likely about something else.
const MOST_SLIPS: usize = 2;
const SHORTEST_KEY_WORD: usize = 3;

#[derive(Default)]
pub struct Sounds {
    /// The stem of every word in the scenario's phrases and examples.
    known: BTreeSet<String>,
    /// The words of its names, tasks and questions, each with its sound.
    key_words: Vec<(String, String)>,
}

impl Sounds {
    pub fn new(key_words: BTreeSet<String>, known: BTreeSet<String>) -> Self {
        let usable = key_words.into_iter().filter(|word| word.len() >= SHORTEST_KEY_WORD);
        Self { known, key_words: usable.filter_map(|word| Some((sound_of(&word)?, word))).collect() }
    }

    /// The words with their slips mended, if there seem to be any.
    pub fn mend(&self, tokens: &[Token]) -> Option<Vec<Token>> {
        let is_strange = |token: &Token| !self.known.contains(&token.stem);
        let (mut mended, mut slips, mut at) = (Vec::new(), 0, 0);
        while at < tokens.len() {
            // One word is often heard as two or three.
            let found = (1..=3).rev().find_map(|length| {
                let heard = tokens.get(at..at + length)?;
                let is_unbroken = heard[..length - 1].iter().all(|token| token.pause_after == Pause::None);
                let joined: String = heard.iter().map(|token| token.plain.as_str()).collect();
                let is_word = self.key_words.iter().any(|(_, word)| length > 1 && *word == joined && word.len() > 5);
                (is_unbroken && (is_word || heard.iter().any(is_strange)))
                    .then(|| Some((self.nearest(&joined, length)?, length)))?
            });
            let length = found.map_or(1, |(_, length)| length);
            mended.push(match found {
                Some((word, _)) => {
                    Token { pause_after: tokens[at + length - 1].pause_after, ..token(word, tokens[at].word) }
                }
                None => tokens[at].clone(),
            });
            slips += usize::from(found.is_some());
            at += length;
        }
        (1..=MOST_SLIPS).contains(&slips).then_some(mended)
    }

    fn nearest(&self, heard: &str, word_count: usize) -> Option<&str> {
        let sound = sound_of(heard)?;
        let scored = self.key_words.iter().filter_map(|(its_sound, word)| {
            let spelling = strsim::normalized_damerau_levenshtein(heard, word);
            let is_like = match (strsim::levenshtein(&sound, its_sound), word_count) {
                (0, 1) => spelling >= if sound.len() > 2 { 0.4 } else { 0.5 },
                (0, _) => spelling >= 0.5 && word.len() > 5,
                (1, 1) => spelling >= 0.74,
                (1, _) => spelling >= 0.7 && word.len() > 6 && heard.len().abs_diff(word.len()) < 2,
                _ => word_count == 1 && spelling >= 0.8,
            };
            is_like.then_some((spelling + if sound == *its_sound { 0.2 } else { 0.0 }, word.as_str()))
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
    }
}

fn sound_of(word: &str) -> Option<String> {
    word.bytes().all(|letter| letter.is_ascii_lowercase()).then(|| DoubleMetaphone::new(Some(12)).encode(word))
}
