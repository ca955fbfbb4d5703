//! Crushes a front corner.

use glam::{Vec3, vec2, vec3};
use stage::machine::{Chassis, Side, Vehicle};
use stage::model::Vertex;

use super::cut::between;
use crate::shaping::{Mesh, ramp};
use crate::texture::cell;

/// Distances from the corner are scaled by this, so that damage spreads further across the front than back along it.
const SPREAD: Vec3 = vec3(0.8, 0.0, 1.0);

#[derive(Clone, Copy)]
pub struct Impact {
    pub corner: Vec3,
    pub damage: f32,
    /// The height above which the pillars hold.
    waist: f32,
}

impl Impact {
    pub fn on(vehicle: &Vehicle, chassis: &Chassis) -> Option<Self> {
        let side = if vehicle.struck == Side::Left { -1.0 } else { 1.0 };
        let corner = chassis.size * vec3(side * 0.42, 0.0, -0.5);
        (vehicle.damage > 0.0).then_some(Self { corner, damage: vehicle.damage, waist: chassis.size.y * 0.66 })
    }

    /// From 1 at the corner to 0 beyond its reach.
    pub fn force(&self, at: Vec3) -> f32 {
        let away = ((at - self.corner) * SPREAD).length();
        ramp(self.reach(), 0.0, away) * ramp(self.waist * 1.35, self.waist, at.y)
    }

    /// Without the wrinkles, for what moves whole.
    pub fn shift(&self, at: Vec3) -> Vec3 {
        vec3(-0.16 * self.corner.x.signum(), -0.09, 0.62) * self.force(at) * self.damage
    }

    fn moved(&self, at: Vec3) -> Vec3 {
        let force = self.force(at);
        if force == 0.0 {
            return at;
        }
        let folds = cell(vec2(at.z * 1.5 + 0.35 * at.x, at.x * 0.7 + at.y) / 4.0 + 2.0, [16; 2], 5);
        let wrinkle = (folds.offset.length() - 0.42) * force.sqrt() * self.damage;
        // The bonnet folds up along a ridge.
        let ridge = (1.0 - ((at.z - self.corner.z + 0.16 * (at.x - self.corner.x).abs() - 0.62) / 0.45).abs()).max(0.0);
        let lift = 0.38 * ridge * force.sqrt() * self.damage * ramp(self.waist * 0.55, self.waist * 0.8, at.y);
        at + self.shift(at) + Vec3::Y * lift + vec3(0.17 * self.corner.x.signum(), 0.1, -0.08) * wrinkle
    }

    /// No edge longer than `facet` is left in what is crushed.
    pub fn crush(&self, mesh: &mut Mesh, facet: f32) {
        let mut waiting: Vec<[u32; 3]> = mesh.indices.chunks_exact(3).map(|it| [it[0], it[1], it[2]]).collect();
        mesh.indices.clear();
        let mut creased = Vec::new();
        while let Some(triangle) = waiting.pop() {
            let vertex = |corner: usize| mesh.vertices[triangle[corner % 3] as usize];
            // Whether an edge is halved depends on that edge alone, so that neighbours agree.
            let length = |edge: usize| self.crushed_length(vertex(edge).position, vertex(edge + 1).position);
            let Some(edge) =
                (0..3).filter(|&edge| length(edge) > facet).max_by(|&a, &b| length(a).total_cmp(&length(b)))
            else {
                let is_creased = (0..3).all(|corner| self.force(vertex(corner).position) > 0.12);
                if is_creased {
                    creased.extend(triangle)
                } else {
                    mesh.indices.extend(triangle)
                }
                continue;
            };
            let (middle, index) = (between(&vertex(edge), &vertex(edge + 1), 0.5), mesh.vertices.len() as u32);
            let [from, to, opposite] = [0, 1, 2].map(|step| triangle[(edge + step) % 3]);
            mesh.vertices.push(middle);
            waiting.extend([[from, index, opposite], [index, to, opposite]]);
        }
        mesh.vertices.iter_mut().for_each(|vertex| self.bend(vertex));
        // Steel folds sharply, where smooth normals would make it look like cloth.
        mesh.add(&Mesh { vertices: mesh.vertices.clone(), indices: creased }.smoothed(22.0));
    }

    /// It is 0 for an edge that passes clear. The test is exact, or halving beside such an edge might never end.
    fn crushed_length(&self, from: Vec3, to: Vec3) -> f32 {
        let (start, along) = ((from - self.corner) * SPREAD, (to - from) * SPREAD);
        let nearest = start + along * (-start.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
        if nearest.length() < 0.95 * self.reach() && from.y.min(to.y) < self.waist * 1.35 {
            from.distance(to)
        } else {
            0.0
        }
    }

    fn reach(&self) -> f32 {
        0.9 + 0.65 * self.damage
    }

    fn bend(&self, vertex: &mut Vertex) {
        let (at, along) = (vertex.position, vertex.normal.any_orthonormal_vector());
        let [one, other] = [along, vertex.normal.cross(along)]
            .map(|tangent| self.moved(at + tangent * 0.02) - self.moved(at - tangent * 0.02));
        (vertex.position, vertex.normal) = (self.moved(at), one.cross(other).normalize_or(vertex.normal));
    }
}
