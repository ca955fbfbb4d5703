//! What the threads and child processes of picture and sound share.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use remote::Refusal;

/// Work for browsers comes after even the room's picture, and a gap in their sound is worse than a late frame.
pub const SOUND_NICENESS: i32 = 6;
pub const PICTURE_NICENESS: i32 = 12;

/// Lowers the priority of this thread and of all that it starts, so that sound and speech get the cores first.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn lower_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    rustix::process::nice(niceness).ok();
}

/// A priority cannot be raised again, so the work gets a thread of its own.
pub fn at_low_priority<T: Send>(niceness: i32, work: impl FnOnce() -> T + Send) -> T {
    let lowly = || {
        lower_priority(niceness);
        work()
    };
    std::thread::scope(|scope| scope.spawn(lowly).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// What these locks guard is whole between any two statements, so a panic cannot leave it half made.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Bounds how many requests may wait on a route.
#[derive(Default)]
pub struct Seats<const MOST: usize>(AtomicUsize);

pub struct Seat<'a>(&'a AtomicUsize);

impl<const MOST: usize> Seats<MOST> {
    pub fn take(&self) -> Result<Seat<'_>, Refusal> {
        let (seat, taken) = (Seat(&self.0), self.0.fetch_add(1, Ordering::Relaxed));
        if taken < MOST { Ok(seat) } else { Err(Refusal::Busy) }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

pub fn write_json_line(pipe: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    pipe.write_all(&line)
}
