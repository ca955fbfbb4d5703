//! A room. Each wall is made along X with its inner face at Z = 0, and then put in its place.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::{Material, Model};
use stage::set_piece::{Flooring, Room};

use super::{Meshes, board};
use crate::set::surfaces::fabric::CLOTH;
use crate::set::surfaces::finishes::{BOARDS, BRASS, FLAGS, PAINT, PLAIN, WOOD};
use crate::shaping::{Assembly, Mesh, Surface, cylinder, ellipsoid, grid, lathe, rod, span};
use crate::texture::linear;

const THICKNESS: f32 = Room::THICKNESS;
const SILL: f32 = 1.0;
const HALF_WINDOW: f32 = 0.65;
const HALF_DOOR: f32 = 0.8;
const DOOR_HEIGHT: f32 = 2.2;
const WHITE: [u8; 3] = [236, 234, 226];

pub fn room(room: &Room) -> Model {
    let (mut assembly, half) = (Assembly::default(), room.inside() / 2.0 + THICKNESS);
    let level = grid(1, 1, |u, v| vec3(2.0 * u - 1.0, 0.0, 1.0 - 2.0 * v) * half).box_mapped();
    assembly.add(if room.floor == Flooring::Boards { &BOARDS } else { &FLAGS }, level.clone());
    // It faces down alone, so that a plan sees in. The second keeps the sun from leaking in at the cornice.
    for above in [0.0, THICKNESS] {
        assembly.add(&PAINT, level.clone().inside_out().at(Vec3::Y * (room.height + above)).tinted(WHITE));
    }
    for side in Room::WALLS {
        let (yaw_deg, length, distance) = room.wall(side);
        let has_door = side == room.door;
        let bays = if room.windows.contains(&side) { (length / 2.8) as usize } else { 0 };
        let middles = (0..bays).map(|bay| ((bay as f32 + 0.5) / bays as f32 - 0.5) * length);
        let windows: Vec<f32> = middles.filter(|x| !has_door || x.abs() > HALF_DOOR + HALF_WINDOW + 0.5).collect();
        let mut meshes = wall(room, length / 2.0, &windows);
        let runs: &[_] = if has_door {
            &[[HALF_DOOR, length / 2.0], [-length / 2.0, -HALF_DOOR]]
        } else {
            &[[-length / 2.0, length / 2.0]]
        };
        meshes.extend(runs.iter().map(|&run| (WOOD.clone(), dado(room, run).tinted(room.trim.0))));
        meshes.extend(if has_door { door(room.trim.0) } else { Vec::new() });
        for x in windows {
            meshes.extend(window(room).into_iter().map(|(surface, mesh)| (surface, mesh.at(Vec3::X * x))));
        }
        for (surface, mesh) in meshes {
            assembly.add(&surface, mesh.at(Vec3::NEG_Z * distance).turned(Vec3::Y, yaw_deg));
        }
    }
    let count = if room.beams { (room.depth / 2.2) as usize } else { 0 };
    for z in (0..count).map(|at| ((at as f32 + 0.5) / count as f32 - 0.5) * room.depth) {
        let beam = board([-0.09, -room.width / 2.0, -0.24], [0.09, room.width / 2.0, 0.0]);
        let beam = beam.turned(Vec3::X, -90.0).turned(Vec3::Y, 90.0);
        assembly.add(&WOOD, beam.at(vec3(0.0, room.height - 0.002, z)).tinted(room.trim.0));
    }
    lamps(&mut assembly, room);
    assembly.finish()
}

fn window_head(room: &Room) -> f32 {
    (room.height - 0.55).min(3.8)
}

fn wall(room: &Room, half: f32, windows: &[f32]) -> Meshes {
    let (top, end) = (room.height + THICKNESS, half + THICKNESS);
    let part = |from: Vec2, to: Vec2| span(from.extend(-THICKNESS), to.extend(0.0));
    let sides = windows.iter().flat_map(|x| [x - HALF_WINDOW, x + HALF_WINDOW]);
    let edges: Vec<f32> = [-end].into_iter().chain(sides).chain([end]).collect();
    let piers = edges.chunks(2).map(|pier| part(vec2(pier[0], SILL), vec2(pier[1], window_head(room))));
    let masonry = part(vec2(-end, 0.0), vec2(end, SILL)).with(part(vec2(-end, window_head(room)), vec2(end, top)));
    let step = |drop: f32, out: f32| board([-half, room.height - drop, 0.0], [half, room.height - 0.002, out]);
    vec![
        (PAINT.clone(), masonry.with(piers.collect()).tinted(room.colour.0)),
        (PAINT.clone(), step(0.13, 0.03).with(step(0.06, 0.08)).tinted(WHITE)),
    ]
}

