//! A diesel generator on a skid. Its front is bare where controls go: they are pieces of their own.

use glam::{Vec3, vec3};
use stage::machine::{Equipment, GENERATOR_SIZE};
use stage::model::Model;

use super::bodywork::{BACK, BLACK, Bodywork, Coat, FRONT, OLIVE, SIDES, STEEL, TOP};
use super::shapes::{bar, block, cushion, dome, hoop, pipe, profile, rectangle, rounded, row, slab, spun};

const END: f32 = GENERATOR_SIZE.x / 2.0 - 0.08;
/// Controls stand on this plane.
const FACE: f32 = -GENERATOR_SIZE.z / 2.0;
const WALL: f32 = FACE + 0.012;
const ROOF: f32 = GENERATOR_SIZE.y - 0.04;
const FRAME: u32 = 0x2c3026;

pub fn build(equipment: &Equipment) -> Model {
    let mut body = Bodywork::default();
    housing(&mut body);
    skid(&mut body);
    panels(&mut body);
    roof(&mut body);
    body.letter(FRONT, 0xe0d9b4, &equipment.lettering, [0.72, 1.63], [0.8, 0.075]);
    body.letter(BACK, 0xe0d9b4, &equipment.lettering, [0.0, 1.6], [1.4, 0.11]);
    body.finish(&Coat { dirt: equipment.dirt, splash: 0.5, texels: 1024, ..Coat::new(equipment.paint, OLIVE) })
}

fn housing(body: &mut Bodywork) {
    body.paint(cushion([-END, 0.2, WALL], [END, ROOF - 0.03, -WALL], 0.025));
    body.paint(cushion([-END - 0.015, ROOF - 0.06, FACE - 0.005], [END + 0.015, ROOF, -FACE + 0.005], 0.022));
    for [left, right] in [[-1.14, -0.4], [-0.37, 0.37], [0.4, 1.14]] {
        body.hatch(BACK, &rounded(&rectangle([left, 0.32], [right, 1.48]), 0.03));
        body.matte(BLACK, block([right - 0.13, 0.84, -WALL], [right - 0.05, 0.98, -WALL + 0.018]));
    }
    body.rivets(&[FRONT, BACK].concat(), &[[-1.175, 0.25], [-1.175, 1.66]]);
    body.rivets(&[FRONT, BACK].concat(), &[[1.175, 1.66], [1.175, 0.25], [-1.175, 0.25]]);
    body.rivets(SIDES, &[[-0.43, 0.25], [-0.43, 1.66], [0.43, 1.66], [0.43, 0.25], [-0.43, 0.25]]);
    body.matte(BLACK, slab([END - 0.01, 0.82, -0.36], [END + 0.003, 1.56, 0.36]).paired());
    let slat =
        block([-0.03, -0.004, -0.37], [0.03, 0.004, 0.37]).turned(Vec3::Z, -40.0).at(vec3(END + 0.012, 0.86, 0.0));
    body.paint(row(&slat, 11, [0.0, 0.066, 0.0]).paired());
    // The outlets, at the end nearer the switchboard.
    body.paint(block([-END - 0.06, 0.36, -0.3], [-END, 0.68, 0.3]));
    body.gloss(0x24508f, row(&bar([-END - 0.11, 0.5, -0.17], [-END, 0.52, -0.17], 0.045), 3, [0.0, 0.0, 0.17]));
}

fn skid(body: &mut Bodywork) {
    let tip = GENERATOR_SIZE.x / 2.0;
    let runner = [[-tip + 0.12, 0.0], [tip - 0.12, 0.0], [tip, 0.11], [tip, 0.2], [-tip, 0.2], [-tip, 0.11]];
    body.paint(profile(&runner, -FACE - 0.1, -FACE).paired().turned(Vec3::Y, 90.0));
    body.matte(FRAME, slab([-END, 0.06, FACE + 0.1], [END, 0.2, -FACE - 0.1]));
    body.matte(0x0e0e0d, block([0.35, 0.05, FACE - 0.003], [0.65, 0.15, -FACE + 0.003]).paired());
    for z in [FACE - 0.012, -FACE + 0.012] {
        body.matte(FRAME, hoop([tip - 0.12, 0.11, z], Vec3::Z, 0.04, 0.01).paired());
    }
}

/// The switchboard under its raised lid, and below it the bay for fuel and oil.
fn panels(body: &mut Bodywork) {
    for (colour, [left, bottom], [right, top]) in
        [(0x62675e, [-1.12, 0.92], [0.24, 1.62]), (0x30342c, [-1.12, 0.34], [0.24, 0.8])]
    {
        body.matte(colour, slab([left, bottom, FACE], [right, top, WALL]));
        for y in [bottom, top] {
            body.paint(block([left - 0.02, y - 0.016, FACE - 0.03], [right + 0.02, y + 0.016, WALL]));
        }
        for x in [left, right] {
            body.paint(block([x - 0.016, bottom, FACE - 0.028], [x + 0.016, top, WALL]));
        }
    }
    let lid = block([-1.15, -0.008, -0.26], [0.27, 0.008, 0.0]).turned(Vec3::X, 24.0).at(vec3(0.0, 1.655, FACE));
    body.paint(lid);
    body.metal(STEEL, row(&bar([-1.13, 1.45, FACE - 0.02], [-1.13, 1.735, FACE - 0.19], 0.005), 2, [1.38, 0.0, 0.0]));
    body.metal(
        0xb07a48,
        pipe(
            &[
                [0.18, 0.36, FACE - 0.03],
                [0.18, 0.62, FACE - 0.03],
                [-1.04, 0.62, FACE - 0.03],
                [-1.04, 0.79, FACE - 0.03],
            ],
            0.009,
        ),
    );
    body.hatch(FRONT, &rounded(&rectangle([0.32, 0.32], [1.13, 1.55]), 0.03));
    body.paint(row(&block([1.11, 0.45, FACE - 0.008], [1.16, 0.55, WALL]), 2, [0.0, 0.86, 0.0]));
    // A hazard band under the switchboard.
    body.stripe(FRONT, 0xa88722, &[[-1.12, 0.86], [0.24, 0.86]], 0.05);
    for step in 0..14 {
        let x = -1.09 + 0.098 * step as f32;
        body.stripe(FRONT, BLACK, &[[x - 0.012, 0.825], [x + 0.042, 0.895]], 0.04);
    }
}

fn roof(body: &mut Bodywork) {
    body.matte(0x382f29, bar([0.25, ROOF + 0.11, 0.18], [0.9, ROOF + 0.11, 0.18], 0.1));
    body.matte(0x2b2521, pipe(&[[0.9, ROOF + 0.11, 0.18], [1.03, ROOF + 0.11, 0.18], [1.03, ROOF + 0.5, 0.18]], 0.038));
    body.matte(BLACK, dome([1.03, ROOF + 0.5, 0.18], vec3(0.2, 1.0, 0.0), 0.05, 0.012));
    body.matte(FRAME, row(&hoop([0.38, ROOF + 0.1, 0.18], Vec3::X, 0.105, 0.012), 2, [0.4, 0.0, 0.0]));
    body.matte(FRAME, hoop([-0.1, ROOF + 0.04, 0.0], Vec3::Z, 0.06, 0.015));
    body.paint(spun(
        [-0.7, ROOF, 0.15],
        Vec3::Y,
        &[[0.06, 0.0], [0.06, 0.08], [0.13, 0.08], [0.13, 0.13], [0.0, 0.16]],
    ));
    body.seam(TOP, &[[FACE, 0.1], [-FACE, 0.1]]);
}
