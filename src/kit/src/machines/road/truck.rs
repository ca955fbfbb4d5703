//! A cab-over lorry with drop sides and a canvas tilt.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use stage::machine::{Chassis, Vehicle};
use stage::model::Model;

use super::{UNDERSIDE, Wheel, complete};
use crate::machines::bodywork::{AMBER, BACK, BLACK, Bodywork, Coat, FRONT, RED, SIDES, STEEL, WHITE, grain};
use crate::machines::shapes::{
    arc, bar, block, cabin, cushion, dome, hull, outline, profile, rectangle, rounded, row, slab,
};
use crate::texture::srgb;

const CHASSIS: Chassis = Chassis::TRUCK;
const SIDE: f32 = CHASSIS.size.x / 2.0;
const END: f32 = CHASSIS.size.z / 2.0;
const BED_FRONT: f32 = -1.25;
const FLOOR: f32 = 1.1;
const RAIL: f32 = 1.68;
const FRAME: u32 = 0x262523;

pub fn truck(vehicle: &Vehicle) -> Model {
    let mut body = Bodywork::default();
    cab(&mut body);
    bed(&mut body);
    tilt(&mut body);
    frame(&mut body);
    body.letter(SIDES, WHITE, &vehicle.lettering, [0.92, 1.37], [1.9, 0.24]);
    body.number_plate(&vehicle.plate, [0.0, 0.72, -END - 0.006]);
    body.number_plate(&vehicle.plate, [-0.4, 0.86, END - 0.04]);
    body.running_gear(&CHASSIS, 0.45, 1.0);
    let wheel = Wheel { width: 0.3, rim: 0.58, colour: srgb(0x562a21), lugs: 0.012, bolts: 8 };
    complete(body, vehicle, &CHASSIS, Coat { roughness: 0.45, ..Coat::new(vehicle.paint, 0x37546b) }, &wheel)
}

fn cab(body: &mut Bodywork) {
    let lower =
        [[0.78, -2.98, -1.38, 1.06], [0.9, -3.02, -1.36, 1.09], [1.55, -3.02, -1.36, 1.09], [1.62, -2.99, -1.36, 1.08]];
    let upper = [[2.25, -2.84, -1.38, 1.0], [2.35, -2.77, -1.42, 0.95], [2.41, -2.55, -1.55, 0.78]];
    let mut skin = cabin(&[lower.as_slice(), &upper].concat(), 0.16, 0.05, 40.0);
    body.wheel_arch(&mut skin, &arc([CHASSIS.axles[0], 0.5], 0.57, [0.0, 180.0], 12), 0.45, 0.035);
    body.window(&mut skin, FRONT, &rounded(&[[-0.95, 1.65], [0.95, 1.65], [0.88, 2.21], [-0.88, 2.21]], 0.1), 2.6);
    body.window(&mut skin, SIDES, &rounded(&[[-2.72, 1.64], [-1.85, 1.64], [-1.85, 2.18], [-2.6, 2.18]], 0.07), 0.9);
    body.shell(skin, 0x4d4a42);
    body.seam(SIDES, &[[-2.45, 0.88], [-2.79, 0.88], [-2.79, 1.62], [-2.65, 2.25], [-1.77, 2.25], [-1.77, 1.1]]);
    body.stripe(SIDES, WHITE, &[[-3.1, 1.47], [-1.36, 1.47]], 0.06);
    body.metal(STEEL, block([1.08, 1.34, -2.0], [1.115, 1.37, -1.85]).paired());
    body.matte(UNDERSIDE, cushion([-0.55, 0.95, -3.03], [0.55, 1.42, -2.96], 0.03));
    body.paint(row(&block([-0.55, 0.99, -3.045], [0.55, 1.025, -3.0]), 6, [0.0, 0.072, 0.0]));
    body.round_headlamps([0.75, 1.04, -3.005], 0.1);
    body.gloss(AMBER, block([0.68, 1.24, -3.02], [0.84, 1.31, -2.96]).paired());
    body.matte(BLACK, row(&bar([-0.6, 1.62, -3.0], [-0.15, 1.8, -2.97], 0.009), 2, [0.8, 0.0, 0.0]));
    body.matte(
        FRAME,
        cushion([-1.1, 0.62, -END], [1.1, 0.82, -2.85], 0.03)
            .with(block([0.85, 0.5, -2.8], [1.08, 0.54, -2.5]).paired()),
    );
    body.mirrors([1.06, 1.6, -2.74], [1.3, 1.9, -2.76], [0.16, 0.3]);
    body.inside(
        FRAME,
        slab([-1.0, 1.1, -2.9], [1.0, 1.15, -1.42]).with(cushion([-1.0, 1.3, -2.93], [1.0, 1.62, -2.68], 0.05)),
    );
    body.inside(UNDERSIDE, slab([-0.45, 0.7, -2.9], [0.45, 1.1, -1.4]));
    body.steering_wheel([-0.52, 1.68, -2.5], vec3(0.0, 0.85, 0.5));
    for x in [-0.52, 0.52] {
        body.seat(0x4a3a2c, [x, 1.38, -1.98], 0.52);
    }
}

