use glam::{Vec3, Vec3Swizzles, vec2};
use stage::model::Model;
use stage::set_piece::{Road, Soil};

use super::marks::scar;
use super::{level_sheet, varied};
use crate::set::MIDDLING;
use crate::set::path::Path;
use crate::set::surfaces::scars::{Scar, WEAR};
use crate::set::surfaces::soils::covering;
use crate::shaping::{Assembly, Dice, ramp};
use crate::texture::wander;

/// Between the wheels of an axle.
const TRACK: f32 = 1.6;

pub fn road(road: &Road) -> Model {
    let (mut assembly, path, half) = (Assembly::default(), Path::curved(&road.path), road.width / 2.0);
    if road.kind == Soil::Asphalt {
        ribbon(&mut assembly, &path, Soil::Gravel, half + 0.35, 0.0);
        ribbon(&mut assembly, &path, Soil::Asphalt, (half - 0.4).max(0.1), 0.13 * road.wear);
        wear(&mut assembly, &path, road);
    } else {
        ribbon(&mut assembly, &path, road.kind, (half - 0.6).max(0.1), 0.3 * road.wear);
    }
    assembly.finish()
}

/// Wheels darken asphalt, but wear other soils pale, and leave a crown for grass between their ruts.
fn ribbon(assembly: &mut Assembly, path: &Path, soil: Soil, half: f32, rutting: f32) {
    let (covering, length) = (covering(soil), path.length());
    let rows = (length / 2.5).ceil() as usize;
    let edge = |along: f32, side: f32| {
        side * half * (1.0 + (0.7 / half).min(0.5) * (wander(vec2(along, side * 50.0), 7.0, soil as u32) - 0.5))
    };
    let columns = if rutting > 0.0 { ((half * 5.0) as usize).clamp(2, 20) } else { 1 };
    let whole = level_sheet(columns, rows, |u, v| {
        let right = edge(v * length, -1.0) * (1.0 - u) + edge(v * length, 1.0) * u;
        (path.beside(v * length, right), vec2(right, -v * length))
    });
    let lane = if half > 2.6 { half * 0.5 } else { 0.0 };
    let rutted = varied(whole, soil).each(|vertex| {
        let rut = ramp(0.55, 0.05, ((vertex.uv.x.abs() - lane).abs() - TRACK / 2.0).abs());
        let inside = ramp(half, half - 0.4, vertex.uv.x.abs()) * (0.4 + 1.2 * wander(vertex.position.xz(), 6.0, 3));
        let shade = rutting * inside * if soil == Soil::Asphalt { rut } else { 1.0 - rut };
        vertex.colour[..3].iter_mut().for_each(|level| *level = (f32::from(*level) * (1.0 - shade)) as u8);
        if soil == Soil::Dirt {
            vertex.colour[3] = (255.0 * (1.0 - 2.0 * shade)) as u8;
        }
    });
    assembly.add(&covering.whole, rutted);
    let fringe = covering.fringe.tile / 2.0;
    for side in [-1.0, 1.0] {
        let strip = level_sheet(1, rows, |u, v| {
            (path.beside(v * length, edge(v * length, side) + side * fringe * u), vec2(fringe * u, side * v * length))
        });
        assembly.add(&covering.fringe, varied(strip, soil));
    }
}

fn wear(assembly: &mut Assembly, path: &Path, road: &Road) {
    let (mut dice, half, length) = (Dice::new(road.path.len() as u32), road.width / 2.0, path.length());
    // Each with how many there are in 100 m² of the worst road, and its usual width and length.
    let kinds = [
        (Scar::Patch, 1.3, vec2(1.6, 2.6)),
        (Scar::Crazing, 3.0, vec2(2.0, 3.2)),
        (Scar::Crack, 6.0, vec2(2.4, 3.6)),
        (Scar::Oil, 1.0, vec2(0.35, 0.5)),
        (Scar::Pothole, 0.7, vec2(0.9, 1.2)),
        (Scar::Dust, 4.0, vec2(2.2, 7.0)),
    ];
    for dash in 0..if road.centre_line { (length / 7.0) as usize } else { 0 } {
        let along = 7.0 * (dash as f32 + 0.5);
        assembly.add(&WEAR, scar(Scar::Paint, path.beside(along, 0.0), path.heading(along), vec2(0.15, 3.0)));
    }
    for (kind, density, usual) in kinds {
        for _ in 0..(density * road.wear * length * road.width / 100.0) as usize {
            let size = (usual * vec2(dice.between(0.6, 1.3), dice.between(0.6, 1.3))).min(vec2(road.width, length));
            let along = dice.between(size.y / 2.0, length - size.y / 2.0);
            let is_across = kind == Scar::Crack && dice.chance(0.45) && size.y < road.width;
            let room = half - if is_across { size.y } else { size.x } / 2.0;
            let right = if kind == Scar::Dust { dice.pick(&[-half, half]) * 0.9 } else { dice.spread(room) };
            let heading = path.heading(along) * dice.pick(&[-1.0, 1.0]);
            let mesh = scar(kind, path.beside(along, right), if is_across { heading.perp() } else { heading }, size);
            let tone = dice.between(0.85, 1.0);
            assembly.add_within(MIDDLING, &WEAR, mesh.shaded(|_| Vec3::splat(tone)));
        }
    }
}
