//! A village mosque and a village church.

use glam::{Vec2, Vec3, vec2, vec3};
use stage::Block;
use stage::model::Model;
use stage::set_piece::{Church, Mosque, Roof};

use super::facade::{Facade, REVEAL, Rectangle};
use super::roof::Roofing;
use super::weathered;
use crate::set::surfaces::fabric::*;
use crate::set::surfaces::panes::Pane;
use crate::shaping::{Assembly, Mesh, cuboid, ellipsoid, extrusion, lathe, rod, span, tube};

const LEAD: [u8; 3] = [118, 128, 132];
const GILT: [u8; 3] = [214, 178, 92];

pub fn mosque(mosque: &Mosque) -> Model {
    let (mut assembly, hall, paint) = (Assembly::default(), mosque.hall(), mosque.colour.0);
    arched_walls(&mut assembly, hall, paint, &[(1.1, vec2(1.0, 1.6)), (3.9, vec2(0.9, 1.6))], Pane::Bare);
    let (top, radius) = (hall.size.y, mosque.width * 0.43);
    let cornice = cuboid(vec3(mosque.width + 0.5, 0.25, mosque.width + 0.5)).at(Vec3::Y * (top + 0.12));
    let drum = lathe(
        &[(0.3, 0.0), (0.3, 1.3), (0.55, 1.4), (0.55, 1.55), (-0.2, 1.7)].map(|(out, y)| vec2(radius + out, top + y)),
        8,
    );
    assembly.add(&PLASTER, weathered(cornice.with(drum.turned(Vec3::Y, 22.5).smoothed(10.0)).tinted(paint), 1));
    let arc: Vec<Vec2> =
        (0..=9).map(|step| Vec2::from_angle((step as f32 * 10.0).to_radians()) * vec2(radius, radius * 0.82)).collect();
    assembly.add(
        &METAL,
        lathe(&arc, 24)
            .smoothed(12.0)
            .each(|vertex| vertex.uv *= vec2(3.0, 0.2))
            .tinted(LEAD)
            .at(Vec3::Y * (top + 1.55)),
    );
    assembly.add(&METAL, finial().at(Vec3::Y * (top + 1.5 + radius * 0.82)));
    minaret(&mut assembly, mosque.minaret(), mosque.height, paint);
    assembly.finish()
}

fn minaret(assembly: &mut Assembly, block: Block, height: f32, paint: [u8; 3]) {
    let (gallery, eaves) = (height * 0.62, block.size.y);
    let base = span(vec3(-1.0, 0.0, -1.0), vec3(1.0, 4.5, 1.0));
    assembly.add(&STONE, weathered(base, 2).at(block.position));
    let mut profile = vec![vec2(1.0, 4.5), vec2(0.78, 5.8), vec2(0.86, 5.85), vec2(0.86, 6.05), vec2(0.76, 6.1)];
    for corbel in 0..4 {
        let (radius, y) = (0.72 + 0.16 * corbel as f32, gallery - 1.0 + 0.25 * corbel as f32);
        profile.extend([vec2(radius, y), vec2(radius + 0.16, y + 0.1)]);
    }
    let parapet = [(1.36, 0.95), (1.42, 0.97), (1.42, 1.08), (1.26, 1.08), (1.26, 0.1), (0.64, 0.1)];
    profile.extend(parapet.map(|(radius, y)| vec2(radius, gallery + y)));
    profile.extend([vec2(0.62, eaves - 0.3), vec2(0.76, eaves)]);
    assembly.add(&PLASTER, weathered(lathe(&profile, 12).smoothed(10.0).tinted(paint), 3).at(block.position));
    let door = span(vec3(-0.2, gallery + 0.2, -0.66), vec3(0.2, gallery + 1.9, 0.0)).tinted(CHARCOAL);
    let spire = lathe(&[vec2(0.0, eaves), vec2(0.84, eaves), vec2(0.03, height - 1.0)], 12).tinted(LEAD);
    assembly.add(&METAL, spire.with(door).with(finial().at(Vec3::Y * (height - 1.3))).at(block.position));
}

