//! Decides that the trainee has begun to speak: soon enough to stop a character, and not for a cough.

use std::collections::VecDeque;

use super::segmenter::{Observation, frames};

/// A vowel is so many pitched frames among the last few.
const VOWEL: usize = frames(64);
const VOWEL_WITHIN: usize = frames(112);
/// A cough may end in a pitched sound, but one that is weaker than its burst. A vowel is not weaker than its consonant.
const VOWEL_TO_BURST: f32 = 0.25;
const BURST_LASTS: usize = frames(400);
/// After a hiss this long, as in "stop", one pitched frame will do if it is so much stronger. A cough only fades.
const CONSONANT: usize = frames(96);
const VOWEL_TO_CONSONANT: f32 = 1.5;
/// A whisper has no pitch, but goes on for longer than a cough.
const WHISPER: usize = frames(560);
/// Sounds that are closer than this belong together.
const GAP: usize = frames(208);

#[derive(Default)]
pub struct Onset {
    /// Newest first, with whether each counts towards a vowel.
    recent: VecDeque<(Observation, bool)>,
    voiced_run: usize,
    since_sound: usize,
    sounding_for: usize,
}

impl Onset {
    /// Whether this frame completes one.
    pub fn note(&mut self, seen: Observation) -> bool {
        let bursts = self.recent.iter().filter(|(earlier, _)| !earlier.is_pitched).map(|(earlier, _)| earlier.power);
        let burst = bursts.fold(0.0, f32::max);
        let is_vowel = seen.is_pitched && seen.power >= VOWEL_TO_BURST * burst;
        let ends_consonant = is_vowel && self.voiced_run >= CONSONANT && seen.power >= VOWEL_TO_CONSONANT * burst;
        self.recent.push_front((seen, is_vowel));
        self.recent.truncate(BURST_LASTS);
        self.voiced_run = if seen.is_voice { self.voiced_run + 1 } else { 0 };
        self.since_sound = if seen.power > 0.0 { 0 } else { self.since_sound + 1 };
        self.sounding_for = if self.since_sound < GAP { self.sounding_for + 1 } else { 0 };
        let vowel = self.recent.iter().take(VOWEL_WITHIN).filter(|(_, is_vowel)| *is_vowel).count();
        (seen.is_voice && (vowel >= VOWEL || ends_consonant)) || self.voiced_run >= WHISPER
    }

    /// How many frames ago the sound that led up to now began.
    pub fn sounding_for(&self) -> usize {
        self.sounding_for
    }

    /// The frames since then, oldest first.
    pub fn lead_up(&self) -> impl Iterator<Item = Observation> {
        self.recent.iter().take(self.sounding_for).rev().map(|(seen, _)| *seen)
    }
}
