use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use protocol::Time;

/// Silences the engine from any thread, without waiting for the exercise. It stays engaged until it is released.
#[derive(Clone, Debug, Default)]
pub struct EmergencyStop(Arc<AtomicBool>);

impl EmergencyStop {
    pub fn engage(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn release(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_engaged(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The exercise time that is coming out of the loudspeakers, or that will be when a picture drawn now is seen.
/// It is for any thread, and moves once in each audio callback.
#[derive(Clone, Debug)]
pub struct AudibleTime(Arc<AtomicU64>);

impl AudibleTime {
    const UNKNOWN: u64 = u64::MAX;

    pub(crate) fn new() -> Self {
        Self(Arc::new(AtomicU64::new(Self::UNKNOWN)))
    }

    /// Nothing until the engine has had a snapshot.
    pub fn get(&self) -> Option<Time> {
        let millis = self.0.load(Ordering::Relaxed);
        (millis != Self::UNKNOWN).then(|| Time::from_millis(millis))
    }

    pub(crate) fn set(&self, time: Time) {
        self.0.store(time.millis(), Ordering::Relaxed);
    }
}
