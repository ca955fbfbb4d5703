//! A pole across a road, which swings up about a post at +X.

use glam::{Vec3, vec3};
use stage::machine::Barrier;
use stage::model::{Model, Movement};

use super::bodywork::{BACK, BLACK, Bodywork, Coat, FRONT, RED, STEEL, WHITE, hex_of};
use super::shapes::{bar, block, cushion};
use crate::shaping::Assembly;

const HEIGHT: f32 = 1.0;

pub fn build(barrier: &Barrier) -> Model {
    let (mut posts, mut pole, x) = (Bodywork::default(), Bodywork::default(), barrier.length / 2.0);
    let colour = hex_of(barrier.paint, RED);
    for z in [-0.11, 0.11] {
        posts.matte(0x4a4038, block([x - 0.07, 0.0, z - 0.04], [x + 0.07, HEIGHT + 0.14, z + 0.04]));
        posts.matte(
            0x4a4038,
            block([0.08 - x, HEIGHT - 0.2, 0.7 * z - 0.015], [0.18 - x, HEIGHT + 0.08, 0.7 * z + 0.015]),
        );
    }
    posts.matte(0x4a4038, block([0.07 - x, 0.0, -0.065], [0.19 - x, HEIGHT - 0.055, 0.065]));
    posts.matte(0x8c887e, cushion([x - 0.22, 0.0, -0.26], [x + 0.22, 0.12, 0.26], 0.03));
    posts.metal(STEEL, bar([x, HEIGHT, -0.18], [x, HEIGHT, 0.18], 0.02));
    let stripes = (barrier.length / 0.45).round();
    for at in 0..stripes as usize {
        let [from, to] = [at, at + 1].map(|end| [barrier.length * end as f32 / stripes - x, HEIGHT, 0.0]);
        pole.matte(if at % 2 == 0 { colour } else { WHITE }, bar(from, to, 0.05));
    }
    pole.matte(BLACK, bar([x, HEIGHT, 0.0], [x + 0.5, HEIGHT, 0.0], 0.045));
    pole.matte(0x77746c, cushion([x + 0.35, HEIGHT - 0.14, -0.065], [x + 0.72, HEIGHT + 0.14, 0.065], 0.02));
    if !barrier.label.is_empty() {
        pole.paint(cushion([-0.3, HEIGHT - 0.13, -0.06], [0.3, HEIGHT + 0.13, 0.06], 0.008));
        pole.letter(&[FRONT, BACK].concat(), WHITE, &barrier.label, [0.0, HEIGHT], [0.52, 0.19]);
    }
    let (mut assembly, coat) =
        (Assembly::default(), Coat { dirt: 0.4, splash: 0.3, texels: 512, ..Coat::new(barrier.paint, RED) });
    posts.fit(&coat, Movement::Fixed, &mut assembly);
    pole.fit(
        &coat,
        Movement::Hinge { centre: vec3(x, HEIGHT, 0.0), axis: Vec3::NEG_Z, angle_deg: 78.0 },
        &mut assembly,
    );
    assembly.finish()
}
