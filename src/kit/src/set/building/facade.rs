use std::f32::consts::PI;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use stage::Block;

use super::weathered;
use crate::set::surfaces::atlas_uv;
use crate::set::surfaces::stains::{STAINS, Stain};
use crate::shaping::{Assembly, Dice, FAR, Mesh, Surface, grid, polygon, ramp};

/// How far behind the face of a wall its windows are.
pub const REVEAL: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub low: Vec2,
    pub high: Vec2,
}

impl Rectangle {
    pub fn standing(x: f32, foot: f32, size: Vec2) -> Self {
        Self { low: vec2(x - size.x / 2.0, foot), high: vec2(x + size.x / 2.0, foot + size.y) }
    }

    pub fn size(self) -> Vec2 {
        self.high - self.low
    }

    pub fn middle(self) -> Vec2 {
        (self.low + self.high) / 2.0
    }

    /// Facing out, this far before the wall.
    pub fn sheet(self, out: f32) -> Mesh {
        grid(1, 1, |u, v| (self.low + vec2(u, v) * self.size()).extend(out)).box_mapped()
    }

    fn within(self, other: Self) -> Option<Self> {
        let both = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        (both.size().min_element() > 1e-3).then_some(both)
    }
}

/// One side of a building. Seen from outside, X runs to the right from its middle, Y up, and Z out.
pub struct Facade<'a> {
    pub assembly: &'a mut Assembly,
    pub dice: Dice,
    pub size: Vec2,
    pub openings: Vec<Rectangle>,
    model_from_wall: Affine3A,
}

impl<'a> Facade<'a> {
    /// The sides are numbered from the front.
    pub fn of(body: Block, side: u32, assembly: &'a mut Assembly, seed: u32) -> Self {
        let (length, depth) =
            if side.is_multiple_of(2) { (body.size.x, body.size.z) } else { (body.size.z, body.size.x) };
        let model_from_wall = Affine3A::from_translation(body.position)
            * Affine3A::from_rotation_y(PI + side as f32 * PI / 2.0)
            * Affine3A::from_translation(Vec3::Z * depth / 2.0);
        let dice = Dice::new(seed.wrapping_mul(4).wrapping_add(side));
        Self { assembly, dice, size: vec2(length, body.size.y), openings: Vec::new(), model_from_wall }
    }

    pub fn add(&mut self, surface: &Surface, mesh: Mesh) {
        self.add_within(0.0..FAR, surface, mesh);
    }

    pub fn add_within(&mut self, range: Range<f32>, surface: &Surface, mesh: Mesh) {
        self.assembly.add_within(range, surface, mesh.transformed(self.model_from_wall));
    }

    /// The middles of as many equal bays as have room for this width.
    pub fn bays(&self, width: f32) -> Vec<f32> {
        let count = (self.size.x / width).floor().max(1.0);
        (0..count as usize).map(|bay| ((bay as f32 + 0.5) / count - 0.5) * self.size.x).collect()
    }

    /// The wall between two heights, with the sides of its openings.
    pub fn face(&self, heights: Range<f32>, thickness: f32) -> Mesh {
        let band = self.band(heights);
        let mut mesh = self.sheets(band, 1.3);
        for Rectangle { low, high } in self.openings.iter().filter_map(|opening| opening.within(band)) {
            let round = [low, vec2(high.x, low.y), high, vec2(low.x, high.y), low];
            for edge in round.windows(2) {
                let corners = [(0, 0.0), (1, 0.0), (1, -thickness), (0, -thickness)];
                mesh.add(&polygon(&corners.map(|(end, z)| edge[end].extend(z))).open(0.7));
            }
        }
        mesh
    }

    pub fn band(&self, heights: Range<f32>) -> Rectangle {
        Rectangle::standing(0.0, heights.start, vec2(self.size.x, heights.end - heights.start))
    }

    /// Weathers a part of the wall, and shades it under the eaves.
    pub fn add_walling(&mut self, surface: &Surface, mesh: Mesh) {
        let (top, shift) = (self.size.y, self.model_from_wall.translation.dot(vec3(1.3, 0.0, 0.7).into()));
        let mesh = mesh.each(|vertex| {
            vertex.uv.x += shift;
            vertex.openness *=
                1.0 - 0.4 * ramp(top - 1.3, top, vertex.position.y) * f32::from(vertex.position.y <= top);
        });
        self.assembly.add(surface, weathered(mesh.transformed(self.model_from_wall), top as u32));
    }

    /// It keeps to the wall, and off its openings.
    pub fn stain(&mut self, kind: Stain, area: Rectangle) {
        let Some(seen) = area.within(self.band(0.0..self.size.y)) else { return };
        let flip = vec2(self.dice.pick(&[-2.0, 2.0]), 2.0);
        let mesh = self.sheets(seen, FAR).each(|vertex| {
            vertex.uv = atlas_uv(kind as usize, (vertex.position.truncate() - area.middle()) / area.size() * flip);
            vertex.position.z = 0.004;
        });
        self.add_within(crate::set::MIDDLING, &STAINS, mesh);
    }

    /// Covers what is not open in an area with cells no larger than this, which meet corner to corner.
    fn sheets(&self, area: Rectangle, largest: f32) -> Mesh {
        let [xs, ys] = [0, 1].map(|axis| {
            let edges = self.openings.iter().filter_map(|opening| opening.within(area)).chain([area]);
            let mut edges: Vec<f32> = edges.flat_map(|edge| [edge.low[axis], edge.high[axis]]).collect();
            edges.sort_by(f32::total_cmp);
            edges.dedup();
            let mut cuts = vec![edges[0]];
            for gap in edges.windows(2) {
                let count = ((gap[1] - gap[0]) / largest).ceil();
                cuts.extend(
                    (1..count as usize).map(|at| gap[0] + (gap[1] - gap[0]) * at as f32 / count).chain([gap[1]]),
                );
            }
            cuts
        });
        let cells = ys
            .windows(2)
            .flat_map(|y| xs.windows(2).map(|x| Rectangle { low: vec2(x[0], y[0]), high: vec2(x[1], y[1]) }));
        cells
            .filter(|cell| self.openings.iter().all(|opening| opening.within(*cell).is_none()))
            .map(|cell| cell.sheet(0.0))
            .collect()
    }
}
