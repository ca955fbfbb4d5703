//! The bare plane, wherever no scenery covers it.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles, vec3};
use stage::model::{Level, Material, Texture, Vertex};

use crate::light::NOISE;

/// It lies a little low, so that it cannot flicker through scenery that lies on it.
const HEIGHT: f32 = -0.004;
const GRAIN_REPEAT: f32 = 2.3;

/// Its squares grow outwards, which keeps the near ones precise.
pub(super) fn mesh() -> Level {
    const EACH_WAY: i32 = 7;
    const LINES: u32 = 2 * EACH_WAY as u32 + 1;
    let lines = || (-EACH_WAY..=EACH_WAY).map(|i| i.signum() as f32 * 4_f32.powi(i.abs() + 1));
    let vertex = |position: Vec3| Vertex {
        position,
        normal: Vec3::Y,
        uv: position.xz() / GRAIN_REPEAT,
        colour: [255; 4],
        openness: 1.0,
    };
    let corners = (0..LINES - 1).flat_map(|row| (0..LINES - 1).map(move |column| row * LINES + column));
    Level {
        range: f32::INFINITY,
        vertices: lines().flat_map(|z| lines().map(move |x| vertex(vec3(x, HEIGHT, z)))).collect(),
        indices: corners.flat_map(|i| [i, i + LINES, i + 1, i + 1, i + LINES, i + LINES + 1]).collect(),
    }
}

/// Grain and mottling give the eye a cue to distance.
pub(super) fn material() -> Material {
    let grain = |&[smooth, _, slope, _]: &[u8; 4]| {
        let level = 223 + smooth / 16 + slope / 16;
        [level, level, level, 255]
    };
    let texture =
        Texture { width: NOISE[0].width, height: NOISE[0].height, pixels: NOISE[0].pixels.iter().map(grain).collect() };
    Material { colour_map: Some(Arc::new(texture)), mottle: 0.25, ..Material::default() }
}
