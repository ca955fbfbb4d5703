//! What a utility vehicle carries, inside and out.

use glam::{Vec3, vec2, vec3};

use super::utility::LINING;
use crate::machines::bodywork::{BLACK, Bodywork, STEEL, WHITE, grain};
use crate::machines::camp::jerrycan;
use crate::machines::shapes::{bar, block, cushion, dome, hoop, pipe, profile, row, slab, spun};
use crate::shaping::{Mesh, grid, ramp, tube};

const CANVAS: u32 = 0x474a39;
const GUNMETAL: u32 = 0x222423;

pub fn cab(body: &mut Bodywork) {
    body.inside(LINING, cushion([-0.33, 0.5, -0.8], [0.33, 0.98, 1.0], 0.04));
    body.inside(LINING, cushion([-1.02, 0.98, -0.8], [1.02, 1.215, -0.6], 0.03));
    body.inside(0x2a2c26, slab([-1.0, 0.5, -0.84], [1.0, 1.0, -0.78]));
    for (x, z) in [(-0.66, -0.12), (0.66, -0.12), (-0.66, 0.56), (0.66, 0.56)] {
        body.seat(CANVAS, [x, 0.8, z], 0.5);
    }
    body.steering_wheel([-0.62, 1.16, -0.44], vec3(0.0, 0.55, 0.83));
    for (x, y, radius) in [(-0.44, 1.13, 0.045), (-0.56, 1.15, 0.026), (-0.7, 1.15, 0.026), (-0.8, 1.13, 0.026)] {
        body.metal(STEEL, hoop([x, y, -0.598], Vec3::Z, radius, 0.004));
        body.gloss(BLACK, dome([x, y, -0.6], Vec3::Z, radius, 0.004));
    }
    body.inside(BLACK, pipe(&[[0.5, 1.17, -0.6], [0.5, 1.19, -0.53], [0.84, 1.19, -0.53], [0.84, 1.17, -0.6]], 0.011));
    body.inside(BLACK, row(&slab([0.4, 1.21, -0.75], [0.412, 1.218, -0.7]), 18, [0.026, 0.0, 0.0]).paired());
    body.metal(STEEL, slab([0.56, 1.04, -0.6], [0.72, 1.13, -0.597]));
    body.inside(BLACK, row(&slab([0.575, 1.055, -0.6], [0.705, 1.06, -0.596]), 4, [0.0, 0.018, 0.0]));
    body.inside(BLACK, block([0.38, 1.72, -0.73], [0.52, 1.78, -0.66]).paired());
    body.inside(LINING, block([0.95, 1.14, -0.6], [1.03, 1.2, 0.15]).paired());
    body.inside(BLACK, cushion([0.5, 1.74, -0.66], [0.88, 1.755, -0.52], 0.007).paired());
    let bolts = row(&bar([0.06, 1.245, -0.785], [0.06, 1.245, -0.772], 0.007), 8, [0.125, 0.0, 0.0]);
    body.metal(STEEL, bolts.paired());
    for y in [1.03, 1.16] {
        radio(body, vec3(0.1, y, -0.4));
    }
}

/// From the middle of the bottom of its face.
fn radio(body: &mut Bodywork, at: Vec3) {
    body.inside(0x3f4a35, block([-0.19, 0.0, -0.3], [0.19, 0.115, 0.0]).at(at));
    let guard = pipe(&[[0.175, 0.015, 0.0], [0.175, 0.015, 0.04], [0.175, 0.1, 0.04], [0.175, 0.1, 0.0]], 0.005);
    let keys =
        row(&row(&slab([-0.03, 0.012, 0.0], [-0.014, 0.024, 0.005]), 4, [0.022, 0.0, 0.0]), 3, [0.0, 0.017, 0.0]);
    let knobs = row(&bar([0.11, 0.032, 0.0], [0.11, 0.032, 0.022], 0.015), 2, [0.0, 0.05, 0.0]);
    body.inside(BLACK, guard.with(knobs).paired().with(keys).at(at));
    body.gloss(0x6b8040, slab([-0.04, 0.074, 0.0], [0.06, 0.098, 0.003]).at(at));
    body.inside(WHITE, row(&slab([0.108, 0.034, 0.02], [0.112, 0.046, 0.023]), 2, [0.0, 0.05, 0.0]).paired().at(at));
}

