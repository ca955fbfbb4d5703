use glam::{FloatExt, Vec3};
use protocol::{Snapshot, Time, Viewpoint, turn_between_deg};

use crate::cuts::{FASTEST_BODY_M_S, carries_on, is_cut, jumps, seconds_between};

/// The moment `t` between two frames. What is listed comes from `before`; only where things are is blended, and the fade.
pub fn between(before: &Snapshot, after: &Snapshot, t: Time) -> Snapshot {
    let mut now = Snapshot { t, ..before.clone() };
    if t <= before.t || after.t <= before.t {
        return now;
    }
    let seconds = seconds_between(before, after);
    let share = (t - before.t).seconds() as f32 / seconds;
    now.dressing.darkness = FloatExt::lerp(before.dressing.darkness, after.dressing.darkness, share);
    if is_cut(before, after) {
        return now;
    }
    let turn = |from_deg: f32, to_deg: f32| from_deg + turn_between_deg(from_deg, to_deg) * share;
    let point = |from: Option<Vec3>, to: Option<Vec3>| from.map(|from| from.lerp(to.unwrap_or(from), share));

    let view = |from: Viewpoint, to: Viewpoint| Viewpoint {
        position: from.position.lerp(to.position, share),
        yaw_deg: turn(from.yaw_deg, to.yaw_deg),
        pitch_deg: turn(from.pitch_deg, to.pitch_deg),
    };

    now.viewpoint = view(now.viewpoint, after.viewpoint);
    if let Some((head, next)) = now.tracked_head.as_mut().zip(after.tracked_head) {
        (head.position, head.turn) = (head.position.lerp(next.position, share), head.turn.slerp(next.turn, share));
    }
    if let Some((broadcast, next)) = now.broadcast.as_mut().zip(after.broadcast.as_ref()) {
        broadcast.camera = view(broadcast.camera, next.camera);
    }
    for (screen, next) in now.dressing.screens.iter_mut().zip(&after.dressing.screens) {
        if carries_on(screen, next, seconds) {
            screen.camera = screen.camera.zip(next.camera).map(|(from, to)| view(from, to));
        }
    }
    for body in &mut now.bodies {
        let next = after.bodies.iter().find(|next| next.id == body.id);
        if let Some(next) = next.filter(|next| !jumps(body.position, next.position, seconds, FASTEST_BODY_M_S)) {
            body.position = body.position.lerp(next.position, share);
            body.yaw_deg = turn(body.yaw_deg, next.yaw_deg);
            body.speed = FloatExt::lerp(body.speed, next.speed, share);
            let (workings, later) = (&mut body.workings, next.workings);
            workings.pitch_deg = turn(workings.pitch_deg, later.pitch_deg);
            workings.roll_deg = turn(workings.roll_deg, later.roll_deg);
            workings.steering_deg = turn(workings.steering_deg, later.steering_deg);
            workings.rolled = FloatExt::lerp(workings.rolled, later.rolled, share);
            workings.setting = FloatExt::lerp(workings.setting, later.setting, share);
            body.gaze = point(body.gaze, next.gaze);
            body.pointing = point(body.pointing, next.pointing);
        }
    }
    for voice in &mut now.voices {
        if let Some(next) = after.voices.iter().find(|next| next.clause == voice.clause) {
            voice.position = voice.position.lerp(next.position, share);
        }
    }
    for sound in &mut now.sounds {
        if let Some(next) = after.sounds.iter().find(|next| next.instance == sound.instance) {
            sound.position = point(sound.position, next.position);
            sound.level_db = FloatExt::lerp(sound.level_db, next.level_db, share);
        }
    }
    now
}
