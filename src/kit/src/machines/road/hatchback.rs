//! A small three-door car of the 1980s.

use glam::{Affine3A, Vec2, Vec3, vec3};
use stage::machine::{Chassis, Vehicle};
use stage::model::Model;

use super::{UNDERSIDE, Wheel, complete};
use crate::machines::bodywork::{
    AMBER, BACK, BLACK, Bodywork, Coat, FRONT, Impact, Opening, RED, SIDES, STEEL, TOP, View, WHITE,
};
use crate::machines::shapes::{arc, bar, block, cabin, cushion, hull, outline, rectangle, rounded, row, slab};
use crate::texture::srgb;

const CHASSIS: Chassis = Chassis::HATCHBACK;
const SIDE: f32 = CHASSIS.size.x / 2.0;
const END: f32 = CHASSIS.size.z / 2.0;
const ROOF: f32 = CHASSIS.size.y;
const LINING: u32 = 0x4b4239;
const PLASTIC: u32 = 0x29292a;
const DOOR: [[f32; 2]; 5] = [[-0.6, 0.29], [0.43, 0.29], [0.43, 1.32], [-0.13, 1.32], [-0.6, 0.87]];

pub fn hatchback(vehicle: &Vehicle) -> Model {
    let mut body = Bodywork::default();
    lower_body(&mut body);
    greenhouse(&mut body);
    body.letter(SIDES, WHITE, &vehicle.lettering, [-0.08, 0.68], [0.8, 0.14]);
    if let Some(impact) = Impact::on(vehicle, &CHASSIS).filter(|impact| impact.damage > 0.5) {
        let side = impact.corner.x.signum();
        let (view, hinge) = (if side < 0.0 { View::Left } else { View::Right }, vec3(side * SIDE, 0.0, DOOR[0][0]));
        let swing = Affine3A::from_rotation_y(side * 0.55) * Affine3A::from_translation(-hinge);
        body.open(Opening { view, outline: &outline(&DOOR), beyond: 0.56 }, Affine3A::from_translation(hinge) * swing);
    }
    ends(&mut body, &vehicle.plate);
    interior(&mut body);
    body.running_gear(&CHASSIS, 0.5, 0.62);
    let wheel = Wheel { width: 0.155, rim: 0.63, colour: srgb(0x8e8e8a), lugs: 0.0, bolts: 4 };
    complete(body, vehicle, &CHASSIS, Coat { roughness: 0.33, ..Coat::new(vehicle.paint, 0xc9c2a4) }, &wheel)
}

/// From its Z, half width, bottom and top.
fn section([z, half, bottom, top]: [f32; 4]) -> (f32, Vec<Vec2>) {
    let flank = [[half - 0.08, bottom], [half - 0.025, bottom + 0.07], [half, 0.55], [half - 0.004, top - 0.115]];
    let shoulder =
        [[half - 0.018, top - 0.1], [half - 0.03, top - 0.035], [half - 0.05, top - 0.008], [half - 0.1, top]];
    (z, outline(&[flank.as_slice(), &shoulder, &[[0.25, top + 0.018]]].concat()))
}

fn lower_body(body: &mut Bodywork) {
    let front =
        [[-1.67, 0.7, 0.33, 0.7], [-1.63, 0.74, 0.28, 0.725], [-1.3, 0.765, 0.23, 0.785], [-0.7, SIDE, 0.21, 0.86]];
    let rear = [[0.4, SIDE, 0.21, 0.865], [1.3, SIDE, 0.22, 0.875], [1.62, 0.75, 0.3, 0.875], [1.67, 0.71, 0.35, 0.85]];
    let mut skin = hull(front.into_iter().chain(rear).map(section), 38.0);
    Opening { view: View::Top, outline: &outline(&rectangle([-0.64, -0.69], [1.52, 0.69])), beyond: 0.8 }
        .cut(&mut skin);
    for z in CHASSIS.axles {
        body.wheel_arch(&mut skin, &arc([z, 0.27], 0.345, [-20.0, 200.0], 14), 0.5, 0.016);
    }
    body.shell(skin, LINING);
    body.hatch(SIDES, &rounded(&DOOR, 0.05));
    body.hatch(TOP, &rounded(&[[-1.64, -0.6], [-0.76, -0.64], [-0.76, 0.64], [-1.64, 0.6]], 0.04));
    body.hatch(&[View::Right], &rounded(&rectangle([1.3, 0.66], [1.43, 0.76]), 0.02));
    body.matte(PLASTIC, block([SIDE - 0.01, 0.51, -0.68], [SIDE + 0.012, 0.555, 0.72]).paired());
    body.matte(PLASTIC, block([SIDE - 0.02, 0.755, 0.24], [SIDE + 0.004, 0.79, 0.38]).paired());
    body.gloss(AMBER, block([SIDE - 0.02, 0.65, -0.8], [SIDE + 0.008, 0.68, -0.74]).paired());
}

