//! Shorthand for the shapes that machines are made of, with points written as plain arrays.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::shaping::{Mesh, bevelled, extrusion, lathe, loft, polygon, rod, span, tube};

pub type Point = [f32; 3];

/// The box between two corners, with sharp edges.
pub fn slab(one: Point, other: Point) -> Mesh {
    span(one.into(), other.into())
}

/// With edges that catch the light.
pub fn block(one: Point, other: Point) -> Mesh {
    cushion(one, other, 0.01)
}

pub fn cushion(one: Point, other: Point, bevel: f32) -> Mesh {
    let (one, other) = (Vec3::from(one), Vec3::from(other));
    bevelled((other - one).abs(), bevel).at((one + other) / 2.0)
}

/// A closed cylinder, with as many sides as its size needs.
pub fn bar(from: Point, to: Point, radius: f32) -> Mesh {
    rod(from.into(), to.into(), radius, sides_for(radius))
}

/// Bent round its corners.
pub fn pipe(path: &[Point], radius: f32) -> Mesh {
    let path: Vec<Vec3> = path.iter().map(|&point| point.into()).collect();
    let bends = path.windows(3).flat_map(|leg| bend(leg[0], leg[1], leg[2], radius * 3.5));
    let points: Vec<Vec3> = [path[0]].into_iter().chain(bends).chain([path[path.len() - 1]]).collect();
    tube(&points, sides_for(radius), true, |_| radius)
}

/// A profile of radius and height, spun about an axis that starts at a point.
pub fn spun(at: Point, axis: Vec3, profile: &[[f32; 2]]) -> Mesh {
    let widest = profile.iter().fold(0.0_f32, |widest, point| widest.max(point[0]));
    lathe(&outline(profile), sides_for(widest) + 4).aimed(axis).at(at.into())
}

/// A lens, a cap or a bolt's head.
pub fn dome(at: Point, axis: Vec3, radius: f32, height: f32) -> Mesh {
    spun(at, axis, &[[radius, 0.0], [radius * 0.95, height * 0.55], [radius * 0.6, height * 0.9], [0.0, height]])
}

pub fn hoop(at: Point, axis: Vec3, radius: f32, thickness: f32) -> Mesh {
    let round = (0..=5).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 5.0) * thickness);
    let profile: Vec<Vec2> = round.map(|offset| vec2(radius, 0.0) + offset).collect();
    lathe(&profile, sides_for(radius) + 4).smoothed(80.0).aimed(axis).at(at.into())
}

/// An outline in Z and Y, filled between two values of X.
pub fn profile(corners: &[[f32; 2]], from_x: f32, to_x: f32) -> Mesh {
    extrusion(&outline(corners), (to_x - from_x).abs()).turned(Vec3::Y, -90.0).at(Vec3::X * (from_x + to_x) / 2.0)
}

/// Copies, each a step on from the last.
pub fn row(first: &Mesh, count: usize, step: Point) -> Mesh {
    (0..count).map(|at| first.clone().at(Vec3::from(step) * at as f32)).collect()
}

/// Copies, spread evenly round an axis through the origin.
pub fn ring_of(first: &Mesh, count: usize, axis: Vec3) -> Mesh {
    (0..count).map(|at| first.clone().turned(axis, 360.0 * at as f32 / count as f32)).collect()
}

pub fn outline(corners: &[[f32; 2]]) -> Vec<Vec2> {
    corners.iter().map(|&corner| corner.into()).collect()
}

pub fn rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> [[f32; 2]; 4] {
    [[left, bottom], [right, bottom], [right, top], [left, top]]
}

/// A closed outline with its corners rounded.
pub fn rounded(corners: &[[f32; 2]], radius: f32) -> Vec<Vec2> {
    let corner = |at: usize| Vec2::from(corners[at % corners.len()]).extend(0.0);
    let bends = (0..corners.len()).flat_map(|at| bend(corner(at), corner(at + 1), corner(at + 2), radius));
    bends.map(Vec3::truncate).collect()
}

/// Between two angles from the first axis towards the second.
pub fn arc(centre: [f32; 2], radius: f32, [from_deg, to_deg]: [f32; 2], steps: usize) -> Vec<Vec2> {
    let angles = (0..=steps).map(|step| (from_deg + (to_deg - from_deg) * step as f32 / steps as f32).to_radians());
    angles.map(|angle| Vec2::from(centre) + Vec2::from_angle(angle) * radius).collect()
}

/// A closed skin through sections from front to back. Each is its Z, and its right half from the bottom up.
pub fn hull(sections: impl IntoIterator<Item = (f32, Vec<Vec2>)>, crease_deg: f32) -> Mesh {
    let ring = |(z, half): (f32, Vec<Vec2>)| mirrored(half.iter().map(|point| point.extend(z)).collect());
    loft(&sections.into_iter().map(ring).collect::<Vec<_>>(), true).smoothed(crease_deg)
}

/// A cabin with no floor, through rounded plans from the bottom up. Each is its height, front, back and half width.
/// Its ends bow outwards by `bow`.
pub fn cabin(plans: &[[f32; 4]], corner: f32, bow: f32, crease_deg: f32) -> Mesh {
    let ring = |&[y, front, back, half]: &[f32; 4]| {
        let (rear, fore) = (vec3(half, y, back - bow), vec3(half, y, front + bow));
        let (tail, nose) = (vec3(half * 0.3, y, back), vec3(half * 0.3, y, front));
        let corners = bend(tail, rear, fore, corner).into_iter().chain(bend(rear, fore, nose, corner));
        mirrored([tail].into_iter().chain(corners).chain([nose]).collect())
    };
    let rings: Vec<Vec<Vec3>> = plans.iter().map(ring).collect();
    loft(&rings, false).with(polygon(&rings[rings.len() - 1])).smoothed(crease_deg)
}

fn mirrored(half: Vec<Vec3>) -> Vec<Vec3> {
    half.iter().copied().chain(half.iter().rev().map(|point| point.with_x(-point.x))).collect()
}

fn bend(before: Vec3, corner: Vec3, after: Vec3, radius: f32) -> [Vec3; 4] {
    let [start, end] =
        [before, after].map(|other| corner.move_towards(other, radius.min(corner.distance(other) * 0.45)));
    [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(|share| start.lerp(corner, share).lerp(corner.lerp(end, share), share))
}

fn sides_for(radius: f32) -> usize {
    ((radius.sqrt() * 17.0) as usize * 2 + 2).clamp(4, 28)
}