/// The ring in the roof, with a machine gun on it.
pub fn turret(body: &mut Bodywork) {
    body.paint(spun(
        [0.0, 1.82, 0.12],
        Vec3::Y,
        &[[0.58, 0.0], [0.58, 0.06], [0.56, 0.08], [0.47, 0.08], [0.46, 0.05], [0.0, 0.06]],
    ));
    body.paint(cushion([-0.36, 0.0, -0.02], [0.36, 0.42, 0.02], 0.018).turned(Vec3::X, 16.0).at(vec3(0.0, 1.88, 0.58)));
    body.matte(GUNMETAL, bar([0.0, 1.88, -0.4], [0.0, 2.12, -0.4], 0.035));
    let barrel = bar([0.0, 0.0, -0.5], [0.0, 0.0, -0.25], 0.036).with(bar([0.0, 0.0, -1.25], [0.0, 0.0, -0.5], 0.017));
    let grips = pipe(&[[0.05, 0.05, 0.3], [0.06, 0.05, 0.39], [0.06, -0.06, 0.39], [0.05, -0.06, 0.3]], 0.012).paired();
    let gun = barrel.with(grips).with(block([-0.05, -0.08, -0.26], [0.05, 0.07, 0.32]));
    let mounted = |mesh: Mesh| mesh.turned(Vec3::X, 7.0).at(vec3(0.0, 2.18, -0.36));
    body.matte(GUNMETAL, mounted(gun));
    body.matte(0x383e2e, mounted(block([-0.34, -0.15, -0.2], [-0.07, 0.03, -0.06])));
}

pub fn stowage(body: &mut Bodywork) {
    // Whip aerials, which lean back.
    for (x, length) in [(-0.96, 2.3), (0.96, 1.7)] {
        body.paint(profile(&[[2.0, 1.2], [2.26, 1.2], [2.26, 1.24], [2.0, 1.33]], x - 0.07, x + 0.07));
        let base = [[0.05, 0.0], [0.05, 0.1], [0.024, 0.13], [0.024, 0.3], [0.0, 0.31]];
        body.matte(0x2f3528, spun([x, 1.24, 2.19], Vec3::Y, &base));
        let whip = [0.0, 0.25, 0.5, 0.75, 1.0].map(|up| vec3(x, 1.5 + up * length, 2.19 + 0.16 * up * up));
        body.matte(0x2f3528, tube(&whip, 4, false, |share| 0.009 - 0.004 * share));
    }
    // A rolled net, and a panel that tells aircraft whose vehicle it is.
    let roll = grid(14, 18, |round, along| {
        let (sin, cos) = (round * std::f32::consts::TAU).sin_cos();
        let strap = 1.0 - 0.2 * (-(((along - 0.5).abs() - 0.28) * 16.0).powi(2)).exp();
        let lumps = 0.8 + 0.4 * grain(vec2(round, along * 0.6)).x;
        let radius = 0.145 * strap * lumps * (1.0 - (2.0 * along - 1.0).powi(14)).max(0.0).sqrt();
        vec3(1.5 * along - 0.75, 1.44 + radius * cos, 2.04 + radius * sin)
    });
    body.matte(0x5c5944, roll.shaded(|at| Vec3::splat(0.5 + 0.5 * ramp(0.35, 0.6, grain(vec2(at.x, at.y + at.z)).x))));
    body.matte(BLACK, hoop([0.42, 1.44, 2.04], Vec3::X, 0.122, 0.014).paired());
    let panel = grid(6, 6, |across, up| {
        let ripple = 0.035 * grain(vec2(across, up) * 0.7).x;
        vec3(across * 0.75 - 0.62, 1.5 + 0.25 * up + ripple, 1.72 - 0.5 * up)
    });
    body.matte(0x9c4a28, panel);
    body.matte(0x393f30, jerrycan().at(vec3(0.52, 0.73, 2.3)));
    body.matte(BLACK, slab([0.34, 0.93, 2.2], [0.7, 0.96, 2.39]));
    for (side, z, colour) in [(1.0, 1.3, CANVAS), (-1.0, 1.4, 0x57523e)] {
        let pack = cushion([0.0, 0.0, -0.17], [0.17, 0.4, 0.17], 0.07).with(cushion(
            [0.02, 0.3, -0.18],
            [0.19, 0.43, 0.18],
            0.05,
        ));
        let pockets = row(&cushion([0.15, 0.04, -0.15], [0.22, 0.22, -0.01], 0.03), 2, [0.0, 0.0, 0.16]);
        body.matte(colour, pack.with(pockets).at(vec3(1.01, 1.13, z)).scaled(vec3(side, 1.0, 1.0)));
    }
}