fn greenhouse(body: &mut Bodywork) {
    let glass =
        [[0.85, -0.74, 1.65, 0.73], [0.9, -0.69, 1.62, 0.718], [1.12, -0.45, 1.43, 0.668], [1.32, -0.22, 1.24, 0.605]];
    let roof = [[1.36, -0.13, 1.17, 0.565], [ROOF - 0.01, 0.0, 1.05, 0.46], [ROOF, 0.25, 0.8, 0.25]];
    let mut skin = cabin(&[glass.as_slice(), &roof].concat(), 0.07, 0.05, 45.0);
    body.window(
        &mut skin,
        FRONT,
        &rounded(&[[-0.645, 0.91], [0.645, 0.91], [0.535, 1.305], [-0.535, 1.305]], 0.06),
        0.15,
    );
    body.window(&mut skin, BACK, &rounded(&[[-0.57, 0.97], [0.57, 0.97], [0.49, 1.29], [-0.49, 1.29]], 0.06), 1.1);
    body.window(&mut skin, SIDES, &rounded(&[[-0.53, 0.9], [0.385, 0.9], [0.385, 1.285], [-0.12, 1.285]], 0.035), 0.55);
    body.window(&mut skin, SIDES, &rounded(&[[0.48, 0.9], [1.27, 0.92], [1.0, 1.285], [0.48, 1.285]], 0.05), 0.55);
    body.shell(skin, 0x8a8373);
    body.hatch(
        BACK,
        &rounded(&[[-0.46, 0.56], [0.46, 0.56], [0.63, 0.9], [0.53, 1.33], [-0.53, 1.33], [-0.63, 0.9]], 0.04),
    );
    body.matte(PLASTIC, bar([0.6, 1.335, -0.12], [0.6, 1.335, 1.12], 0.009).paired());
    body.matte(PLASTIC, row(&bar([-0.45, 0.9, -0.7], [-0.05, 0.96, -0.65], 0.007), 2, [0.52, 0.0, 0.0]));
    body.metal(STEEL, bar([0.0, 1.37, -0.08], [0.0, 1.8, 0.25], 0.004));
    body.mirrors([0.72, 0.91, -0.44], [0.84, 0.95, -0.42], [0.15, 0.095]);
}

fn ends(body: &mut Bodywork, plate: &str) {
    let bumper = |end: f32| {
        let sides = cushion([SIDE - 0.07, 0.37, end * 0.81], [SIDE + 0.006, 0.5, end * 0.97], 0.025).paired();
        sides.with(cushion([-SIDE + 0.01, 0.37, end * 0.92], [SIDE - 0.01, 0.5, end], 0.035))
    };
    body.matte(PLASTIC, bumper(END).with(bumper(-END)));
    body.matte(UNDERSIDE, block([-0.66, 0.52, -1.68], [0.66, 0.69, -1.64]));
    body.matte(0x3c3c3c, row(&slab([-0.33, 0.54, -1.692], [0.33, 0.552, -1.67]), 5, [0.0, 0.03, 0.0]));
    body.square_headlamps([0.465, 0.607, -1.693], [0.23, 0.135]);
    body.gloss(AMBER, block([0.59, 0.54, -1.69], [0.7, 0.675, -1.62]).paired());
    for (colour, low, high) in [(RED, 0.56, 0.66), (WHITE, 0.665, 0.7), (AMBER, 0.705, 0.77)] {
        body.gloss(colour, block([0.5, low, 1.63], [0.69, high, 1.685]).paired());
    }
    body.number_plate(plate, [0.0, 0.43, -END - 0.006]);
    body.number_plate(plate, [0.0, 0.68, 1.68]);
    body.matte(0x4a3527, bar([-0.4, 0.26, 1.3], [-0.42, 0.26, 1.73], 0.022));
    body.matte(BLACK, slab([0.57, 0.11, 1.44], [0.75, 0.32, 1.45]).paired());
}

fn interior(body: &mut Bodywork) {
    body.inside(PLASTIC, cushion([-0.69, 0.66, -0.7], [0.69, 0.88, -0.42], 0.05));
    body.inside(PLASTIC, cushion([-0.52, 0.84, -0.56], [-0.14, 0.94, -0.4], 0.03));
    body.inside(
        UNDERSIDE,
        slab([-0.68, 0.23, -0.7], [0.68, 0.27, 0.72]).with(slab([-0.68, 0.25, -0.7], [0.68, 0.7, -0.66])),
    );
    body.inside(PLASTIC, slab([-0.68, 0.83, 1.05], [0.68, 0.85, 1.56]));
    body.steering_wheel([-0.33, 0.85, -0.26], Vec3::new(0.0, 0.45, 0.89));
    for x in [-0.33, 0.33] {
        body.seat(0x7a6448, [x, 0.47, 0.05], 0.47);
    }
    body.inside(
        0x7a6448,
        cushion([-0.66, 0.45, 0.9], [0.66, 0.93, 1.05], 0.05).with(cushion([-0.6, 0.3, 0.55], [0.6, 0.5, 0.95], 0.05)),
    );
    body.inside(PLASTIC, block([-0.1, 1.2, -0.24], [0.1, 1.26, -0.22]));
}
