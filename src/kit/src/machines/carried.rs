//! What people carry.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use stage::machine::Painted;
use stage::model::Model;

use super::bodywork::{BLACK, Bodywork, Coat, RED, STEEL, WHITE, hex_of};
use super::shapes::{bar, block, cushion, dome, pipe, row, slab, spun};
use crate::shaping::grid;

/// A litter along Z.
pub fn stretcher(painted: &Painted) -> Model {
    const BED: f32 = 0.15;
    const POLE: f32 = 0.27;
    let (mut body, canvas) = (Bodywork::default(), hex_of(painted.paint, 0x454a37));
    let sheet = grid(6, 8, |across, along| {
        vec3(POLE * (2.0 * across - 1.0), BED + 0.008 - 0.025 * (across * PI).sin(), 0.92 - 1.84 * along)
    });
    body.matte(canvas, sheet.clone().inside_out().at(Vec3::Y * -0.003).with(sheet));
    body.matte(canvas, bar([POLE, BED - 0.01, -0.92], [POLE, BED - 0.01, 0.92], 0.021).paired());
    body.metal(STEEL, bar([POLE, BED - 0.01, -1.0], [POLE, BED - 0.01, 1.0], 0.016).paired());
    for end in [-1.0, 1.0] {
        body.matte(BLACK, bar([POLE, BED - 0.01, 0.97 * end], [POLE, BED - 0.01, 1.1 * end], 0.019).paired());
        let stirrup = [(0.13, 0.55), (0.008, 0.57), (0.008, 0.65), (0.13, 0.67)].map(|(y, z)| [POLE, y, z * end]);
        body.metal(
            STEEL,
            pipe(&stirrup, 0.008).paired().with(bar([-POLE, 0.1, 0.61 * end], [POLE, 0.1, 0.61 * end], 0.009)),
        );
        body.matte(BLACK, block([POLE - 0.026, 0.06, 0.33 * end], [POLE + 0.026, BED + 0.016, 0.38 * end]).paired());
    }
    body.finish(&Coat::PLAIN)
}

/// A shoulder camera, with its viewfinder to the left.
pub fn camera(painted: &Painted) -> Model {
    let (mut body, case) = (Bodywork::default(), hex_of(painted.paint, 0x2f3033));
    body.matte(BLACK, cushion([-0.045, 0.0, -0.08], [0.045, 0.035, 0.08], 0.014));
    body.matte(case, cushion([-0.06, 0.03, -0.16], [0.06, 0.2, 0.18], 0.014));
    body.matte(
        BLACK,
        block([-0.05, 0.05, 0.18], [0.05, 0.19, 0.25]).with(block([0.04, 0.055, -0.31], [0.095, 0.135, -0.19])),
    );
    let lens = [
        [0.04, 0.0],
        [0.04, 0.04],
        [0.047, 0.045],
        [0.047, 0.1],
        [0.042, 0.105],
        [0.05, 0.15],
        [0.05, 0.19],
        [0.0, 0.19],
    ];
    body.matte(BLACK, spun([0.0, 0.11, -0.16], Vec3::NEG_Z, &lens));
    let hood = [
        slab([0.06, 0.06, -0.41], [0.065, 0.16, -0.34]).paired(),
        row(&slab([-0.065, 0.055, -0.41], [0.065, 0.06, -0.34]), 2, [0.0, 0.105, 0.0]),
    ];
    body.matte(BLACK, hood.into_iter().collect());
    body.gloss(0x15203a, dome([0.0, 0.11, -0.35], Vec3::NEG_Z, 0.044, 0.012));
    body.matte(case, pipe(&[[0.0, 0.19, -0.13], [0.0, 0.26, -0.13], [0.0, 0.26, 0.09], [0.0, 0.19, 0.13]], 0.013));
    body.matte(case, block([-0.15, 0.16, -0.22], [0.0, 0.215, -0.16]));
    body.matte(
        BLACK,
        spun([-0.125, 0.185, -0.17], Vec3::Z, &[[0.022, 0.0], [0.022, 0.06], [0.032, 0.085], [0.0, 0.07]]),
    );
    body.matte(0x595955, bar([0.05, 0.235, -0.34], [0.05, 0.235, -0.15], 0.021));
    body.matte(WHITE, slab([-0.061, 0.13, -0.02], [0.061, 0.16, 0.1]));
    body.metal(STEEL, row(&bar([-0.066, 0.075, -0.12], [0.066, 0.075, -0.12], 0.006), 5, [0.0, 0.0, 0.03]));
    body.gloss(RED, dome([-0.06, 0.19, -0.22], Vec3::NEG_Z, 0.009, 0.006));
    body.finish(&Coat::PLAIN)
}
