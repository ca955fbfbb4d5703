use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// Two seconds. An engine that falls far less behind than this skips ahead.
const KEPT_SAMPLES: usize = 1 << 15;

/// A living voice that is no part of the scene. Every engine that shares it plays it, whatever the exercise's phase.
#[derive(Clone, Debug)]
pub struct Intercom(Arc<Ring>);

#[derive(Debug)]
struct Ring {
    /// The bits of floats.
    samples: Box<[AtomicU32]>,
    written: AtomicU64,
    /// Only writers take it.
    writing: Mutex<()>,
}

impl Default for Intercom {
    fn default() -> Self {
        let samples = std::iter::repeat_with(AtomicU32::default).take(KEPT_SAMPLES).collect();
        Self(Arc::new(Ring { samples, written: AtomicU64::new(0), writing: Mutex::default() }))
    }
}

impl Intercom {
    pub const SAMPLE_RATE: u32 = 16_000;

    /// Takes the next piece, from any thread. With an RMS of 0.1, it is as loud as someone who stands close.
    pub fn speak(&self, samples: &[f32]) {
        let _turn = self.0.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let first = self.written();
        for (sample, number) in samples.iter().zip(first..) {
            let tame = if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
            self.0.samples[number as usize % KEPT_SAMPLES].store(tame.to_bits(), Ordering::Relaxed);
        }
        self.0.written.store(first + samples.len() as u64, Ordering::Release);
    }

    pub(crate) fn written(&self) -> u64 {
        self.0.written.load(Ordering::Acquire)
    }

    pub(crate) fn sample(&self, number: u64) -> f32 {
        f32::from_bits(self.0.samples[number as usize % KEPT_SAMPLES].load(Ordering::Relaxed))
    }
}
