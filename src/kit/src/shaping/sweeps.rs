//! Curved shapes, all made from rows of points.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::mesh::vertex;
use super::{Mesh, polygon};

/// A smooth sheet of this many cells, from a function of two shares from 0 to 1. From outside, the first runs to the
/// right and the second upwards.
pub fn grid(columns: usize, rows: usize, mut place: impl FnMut(f32, f32) -> Vec3) -> Mesh {
    let mut row_at = |up: f32| (0..=columns).map(|column| place(column as f32 / columns as f32, up)).collect();
    sheet(&(0..=rows).map(|row| row_at(row as f32 / rows as f32)).collect::<Vec<_>>())
}

/// The longest row gives the texture its scale, so that it does not shear where rows differ in length.
fn sheet(rows: &[Vec<Vec3>]) -> Mesh {
    let width = rows[0].len();
    let longest = rows.iter().max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(&rows[0]);
    let is_closed = rows.iter().all(|row| row[0].distance_squared(row[width - 1]) < 1e-8);
    let (mut mesh, mut v) = (Mesh::default(), 0.0);
    for (up, row) in rows.iter().enumerate() {
        let (below, above) = (&rows[up.saturating_sub(1)], &rows[(up + 1).min(rows.len() - 1)]);
        v -= row.iter().zip(below).map(|(a, b)| a.distance(*b)).sum::<f32>() / width as f32;
        let mut u = 0.0;
        for at in 0..width {
            u += longest[at].distance(longest[at.saturating_sub(1)]);
            let (left, right) = match is_closed && (at == 0 || at == width - 1) {
                true => (width - 2, 1),
                false => (at.saturating_sub(1), (at + 1).min(width - 1)),
            };
            // At a pole the row has no length, so its neighbours stand in.
            let along = (row[right] - row[left]).try_normalize();
            let along = along.unwrap_or(above[right] - above[left] + below[right] - below[left]);
            mesh.vertices.push(vertex(row[at], along.cross(above[at] - below[at]).normalize_or(Vec3::Y), vec2(u, v)));
            if up > 0 && at > 0 {
                let (here, width) = ((up * width + at) as u32, width as u32);
                mesh.indices.extend([here - width - 1, here - width, here, here - width - 1, here, here - 1]);
            }
        }
    }
    mesh
}

fn length(row: &[Vec3]) -> f32 {
    row.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// A smooth skin over two or more rings of as many points each, anticlockwise as seen from beyond the last.
pub fn loft(rings: &[Vec<Vec3>], capped: bool) -> Mesh {
    let closed: Vec<Vec<Vec3>> = rings.iter().map(|ring| ring.iter().chain(&ring[..1]).copied().collect()).collect();
    let skin = sheet(&closed);
    if !capped {
        return skin;
    }
    let first: Vec<Vec3> = rings[0].iter().rev().copied().collect();
    skin.with(polygon(&first)).with(polygon(&rings[rings.len() - 1]))
}

/// A profile of (radius, height), from the bottom up, spun about Y. Bends of over 40° stay sharp.
pub fn lathe(profile: &[Vec2], sides: usize) -> Mesh {
    let ring = |point: &Vec2| {
        let angles = (0..sides).map(|side| (TAU * side as f32 / sides as f32).sin_cos());
        angles.map(|(sin, cos)| vec3(point.x * sin, point.y, point.x * cos)).collect::<Vec<_>>()
    };
    let (mut mesh, mut first, mut v) = (Mesh::default(), 0, 0.0);
    for at in 1..profile.len() {
        let heading = |to: usize| (profile[to] - profile[to - 1]).normalize_or_zero();
        if at == profile.len() - 1 || heading(at).dot(heading(at + 1)) < 0.766 {
            let run = &profile[first..=at];
            mesh.add(&loft(&run.iter().map(ring).collect::<Vec<_>>(), false).each(|vertex| vertex.uv.y -= v));
            v += run.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
            first = at;
        }
    }
    mesh
}

/// Closed, and standing on the origin.
pub fn cylinder(radius: f32, height: f32, sides: usize) -> Mesh {
    lathe(&[Vec2::ZERO, vec2(radius, 0.0), vec2(radius, height), vec2(0.0, height)], sides)
}

/// A closed cylinder between two points.
pub fn rod(from: Vec3, to: Vec3, radius: f32, sides: usize) -> Mesh {
    tube(&[from, to], sides, true, |_| radius)
}

/// About the origin.
pub fn ellipsoid(size: Vec3, sides: usize) -> Mesh {
    let ball = grid(sides, sides.div_ceil(2).max(2), |round, up| {
        let ((sin, cos), (level, depth)) = ((TAU * round).sin_cos(), (PI * up).sin_cos());
        vec3(level * sin, -depth, level * cos) * size / 2.0
    });
    ball.each(|vertex| vertex.normal = (vertex.position / (size * size)).normalize_or(Vec3::Y))
}

/// Along two or more points, with a radius for each share of the way.
pub fn tube(path: &[Vec3], sides: usize, capped: bool, radius: impl Fn(f32) -> f32) -> Mesh {
    let last = path.len() - 1;
    let mut across = (path[1] - path[0]).normalize_or(Vec3::Y).any_orthonormal_vector();
    let rings = (0..=last).map(|at| {
        let legs = [path[at] - path[at.saturating_sub(1)], path[(at + 1).min(last)] - path[at]];
        let along = legs.map(Vec3::normalize_or_zero).into_iter().sum::<Vec3>().normalize_or(Vec3::Y);
        across = across.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
        let (radius, beside) = (radius(at as f32 / last as f32), along.cross(across));
        let angles = (0..sides).map(|side| (TAU * side as f32 / sides as f32).sin_cos());
        angles.map(|(sin, cos)| path[at] + (across * cos + beside * sin) * radius).collect()
    });
    loft(&rings.collect::<Vec<_>>(), capped)
}
