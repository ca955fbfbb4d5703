use std::time::Instant;

/// Allows so many things a second, and a second's worth at once.
pub struct Rate {
    each_second: f64,
    allowance: f64,
    reckoned: Instant,
}

impl Rate {
    pub fn new(each_second: u32) -> Self {
        Self { each_second: each_second.into(), allowance: each_second.into(), reckoned: Instant::now() }
    }

    pub fn allows(&mut self, now: Instant) -> bool {
        let passed = now.saturating_duration_since(std::mem::replace(&mut self.reckoned, now));
        self.allowance = (self.allowance + passed.as_secs_f64() * self.each_second).min(self.each_second);
        let is_allowed = self.allowance >= 1.0;
        self.allowance -= f64::from(is_allowed);
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_burst_is_cut_off_and_the_allowance_returns() {
        let mut rate = Rate::new(10);
        let began = rate.reckoned;
        let mut allowed_at = |ms| (0..50).filter(|_| rate.allows(began + Duration::from_millis(ms))).count();
        assert_eq!([0, 0, 550, 60_000].map(&mut allowed_at), [10, 0, 5, 10]);
    }
}
