//! A four-door military utility vehicle with a slant back, after the M1025.

use glam::{Vec2, Vec3, vec3};
use stage::machine::{Chassis, Vehicle};
use stage::model::Model;

use super::{UNDERSIDE, Wheel, complete, utility_fittings};
use crate::machines::bodywork::{
    AMBER, BACK, BLACK, Bodywork, Coat, FRONT, OLIVE, Opening, RED, SIDES, TOP, View, WHITE,
};
use crate::machines::shapes::{
    bar, block, cabin, cushion, dome, hoop, hull, outline, pipe, profile, rectangle, rounded, row, slab,
};
use crate::shaping::{Mesh, beam};
use crate::texture::srgb;

const CHASSIS: Chassis = Chassis::UTILITY_VEHICLE;
const SIDE: f32 = CHASSIS.size.x / 2.0 - 0.02;
const END: f32 = CHASSIS.size.z / 2.0;
const ROOF: f32 = CHASSIS.size.y;
const WAIST: f32 = 1.19;
pub const LINING: u32 = 0x5e634f;

pub fn utility_vehicle(vehicle: &Vehicle) -> Model {
    let mut body = Bodywork::default();
    tub(&mut body);
    top(&mut body);
    doors(&mut body);
    nose(&mut body);
    tail(&mut body);
    utility_fittings::cab(&mut body);
    utility_fittings::turret(&mut body);
    utility_fittings::stowage(&mut body);
    body.running_gear(&CHASSIS, 0.6, 1.0);
    body.letter(SIDES, WHITE, &vehicle.lettering, [-0.24, 0.69], [0.7, 0.22]);
    body.letter(BACK, WHITE, &vehicle.lettering, [-0.17, 1.04], [0.7, 0.2]);
    body.letter(BACK, 0xc9bd94, &vehicle.plate, [-0.55, 0.665], [0.66, 0.08]);
    body.letter(FRONT, 0xc9bd94, &vehicle.plate, [0.0, 0.675], [0.9, 0.08]);
    let wheel = Wheel { width: 0.32, rim: 0.5, colour: srgb(0x2b2e26), lugs: 0.018, bolts: 8 };
    complete(body, vehicle, &CHASSIS, Coat { roughness: 0.72, ..Coat::new(vehicle.paint, OLIVE) }, &wheel)
}

/// From its Z, half width, bottom and top.
fn section([z, half, bottom, top]: [f32; 4]) -> (f32, Vec<Vec2>) {
    let shoulder = [[half, top - 0.05], [half - 0.015, top - 0.015], [half - 0.05, top]];
    (z, outline(&[[[half - 0.06, bottom], [half, bottom + 0.06]].as_slice(), &shoulder].concat()))
}

fn tub(body: &mut Bodywork) {
    let stations =
        [[-1.12, SIDE, 0.44, 0.98], [-0.86, SIDE, 0.44, 0.98], [-0.85, SIDE, 0.44, WAIST], [1.5, SIDE, 0.44, WAIST]];
    let rear = [[2.1, SIDE, 0.7, WAIST], [2.17, SIDE, 0.72, WAIST], [2.19, SIDE - 0.02, 0.74, WAIST - 0.02]];
    let mut tub = hull(stations.into_iter().chain(rear).map(section), 22.0);
    Opening { view: View::Top, outline: &outline(&rectangle([-0.76, -1.0], [1.0, 1.0])), beyond: 1.1 }.cut(&mut tub);
    body.wheel_arch(&mut tub, &outline(&[[0.94, 0.4], [2.26, 0.4], [1.98, 1.01], [1.2, 1.01]]), 0.6, 0.014);
    body.shell(tub, LINING);
    let stations =
        [[-2.2, 0.97, 0.8, 1.04], [-2.16, 1.03, 0.78, 1.08], [-1.95, SIDE, 0.78, 1.115], [-0.865, SIDE, 0.78, 1.18]];
    let mut bonnet = hull(stations.map(section), 22.0).scaled(vec3(1.004, 1.0, 1.0));
    body.wheel_arch(&mut bonnet, &outline(&[[-2.4, 0.5], [-1.02, 0.5], [-1.28, 1.01], [-2.04, 1.01]]), 0.6, 0.014);
    body.paint(bonnet);
    body.seam(SIDES, &[[-1.25, 0.98], [-0.86, 0.98], [-0.86, WAIST]]);
    body.rivets(SIDES, &[[-0.8, 1.12], [-0.8, 0.53], [0.95, 0.53]]);
    body.rivets(SIDES, &[[1.1, 1.1], [2.12, 1.1], [2.12, 0.8]]);
    body.gloss(AMBER, block([SIDE - 0.01, 1.03, -1.98], [SIDE + 0.016, 1.07, -1.88]).paired());
    body.gloss(RED, block([SIDE - 0.01, 1.0, 2.03], [SIDE + 0.014, 1.045, 2.13]).paired());
    body.matte(BLACK, dome([SIDE, 1.04, 1.12], Vec3::X, 0.05, 0.025));
    body.inside(UNDERSIDE, slab([0.3, 0.38, -2.0], [0.42, 0.6, 2.1]).paired());
}

