//! Work that must not disturb a run in progress.

use std::sync::Mutex;
use std::thread;

use super::locked;
use crate::live::give_way;

/// Does one piece of work at a time, at low priority.
#[derive(Default)]
pub struct Quiet(Mutex<()>);

impl Quiet {
    /// The work gets a thread of its own, because a priority that was lowered cannot be raised again.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let _turn = locked(&self.0);
        let lowered = || {
            give_way();
            work()
        };
        thread::scope(|scope| scope.spawn(lowered).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
