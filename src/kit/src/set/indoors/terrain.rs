//! A model of the land in a tray of sand. All of it is low, and hills, woods and villages leave their middles clear
//! enough for a token to stand there.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::Model;
use stage::set_piece::{Landform, Landmark, TerrainTable};

use super::seating::underframe;
use super::{OAK, board};
use crate::set::path::{Path, on_ground};
use crate::set::plants::card;
use crate::set::surfaces::finishes::{PLAIN, WOOD};
use crate::shaping::{Assembly, Dice, Mesh, Surface, beam, extrusion, lathe, ramp, span};
use crate::texture::{Canvas, Texel, fractal, noise, srgb, wander};

/// Between the strings of its grid.
const SQUARE: f32 = 0.3;

pub fn terrain_table(table: &TerrainTable) -> Model {
    let (mut assembly, mut dice, top) = (Assembly::default(), Dice::new(0), table.height);
    let (Vec2 { x, y: z }, rim) = (table.size / 2.0, TerrainTable::RIM);
    let side = board([x, top - 0.13, -z], [x + rim, top + 0.015, z]).paired();
    let end =
        |z: f32| board([-x - rim, top - 0.13, z], [x + rim, top + 0.015, z + rim]).each(|it| it.uv = it.uv.perp());
    let tray = side.with(end(z)).with(end(-z - rim)).with(underframe(vec3(x, top - 0.1, z), 0.04));
    assembly.add(&WOOD, tray.tinted(OAK));
    let sand = Canvas::paint(512, |uv| sand(table, uv)).material(table.size.x);
    assembly.add(&Surface::new(sand, 1.0), card(Vec3::Y * top, Vec3::X * x, Vec3::NEG_Z * z));
    for feature in &table.features {
        let (from, to, width) = (feature.path[0], feature.path[feature.path.len() - 1], feature.width);
        let at_each =
            |make: &mut dyn FnMut() -> Mesh| feature.path.iter().map(|at| make().at(on_ground(*at))).collect();
        let mesh: Mesh = match feature.kind {
            Landform::Hill => at_each(&mut || hill(width / 2.0)),
            Landform::Wood => at_each(&mut || round_about(width / 2.0, 0.036, &mut dice, fir)),
            Landform::Village => at_each(&mut || round_about(width / 2.0, 0.075, &mut dice, cottage)),
            Landform::Bridge => along(from, to, bridge(from.distance(to), width)),
            Landform::North => along(from, to, arrow(from.distance(to), width)),
            Landform::River | Landform::Road => Mesh::default(),
        };
        assembly.add(&PLAIN, mesh.at(Vec3::Y * top));
    }
    assembly.finish()
}

/// Rivers, roads and the ground of woods are coloured in it.
fn sand(table: &TerrainTable, uv: Vec2) -> Texel {
    let (place, grain, drift) = ((uv - 0.5) * table.size, noise(uv, [250, 250], 1), fractal(uv, [9, 6], 4, 2));
    let mut colour = srgb(0xa89468).lerp(srgb(0x8a8c58), 0.7 * ramp(0.45, 0.65, drift));
    let inside = |feature: &Landmark, is_round: bool| {
        let to_leg = |leg: &[Vec2]| Path::distance_to_leg(leg, place);
        let to_points = feature.path.iter().map(|point| point.distance(place));
        let legs = feature.path.windows(2).filter(|_| !is_round).map(to_leg);
        let distance = to_points.chain(legs).fold(f32::MAX, f32::min) + 0.012 * (drift - 0.5);
        ramp(0.004, -0.004, distance - feature.width / 2.0)
    };
    for feature in &table.features {
        let (dye, is_round) = match feature.kind {
            Landform::River => (0x3c72a4, false),
            Landform::Road => (0x5c544a, false),
            Landform::Wood => (0x4c6238, true),
            Landform::Village => (0x9a9284, true),
            Landform::Hill | Landform::Bridge | Landform::North => continue,
        };
        colour = colour.lerp(srgb(dye), inside(feature, is_round));
    }
    let string = ramp(0.004, 0.001, SQUARE * ((place / SQUARE + 0.5).fract_gl() - 0.5).abs().min_element());
    Texel::new((colour * (0.88 + 0.2 * grain)).lerp(srgb(0xe4e0d0), 0.4 * string), 0.012 * drift + 0.0006 * grain, 1.0)
}

/// Turns what was made along −Z from the origin.
fn along(from: Vec2, to: Vec2, mesh: Mesh) -> Mesh {
    mesh.turned(Vec3::Y, protocol::yaw_of_direction(on_ground(to - from))).at(on_ground(from))
}

