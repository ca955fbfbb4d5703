//! Huts and sheds, and what lies about them. Each fills the block that the stage gives it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::surfaces::fabric::*;
use super::surfaces::finishes::{ENAMEL, WATER};
use crate::shaping::{Assembly, Dice, Mesh, beam, cylinder, extrusion, grid, lathe, rod, span};
use crate::texture::wander;

/// A tiled slope, with boards under it, that rises from its eaves towards −Z.
fn slope(assembly: &mut Assembly, half_width: f32, [eaves, ridge]: [Vec3; 2], yaw_deg: f32) {
    let sheet = grid(1, 1, |u, v| eaves.lerp(ridge, v) + Vec3::X * half_width * (2.0 * u - 1.0));
    let under = Vec3::Y * -0.06;
    let verge = beam(eaves + under, ridge + under, 0.04, 0.14).at(Vec3::X * half_width).paired();
    let fascia = beam(eaves - Vec3::X * half_width, eaves + Vec3::X * half_width, 0.03, 0.1).at(under);
    let boards = sheet.clone().inside_out().at(under).with(verge).with(fascia);
    assembly.add(&TIMBER, boards.tinted(DARK_WOOD).turned(Vec3::Y, yaw_deg));
    assembly.add(&TILES, sheet.turned(Vec3::Y, yaw_deg));
}

/// With its gable, door and hatch in front, and a stove.
pub fn hut(assembly: &mut Assembly, size: Vec3) {
    const PAINT: [u8; 3] = [104, 124, 112];
    const TRIM: [u8; 3] = [222, 214, 194];
    let (x, eaves, z, ridge) = (size.x / 2.0, size.y, size.z / 2.0, size.y + 0.75);
    let outline = [(-x, 0.2), (x, 0.2), (x, eaves), (0.0, ridge), (-x, eaves)].map(Vec2::from);
    assembly.add(&TIMBER, extrusion(&outline, size.z).tinted(PAINT));
    assembly.add(&STONE, span(vec3(-x - 0.03, 0.0, -z - 0.03), vec3(x + 0.03, 0.2, z + 0.03)));
    let post = |z: f32| span(vec3(x - 0.08, 0.2, z - 0.05), vec3(x + 0.02, eaves, z + 0.05)).paired();
    assembly.add(&TIMBER, post(0.03 - z).with(post(z - 0.03)).tinted(TRIM));
    for yaw_deg in [90.0, -90.0] {
        slope(assembly, z + 0.3, [vec3(0.0, eaves - 0.1, x + 0.28), Vec3::Y * (ridge + 0.09)], yaw_deg);
    }
    let flat = |low: Vec2, high: Vec2, out: f32| span(low.extend(0.0), high.extend(-out));
    let door = flat(vec2(0.16, 0.2), vec2(0.88, 2.05), 0.035).tinted(DARK_WOOD);
    let surround = flat(vec2(0.09, 0.2), vec2(0.95, 2.12), 0.02).tinted(TRIM);
    assembly.add(&TIMBER, door.with(surround).at(Vec3::NEG_Z * z));
    assembly.add(&METAL, flat(vec2(0.21, 1.05), vec2(0.25, 1.2), 0.07).tinted(CHARCOAL).at(Vec3::NEG_Z * z));
    for (middle, yaw_deg) in [(vec3(-0.48, 1.55, -z), 0.0), (vec3(0.0, 1.55, -x), 90.0), (vec3(0.0, 1.55, -x), -90.0)] {
        let bars =
            flat(vec2(-0.015, -0.33), vec2(0.015, 0.33), 0.04).with(flat(vec2(-0.33, -0.015), vec2(0.33, 0.015), 0.04));
        let frame =
            flat(Vec2::splat(-0.39), Vec2::splat(0.39), 0.02).with(flat(vec2(-0.44, -0.43), vec2(0.44, -0.39), 0.16));
        assembly.add(&TIMBER, frame.with(bars).tinted(TRIM).at(middle).turned(Vec3::Y, yaw_deg));
        let pane = flat(Vec2::splat(-0.33), Vec2::splat(0.33), 0.026).tinted([26, 32, 36]);
        assembly.add(&ENAMEL, pane.at(middle).turned(Vec3::Y, yaw_deg));
    }
    let cowl = lathe(&[(0.0, 1.05), (0.14, 1.05), (0.0, 1.17)].map(Vec2::from), 10);
    assembly.add(&METAL, cylinder(0.06, 1.05, 10).with(cowl).tinted(CHARCOAL).at(vec3(-0.5, eaves + 0.2, 0.4)));
}

