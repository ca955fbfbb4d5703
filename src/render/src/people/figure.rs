//! People in their poses, and how finely a frame's views need each. No device is involved.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use body::{Joint, Pose, Solid};
use glam::{Vec3, Vec4};
use protocol::{Id, Snapshot};

use crate::Character;
use crate::highlight::highlight_of;
use crate::sight::Sight;
use crate::sprite::Sprite;

/// Each level of detail but the last is used down to this many pixels a metre.
const LEAST_PIXELS_PER_METRE: [f32; 2] = [120.0, 45.0];
/// How far flesh and kit reach beyond the joints.
const MARGIN: f32 = 0.3;

#[derive(Clone)]
pub(crate) struct Figure {
    pub id: Id,
    pub character: Arc<Character>,
    pub pose: Pose,
    /// What it holds that is no part of the model.
    pub props: Vec<Solid>,
    /// A ball that holds all of it.
    pub centre: Vec3,
    pub radius: f32,
    /// A level of detail to use at any distance.
    pub fixed_level: Option<usize>,
    /// The same only in copies, which need not be skinned again.
    pub serial: u64,
}

impl Figure {
    pub fn new(id: Id, character: Arc<Character>, pose: Pose, props: Vec<Solid>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let joints = &pose.positions[Joint::Pelvis as usize..];
        let (low, high) = joints.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let centre = low.midpoint(high);
        let radius = joints.iter().map(|joint| joint.distance(centre)).fold(0.0, f32::max) + MARGIN;
        Self {
            id,
            character,
            pose,
            props,
            centre,
            radius,
            fixed_level: None,
            serial: MADE.fetch_add(1, Ordering::Relaxed),
        }
    }

    pub fn ball(&self) -> Vec4 {
        self.centre.extend(self.radius)
    }

    pub fn level(&self, sight: &Sight) -> usize {
        let pixels_per_metre = sight.pixels_per_metre(self.centre);
        let level = LEAST_PIXELS_PER_METRE.iter().filter(|&&least| pixels_per_metre < least).count();
        self.fixed_level.unwrap_or(level).min(self.character.levels.len() - 1)
    }

    /// Round the feet and over the head of someone who is highlighted.
    pub fn highlights(&self, snapshot: &Snapshot, watcher: Vec3) -> Option<impl Iterator<Item = Sprite>> {
        const ROOM: Vec3 = Vec3::new(0.26, 0.0, 0.26);
        let amount = Some(highlight_of(&self.id, snapshot)).filter(|amount| *amount > 0.0)?;
        let (state, crown) = (snapshot.bodies.iter().find(|it| it.id == self.id)?, self.pose.position(Joint::Head));
        let ring = Sprite::round_highlighted(state, [-ROOM, ROOM], amount);
        Some(ring.into_iter().chain(Sprite::over_highlighted(crown + 0.22 * Vec3::Y, watcher, amount)).flatten())
    }

    /// Soft dark patches on the ground, under whichever parts of the body are close to it.
    pub fn contacts(&self) -> impl Iterator<Item = Sprite> {
        use Joint::*;
        const SMALL: [Joint; 8] = [FootL, FootR, BallL, BallR, CalfL, CalfR, HandL, HandR];
        const LARGE: [Joint; 3] = [Pelvis, Spine3, Head];
        let patches = SMALL.map(|joint| (joint, 0.17, 0.3)).into_iter().chain(LARGE.map(|joint| (joint, 0.4, 1.4)));
        patches.filter_map(|(joint, radius, reach)| {
            let at = self.pose.position(joint);
            let darkness = 1.0 - at.y.max(0.0) / reach;
            (darkness > 0.0).then(|| Sprite::patch(at, radius + 0.3 * at.y, Vec4::W * 0.6 * darkness))
        })
    }
}
