use glam::Vec3;
use stage::machine::Gauge;
use stage::model::Model;

use super::{OUT, PLATE, on_dial, plate, turning, working};
use crate::machines::bodywork::{BLACK, Bodywork, FRONT, RED, STEEL};
use crate::machines::shapes::{dome, outline, spun};
use crate::shaping::extrusion;

const SWEEP_DEG: f32 = 240.0;
const RADIUS: f32 = 0.092;
const FACE: u32 = 0xefecdf;

pub fn gauge(gauge: &Gauge) -> Model {
    let (mut body, mut needle) = (plate(&gauge.label), Bodywork::default());
    let (angle, [low, high]) = (|share: f32| SWEEP_DEG * (share - 0.5), gauge.scale);
    // Strokes through the middle fill a disc, whose edge the bezel hides.
    for turn in (0..180).step_by(10).map(|turn| turn as f32) {
        body.stripe(FRONT, FACE, &[on_dial(turn, RADIUS), on_dial(turn, -RADIUS)], 0.02);
    }
    if let Some([from, to]) = gauge.green.map(|ends| ends.map(|reading| angle((reading - low) / (high - low)))) {
        let band: Vec<[f32; 2]> = (0..=12).map(|step| on_dial(from + (to - from) * step as f32 / 12.0, 0.08)).collect();
        body.stripe(FRONT, 0x2fa14a, &band, 0.018);
    }
    let divisions = f32::from(gauge.divisions);
    let number_size = [0.042_f32.min(0.19 / divisions), 0.025_f32.min(0.11 / divisions)];
    for tick in 0..=u32::from(gauge.divisions) * 5 {
        let (share, is_numbered) = (tick as f32 / (divisions * 5.0), tick % 5 == 0);
        let (inner, width) = if is_numbered { (0.071, 0.0035) } else { (0.08, 0.0015) };
        body.stripe(FRONT, BLACK, &[on_dial(angle(share), inner), on_dial(angle(share), 0.089)], width);
        if is_numbered {
            let reading = ((low + (high - low) * share) * 100.0).round() / 100.0;
            body.letter(FRONT, BLACK, &reading.to_string(), on_dial(angle(share), 0.05), number_size);
        }
    }
    body.letter(FRONT, BLACK, &gauge.unit, [0.0, -0.058], [0.07, 0.024]);
    let bezel = [[RADIUS + 0.009, 0.0], [RADIUS + 0.008, 0.012], [RADIUS + 0.002, 0.016], [RADIUS - 0.002, 0.0]];
    body.metal(STEEL, spun([0.0, 0.0, PLATE], OUT, &bezel));
    let pointer = extrusion(&outline(&[[-0.0055, -0.022], [0.0055, -0.022], [0.0015, 0.083], [-0.0015, 0.083]]), 0.002);
    needle.matte(RED, pointer.turned(Vec3::Z, angle(0.0)).at(Vec3::Z * (PLATE - 0.004)));
    body.matte(BLACK, dome([0.0, 0.0, PLATE], OUT, 0.011, 0.011));
    working(body, [(needle, turning(SWEEP_DEG))])
}
