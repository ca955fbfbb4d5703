//! What the walls round a listener send back: single reflections by image sources, and a share for the reverberator.

use glam::Vec3;
use protocol::direction_of_yaw;
use stage::{Block, Stage};

use super::track::Motion;

const MOST_WALLS: usize = 16;
const MOST_REFLECTIONS: usize = 3;
/// Walls further off neither reflect nor enclose.
const REACH_M: f32 = 45.0;
/// A narrower or lower side, such as a tree's, only scatters.
const SMALLEST_SIDE_M: f32 = 1.5;
const LOOKS_AGAIN_AFTER_M: f32 = 0.5;
const RAYS: usize = 24;
/// In amplitude. The rest is absorbed, or scattered by doors and sills.
const REFLECTED: f32 = 0.65;
/// A reflection fades over this distance as it slides off a wall's edge.
const EDGE_M: f32 = 1.0;
/// At 500 Hz. A wall that is small against its Fresnel zone returns less.
const WAVELENGTH_M: f32 = 0.7;
/// Between walls on all sides, reverberation is as strong as the direct sound from this distance on.
const CRITICAL_DISTANCE_M: f32 = 25.0;

#[derive(Default)]
pub(super) struct Street {
    seen_from: Option<Vec3>,
    walls: Vec<Wall>,
    /// The share of level directions that meet a wall.
    enclosure: f32,
}

struct Wall {
    number: usize,
    /// The middle of its foot.
    foot: Vec3,
    outward: Vec3,
    width_m: f32,
    height_m: f32,
}

pub(super) struct Reflection {
    pub wall: usize,
    /// Where it strikes.
    pub point: Vec3,
    pub image: Motion,
    /// Against what an unbroken path as long would carry.
    pub gain: f32,
}

impl Street {
    pub fn look_around(&mut self, stage: &Stage, listener: Vec3) {
        if self.seen_from.is_some_and(|place| place.distance(listener) < LOOKS_AGAIN_AFTER_M) {
            return;
        }
        self.seen_from = Some(listener);
        let walls = stage.blocks.iter().enumerate().flat_map(|(index, block)| Wall::sides_of(index, block));
        let faces_listener = |wall: &Wall| (listener - wall.foot).dot(wall.outward) > 0.0;
        self.walls = walls
            .filter(|wall| wall.width_m.min(wall.height_m) >= SMALLEST_SIDE_M && faces_listener(wall))
            .filter(|wall| wall.distance_m(listener) < REACH_M)
            .collect();
        self.walls.sort_by(|a, b| a.distance_m(listener).total_cmp(&b.distance_m(listener)));
        self.walls.truncate(MOST_WALLS);
        let ends = (0..RAYS).map(|ray| listener + direction_of_yaw(360.0 * ray as f32 / RAYS as f32) * REACH_M);
        self.enclosure = ends.filter(|&end| !is_clear(stage, listener, end)).count() as f32 / RAYS as f32;
    }

    /// The amplitude of a source's reverberation, against that of its direct sound in the open.
    pub fn reverberation(&self, distance_m: f32) -> f32 {
        self.enclosure * libm::powf((distance_m / CRITICAL_DISTANCE_M).min(1.0), 0.8)
    }

    pub fn reflections(&self, stage: &Stage, source: Motion, listener: Vec3) -> impl Iterator<Item = Reflection> {
        let mut found: Vec<Reflection> = self.walls.iter().filter_map(|wall| wall.reflect(source, listener)).collect();
        let strength = |reflection: &Reflection| reflection.gain / reflection.image.position.distance(listener);
        found.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        let arrives = move |reflection: &Reflection| {
            [source.position, listener].into_iter().all(|end| is_clear(stage, end, reflection.point))
        };
        found.into_iter().filter(arrives).take(MOST_REFLECTIONS)
    }
}

/// Whatever a source or listener is inside does not stand in its way.
fn is_clear(stage: &Stage, from: Vec3, to: Vec3) -> bool {
    !stage.blocks.iter().any(|block| block.cuts(from, to) && !block.covers(from))
}

impl Wall {
    fn sides_of(index: usize, block: &Block) -> [Self; 4] {
        let corners = block.corners();
        std::array::from_fn(|side| {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            let foot = from.midpoint(to);
            let outward = (foot - block.position).normalize_or_zero();
            Self { number: 4 * index + side, foot, outward, width_m: from.distance(to), height_m: block.size.y }
        })
    }

    /// How far a point is beyond its nearer end, along it. Negative in front of it.
    fn beyond_end_m(&self, point: Vec3) -> f32 {
        (point - self.foot).dot(self.outward.cross(Vec3::Y)).abs() - self.width_m / 2.0
    }

    fn distance_m(&self, point: Vec3) -> f32 {
        self.beyond_end_m(point).max(0.0).hypot((point - self.foot).dot(self.outward))
    }

    fn reflect(&self, source: Motion, listener: Vec3) -> Option<Reflection> {
        let [source_m, listener_m] = [source.position, listener].map(|end| (end - self.foot).dot(self.outward));
        if source_m <= 0.0 || listener_m <= 0.0 {
            return None;
        }
        let position = source.position - 2.0 * source_m * self.outward;
        let share = listener_m / (source_m + listener_m);
        let point = listener.lerp(position, share);
        let inside_m = -self.beyond_end_m(point).max(point.y - self.foot.y - self.height_m);
        let zone_m2 = 2.0 * WAVELENGTH_M * position.distance(listener) * share * (1.0 - share);
        let gain = REFLECTED * (0.5 + inside_m / EDGE_M).min(1.0) * (self.width_m * self.height_m / zone_m2).min(1.0);
        let image = Motion { position, velocity: source.velocity.reflect(self.outward) };
        // Just off the wall, so that the wall itself is not found to be in the way.
        (gain > 0.0).then_some(Reflection { wall: self.number, point: point + 0.05 * self.outward, image, gain })
    }
}
