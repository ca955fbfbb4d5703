//! What the trainee is likely to say, as counts of short runs of tokens in a scenario's sentences.
//!
//! Decoding leans towards those runs where the sound leaves a choice, which is known as shallow fusion. Unlike a prompt
//! it holds any number of sentences, and costs no time.

use std::collections::{BTreeMap, BTreeSet};

use whisper_rs::{WhisperContext, WhisperError};

/// The power of the odds by which a token is favoured. Near 1, the scenario's sentences are heard in place of others.
const LEANING: f32 = 0.5;
/// However usual a word is in the scenario, the sound must give it some chance.
const MOST_FAVOUR: f32 = 50.0;
/// The share of that favour that counts between whole guesses. With all of it, expected words are put in.
const CREDIT: f32 = 0.5;
/// How much of a history's weight each different follower leaves to the shorter history, after Witten and Bell.
const UNSEEN_A_FOLLOWER: f32 = 2.0;
/// The vocabulary has the single bytes first, and is then in order of frequency. So Zipf's law gives a token's share of
/// ordinary talk, as one over this many times its rank.
const ZIPF_SPREAD: f32 = 8.0;
const FIRST_RANKED: i32 = 240;
const COMMONEST_RANK: i32 = 20;
/// Stands in a history for all that came before the last stop or comma.
const OPENING: i32 = -1;

#[derive(Clone, Copy)]
enum Kind {
    /// A word or part of one, with the first token that differs from it at most in case.
    Word(i32),
    Stop,
    /// The model would go on as if it wrote a story, and with no space before the next word.
    Quote,
    Other,
}

#[derive(Default)]
struct Followers {
    counts: BTreeMap<i32, f32>,
    total: f32,
}

/// The probabilities of the next token, with what is expected taken into account.
pub struct Leant<'a> {
    pub chances: Vec<f32>,
    /// How far the words were favoured on the whole, before they were scaled back to their share.
    favour: f32,
    kinds: &'a [Kind],
}

impl Leant<'_> {
    /// Unlike its probability, it credits a word for being expected even where the sound left no choice.
    pub fn score(&self, token: i32) -> f32 {
        let favour = if matches!(self.kinds.get(token as usize), Some(Kind::Word(_))) { self.favour } else { 1.0 };
        self.chances[token as usize].ln() + CREDIT * favour.ln()
    }

    /// The other words that are at least so likely.
    pub fn rivals(&self, token: i32, least: f32) -> Vec<i32> {
        let Some(&Kind::Word(own)) = self.kinds.get(token as usize) else { return Vec::new() };
        let likely = (0..).zip(self.chances.iter().zip(self.kinds)).filter(|(_, (chance, _))| **chance >= least);
        let others = likely.filter(|(_, (_, kind))| matches!(kind, Kind::Word(word) if *word != own));
        others.map(|(token, _)| token).collect()
    }
}

pub struct Expectation {
    /// One on each line.
    pub sentences: String,
    /// By token.
    kinds: Vec<Kind>,
    /// By the last two words, the last one, and none.
    followers: BTreeMap<Vec<i32>, Followers>,
}

impl Expectation {
    pub fn of(sentences: &str, context: &WhisperContext) -> Result<Self, WhisperError> {
        let mut expectation =
            Self { sentences: sentences.to_owned(), kinds: kinds_of_tokens(context)?, followers: BTreeMap::new() };
        // A word has other tokens with a capital, and a sentence may or may not be heard with one.
        let forms = Vec::from_iter(sentences.replace('\0', " ").lines().flat_map(with_and_without_capital));
        let spellings = tokens_of_words(forms.iter().flat_map(|form| form.split_whitespace()).collect(), context)?;
        for form in &forms {
            let mut history = vec![OPENING];
            for &token in form.split_whitespace().filter_map(|word| spellings.get(word.as_bytes())).flatten() {
                if let Some(Kind::Word(word)) = expectation.kind(token) {
                    for from in 0..=history.len() {
                        let followers = expectation.followers.entry(history[from..].to_vec()).or_default();
                        *followers.counts.entry(word).or_default() += 0.5;
                        followers.total += 0.5;
                    }
                }
                expectation.extend(&mut history, token);
            }
        }
        Ok(expectation)
    }

