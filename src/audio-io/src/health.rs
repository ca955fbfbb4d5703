use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use cpal::ErrorKind;

/// Some drivers report nothing when a card is unplugged, and just stop asking.
const STALLED_AFTER: Duration = Duration::from_secs(8);

/// What a stream's threads tell its owner.
pub(crate) struct Health {
    pub opened: Instant,
    /// Milliseconds from then to the last callback.
    last_beat_ms: AtomicU64,
    dropouts: AtomicU64,
    failure: OnceLock<cpal::Error>,
}

impl Health {
    pub fn new() -> Arc<Self> {
        let (last_beat_ms, dropouts, failure) = Default::default();
        Arc::new(Self { opened: Instant::now(), last_beat_ms, dropouts, failure })
    }

    pub fn error_callback(self: &Arc<Self>) -> impl FnMut(cpal::Error) + Send + 'static {
        let health = self.clone();
        move |error| match error.kind() {
            ErrorKind::Xrun => health.count_dropout(),
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            _ => drop(health.failure.set(error)),
        }
    }

    pub fn beat(&self) {
        self.last_beat_ms.store(self.opened.elapsed().as_millis() as u64, Ordering::Relaxed);
    }

    pub fn count_dropout(&self) {
        self.dropouts.fetch_add(1, Ordering::Relaxed);
    }

    pub fn dropouts(&self) -> u64 {
        self.dropouts.load(Ordering::Relaxed)
    }

    pub fn failure(&self) -> Option<String> {
        let last_beat = Duration::from_millis(self.last_beat_ms.load(Ordering::Relaxed));
        let stalled = || (self.opened.elapsed() > last_beat + STALLED_AFTER).then(|| "it has stopped running".into());
        self.failure.get().map(ToString::to_string).or_else(stalled)
    }
}
