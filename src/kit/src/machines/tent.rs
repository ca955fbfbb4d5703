//! A frame tent, with its door towards −Z.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use stage::machine::{Equipment, TENT_SIZE};
use stage::model::Model;

use super::bodywork::{BACK, Bodywork, Coat, FRONT, Opening, SIDES, TOP, View, WHITE, grain, hex_of};
use super::shapes::{bar, cushion, hull, outline, rectangle, row, slab};

const SIDE: f32 = TENT_SIZE.x / 2.0;
const END: f32 = TENT_SIZE.z / 2.0;
const EAVES: f32 = 1.75;
const BAYS: usize = 3;
const CANVAS: u32 = 0x4d4f3c;

pub fn build(equipment: &Equipment) -> Model {
    const STEPS: usize = 48;
    let mut body = Bodywork::default();
    let mut skin = hull((0..=STEPS).map(|step| section(step as f32 / STEPS as f32)), 32.0);
    let door = outline(&[[-0.62, 0.02], [0.62, 0.02], [0.55, 1.95], [-0.55, 1.95]]);
    Opening { view: View::Front, outline: &door, beyond: END - 0.01 }.cut(&mut skin);
    body.shell(skin, 0x24261b);
    body.inside(0x1c1d17, slab([-SIDE + 0.1, 0.0, -END + 0.02], [SIDE - 0.1, 0.03, END - 0.02]));
    let canvas = hex_of(equipment.paint, CANVAS);
    body.matte(canvas, bar([-0.66, 2.0, -END - 0.06], [0.66, 2.0, -END - 0.06], 0.075));
    body.seam(&[FRONT, BACK].concat(), &[[-SIDE, EAVES], [-0.6, EAVES]]);
    body.seam(&[FRONT, BACK].concat(), &[[SIDE, EAVES], [0.6, EAVES]]);
    for x in [-1.5, -0.66, 0.66, 1.5] {
        body.seam(&[FRONT, BACK].concat(), &[[x, 0.0], [x, TENT_SIZE.y]]);
    }
    body.letter(FRONT, WHITE, &equipment.lettering, [0.0, 2.3], [1.5, 0.24]);
    let bay = TENT_SIZE.z / BAYS as f32;
    for z in (0..BAYS).map(|at| (at as f32 + 0.5) * bay - END) {
        body.stripe(SIDES, 0x2b2e22, &[[z - 0.38, 1.15], [z + 0.38, 1.15]], 0.5);
        body.hatch(SIDES, &outline(&rectangle([z - 0.44, 0.84], [z + 0.44, 1.46])));
        body.matte(canvas, bar([SIDE - 0.07, 1.47, z - 0.46], [SIDE - 0.07, 1.47, z + 0.46], 0.045).paired());
        for z in [z, z + bay / 2.0] {
            body.seam(TOP, &[[z, -SIDE], [z, SIDE]]);
        }
    }
    let guy = bar([SIDE - 0.08, EAVES, -END], [SIDE + 1.0, 0.1, -END], 0.007);
    body.matte(0xb3a888, row(&guy, BAYS + 1, [0.0, 0.0, bay]).paired());
    let peg = bar([SIDE + 0.95, 0.0, -END], [SIDE + 1.05, 0.22, -END], 0.018);
    body.matte(0x6b5a3c, row(&peg, BAYS + 1, [0.0, 0.0, bay]).paired());
    let sandbag = cushion([SIDE - 0.12, 0.0, -END + 0.1], [SIDE + 0.17, 0.15, -END + 0.62], 0.065);
    body.matte(0x70674e, row(&sandbag, 8, [0.0, 0.0, 0.75]).paired());
    body.finish(&Coat {
        dirt: equipment.dirt,
        roughness: 0.92,
        splash: 0.6,
        texels: 1024,
        ..Coat::new(equipment.paint, CANVAS)
    })
}

/// The canvas sags between the frames, and hangs in folds.
fn section(along: f32) -> (f32, Vec<Vec2>) {
    let (z, sag) = (TENT_SIZE.z * along - END, (along * BAYS as f32 * PI).sin().abs());
    let (foot, eaves, ridge) = (vec2(SIDE, 0.0), vec2(SIDE - 0.08, EAVES), vec2(0.02, TENT_SIZE.y));
    let span = |from: Vec2, to: Vec2, slack: f32| {
        (0..6).map(move |step| {
            let share = step as f32 / 6.0;
            let point = from.lerp(to, share);
            let fold = 0.3 * (grain(vec2(z * 0.45 + point.y * 0.05, (point.y - point.x) * 0.04)).x - 0.5);
            point + (to - from).perp().normalize() * (slack + fold) * (share * PI).sin() * sag.sqrt()
                - Vec2::Y * 0.02 * sag * point.y
        })
    };
    (z, span(foot, eaves, 0.04).chain(span(eaves, ridge, 0.09)).chain([ridge - Vec2::Y * 0.06 * sag]).collect())
}
