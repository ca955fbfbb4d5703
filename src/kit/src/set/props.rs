//! What stands about in a yard. Each fills the block that the stage gives it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::Model;
use stage::set_piece::Prop;

use super::outbuildings;
use super::surfaces::fabric::*;
use super::surfaces::foliage::BARK;
use crate::shaping::{Assembly, Dice, Mesh, beam, bevelled, cuboid, cylinder, grid, lathe, ramp, rod, span, tube};
use crate::texture::wander;

pub fn build(prop: Prop) -> Model {
    let (mut assembly, mut dice, size) = (Assembly::default(), Dice::new(prop as u32), prop.body().size);
    match prop {
        Prop::Barrels => barrels(&mut assembly),
        Prop::Bench => assembly.add(&TIMBER, bench(size)),
        Prop::Cart => cart(&mut assembly),
        Prop::Crates => assembly.add(&TIMBER, crates(&mut dice)),
        Prop::Haystack => haystack(&mut assembly, size),
        Prop::Rubble => rubble(&mut assembly, size, &mut dice),
        Prop::Sandbags => assembly.add(&CLOTH, sandbags(size, &mut dice)),
        Prop::Well => well(&mut assembly, size),
        Prop::Woodpile => woodpile(&mut assembly, size, &mut dice),
        Prop::Boat => outbuildings::boat(&mut assembly, size),
        Prop::Hut => outbuildings::hut(&mut assembly, size),
        Prop::Sacks => assembly.add(&CLOTH, outbuildings::sacks(&mut dice)),
        Prop::Shed => outbuildings::shed(&mut assembly, size, &mut dice),
        Prop::Trough => outbuildings::trough(&mut assembly, size),
    }
    assembly.finish()
}

fn barrels(assembly: &mut Assembly) {
    let mut profile = vec![vec2(0.29, 0.0)];
    for hoop in [0.3, 0.58] {
        profile.extend([vec2(0.29, hoop - 0.025), vec2(0.305, hoop), vec2(0.29, hoop + 0.025)]);
    }
    profile.extend([(0.295, 0.89), (0.275, 0.89), (0.275, 0.86), (0.0, 0.86)].map(Vec2::from));
    for (x, z, paint) in [(-0.33, 0.24, [78, 98, 118]), (0.33, 0.22, [128, 92, 70]), (0.02, -0.27, [100, 110, 78])] {
        assembly.add(&METAL, lathe(&profile, 16).turned(Vec3::Y, x * 400.0).tinted(paint).at(vec3(x, 0.0, z)));
    }
}

fn bench(size: Vec3) -> Mesh {
    let half = size.x / 2.0;
    let plank = |y: f32, z: f32, width: f32, height: f32| beam(vec3(-half, y, z), vec3(half, y, z), width, height);
    let leg = |z: f32, top: f32| span(vec3(half - 0.25, 0.0, z - 0.03), vec3(half - 0.18, top, z + 0.03));
    let planks = [plank(0.45, -0.15, 0.18, 0.04), plank(0.45, 0.05, 0.18, 0.04), plank(0.75, 0.17, 0.03, 0.18)];
    leg(-0.18, 0.43).with(leg(0.21, size.y)).paired().with(planks.into_iter().collect()).tinted(WEATHERED_WOOD)
}

