//! Decoding of what has been encoded.
//!
//! With a short context the model often says its whole text again and again. whisper.cpp's own loop cannot be stopped
//! there, and would count the copies' high probabilities as confidence.

use whisper_rs::{WhisperContext, WhisperError, WhisperState};

use super::expectation::{Expectation, Leant};

const ENGLISH: i32 = 0;
const TIMESTAMPS_A_SECOND: f32 = 50.0;
/// Nobody says more.
const MOST_TOKENS_A_SECOND: f32 = 8.0;
const SPARE_TOKENS: usize = 16;
/// More copied tokens than in "go, go, go" or a call sign said twice.
const LEAST_LOOP: usize = 12;
/// More than a call sign, with which a radio call may both begin and end.
const LEAST_NEW_START: usize = 6;
/// A word is worth a second thought if it has this share of the probability of the one that was taken.
const LEAST_RIVAL: f32 = 0.05;
/// A guess whose score has fallen this far below the best one's does not catch up.
const HOPELESS: f32 = 3.0;
/// Another word may take a few more tokens. A guess that goes on for longer has lost its place in the sound.
const MOST_TOKENS_MORE: usize = 4;

#[derive(Default)]
pub struct Decoded {
    pub text: String,
    pub no_speech_probability: f32,
    /// It said the same again and again, and the copies have been cut.
    pub looped: bool,
    /// Even without any copies, it is longer than anyone could have said in the time.
    pub ran_on: bool,
    /// Where its last segment ended, if that was before the sound did.
    pub stopped_at_s: Option<f32>,
    /// Of each token that is more than punctuation.
    chances: Vec<Chance>,
}

#[derive(Clone, Copy)]
struct Chance {
    by_sound: f32,
    /// With what the trainee is expected to say taken into account.
    leant: f32,
}

impl Decoded {
    /// What is expected counts only by half, or a sentence that was made up from it would seem sure.
    pub fn confidence(&self) -> f32 {
        self.geometric_mean(|chance| (chance.leant * chance.by_sound).sqrt())
    }

    pub fn confidence_by_sound(&self) -> f32 {
        self.geometric_mean(|chance| chance.by_sound)
    }

    pub fn weakest(&self) -> f32 {
        self.chances.iter().map(|chance| chance.leant).fold(1.0, f32::min)
    }

    fn geometric_mean(&self, probability: impl Fn(&Chance) -> f32) -> f32 {
        let logarithms = self.chances.iter().map(|chance| probability(chance).max(1e-6).ln());
        (logarithms.sum::<f32>() / self.chances.len().max(1) as f32).exp()
    }
}

/// One way of hearing the sound, as far as it has got.
#[derive(Clone)]
struct Guess {
    /// With the timestamps.
    tokens: Vec<i32>,
    words: Vec<i32>,
    chances: Vec<Chance>,
    /// The logarithm of its probability, with what is expected taken into account.
    score: f32,
    is_finished: bool,
}

impl Guess {
    fn add(&mut self, word: i32, by_sound: &[f32], leant: &Leant) {
        let chance = Chance { by_sound: by_sound[word as usize], leant: leant.chances[word as usize] };
        self.tokens.push(word);
        self.words.push(word);
        self.chances.push(chance);
        self.score += leant.score(word);
    }
}

pub struct Decoder<'a> {
    context: &'a WhisperContext,
    state: &'a mut WhisperState,
    expectation: &'a Expectation,
    threads: usize,
    /// Until the last vowel is over.
    seconds: f32,
    /// How many tokens came before the text.
    preamble: usize,
    /// Those of the text that the model has been given.
    fed: Vec<i32>,
}

impl<'a> Decoder<'a> {
    pub fn new(
        context: &'a WhisperContext,
        state: &'a mut WhisperState,
        expectation: &'a Expectation,
        threads: usize,
        seconds: f32,
    ) -> Self {
        Self { context, state, expectation, threads, seconds, preamble: 0, fed: Vec::new() }
    }

