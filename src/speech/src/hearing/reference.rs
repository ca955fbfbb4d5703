//! Keeps what the loudspeakers play in step with what the microphone hears, though each has its own clock and buffers.

use std::collections::VecDeque;

use super::detector::FRAME;
use crate::resample::Resampler;

/// The microphone's samples wait this long, 48 ms, for what was played at the time.
const MOST_BEHIND: usize = 3 * FRAME;
/// More than any buffer, so the microphone has lost sound.
const MOST_AHEAD: usize = 16 * FRAME;
/// A lead that lasts for this long, 2 s, is drift. Left to grow, it would put an echo before its cause.
const LASTING: usize = 125 * FRAME;

pub struct Reference {
    pub rate_hz: u32,
    resampler: Resampler,
    waiting: VecDeque<f32>,
    least_lead: usize,
    taken: usize,
}

impl Reference {
    pub fn new(rate_hz: u32, ratio: f64) -> Self {
        Self { rate_hz, resampler: Resampler::new(ratio), waiting: VecDeque::new(), least_lead: usize::MAX, taken: 0 }
    }

    pub fn push(&mut self, samples: impl IntoIterator<Item = f32>) {
        let mut resampled = Vec::new();
        self.resampler.push(samples, &mut resampled);
        self.waiting.extend(resampled);
    }

    /// As many whole frames as can be paired with so many of the microphone's samples.
    pub fn take(&mut self, heard: usize) -> Vec<f32> {
        if self.waiting.len() + MOST_BEHIND < heard {
            (self.waiting.len()..heard).for_each(|_| self.waiting.push_front(0.0));
        }
        let lead = self.waiting.len().saturating_sub(heard);
        self.least_lead = self.least_lead.min(lead);
        if lead > MOST_AHEAD {
            self.waiting.drain(..lead);
            self.least_lead = 0;
        } else if self.taken >= LASTING {
            self.waiting.drain(..if self.least_lead > FRAME { self.least_lead } else { 0 });
            (self.least_lead, self.taken) = (usize::MAX, 0);
        }
        let length = self.waiting.len().min(heard) / FRAME * FRAME;
        self.taken += length;
        self.waiting.drain(..length).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lead in samples after a minute in which each round brings so many of each.
    fn lead_after(played: usize, heard: usize) -> isize {
        let (mut reference, mut unpaired) = (Reference::new(16_000, 1.0), 0);
        for _ in 0..3000 {
            reference.push(vec![1.0; played]);
            unpaired += heard;
            unpaired -= reference.take(unpaired).len();
        }
        reference.waiting.len() as isize - unpaired as isize
    }

    #[test]
    fn neither_side_piles_up_when_a_clock_drifts_or_a_device_stops() {
        assert_eq!(lead_after(320, 320), 0);
        for (played, heard) in [(321, 320), (319, 320), (0, 320)] {
            assert!((-768..=512).contains(&lead_after(played, heard)), "{played}");
        }
        assert!(lead_after(320, 0) <= 4096);
    }
}