/// Three balls and a crescent.
fn finial() -> Mesh {
    let balls =
        [(0.3, 0.3), (0.58, 0.22), (0.8, 0.15)].map(|(y, size)| ellipsoid(Vec3::splat(size), 8).at(Vec3::Y * y));
    let curve: Vec<Vec3> = (0..=8).map(|step| (Vec2::from_angle(2.1 + 0.65 * step as f32) * 0.2).extend(0.0)).collect();
    let crescent = tube(&curve, 4, false, |share| 0.01 + 0.16 * share * (1.0 - share)).at(Vec3::Y * 1.12);
    rod(Vec3::ZERO, Vec3::Y * 0.92, 0.03, 5).with(balls.into_iter().collect()).with(crescent).tinted(GILT)
}

pub fn church(church: &Church) -> Model {
    let (mut assembly, nave, tower, paint) = (Assembly::default(), church.nave(), church.tower(), church.colour.0);
    arched_walls(&mut assembly, nave, paint, &[(2.4, vec2(1.1, 2.5))], Pane::Bare);
    let roof = Roofing::over(nave, Roof::FrontGabled, 1);
    roof.build(&mut assembly);
    for side in 0..4 {
        let Some(outline) = roof.gable(side) else { continue };
        let gable = extrusion(&outline, 0.3).at(vec3(0.0, nave.size.y, -0.15)).tinted(paint);
        Facade::of(nave, side, &mut assembly, 0).add_walling(&PLASTER, gable);
    }
    let top = tower.size.y;
    arched_walls(&mut assembly, tower, paint, &[(6.2, vec2(0.6, 1.3)), (top - 3.0, vec2(1.3, 2.3))], Pane::Void);
    for y in [5.4, top - 3.6, top] {
        assembly.add(&PLASTER, cuboid(vec3(4.15, 0.25, 4.15)).at(tower.position + Vec3::Y * y));
    }
    let tip = church.height - 1.3;
    let spire = lathe(&[vec2(3.05, top + 0.12), vec2(1.7, top + 1.1), vec2(0.04, tip)], 4).turned(Vec3::Y, 45.0);
    let cross = cuboid(vec3(0.1, 1.5, 0.1)).with(cuboid(vec3(0.8, 0.1, 0.09)).at(Vec3::Y * 0.25)).tinted(GILT);
    assembly.add(&METAL, spire.smoothed(10.0).tinted(LEAD).with(cross.at(Vec3::Y * (tip + 0.55))).at(tower.position));
    assembly.finish()
}

/// With a door in front, and rows of windows, each given by its foot and size.
fn arched_walls(assembly: &mut Assembly, body: Block, paint: [u8; 3], rows: &[(f32, Vec2)], pane: Pane) {
    for side in 0..4 {
        let mut facade = Facade::of(body, side, assembly, 5);
        let door = (side == 0).then(|| Rectangle::standing(0.0, 0.33, vec2(1.6, 2.8)));
        let bays = facade.bays(3.0);
        let windows =
            rows.iter().flat_map(|&(foot, size)| bays.iter().map(move |&x| Rectangle::standing(x, foot, size)));
        let is_clear = |window: &Rectangle| side != 0 || window.low.y > 3.3 || window.middle().x.abs() > 1.6;
        let windows: Vec<Rectangle> = windows.filter(is_clear).collect();
        facade.openings = windows.iter().copied().chain(door).collect();
        let arches: Mesh = facade.openings.iter().map(|opening| Facade::arch(*opening)).collect();
        let wall = facade.face(0.0..body.size.y, REVEAL).with(arches);
        facade.add_walling(&PLASTER, wall.tinted(paint));
        facade.plinth(0.7);
        facade.quoins(0.7..body.size.y, [214, 206, 188]);
        facade.age(0.7);
        for window in windows {
            facade.window(window, pane, DARK_WOOD);
            facade.sill(window);
        }
        if let Some(door) = door {
            facade.door(door, DARK_WOOD);
            facade.steps(door);
        }
    }
}