fn cart(assembly: &mut Assembly) {
    let mut side = beam(vec3(0.25, 0.6, -1.2), vec3(0.25, 0.6, 1.35), 0.5, 0.06);
    for (x, y) in [(0.5, 0.74), (0.56, 0.93), (0.62, 1.12)] {
        side.add(&beam(vec3(x, y, -1.25), vec3(x, y, 1.4), 0.03, 0.14));
    }
    for z in [-1.1, 0.1, 1.25] {
        side.add(&beam(vec3(0.49, 0.58, z), vec3(0.66, 1.2, z), 0.06, 0.05));
    }
    for z in [-0.8, 0.9] {
        let rim = lathe(&[(0.4, 0.0), (0.47, 0.0), (0.47, 0.06), (0.4, 0.06), (0.4, 0.0)].map(Vec2::from), 18);
        let spoke =
            |at: u8| rod(vec3(-0.42, 0.03, 0.0), vec3(0.42, 0.03, 0.0), 0.02, 4).turned(Vec3::Y, f32::from(at) * 36.0);
        let wheel = rim.with((0..5).map(spoke).collect()).with(cylinder(0.06, 0.72, 8));
        side.add(&wheel.aimed(Vec3::NEG_X).shaded(|_| Vec3::splat(0.75)).at(vec3(0.73, 0.47, z)));
    }
    assembly.add(&TIMBER, side.paired().tinted(WEATHERED_WOOD));
}

fn crates(dice: &mut Dice) -> Mesh {
    let slats = [0.05, 0.15, 0.25].map(|y| {
        beam(vec3(0.29, y, -0.2), vec3(0.29, y, 0.2), 0.015, 0.07)
            .with(beam(vec3(0.0, y, 0.2), vec3(0.3, y, 0.2), 0.015, 0.07))
            .with(beam(vec3(0.0, y, -0.2), vec3(0.3, y, -0.2), 0.015, 0.07))
    });
    let inside = span(vec3(-0.28, 0.0, -0.19), vec3(0.28, 0.24, 0.19)).tinted(DARK_WOOD);
    let one = slats.into_iter().collect::<Mesh>().paired().with(inside);
    let stack = [(-0.33, 0.0), (0.33, 0.0), (-0.31, 0.29), (0.3, 0.29), (-0.28, 0.58)].map(|(x, y)| {
        let paint = dice.pick(&[[214, 186, 140], [186, 160, 122], [170, 156, 136]]);
        one.clone().turned(Vec3::Y, dice.spread(7.0)).tinted(paint).at(vec3(x, y, 0.0))
    });
    stack.into_iter().collect()
}

fn haystack(assembly: &mut Assembly, size: Vec3) {
    let stack = grid(22, 14, |round, up| {
        let out = Vec2::from_angle(-TAU * round);
        let girth = (0.88 + 0.14 * ramp(0.0, 0.2, up)) * (1.0 - up.powf(2.1)).max(0.0).powf(0.8);
        let radius = size.x / 2.0 * girth * (0.82 + 0.36 * wander(out + up * vec2(3.0, 5.0), 0.8, 1));
        vec3(out.x * radius, up * size.y, out.y * radius)
    });
    assembly.add(&STRAW, stack.shaded(|place| Vec3::splat(0.72 + 0.28 * ramp(0.0, 1.2, place.y))));
    assembly.add(&STRAW, rod(Vec3::Y * 3.0, vec3(0.08, size.y + 0.8, 0.0), 0.04, 5).tinted(WEATHERED_WOOD));
}

pub(super) fn rubble(assembly: &mut Assembly, size: Vec3, dice: &mut Dice) {
    let heap =
        |out: Vec2| vec3(out.x * size.x / 2.0, size.y * 0.85 * ramp(1.05, 0.0, out.length()), out.y * size.z / 2.0);
    let mound = grid(14, 5, |round, up| heap(Vec2::from_angle(-TAU * round) * (1.0 - up)));
    assembly.add(&STONE, mound.each(|vertex| vertex.uv *= 2.5).tinted([190, 180, 168]));
    for lump in 0..110 {
        let place = heap(dice.direction().truncate() * dice.between(0.3, 1.1)) + Vec3::Y * 0.02;
        let (surface, lump) = match lump % 3 {
            0 => (&BRICK, cuboid(vec3(0.24, 0.07, 0.12))),
            _ => (&STONE, cuboid(vec3(dice.between(0.1, 0.36), dice.between(0.06, 0.16), dice.between(0.1, 0.24)))),
        };
        let shift = dice.spread(3.0);
        assembly
            .add(surface, lump.each(|vertex| vertex.uv += shift).turned(dice.direction(), dice.spread(70.0)).at(place));
    }
    for _ in 0..3 {
        let out = Vec2::from_angle(dice.spread(3.2)) * 0.9;
        assembly.add(
            &TIMBER,
            beam(heap(out), vec3(-out.x, size.y * 1.2, -out.y) * vec3(0.4, 1.0, 0.4), 0.1, 0.12).tinted(CHARCOAL),
        );
    }
}

