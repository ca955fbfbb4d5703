use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

const RETRY_EVERY: Duration = Duration::from_secs(1);

/// Closes a device that has failed and tries to open it again, on a thread of its own, as both can take seconds.
/// Dropping it ends the attempts.
pub(crate) struct Reopening<T> {
    opened: Receiver<T>,
    _wanted: Sender<()>,
}

impl<T: Send + 'static> Reopening<T> {
    pub fn start(failed: impl Send + 'static, mut attempt: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let ((deliver, opened), (_wanted, is_wanted)) = (mpsc::sync_channel(1), mpsc::channel());
        let work = move || {
            drop(failed);
            while is_wanted.recv_timeout(RETRY_EVERY) == Err(RecvTimeoutError::Timeout) {
                if let Some(device) = attempt() {
                    return drop(deliver.send(device));
                }
            }
        };
        // Without a thread the device stays away, as its owner already reports.
        std::thread::Builder::new().name("reopening".into()).spawn(work).ok();
        Self { opened, _wanted }
    }

    pub fn poll(&self) -> Option<T> {
        self.opened.try_recv().ok()
    }
}
