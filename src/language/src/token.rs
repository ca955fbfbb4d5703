//! English spelling, evened out so that patterns and utterances meet.

use std::collections::BTreeMap;

use crate::english::{COMPLEMENTS, IRREGULAR_PASTS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    #[default]
    None,
    Comma,
    Stop,
    Question,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// In lower case, with contractions and other spellings undone.
    pub plain: String,
    pub stem: String,
    /// Which of the utterance's words it came from.
    pub word: u32,
    /// Whether it is a past form or ended in "-ing", as no imperative does.
    pub inflected: bool,
    pub pause_after: Pause,
}

const NUMBERS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [(&str, &str); 9] = [
    ("1st", "first"),
    ("2nd", "second"),
    ("3rd", "third"),
    ("4th", "fourth"),
    ("5th", "fifth"),
    ("6th", "sixth"),
    ("7th", "seventh"),
    ("8th", "eighth"),
    ("9th", "ninth"),
];

/// The number that "fifth" stands for.
pub fn number_of_ordinal(word: &str) -> Option<usize> {
    ORDINALS.iter().position(|(_, long)| *long == word).map(|index| index + 1)
}

const CONTRACTIONS: [(&str, &str); 9] = [
    ("can't", "can not"),
    ("won't", "will not"),
    ("let's", "let us"),
    ("n't", " not"),
    ("'re", " are"),
    ("'ll", " will"),
    ("'ve", " have"),
    ("'m", " am"),
    ("'d", " would"),
];
/// After these, "'s" is never a possessive.
const TAKE_IS: [&str; 12] = ["what", "who", "where", "how", "when", "why", "he", "she", "it", "that", "there", "here"];

pub fn tokenise(text: &str, spellings: &BTreeMap<String, String>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for (index, word) in text.split_whitespace().enumerate() {
        let word = without_initial_stops(word.to_lowercase().replace(['’', '‘', '`'], "'"));
        for run in word.split_inclusive([',', '.', '?', '!', ';', ':', '—', '…']) {
            let parts = run.split(|letter: char| !letter.is_alphanumeric() && letter != '\'');
            for part in parts.map(|part| part.trim_matches('\'')).filter(|part| !part.is_empty()) {
                let expanded = expand(spellings.get(part).map_or(part, String::as_str));
                tokens.extend(expanded.split_whitespace().map(|plain| token(plain, index as u32)));
            }
            if let Some(last) = tokens.last_mut() {
                last.pause_after = last.pause_after.max(pause_at_end(run, &word));
            }
        }
    }
    for at in 1..tokens.len() {
        let (mark, next) = (&tokens[at - 1], &tokens[at]);
        let is_letter = |token: &Token| {
            token.plain.len() == 1 && !["a", "i"].contains(&token.plain.as_str()) && token.plain.as_str() > "9"
        };
        if is_letter(mark) && is_letter(next) {
            tokens[at - 1].pause_after = Pause::None;
        } else if mark.plain == "s" && mark.pause_after == Pause::None && (next.inflected || COMPLEMENTS.has(next)) {
            tokens[at - 1] = token("is", mark.word);
        }
    }
    spellings.iter().filter(|(slip, _)| slip.contains(' ')).for_each(|(slip, meant)| respell(&mut tokens, slip, meant));
    tokens
}

/// Mends a slip that is several words long.
fn respell(tokens: &mut Vec<Token>, slip: &str, meant: &str) {
    let length = slip.split(' ').count();
    let is_slip = |run: &[Token]| run.iter().map(|token| token.plain.as_str()).eq(slip.split(' '));
    let Some(at) = tokens.windows(length).position(is_slip) else { return };
    let mut mended: Vec<Token> = meant.split_whitespace().map(|plain| token(plain, tokens[at].word)).collect();
    if let Some(last) = mended.last_mut() {
        (last.word, last.pause_after) = (tokens[at + length - 1].word, tokens[at + length - 1].pause_after);
    }
    tokens.splice(at..at + length, mended);
}

/// "E.T.A." is one word, and ends no sentence.
fn without_initial_stops(word: String) -> String {
    let bare = word.trim_end_matches(['.', ',', '?', '!']);
    let is_initial = |part: &str| part.len() == 1 && part.chars().all(char::is_alphabetic);
    if bare.contains('.') && bare.split('.').all(is_initial) { word.replace('.', "") } else { word }
}

fn pause_at_end(run: &str, word: &str) -> Pause {
    match run.chars().last() {
        Some('?') => Pause::Question,
        Some('.') if word.contains("..") => Pause::Comma,
        Some('.' | '!' | ';') => Pause::Stop,
        Some(',' | ':' | '—' | '…') => Pause::Comma,
        Some('-' | '–') if run.chars().count() <= 2 => Pause::Comma,
        _ => Pause::None,
    }
}

fn expand(word: &str) -> String {
    if let Some((ending, full)) = CONTRACTIONS.iter().find(|(ending, _)| word.ends_with(ending)) {
        return format!("{}{full}", &word[..word.len() - ending.len()]);
    }
    match word.strip_suffix("'s") {
        Some(owner) if TAKE_IS.contains(&owner) => format!("{owner} is"),
        Some(owner) => format!("{owner} s"),
        None => word.to_owned(),
    }
}

pub fn token(plain: &str, word: u32) -> Token {
    let (stem, inflected) = if let Some(number) = NUMBERS.iter().position(|name| *name == plain) {
        (number.to_string(), false)
    } else {
        stem(ORDINALS.iter().find(|(short, _)| *short == plain).map_or(plain, |(_, long)| long))
    };
    Token { plain: plain.to_owned(), stem, word, inflected, pause_after: Pause::None }
}

/// Strips only inflections. A fuller stemmer would merge words that give different orders, and hide the tense.
fn stem(word: &str) -> (String, bool) {
    let has_vowel = |stem: &&str| stem.len() >= 2 && stem.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    let verb =
        word.strip_suffix("ing").or(word.strip_suffix("ed").filter(|stem| !stem.ends_with('e'))).filter(has_vowel);
    let is_plural = word.len() > 3 && !["ss", "us", "is"].iter().any(|ending| word.ends_with(ending));
    let mut stem = verb.or(word.strip_suffix('s').filter(|_| is_plural)).unwrap_or(word).to_owned();
    if stem.len() > 3 && stem.is_ascii() {
        let letters = stem.as_bytes();
        let (last, before) = (letters[stem.len() - 1], letters[stem.len() - 2]);
        if last == b'e' || (last == before && last.is_ascii_alphabetic()) {
            stem.pop();
        }
        if stem.ends_with('y') && !b"aeiou".contains(&before) {
            stem.replace_range(stem.len() - 1.., "i");
        }
    }
    (stem, verb.is_some() || IRREGULAR_PASTS.has_word(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stems(text: &str) -> Vec<String> {
        tokenise(text, &BTreeMap::new()).into_iter().map(|token| token.stem).collect()
    }

    #[test]
    fn forms_of_one_word_meet() {
        for (a, b) in [
            ("secured", "securing"),
            ("secure", "secures"),
            ("stopped", "stop"),
            ("casualties", "casualty"),
            ("calling", "call"),
            ("Unit 1-6", "unit one six"),
            ("E.T.A.", "eta"),
            ("4th", "Fourth"),
            ("Don’t", "do not"),
            ("what's", "what is"),
        ] {
            assert_eq!(stems(a), stems(b));
        }
    }

    #[test]
    fn any_script_is_safe() {
        assert_eq!(stems("šta… 🙂 ñé's"), ["šta", "ñé", "s"]);
    }
}
