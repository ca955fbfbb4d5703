//! The small sign that tells a trainee that the microphone is on.

use glam::{Vec2, vec2};

use crate::Image;
use crate::text::{Ink, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Listening,
    Hearing,
    Radio,
}

impl Sign {
    /// A microphone and a word or two, which differ in more than colour.
    pub(crate) fn image(self, size: Type) -> Image {
        let (words, ink, backing): (_, Ink, _) = match self {
            Self::Listening => ("Listening", [205, 210, 215], [10, 12, 16, 170]),
            Self::Hearing => ("Hearing you", [225, 255, 230], [14, 92, 48, 240]),
            Self::Radio => ("On the radio", [225, 244, 255], [14, 72, 124, 240]),
        };
        let line: Vec<_> = words.chars().map(|letter| (letter, ink)).collect();
        let height = size.line_height() * 5 / 4;
        let side = height as f32;
        let mut image = Image::filled((1.5 * side + size.width(&line)) as u32, height, backing);
        let extent = vec2(image.width as f32, side);
        for (pixel, index) in image.pixels.iter_mut().zip(0..) {
            let at = vec2((index % image.width) as f32, (index / image.width) as f32) + 0.5;
            let inked = (0.5 - side * from_microphone(at / side - vec2(0.6, 0.5))).clamp(0.0, 1.0);
            for (under, over) in pixel.iter_mut().zip([ink[0], ink[1], ink[2], 255]) {
                *under = (f32::from(*under) + (f32::from(over) - f32::from(*under)) * inked) as u8;
            }
            let spine = vec2(at.x.clamp(side / 2.0, extent.x - side / 2.0), side / 2.0);
            pixel[3] = (f32::from(pixel[3]) * (side / 2.0 + 0.5 - at.distance(spine)).clamp(0.0, 1.0)) as u8;
        }
        size.draw(&mut image, &line, 1.05 * side, (height - size.line_height()) as f32 / 2.0);
        image
    }
}

/// The distance from its outline, in heights of the sign, with y downwards.
fn from_microphone(at: Vec2) -> f32 {
    let upright = |top: f32, bottom: f32| at.distance(vec2(0.0, at.y.clamp(top, bottom)));
    let cradle = if at.y > 0.0 { (at.length() - 0.19).abs() } else { at.abs().distance(vec2(0.19, 0.0)) };
    (upright(-0.2, 0.0) - 0.105).min(cradle.min(upright(0.19, 0.3)) - 0.03)
}
