use std::collections::VecDeque;

use acoustics::SPEED_OF_SOUND_M_PER_S;
use glam::Vec3;

/// Four seconds of steps. Before that, a source is taken to have kept a straight course.
const MOST_POINTS: usize = 200;
/// What seems faster has been put somewhere else, and has not flown there.
const FASTEST_M_PER_S: f32 = 0.5 * SPEED_OF_SOUND_M_PER_S;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
}

/// Where something has lately been.
#[derive(Default)]
pub(super) struct Track(VecDeque<(f64, Vec3)>);

impl Track {
    pub fn extend(&mut self, time_s: f64, position: Vec3) {
        self.0.pop_back_if(|(last_s, _)| *last_s >= time_s);
        if self.0.len() == MOST_POINTS {
            self.0.pop_front();
        }
        self.0.push_back((time_s, position));
    }

    pub fn reaches(&self, time_s: f64) -> bool {
        self.0.back().is_some_and(|(last_s, _)| *last_s >= time_s)
    }

    pub fn at(&self, time_s: f64) -> Motion {
        let Some(last) = self.0.len().checked_sub(1) else { return Motion::default() };
        let next = self.0.partition_point(|(then_s, _)| *then_s < time_s).min(last);
        let velocity = self.velocity_before(next);
        let (next_s, position) = self.0[next];
        Motion { position: position + velocity * (time_s - next_s) as f32, velocity }
    }

    /// How it moved when it made the sound that reaches this point now.
    pub fn heard_at(&self, listener: Vec3, now_s: f64) -> Motion {
        let Some(&(_, position)) = self.0.back() else { return Motion::default() };
        let earlier = |seen: Vec3| self.at(now_s - f64::from(seen.distance(listener) / SPEED_OF_SOUND_M_PER_S));
        // Each round shrinks the error by the source's Mach number.
        earlier(earlier(earlier(position).position).position)
    }

    /// The middling one of three steps, so that a single jump, as when someone kneels, bends no pitch.
    fn velocity_before(&self, index: usize) -> Vec3 {
        let Some(last) = self.0.len().checked_sub(1).filter(|&last| last >= 3) else { return Vec3::ZERO };
        let end = (index + 1).clamp(3, last);
        let [a, b, c] = [end - 2, end - 1, end].map(|step| {
            let ((from_s, from), (to_s, to)) = (self.0[step - 1], self.0[step]);
            (to - from) / (to_s - from_s) as f32
        });
        let median = a.min(b).max(a.max(b).min(c));
        if median.length() < FASTEST_M_PER_S { median } else { Vec3::ZERO }
    }
}

/// The pitch that is heard, against the pitch that was made.
pub(super) fn doppler(source: Motion, listener: Motion) -> f32 {
    let towards = (source.position - listener.position).normalize_or_zero();
    (SPEED_OF_SOUND_M_PER_S + listener.velocity.dot(towards)) / (SPEED_OF_SOUND_M_PER_S + source.velocity.dot(towards))
}
