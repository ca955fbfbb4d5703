use protocol::TICK;

/// How late, in the device's time, a snapshot may be without holding up the clock.
const JITTER_S: f64 = 0.015;
/// The time in which a small error is worked off, and the most that the pace may change to do it.
const SETTLING_S: f64 = 2.0;
const MAX_SLEW: f64 = 0.02;
/// Further behind than this, the clock jumps.
const MAX_ERROR_S: f64 = 0.08;
/// A feed that is late by less than this plays whole, since a lost syllable is worse than a late one.
pub(super) const GRACE_S: f64 = 0.25;

/// The exercise time of the next sample. It trails the newest snapshot by just enough to know of each start in time,
/// and never passes it. It only decides when feeds start and stop: they play at the device's rate, so neither drift
/// nor `--speed` bends their pitch.
pub(super) struct Clock {
    sample_rate: f64,
    speed: f64,
    now_s: f64,
    latest_s: f64,
    seconds_per_frame: f64,
    audible_s: f64,
    /// How much longer the picture takes to show than the sound takes to be heard.
    pub picture_delay_s: f64,
}

/// The exercise time that one block covers.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub from_s: f64,
    pub until_s: f64,
    pub speed: f64,
}

impl Span {
    pub fn is_long_after(&self, time_s: f64) -> bool {
        self.from_s - time_s > GRACE_S * self.speed
    }
}

impl Clock {
    pub fn new(sample_rate: u32, speed: f64, picture_delay_s: f64) -> Self {
        let sample_rate = f64::from(sample_rate);
        let seconds_per_frame = speed / sample_rate;
        Self { sample_rate, speed, now_s: 0.0, latest_s: 0.0, seconds_per_frame, audible_s: 0.0, picture_delay_s }
    }

    pub fn learn_of(&mut self, latest_s: f64) {
        self.latest_s = latest_s;
    }

    /// Sets the pace for a buffer of this many frames.
    pub fn steer(&mut self, frames: usize, jumped_to_s: Option<f64>) {
        let lag_s = (frames as f64 / self.sample_rate + JITTER_S) * self.speed + TICK.seconds() / 2.0;
        // The sound waits for a slow picture, which is then drawn from a newer snapshot.
        let wanted_s = self.latest_s - lag_s - self.picture_delay_s.max(0.0);
        if let Some(time_s) = jumped_to_s {
            (self.now_s, self.audible_s) = (wanted_s, time_s);
        } else if wanted_s - self.now_s > MAX_ERROR_S * self.speed + TICK.seconds() {
            self.now_s = wanted_s;
        }
        let slew = ((wanted_s - self.now_s) / self.speed / SETTLING_S).clamp(-MAX_SLEW, MAX_SLEW);
        self.seconds_per_frame = self.speed * (1.0 + slew) / self.sample_rate;
    }

    pub fn end_at_latest(&mut self, frames: usize) {
        self.now_s = self.latest_s - frames as f64 * self.seconds_per_frame;
    }

    /// Never goes back, except in a jump. When time stands still, it comes to rest at the newest snapshot.
    pub fn audible_s(&mut self, latency_s: f64) -> f64 {
        let waiting = self.now_s >= self.latest_s;
        let heard_s = if waiting { self.now_s } else { self.now_s - latency_s * self.speed + self.picture_delay_s };
        self.audible_s = self.audible_s.max(heard_s.min(self.latest_s));
        self.audible_s
    }

    pub fn peek(&self, frames: usize) -> Span {
        let until_s = (self.now_s + frames as f64 * self.seconds_per_frame).min(self.latest_s);
        Span { from_s: self.now_s, until_s, speed: self.speed }
    }

    pub fn advance(&mut self, frames: usize) -> Span {
        let span = self.peek(frames);
        self.now_s = span.until_s;
        span
    }
}
