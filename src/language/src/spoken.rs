//! How a line is cut up and timed for speaking.
//!
//! Besides plain words a line may hold a sound of the voice, `[sigh]`, and a passage in another language with its
//! meaning, `[fr: Au secours! = Help!]`.

use std::collections::BTreeMap;

use protocol::{ClauseKind, ClauseTiming, Time, TimedText};
use scenario::{Keyword, Vocal};

const AFTER_SENTENCE: Time = Time::from_millis(260);
const AFTER_COMMA: Time = Time::from_millis(120);
/// Fewer words than this are not said clearly on their own.
const SHORTEST_PART: usize = 3;
/// An awaited line's first sentence is cut if it has more words than this, since its sound takes time to make.
const LONGEST_OPENING: usize = 7;
const LEAST_WORDS_BEFORE_COMMA: usize = 7;
/// A speaker can draw breath before one of these.
const JOINTS: [&str; 22] = [
    "and", "but", "or", "so", "because", "before", "after", "until", "unless", "while", "when", "if", "that", "which",
    "to", "for", "from", "with", "without", "in", "on", "at",
];

/// A part of a line that is synthesised in one go.
#[derive(Clone, Debug, PartialEq)]
pub struct SpokenClause {
    /// As it is captioned.
    pub text: String,
    /// As it is pronounced.
    pub spoken: String,
    pub kind: ClauseKind,
    /// For each written word, how many pronounced words have been said by its end.
    pub spoken_words_by: Vec<usize>,
    pub pause_after: Time,
}

/// Cuts at the end of each sentence, and at a comma once a clause is long enough to carry its own tune. Sentences that
/// make up one of the `recorded` texts stay together.
pub fn spoken_clauses(
    text: &str,
    pronunciations: &BTreeMap<String, String>,
    recorded: &[String],
    is_awaited: bool,
) -> Vec<SpokenClause> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let (mut clauses, mut rest) = (Vec::new(), &words[..]);
    while !rest.is_empty() {
        let clause = bracketed(rest).unwrap_or_else(|| {
            let plain = &rest[..(1..rest.len()).find(|&at| bracketed(&rest[at..]).is_some()).unwrap_or(rest.len())];
            let length = recorded_length(plain, recorded)
                .or_else(|| opening_length(plain).filter(|_| is_awaited && clauses.is_empty()))
                .unwrap_or_else(|| clause_length(plain));
            english(&plain[..length], pronunciations, length < plain.len())
        });
        rest = &rest[clause.spoken_words_by.len()..];
        clauses.push(clause);
    }
    clauses
}

impl SpokenClause {
    /// A text as one clause, however long it is.
    pub fn whole(text: &str, pronunciations: &BTreeMap<String, String>) -> Self {
        let words: Vec<&str> = text.split_whitespace().collect();
        let clause = bracketed(&words).filter(|clause| clause.spoken_words_by.len() == words.len());
        clause.unwrap_or_else(|| english(&words, pronunciations, false))
    }

    /// A line as people should read it.
    pub fn caption_of(text: &str) -> String {
        let clauses = spoken_clauses(text, &BTreeMap::new(), &[], false);
        clauses.into_iter().map(|clause| clause.text).collect::<Vec<_>>().join(" ")
    }

    pub fn of_vocal(sound: Vocal) -> Self {
        let (text, spoken) = (format!("[{}s]", sound.word()), sound.word().to_owned());
        Self { text, spoken, kind: ClauseKind::Vocal, spoken_words_by: vec![1], pause_after: AFTER_COMMA }
    }

    pub fn estimate_timing(&self) -> ClauseTiming {
        let mut timing = estimate_timing(&self.spoken);
        if self.kind == ClauseKind::Vocal {
            timing.duration = Time::from_secs(1);
        }
        timing
    }
}

fn ends_sentence(word: &str) -> bool {
    word.ends_with(['.', '?', '!'])
}

fn ends_phrase(word: &str) -> bool {
    word.ends_with([',', ';', ':'])
}

fn clause_length(words: &[&str]) -> usize {
    let is_end = |&length: &usize| {
        let has_room = length >= LEAST_WORDS_BEFORE_COMMA && length + SHORTEST_PART <= words.len();
        ends_sentence(words[length - 1]) || (ends_phrase(words[length - 1]) && has_room)
    };
    (1..words.len()).find(is_end).unwrap_or(words.len())
}

/// Where a long first sentence can be cut soonest: at a comma, or failing that before a joining word.
fn opening_length(words: &[&str]) -> Option<usize> {
    let sentence = words.iter().position(|word| ends_sentence(word)).map_or(words.len(), |last| last + 1);
    let latest = sentence.checked_sub(SHORTEST_PART).filter(|_| sentence > LONGEST_OPENING)?.min(LONGEST_OPENING);
    let at_comma = (SHORTEST_PART - 1..=latest).find(|&length| ends_phrase(words[length - 1]));
    // "Going to" and "have to" are said in one breath.
    let is_joint = |&length: &usize| JOINTS.contains(&words[length]) && (words[length] != "to" || length > 4);
    at_comma.or_else(|| (SHORTEST_PART + 1..=latest).find(is_joint))
}

fn recorded_length(words: &[&str], recorded: &[String]) -> Option<usize> {
    let bare = |word: &str| word.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let length_of = |text: &String| {
        let length = text.split_whitespace().count();
        let said = words.get(..length)?;
        let is_whole = ends_sentence(said.last()?) || length == words.len();
        (is_whole && said.iter().copied().map(bare).eq(text.split_whitespace().map(bare))).then_some(length)
    };
    recorded.iter().filter_map(length_of).max()
}

