use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use protocol::{BodyState, Id, Posture, Snapshot};
use stage::{Appearance, Stage};

use super::source::Source;
use crate::audio::Clip;
use crate::frame::SourceId;
use crate::random::Random;

pub(super) const SOUNDS: [&str; 4] = ["footstep-1", "footstep-2", "footstep-3", "footstep-4"];
const MOST_WALKERS: usize = 6;
const EARSHOT_M: f32 = 20.0;
const SLOWEST_M_PER_S: f32 = 0.3;
/// Faster than a sprint, someone is riding.
const FASTEST_M_PER_S: f32 = 7.0;
/// Each is a value at a standstill, and what a metre a second adds to it.
const STEPS_PER_S: (f32, f32) = (1.25, 0.42);
const LEVEL_DB: (f32, f32) = (46.0, 3.5);
const VARIES_DB: f32 = 2.0;

/// Makes sources of the steps of the nearest people who walk.
pub(super) struct Footsteps {
    clips: Vec<Arc<Clip>>,
    /// How much of its present step each walker has done.
    phases: BTreeMap<Id, f32>,
    sounding: Vec<Source>,
    count: u32,
    random: Random,
}

impl Footsteps {
    pub fn new(clips: Vec<Arc<Clip>>) -> Self {
        Self { clips, phases: BTreeMap::new(), sounding: Vec::new(), count: 0, random: Random::new(0) }
    }

    pub fn forget(&mut self) {
        self.sounding.clear();
    }

    /// The steps that are sounding, once this much more time has passed.
    pub fn follow(&mut self, snapshot: &Snapshot, stage: &Stage, elapsed_s: f32, sample_rate: u32) -> &[Source] {
        let now_s = snapshot.t.seconds();
        self.sounding.retain(|step| now_s - step.started_s < step.clip.samples.len() as f64 / f64::from(sample_rate));
        let distance_m = |body: &BodyState| body.position.distance(snapshot.viewpoint.position);
        let walks = |body: &&BodyState| {
            (SLOWEST_M_PER_S..FASTEST_M_PER_S).contains(&body.speed)
                && body.posture == Posture::Standing
                && distance_m(body) < EARSHOT_M
                && matches!(stage.appearances.get(&body.id), Some(Appearance::Person(_)))
        };
        // The bodies of a broadcast are its footage.
        let is_heard = !self.clips.is_empty() && snapshot.broadcast.is_none();
        let mut walkers: Vec<&BodyState> = snapshot.bodies.iter().filter(|body| is_heard && walks(body)).collect();
        walkers.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));

        let before = std::mem::take(&mut self.phases);
        for body in walkers.into_iter().take(MOST_WALKERS) {
            let phase = before.get(&body.id).copied().unwrap_or_else(|| self.random.unit())
                + elapsed_s * (STEPS_PER_S.0 + STEPS_PER_S.1 * body.speed);
            self.phases.insert(body.id.clone(), phase.fract());
            if phase >= 1.0 {
                self.count = self.count.wrapping_add(1);
                let clip = self.clips[(self.random.unit() * self.clips.len() as f32) as usize].clone();
                let level_db = LEVEL_DB.0 + LEVEL_DB.1 * body.speed + VARIES_DB * self.random.signed();
                let position = Some(body.position + 0.05 * Vec3::Y);
                self.sounding.push(Source::new(SourceId::Footstep(self.count), clip, now_s, position, level_db));
            }
        }
        &self.sounding
    }
}
