//! Gives up resolution, and then quality, rather than frames.

use std::time::Duration;

use render::{Governor, Quality, Tally};

/// Shares of the full width and height.
const RESOLUTIONS: [f32; 5] = [1.0, 0.9, 0.8, 0.7, 0.6];
/// The compositor needs the rest of each period.
const BUDGET_SHARE: f32 = 0.9;
/// Fewer than quality waits for, so that resolution goes first.
const LATE_FRAMES: u32 = 3;
const EASY_FRAMES: u32 = 270;
/// A step up adds at most 36% to the pixels.
const EASY_SHARE: f32 = 0.65;

pub(crate) struct Pace {
    fixed: Option<Quality>,
    governor: Governor,
    step: usize,
    late: u32,
    easy: u32,
    last_shown: Option<Duration>,
    shortest_period: Duration,
}

impl Pace {
    pub fn new(fixed: Option<Quality>, start: Quality) -> Self {
        let (governor, shortest_period) = (Governor::new(start), Duration::MAX);
        Self { fixed, governor, step: 0, late: 0, easy: 0, last_shown: None, shortest_period }
    }

    pub fn quality(&self) -> Quality {
        self.fixed.unwrap_or(self.governor.quality())
    }

    pub fn resolution(&self) -> f32 {
        RESOLUTIONS[self.step]
    }

    /// Takes a frame's cost, and when and for how long the runtime will show it.
    pub fn observe(&mut self, tally: &Tally, shown: Duration, period: Duration) {
        // A runtime doubles the period for a program that is too slow, which must not pass for being in time.
        self.shortest_period = self.shortest_period.min(period.max(Duration::from_millis(4)));
        let budget = self.shortest_period.mul_f32(BUDGET_SHARE);
        let gap = self.last_shown.replace(shown).map_or(Duration::ZERO, |last| shown.saturating_sub(last));
        let missed = gap > self.shortest_period.mul_f32(1.5);
        let drawing = tally.gpu.unwrap_or(if missed { gap } else { tally.cpu });
        self.governor.observe(drawing.max(tally.cpu), budget);

        self.late = if drawing > budget { self.late + 1 } else { self.late.saturating_sub(1) };
        self.easy = if drawing < budget.mul_f32(EASY_SHARE) { self.easy + 1 } else { 0 };
        if self.late >= LATE_FRAMES {
            (self.step, self.late) = ((self.step + 1).min(RESOLUTIONS.len() - 1), 0);
        } else if self.easy >= EASY_FRAMES {
            (self.step, self.easy) = (self.step.saturating_sub(1), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_micros(11_111);

    /// A card whose time goes with the pixels, and halves with each step down in quality. Gives the late frames.
    fn run(pace: &mut Pace, full_cost_ms: f32, frames: u32, keeps_time: bool) -> u32 {
        let (mut shown, mut late) = (pace.last_shown.unwrap_or_default(), 0);
        for _ in 0..frames {
            let share = pace.resolution().powi(2) * 0.5_f32.powi(3 - pace.quality() as i32);
            let took = Duration::from_secs_f32(full_cost_ms * share / 1000.0);
            late += u32::from(took > PERIOD);
            shown += PERIOD * took.div_duration_f32(PERIOD).ceil() as u32;
            pace.observe(&Tally { gpu: keeps_time.then_some(took), ..Tally::default() }, shown, PERIOD);
        }
        late
    }

    #[test]
    fn a_little_too_much_work_costs_resolution_and_it_comes_back() {
        let mut pace = Pace::new(None, Quality::High);
        assert!(run(&mut pace, 14.0, 900, true) <= 6);
        assert_eq!((pace.resolution(), pace.quality()), (0.8, Quality::High));
        run(&mut pace, 5.0, 900, true);
        assert_eq!(pace.resolution(), 1.0);
    }

    #[test]
    fn far_too_much_costs_quality_as_well_even_on_a_card_that_keeps_no_time() {
        for keeps_time in [true, false] {
            let mut pace = Pace::new(None, Quality::High);
            assert!(run(&mut pace, 90.0, 200, keeps_time) <= 30);
            assert_eq!((pace.resolution(), pace.quality()), (0.6, Quality::Low));
        }
    }

    #[test]
    fn a_fixed_quality_stays() {
        let mut pace = Pace::new(Some(Quality::High), Quality::Medium);
        run(&mut pace, 90.0, 200, true);
        assert_eq!((pace.resolution(), pace.quality()), (0.6, Quality::High));
    }
}
