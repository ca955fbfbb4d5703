//! Lays a machine's five views out on one square, so that each painted face has a place of its own.

use std::collections::HashMap;

use glam::{USizeVec2, Vec2, Vec3, vec2};
use stage::model::Vertex;

use super::View;
use crate::shaping::Mesh;

/// Texels round each view, so that smaller mipmaps do not mix them.
const MARGIN: f32 = 6.0;

pub struct Atlas {
    pub size: usize,
    pub texels_a_metre: f32,
    pub panes: [Pane; 5],
    /// How far each texel's face lies towards its viewer.
    pub depths: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Pane {
    pub view: View,
    pub corner: USizeVec2,
    pub size: USizeVec2,
    /// The texel of the flat origin, and the texels in a flat metre.
    origin: Vec2,
    scale: Vec2,
}

impl Pane {
    pub fn texel(&self, flat: Vec2) -> Vec2 {
        self.origin + flat * self.scale
    }

    pub fn flat(&self, x: usize, y: usize) -> Vec2 {
        (vec2(x as f32, y as f32) + 0.5 - self.origin) / self.scale
    }

    pub fn texels(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (low, high) = (self.corner, self.corner + self.size);
        (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| (x, y)))
    }
}

impl Atlas {
    /// Also gives the mesh its texture coordinates.
    pub fn unwrap(mesh: &mut Mesh, size: usize) -> Self {
        let points = mesh.vertices.iter().map(|vertex| vertex.position);
        let (low, high) = points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let mut atlas = Self::laid_out(low, high, size);
        let (source, mut made) = (std::mem::take(mesh), HashMap::new());
        for triangle in source.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| source.vertices[triangle[corner] as usize].position);
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            let pane = atlas.panes[View::of(normal) as usize];
            let texel = |point: Vec3| pane.texel(pane.view.flat(point));
            atlas.draw(corners.map(|corner| texel(corner).extend(corner.dot(pane.view.towards_viewer()))));
            for &index in triangle {
                let vertex = source.vertices[index as usize];
                let own = made.entry((index, pane.view as usize)).or_insert_with(|| {
                    mesh.vertices.push(Vertex { uv: texel(vertex.position) / size as f32, ..vertex });
                    mesh.vertices.len() as u32 - 1
                });
                mesh.indices.push(*own);
            }
        }
        atlas.panes.into_iter().for_each(|pane| atlas.fill_gaps(pane));
        atlas
    }

    /// The sides and the top lie one under another, with the ends beside them.
    fn laid_out(low: Vec3, high: Vec3, size: usize) -> Self {
        let Vec3 { x: width, y: height, z: length } = (high - low).max(Vec3::splat(1e-3));
        let extent = (length + width).max(2.0 * height + width);
        let texels_a_metre = (size as f32 - 7.0 * MARGIN) / extent;
        let padded = |metres: f32| (metres * texels_a_metre + 2.0 * MARGIN).ceil();
        let (across, down) = (padded(length), padded(height));
        let corners = [Vec2::ZERO, vec2(0.0, down), vec2(0.0, 2.0 * down), vec2(across, 0.0), vec2(across, down)];
        let panes = View::ALL.map(|view| {
            let scale = view.reading() * texels_a_metre;
            let [one, other] = [low, high].map(|corner| view.flat(corner) * scale);
            let (corner, size) = (corners[view as usize], ((other - one).abs() + 2.0 * MARGIN).as_usizevec2());
            Pane { view, corner: corner.as_usizevec2(), size, origin: corner + MARGIN - one.min(other), scale }
        });
        Self { size, texels_a_metre, panes, depths: vec![f32::MIN; size * size] }
    }

    /// Corners are in texels, with depth as Z.
    fn draw(&mut self, [a, b, c]: [Vec3; 3]) {
        let area = (b - a).truncate().perp_dot((c - a).truncate());
        if area.abs() < 1e-6 {
            return;
        }
        let (low, high) = (a.min(b).min(c).truncate().as_usizevec2(), a.max(b).max(c).truncate().as_usizevec2());
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.truncate() - vec2(x as f32, y as f32) - 0.5);
            let shares = Vec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b)) / area;
            if shares.min_element() >= -1e-4 {
                let depth = &mut self.depths[y * self.size + x];
                *depth = depth.max(shares.dot(Vec3::new(a.z, b.z, c.z)));
            }
        }
    }

    /// A texel that no face covers takes a depth from its row, or else from the rows about it.
    fn fill_gaps(&mut self, pane: Pane) {
        let (size, first) = (self.size, pane.corner.y * self.size + pane.corner.x);
        let rows = (0..pane.size.y).map(|row| (first + row * size, 1, pane.size.x));
        let columns = (0..pane.size.x).map(|column| (first + column, size, pane.size.y));
        for (start, stride, count) in rows.chain(columns) {
            let line = (0..count).map(|step| start + step * stride);
            let mut last = line.clone().map(|at| self.depths[at]).find(|depth| *depth > f32::MIN).unwrap_or(f32::MIN);
            for at in line {
                last = if self.depths[at] > f32::MIN { self.depths[at] } else { last };
                self.depths[at] = last;
            }
        }
        if self.depths[first] == f32::MIN {
            pane.texels().for_each(|(x, y)| self.depths[y * size + x] = 0.0);
        }
    }
}