/// The skirting, and any panelling.
fn dado(room: &Room, [from, to]: [f32; 2]) -> Mesh {
    let mut mesh = board([from, 0.0, 0.0], [to, 0.14, 0.04]);
    if room.panelling {
        mesh.add(&span(vec3(from, 0.0, 0.0), vec3(to, SILL - 0.05, 0.01)).shaded(|_| Vec3::splat(0.86)));
        mesh.add(&board([from, SILL - 0.16, 0.0], [to, SILL - 0.05, 0.03]));
        mesh.add(&board([from, SILL - 0.06, 0.0], [to, SILL - 0.02, 0.055]));
        let count = ((to - from) / 0.62).round().max(1.0);
        for x in (0..=count as usize).map(|at| from + (to - from) * at as f32 / count) {
            mesh.add(&board([x - 0.045, 0.14, 0.0], [x + 0.045, SILL - 0.16, 0.028]));
        }
    }
    mesh
}

fn window(room: &Room) -> Meshes {
    let (x, head) = (HALF_WINDOW, window_head(room));
    let rail = |y: f32, half: f32| board([-x, y - half, -0.21], [x, y + half, -0.17]);
    let rows = ((head - SILL) / 0.6).round();
    let mut frame = board([x - 0.06, SILL, -0.22], [x, head, -0.15])
        .with(board([x, SILL, 0.0], [x + 0.08, head, 0.025]))
        .paired()
        .with(board([-0.03, SILL, -0.22], [0.03, head, -0.16]))
        .with(board([-x - 0.08, head, 0.0], [x + 0.08, head + 0.08, 0.025]))
        .with(board([-x - 0.11, SILL - 0.02, -0.2], [x + 0.11, SILL + 0.02, 0.08]));
    for row in 0..=rows as usize {
        let is_outer = row == 0 || row == rows as usize;
        frame.add(&rail(SILL + (head - SILL) * row as f32 / rows, if is_outer { 0.07 } else { 0.016 }));
    }
    let mut meshes = vec![(PAINT.clone(), frame.tinted(WHITE))];
    if let Some(colour) = room.curtains {
        let fold = |u: f32| (u * TAU * 4.5).sin();
        let drape = grid(36, 2, |u, v| {
            let inner = x - 0.02 - 0.14 * v * v;
            vec3(inner + u * (x + 0.36 - inner), SILL - 0.15 + v * (head + 0.3 - SILL), 0.13 + 0.035 * fold(u))
        });
        let drape = drape.each(|vertex| vertex.openness = 0.4 + 0.6 * (vertex.position.z - 0.095) / 0.07);
        meshes.push((CLOTH.clone(), drape.clone().inside_out().with(drape).paired().tinted(colour.0)));
        let ends = [-1.0, 1.0].map(|side| vec3(side * (x + 0.45), head + 0.16, 0.13));
        meshes.push((WOOD.clone(), rod(ends[0], ends[1], 0.02, 8).tinted(room.trim.0)));
    }
    meshes
}

fn door(trim: [u8; 3]) -> Meshes {
    let (x, top) = (HALF_DOOR - 0.1, DOOR_HEIGHT);
    let panel = |low: f32, high: f32| board([0.13, low, 0.0], [x - 0.12, high, 0.042]).shaded(|_| Vec3::splat(0.84));
    let leaf = board([0.004, 0.0, 0.0], [x, top, 0.03]).with(panel(0.22, 0.9)).with(panel(1.12, top - 0.16));
    let frame = board([x, 0.0, 0.0], [HALF_DOOR + 0.02, top, 0.07]);
    let lintel = board([-HALF_DOOR - 0.06, top, 0.0], [HALF_DOOR + 0.06, top + 0.14, 0.09]);
    let knob = ellipsoid(Vec3::splat(0.055), 10).at(vec3(0.07, 1.02, 0.06)).paired();
    vec![
        (WOOD.clone(), leaf.with(frame).paired().with(lintel).tinted(trim)),
        (BRASS.clone(), knob.tinted([200, 166, 96])),
    ]
}

fn lamps(assembly: &mut Assembly, room: &Room) {
    let glass = Surface::new(Material { glow: linear(room.light.0) * 2.0, ..Material::default() }, 1.0);
    let bowl = lathe(&[(0.0, -0.11), (0.1, -0.1), (0.18, -0.06), (0.22, 0.0)].map(Vec2::from), 20);
    for foot in [room.lamp(), room.lamp() * vec3(1.0, 1.0, -1.0)] {
        let fitting = rod(foot, foot.with_y(room.height), 0.01, 6).with(cylinder(0.24, 0.035, 20).at(foot));
        assembly.add(&PLAIN, fitting.paired().tinted([70, 64, 56]));
        assembly.add(&glass, bowl.clone().at(foot).paired());
    }
}
