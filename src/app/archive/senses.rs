//! What the trainee faced and how loud it was there, through a whole run.

use acoustics::{level_at_db, sum_levels_db};
use glam::Vec3;
use protocol::{BodyState, FigureKind, Id, Snapshot, SoundState, Time, turn_between_deg, yaw_of_direction};
use recording::Recording;
use schemars::JsonSchema;
use serde::Serialize;
use stage::Stage;

use super::figures::{kind_of, owner_of};

const STEP: Time = Time::from_millis(250);
/// Longer runs are sampled more coarsely.
const MOST_SAMPLES: u64 = 7200;
/// The eyes do the rest of a turn that the head leaves this far short.
const FACED_WITHIN_DEG: f32 = 20.0;
/// So that of two in line, the nearer is the one that is faced.
const PENALTY_DEG_PER_M: f32 = 0.6;
const FARTHEST_M: f32 = 60.0;
/// Anything shorter is the head on its way to something else.
const SHORTEST_LOOK: Time = Time::from_millis(500);

#[derive(Clone, Serialize, JsonSchema)]
pub struct Senses {
    /// Whom or what the trainee's head was turned to. Gaps are times when it was nobody.
    looks: Vec<Look>,
    noise_step: Time,
    /// The modelled level at the trainee of all sounds but voices, in dB SPL, at each step from the start.
    noise_db: Vec<u8>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Look {
    target: Id,
    from: Time,
    until: Time,
}

impl Senses {
    pub fn of(recording: &Recording) -> Self {
        let (stage, end) = (recording.stage(), recording.duration());
        let step = STEP.max(Time::from_millis(end.millis() / MOST_SAMPLES));
        let mut senses = Self { looks: Vec::new(), noise_step: step, noise_db: Vec::new() };
        for t in (0..end.millis()).step_by(step.millis() as usize).map(Time::from_millis) {
            let snapshot = recording.snapshot_at(t);
            senses.noise_db.push(noise_db(stage, &snapshot).round() as u8);
            let until = end.min(t + step);
            match (faced(stage, &snapshot), senses.looks.last_mut()) {
                (Some(target), Some(look)) if &*look.target == target && look.until == t => look.until = until,
                (Some(target), _) => senses.looks.push(Look { target: target.into(), from: t, until }),
                (None, _) => {}
            }
        }
        senses.looks.retain(|look| look.until - look.from >= SHORTEST_LOOK);
        senses
    }
}

fn noise_db(stage: &Stage, snapshot: &Snapshot) -> f32 {
    let ears = snapshot.head().position;
    let level =
        |sound: &SoundState| sound.position.map_or(sound.level_db, |at| level_at_db(stage, sound.level_db, at, ears));
    sum_levels_db(snapshot.sounds.iter().map(level))
}

/// A person if there is one, and otherwise a vehicle or a thing.
fn faced<'a>(stage: &Stage, snapshot: &'a Snapshot) -> Option<&'a str> {
    if snapshot.broadcast.is_some() {
        return None;
    }
    let head = snapshot.head();
    let yaw_deg = yaw_of_direction(head.turn * -Vec3::Z);
    let in_view = |body: &'a BodyState| {
        let towards = body.position + Vec3::Y - head.position;
        let off_deg = turn_between_deg(yaw_deg, yaw_of_direction(towards)).abs();
        let is_person = matches!(kind_of(stage, body), FigureKind::Character | FigureKind::Extra);
        let is_seen = off_deg <= FACED_WITHIN_DEG
            && towards.length() <= FARTHEST_M
            && !acoustics::Path::between(stage, head.position + towards, head.position).obstructed;
        is_seen.then(|| (!is_person, off_deg + PENALTY_DEG_PER_M * towards.length(), owner_of(&body.id)))
    };
    let best = snapshot.bodies.iter().filter_map(in_view).min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map(|(.., target)| target)
}