fn bed(body: &mut Bodywork) {
    let (side, back) = (SIDE - 0.025, END - 0.03);
    body.paint(block([-side, FLOOR, BED_FRONT], [side, RAIL, back]));
    for y in [FLOOR - 0.03, RAIL - 0.06] {
        body.paint(block([-SIDE, y, BED_FRONT - 0.02], [SIDE, y + 0.07, END]));
    }
    for y in [1.27, 1.44] {
        body.seam(SIDES, &[[BED_FRONT, y], [END, y]]);
        body.seam(BACK, &[[-SIDE, y], [SIDE, y]]);
    }
    for z in [BED_FRONT, -0.2, 1.98, END - 0.08] {
        body.paint(block([side - 0.02, FLOOR, z], [SIDE + 0.005, RAIL, z + 0.08]).paired());
        body.matte(FRAME, block([side, FLOOR - 0.08, z + 0.01], [SIDE + 0.015, FLOOR + 0.06, z + 0.07]).paired());
    }
}

/// The canvas sags between its hoops, and hangs in folds towards its lashing.
fn tilt(body: &mut Bodywork) {
    const BAYS: f32 = 4.0;
    const STEPS: usize = 40;
    let top = CHASSIS.size.y;
    let wall = [0.0, 0.25, 0.5, 0.75, 1.0].map(|up| [SIDE + 0.012, RAIL - 0.04 + up * (top - RAIL - 0.26)]);
    let half = outline(
        &[wall.as_slice(), &[[SIDE - 0.04, top - 0.16], [SIDE - 0.2, top - 0.07], [0.5, top - 0.02], [0.15, top]]]
            .concat(),
    );
    let sections = (0..=STEPS).map(|step| {
        let along = step as f32 / STEPS as f32;
        let (z, sag) = (BED_FRONT + (END - BED_FRONT) * along, (along * BAYS * PI).sin().abs());
        let slack = |point: &Vec2| {
            let fold = 0.13 * (grain(vec2(z * 0.55 + point.y * 0.12, point.y * 0.06)).x - 0.5);
            let free = ((point.y - RAIL) * 2.5).clamp(0.0, 1.0);
            *point - (*point - vec2(0.0, 2.1)).normalize() * (0.045 * sag + fold) * free
        };
        (z, half.iter().map(slack).collect())
    });
    let faded = |at: Vec3| Vec3::splat(0.72 + 0.3 * grain(vec2(at.z * 0.3, at.y * 0.08)).z + 0.08 * (at.y - RAIL));
    body.matte(0x77715c, hull(sections, 50.0).shaded(|at| faded(at).min(Vec3::ONE)));
    let lashing = bar([SIDE + 0.02, RAIL + 0.06, BED_FRONT + 0.05], [SIDE + 0.02, RAIL - 0.1, BED_FRONT + 0.2], 0.007);
    let lashing = lashing.with(bar(
        [SIDE + 0.02, RAIL - 0.1, BED_FRONT + 0.2],
        [SIDE + 0.02, RAIL + 0.06, BED_FRONT + 0.35],
        0.007,
    ));
    body.matte(0xb8ac8c, row(&lashing, 14, [0.0, 0.0, 0.3]).paired());
    body.matte(0x57503e, slab([0.8, RAIL, END], [0.84, top - 0.12, END + 0.006]).paired());
    body.matte(0x5f5a49, profile(&rectangle([0.3, 2.0], [0.75, 2.35]), SIDE - 0.03, SIDE + 0.004));
}

fn frame(body: &mut Bodywork) {
    let rear = CHASSIS.axles[1];
    body.matte(FRAME, slab([0.36, 0.68, -2.8], [0.45, 0.9, END - 0.1]).paired());
    body.matte(FRAME, row(&slab([-1.08, 0.92, -1.1], [1.08, FLOOR, -1.0]), 7, [0.0, 0.0, 0.66]));
    let guard =
        [[-0.62, 0.6], [-0.42, 1.0], [0.42, 1.0], [0.62, 0.6], [0.64, 0.6], [0.43, 1.02], [-0.43, 1.02], [-0.64, 0.6]];
    body.matte(FRAME, profile(&guard.map(|[z, y]| [z + rear, y]), 0.62, 1.12).paired());
    body.matte(BLACK, slab([0.68, 0.22, rear + 0.62], [1.1, 0.62, rear + 0.635]).paired());
    body.matte(
        0x4b4d48,
        cushion([0.55, 0.48, -0.9], [1.08, 0.9, 0.2], 0.1).with(block([-1.08, 0.52, -0.6], [-0.6, 0.9, 0.1])),
    );
    body.matte(FRAME, slab([-1.05, 0.78, END - 0.1], [1.05, 0.94, END - 0.05]));
    for (colour, x) in [(RED, 0.8), (AMBER, 0.95)] {
        body.gloss(colour, dome([x, 0.86, END - 0.05], Vec3::Z, 0.06, 0.03).paired());
    }
}