fn top(body: &mut Bodywork) {
    let foot = [[WAIST - 0.01, -0.8, 2.16, SIDE - 0.02], [WAIST + 0.05, -0.795, 2.14, SIDE - 0.022]];
    let head = [[ROOF - 0.06, -0.74, 1.08, 0.985], [ROOF - 0.02, -0.725, 1.0, 0.97], [ROOF, -0.68, 0.92, 0.92]];
    let mut skin = cabin(&[foot.as_slice(), &head].concat(), 0.04, 0.0, 18.0);
    for [left, right] in [[-0.92, -0.045], [0.045, 0.92]] {
        body.window(&mut skin, FRONT, &rounded(&rectangle([left, 1.28], [right, 1.73]), 0.04), 0.6);
    }
    for [front, back] in [[-0.59, 0.1], [0.36, 0.92]] {
        body.window(&mut skin, SIDES, &rounded(&rectangle([front, 1.29], [back, 1.68]), 0.05), 0.9);
    }
    body.shell(skin, LINING);
    body.inside(LINING, slab([-1.0, 0.5, 1.0], [1.0, 1.25, 1.03]));
    // The boot's lid lies on the slope.
    let on_slope = |x: f32, share: f32| vec3(x, ROOF - 0.06, 1.08).lerp(vec3(x, WAIST + 0.05, 2.14), share);
    body.paint(beam(on_slope(0.0, 0.06), on_slope(0.0, 0.95), 1.66, 0.035));
    body.paint(row(&beam(on_slope(-0.6, 0.14), on_slope(-0.6, 0.88), 0.06, 0.07), 4, [0.4, 0.0, 0.0]));
    body.matte(BLACK, beam(on_slope(0.55, 0.0), on_slope(0.55, 0.1), 0.1, 0.06).paired());
    body.rivets(SIDES, &[[1.1, 1.25], [1.1, 1.68], [1.95, 1.27], [1.1, 1.25]]);
    body.rivets(TOP, &[[-0.62, -0.86], [0.86, -0.86], [0.86, 0.86], [-0.62, 0.86], [-0.62, -0.86]]);
    let wiper = bar([0.45, 1.76, -0.77], [0.62, 1.715, -0.775], 0.005).with(bar(
        [0.48, 1.725, -0.77],
        [0.82, 1.71, -0.775],
        0.006,
    ));
    body.matte(BLACK, wiper.paired());
    body.mirrors([SIDE, 1.24, -0.74], [1.24, 1.46, -0.74], [0.15, 0.3]);
}

fn doors(body: &mut Bodywork) {
    let front = [[-0.68, 0.56], [0.19, 0.56], [0.19, 1.75], [-0.66, 1.75]];
    let rear = [[0.28, 0.56], [0.85, 0.56], [1.01, 0.92], [1.01, 1.75], [0.28, 1.75]];
    for corners in [front.as_slice(), &rear] {
        body.hatch(SIDES, &rounded(corners, 0.05));
        let (hinge, latch) = (corners[0][0], corners[2][0]);
        let lower: Vec<[f32; 2]> = corners.iter().map(|&[z, y]| [z, y.min(1.235)]).collect();
        body.paint(profile(&lower, SIDE - 0.005, SIDE + 0.012).paired());
        let rib = |low: f32, high: f32| {
            let rib = cushion([-0.02, -0.03, -0.5], [0.02, 0.03, 0.5], 0.019);
            let (run, rise) = (latch - hinge - 0.24, high - low);
            let rib = rib.scaled(vec3(1.0, 1.0, run.hypot(rise))).turned(Vec3::X, -rise.atan2(run).to_degrees());
            rib.at(vec3(SIDE + 0.012, (low + high) / 2.0, (hinge + latch) / 2.0 - 0.02))
        };
        body.paint(rib(0.83, 1.16).with(rib(1.16, 0.83)).paired());
        let knuckle = block([SIDE, 0.72, hinge - 0.06], [SIDE + 0.03, 0.79, hinge + 0.07]);
        body.paint(row(&knuckle, 2, [0.0, 0.38, 0.0]).paired());
        body.matte(BLACK, block([SIDE, 0.96, latch - 0.14], [SIDE + 0.028, 1.06, latch - 0.04]).paired());
    }
}

