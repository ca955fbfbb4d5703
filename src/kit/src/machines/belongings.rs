//! Everyday things that can be fetched and handed over. Each stands on its origin, and what is long lies along X, so
//! that it is carried across the arms.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use stage::machine::Painted;
use stage::model::{Model, Movement};

use super::bodywork::{BLACK, Bodywork, Coat, STEEL, WHITE, hex_of, light};
use super::shapes::{bar, block, cushion, hoop, pipe, ring_of, slab, spun};
use crate::set::surfaces::fabric::TIMBER;
use crate::shaping::{Assembly, Mesh, beam, ellipsoid, tube};

const ORIGIN: [f32; 3] = [0.0; 3];
const GOLD: u32 = 0xd0a640;

/// Half a ring over the origin, between two points on X.
fn handle(y: f32, half: f32, rise: f32, thickness: f32) -> Mesh {
    let points = (0..=12).map(|step| (PI * step as f32 / 12.0).sin_cos());
    tube(&points.map(|(sin, cos)| vec3(cos * half, y + sin * rise, 0.0)).collect::<Vec<_>>(), 6, true, |_| thickness)
}

pub fn plank(painted: &Painted) -> Model {
    let (mut assembly, colour) = (Assembly::default(), painted.paint.map_or([214, 180, 128], |colour| colour.0));
    assembly.add(&TIMBER, beam(vec3(-1.2, 0.025, 0.0), vec3(1.2, 0.025, 0.0), 0.32, 0.05).tinted(colour));
    assembly.finish()
}

/// A storm lantern, which the setting lights.
pub fn lantern(painted: &Painted) -> Model {
    let (mut body, colour) = (Bodywork::default(), hex_of(painted.paint, 0x8e2a20));
    body.gloss(
        colour,
        spun(ORIGIN, Vec3::Y, &[[0.085, 0.0], [0.08, 0.05], [0.04, 0.075], [0.045, 0.095], [0.0, 0.095]]),
    );
    body.gloss(
        colour,
        spun(ORIGIN, Vec3::Y, &[[0.0, 0.22], [0.055, 0.22], [0.03, 0.25], [0.03, 0.29], [0.045, 0.295], [0.0, 0.315]]),
    );
    body.gloss(
        colour,
        pipe(&[[0.07, 0.04, 0.0], [0.088, 0.1, 0.0], [0.085, 0.25, 0.0], [0.025, 0.275, 0.0]], 0.009).paired(),
    );
    body.metal(STEEL, handle(0.25, 0.088, 0.15, 0.003).with(hoop([0.0, 0.15, 0.0], Vec3::Y, 0.064, 0.002)));
    let mut assembly = Assembly::default();
    body.fit(&Coat::PLAIN, Movement::Fixed, &mut assembly);
    let globe = spun(ORIGIN, Vec3::Y, &[[0.04, 0.095], [0.058, 0.125], [0.06, 0.16], [0.042, 0.22]]);
    light(globe, 0xffe2b0, 4.0, &mut assembly);
    assembly.finish()
}

/// A can with a long spout.
pub fn oiler(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    let can = spun(ORIGIN, Vec3::Y, &[[0.088, 0.0], [0.085, 0.17], [0.03, 0.235], [0.03, 0.25], [0.0, 0.25]]);
    body.gloss(hex_of(painted.paint, 0x2f6a44), can);
    body.matte(0xd8c890, spun(ORIGIN, Vec3::Y, &[[0.089, 0.055], [0.088, 0.125]]));
    let spout = [vec3(0.06, 0.1, 0.0), vec3(0.16, 0.24, 0.0), vec3(0.22, 0.31, 0.0), vec3(0.26, 0.32, 0.0)];
    body.metal(
        GOLD,
        tube(&spout, 8, true, |share| 0.018 - 0.013 * share).with(bar([0.0, 0.25, 0.0], [0.0, 0.27, 0.0], 0.034)),
    );
    body.matte(BLACK, pipe(&[[-0.04, 0.22, 0.0], [-0.15, 0.21, 0.0], [-0.15, 0.07, 0.0], [-0.08, 0.05, 0.0]], 0.008));
    body.finish(&Coat::PLAIN)
}

/// A case with a white cross on green.
pub fn first_aid(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    body.gloss(hex_of(painted.paint, 0x1f7a48), cushion([-0.2, 0.0, -0.11], [0.2, 0.25, 0.11], 0.018));
    let arm = |x: f32, y: f32| slab([-x, 0.105 - y, -0.112], [x, 0.105 + y, 0.112]);
    body.matte(WHITE, arm(0.07, 0.023).with(arm(0.023, 0.07)));
    body.matte(BLACK, slab([-0.201, 0.196, -0.111], [0.201, 0.2, 0.111]).with(handle(0.245, 0.07, 0.05, 0.009)));
    body.metal(STEEL, block([0.12, 0.17, -0.118], [0.15, 0.22, 0.118]).paired());
    body.finish(&Coat::PLAIN)
}

/// A pouch on a drawstring, with some coins beside it.
pub fn purse(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    let profile = [[0.04, 0.0], [0.075, 0.02], [0.085, 0.055], [0.065, 0.1], [0.024, 0.135], [0.05, 0.18], [0.0, 0.15]];
    let gathered = spun(ORIGIN, Vec3::Y, &profile).each(|vertex| {
        let pleat = (vertex.position.z.atan2(vertex.position.x) * 7.0).cos() * vertex.position.y;
        vertex.position *= Vec3::splat(1.0 + pleat).with_y(1.0);
    });
    body.matte(hex_of(painted.paint, 0x7a2e34), gathered);
    let string = pipe(&[[0.0, 0.135, -0.025], [0.02, 0.11, -0.07], [0.025, 0.06, -0.092]], 0.003).paired();
    body.matte(0xd8c890, string.with(hoop([0.0, 0.135, 0.0], Vec3::Y, 0.028, 0.005)));
    for (x, z, height) in [(0.115, -0.03, 0.016), (0.1, 0.04, 0.008), (-0.11, -0.02, 0.004)] {
        body.metal(GOLD, bar([x, 0.0, z], [x, height, z], 0.018));
    }
    body.finish(&Coat::PLAIN)
}

