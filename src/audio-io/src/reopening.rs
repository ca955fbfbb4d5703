use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::jack_server;

const RETRY_EVERY: Duration = Duration::from_secs(1);
/// A program that ends in the middle of an attempt may crash in the sound library.
const LONGEST_WAIT_FOR_ATTEMPT: Duration = Duration::from_millis(200);

/// Closes a device that has failed and tries to open it again, on a thread of its own, as both can take seconds.
/// Dropping it ends the attempts.
pub struct Reopening<T> {
    opened: Receiver<T>,
    wanted: Option<Sender<()>>,
}

impl<T: Send + 'static> Reopening<T> {
    /// For a device that has never been open.
    pub fn until_found(mut attempt: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        Self::start((), move || {
            // A server that has just started is given time to make its ports.
            jack_server::is_back();
            attempt()
        })
    }

    pub(crate) fn start(failed: impl Send + 'static, mut attempt: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let ((deliver, opened), (wanted, is_wanted)) = (mpsc::sync_channel(1), mpsc::channel());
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
        Self { opened, wanted: Some(wanted) }
    }

    pub fn poll(&self) -> Option<T> {
        self.opened.try_recv().ok()
    }
}

impl<T> Drop for Reopening<T> {
    fn drop(&mut self) {
        self.wanted = None;
        self.opened.recv_timeout(LONGEST_WAIT_FOR_ATTEMPT).ok();
    }
}
