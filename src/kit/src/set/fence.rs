//! Walls, fences and gates. Each run is made along +X from the origin, and then put in its place.

use glam::{Affine3A, Quat, Vec3, vec2, vec3};
use stage::model::Model;
use stage::set_piece::{Fence, Fencing};

use super::building::weathered;
use super::path::on_ground;
use super::surfaces::fabric::{DARK_WOOD, PLASTER, STONE, TILES, TIMBER, WEATHERED_WOOD};
use crate::shaping::{Assembly, Dice, Mesh, Surface, beam, bevelled, extrusion, grid, span, tube};

type Meshes = Vec<(&'static Surface, Mesh)>;

pub fn build(fence: &Fence) -> Model {
    let (mut assembly, mut dice) = (Assembly::default(), Dice::new(fence.path.len() as u32));
    let paint = fence.colour.map(|colour| colour.0);
    for leg in fence.path.windows(2) {
        let (along, height) = (leg[1] - leg[0], fence.height);
        let size = vec3(along.length(), height, fence.thickness());
        let meshes = match fence.kind {
            Fencing::Stone => stone_wall(size, &mut dice),
            Fencing::Plaster => plastered_wall(size, paint.unwrap_or([230, 224, 208])),
            Fencing::Pickets => pickets(size, paint.unwrap_or([165, 150, 130]), &mut dice),
            Fencing::Rails => rails(size, paint.unwrap_or(WEATHERED_WOOD), &mut dice),
            Fencing::Gate => gate(size, paint.unwrap_or(WEATHERED_WOOD)),
        };
        let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(-along.to_angle()), on_ground(leg[0]));
        for (surface, mesh) in meshes {
            assembly.add(surface, mesh.transformed(place));
        }
    }
    assembly.finish()
}

/// The middles and width of the equal parts, each about this wide, that make up a length.
fn divide(length: f32, about: f32) -> impl Iterator<Item = (f32, f32)> {
    let count = (length / about).round().max(1.0);
    (0..count as usize).map(move |at| ((at as f32 + 0.5) * length / count, length / count))
}

fn masonry(size: Vec3) -> Mesh {
    let side = grid((size.x as usize).max(1), 3, |u, v| vec3(u * size.x, v * size.y, size.z / 2.0)).box_mapped();
    let pier = |x: f32| span(vec3(x - 0.2, 0.0, -size.z * 0.53), vec3(x + 0.2, size.y + 0.02, size.z * 0.53));
    let sides = side.clone().scaled(vec3(1.0, 1.0, -1.0)).with(side);
    weathered(sides.with(pier(0.0)).with(pier(size.x - 0.01)), 0)
}

fn stone_wall(size: Vec3, dice: &mut Dice) -> Meshes {
    let top = size.y - 0.09;
    let coping = divide(size.x + 0.4, 0.5).map(|(x, width)| {
        let slab = bevelled(vec3(width, dice.between(0.1, 0.19), size.z + dice.between(0.04, 0.12)), 0.03);
        let tone = dice.between(0.75, 1.0);
        let slab = slab.each(|vertex| vertex.uv = vertex.uv * 0.4 + x).shaded(|_| Vec3::splat(tone));
        slab.turned(dice.direction(), 3.5).at(vec3(x - 0.2, top + 0.03, 0.0))
    });
    vec![(&STONE, coping.collect::<Mesh>().with(masonry(size.with_y(top))))]
}

fn plastered_wall(size: Vec3, paint: [u8; 3]) -> Meshes {
    let top = size.y - 0.2;
    let slope = grid(1, 1, |u, v| vec3(u * (size.x + 0.5) - 0.25, top + 0.2 * v, 0.36 * (1.0 - v)));
    let core = extrusion(&[vec2(-0.34, 0.0), vec2(0.34, 0.0), vec2(0.0, 0.18)], size.x + 0.44).turned(Vec3::Y, 90.0);
    vec![
        (&PLASTER, masonry(size.with_y(top)).with(core.at(vec3(size.x / 2.0, top - 0.005, 0.0))).tinted(paint)),
        (&TILES, slope.clone().scaled(vec3(1.0, 1.0, -1.0)).with(slope)),
    ]
}

fn pickets(size: Vec3, paint: [u8; 3], dice: &mut Dice) -> Meshes {
    let rail = |share: f32| beam(vec3(0.0, size.y * share, 0.0), vec3(size.x, size.y * share, 0.0), 0.04, 0.07);
    let mut mesh = posts(size, dice).with(rail(0.25)).with(rail(0.72));
    for (x, _) in divide(size.x, 0.14) {
        let (top, tone) = (size.y * dice.between(0.92, 1.02), dice.between(0.7, 1.0));
        let slat = beam(vec3(x, 0.04, 0.03), vec3(x, top, 0.03), 0.085, 0.02).shaded(|_| Vec3::splat(tone));
        let lean = dice.spread(0.035);
        if dice.chance(0.95) {
            mesh.add(&slat.each(|vertex| vertex.position.x += lean * vertex.position.y));
        }
    }
    vec![(&TIMBER, mesh.tinted(paint))]
}

fn posts(size: Vec3, dice: &mut Dice) -> Mesh {
    let post = |x: f32| {
        let top = vec3(x + dice.spread(0.05), size.y * dice.between(0.97, 1.06), dice.spread(0.03));
        tube(&[Vec3::X * x, top], 6, true, |share| 0.065 - 0.015 * share)
    };
    divide(size.x, 2.5).map(|(x, width)| x - width / 2.0).chain([size.x]).map(post).collect()
}

fn rails(size: Vec3, paint: [u8; 3], dice: &mut Dice) -> Meshes {
    let mut mesh = posts(size, dice);
    for (x, width) in divide(size.x, 2.5) {
        for share in [0.3, 0.58, 0.86] {
            let path = [-0.55, 0.0, 0.55].map(|end| vec3(x + end * width, size.y * share + dice.spread(0.05), 0.06));
            mesh.add(&tube(&path, 5, false, |along| 0.042 - 0.012 * along));
        }
    }
    vec![(&TIMBER, mesh.tinted(paint))]
}

fn gate(size: Vec3, paint: [u8; 3]) -> Meshes {
    let (half, top) = (size.x / 2.0, size.y * 0.92);
    let brace = |from: Vec3, to: Vec3| beam(from, to, 0.11, 0.1).shaded(|_| Vec3::splat(0.8));
    let (low, high) = (vec3(0.02, top * 0.2, 0.0), vec3(half - 0.05, top * 0.8, 0.0));
    let braces = [brace(low, low.with_x(high.x)), brace(high.with_x(low.x), high), brace(low, high)];
    let leaf = span(vec3(0.01, 0.07, -0.02), vec3(half, top, 0.02)).with(braces.into_iter().collect()).tinted(paint);
    let post = span(vec3(half - 0.08, 0.0, -0.08), vec3(half + 0.08, size.y, 0.08)).tinted(DARK_WOOD);
    vec![(&TIMBER, leaf.with(post).paired().at(Vec3::X * half))]
}
