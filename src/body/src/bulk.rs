//! The room that a person's trunk and head take up, with all that they wear, so that arms can keep out of it.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use crate::Joint::*;
use crate::motion::{Linear, ramp, soft_min};
use crate::{Joint, Rig};

const ROWS: usize = 18;
const COLUMNS: usize = 24;
/// A limb starts to give way this far before it touches, so that it is not stopped dead.
const CUSHION: f32 = 0.02;
/// How far clothes and kit are pressed into the ground by someone lying on them.
const SINK: f32 = 0.02;

/// Distances from a centre or an axis, in rows from the bottom up.
#[derive(Clone, Debug, PartialEq)]
struct Radii([[f32; COLUMNS]; ROWS]);

impl Radii {
    /// The nodes about a place, with their shares. `height` is from 0 to 1.
    fn around(height: f32, way: Vec3) -> [(usize, usize, f32); 4] {
        let row = height.clamp(0.0, 0.9999) * (ROWS - 1) as f32;
        let column = (way.x.atan2(-way.z) / TAU + 1.0) * COLUMNS as f32;
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(up, round)| {
            let share = |at: f32, step: usize| if step == 0 { 1.0 - at.fract() } else { at.fract() };
            (row as usize + up, (column as usize + round) % COLUMNS, share(row, up) * share(column, round))
        })
    }

    fn widen(&mut self, height: f32, way: Vec3) {
        for (row, column, _) in Self::around(height, way).into_iter().filter(|node| node.2 > 0.1) {
            self.0[row][column] = self.0[row][column].max(way.length());
        }
    }

    /// Raises each node towards its neighbours, which fills what a coarse mesh missed and gives a pouch sloping sides.
    fn drape(&mut self) {
        for _ in 0..3 {
            let before = self.0;
            for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
                let upright = before[row.saturating_sub(1)][column].midpoint(before[(row + 1).min(ROWS - 1)][column]);
                let level = before[row][(column + 1) % COLUMNS].midpoint(before[row][(column + COLUMNS - 1) % COLUMNS]);
                self.0[row][column] = before[row][column].max(upright.midpoint(level));
            }
        }
    }

    fn at(&self, height: f32, way: Vec3) -> f32 {
        Self::around(height, way).into_iter().map(|(row, column, share)| self.0[row][column] * share).sum()
    }

    /// What moves a ball at the end of `way` out to the surface. There is no telling which way out is from the middle.
    fn push(&self, height: f32, way: Vec3, radius: f32) -> Vec3 {
        let (outward, distance) = way.normalize_and_length();
        let depth = -soft_min(distance - radius - self.at(height, way), 0.0, CUSHION);
        outward * depth * ramp(0.0, 0.08, distance)
    }

    fn widest(&self) -> f32 {
        self.0.as_flattened().iter().copied().fold(0.0, f32::max) + CUSHION
    }
}

/// In the rig's space.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bulk {
    /// The trunk's axis is upright, from the thighs to the shoulders.
    foot: Vec3,
    height: f32,
    trunk: Radii,
    centre_of_head: Vec3,
    head: Radii,
    /// Of the trunk, and of the head.
    widest: [f32; 2],
    pub lying: Lying,
}

/// How someone lies on their back, and on whatever is slung on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lying {
    /// Of the hip joints.
    pub height: f32,
    /// Radians: that the whole body is laid back, that the pelvis is tipped to bring the chest over its kit, and that
    /// the neck bends forward to keep the head out of the ground.
    pub recline: f32,
    pub arch: f32,
    pub pillow: f32,
}

impl Bulk {
    /// Each point of the surface comes with the joint that moves it most.
    pub fn of(rig: &Rig, surface: impl IntoIterator<Item = (Vec3, Joint)>) -> Self {
        let (hips, shoulders) = (rig.between(ThighL), rig.between(UpperArmL));
        let back = (shoulders.y - hips.y).max(0.1);
        let mut bulk = Self {
            foot: hips.midpoint(shoulders).with_y(hips.y - 0.35 * back),
            height: 1.4 * back,
            trunk: Radii([[0.1 * back; COLUMNS]; ROWS]),
            centre_of_head: centre_of_head(rig),
            head: Radii([[0.1 * back; COLUMNS]; ROWS]),
            widest: [0.0; 2],
            lying: Lying::default(),
        };
        let mut behind = Vec::new();
        for (point, joint) in surface {
            let (from_foot, from_centre) = (point - bulk.foot, point - bulk.centre_of_head);
            let is_trunk = joint <= Spine3 || matches!(joint, ClavicleL | ClavicleR);
            if joint == Head {
                bulk.head.widen(elevation(from_centre), from_centre);
            } else if (is_trunk || matches!(joint, ThighL | ThighR)) && (0.0..bulk.height).contains(&from_foot.y) {
                bulk.trunk.widen(from_foot.y / bulk.height, from_foot.with_y(0.0));
            }
            behind.extend(is_trunk.then_some(point - hips));
        }
        bulk.trunk.drape();
        bulk.head.drape();
        bulk.widest = [bulk.trunk.widest(), bulk.head.widest()];
        bulk.lying = bulk.lying_on(rig, &behind, back);
        bulk
    }

