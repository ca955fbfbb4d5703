//! A twin-engined utility helicopter, after the UH-60. Its origin is under the mast.

mod fittings;
mod rotors;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use stage::machine::{Aircraft, HELICOPTER_STATIONS, HELICOPTER_WIDTH};
use stage::model::{Model, Movement};

use super::bodywork::{BLACK, Bodywork, Coat, FRONT, Opening, RED, SIDES, TOP, View, WHITE};
use super::shapes::{hull, outline, rectangle, rounded, spun};
use crate::shaping::{Assembly, Mesh, loft};

const NOSE: f32 = HELICOPTER_STATIONS[0];
const WAIST: f32 = HELICOPTER_STATIONS[1];
const TAIL: f32 = HELICOPTER_STATIONS[2];
const SIDE: f32 = HELICOPTER_WIDTH / 2.0;
const FLOOR: f32 = 0.68;
const LINING: u32 = 0x55585a;
const DOOR: [[f32; 2]; 4] = [[-0.55, FLOOR], [1.2, FLOOR], [1.2, 2.04], [-0.55, 2.04]];
const DOOR_TRAVEL: f32 = 1.6;

pub fn build(aircraft: &Aircraft) -> Model {
    let mut body = Bodywork::default();
    fuselage(&mut body);
    if aircraft.doors_open {
        for view in [View::Left, View::Right] {
            let slide = Affine3A::from_translation(view.towards_viewer() * 0.06 + Vec3::Z * DOOR_TRAVEL);
            body.open(Opening { view, outline: &outline(&DOOR), beyond: 0.8 }, slide);
        }
    }
    let door_shift = if aircraft.doors_open { DOOR_TRAVEL } else { 0.0 };
    body.hatch(SIDES, &rounded(&DOOR.map(|[z, y]| [z + door_shift, y]), 0.08));
    engines(&mut body);
    tail(&mut body);
    fittings::undercarriage(&mut body);
    fittings::cabin(&mut body);
    fittings::aerials(&mut body);
    body.letter(SIDES, 0x121311, &aircraft.lettering, [5.6, 1.33], [3.0, 0.26]);
    if aircraft.red_crosses {
        red_cross(&mut body, SIDES, [0.32 + door_shift, 1.02], 0.6);
        red_cross(&mut body, TOP, [-3.92, 0.0], 0.62);
        red_cross(&mut body, TOP, [2.7, 0.0], 0.7);
    }
    let coat = Coat { dirt: aircraft.dirt * 0.6, roughness: 0.52, texels: 1280, ..Coat::new(aircraft.paint, 0x33372e) };
    let mut assembly = Assembly::default();
    body.fit(&coat, Movement::Fixed, &mut assembly);
    rotors::fit(&coat, &mut assembly);
    assembly.finish()
}

/// A rounded box, from its Z, half width, bottom, top, and how square it is: 2 is an ellipse.
fn section([z, half, bottom, top, power]: [f32; 5]) -> (f32, Vec<Vec2>) {
    const POINTS: usize = 16;
    let point = |step: usize| {
        let round = Vec2::from_angle(std::f32::consts::PI * ((step as f32 + 0.5) / POINTS as f32 - 0.5));
        let squared = round / (round.x.abs().powf(power) + round.y.abs().powf(power)).powf(1.0 / power);
        // The sides lean in towards the roof.
        vec2(
            half * squared.x * (1.0 - 0.1 * squared.y.max(0.0).powi(2)),
            (top + bottom + (top - bottom) * squared.y) / 2.0,
        )
    };
    (z, (0..POINTS).map(point).collect())
}

fn fuselage(body: &mut Bodywork) {
    let stations = [
        [NOSE, 0.16, 0.95, 1.1, 2.0],
        [-4.53, 0.42, 0.8, 1.24, 2.3],
        [-4.3, 0.66, 0.66, 1.38, 2.6],
        [-3.9, 0.87, 0.56, 1.5, 3.0],
        [-3.45, 1.01, 0.51, 1.6, 3.3],
        [-3.1, 1.08, 0.49, 1.93, 3.5],
        [-2.75, 1.13, 0.48, 2.19, 3.8],
        [-2.35, 1.16, 0.47, 2.29, 4.3],
        [-1.5, SIDE, 0.46, 2.3, 5.0],
        [1.25, SIDE, 0.46, 2.3, 5.0],
        [2.1, 1.1, 0.5, 2.3, 4.2],
        [WAIST, 0.84, 0.6, 2.24, 3.2],
        [3.7, 0.58, 0.7, 2.1, 2.7],
        [4.4, 0.45, 0.77, 1.97, 2.5],
        [6.5, 0.34, 0.84, 1.76, 2.4],
        [8.4, 0.22, 0.97, 1.62, 2.3],
        [9.3, 0.1, 1.25, 1.6, 2.0],
    ];
    let mut skin = hull(stations.map(section), 50.0);
    body.window(&mut skin, FRONT, &rounded(&[[-0.26, 1.64], [0.26, 1.64], [0.24, 2.15], [-0.24, 2.15]], 0.05), 2.7);
    for side in [-1.0, 1.0] {
        let screen = [[0.33, 1.62], [0.94, 1.5], [0.82, 2.03], [0.31, 2.14]].map(|[x, y]| [x * side, y]);
        body.window(&mut skin, FRONT, &rounded(&screen, 0.07), 2.7);
        body.window(&mut skin, TOP, &rounded(&rectangle([-2.62, 0.3 * side], [-2.1, 0.75 * side]), 0.08), 2.0);
    }
    body.window(
        &mut skin,
        SIDES,
        &rounded(&[[-3.05, 1.3], [-2.08, 1.33], [-2.08, 1.98], [-2.62, 1.98], [-3.05, 1.55]], 0.08),
        0.9,
    );
    body.window(&mut skin, SIDES, &rounded(&[[-4.05, 0.82], [-3.35, 0.76], [-3.35, 1.16], [-3.9, 1.1]], 0.1), 0.5);
    for [front, back] in [[-1.65, -1.28], [-1.22, -0.85], [-0.35, 0.24], [0.4, 1.0]] {
        body.window(&mut skin, SIDES, &rounded(&rectangle([front, 1.36], [back, 1.9]), 0.08), 0.9);
    }
    body.shell(skin, LINING);
    body.hatch(SIDES, &rounded(&[[-3.15, 0.74], [-1.98, 0.74], [-1.98, 2.05], [-2.65, 2.05], [-3.15, 1.56]], 0.08));
    body.hatch(TOP, &rounded(&[[-4.35, -0.4], [-3.52, -0.58], [-3.52, 0.58], [-4.35, 0.4]], 0.1));
    for z in [-1.85, -0.7, 3.0, 3.7, 4.4, 5.3, 6.2, 7.1, 7.9] {
        body.seam(SIDES, &[[z, 0.4], [z, 2.3]]);
        body.rivets(SIDES, &[[z + 0.07, 0.4], [z + 0.07, 2.3]]);
    }
    body.seam(SIDES, &[[-0.6, 2.1], [3.0, 2.1]]);
    body.seam(SIDES, &[[3.0, 1.75], [8.3, 1.5]]);
}

