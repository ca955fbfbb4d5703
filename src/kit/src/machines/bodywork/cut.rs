//! Cuts windows, doors and wheel arches out of a skin.

use glam::{Vec2, Vec3};
use stage::model::Vertex;

use super::View;
use crate::shaping::Mesh;

/// What a convex outline covers, of all that lies more than `beyond` towards the viewer.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub view: View,
    pub outline: &'a [Vec2],
    pub beyond: f32,
}

pub struct Offcut {
    pub mesh: Mesh,
    /// The stretches of the outline that met the skin.
    pub rim: Vec<[Vec3; 2]>,
}

/// The inside is where `normal · point` is above `offset`.
struct Plane {
    normal: Vec3,
    offset: f32,
}

impl Opening<'_> {
    pub fn cut(self, skin: &mut Mesh) -> Offcut {
        let planes = self.planes();
        let mut offcut = Offcut { mesh: Mesh::default(), rim: Vec::new() };
        for triangle in std::mem::take(&mut skin.indices).chunks_exact(3) {
            let mut inside: Vec<Vertex> = triangle.iter().map(|&index| skin.vertices[index as usize]).collect();
            let mut outside = Vec::new();
            for plane in &planes {
                outside.push(plane.clip(&inside, -1.0));
                inside = plane.clip(&inside, 1.0);
                if inside.len() < 3 {
                    break;
                }
            }
            if inside.len() < 3 {
                skin.indices.extend(triangle);
                continue;
            }
            outside.iter().for_each(|corners| add_fan(skin, corners));
            add_fan(&mut offcut.mesh, &inside);
            let edges = (0..inside.len()).map(|at| [at, (at + 1) % inside.len()].map(|at| inside[at].position));
            let is_on = |plane: &Plane, ends: &[Vec3; 2]| ends.iter().all(|&end| plane.height(end).abs() < 1e-4);
            let on_outline = edges.filter(|ends| planes[1..].iter().any(|plane| is_on(plane, ends)));
            offcut.rim.extend(on_outline.filter(|[from, to]| from.distance(*to) > 1e-3));
        }
        offcut
    }

    fn planes(self) -> Vec<Plane> {
        let middle = self.outline.iter().sum::<Vec2>() / self.outline.len() as f32;
        let edges = self.outline.iter().zip(self.outline.iter().cycle().skip(1)).filter_map(|(&from, &to)| {
            let across = (to - from).perp().try_normalize()?;
            let inwards = across * across.dot(middle - from).signum();
            Some(Plane { normal: self.view.solid(inwards, 0.0), offset: inwards.dot(from) })
        });
        [Plane { normal: self.view.towards_viewer(), offset: self.beyond }].into_iter().chain(edges).collect()
    }
}

impl Plane {
    fn height(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    fn clip(&self, corners: &[Vertex], side: f32) -> Vec<Vertex> {
        let mut kept = Vec::new();
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (start, end) = (self.height(from.position), self.height(to.position));
            let is_kept = |height: f32| (height > 0.0) == (side > 0.0);
            kept.extend(is_kept(start).then_some(*from));
            kept.extend((is_kept(start) != is_kept(end)).then(|| between(from, to, start / (start - end))));
        }
        kept
    }
}

pub fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    Vertex {
        position: from.position.lerp(to.position, share),
        normal: from.normal.lerp(to.normal, share).normalize_or(from.normal),
        uv: from.uv.lerp(to.uv, share),
        ..*from
    }
}

fn add_fan(mesh: &mut Mesh, corners: &[Vertex]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners);
    for at in 2..corners.len() {
        let [one, other] = [at - 1, at].map(|at| corners[at].position - corners[0].position);
        if one.cross(other).length_squared() > 1e-14 {
            mesh.indices.extend([first, first + at as u32 - 1, first + at as u32]);
        }
    }
}
