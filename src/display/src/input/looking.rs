//! Turning the head at a desk.

use std::time::{Duration, Instant};

use glam::Vec2;
use protocol::{Viewpoint, turn_between_deg};

use crate::Action;

const PITCH_LIMIT_DEG: f32 = 80.0;
/// For this long, a turn goes on from the last one reported, which the frames may not show yet.
const ECHO: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Looking {
    /// Yaw and pitch that are yet to be reported, in degrees.
    pub pending: Vec2,
    pub wants_level: bool,
    reported: Option<(Vec2, Instant)>,
}

impl Looking {
    pub fn report(&mut self, shown: Option<Viewpoint>, now: Instant) -> Option<Action> {
        let (turn, wants_level) = (std::mem::take(&mut self.pending), std::mem::take(&mut self.wants_level));
        if turn == Vec2::ZERO && !wants_level {
            return None;
        }
        let recent = self.reported.filter(|&(_, when)| now - when < ECHO).map(|(angles, _)| angles);
        let to = recent.or(shown.map(|head| Vec2::new(head.yaw_deg, head.pitch_deg)))? + turn;
        let yaw_deg = turn_between_deg(0.0, to.x);
        let pitch_deg = if wants_level { 0.0 } else { to.y.clamp(-PITCH_LIMIT_DEG, PITCH_LIMIT_DEG) };
        self.reported = Some((Vec2::new(yaw_deg, pitch_deg), now));
        Some(Action::Head { yaw_deg, pitch_deg })
    }
}
