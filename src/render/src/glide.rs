//! Smooth movement on a display whose rate is not that of the snapshots.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use protocol::{Snapshot, Time, turn_between_deg};

use crate::Frame;

/// What is shown stays about this far behind the newest snapshot, so that there is one on either side of it.
const LAG_S: f64 = 0.02;
/// A longer gap, between snapshots or between frames, is not worth smoothing.
const LONGEST_GAP_S: f64 = 0.1;
/// Anything that goes further between two snapshots has been put there.
const LONGEST_MOVE: f32 = 2.5;
const LONGEST_TURN_DEG: f32 = 12.0;

/// Gives frames between the snapshots that it is shown, at a steady pace.
#[derive(Default)]
pub struct Glide {
    /// The oldest first.
    snapshots: VecDeque<Arc<Snapshot>>,
    /// When the last frame was asked for, and its exercise time.
    shown: Option<(Instant, f64)>,
}

impl Glide {
    /// Call it for every frame that is drawn, and make the cameras from the frame that it gives.
    pub fn at(&mut self, newest: &Frame, now: Instant) -> Frame {
        let newest_s = newest.snapshot.t.seconds();
        let advanced = self.shown.and_then(|(then, shown_s)| {
            let (step_s, lag_s) = (now.saturating_duration_since(then).as_secs_f64(), newest_s - shown_s);
            // It hurries or dawdles by a little, to keep its distance.
            let pace = 1.0 + ((lag_s - step_s - LAG_S) * 4.0).clamp(-0.1, 0.3);
            (step_s < LONGEST_GAP_S && (0.0..LONGEST_GAP_S).contains(&lag_s))
                .then(|| (shown_s + step_s * pace).min(newest_s))
        });
        let shown_s = advanced.unwrap_or(newest_s);
        self.shown = Some((now, shown_s));
        self.snapshots.retain(|snapshot| snapshot.t < newest.snapshot.t);
        self.snapshots.push_back(newest.snapshot.clone());
        while self.snapshots.get(1).is_some_and(|next| next.t.seconds() <= shown_s) {
            self.snapshots.pop_front();
        }
        let snapshot = match (&self.snapshots[0], self.snapshots.get(1)) {
            (before, Some(after)) => Arc::new(between(before, after, shown_s)),
            (only, None) => only.clone(),
        };
        Frame { snapshot, ..newest.clone() }
    }

    /// Whether another frame would differ, though no new snapshot came.
    pub fn is_moving(&self) -> bool {
        self.snapshots.len() > 1
    }
}

fn between(before: &Snapshot, after: &Snapshot, t_s: f64) -> Snapshot {
    let share = ((t_s - before.t.seconds()) / (after.t - before.t).seconds()) as f32;
    let mix = |from: &mut f32, to: f32| *from += (to - *from) * share;
    let turn = |from_deg: &mut f32, to_deg| {
        let by_deg = turn_between_deg(*from_deg, to_deg);
        *from_deg += if by_deg.abs() < LONGEST_TURN_DEG { by_deg * share } else { 0.0 };
    };
    let shift = |from: &mut glam::Vec3, to| {
        *from = if from.distance(to) < LONGEST_MOVE { from.lerp(to, share) } else { *from };
    };
    let follow = |from: &mut protocol::Viewpoint, to: &protocol::Viewpoint| {
        shift(&mut from.position, to.position);
        turn(&mut from.yaw_deg, to.yaw_deg);
        turn(&mut from.pitch_deg, to.pitch_deg);
    };
    // The head's pose is never held back.
    let mut snapshot = Snapshot { t: Time::from_seconds(t_s), tracked_head: after.tracked_head, ..before.clone() };
    follow(&mut snapshot.viewpoint, &after.viewpoint);
    mix(&mut snapshot.dressing.darkness, after.dressing.darkness);
    for (from, to) in snapshot.dressing.screens.iter_mut().zip(&after.dressing.screens) {
        from.camera.iter_mut().zip(&to.camera).for_each(|(from, to)| follow(from, to));
    }
    match (&mut snapshot.broadcast, &after.broadcast) {
        (Some(from), Some(to)) if from.shot == to.shot => {
            follow(&mut from.camera, &to.camera);
            mix(&mut from.horizontal_fov_deg, to.horizontal_fov_deg);
        }
        (None, None) => {}
        _ => return snapshot,
    }
    for (from, to) in snapshot.bodies.iter_mut().zip(&after.bodies).filter(|(from, to)| from.id == to.id) {
        shift(&mut from.position, to.position);
        turn(&mut from.yaw_deg, to.yaw_deg);
        let (from, to) = (&mut from.workings, to.workings);
        mix(&mut from.pitch_deg, to.pitch_deg);
        mix(&mut from.roll_deg, to.roll_deg);
        mix(&mut from.rolled, to.rolled);
        mix(&mut from.steering_deg, to.steering_deg);
        mix(&mut from.setting, to.setting);
    }
    for (from, to) in snapshot.effects.iter_mut().zip(&after.effects).filter(|(from, to)| from.started == to.started) {
        shift(&mut from.position, to.position);
    }
    snapshot
}
