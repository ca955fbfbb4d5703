//! How often frames are drawn, and at what quality.

use std::time::Duration;

use render::{Governor, Gpu, Quality, Tally};

/// Displays that are faster than this are given a frame as often as there is time for, at no cost in quality.
const BUDGET: Duration = Duration::from_micros(16_667);
/// The next frame is begun a little early, and then waits for the display.
const EARLY: f32 = 0.9;
const SOFTWARE_INTERVAL: Duration = Duration::from_millis(200);
/// A software adapter draws for at most one part in this many of the time, to leave the cores to speech.
const SOFTWARE_SHARE: u32 = 6;
/// Even so, the picture is not left stale for longer than this.
const LONGEST_REST: Duration = Duration::from_secs(3);

pub(super) struct Rhythm {
    fixed: Option<Quality>,
    governor: Governor,
    is_software: bool,
    refresh: Duration,
}

impl Rhythm {
    pub fn new(gpu: &Gpu, fixed: Option<Quality>, refresh_millihertz: Option<u32>) -> Self {
        let refresh =
            refresh_millihertz.filter(|&rate| rate >= 20_000).map_or(BUDGET, |rate| Duration::from_secs(1000) / rate);
        Self { fixed, governor: Governor::new(Quality::for_gpu(gpu)), is_software: gpu.is_software(), refresh }
    }

    pub fn quality(&self) -> Quality {
        self.fixed.unwrap_or(self.governor.quality())
    }

    /// `took` includes any wait for the display. It stands in for the device's time where that is not kept.
    /// It gives the work of the frame.
    pub fn observe(&mut self, tally: &Tally, took: Duration) -> Duration {
        let (before, budget) = (self.quality(), self.refresh.max(BUDGET));
        let drawing = tally.gpu.unwrap_or(if took > budget.mul_f32(1.25) { took } else { tally.cpu });
        self.governor.observe(drawing.max(tally.cpu), budget);
        if self.quality() != before {
            tracing::info!("the picture's quality is now {}", self.quality());
        }
        drawing.max(tally.cpu)
    }

    /// From the start of a frame that took this long to the start of the next.
    pub fn interval(&self, took: Duration) -> Duration {
        match self.is_software {
            true => (took * SOFTWARE_SHARE).min(took + LONGEST_REST).max(SOFTWARE_INTERVAL),
            false => self.refresh.mul_f32(EARLY),
        }
    }
}
