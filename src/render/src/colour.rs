//! Between sRGB and linear light.

use glam::Vec3;
use protocol::Colour;

pub(crate) fn linear(Colour(srgb): Colour) -> Vec3 {
    let decode = |level: f32| if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) };
    srgb.map(|channel| decode(f32::from(channel) / 255.0)).into()
}

pub(crate) fn encoded(light: f32) -> u8 {
    let level = if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (level * 255.0).round() as u8
}