/// A lean-to that is open in front, with a bench along it 0.85 m high.
pub fn shed(assembly: &mut Assembly, size: Vec3, dice: &mut Dice) {
    let (x, low, z, high) = (size.x / 2.0, size.y, size.z / 2.0, size.y + 0.6);
    let side = extrusion(&[(-z, 0.0), (z, 0.0), (z, high), (-z, low)].map(Vec2::from), 0.04).turned(Vec3::Y, -90.0);
    let walls = side.at(Vec3::X * (x - 0.02)).paired().with(span(vec3(-x, 0.0, z - 0.04), vec3(x, high, z)));
    let shelf = |y: f32, from: f32, to: f32| {
        beam(
            vec3(0.04 - x, y - 0.025, from.midpoint(to)),
            vec3(x - 0.04, y - 0.025, from.midpoint(to)),
            to - from,
            0.05,
        )
    };
    let legs = span(vec3(0.5 * x, 0.0, 0.06 - z), vec3(0.5 * x + 0.07, 0.8, 0.13 - z)).paired();
    assembly.add(&TIMBER, walls.with(legs).tinted(WEATHERED_WOOD));
    assembly.add(&TIMBER, shelf(0.85, -z, 0.0).with(shelf(1.45, z - 0.4, z - 0.04)).tinted([186, 164, 132]));
    let post = span(vec3(x - 0.12, 0.0, -z - 0.02), vec3(x + 0.01, low, 0.1 - z));
    let brace = beam(vec3(x - 0.06, low - 0.55, 0.04 - z), vec3(x - 0.55, low - 0.05, 0.04 - z), 0.07, 0.07);
    assembly.add(&TIMBER, post.with(brace).paired().with(shelf(low, -z - 0.02, 0.1 - z)).tinted(DARK_WOOD));
    slope(assembly, x + 0.2, [vec3(0.0, low - 0.02, z + 0.3), vec3(0.0, high + 0.14, -z - 0.1)], 180.0);
    for at in 0..9 {
        let tin = cylinder(dice.between(0.05, 0.09), dice.between(0.12, 0.28), 10);
        let place = vec3((at as f32 / 8.0 - 0.5) * (size.x - 0.6) + dice.spread(0.06), 1.45, z - 0.22);
        assembly.add(&METAL, tin.tinted(dice.pick(&[ZINC, [128, 92, 70], [78, 98, 118], [100, 110, 78]])).at(place));
    }
    assembly.add(&CLOTH, sacks(dice).at(vec3(0.0, 0.0, 0.45 - z)));
}

pub fn sacks(dice: &mut Dice) -> Mesh {
    let profile =
        [(0.12, 0.0), (0.22, 0.05), (0.25, 0.2), (0.23, 0.42), (0.15, 0.55), (0.05, 0.62), (0.1, 0.71), (0.0, 0.66)];
    let sack = |(x, z): (f32, f32)| {
        let lumpy = |at: Vec3| 0.8 + 0.4 * wander(vec2(at.x + at.y, at.z + x), 0.2, 1);
        let body =
            lathe(&profile.map(Vec2::from), 12).each(|it| it.position *= Vec3::splat(lumpy(it.position)).with_y(1.0));
        let colour = dice.pick(&[[178, 158, 120], [160, 142, 108], [192, 178, 146]]);
        body.turned(Vec3::Z, dice.spread(7.0)).tinted(colour).at(vec3(x, 0.0, z))
    };
    [(-0.42, 0.08), (0.0, -0.12), (0.42, 0.1)].into_iter().map(sack).collect()
}

pub fn trough(assembly: &mut Assembly, size: Vec3) {
    let (x, top, z) = (size.x / 2.0, size.y, size.z / 2.0);
    let side = |z: f32| span(vec3(0.1 - x, 0.0, z), vec3(x - 0.1, top, z + 0.09));
    let walls = span(vec3(x - 0.1, 0.0, -z), vec3(x, top, z)).paired().with(side(-z)).with(side(z - 0.09));
    assembly.add(&STONE, walls.each(|vertex| vertex.uv *= 0.5));
    assembly.add(&WATER, span(vec3(0.05 - x, 0.0, 0.05 - z), vec3(x - 0.05, top - 0.07, z - 0.05)));
}

/// A rowing boat, which floats with the water up to 0.1 m above its origin.
pub fn boat(assembly: &mut Assembly, size: Vec3) {
    let on_hull = |round: f32, along: f32| {
        let (beam, (sin, cos)) = ((PI * (0.16 + 0.835 * along)).sin().powf(0.7), (PI * (round - 0.5)).sin_cos());
        let sheer = size.y * (0.86 + 0.5 * (along - 0.45).powi(2));
        vec3(sin * beam * size.x / 2.0, sheer * (1.0 - cos.max(0.0).powf(0.6)), (0.5 - along) * size.z)
    };
    let inside = grid(12, 14, on_hull);
    let stern: Vec<Vec2> = (0..=12).map(|step| on_hull(step as f32 / 12.0, 0.0).truncate()).collect();
    let transom = extrusion(&stern, 0.03).at(Vec3::Z * size.z / 2.0);
    assembly.add(&TIMBER, inside.clone().inside_out().with(transom).tinted([92, 122, 140]));
    let gunwale = (0..14).map(|at| rod(on_hull(1.0, at as f32 / 14.0), on_hull(1.0, (at + 1) as f32 / 14.0), 0.03, 5));
    let thwart = |along: f32| {
        let end = on_hull(0.9, along).with_y(0.34);
        beam(end.with_x(-end.x), end, 0.24, 0.03)
    };
    let floor = grid(1, 8, |u, v| on_hull(0.26 + 0.48 * u, 0.97 * v).with_y(0.12));
    let fittings =
        gunwale.collect::<Mesh>().paired().with(floor).with([0.1, 0.42, 0.72].into_iter().map(thwart).collect());
    assembly.add(&TIMBER, inside.with(fittings).tinted([178, 152, 116]));
}
