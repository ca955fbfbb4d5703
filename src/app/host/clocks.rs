//! Tells the instructor when time has not passed evenly. The exercise itself goes only by its steps.

use std::time::{Duration, Instant, SystemTime};

/// A clock that is being corrected gently, or a busy machine, stays under this.
const NOTICED: Duration = Duration::from_secs(3);

pub struct Clocks {
    steady: Instant,
    wall: SystemTime,
    was_running: bool,
}

impl Clocks {
    pub fn new() -> Self {
        Self { steady: Instant::now(), wall: SystemTime::now(), was_running: false }
    }

    /// Call it once a round. Between runs the program stands still of its own accord, while it loads.
    pub fn incident(&mut self, is_running: bool) -> Option<String> {
        let before = std::mem::replace(self, Self { was_running: is_running, ..Self::new() });
        let passed = self.steady - before.steady;
        let (jump, what) = match self.wall.duration_since(before.wall + passed) {
            Ok(jump) => (jump, "The computer slept, or its clock jumped forward"),
            Err(backwards) => (backwards.duration(), "The computer's clock jumped back"),
        };
        if jump > NOTICED {
            Some(format!("{what} by {}. The exercise keeps its own time", worded(jump)))
        } else if passed > NOTICED && before.was_running && is_running {
            Some(format!("Cyclorama stood still for {}. The exercise carries on from where it was", worded(passed)))
        } else {
            None
        }
    }
}

fn worded(span: Duration) -> String {
    let (unit_s, unit) = match span.as_secs() {
        ..120 => (1.0, "s"),
        120..7200 => (60.0, "minutes"),
        7200..172_800 => (3600.0, "hours"),
        _ => (86_400.0, "days"),
    };
    format!("{:.0} {unit}", span.as_secs_f64() / unit_s)
}