/// In layers, as contours are cut from card.
fn hill(radius: f32) -> Mesh {
    const LAYERS: [[u8; 3]; 4] = [[124, 134, 80], [146, 140, 84], [150, 124, 78], [134, 100, 68]];
    const THICKNESS: f32 = 0.011;
    let layer = |(at, colour): (usize, [u8; 3])| {
        let headings = (0..28).map(|step| Vec2::from_angle(step as f32 * TAU / 28.0));
        let reach = |heading| radius * (1.0 - 0.2 * at as f32) * (0.72 + 0.56 * wander(heading, 1.1, 3));
        let slab = extrusion(&headings.map(|heading| heading * reach(heading)).collect::<Vec<_>>(), THICKNESS);
        let slab = slab.turned(Vec3::X, -90.0).at(Vec3::Y * THICKNESS * (at as f32 + 0.5)).tinted(colour);
        slab.each(|vertex| vertex.openness = 0.5 + 0.5 * vertex.normal.y.abs())
    };
    LAYERS.into_iter().enumerate().map(layer).collect()
}

/// On a sunflower's spiral, this far apart.
fn round_about(radius: f32, apart: f32, dice: &mut Dice, make: fn(&mut Dice) -> Mesh) -> Mesh {
    let clearing = (0.45 * radius).min(0.07);
    let outs = (0..).map(|at| (at, (clearing * clearing + 0.3 * apart * apart * at as f32).sqrt()));
    let within = outs.take_while(|(at, out)| *at == 0 || *out < radius - 0.25 * apart);
    within.map(|(at, out)| make(dice).at(on_ground(Vec2::from_angle(at as f32 * 2.4) * out))).collect()
}

fn fir(dice: &mut Dice) -> Mesh {
    let profile = [(0.003, 0.0), (0.003, 0.012), (0.019, 0.012), (0.008, 0.036), (0.013, 0.036), (0.0, 0.065)];
    let green = dice.pick(&[[44, 84, 46], [56, 96, 50], [38, 72, 44]]);
    lathe(&profile.map(Vec2::from), 7).scaled(Vec3::splat(dice.between(0.8, 1.15))).tinted(green)
}

fn cottage(dice: &mut Dice) -> Mesh {
    let (half, eaves) = (dice.between(0.02, 0.028), dice.between(0.022, 0.034));
    let walls = span(vec3(-0.016, 0.0, -half), vec3(0.016, eaves, half)).tinted([228, 220, 200]);
    let roof = extrusion(&[vec2(-0.02, eaves), vec2(0.02, eaves), vec2(0.0, eaves + 0.018)], 2.0 * half + 0.006);
    walls.with(roof.tinted([164, 72, 52])).turned(Vec3::Y, dice.pick(&[0.0, 90.0]) + dice.spread(14.0))
}

fn bridge(length: f32, width: f32) -> Mesh {
    let (x, rise) = (width / 2.0, 0.04);
    let truss = [(0.0, 0.008), (0.2, rise), (0.35, 0.008), (0.5, rise), (0.65, 0.008), (0.8, rise), (1.0, 0.008)];
    let joints = truss.map(|(share, y)| vec3(x, y, -share * length));
    let struts = joints.windows(2).map(|ends| (ends[0], ends[1])).chain([(joints[1], joints[5])]);
    let side: Mesh = struts.map(|(from, to)| beam(from, to, 0.006, 0.006)).collect();
    side.paired().tinted([60, 62, 66]).with(span(vec3(-x, 0.0, -length), vec3(x, 0.01, 0.0)).tinted([206, 200, 184]))
}

/// The letter stands upright beyond its tip, where it can be read from across the room.
fn arrow(length: f32, width: f32) -> Mesh {
    let (x, neck) = (width / 2.0, (length - width).max(0.4 * length));
    let outline =
        [(0.35 * x, 0.0), (0.35 * x, neck), (x, neck), (0.0, length), (-x, neck), (-0.35 * x, neck), (-0.35 * x, 0.0)];
    let arrow = extrusion(&outline.map(Vec2::from), 0.01).turned(Vec3::X, -90.0).at(Vec3::Y * 0.005);
    let corners = [(-0.3, 0.0), (-0.3, 0.85), (0.3, 0.0), (0.3, 0.85)].map(|(x, y)| vec3(x, y, 0.0) * width);
    let letter: Mesh = corners.windows(2).map(|ends| beam(ends[0], ends[1], 0.17 * width, 0.17 * width)).collect();
    arrow.with(letter.at(vec3(0.0, 0.0, -length - 0.3 * width))).tinted([186, 36, 30])
}
