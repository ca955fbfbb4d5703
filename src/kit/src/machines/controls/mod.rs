//! Controls and gauges, each on a labelled plate. They stand out towards −Z, so the viewer's right is −X.

mod engine;
mod gauge;
mod switches;

pub use engine::{cap, dipstick, earth_rod, filter, louvres, pump, valve};
pub use gauge::gauge;
use glam::Vec3;
use stage::model::{Model, Movement};
pub use switches::{breaker, button, knob, lamp, toggle};

use super::bodywork::{Bodywork, Coat, FRONT, STEEL, WHITE};
use super::shapes::{cushion, dome, row};
use crate::shaping::Assembly;

const OUT: Vec3 = Vec3::NEG_Z;
/// The front of a plate.
const PLATE: f32 = -0.006;
const ENAMEL: Coat = Coat { paint: Vec3::splat(0.07), roughness: 0.55, texels: 512, ..Coat::PLAIN };

/// With room for a control above its label.
fn plate(label: &str) -> Bodywork {
    plate_between(label, -0.15, 0.11)
}

fn plate_between(label: &str, bottom: f32, top: f32) -> Bodywork {
    let mut body = Bodywork::default();
    body.paint(cushion([-0.12, bottom, PLATE], [0.12, top, 0.0], 0.0025));
    body.letter(FRONT, WHITE, label, [0.0, bottom + 0.031], [0.22, 0.036]);
    let screw = dome([0.106, top - 0.014, PLATE], OUT, 0.005, 0.003);
    body.metal(STEEL, row(&screw, 2, [-0.212, 0.0, 0.0]));
    body
}

fn working(fixed: Bodywork, moving: impl IntoIterator<Item = (Bodywork, Movement)>) -> Model {
    let mut assembly = Assembly::default();
    fixed.fit(&ENAMEL, Movement::Fixed, &mut assembly);
    moving.into_iter().for_each(|(part, movement)| part.fit(&ENAMEL, movement, &mut assembly));
    assembly.finish()
}

/// Clockwise, as the viewer sees it.
fn turning(angle_deg: f32) -> Movement {
    Movement::Hinge { centre: Vec3::ZERO, axis: Vec3::Z, angle_deg }
}

/// A place on a dial, clockwise from the top.
fn on_dial(angle_deg: f32, radius: f32) -> [f32; 2] {
    let (sin, cos) = angle_deg.to_radians().sin_cos();
    [-sin * radius, cos * radius]
}
