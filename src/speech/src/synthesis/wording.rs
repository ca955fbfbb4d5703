//! Prepares a clause's text for espeak-ng, which drops the punctuation that the voice needs for its tune.

/// A full stop after one of these ends nothing.
const TITLES: [&str; 6] = ["mr", "mrs", "ms", "dr", "st", "vs"];

/// Holds the place of a word that is given in IPA.
const STAND_IN: &str = "cat";

/// Words that are said in one breath.
#[derive(Debug, Default, PartialEq)]
pub struct Phrase {
    /// One for each word of the text, and empty where that is only punctuation.
    pub words: Vec<String>,
    pub mark: Option<char>,
}

pub fn phrases_of(text: &str) -> Vec<Phrase> {
    let mut phrases: Vec<Phrase> = Vec::new();
    for word in text.split_whitespace() {
        let (said, mark) = match in_slashes(word) {
            Some((_, after)) => (STAND_IN.to_owned(), closing_mark(after)),
            None => (pronounceable(word), closing_mark(word)),
        };
        match phrases.last_mut() {
            Some(phrase) if phrase.mark.is_none() || said.is_empty() => {
                phrase.words.push(said);
                phrase.mark = phrase.mark.or(mark);
            }
            _ => phrases.push(Phrase { words: vec![said], mark }),
        }
    }
    phrases
}

/// The IPA of a word that is written between slashes, and what follows it.
pub fn in_slashes(word: &str) -> Option<(&str, &str)> {
    let opened =
        word.trim_start_matches(|letter: char| letter != '/' && !letter.is_alphanumeric()).strip_prefix('/')?;
    opened.split_once('/').filter(|(ipa, _)| super::ipa::phonemes_in(ipa).is_ok_and(|phonemes| !phonemes.is_empty()))
}

/// Keeps nothing that espeak-ng would take for a command, as it does brackets and control characters.
fn pronounceable(word: &str) -> String {
    let letters: Vec<char> = word.replace('’', "'").chars().collect();
    let kept = letters.iter().enumerate().map(|(index, &letter)| {
        let between = |test: fn(char) -> bool| {
            index > 0 && test(letters[index - 1]) && letters.get(index + 1).copied().is_some_and(test)
        };
        let keep = match letter {
            '%' | '&' | '$' | '£' | '€' | '°' | '+' | '\u{300}'..='\u{36f}' => true,
            '\'' | '.' => between(char::is_alphanumeric),
            ',' | ':' => between(char::is_numeric),
            // Between digits, as in a call sign, it would be read as "dash".
            '-' => between(char::is_alphabetic),
            _ => letter.is_alphanumeric(),
        };
        if keep { letter } else { ' ' }
    });
    kept.collect::<String>().trim().to_owned()
}

fn closing_mark(word: &str) -> Option<char> {
    let stem = word.trim_end_matches(|letter: char| !letter.is_alphanumeric());
    let ending = &word[stem.len()..];
    let abbreviated = TITLES.contains(&stem.to_lowercase().as_str()) || stem.split('.').nth(1).is_some_and(is_initial);
    let marks = ['?', '!', ',', ';', ':', '.'].into_iter().filter(|&mark| mark != '.' || !abbreviated);
    marks.into_iter().find(|&mark| ending.contains(mark)).or(ending.contains(['-', '–', '—', '…']).then_some(','))
}

fn is_initial(text: &str) -> bool {
    text.len() == 1 && text.chars().all(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        let show = |phrase: &Phrase| format!("{}{}", phrase.words.join("|"), phrase.mark.unwrap_or('~'));
        phrases_of(text).iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn punctuation_parts_phrases_and_every_word_keeps_a_place() {
        assert_eq!(shown("“Sir, it’s 2-6 — over?!” Go"), "Sir, it's|2 6|, over? Go~");
        assert_eq!(shown("Dr. No has 1,000 U.S. men at 3.5."), "Dr|No|has|1,000|U.S|men|at|3.5.");
        assert_eq!(shown("[[zZ]] \u{1}50S <b> --help"), "zZ|50S|b|help~");
        assert_eq!(shown(" "), "");
    }
}