    /// Takes the likeliest token each time. Then it goes back to so many of the closest choices, and takes the other.
    pub fn decode(mut self, prompt: &[i32], second_thoughts: usize) -> Result<Decoded, WhisperError> {
        let no_speech_probability = self.begin(prompt)?;
        let (tokens, mut forks) = (vec![self.context.token_beg()], Vec::new());
        let start = Guess { tokens, words: Vec::new(), chances: Vec::new(), score: 0.0, is_finished: false };
        let mut best = self.complete(start, None, &mut forks)?;
        for _ in 0..second_thoughts {
            forks.sort_by(|one, other| one.0.total_cmp(&other.0));
            let Some((_, fork)) = forks.pop().filter(|_| !self.runs_on(&best)) else { break };
            let mut its_forks = Vec::new();
            let other = self.complete(fork, Some(&best), &mut its_forks)?;
            if other.score > best.score && !self.runs_on(&other) {
                best = other;
                forks.append(&mut its_forks);
            }
        }
        // The last round of a loop may end in other punctuation.
        let without_last = &best.words[..best.words.len().saturating_sub(1)];
        let shorter = Some(before_the_loop(without_last)).filter(|&left| left < without_last.len());
        let once = before_the_loop(&best.words).min(shorter.unwrap_or(usize::MAX));
        let looped = self.runs_on(&best) || best.words.len() - once >= LEAST_LOOP;
        let mut decoded = Decoded { no_speech_probability, looped, ..Decoded::default() };
        let timestamp = best.tokens[best.tokens.len() - 1] - self.context.token_beg();
        decoded.stopped_at_s = (timestamp > 0 && !decoded.looped).then(|| timestamp as f32 / TIMESTAMPS_A_SECOND);
        if decoded.looped {
            best.words.truncate(once);
            decoded.ran_on = best.words.len() > self.most_tokens();
        }
        best.words.truncate(before_a_new_start(&best.words));
        let mut bytes = Vec::new();
        for (word, chance) in best.words.into_iter().zip(best.chances) {
            let piece = self.context.token_to_bytes(word)?;
            decoded.chances.extend(piece.iter().any(u8::is_ascii_alphanumeric).then_some(chance));
            bytes.extend(piece);
        }
        decoded.text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(decoded)
    }

    /// Gives up once it cannot win. Each fork is a guess that took another word, with its odds against the one taken.
    fn complete(
        &mut self,
        mut guess: Guess,
        to_beat: Option<&Guess>,
        forks: &mut Vec<(f32, Guess)>,
    ) -> Result<Guess, WhisperError> {
        let (end, first_timestamp) = (self.context.token_eot(), self.context.token_beg());
        let longest = to_beat.map_or(2 * self.most_tokens().min(150), |best| best.tokens.len() + MOST_TOKENS_MORE);
        let least_score = to_beat.map_or(f32::MIN, |best| best.score.min(0.0) - HOPELESS);
        while guess.tokens.len() <= longest && guess.score >= least_score {
            let by_sound = self.predict(&guess.tokens)?;
            let leant = self.expectation.lean(&by_sound, &guess.words);
            let (word, chance) = likeliest(&leant.chances[..=end as usize]);
            let timestamps = &by_sound[first_timestamp as usize..];
            let (timestamp, closing) = (likeliest(timestamps).0, timestamps.iter().sum::<f32>());
            let closes = guess.tokens[guess.tokens.len() - 1] < end && closing > chance;
            let is_over = if closes { timestamp as f32 >= self.seconds * TIMESTAMPS_A_SECOND } else { word == end };
            // Someone may say a thing twice and then go on, as a radio call does.
            let copy = first_of_two_copies(&guess.words).filter(|_| is_over || closes || word == guess.words[0]);
            if copy.is_none() && !closes && !is_over {
                for rival in leant.rivals(word, LEAST_RIVAL * chance) {
                    let mut fork = guess.clone();
                    fork.add(rival, &by_sound, &leant);
                    forks.push((leant.chances[rival as usize] / chance, fork));
                }
                guess.add(word, &by_sound, &leant);
                continue;
            }
            guess.words.truncate(copy.unwrap_or(usize::MAX));
            guess.score += if copy.is_some() { 0.0 } else { (closing + by_sound[end as usize]).ln() };
            if copy.is_none() && !is_over {
                guess.tokens.push(first_timestamp + timestamp);
                let chances = self.predict(&guess.tokens)?;
                if chances[first_timestamp as usize..].iter().sum::<f32>() > chances[end as usize] {
                    // The next segment opens where this one closed.
                    guess.tokens.push(first_timestamp + timestamp);
                    continue;
                }
            }
            guess.is_finished = true;
            break;
        }
        Ok(guess)
    }

