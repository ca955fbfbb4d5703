//! The level ground, all of it decals on the plane, the rivers in it and the hills round it.

mod hills;
mod marks;
mod river;
mod road;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use stage::model::Model;
use stage::set_piece::{Ground, Soil};

pub use hills::hills;
pub use marks::mark;
pub use river::river;
pub use road::road;

use super::path::on_ground;
use super::surfaces::soils::covering;
use crate::shaping::{Assembly, Mesh, grid, ramp};
use crate::texture::wander;

/// A level sheet, with a place and texture coordinates for each two shares. Either way round, it faces up.
fn level_sheet(columns: usize, rows: usize, mut place: impl FnMut(f32, f32) -> (Vec2, Vec2)) -> Mesh {
    let mut uvs = Vec::new();
    let mut mesh = grid(columns, rows, |u, v| {
        let (point, uv) = place(u, v);
        uvs.push(uv);
        on_ground(point)
    });
    for (vertex, uv) in mesh.vertices.iter_mut().zip(uvs) {
        (vertex.uv, vertex.normal) = (uv, Vec3::Y);
    }
    for triangle in mesh.indices.chunks_exact_mut(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
        if (b - a).cross(c - a).y < 0.0 {
            triangle.swap(1, 2);
        }
    }
    mesh
}

/// From the middle of a patch to its edge, in this direction.
pub fn reach_of_patch(ground: &Ground, towards: Vec2) -> f32 {
    let heading = towards.normalize_or(Vec2::X);
    let shares = heading / (ground.size / 2.0);
    (0.88 + 0.24 * wander(heading, 0.6, ground.size.x as u32)) / (shares * shares).length().sqrt()
}

pub fn ground(ground: &Ground) -> Model {
    let (mut assembly, covering) = (Assembly::default(), covering(ground.kind));
    let (longest, fringe) = (ground.size.max_element(), covering.fringe.tile / 2.0);
    let (spokes, rings) = ((longest as usize * 2).clamp(24, 96), (longest as usize / 3).clamp(2, 70));
    let rim = |round: f32| {
        let heading = (Vec2::from_angle(TAU * round) * ground.size).normalize();
        heading * reach_of_patch(ground, heading)
    };
    // A wide sheet is finest in its middle, where people stand.
    let crowding = if longest > 200.0 { 2.6 } else { 1.0 };
    let whole =
        level_sheet(spokes, rings, |round, out| (rim(round) * out.powf(crowding), rim(round) * out.powf(crowding)));
    let repeats = (ground.size.element_sum() * 1.7 / covering.fringe.tile).ceil() * covering.fringe.tile;
    let edge = level_sheet(spokes, 1, |round, out| {
        (rim(round) + rim(round).normalize() * fringe * out, vec2(fringe * out, round * repeats))
    });
    assembly.add(&covering.whole, varied(whole, ground.kind));
    assembly.add(&covering.fringe, varied(edge, ground.kind));
    assembly.finish()
}

/// Lush and dry, or damp and dusty, by turns.
fn varied(mesh: Mesh, soil: Soil) -> Mesh {
    let darkest = if matches!(soil, Soil::Grass | Soil::Stubble) { vec3(0.74, 0.86, 0.78) } else { Vec3::splat(0.86) };
    mesh.shaded(|place| {
        darkest.lerp(Vec3::ONE, ramp(0.35, 0.65, 0.5 * (wander(place.xz(), 5.0, 1) + wander(place.xz(), 34.0, 2))))
    })
}
