//! The small stores of a camp.

use glam::{Vec3, vec3};
use stage::machine::{CRATE_SIZE, Cable, Equipment, Painted};
use stage::model::{Model, Movement};

use super::bodywork::{BACK, BLACK, Bodywork, Coat, FRONT, OLIVE, SIDES, STEEL, TOP, hex_of, light};
use super::shapes::{bar, block, cushion, hoop, pipe, ring_of, row, slab, spun};
use crate::shaping::{Assembly, Mesh, tube};

const DUSTY: Coat = Coat { dirt: 0.5, splash: 0.3, ..Coat::PLAIN };

/// Standing on the origin, with its broad faces towards Z.
pub fn jerrycan() -> Mesh {
    let handle = pipe(&[[-0.08, 0.41, -0.05], [-0.07, 0.465, -0.05], [0.13, 0.465, -0.05], [0.15, 0.41, -0.05]], 0.009);
    let rib = |angle_deg: f32| {
        block([-0.17, -0.012, -0.088], [0.17, 0.012, 0.088]).turned(Vec3::Z, angle_deg).at(Vec3::Y * 0.21)
    };
    let can = cushion([-0.172, 0.0, -0.082], [0.172, 0.42, 0.082], 0.03);
    let spout = bar([-0.11, 0.39, 0.0], [-0.14, 0.45, 0.0], 0.03);
    [can, spout, row(&handle, 3, [0.0, 0.0, 0.05]), rib(52.0), rib(-52.0)].into_iter().collect()
}

pub fn lone_jerrycan(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    body.paint(jerrycan());
    body.finish(&Coat { paint: Coat::new(painted.paint, OLIVE).paint, ..DUSTY })
}

pub fn packing_crate(equipment: &Equipment) -> Model {
    let (mut body, [x, y, z]) = (Bodywork::default(), (CRATE_SIZE * vec3(0.5, 1.0, 0.5)).to_array());
    body.paint(block([-x + 0.02, 0.05, -z + 0.02], [x - 0.02, y - 0.02, z - 0.02]));
    body.paint(block([x - 0.16, 0.0, -z], [x - 0.07, y, z]).paired());
    body.matte(
        0xa0906a,
        pipe(&[[x - 0.03, 0.42, -0.1], [x + 0.015, 0.31, -0.08], [x + 0.015, 0.31, 0.08], [x - 0.03, 0.42, 0.1]], 0.01)
            .paired(),
    );
    body.metal(0x55534c, block([0.2, y - 0.16, -z + 0.005], [0.25, y - 0.04, z - 0.005]).paired());
    for plank in 1..5 {
        let (up, along) = (0.05 + 0.11 * plank as f32, -z + 0.14 * plank as f32);
        body.seam(&[FRONT, BACK, SIDES].concat(), &[[-x, up], [x, up]]);
        body.seam(TOP, &[[along, -x], [along, x]]);
    }
    body.letter(&[FRONT, BACK].concat(), 0xd6c47a, &equipment.lettering, [0.0, 0.325], [0.7, 0.09]);
    body.finish(&Coat {
        dirt: equipment.dirt,
        splash: 0.35,
        roughness: 0.85,
        texels: 512,
        ..Coat::new(equipment.paint, 0x4a4d38)
    })
}

pub fn cable_reel(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    let flange = spun(
        [0.17, 0.36, 0.0],
        Vec3::X,
        &[[0.0, 0.0], [0.3, 0.0], [0.3, 0.025], [0.27, 0.012], [0.07, 0.012], [0.06, 0.04], [0.0, 0.04]],
    );
    body.paint(flange.paired());
    body.matte(BLACK, row(&hoop([-0.155, 0.36, 0.0], Vec3::X, 0.21, 0.017), 11, [0.031, 0.0, 0.0]));
    let stand = pipe(
        &[[0.0, 0.015, -0.3], [0.23, 0.015, -0.3], [0.23, 0.42, 0.0], [0.23, 0.015, 0.3], [0.0, 0.015, 0.3]],
        0.014,
    );
    body.matte(
        0x2e3228,
        stand.paired().with(pipe(&[[-0.25, 0.36, 0.0], [0.28, 0.36, 0.0], [0.28, 0.5, 0.1], [0.38, 0.5, 0.1]], 0.012)),
    );
    body.finish(&Coat { paint: Coat::new(painted.paint, OLIVE).paint, ..DUSTY })
}

/// Two lamps on a tripod, which the setting lights.
pub fn floodlight(painted: &Painted) -> Model {
    let (mut body, colour) = (Bodywork::default(), hex_of(painted.paint, 0xa8821f));
    let leg = bar([0.0, 0.95, 0.0], [0.0, 0.0, 0.62], 0.015).with(bar([0.0, 0.4, 0.0], [0.0, 0.42, 0.34], 0.009));
    body.matte(colour, ring_of(&leg, 3, Vec3::Y).with(bar([0.0, 0.35, 0.0], [0.0, 1.6, 0.0], 0.024)));
    body.metal(STEEL, bar([0.0, 1.6, 0.0], [0.0, 2.5, 0.0], 0.016).with(bar([-0.3, 2.5, 0.0], [0.3, 2.5, 0.0], 0.014)));
    body.matte(
        BLACK,
        pipe(&[[0.0, 2.5, 0.03], [0.05, 1.7, 0.05], [0.02, 0.9, 0.04], [0.1, 0.012, 0.1], [0.0, 0.012, 0.3]], 0.007),
    );
    let aimed = |mesh: Mesh| mesh.turned(Vec3::X, -16.0).at(vec3(0.22, 2.65, 0.0)).paired();
    body.matte(colour, aimed(cushion([-0.18, -0.13, -0.07], [0.18, 0.13, 0.07], 0.02)));
    body.matte(BLACK, aimed(row(&slab([-0.14, -0.1, 0.06], [-0.13, 0.1, 0.1]), 8, [0.038, 0.0, 0.0])));
    let mut assembly = Assembly::default();
    body.fit(&DUSTY, Movement::Fixed, &mut assembly);
    light(aimed(slab([-0.155, -0.105, -0.074], [0.155, 0.105, -0.06])), 0xfff0d0, 9.0, &mut assembly);
    assembly.finish()
}

pub fn cable(cable: &Cable) -> Model {
    const RADIUS: f32 = 0.014;
    let mut path: Vec<Vec3> = cable.through.iter().map(|point| point.with_y(point.y.max(RADIUS))).collect();
    // Cutting each corner, again and again, leaves a slack curve.
    for _ in 0..3 {
        let cut = path.windows(2).flat_map(|ends| [0.25, 0.75].map(|share| ends[0].lerp(ends[1], share)));
        path = [path[0]].into_iter().chain(cut).chain([path[path.len() - 1]]).collect();
    }
    let mut body = Bodywork::default();
    body.matte(hex_of(cable.paint, BLACK), tube(&path, 6, true, |_| RADIUS));
    body.finish(&DUSTY)
}