    /// Shares the probability of the words out anew. That of stopping, or of punctuation, stays as it is.
    pub fn lean(&self, chances: &[f32], so_far: &[i32]) -> Leant<'_> {
        let (mut chances, mut history) = (chances.to_vec(), vec![OPENING]);
        so_far.iter().for_each(|&token| self.extend(&mut history, token));
        let known = Vec::from_iter((0..=history.len()).rev().filter_map(|from| self.followers.get(&history[from..])));
        let (mut favoured, mut before, mut after) = (Vec::new(), 0.0, 0.0);
        for (chance, kind) in chances.iter_mut().zip(&self.kinds).filter(|(chance, _)| **chance > 0.0) {
            match *kind {
                Kind::Word(word) => {
                    before += *chance;
                    *chance *= odds(word, &known).powf(LEANING).min(MOST_FAVOUR);
                    after += *chance;
                    favoured.push(chance);
                }
                Kind::Quote => *chance = 0.0,
                Kind::Stop | Kind::Other => {}
            }
        }
        favoured.into_iter().for_each(|chance| *chance *= before / after);
        Leant { chances, favour: after / before, kinds: &self.kinds }
    }

    fn kind(&self, token: i32) -> Option<Kind> {
        self.kinds.get(token as usize).copied()
    }

    fn extend(&self, history: &mut Vec<i32>, token: i32) {
        match self.kind(token) {
            Some(Kind::Word(word)) => *history = vec![history[history.len() - 1], word],
            Some(Kind::Stop) => *history = vec![OPENING],
            _ => {}
        }
    }
}

/// How many times likelier the word is here than in ordinary talk. The shortest history comes first.
fn odds(word: i32, known: &[&Followers]) -> f32 {
    let ordinary = 1.0 / (ZIPF_SPREAD * (word - FIRST_RANKED).max(COMMONEST_RANK) as f32);
    let expected = known.iter().fold(ordinary, |shorter, followers| {
        let unseen = UNSEEN_A_FOLLOWER * followers.counts.len() as f32;
        (followers.counts.get(&word).unwrap_or(&0.0) + unseen * shorter) / (followers.total + unseen)
    });
    expected / ordinary
}

fn kinds_of_tokens(context: &WhisperContext) -> Result<Vec<Kind>, WhisperError> {
    let mut firsts = BTreeMap::new();
    let kind_of = |token| {
        Ok(match context.token_to_bytes(token)? {
            piece if piece.iter().any(u8::is_ascii_alphanumeric) => {
                Kind::Word(*firsts.entry(piece.to_ascii_lowercase()).or_insert(token))
            }
            piece if piece.iter().any(|byte| b".,?!".contains(byte)) => Kind::Stop,
            piece if piece.contains(&b'"') => Kind::Quote,
            _ => Kind::Other,
        })
    };
    (0..context.token_eot()).map(kind_of).collect()
}

fn with_and_without_capital(sentence: &str) -> [String; 2] {
    let (first, rest) = sentence.split_at(sentence.ceil_char_boundary(1));
    [first.to_uppercase() + rest, first.to_lowercase() + rest]
}

/// whisper.cpp takes long to begin a text, and time that grows with the square of its length. So it gets each word once.
fn tokens_of_words(
    words: BTreeSet<&str>,
    context: &WhisperContext,
) -> Result<BTreeMap<Vec<u8>, Vec<i32>>, WhisperError> {
    let mut spellings = BTreeMap::new();
    for some in Vec::from_iter(words).chunks(500) {
        let tokens = super::whisper::tokenise(&some.join(" "), context)?;
        let piece = |&token: &i32| context.token_to_bytes(token).unwrap_or_default();
        for tokens in tokens.chunk_by(|_, next| !piece(next).starts_with(b" ")) {
            spellings.insert(tokens.iter().flat_map(piece).copied().skip(1).collect(), tokens.to_vec());
        }
    }
    Ok(spellings)
}
