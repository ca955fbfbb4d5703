//! Shapes with flat faces.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::Mesh;
use super::mesh::vertex;

/// One flat face, anticlockwise from outside. It may be concave.
pub fn polygon(corners: &[Vec3]) -> Mesh {
    let fan = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
    let Some(normal) = fan.sum::<Vec3>().try_normalize() else { return Mesh::default() };
    let turn = |a: u32, b: u32, c: u32| {
        let [a, b, c] = [a, b, c].map(|index| corners[index as usize]);
        (b - a).cross(c - a).dot(normal)
    };
    let (mut left, mut indices): (Vec<u32>, _) = ((0..corners.len() as u32).collect(), Vec::new());
    while left.len() >= 3 {
        let ear_at = |at: usize| [0, 1, 2].map(|step| left[(at + step) % left.len()]);
        let is_ear = |[a, b, c]: [u32; 3]| {
            let is_inside = |&other: &u32| turn(a, b, other).min(turn(b, c, other)).min(turn(c, a, other)) >= 0.0;
            turn(a, b, c) > 0.0 && !left.iter().filter(|other| ![a, b, c].contains(other)).any(is_inside)
        };
        let at = (0..left.len()).find(|&at| is_ear(ear_at(at))).unwrap_or(0);
        indices.extend(ear_at(at));
        left.remove((at + 1) % left.len());
    }
    Mesh { vertices: corners.iter().map(|&corner| vertex(corner, normal, Vec2::ZERO)).collect(), indices }.box_mapped()
}

/// About the origin.
pub fn cuboid(size: Vec3) -> Mesh {
    span(-size / 2.0, size / 2.0)
}

/// The box between two opposite corners.
pub fn span(one: Vec3, other: Vec3) -> Mesh {
    let (centre, half) = ((one + other) / 2.0, (one - other).abs() / 2.0);
    let mut mesh = Mesh::default();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let (normal, u, v) = (Vec3::AXES[axis] * sign, Vec3::AXES[(axis + 1) % 3] * sign, Vec3::AXES[(axis + 2) % 3]);
        let first = mesh.vertices.len() as u32;
        let corners = [-u - v, u - v, u + v, v - u].map(|corner| centre + (normal + corner) * half);
        mesh.vertices.extend(corners.map(|corner| vertex(corner, normal, Vec2::ZERO)));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }
    mesh.box_mapped()
}

/// A box about the origin whose edges are cut back, and shaded as if rounded.
pub fn bevelled(size: Vec3, bevel: f32) -> Mesh {
    let inner = size / 2.0 - bevel.min(size.min_element() * 0.49);
    let point = |corner: Vec3, axis: usize| {
        let normal = Vec3::AXES[axis] * corner;
        vertex(corner * inner + normal * (size / 2.0 - inner), normal, Vec2::ZERO)
    };
    let mut mesh = Mesh::default();
    let mut face = |points: &[(Vec3, usize)]| {
        let vertices: Vec<_> = points.iter().map(|&(corner, axis)| point(corner, axis)).collect();
        let [a, b, c] = [0, 1, 2].map(|index| vertices[index].position);
        let order: &[u32] = if (b - a).cross(c - a).dot(a) > 0.0 { &[0, 1, 2, 0, 2, 3] } else { &[0, 2, 1, 0, 3, 2] };
        // One projection for the whole face, or the texture would smear across a bevel.
        let flat = Mesh { indices: order[..3 * (points.len() - 2)].to_vec(), vertices: vertices.clone() };
        let mut mapped = flat.each(|vertex| vertex.normal = vertices[0].normal).box_mapped();
        mapped.vertices.iter_mut().zip(&vertices).for_each(|(mapped, own)| mapped.normal = own.normal);
        mesh.add(&mapped);
    };
    for axis in 0..3 {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        let (w, u, v) = (Vec3::AXES[axis], Vec3::AXES[next], Vec3::AXES[last]);
        let round = [-u - v, u - v, u + v, v - u];
        for side in [w, -w] {
            face(&round.map(|corner| (corner + side, axis)));
        }
        for edge in round {
            face(&[(edge + w, next), (edge - w, next), (edge - w, last), (edge + w, last)]);
        }
    }
    for bits in 0..8 {
        let corner = Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        face(&[(corner, 0), (corner, 1), (corner, 2)]);
    }
    mesh
}

/// An outline in X and Y, either way round, given this thickness about Z = 0.
pub fn extrusion(outline: &[Vec2], thickness: f32) -> Mesh {
    let mut outline = outline.to_vec();
    let count = outline.len();
    if (0..count).map(|at| outline[at].perp_dot(outline[(at + 1) % count])).sum::<f32>() < 0.0 {
        outline.reverse();
    }
    let half = thickness / 2.0;
    let sides = (0..count).map(|at| {
        let (from, to) = (outline[at], outline[(at + 1) % count]);
        polygon(&[from.extend(-half), to.extend(-half), to.extend(half), from.extend(half)])
    });
    let front: Vec<Vec3> = outline.iter().map(|point| point.extend(half)).collect();
    let back: Vec<Vec3> = outline.iter().rev().map(|point| point.extend(-half)).collect();
    sides.chain([polygon(&front), polygon(&back)]).collect()
}

/// A plank between two points, with its width level. The texture's v runs along it, as grain does.
pub fn beam(from: Vec3, to: Vec3, width: f32, thickness: f32) -> Mesh {
    let along = (to - from).normalize_or(Vec3::Y);
    let across = along.cross(Vec3::Y).normalize_or(Vec3::X);
    let frame =
        Affine3A::from_cols(across.into(), along.into(), across.cross(along).into(), ((from + to) / 2.0).into());
    let shift = vec2(from.dot(vec3(3.7, 5.3, 7.1)), from.element_sum());
    cuboid(vec3(width, from.distance(to), thickness)).each(|vertex| vertex.uv += shift).transformed(frame)
}