fn sandbags(size: Vec3, dice: &mut Dice) -> Mesh {
    let mut wall = Mesh::default();
    for row in 0..6 {
        let count = 5 - row % 2;
        for at in 0..count {
            let bag = bevelled(vec3(0.54, 0.19, 0.42), 0.075).turned(dice.direction(), 6.0);
            let place = vec3(
                (at as f32 - (count - 1) as f32 / 2.0) * size.x / 5.0,
                0.08 + 0.155 * row as f32,
                dice.spread(0.03),
            );
            wall.add(&bag.tinted(dice.pick(&[[168, 152, 118], [150, 138, 106], [124, 124, 92]])).at(place));
        }
    }
    wall
}

fn well(assembly: &mut Assembly, size: Vec3) {
    let (radius, top) = (size.x / 2.0, size.y);
    let shaft = lathe(&[(radius, 0.0), (radius, top), (0.48, top), (0.48, 0.1), (0.0, 0.1)].map(Vec2::from), 16);
    assembly
        .add(&STONE, shaft.shaded(|place| Vec3::splat(if place.y < 0.2 && place.length() < 0.6 { 0.1 } else { 1.0 })));
    let post = span(vec3(0.54, top, -0.05), vec3(0.64, 2.25, 0.05)).paired();
    assembly.add(&TIMBER, post.with(rod(vec3(-0.72, 1.4, 0.0), vec3(0.72, 1.4, 0.0), 0.07, 8)).tinted(DARK_WOOD));
    for side in [0.0, 180.0] {
        let slope = grid(1, 1, |u, v| vec3(1.76 * u - 0.88, 1.95 + 0.45 * v, 0.7 * (1.0 - v))).turned(Vec3::Y, side);
        assembly.add(&TIMBER, slope.clone().inside_out().at(Vec3::Y * -0.03).tinted(DARK_WOOD));
        assembly.add(&TILES, slope);
    }
    let bucket = lathe(&[(0.1, 0.0), (0.14, 0.26), (0.12, 0.2), (0.0, 0.2)].map(Vec2::from), 10);
    assembly.add(&METAL, bucket.tinted(ZINC).at(vec3(0.2, top, -0.54)));
}

fn woodpile(assembly: &mut Assembly, size: Vec3, dice: &mut Dice) {
    let (columns, rows) = ((size.x / 0.17) as u32, (size.y / 0.15) as u32);
    for (column, row) in (0..rows).flat_map(|row| (0..columns - row % 2).map(move |column| (column, row))) {
        if row == rows - 1 && dice.chance(0.4) {
            continue;
        }
        let x = (column as f32 + 0.5 + 0.5 * (row % 2) as f32) * 0.17 - size.x / 2.0;
        let (middle, radius) = (vec3(x, 0.08 + 0.148 * row as f32, dice.spread(0.05)), dice.between(0.068, 0.096));
        let half = Vec3::Z * (size.z / 2.0 - 0.05);
        assembly.add(&BARK, tube(&[middle - half, middle + half], 6, false, |_| radius).open(0.7));
        let cut = dice.pick(&[[214, 192, 156], [186, 164, 132], [146, 132, 114]]);
        assembly.add(&TIMBER, rod(middle - half * 1.01, middle + half * 1.01, radius * 0.9, 6).tinted(cut));
    }
}