fn engines(body: &mut Bodywork) {
    let stations = [
        [-2.15, 0.2, 2.15, 2.32, 2.5],
        [-1.8, 0.45, 2.1, 2.6, 3.0],
        [-1.0, 0.58, 2.1, 2.82, 3.5],
        [0.0, 0.62, 2.1, 2.92, 3.5],
        [1.8, 0.6, 2.1, 2.88, 3.5],
        [3.1, 0.46, 2.0, 2.62, 3.0],
        [4.3, 0.16, 1.8, 2.1, 2.4],
        [8.2, 0.11, 1.5, 1.76, 2.4],
    ];
    body.paint(hull(stations.map(section), 50.0));
    let cowl = [[0.2, 0.12], [0.23, 0.0], [0.29, 0.02], [0.35, 0.25], [0.37, 0.8], [0.36, 1.7], [0.3, 2.1]];
    body.paint(spun([0.76, 2.52, -0.15], Vec3::Z, &cowl).paired());
    body.matte(BLACK, spun([0.76, 2.52, -0.15], Vec3::Z, &[[0.0, 0.1], [0.22, 0.1]]).paired());
    body.paint(spun([0.76, 2.52, -0.5], Vec3::Z, &[[0.0, 0.0], [0.08, 0.05], [0.13, 0.22], [0.13, 0.5]]).paired());
    let (outlet, away) = ([0.74, 2.52, 1.75], vec3(0.26, -0.02, 1.0));
    body.paint(spun(outlet, away, &[[0.3, 0.0], [0.38, 0.25], [0.37, 0.9], [0.33, 1.15]]).paired());
    body.matte(0x151413, spun(outlet, away, &[[0.33, 1.15], [0.3, 1.16], [0.28, 0.8], [0.0, 0.8]]).paired());
    for z in [0.15, 0.95, 1.7] {
        body.seam(SIDES, &[[z, 2.2], [z, 2.9]]);
        body.seam(TOP, &[[z, -1.1], [z, 1.1]]);
    }
    body.stripe(SIDES, 0x1c1e1a, &[[-1.3, 2.5], [-0.9, 2.54]], 0.16);
}

/// A ring about a chord, with its thickness across.
fn aerofoil(leading: Vec3, trailing: Vec3, across: Vec3) -> Vec<Vec3> {
    let upper = [[0.0, 0.0], [0.04, 0.27], [0.25, 0.5], [0.6, 0.38], [1.0, 0.03]];
    let round = upper.into_iter().chain(upper[1..].iter().rev().map(|&[along, out]| [along, -out]));
    round.map(|[along, out]| leading.lerp(trailing, along) + across * out).collect()
}

/// Along X, from the X, leading Z, trailing Z and thickness of each rib.
fn wing(ribs: &[[f32; 4]]) -> Mesh {
    let ring = |&[x, front, back, thick]: &[f32; 4]| aerofoil(vec3(x, 0.0, front), vec3(x, 0.0, back), Vec3::Y * thick);
    loft(&ribs.iter().map(ring).collect::<Vec<_>>(), true).smoothed(60.0)
}

fn tail(body: &mut Bodywork) {
    let fin = [
        [1.35, 7.7, 9.35, 0.3],
        [1.85, 8.3, 9.55, 0.3],
        [3.3, 9.35, 10.3, 0.26],
        [3.65, 9.6, 10.4, 0.28],
        [3.78, 9.85, 10.35, 0.1],
    ];
    body.paint(wing(&fin).turned(Vec3::Z, 90.0));
    let stabilator = [[-2.19, 9.75, TAIL - 0.12, 0.07], [0.0, 9.45, TAIL, 0.14], [2.19, 9.75, TAIL - 0.12, 0.07]];
    body.paint(wing(&stabilator).at(Vec3::Y * 1.62));
    body.seam(SIDES, &[[8.55, 1.7], [9.8, 3.4]]);
}

fn red_cross(body: &mut Bodywork, views: &[View], [along, up]: [f32; 2], size: f32) {
    let (half, arm) = (size / 2.0, size * 0.4);
    body.stripe(views, WHITE, &[[along - half, up], [along + half, up]], size);
    body.stripe(views, RED, &[[along - arm, up], [along + arm, up]], size * 0.27);
    body.stripe(views, RED, &[[along, up - arm], [along, up + arm]], size * 0.27);
}
