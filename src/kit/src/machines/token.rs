//! A marker for a map or a model: an arrow that shows the way it faces, under a die with its label on every side.

use glam::{Vec2, Vec3};
use stage::machine::Control;
use stage::model::Model;

use super::bodywork::{BACK, Bodywork, Coat, FRONT, RED, SIDES, WHITE, hex_of};
use super::shapes::{bar, cushion};
use crate::shaping::extrusion;
use crate::texture::srgb;

const BLUE: u32 = 0x24509a;

pub fn build(control: &Control) -> Model {
    let (mut body, colour) = (Bodywork::default(), hex_of(control.paint, BLUE));
    let is_pale = srgb(colour).element_sum() > 2.0;
    let slab = |outline: &[(f32, f32)]| {
        let outline: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
        extrusion(&outline, 0.05).turned(Vec3::X, -90.0).at(Vec3::Y * 0.025)
    };
    body.gloss(colour, slab(&[(-0.026, -0.045), (0.026, -0.045), (0.026, 0.0), (-0.026, 0.0)]));
    // Not gold, which is kept for highlights.
    let ink = if is_pale { RED } else { WHITE };
    body.gloss(ink, slab(&[(-0.045, 0.0), (0.045, 0.0), (0.0, 0.06)]));
    body.gloss(colour, bar([0.0, 0.05, 0.0], [0.0, 0.075, 0.0], 0.008));
    body.paint(cushion([-0.033, 0.07, -0.033], [0.033, 0.136, 0.033], 0.004));
    body.letter(&[FRONT, BACK, SIDES].concat(), ink, &control.label, [0.0, 0.103], [0.056, 0.066]);
    body.finish(&Coat { texels: 256, roughness: 0.6, ..Coat::new(control.paint, BLUE) })
}