fn nose(body: &mut Bodywork) {
    let slope = |mesh: Mesh| mesh.each(|vertex| vertex.position.y += 0.06 * (vertex.position.z + 1.5));
    body.paint(slope(cushion([-0.5, 1.1, -2.05], [0.5, 1.18, -0.9], 0.035)));
    body.matte(BLACK, slope(slab([-0.36, 1.17, -1.92], [0.36, 1.183, -1.42])));
    body.paint(slope(row(&slab([-0.37, 1.18, -1.92], [0.37, 1.195, -1.885]), 8, [0.0, 0.0, 0.067])));
    body.matte(BLACK, hoop([0.43, 1.2, -1.75], Vec3::X, 0.05, 0.011).paired());
    body.matte(
        BLACK,
        bar([0.9, 1.15, -0.97], [0.9, 1.24, -0.97], 0.06).with(dome([0.9, 1.24, -0.97], Vec3::Y, 0.095, 0.045)),
    );
    body.matte(BLACK, block([SIDE - 0.01, 0.9, -1.08], [SIDE + 0.025, 1.08, -1.04]).paired());
    body.matte(BLACK, row(&cushion([-0.36, 0.83, -2.206], [-0.305, 1.01, -2.17], 0.012), 8, [0.095, 0.0, 0.0]));
    body.round_headlamps([0.53, 0.92, -2.205], 0.085);
    body.matte(BLACK, block([0.78, 0.93, -2.215], [0.92, 1.03, -2.15]).paired());
    body.gloss(AMBER, dome([0.85, 0.99, -2.215], Vec3::NEG_Z, 0.032, 0.015).paired());
    body.paint(block([-0.8, 0.61, -END], [0.8, 0.74, -2.16]));
    let guard = pipe(&[[0.0, 1.1, -2.27], [0.7, 1.1, -2.27], [0.7, 0.72, -2.26]], 0.022);
    body.matte(0x272a24, guard.with(bar([0.39, 0.72, -2.26], [0.39, 1.1, -2.27], 0.018)).paired());
    body.inside(
        UNDERSIDE,
        slab([0.55, 0.6, -1.3], [1.0, 1.0, -1.1]).with(bar([0.5, 0.9, -1.72], [0.75, 0.45, -1.72], 0.07)).paired(),
    );
    body.inside(UNDERSIDE, profile(&[[-2.18, 0.8], [-2.18, 0.62], [-1.9, 0.42], [-1.9, 0.8]], -0.55, 0.55));
    body.matte(BLACK, hoop([0.56, 0.64, -END - 0.02], Vec3::X, 0.045, 0.012).paired());
}

fn tail(body: &mut Bodywork) {
    body.paint(block([-0.66, 0.76, 2.17], [0.66, 1.17, 2.215]));
    body.paint(block([-0.6, 0.82, 2.2], [0.6, 0.87, 2.235]));
    body.rivets(BACK, &[[-0.62, 0.93], [0.62, 0.93]]);
    body.matte(BLACK, block([0.62, 1.08, 2.19], [0.72, 1.12, 2.235]).paired());
    body.paint(block([-0.98, 0.6, 2.14], [0.98, 0.73, END]));
    body.matte(BLACK, cushion([0.79, 0.79, 2.17], [0.97, 0.95, 2.23], 0.025).paired());
    body.gloss(RED, dome([0.88, 0.885, 2.23], Vec3::Z, 0.052, 0.02).paired());
    body.matte(
        BLACK,
        hoop([0.0, 0.63, END + 0.05], Vec3::X, 0.05, 0.02).with(hoop([0.9, 0.59, END], Vec3::X, 0.045, 0.012).paired()),
    );
    body.matte(BLACK, slab([0.72, 0.3, 2.12], [1.05, 0.68, 2.13]).paired());
}
