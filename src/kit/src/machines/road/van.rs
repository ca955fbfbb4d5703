//! A high-roofed broadcast van, with a dish and a mast.

use glam::{Vec3, vec3};
use stage::machine::{Chassis, Vehicle};
use stage::model::Model;

use super::{UNDERSIDE, Wheel, complete};
use crate::machines::bodywork::{AMBER, BACK, BLACK, Bodywork, Coat, FRONT, RED, SIDES, STEEL, TOP, View, WHITE};
use crate::machines::shapes::{arc, bar, block, cabin, cushion, pipe, rectangle, rounded, row, slab, spun};
use crate::shaping::tube;
use crate::texture::srgb;

const CHASSIS: Chassis = Chassis::VAN;
const SIDE: f32 = CHASSIS.size.x / 2.0;
const END: f32 = CHASSIS.size.z / 2.0;
const ROOF: f32 = CHASSIS.size.y;
const PLASTIC: u32 = 0x333436;
const LIVERY: u32 = 0x1b3468;

pub fn van(vehicle: &Vehicle) -> Model {
    let mut body = Bodywork::default();
    skin(&mut body);
    trim(&mut body, &vehicle.plate);
    aerials(&mut body);
    body.stripe(SIDES, LIVERY, &[[-2.1, 0.93], [END, 0.93]], 0.17);
    body.stripe(SIDES, RED, &[[-2.2, 0.8], [END, 0.8]], 0.04);
    body.letter(SIDES, LIVERY, &vehicle.lettering, [1.0, 1.53], [2.3, 0.42]);
    body.letter(BACK, LIVERY, &vehicle.lettering, [-0.22, 1.2], [1.05, 0.2]);
    body.letter(FRONT, LIVERY, &vehicle.lettering, [0.0, 2.09], [1.1, 0.13]);
    body.running_gear(&CHASSIS, 0.66, 0.8);
    let wheel = Wheel { width: 0.2, rim: 0.6, colour: srgb(0xb5b6b3), lugs: 0.0, bolts: 5 };
    complete(body, vehicle, &CHASSIS, Coat { roughness: 0.35, ..Coat::new(vehicle.paint, WHITE) }, &wheel)
}

fn skin(body: &mut Bodywork) {
    let plans = [
        [0.3, -2.34, 2.4, SIDE - 0.05],
        [0.44, -2.42, 2.44, SIDE - 0.01],
        [0.88, -2.42, 2.44, SIDE],
        [0.98, -2.35, 2.44, SIDE],
        [1.27, -1.76, 2.44, SIDE - 0.012],
        [1.31, -1.7, 2.44, SIDE - 0.025],
        [1.92, -1.12, 2.4, 0.87],
        [1.99, -1.02, 2.39, 0.855],
        [2.21, -0.78, 2.35, 0.81],
        [ROOF - 0.02, -0.6, 2.3, 0.74],
        [ROOF, -0.4, 2.2, 0.6],
    ];
    let mut skin = cabin(&plans, 0.13, 0.05, 40.0);
    for z in CHASSIS.axles {
        body.wheel_arch(&mut skin, &arc([z, 0.34], 0.42, [-15.0, 195.0], 14), 0.66, 0.02);
    }
    body.window(&mut skin, FRONT, &rounded(&[[-0.83, 1.33], [0.83, 1.33], [0.75, 1.89], [-0.75, 1.89]], 0.08), 1.0);
    body.window(&mut skin, SIDES, &rounded(&[[-1.5, 1.27], [-0.42, 1.32], [-0.42, 1.85], [-0.98, 1.85]], 0.06), 0.8);
    for [left, right] in [[-0.7, -0.07], [0.07, 0.7]] {
        body.window(&mut skin, BACK, &rounded(&rectangle([left, 1.42], [right, 1.85]), 0.06), 2.2);
    }
    body.shell(skin, 0x55565a);
    body.hatch(
        SIDES,
        &rounded(&[[-1.14, 0.42], [-0.33, 0.42], [-0.33, 1.92], [-1.0, 1.92], [-1.6, 1.27], [-1.6, 0.86]], 0.06),
    );
    body.hatch(&[View::Right], &rounded(&rectangle([-0.22, 0.42], [0.9, 1.92]), 0.06));
    body.hatch(BACK, &rounded(&[[-0.78, 0.56], [0.78, 0.56], [0.76, 1.95], [-0.76, 1.95]], 0.06));
    body.seam(BACK, &[[0.0, 0.56], [0.0, 1.95]]);
    body.hatch(TOP, &rounded(&[[-2.3, -0.72], [-1.8, -0.78], [-1.8, 0.78], [-2.3, 0.72]], 0.05));
    body.seam(SIDES, &[[-1.0, 1.98], [2.4, 1.98]]);
    body.inside(
        UNDERSIDE,
        slab([-0.66, 0.3, -2.3], [0.66, 0.5, 2.36]).with(slab([-0.9, 0.31, -1.15], [0.9, 0.4, 0.9])),
    );
    body.inside(
        PLASTIC,
        slab([-0.84, 0.4, -0.25], [0.84, 1.95, -0.22]).with(cushion([-0.9, 0.9, -1.72], [0.9, 1.3, -1.35], 0.06)),
    );
    body.steering_wheel([-0.46, 1.33, -1.2], vec3(0.0, 0.7, 0.7));
    for x in [-0.46, 0.46] {
        body.seat(0x4b5058, [x, 0.95, -0.78], 0.5);
    }
}

