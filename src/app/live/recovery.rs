//! When the picture's process is taken to have hung, and when one that has failed is started again.

use std::time::{Duration, Instant};

const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(16);
/// A process that failed sooner than this after its start is waited for twice as long as the one before.
const SHORT_LIFE: Duration = Duration::from_secs(30);
const SHORTEST_HANG: Duration = Duration::from_secs(10);
/// Also before the first frame, for which shaders are compiled.
const LONGEST_HANG: Duration = Duration::from_secs(120);
/// A machine that draws slowly is given this many frames more.
const FRAMES_OF_GRACE: u32 = 50;
/// While this program itself stands still, as in a suspend, the other's silence means nothing.
const MOST_COUNTED_AT_ONCE: Duration = Duration::from_millis(250);

pub struct Recovery {
    started: Instant,
    short_lives: u32,
    silence: Duration,
    looked: Instant,
    next_start: Option<Instant>,
}

impl Recovery {
    pub fn new(now: Instant) -> Self {
        Self { started: now, short_lives: 0, silence: Duration::ZERO, looked: now, next_start: None }
    }

    pub fn note_start(&mut self, now: Instant) {
        *self = Self { short_lives: self.short_lives, ..Self::new(now) };
    }

    pub fn note_sign_of_life(&mut self) {
        self.silence = Duration::ZERO;
    }

    /// Gives how many have failed in a row soon after their start.
    pub fn note_failure(&mut self, now: Instant) -> u32 {
        self.short_lives = if now < self.started + SHORT_LIFE { self.short_lives.saturating_add(1) } else { 0 };
        let wait = FIRST_WAIT.saturating_mul(2_u32.saturating_pow(self.short_lives.saturating_sub(1)));
        self.next_start = Some(now + wait.min(LONGEST_WAIT));
        self.short_lives
    }

    pub fn is_start_due(&self, now: Instant) -> bool {
        self.next_start.is_some_and(|at| now >= at)
    }

    /// Call it many times a second.
    pub fn has_hung(&mut self, frame_time: Option<Duration>, now: Instant) -> bool {
        let since = std::mem::replace(&mut self.looked, now);
        self.silence += now.saturating_duration_since(since).min(MOST_COUNTED_AT_ONCE);
        let patience = frame_time.map_or(LONGEST_HANG, |time| SHORTEST_HANG + time * FRAMES_OF_GRACE);
        self.silence > patience.min(LONGEST_HANG)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_keeps_failing_is_started_less_and_less_often() {
        let mut now = Instant::now();
        let mut recovery = Recovery::new(now);
        let waits = [0, 0, 0, 0, 0, 0, 60].map(|lived_s| {
            now += Duration::from_secs(lived_s);
            recovery.note_failure(now);
            let wait_s = (0..).find(|&seconds| recovery.is_start_due(now + Duration::from_secs(seconds))).unwrap();
            now += Duration::from_secs(wait_s);
            recovery.note_start(now);
            wait_s
        });
        assert_eq!(waits, [1, 2, 4, 8, 16, 16, 1]);
    }

    #[test]
    fn silence_is_a_hang_only_while_someone_listens() {
        let (began, frame_time) = (Instant::now(), Some(Duration::from_millis(20)));
        let (mut recovery, woke) = (Recovery::new(began), began + Duration::from_secs(3600));
        let tenths = (0..).find(|&tenths| recovery.has_hung(frame_time, woke + Duration::from_millis(100 * tenths)));
        assert_eq!(tenths, Some(108));
    }
}
