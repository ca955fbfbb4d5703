use glam::{Vec3, vec3};

use super::{FLOOR, LINING, wing};
use crate::machines::bodywork::{BLACK, Bodywork, RED, STEEL};
use crate::machines::shapes::{Point, bar, block, cushion, dome, pipe, profile, row, slab, spun};
use crate::shaping::{Mesh, ellipsoid};

const GEAR: u32 = 0x353a30;

pub fn undercarriage(body: &mut Bodywork) {
    body.paint(
        wing(&[[1.0, -2.0, -1.2, 0.3], [1.42, -1.9, -1.3, 0.22], [1.5, -1.8, -1.4, 0.08]]).at(Vec3::Y * 0.9).paired(),
    );
    let arm = bar([1.25, 0.85, -1.75], [1.22, 0.33, -1.0], 0.06).with(bar([1.2, 0.9, -1.0], [1.12, 1.7, -0.72], 0.07));
    body.matte(GEAR, arm.paired().with(bar([0.0, 0.95, 6.85], [0.0, 0.22, 7.8], 0.055)));
    body.metal(STEEL, bar([1.22, 0.33, -1.0], [1.2, 0.95, -1.0], 0.04).paired());
    body.metal(STEEL, bar([0.0, 1.0, 7.7], [0.0, 0.4, 7.6], 0.04));
    for (at, radius) in [([-1.37, 0.33, -1.0], 0.33), ([1.37, 0.33, -1.0], 0.33), ([0.0, 0.2, 7.83], 0.2)] {
        let scaled = |profile: &[[f32; 2]]| spun([0.0; 3], Vec3::X, profile).scaled(Vec3::splat(radius)).at(at.into());
        let tyre = [
            [0.45, -0.3],
            [0.75, -0.39],
            [0.93, -0.3],
            [1.0, -0.1],
            [1.0, 0.1],
            [0.93, 0.3],
            [0.75, 0.39],
            [0.45, 0.3],
        ];
        body.matte(BLACK, scaled(&tyre));
        body.matte(GEAR, scaled(&[[0.0, -0.33], [0.2, -0.2], [0.46, -0.3], [0.46, 0.3], [0.2, 0.2], [0.0, 0.33]]));
    }
}

pub fn cabin(body: &mut Bodywork) {
    body.inside(0x333535, slab([-1.03, FLOOR - 0.06, -3.2], [1.03, FLOOR, 1.3]));
    body.inside(LINING, slab([-1.0, FLOOR, 1.28], [1.0, 2.1, 1.32]));
    body.inside(
        BLACK,
        cushion([-0.82, 1.1, -3.45], [0.82, 1.58, -3.08], 0.08).with(block([-0.18, FLOOR, -3.1], [0.18, 1.05, -2.2])),
    );
    let troop_seat = block([-0.95, 1.05, 0.8], [-0.52, 1.1, 1.25]).with(block([-0.95, 1.1, 1.2], [-0.52, 1.85, 1.26]));
    body.inside(0x4d5240, row(&troop_seat, 4, [0.49, 0.0, 0.0]));
    body.inside(0x4d5240, cushion([-0.4, FLOOR, -0.9], [0.35, 1.0, -0.5], 0.06));
    body.inside(0x2b2d2a, cushion([0.28, 0.85, -2.18], [0.84, 1.9, -2.06], 0.04).paired());
    aviator(body, [0.56, 0.98, -2.32]);
}

/// One in each seat: a suit, a helmet and a visor.
fn aviator(body: &mut Bodywork, hips: Point) {
    let placed = |mesh: Mesh| mesh.at(hips.into()).paired();
    let limbs = pipe(&[[0.2, 0.5, 0.0], [0.24, 0.24, -0.1], [0.06, 0.24, -0.4]], 0.05);
    let limbs = limbs.with(pipe(&[[0.1, 0.05, 0.0], [0.14, 0.14, -0.46], [0.14, -0.2, -0.8]], 0.07));
    body.inside(0x5b6349, placed(limbs.paired().with(cushion([-0.2, 0.0, -0.12], [0.2, 0.58, 0.12], 0.09))));
    body.inside(0x474e3a, placed(ellipsoid(vec3(0.26, 0.27, 0.28), 10).at(vec3(0.0, 0.73, -0.02))));
    body.gloss(BLACK, placed(ellipsoid(vec3(0.2, 0.14, 0.16), 8).at(vec3(0.0, 0.72, -0.1))));
}

pub fn aerials(body: &mut Bodywork) {
    // Wire cutters above the cockpit, blade aerials, pitot tubes, and a wire along the boom.
    let blades = [
        [[-2.3, 2.28], [-2.7, 2.72], [-2.62, 2.72], [-2.0, 2.3]],
        [[5.0, 2.0], [5.25, 2.4], [5.38, 2.4], [5.35, 2.0]],
        [[-2.0, 0.48], [-1.85, 0.24], [-1.75, 0.24], [-1.75, 0.48]],
    ];
    body.matte(BLACK, blades.iter().map(|blade| profile(blade, -0.012, 0.012)).collect());
    body.matte(BLACK, pipe(&[[0.72, 2.2, -2.0], [0.78, 2.42, -2.05], [0.78, 2.42, -2.4]], 0.014).paired());
    body.matte(BLACK, pipe(&[[-0.42, 1.7, 4.2], [-0.58, 1.72, 4.2], [-0.42, 1.55, 7.3], [-0.25, 1.5, 7.3]], 0.012));
    body.matte(BLACK, bar([0.0, 2.7, 1.5], [0.0, 3.0, 1.5], 0.12));
    body.metal(0xb0603a, bar([0.0, 3.0, 1.5], [0.0, 3.16, 1.5], 0.1));
    body.gloss(
        RED,
        dome([0.0, 3.77, 10.1], Vec3::Y, 0.06, 0.12).with(dome([-1.49, 0.9, -1.6], Vec3::NEG_X, 0.04, 0.06)),
    );
    body.gloss(0x1f9a55, dome([1.49, 0.9, -1.6], Vec3::X, 0.04, 0.06));
    body.metal(0xe4e6e2, dome([0.0, 0.56, -3.8], vec3(0.0, -1.0, -0.4), 0.11, 0.06));
}
