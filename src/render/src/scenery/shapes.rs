//! The few shapes that plain solids are made of. Each fills the cube from −0.5 to 0.5.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use glam::{Vec3, vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Box,
    Roof,
    Ball,
    Dome,
    Tube,
}

/// A shape, and how many sides go round it.
pub(super) type Mesh = (Kind, u32);

const SIDE_COUNTS: [u32; 4] = [6, 10, 20, 40];

/// The coarsest mesh whose outline is within about a pixel of true.
pub(super) fn mesh_for(kind: Kind, radius_px: f32) -> Mesh {
    let wanted = 2.5 * radius_px.sqrt();
    match kind {
        Kind::Box | Kind::Roof => (kind, 0),
        _ => (kind, SIDE_COUNTS.into_iter().find(|&sides| sides as f32 >= wanted).unwrap_or(SIDE_COUNTS[3])),
    }
}

#[derive(Default)]
pub(super) struct Meshes {
    /// Positions with their normals.
    pub vertices: Vec<[Vec3; 2]>,
    pub indices: Vec<u32>,
    pub ranges: BTreeMap<Mesh, Range<u32>>,
}

impl Meshes {
    pub fn new() -> Self {
        let mut meshes = Self::default();
        meshes.record((Kind::Box, 0), |meshes| {
            for (u, v) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
                meshes.square(u.cross(v) / 2.0, u, v);
                meshes.square(v.cross(u) / 2.0, v, u);
            }
        });
        meshes.record((Kind::Roof, 0), |meshes| {
            meshes.square(Vec3::NEG_Y / 2.0, Vec3::X, Vec3::Z);
            for s in [-0.5, 0.5] {
                meshes.square(vec3(0.0, 0.0, s / 2.0), Vec3::X * 2.0 * s, vec3(0.0, 1.0, -s));
                meshes.face(&[vec3(s, -0.5, s), vec3(s, -0.5, -s), vec3(s, 0.5, 0.0)]);
            }
        });
        for sides in SIDE_COUNTS {
            let arc =
                |from: f32, steps: u32| (0..=steps).map(move |i| from + (FRAC_PI_2 - from) * i as f32 / steps as f32);
            meshes.record((Kind::Ball, sides), |meshes| {
                let rings = arc(-FRAC_PI_2, sides / 2 + 1).map(|a| [a.cos() / 2.0, a.sin() / 2.0, a.cos(), a.sin()]);
                meshes.lathe(sides, rings);
            });
            meshes.record((Kind::Dome, sides), |meshes| {
                let rings = arc(0.0, sides / 4 + 1).map(|a| [a.cos() / 2.0, a.sin() - 0.5, a.cos(), a.sin() / 2.0]);
                meshes.lathe(sides, rings);
                meshes.cap(sides, -0.5);
            });
            meshes.record((Kind::Tube, sides), |meshes| {
                meshes.lathe(sides, [[0.5, -0.5, 1.0, 0.0], [0.5, 0.5, 1.0, 0.0]].into_iter());
                meshes.cap(sides, -0.5);
                meshes.cap(sides, 0.5);
            });
        }
        meshes
    }

    fn record(&mut self, mesh: Mesh, build: impl FnOnce(&mut Self)) {
        let start = self.indices.len() as u32;
        build(self);
        self.ranges.insert(mesh, start..self.indices.len() as u32);
    }

    /// A convex polygon, anticlockwise from outside.
    fn face(&mut self, corners: &[Vec3]) {
        let first = self.vertices.len() as u32;
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        self.vertices.extend(corners.iter().map(|&corner| [corner, normal]));
        self.indices.extend((2..corners.len() as u32).flat_map(|i| [first, first + i - 1, first + i]));
    }

    fn square(&mut self, middle: Vec3, u: Vec3, v: Vec3) {
        self.face(&[-u - v, u - v, u + v, v - u].map(|corner| middle + corner / 2.0));
    }

    fn cap(&mut self, sides: u32, y: f32) {
        let corner = |i| (outwards(i, sides) * vec3(y, 0.0, 0.5)).with_y(y);
        self.face(&(0..sides).map(corner).collect::<Vec<_>>());
    }

    /// Turns rings about Y, from the bottom up. Each is a radius, a height, and its normal outwards and upwards.
    fn lathe(&mut self, sides: u32, rings: impl Iterator<Item = [f32; 4]>) {
        for (ring, [radius, y, normal_out, normal_up]) in rings.enumerate() {
            let first = self.vertices.len() as u32;
            for i in 0..sides {
                let out = outwards(i, sides);
                self.vertices.push([(out * radius).with_y(y), (out * normal_out).with_y(normal_up)]);
                if ring > 0 {
                    let (here, next) = (first + i, first + (i + 1) % sides);
                    self.indices.extend([here - sides, next - sides, next, here - sides, next, here]);
                }
            }
        }
    }
}

fn outwards(i: u32, sides: u32) -> Vec3 {
    let (sin, cos) = (TAU * i as f32 / sides as f32).sin_cos();
    vec3(sin, 0.0, cos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_triangle_faces_outwards_within_the_unit_cube() {
        let meshes = Meshes::new();
        for (mesh, range) in &meshes.ranges {
            for triangle in meshes.indices[range.start as usize..range.end as usize].chunks(3) {
                let [[a, normal], [b, _], [c, _]] = [0, 1, 2].map(|i| meshes.vertices[triangle[i] as usize]);
                let facing = (b - a).cross(c - a);
                assert!(facing.dot(a) > -1e-6 && facing.dot(normal) > -1e-6, "{mesh:?}");
                assert!(a.abs().max_element() < 0.5001, "{mesh:?}");
            }
        }
    }
}
