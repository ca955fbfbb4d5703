//! What a switchboard carries.

use glam::Vec3;
use stage::machine::Control;
use stage::model::{Model, Movement};

use super::{ENAMEL, OUT, PLATE, on_dial, plate, turning, working};
use crate::machines::bodywork::{AMBER, BLACK, Bodywork, FRONT, RED, STEEL, WHITE, hex_of, light};
use crate::machines::shapes::{bar, block, cushion, dome, ring_of, slab, spun};
use crate::shaping::Assembly;

const GREEN: u32 = 0x2e9a48;

/// With a bright ring round the control.
fn bezelled(label: &str, radius: f32) -> Bodywork {
    let mut body = plate(label);
    let ring = [[radius + 0.012, 0.0], [radius + 0.01, 0.012], [radius, 0.014], [radius, 0.004], [0.0, 0.004]];
    body.metal(STEEL, spun([0.0, 0.0, PLATE], OUT, &ring));
    body
}

/// The standard signs for on and off, above and below.
fn mark_on_and_off(body: &mut Bodywork, x: f32) {
    body.letter(FRONT, WHITE, "I", [x, 0.055], [0.03, 0.032]);
    body.letter(FRONT, WHITE, "O", [x, -0.055], [0.03, 0.032]);
}

pub fn toggle(control: &Control) -> Model {
    let (mut body, mut lever) = (bezelled(&control.label, 0.02), Bodywork::default());
    mark_on_and_off(&mut body, 0.06);
    let down = Vec3::new(0.0, -0.77, -0.64);
    lever.metal(STEEL, spun([0.0, 0.0, PLATE], down, &[[0.011, 0.0], [0.008, 0.04]]));
    let grip = [[0.0, 0.035], [0.013, 0.036], [0.018, 0.085], [0.012, 0.097], [0.0, 0.1]];
    lever.gloss(hex_of(control.paint, RED), spun([0.0, 0.0, PLATE], down, &grip));
    working(body, [(lever, Movement::Hinge { centre: Vec3::Z * PLATE, axis: Vec3::X, angle_deg: 100.0 })])
}

pub fn knob(control: &Control) -> Model {
    const SWEEP_DEG: f32 = 270.0;
    let (mut body, mut knob) = (plate(&control.label), Bodywork::default());
    for step in 0..=10 {
        let angle = SWEEP_DEG * (step as f32 / 10.0 - 0.5);
        body.stripe(FRONT, WHITE, &[on_dial(angle, 0.064), on_dial(angle, 0.072 + 0.0016 * step as f32)], 0.005);
    }
    let grip =
        spun([0.0, 0.0, PLATE], OUT, &[[0.055, 0.0], [0.053, 0.008], [0.038, 0.012], [0.035, 0.04], [0.0, 0.043]]);
    let flutes = ring_of(&bar([0.034, 0.0, -0.018], [0.032, 0.0, -0.044], 0.006), 12, Vec3::Z);
    knob.gloss(hex_of(control.paint, 0x3c3d3d), grip.with(flutes));
    let pointer =
        slab([-0.004, 0.0, -0.0505], [0.004, 0.04, -0.01]).with(slab([-0.004, 0.0, -0.018], [0.004, 0.056, -0.01]));
    knob.matte(WHITE, pointer.turned(Vec3::Z, -SWEEP_DEG / 2.0));
    working(body, [(knob, turning(SWEEP_DEG))])
}

pub fn button(control: &Control) -> Model {
    let mut button = Bodywork::default();
    let cap = [[0.039, 0.0], [0.039, 0.038], [0.034, 0.044], [0.0, 0.047]];
    button.gloss(hex_of(control.paint, GREEN), spun([0.0, 0.0, PLATE], OUT, &cap));
    working(bezelled(&control.label, 0.04), [(button, Movement::Slide { by: Vec3::Z * 0.028 })])
}

pub fn lamp(control: &Control) -> Model {
    let mut assembly = Assembly::default();
    bezelled(&control.label, 0.034).fit(&ENAMEL, Movement::Fixed, &mut assembly);
    light(dome([0.0, 0.0, PLATE - 0.004], OUT, 0.034, 0.034), hex_of(control.paint, AMBER), 3.0, &mut assembly);
    assembly.finish()
}

pub fn breaker(control: &Control) -> Model {
    let (mut body, mut handle) = (plate(&control.label), Bodywork::default());
    mark_on_and_off(&mut body, 0.092);
    body.matte(0xb9b7ac, cushion([-0.068, -0.085, -0.03], [0.068, 0.09, 0.0], 0.006));
    for x in [-0.04, 0.0, 0.04] {
        body.matte(BLACK, slab([x - 0.012, -0.05, -0.031], [x + 0.012, 0.05, 0.0]));
        handle.matte(
            BLACK,
            block([x - 0.009, -0.008, -0.07], [x + 0.009, 0.008, 0.0]).turned(Vec3::X, -45.0).at(OUT * 0.01),
        );
    }
    handle.gloss(hex_of(control.paint, RED), bar([-0.06, -0.052, -0.062], [0.06, -0.052, -0.062], 0.014));
    working(body, [(handle, Movement::Hinge { centre: OUT * 0.01, axis: Vec3::X, angle_deg: 90.0 })])
}