fn trim(body: &mut Bodywork, plate: &str) {
    body.matte(PLASTIC, cushion([-SIDE, 0.36, -END], [SIDE, 0.62, -2.06], 0.07));
    body.matte(PLASTIC, cushion([-SIDE, 0.36, 2.2], [SIDE, 0.53, END], 0.04));
    body.matte(PLASTIC, block([SIDE - 0.02, 0.56, -1.16], [SIDE + 0.01, 0.64, 0.92]).paired());
    body.matte(PLASTIC, block([SIDE - 0.02, 1.1, -0.56], [SIDE + 0.015, 1.15, -0.4]).paired());
    body.matte(UNDERSIDE, block([-0.45, 0.67, -2.43], [0.45, 0.89, -2.38]));
    body.matte(PLASTIC, row(&slab([-0.44, 0.7, -2.44], [0.44, 0.72, -2.41]), 4, [0.0, 0.047, 0.0]));
    body.square_headlamps([0.63, 0.785, -2.422], [0.3, 0.19]);
    body.gloss(AMBER, cushion([0.79, 0.69, -2.4], [0.93, 0.88, -2.25], 0.03).paired());
    for (colour, low, high) in [(RED, 0.66, 0.9), (AMBER, 0.905, 1.04)] {
        body.gloss(colour, block([0.8, low, 2.3], [0.92, high, 2.42]).paired());
    }
    body.matte(BLACK, row(&bar([-0.62, 1.32, -1.71], [-0.06, 1.4, -1.64], 0.008), 2, [0.7, 0.0, 0.0]));
    body.mirrors([SIDE - 0.03, 1.3, -1.36], [SIDE + 0.14, 1.44, -1.34], [0.15, 0.24]);
    body.number_plate(plate, [0.0, 0.48, -END - 0.006]);
    body.number_plate(plate, [-0.4, 0.72, 2.445]);
}

fn aerials(body: &mut Bodywork) {
    let rail = pipe(&[[0.66, 2.26, -0.4], [0.66, 2.42, -0.4], [0.66, 2.42, 2.15], [0.66, 2.26, 2.15]], 0.016).paired();
    let stile = pipe(&[[0.38, 0.6, 2.5], [0.38, 2.4, 2.46], [0.38, 2.4, 2.1]], 0.013);
    let rungs = row(&bar([0.38, 0.8, 2.495], [0.7, 0.8, 2.495], 0.011), 6, [0.0, 0.29, -0.006]);
    body.metal(STEEL, rail.with(row(&stile, 2, [0.32, 0.0, 0.0])).with(rungs));
    body.matte(
        0xb9b9b4,
        cushion([-0.3, ROOF, 0.1], [0.3, 2.5, 0.7], 0.04).with(bar([0.0, 2.45, 0.4], [0.0, 2.9, 0.45], 0.07)),
    );
    let bowl =
        [[0.0, -0.03], [0.3, 0.0], [0.55, 0.07], [0.72, 0.15], [0.71, 0.165], [0.54, 0.09], [0.3, 0.025], [0.0, 0.0]];
    let (centre, aim) = (vec3(0.0, 3.0, 0.5), vec3(0.25, 0.55, 0.8).normalize());
    body.matte(0xd8d7d2, spun(centre.into(), aim, &bowl));
    let (feed, rim) = (centre + aim * 0.7, aim.cross(Vec3::X).normalize() * -0.68);
    body.metal(STEEL, bar((centre + aim * 0.15 + rim).into(), feed.into(), 0.018));
    body.matte(PLASTIC, bar((feed - aim * 0.1).into(), (feed + aim * 0.08).into(), 0.05));
    for (top, radius) in [(2.9, 0.06), (3.7, 0.046), (4.5, 0.032)] {
        body.metal(STEEL, bar([-0.45, ROOF - 0.05, 1.9], [-0.45, top, 1.9], radius));
    }
    body.matte(
        WHITE,
        spun([-0.45, 4.55, 1.98], Vec3::NEG_Z, &[[0.0, 0.0], [0.1, 0.02], [0.2, 0.14], [0.19, 0.2], [0.0, 0.26]]),
    );
    let coil: Vec<Vec3> = (0..72)
        .map(|step| step as f32)
        .map(|step| vec3(-0.45 + 0.11 * (step * 0.8).cos(), 2.32 + step * 0.03, 1.9 + 0.11 * (step * 0.8).sin()))
        .collect();
    body.matte(RED, tube(&coil, 4, false, |_| 0.012));
}
