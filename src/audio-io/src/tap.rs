//! Copies what is played out of the audio callback, for an echo canceller.

use rtrb::{Consumer, Producer, RingBuffer};

/// When this much is unread, newer sound is dropped.
const RING_S: usize = 2;

/// The callback's end. It never allocates, locks or waits.
pub(crate) struct Tap {
    /// Whether each channel is heard in the room.
    is_summed: Vec<bool>,
    ring: Producer<f32>,
}

impl Tap {
    /// With no loudspeakers it takes every channel, since a laptop's own may stand in for headphones.
    pub fn new(channels: usize, loudspeakers: &[usize], sample_rate: u32) -> (Self, Consumer<f32>) {
        let is_summed = (0..channels).map(|channel| loudspeakers.is_empty() || loudspeakers.contains(&channel));
        let (ring, played) = RingBuffer::new(RING_S * sample_rate as usize);
        (Self { is_summed: is_summed.collect(), ring }, played)
    }

    pub fn copy(&mut self, interleaved: &[f32]) {
        let frames = interleaved.chunks_exact(self.is_summed.len());
        let sum = |frame: &[f32]| frame.iter().zip(&self.is_summed).filter(|(_, is)| **is).map(|(it, _)| it).sum();
        if let Ok(chunk) = self.ring.write_chunk_uninit(frames.len().min(self.ring.slots())) {
            chunk.fill_from_iter(frames.map(sum));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sums_the_loudspeakers_but_not_an_observer_s_headphones_and_drops_what_does_not_fit() {
        let (mut tap, mut played) = Tap::new(3, &[0, 2], 1);
        tap.copy(&[1.0, 10.0, 2.0, 3.0, 10.0, 4.0, 5.0, 10.0, 6.0]);
        assert_eq!(Vec::from_iter(played.read_chunk(played.slots()).unwrap()), [3.0, 7.0]);
    }
}
