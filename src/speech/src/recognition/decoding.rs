//! Greedy decoding of what has been encoded.
//!
//! With a short context the model often says its whole text again and again. whisper.cpp's own loop cannot be stopped
//! there, and would count the copies' high probabilities as confidence.

use whisper_rs::{WhisperContext, WhisperError, WhisperState};

const ENGLISH: i32 = 0;
const TIMESTAMPS_A_SECOND: f32 = 50.0;
/// Nobody says more.
const MOST_TOKENS_A_SECOND: f32 = 8.0;
const SPARE_TOKENS: usize = 16;

#[derive(Default)]
pub struct Decoded {
    pub text: String,
    pub no_speech_probability: f32,
    /// It said the same again and again, and the copies have been cut.
    pub looped: bool,
    /// Even without any copies, it is longer than anyone could have said in the time.
    pub ran_on: bool,
    /// Of each token that is more than punctuation.
    probabilities: Vec<f32>,
}

impl Decoded {
    /// The geometric mean.
    pub fn confidence(&self) -> f32 {
        let logarithms = self.probabilities.iter().map(|probability| probability.max(1e-6).ln());
        (logarithms.sum::<f32>() / self.probabilities.len().max(1) as f32).exp()
    }

    pub fn weakest(&self) -> f32 {
        self.probabilities.iter().copied().fold(1.0, f32::min)
    }
}

pub struct Decoder<'a> {
    pub context: &'a WhisperContext,
    pub state: &'a mut WhisperState,
    pub threads: usize,
    /// How many tokens it has been fed.
    pub past: usize,
}

impl Decoder<'_> {
    pub fn decode(mut self, prompt: &[i32], seconds: f32) -> Result<Decoded, WhisperError> {
        let (end, first_timestamp) = (self.context.token_eot(), self.context.token_beg());
        let mut decoded = Decoded { no_speech_probability: self.begin(prompt)?, ..Decoded::default() };
        let (mut words, mut probabilities, mut last) = (Vec::new(), Vec::new(), first_timestamp);
        let most_tokens = SPARE_TOKENS + (seconds * MOST_TOKENS_A_SECOND) as usize;
        decoded.ran_on = true;
        for _ in 0..2 * most_tokens.min(150) {
            let chances = self.predict(last)?;
            let (word, chance) = likeliest(&chances[..=end as usize]);
            let timestamps = &chances[first_timestamp as usize..];
            let timestamp = likeliest(timestamps).0;
            let closes = last < end && timestamps.iter().sum::<f32>() > chance;
            let is_over = if closes { timestamp as f32 >= seconds * TIMESTAMPS_A_SECOND } else { word == end };
            // Someone may say a thing twice and then go on, as a radio call does.
            if let Some(once) = first_of_two_copies(&words).filter(|_| is_over || closes || word == words[0]) {
                words.truncate(once);
            } else if closes && !is_over {
                last = first_timestamp + timestamp;
                let chances = self.predict(last)?;
                if chances[first_timestamp as usize..].iter().sum::<f32>() > chances[end as usize] {
                    continue;
                }
            } else if !is_over {
                words.push(word);
                probabilities.push(chance);
                last = word;
                continue;
            }
            decoded.ran_on = words.len() > most_tokens;
            break;
        }
        if decoded.ran_on {
            words.truncate(before_the_loop(&words));
            (decoded.looped, decoded.ran_on) = (true, words.len() > most_tokens);
        }
        let mut bytes = Vec::new();
        for (word, probability) in words.into_iter().zip(probabilities) {
            let piece = self.context.token_to_bytes(word)?;
            decoded.probabilities.extend(piece.iter().any(u8::is_ascii_alphanumeric).then_some(probability));
            bytes.extend(piece);
        }
        decoded.text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(decoded)
    }

    /// Gives the model's own estimate that there is no speech.
    fn begin(&mut self, prompt: &[i32]) -> Result<f32, WhisperError> {
        let context = self.context;
        if !prompt.is_empty() {
            self.feed(&[&[context.token_prev()], prompt].concat())?;
        }
        let no_speech_probability = self.predict(context.token_sot())?[context.token_nosp() as usize];
        if context.is_multilingual() {
            self.feed(&[context.token_lang(ENGLISH), context.token_transcribe()])?;
        }
        Ok(no_speech_probability)
    }

    fn feed(&mut self, tokens: &[i32]) -> Result<(), WhisperError> {
        self.state.decode(tokens, self.past, self.threads)?;
        self.past += tokens.len();
        Ok(())
    }

    /// The probability of each token after this one.
    fn predict(&mut self, token: i32) -> Result<Vec<f32>, WhisperError> {
        self.feed(&[token])?;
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
    fn a_loop_is_cut_to_its_first_round_wherever_it_begins() {
        for (tokens, left) in [("abcdcdcdc", 4), ("abbabbabb", 3), ("aaaa", 1), ("abcab", 5), ("ababc", 5), ("", 0)] {
            assert_eq!(before_the_loop(&Vec::from_iter(tokens.bytes().map(i32::from))), left, "{tokens}");
        }
    }
}
