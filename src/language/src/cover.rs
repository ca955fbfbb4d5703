//! Which of the rival readings to take.

use protocol::Reading;

use crate::acts;

/// What each further act costs, so that words are not cut up without need.
const COST_OF_AN_ACT: u64 = 12;

/// The readings, in order and without overlap, that together explain the most words.
pub fn best(rivals: &[Reading]) -> Vec<&Reading> {
    let mut rivals: Vec<&Reading> = rivals.iter().filter(|reading| reading.span.start < reading.span.end).collect();
    rivals.sort_by_key(|reading| reading.span.end);
    // Each entry is the best cover that ends no later than its word.
    let mut covers: Vec<(u32, u64, Vec<&Reading>)> = vec![(0, 0, Vec::new())];
    for reading in rivals {
        let Some((_, before, chosen)) = covers.iter().rfind(|(end, ..)| *end <= reading.span.start) else { continue };
        let worth = worth(reading);
        if covers.last().is_some_and(|(_, best, _)| before + worth > *best) {
            covers.push((reading.span.end, before + worth, [&chosen[..], &[reading]].concat()));
        }
    }
    covers.pop().map(|(.., chosen)| chosen).unwrap_or_default()
}

/// How well the best of these readings explain their utterance, with no context to help.
pub fn worth_of_all(rivals: &[Reading]) -> u64 {
    let stands_alone = |it: &&Reading| it.act.act != acts::FRAGMENT && !it.act.slots.contains_key(acts::INDICATES);
    best(&rivals.iter().filter(stands_alone).cloned().collect::<Vec<_>>()).into_iter().map(worth).sum()
}

pub fn word_count(reading: &Reading) -> u32 {
    reading.span.end - reading.span.start
}

/// Squaring keeps a poor reading of many words from beating good readings of few.
fn worth(reading: &Reading) -> u64 {
    (u64::from(word_count(reading)) * u64::from(reading.score).pow(2) / 100).saturating_sub(COST_OF_AN_ACT).max(1)
}