/// The sound or foreign passage that these words begin with.
fn bracketed(words: &[&str]) -> Option<SpokenClause> {
    words.first()?.strip_prefix('[')?;
    let length = words.iter().position(|word| word.contains(']'))? + 1;
    let whole = words[..length].join(" ");
    let (inside, _) = whole[1..].split_once(']')?;
    if let Some(sound) = Vocal::written(inside) {
        return Some(SpokenClause::of_vocal(sound));
    }
    let (language, passage) = scenario::Template::foreign_passage(inside)?;
    let (spoken, text) = match passage.split_once('=') {
        Some((spoken, meaning)) => (spoken.trim(), format!("{} [{}]", spoken.trim(), meaning.trim())),
        None => (passage, passage.to_owned()),
    };
    // None of it counts as said until all of it is.
    let spoken_words_by = vec![spoken.split_whitespace().count(); length];
    let kind = ClauseKind::Foreign(language.into());
    Some(SpokenClause { text, spoken: spoken.into(), kind, spoken_words_by, pause_after: AFTER_SENTENCE })
}

fn english(words: &[&str], pronunciations: &BTreeMap<String, String>, goes_on: bool) -> SpokenClause {
    let spoken: Vec<String> = words.iter().map(|word| pronounced(word, pronunciations)).collect();
    let counts = spoken.iter().scan(0, |total, words| {
        *total += words.split_whitespace().count();
        Some(*total)
    });
    let (mark, pause_after) = match words.last() {
        Some(last) if ends_phrase(last) => ("", AFTER_COMMA),
        // The comma keeps the tune from falling, as it would at an end.
        Some(last) if goes_on && !ends_sentence(last) => (",", Time::ZERO),
        _ => ("", AFTER_SENTENCE),
    };
    let (text, spoken_words_by) = (words.join(" "), counts.collect());
    SpokenClause { text, spoken: spoken.join(" ") + mark, kind: ClauseKind::English, spoken_words_by, pause_after }
}

fn pronounced(word: &str, pronunciations: &BTreeMap<String, String>) -> String {
    let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric());
    let bare = bare.strip_suffix("'s").unwrap_or(bare);
    match pronunciations.get(bare).or_else(|| pronunciations.get(&bare.to_lowercase())) {
        // Each word of IPA gets slashes of its own.
        Some(aloud) if aloud.starts_with('/') => {
            word.replacen(bare, &aloud.split_whitespace().collect::<Vec<_>>().join("/ /"), 1)
        }
        Some(aloud) => word.replacen(bare, aloud, 1),
        None => word.to_owned(),
    }
}

/// Stands in for a synthesiser's timing, at about 180 words a minute.
pub fn estimate_timing(text: &str) -> ClauseTiming {
    let mut timing = ClauseTiming::default();
    for word in text.split_whitespace() {
        let start = timing.duration;
        timing.duration += Time::from_millis(90 + 48 * word.chars().count().min(14) as u64);
        timing.words.push(TimedText { text: word.to_owned(), start, end: timing.duration });
    }
    timing
}

pub fn estimate_duration(text: &str) -> Time {
    estimate_timing(text).duration
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str, recorded: &[String], is_awaited: bool) -> String {
        let clauses = spoken_clauses(text, &BTreeMap::new(), recorded, is_awaited);
        assert_eq!(clauses.iter().map(|it| it.spoken_words_by.len()).sum::<usize>(), text.split_whitespace().count());
        clauses.into_iter().map(|clause| clause.spoken).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn keeps_written_and_pronounced_words_in_step() {
        let pronunciations =
            [("2-6", "two six"), ("SF", "/sæn fɹæn/")].map(|(word, aloud)| (word.into(), aloud.into()));
        let clauses = spoken_clauses("Unit 2-6, come in. Over. SF's.", &pronunciations.into(), &[], false);
        assert_eq!(clauses[0].spoken, "Unit two six, come in.");
        assert_eq!(clauses[0].spoken_words_by, [1, 3, 4, 5]);
        assert_eq!((&*clauses[1].text, &*clauses[2].spoken), ("Over.", "/sæn/ /fɹæn/'s."));
    }

    #[test]
    fn only_the_long_opening_of_an_awaited_line_is_cut_short() {
        let text = "We should shut the gate before the cattle get out. We should do it before the night falls.";
        assert_eq!(cut(text, &[], false).matches('|').count(), 1);
        assert!(
            cut(text, &[], true).starts_with("We should shut the gate,|before the cattle get out.|We should do it b")
        );
        assert_eq!(cut("Not yet, the gate is stuck in the mud.", &[], true), "Not yet,|the gate is stuck in the mud.");
        assert_eq!(cut("Not yet, the gate is stuck.", &[], true), "Not yet, the gate is stuck.");
    }

    #[test]
    fn recorded_sentences_stay_together() {
        let recorded = ["wait come back".to_owned(), "Go".to_owned(), String::new()];
        assert_eq!(cut("No. Wait! Come back! Go on. Go.", &recorded, true), "No.|Wait! Come back!|Go on.|Go.");
    }

    #[test]
    fn brackets_hold_sounds_and_foreign_words_or_else_are_plain_text() {
        let text = "Oh [sob] [fr: Vite! Au secours! = Quick! Help!] See [note] [fr: here";
        assert_eq!(cut(text, &[], true), "Oh|sob|Vite! Au secours!|See [note] [fr: here");
        assert_eq!(SpokenClause::caption_of(text), "Oh [sobs] Vite! Au secours! [Quick! Help!] See [note] [fr: here");
    }
}
