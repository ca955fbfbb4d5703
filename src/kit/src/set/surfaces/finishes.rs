//! What rooms and furniture are finished with. Paint, wood and the plain ones are pale, and take their colour from a tint.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};
use stage::model::{Cover, Material};

use super::among;
use super::fabric::painted;
use crate::shaping::{Surface, ramp};
use crate::texture::{Canvas, Texel, fractal, hash, noise, srgb};

pub static PAINT: LazyLock<Surface> = LazyLock::new(|| painted(256, 2.0, 0.04, paint));
pub static WOOD: LazyLock<Surface> = LazyLock::new(|| painted(256, 0.9, 0.05, wood));
pub static PLAIN: LazyLock<Surface> = LazyLock::new(|| plain(0.85, 0.0));
pub static ENAMEL: LazyLock<Surface> = LazyLock::new(|| plain(0.4, 0.0));
pub static BRASS: LazyLock<Surface> = LazyLock::new(|| plain(0.35, 0.7));
pub static BOARDS: LazyLock<Surface> = LazyLock::new(|| flooring(2.4, boards));
pub static FLAGS: LazyLock<Surface> = LazyLock::new(|| flooring(2.4, flags));
pub static WATER: LazyLock<Surface> = LazyLock::new(|| {
    const TILE: f32 = 3.0;
    let ripples = |uv| Texel::new(srgb(0x34443c), 0.03 * fractal(uv, [7, 12], 3, 1), 0.1);
    Surface::new(Material { flow: -0.09, mottle: 0.3, ..Canvas::paint(256, ripples).material(TILE) }, TILE)
});

/// Over any soil or mark.
pub const FLOOR_LAYER: u8 = 20;

fn plain(roughness: f32, metalness: f32) -> Surface {
    Surface::new(Material { roughness, metalness, ..Material::default() }, 1.0)
}

fn flooring(tile: f32, painter: fn(Vec2) -> Texel) -> Surface {
    let cover = Cover::Decal { layer: FLOOR_LAYER };
    Surface::new(Material { cover, mottle: 0.08, ..Canvas::paint(512, painter).material(tile) }, tile)
}

fn paint(uv: Vec2) -> Texel {
    let (swell, grain) = (fractal(uv, [4, 4], 3, 1), noise(uv, [100, 100], 2));
    Texel::new(Vec3::splat(0.93 + 0.04 * swell + 0.015 * grain), 0.004 * swell + 0.0004 * grain, 0.9)
}

/// From 0 to 1, running down the texture.
fn figure(uv: Vec2, across: i32, seed: u32) -> f32 {
    let rings = 0.5 + 0.5 * (TAU * 7.0 * fractal(uv, [across / 8, 1], 2, seed)).sin();
    0.25 * rings + 0.75 * fractal(uv, [across, 3], 2, seed + 1)
}

fn wood(uv: Vec2) -> Texel {
    let grain = figure(uv, 64, 1);
    Texel::new(srgb(0xb8a898).lerp(Vec3::ONE, 0.15 + 0.85 * grain), 0.0003 * grain, 0.5)
}

fn boards(uv: Vec2) -> Texel {
    const ACROSS: f32 = 16.0;
    let board = (uv.x * ACROSS) as i32;
    let along = (uv.y + hash(board, 0, 1)).fract();
    let gap = ramp(0.45, 0.5, ((uv.x * ACROSS).fract() - 0.5).abs()).max(ramp(0.003, 0.001, along));
    let (grain, wear) = (figure(vec2(uv.x, along), 128, board as u32), fractal(uv, [5, 5], 3, 7));
    let colour = among(&[0x6e4e34, 0x8e6a46, 0xa6835a].map(srgb), 0.45 * hash(board, 1, 2) + 0.6 * grain);
    Texel::new(colour * (1.0 - 0.55 * gap), -0.002 * gap, 0.4 + 0.25 * wear + 0.3 * gap)
}

fn flags(uv: Vec2) -> Texel {
    let place = uv * 4.0;
    let (column, row) = (place.x as i32, place.y as i32);
    let joint = ramp(0.488, 0.497, (place.fract() - 0.5).abs().max_element());
    let (cloud, fleck) = (fractal(uv, [14, 14], 3, 1), noise(uv, [200, 200], 2));
    let tone = 0.9 + 0.05 * hash(column, row, 3) + 0.1 * cloud + 0.07 * fleck;
    let colour = srgb(if (column + row) % 2 == 0 { 0x84837c } else { 0x74756f });
    Texel::new(colour * tone * (1.0 - 0.35 * joint), -0.0015 * joint, 0.42 + 0.2 * cloud + 0.3 * joint)
}
