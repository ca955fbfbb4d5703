//! Tables and seats. Each is given half its width, its height, and half its depth.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Meshes, board};
use crate::set::surfaces::finishes::WOOD;
use crate::shaping::{Mesh, extrusion, lathe};

const SEAT: f32 = 0.46;

/// With its grain along X.
fn lengthwise(mesh: Mesh) -> Mesh {
    mesh.each(|vertex| vertex.uv = vertex.uv.perp())
}

/// Four turned legs and the rails between them, under a top that is this far up.
pub fn underframe(half: Vec3, girth: f32) -> Mesh {
    let (x, top, z) = (half.x - 1.8 * girth, half.y, half.z - 1.8 * girth);
    let profile = [(0.55, 0.0), (0.95, 0.62), (0.7, 0.67), (1.0, 0.72), (1.0, 1.0)];
    let leg = lathe(&profile.map(|point| Vec2::from(point) * vec2(girth, top)), 10);
    let side = [z, -z].into_iter().map(|z| leg.clone().at(vec3(x, 0.0, z))).collect::<Mesh>();
    let rails = board([-x, top - 2.6 * girth, -z - 0.012], [x, top, z + 0.012]);
    side.paired().with(lengthwise(rails).open(0.6))
}

pub fn table(half: Vec3, colour: [u8; 3]) -> Meshes {
    let top = lengthwise(board([-half.x, half.y - 0.035, -half.z], half.into()));
    vec![(WOOD.clone(), underframe(half.with_y(half.y - 0.035), 0.036).with(top).tinted(colour))]
}

pub fn seat(half: Vec3, colour: [u8; 3]) -> Meshes {
    let Vec3 { x, y, z } = half;
    let slat = |low: f32, high: f32| lengthwise(board([0.03 - x, low, 0.02 - z], [x - 0.03, high, 0.04 - z]));
    let back = board([x - 0.055, SEAT, 0.012 - z], [x - 0.02, y, 0.048 - z]).paired();
    let back = back.with(slat(y - 0.1, y - 0.01)).with(slat(y - 0.24, y - 0.19));
    let back = back.each(|vertex| vertex.position.z -= 0.12 * (vertex.position.y - SEAT));
    let frame = underframe(half.with_y(SEAT - 0.025), 0.02).with(board([-x, SEAT - 0.025, -z], [x, SEAT, z]));
    vec![(WOOD.clone(), frame.with(back).tinted(colour))]
}

pub fn pew(half: Vec3, colour: [u8; 3]) -> Meshes {
    let Vec3 { x, y, z } = half;
    let outline = [(-z, 0.0), (z, 0.0), (z, 0.56), (z - 0.06, 0.64), (0.2 - z, 0.67), (0.1 - z, y), (-z, y)];
    let end = extrusion(&outline.map(Vec2::from), 0.045).turned(Vec3::Y, -90.0).at(Vec3::X * (x - 0.02));
    let planks = [
        board([-x, SEAT - 0.04, 0.04 - z], [x, SEAT, z - 0.02]),
        board([-x, y - 0.17, 0.02 - z], [x, y - 0.02, 0.05 - z]),
        board([-x, y - 0.36, 0.035 - z], [x, y - 0.21, 0.065 - z]),
        board([-x, 0.14, -0.02], [x, 0.22, 0.02]).open(0.6),
    ];
    vec![(WOOD.clone(), end.paired().with(lengthwise(planks.into_iter().collect())).tinted(colour))]
}
