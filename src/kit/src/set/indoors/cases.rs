//! Furniture that holds something. Each is given half its width, its height, and half its depth.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Meshes, board};
use crate::set::surfaces::finishes::{BRASS, ENAMEL, PLAIN, WOOD};
use crate::shaping::{Dice, Mesh, grid, lathe, rod, span};

/// Its front is to the listeners.
pub fn lectern(half: Vec3, colour: [u8; 3]) -> Meshes {
    let Vec3 { x, y, z } = half;
    let column = board([0.07 - x, 0.06, 0.08 - z], [x - 0.07, y - 0.14, z - 0.06]);
    let panel = board([0.14 - x, 0.2, 0.0], [x - 0.14, y - 0.3, z - 0.045]).shaded(|_| Vec3::splat(0.85));
    let desk = board([-x, -0.05, -z], [x, 0.03, z]).turned(Vec3::X, -14.0).at(Vec3::Y * (y - 0.1));
    let body = column.with(panel).with(desk).with(board([-x, 0.0, -z], [x, 0.07, z]));
    let boss = rod(vec3(0.0, y * 0.6, 0.0), vec3(0.0, y * 0.6, z - 0.035), 0.07, 20);
    vec![(WOOD.clone(), body.tinted(colour)), (BRASS.clone(), boss.tinted([200, 166, 96]))]
}

pub fn bookcase(half: Vec3, colour: [u8; 3]) -> Meshes {
    const SHELVES: usize = 5;
    const SPINES: [[u8; 3]; 7] =
        [[112, 44, 38], [48, 66, 92], [58, 82, 60], [176, 160, 124], [86, 62, 44], [40, 40, 44], [150, 116, 60]];
    let (Vec3 { x, y, z }, mut dice, mut books) = (half, Dice::new(1), Mesh::default());
    let mut case = board([x - 0.03, 0.0, -z], [x, y, z]).paired();
    case.add(&span(vec3(-x, 0.0, -z), vec3(x, y, 0.02 - z)).open(0.35));
    for shelf in 0..=SHELVES {
        let floor = 0.1 + (y - 0.1) * shelf as f32 / SHELVES as f32;
        case.add(&board([-x, if shelf == 0 { 0.0 } else { floor - 0.03 }, -z], [x, floor, z - 0.004]));
        let (mut left, end) = (0.035 - x, x - dice.between(0.1, 0.35));
        while shelf < SHELVES && left < end {
            let (spine, height, width) = (dice.pick(&SPINES), dice.between(0.19, 0.3), dice.between(0.025, 0.055));
            for _ in (0..dice.pick(&[1, 1, 2, 4])).take(((x - 0.03 - left) / width) as usize) {
                let far = vec3(left + width - 0.004, floor + height, z - dice.between(0.03, 0.05));
                books.add(&span(vec3(left, floor, 0.03 - z), far).tinted(spine).open(0.8));
                left += width;
            }
        }
    }
    vec![(WOOD.clone(), case.tinted(colour)), (PLAIN.clone(), books)]
}

/// Of steel, with drawers.
pub fn cabinet(half: Vec3, colour: [u8; 3]) -> Meshes {
    let Vec3 { x, y, z } = half;
    let (columns, mut fittings) = ((x / 0.235).round().max(1.0), Mesh::default());
    let mut body = board([-x, 0.0, -z], [x, y, z - 0.02]).shaded(|_| Vec3::splat(0.8));
    let drawer = vec2(2.0 * x / columns, (y - 0.08) / 4.0);
    for (column, row) in (0..columns as usize).flat_map(|column| (0..4).map(move |row| (column, row))) {
        let middle = (vec2(column as f32 + 0.5, row as f32 + 0.5) * drawer + vec2(-x, 0.06)).extend(z);
        let side = drawer / 2.0 - 0.012;
        body.add(&board([-side.x, -side.y, -0.03], [side.x, side.y, 0.0]).at(middle));
        fittings.add(&board([-0.06, -0.02, 0.0], [0.06, 0.0, 0.025]).tinted([190; 3]).at(middle));
        fittings.add(&span(vec3(-0.04, 0.04, 0.0), vec3(0.04, 0.08, 0.003)).tinted([226, 222, 204]).at(middle));
    }
    vec![(ENAMEL.clone(), body.tinted(colour).with(fittings))]
}

/// A pot, with a plant of long arching leaves.
pub fn planter(half: Vec3, colour: [u8; 3]) -> Meshes {
    let (radius, top, mut dice) = (half.x.min(half.z), half.y, Dice::new(2));
    let profile = [(0.66, 0.0), (0.92, 0.86), (1.0, 0.86), (1.0, 1.0), (0.86, 1.0), (0.86, 0.9)];
    let pot = lathe(&profile.map(|point| Vec2::from(point) * vec2(radius, top)), 18).tinted(colour);
    let earth = lathe(&[vec2(0.87 * radius, 0.9 * top), vec2(0.0, 0.92 * top)], 18).tinted([52, 40, 32]);
    let leaves = (0..44).map(|at| {
        let (rise, reach) = (dice.between(0.45, 1.15), dice.between(0.12, 0.5));
        let leaf = grid(2, 8, |u, v| {
            let width = 0.012 + 0.085 * (PI * v * v).sin();
            let height = top * 0.9 + rise * v * (1.0 - 0.8 * reach * v * v) + 0.4 * width * (u - 0.5).abs();
            vec3((u - 0.5) * width, height, -0.03 - reach * v * v)
        });
        let green = dice.pick(&[[52, 88, 44], [64, 102, 50], [44, 76, 42]]);
        leaf.clone().inside_out().with(leaf).turned(Vec3::Y, at as f32 * 137.5).tinted(green)
    });
    vec![(PLAIN.clone(), pot.with(earth)), (ENAMEL.clone(), leaves.collect())]
}
