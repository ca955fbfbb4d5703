//! Finds which written word each phoneme belongs to.
//!
//! In a phrase espeak-ng runs some words together ("of the") and expands others ("120"), so its gaps cannot be
//! counted. Each word is therefore pronounced alone too, and the two sequences are aligned by edit distance.

use super::espeak::{Espeak, GAP, without_stress};
use super::ipa::phonemes_in;
use super::wording::{in_slashes, phrases_of};
use crate::Error;

/// A phoneme, a gap or a punctuation mark.
pub struct Symbol {
    pub text: String,
    /// For a phoneme, the index of its word in the clause.
    pub word: Option<usize>,
}

pub fn pronounce(espeak: &mut Espeak, text: &str, language: &str) -> Result<Vec<Symbol>, Error> {
    let phrases = phrases_of(text);
    let mut texts: Vec<String> = phrases.iter().map(|phrase| phrase.words.join(" ")).collect();
    texts.extend(phrases.iter().flat_map(|phrase| phrase.words.iter().cloned()));
    let mut together = espeak.phonemes_of(&texts, language)?;
    let alone = together.split_off(phrases.len());
    let (mut symbols, mut first_word) = (Vec::new(), 0);
    for (phrase, phonemes) in phrases.iter().zip(together) {
        let owners = owners(&phonemes, &alone[first_word..][..phrase.words.len()]);
        if !phonemes.is_empty() {
            if !symbols.is_empty() {
                symbols.push(Symbol { text: GAP.to_owned(), word: None });
            }
            let symbol =
                |(text, owner): (String, usize)| Symbol { word: (text != GAP).then_some(first_word + owner), text };
            symbols.extend(phonemes.into_iter().zip(owners).map(symbol));
            symbols.extend(phrase.mark.map(|mark| Symbol { text: mark.into(), word: None }));
        }
        first_word += phrase.words.len();
    }
    for (word, phonemes) in text.split_whitespace().enumerate().filter_map(|(index, word)| Some((index, given(word)?)))
    {
        let is_its = |symbol: &Symbol| symbol.word == Some(word);
        if let (Some(first), Some(last)) = (symbols.iter().position(is_its), symbols.iter().rposition(is_its)) {
            symbols.splice(first..=last, phonemes.into_iter().map(|text| Symbol { text, word: Some(word) }));
        }
    }
    Ok(symbols)
}

/// The phonemes of a word that is written in IPA, with any "'s" after it.
fn given(word: &str) -> Option<Vec<String>> {
    let (ipa, after) = in_slashes(word)?;
    let is_voiceless = ipa.ends_with(['p', 't', 'k', 'f', 'θ']);
    let ending = if ipa.ends_with(['s', 'z', 'ʃ', 'ʒ']) {
        "ɪz"
    } else if is_voiceless {
        "s"
    } else {
        "z"
    };
    phonemes_in(&[ipa, if after.starts_with("'s") { ending } else { "" }].concat()).ok()
}

/// For each phoneme of the phrase, the index of its word. The indices never fall.
fn owners(phrase: &[String], words: &[Vec<String>]) -> Vec<usize> {
    // A gap belongs to the word after it, and a sound with no match joins the one before it.
    let alone: Vec<(&str, usize)> = (words.iter().enumerate().filter(|(_, word)| !word.is_empty()))
        .flat_map(|(index, word)| [GAP].into_iter().chain(word.iter().map(String::as_str)).map(move |p| (p, index)))
        .skip(1)
        .collect();
    let change = |i: usize, j: usize| match (without_stress(&phrase[i]), without_stress(alone[j].0)) {
        (said, expected) if said == expected => 0,
        (GAP, _) | (_, GAP) => 3,
        _ => 1,
    };
    let mut cost: Vec<Vec<usize>> = (0..=phrase.len()).map(|i| (i..=i + alone.len()).collect()).collect();
    for i in 0..phrase.len() {
        for j in 0..alone.len() {
            cost[i + 1][j + 1] = (cost[i][j] + change(i, j)).min(cost[i][j + 1] + 1).min(cost[i + 1][j] + 1);
        }
    }
    let mut owners = vec![alone.first().map_or(0, |first| first.1); phrase.len()];
    let (mut i, mut j) = (phrase.len(), alone.len());
    while i > 0 && j > 0 {
        owners[i - 1] = alone[j - 1].1;
        if cost[i][j] == cost[i - 1][j - 1] + change(i - 1, j - 1) {
            (i, j) = (i - 1, j - 1);
        } else if cost[i][j] == cost[i - 1][j] + 1 {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    owners
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        let mut words = vec![String::new(); text.split_whitespace().count()];
        for symbol in pronounce(&mut Espeak::default(), text, "en").unwrap() {
            if let Some(word) = symbol.word {
                words[word].push_str(without_stress(&symbol.text));
            }
        }
        words
    }

    #[test]
    fn merged_and_expanded_words_keep_their_own_sounds() {
        let said = words("Out of the 26 — in the end, 2-6 is a team.");
        assert_eq!(said[..7], ["aʊt", "əv", "ðə", "twɛntisɪks", "", "ɪn", "ðɪ"]);
        assert_eq!(said[7..], ["ɛnd", "tuːsɪks", "ɪz", "ɐ", "tiːm"]);
    }

    #[test]
    fn words_in_ipa_are_said_as_written() {
        assert_eq!(words("Near /ˈtuːz.lə/'s and/or /ɡap/."), ["niə", "tuːzləz", "andɔː", "ɡap"]);
    }

    #[test]
    fn any_text_is_only_text() {
        for text in
            ["", "...", "[[zZzZ]] ok", "--version", "-w x.wav", "\0\u{1}9S a", "Привет 你好 🙂 नमस्ते", "a.b.c. d"]
        {
            let owners: Vec<usize> = pronounce(&mut Espeak::default(), text, "en")
                .unwrap()
                .iter()
                .filter_map(|symbol| symbol.word)
                .collect();
            assert!(owners.is_sorted() && owners.iter().all(|&word| word < text.split_whitespace().count()), "{text}");
        }
    }
}
