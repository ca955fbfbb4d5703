//! What a pattern draws in an output's own pixels, over the warp.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use venue::Projector;

use super::Pattern;

/// The shapes after the ten digits, as in `pattern.wgsl`.
const BAR: u32 = 10;
const RING: u32 = 11;
const WHITE: [f32; 3] = [1.0; 3];

/// Its measures run from 0 to 1 across the output.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Mark {
    centre: Vec2,
    size: Vec2,
    colour: [f32; 3],
    shape: u32,
}

/// `output` counts all outputs, and `among_projectors` only those.
pub(super) fn marks(
    pattern: Pattern,
    projector: &Projector,
    output: usize,
    among_projectors: Option<usize>,
) -> Vec<Mark> {
    let square = Vec2::new(projector.output.height as f32 / projector.output.width as f32, 1.0);
    match pattern {
        Pattern::Numbers => {
            let bar = |x: f32, y: f32, size: Vec2| Mark { centre: Vec2::new(x, y), size, colour: WHITE, shape: BAR };
            let (upright, level) = (Vec2::new(0.01 * square.x, 1.0), Vec2::new(1.0, 0.01));
            let mut marks =
                vec![bar(0.0, 0.5, upright), bar(1.0, 0.5, upright), bar(0.5, 0.0, level), bar(0.5, 1.0, level)];
            let is_reversed = projector.lens().is_some_and(|lens| lens.rear != lens.mirrored);
            let size = square * Vec2::new(if is_reversed { -0.24 } else { 0.24 }, 0.4);
            let digits = (output + 1).to_string();
            for (index, digit) in digits.bytes().enumerate() {
                let x = 0.5 + (index as f32 - (digits.len() - 1) as f32 / 2.0) * size.x * 1.3;
                marks.push(Mark { centre: Vec2::new(x, 0.5), size, colour: WHITE, shape: u32::from(digit - b'0') });
            }
            marks
        }
        Pattern::Points { projector: chosen, selected } if among_projectors == Some(chosen) => {
            let [columns, rows] = projector.tuning.points.size();
            let mark = |point: [usize; 2]| {
                let place = Vec2::new(point[0] as f32 / (columns - 1) as f32, point[1] as f32 / (rows - 1) as f32);
                let (size, colour) =
                    if selected == Some(point) { (0.09, [1.0, 0.1, 0.1]) } else { (0.04, [0.1, 0.7, 1.0]) };
                // A point that has been moved out of the frame is still shown, at its edge.
                Mark {
                    centre: projector.corrected(place).clamp(Vec2::ZERO, Vec2::ONE),
                    size: square * size,
                    colour,
                    shape: RING,
                }
            };
            (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])).map(mark).collect()
        }
        _ => Vec::new(),
    }
}