    fn most_tokens(&self) -> usize {
        SPARE_TOKENS + (self.seconds * MOST_TOKENS_A_SECOND) as usize
    }

    fn runs_on(&self, guess: &Guess) -> bool {
        !guess.is_finished || guess.words.len() > self.most_tokens()
    }

    /// Gives the model's own estimate that there is no speech.
    fn begin(&mut self, prompt: &[i32]) -> Result<f32, WhisperError> {
        let context = self.context;
        let mut tokens = if prompt.is_empty() { Vec::new() } else { [&[context.token_prev()], prompt].concat() };
        tokens.push(context.token_sot());
        let no_speech_probability = self.predict(&tokens)?[context.token_nosp() as usize];
        if context.is_multilingual() {
            self.feed(&[context.token_lang(ENGLISH), context.token_transcribe()])?;
        }
        self.preamble = std::mem::take(&mut self.fed).len();
        Ok(no_speech_probability)
    }

    fn feed(&mut self, tokens: &[i32]) -> Result<(), WhisperError> {
        if !tokens.is_empty() {
            self.state.decode(tokens, self.preamble + self.fed.len(), self.threads)?;
            self.fed.extend(tokens);
        }
        Ok(())
    }

    /// The probability of each token after these. The model keeps its work on those that it has just had.
    fn predict(&mut self, tokens: &[i32]) -> Result<Vec<f32>, WhisperError> {
        // whisper-rs gives the logits of a batch's first token, so the last goes alone.
        let (earlier, last) = tokens.split_at(tokens.len() - 1);
        self.fed.truncate(self.fed.iter().zip(earlier).take_while(|(fed, token)| fed == token).count());
        self.feed(&earlier[self.fed.len()..])?;
        self.feed(last)?;
        let logits = self.state.get_logits()?;
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        // Nearly all are too unlikely to be worth an exponential.
        let weight = |logit: &f32| if *logit > highest - 14.0 { (logit - highest).exp() } else { 0.0 };
        let mut chances: Vec<f32> = logits.iter().map(weight).collect();
        let scale = 1.0 / chances.iter().sum::<f32>();
        chances.iter_mut().for_each(|chance| *chance *= scale);
        Ok(chances)
    }
}

fn likeliest(chances: &[f32]) -> (i32, f32) {
    (0..).zip(chances).fold((0, 0.0), |best, (token, &chance)| if chance > best.1 { (token, chance) } else { best })
}

/// Its length, if the tokens are the same ones twice over.
fn first_of_two_copies(tokens: &[i32]) -> Option<usize> {
    let (first, second) = tokens.split_at(tokens.len() / 2);
    (first.len() > 1 && first == second).then_some(first.len())
}

/// How many tokens are left without a long copy of their beginning at their end.
fn before_a_new_start(tokens: &[i32]) -> usize {
    let copied = (LEAST_NEW_START..=tokens.len() / 2).rfind(|&length| tokens.ends_with(&tokens[..length]));
    tokens.len() - copied.unwrap_or(0)
}

/// How many tokens are left when a cycle that they end in is cut to its first round.
fn before_the_loop(tokens: &[i32]) -> usize {
    let left_by = |period: usize| {
        let copied = (period..tokens.len()).rev().take_while(|&at| tokens[at] == tokens[at - period]).count();
        (copied >= period).then_some(tokens.len() - copied)
    };
    (1..=tokens.len() / 2).filter_map(left_by).min().unwrap_or(tokens.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_copy_of_the_beginning_is_cut_from_the_end() {
        for (tokens, left) in [("abcdefgxyabcdefg", 9), ("abcdexyabcde", 12), ("", 0)] {
            assert_eq!(before_a_new_start(&Vec::from_iter(tokens.bytes().map(i32::from))), left, "{tokens}");
        }
    }

    #[test]
    fn a_loop_is_cut_to_its_first_round_wherever_it_begins() {
        for (tokens, left) in [("abcdcdcdc", 4), ("abbabbabb", 3), ("aaaa", 1), ("abcab", 5), ("ababc", 5), ("", 0)] {
            assert_eq!(before_the_loop(&Vec::from_iter(tokens.bytes().map(i32::from))), left, "{tokens}");
        }
    }
}