    /// `trunk` is its points, from between the hip joints, and `back` is the height from those to the shoulders.
    fn lying_on(&self, rig: &Rig, trunk: &[Vec3], back: f32) -> Lying {
        // What hangs at the side is pushed aside, and bears no weight.
        let deepest = |up_to: f32| {
            let bearing = trunk.iter().filter(|point| point.y < up_to * back && point.x.abs() < 0.2 * back);
            bearing.map(|point| point.z).fold(0.17 * back, f32::max)
        };
        let (rump, seat) = (deepest(0.05), deepest(0.8));
        let high = trunk.iter().filter(|point| point.y > 0.8 * back);
        let propped = high.map(|point| (point.z - seat) / point.y).fold(-0.03, f32::max).min(0.3);
        let small_of_the_back = 0.35 * back;
        let arch = ((seat - rump) / small_of_the_back).min(0.4);
        let head = self.centre_of_head - rig.between(ThighL);
        let buried = head.z + self.head.at(0.5, Vec3::Z) - seat - propped * head.y + 0.5 * SINK;
        Lying {
            height: seat - arch * small_of_the_back - SINK,
            recline: PI / 2.0 - propped,
            arch,
            pillow: (buried / (self.centre_of_head.y - rig.at(Neck).y).max(0.05)).clamp(-0.3, 0.7),
        }
    }

    /// An ordinary figure in ordinary clothes, for a rig whose surface is not known.
    pub fn plain(rig: &Rig) -> Self {
        let (hips, shoulders) = (rig.between(ThighL), rig.between(UpperArmL));
        let scale = (shoulders.y - hips.y) / 0.47;
        let places = (0..=2 * ROWS).flat_map(|row| (0..2 * COLUMNS).map(move |column| (row, column)));
        let surface = places.flat_map(|(row, column)| {
            let (up, (sin, cos)) = (row as f32 / (2 * ROWS) as f32, (column as f32 * PI / COLUMNS as f32).sin_cos());
            let trunk = hips.lerp(shoulders, 1.4 * up - 0.35) + vec3(0.165 * sin, 0.0, 0.12 * cos) * scale;
            let (wide, high) = (up * PI).sin_cos();
            let head = vec3(0.08 * sin * wide, 0.115 * high, 0.1 * cos * wide) * scale.sqrt();
            [(trunk, Spine3), (centre_of_head(rig) + head, Head)]
        });
        Self::of(rig, surface)
    }

    /// What moves a ball clear of the trunk.
    pub fn off_trunk(&self, point: Vec3, radius: f32) -> Vec3 {
        let (way, height) = ((point - self.foot).with_y(0.0), (point.y - self.foot.y) / self.height);
        if way.length() > self.widest[0] + radius || !(-0.2..1.05).contains(&height) {
            return Vec3::ZERO;
        }
        self.trunk.push(height, way, radius) * ramp(-0.2, 0.05, height) * ramp(1.05, 0.85, height)
    }

    pub fn off_head(&self, point: Vec3, radius: f32) -> Vec3 {
        let way = point - self.centre_of_head;
        if way.length() > self.widest[1] + radius { Vec3::ZERO } else { self.head.push(elevation(way), way, radius) }
    }

    /// The Z of the breastbone, or of what covers it.
    pub fn front(&self) -> f32 {
        self.foot.z - self.trunk.at(0.7, Vec3::NEG_Z).mix(self.trunk.at(0.5, Vec3::NEG_Z), 0.5)
    }
}

fn centre_of_head(rig: &Rig) -> Vec3 {
    let eyes = rig.between(EyeL);
    eyes.with_z(eyes.z.mix(rig.at(Head).z, 0.8))
}

/// From 0, straight down, to 1.
fn elevation(way: Vec3) -> f32 {
    way.y.atan2(way.with_y(0.0).length()) / PI + 0.5
}