/// Of wicker, with loaves in it.
pub fn basket(painted: &Painted) -> Model {
    let (mut body, wicker) = (Bodywork::default(), hex_of(painted.paint, 0xa8824c));
    let oval = |mesh: Mesh| mesh.scaled(vec3(1.0, 1.0, 0.72));
    for round in 0..8 {
        let rods = hoop([0.0, 0.01 + 0.018 * round as f32, 0.0], Vec3::Y, 0.16 + 0.008 * round as f32, 0.011);
        body.matte(wicker, oval(rods).shaded(|_| Vec3::splat(if round % 2 == 0 { 0.82 } else { 1.0 })));
    }
    let stakes = ring_of(&bar([0.168, 0.0, 0.0], [0.226, 0.14, 0.0], 0.005), 18, Vec3::Y);
    body.matte(wicker, oval(stakes).with(handle(0.13, 0.215, 0.2, 0.01)));
    body.matte(WHITE, oval(spun(ORIGIN, Vec3::Y, &[[0.15, 0.0], [0.205, 0.13], [0.0, 0.1]])));
    for (x, z, yaw_deg, tilt_deg) in [(-0.03, -0.055, 8.0, 6.0), (0.05, 0.055, -6.0, 14.0), (-0.06, 0.02, 20.0, -24.0)]
    {
        let score = |x: f32| ellipsoid(vec3(0.018, 0.03, 0.07), 8).turned(Vec3::Y, 30.0).at(vec3(x, 0.033, 0.0));
        let laid = |mesh: Mesh| mesh.turned(Vec3::Z, tilt_deg).turned(Vec3::Y, yaw_deg).at(vec3(x, 0.155, z));
        body.matte(0xb0702c, laid(ellipsoid(vec3(0.27, 0.095, 0.11), 14)));
        body.matte(0xe6cc98, laid([-0.05, 0.0, 0.05].into_iter().map(score).collect()));
    }
    body.finish(&Coat::PLAIN)
}

/// In a coil.
pub fn rope(painted: &Painted) -> Model {
    const TURNS: f32 = 9.0;
    const STEPS: usize = 500;
    let mut body = Bodywork::default();
    for strand in [0.0, PI] {
        let point = |step: usize| {
            let share = step as f32 / STEPS as f32;
            let ((sin, cos), (up, out)) = ((TAU * TURNS * share).sin_cos(), (strand + 1.1 * step as f32).sin_cos());
            let radius = 0.17 + 0.025 * (PI * TURNS * share).cos() + 0.006 * out;
            vec3(radius * cos, 0.016 + 0.11 * share + 0.006 * up, radius * sin)
        };
        let path: Vec<Vec3> = (0..=STEPS).map(point).collect();
        body.matte(hex_of(painted.paint, 0xc4a970), tube(&path, 5, true, |_| 0.01));
    }
    body.finish(&Coat::PLAIN)
}

pub fn bucket(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    let pail = spun(ORIGIN, Vec3::Y, &[[0.105, 0.0], [0.145, 0.27], [0.138, 0.27], [0.1, 0.02], [0.0, 0.02]]);
    body.matte(hex_of(painted.paint, 0x8e9496), pail);
    body.metal(STEEL, hoop([0.0, 0.27, 0.0], Vec3::Y, 0.144, 0.007).with(handle(0.26, 0.148, 0.15, 0.004)));
    body.finish(&Coat::PLAIN)
}

/// Propped on a forked stick, with its line hanging to 1.2 m below its origin, 3.3 m ahead.
pub fn fishing_rod(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    let on_rod = |share: f32| vec3(0.0, 0.02 + 2.3 * share - 0.6 * share * share, -3.3 * share);
    let cane: Vec<Vec3> = (0..=10).map(|step| on_rod(step as f32 / 10.0)).collect();
    body.gloss(hex_of(painted.paint, 0x9a7a40), tube(&cane, 6, true, |share| 0.016 - 0.012 * share));
    body.matte(0x54442f, pipe(&[[0.0, 0.0, -0.8], [0.0, 0.47, -0.8], [0.06, 0.62, -0.8]], 0.01).paired());
    body.metal(STEEL, bar([-0.025, 0.19, -0.35], [0.025, 0.19, -0.35], 0.045));
    body.matte(WHITE, bar(on_rod(1.0).into(), [0.0, -1.2, -3.3], 0.0015));
    body.finish(&Coat::PLAIN)
}

/// A folder and some loose sheets.
pub fn papers(painted: &Painted) -> Model {
    let mut body = Bodywork::default();
    body.matte(hex_of(painted.paint, 0x37506e), block([-0.12, 0.0, -0.16], [0.12, 0.022, 0.16]));
    for (at, yaw_deg) in [(0.0, 9.0), (1.0, -6.0), (2.0, 17.0)] {
        let sheet = slab([-0.105, 0.0, -0.148], [0.105, 0.002, 0.148]).turned(Vec3::Y, yaw_deg);
        body.matte(WHITE, sheet.at(vec3(0.27, 0.0025 * at, 0.0)));
    }
    body.finish(&Coat::PLAIN)
}
