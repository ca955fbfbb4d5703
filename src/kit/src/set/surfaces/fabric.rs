//! What buildings are made of. Plaster, timber, metal and cloth are pale, and take their colour from a tint.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};
use stage::model::Material;

use super::{among, cracks};
use crate::shaping::{Surface, ramp};
use crate::texture::{Canvas, Texel, fractal, hash, noise, srgb};

pub static PLASTER: LazyLock<Surface> = LazyLock::new(|| painted(512, 3.4, 0.12, plaster));
pub static STONE: LazyLock<Surface> = LazyLock::new(|| painted(512, 2.6, 0.25, stone));
pub static BRICK: LazyLock<Surface> = LazyLock::new(|| painted(256, 1.5, 0.2, |uv| brick(uv, [6, 16])));
pub static TILES: LazyLock<Surface> = LazyLock::new(|| painted(512, 12.0 * TILE_WIDTH, 0.35, tiles));
pub static TIMBER: LazyLock<Surface> = LazyLock::new(|| painted(256, 1.28, 0.15, timber));
pub static METAL: LazyLock<Surface> = LazyLock::new(|| painted(256, 1.2, 0.1, metal));
pub static CLOTH: LazyLock<Surface> = LazyLock::new(|| painted(128, 0.6, 0.2, cloth));
pub static STRAW: LazyLock<Surface> = LazyLock::new(|| painted(256, 1.6, 0.4, straw));

pub const TILE_WIDTH: f32 = 0.22;
pub const CONCRETE: [u8; 3] = [176, 171, 160];
pub const WEATHERED_WOOD: [u8; 3] = [140, 122, 102];
pub const DARK_WOOD: [u8; 3] = [92, 72, 56];
pub const CHARCOAL: [u8; 3] = [44, 40, 38];
pub const ZINC: [u8; 3] = [140, 144, 146];

pub(super) fn painted(size: usize, tile: f32, mottle: f32, painter: impl Fn(Vec2) -> Texel) -> Surface {
    Surface::new(Material { mottle, ..Canvas::paint(size, painter).material(tile) }, tile)
}

fn plaster(uv: Vec2) -> Texel {
    let (blotch, grain) = (fractal(uv, [4, 4], 5, 1), fractal(uv, [110, 110], 2, 2));
    let runs = ramp(0.5, 0.8, fractal(uv, [26, 2], 3, 3));
    let crack = cracks(uv, [3, 3], 0.006, 4) * ramp(0.55, 0.75, noise(uv, [3, 3], 5));
    let dirt = 0.3 * ramp(0.42, 0.75, blotch) + 0.14 * runs + 0.45 * crack;
    let colour = Vec3::splat(0.87).lerp(srgb(0x80786a), dirt * 0.9) * (0.96 + 0.08 * grain);
    Texel::new(colour, 0.012 * blotch + 0.0016 * grain - 0.002 * crack, 0.92)
}

/// For units laid in rows: the distances to the nearest upright and level joints, and the unit's own number.
fn courses(uv: Vec2, [across, down]: [i32; 2], unevenness: f32) -> (Vec2, f32) {
    let find = |place: f32, count: i32, seed: u32| {
        let joint = |at: i32| at as f32 + unevenness * (hash(at.rem_euclid(count), 7, seed) - 0.5);
        let near = (place + 64.5) as i32 - 64;
        let unit = if place < joint(near) { near - 1 } else { near };
        (unit.rem_euclid(count), (place - joint(unit)).min(joint(unit + 1) - place) / count as f32)
    };
    let (row, level) = find(uv.y * down as f32, down, 99);
    let shift = 0.5 * (row % 2) as f32 + unevenness * hash(row, 3, 5);
    let (column, upright) = find(uv.x * across as f32 + shift, across, row as u32);
    (vec2(upright, level), hash(column, row, 11))
}

fn stone(uv: Vec2) -> Texel {
    let stray = vec2(fractal(uv, [10, 14], 2, 1), fractal(uv, [6, 7], 3, 2)) - 0.5;
    let (joints, luck) = courses(uv + stray * vec2(0.05, 0.06), [7, 13], 0.8);
    let inside = 0.022 - (0.022 - joints).max(Vec2::ZERO).length();
    let (face, grain) = (fractal(uv, [22, 30], 4, 3), noise(uv, [200, 200], 4));
    let hues = [0x7d766a, 0xa39a88, 0xb7ad98, 0x96918a, 0xae9d7e, 0xc2baa8].map(srgb);
    let rise = ramp(0.0, 0.012, inside);
    let rock = Texel::new(among(&hues, luck) * (0.72 + 0.5 * face), rise * (0.012 + 0.012 * luck) + 0.02 * face, 0.88);
    let mortar = Texel { openness: 0.55, ..Texel::new(srgb(0x7b7365) * (0.6 + 0.6 * face), 0.01, 1.0) };
    let texel = mortar.under(rock, ramp(0.001, 0.0045, inside));
    Texel { colour: texel.colour * (0.94 + 0.12 * grain), ..texel }
}

pub(super) fn brick(uv: Vec2, count: [i32; 2]) -> Texel {
    let ((joints, luck), grain) = (courses(uv, count, 0.06), fractal(uv, [30, 30], 3, 1));
    let hue = among(&[0x6f4a3c, 0x8f5c46, 0x9e6e54, 0x8a6854].map(srgb), luck) * (0.8 + 0.4 * grain);
    let mortar = Texel { openness: 0.7, ..Texel::new(srgb(0x999081) * (0.8 + 0.3 * grain), 0.0, 1.0) };
    let inside = joints.min_element() * count[1] as f32 + 0.1 * (grain - 0.5);
    mortar.under(Texel::new(hue, 0.005 + 0.004 * grain, 0.9), ramp(0.05, 0.11, inside))
}

/// Barrel tiles, with the eaves towards the bottom.
fn tiles(uv: Vec2) -> Texel {
    let column = (uv.x * 12.0) as i32;
    let down = uv.y * 8.0 + 0.22 * hash(column, 0, 1);
    let (across, along) = (uv.x * 12.0 - column as f32, down - down as i32 as f32);
    let luck = hash(column, down as i32 % 8, 2);
    let side = (across - 0.5).abs() / (0.33 + 0.06 * along);
    let (grain, growth) = (fractal(uv, [60, 60], 2, 3), fractal(uv, [5, 5], 5, 4));
    let clay = among(&[0x5f4638, 0x875640, 0x966248, 0x8d5a44, 0xa47558, 0x8f7560].map(srgb), luck);
    let lichen = ramp(0.5, 0.7, growth * 0.7 + grain * 0.3);
    let colour = clay.lerp(srgb(0x686452), 0.75 * lichen) * (0.82 + 0.3 * grain) * (0.5 + 0.5 * ramp(0.0, 0.16, along));
    let cover = Texel::new(colour, 0.05 * (side.min(1.0) * PI / 2.0).cos() + 0.018 * along, 0.85);
    let channel = Texel::new(colour.lerp(srgb(0x39382a), 0.35 + 0.5 * growth), 0.012 * along, 0.95);
    cover.under(Texel { openness: 0.5, ..channel }, ramp(0.85, 1.1, side))
}

/// Upright planks.
fn timber(uv: Vec2) -> Texel {
    let plank = (uv.x * 8.0) as i32;
    let gap = ramp(0.455, 0.49, (uv.x * 8.0 - plank as f32 - 0.5).abs());
    let (grain, wear) = (fractal(uv, [60, 2], 3, plank as u32), fractal(uv, [12, 4], 4, 9));
    let tone = (0.58 + 0.14 * hash(plank, 0, 1) + 0.36 * grain) * (1.0 - 0.6 * gap);
    let colour = Vec3::splat(tone).lerp(srgb(0x8a8073), 0.7 * ramp(0.55, 0.7, wear));
    Texel::new(colour, 0.003 * grain - 0.005 * gap, 0.8)
}

fn metal(uv: Vec2) -> Texel {
    let (patches, grain) = (fractal(uv, [6, 3], 5, 1), noise(uv, [90, 90], 2));
    let rust = Texel::new(srgb(0xa8744e) * (0.7 + 0.3 * grain), 0.0006 * grain, 0.95);
    Texel::new(Vec3::splat(0.98 - 0.2 * patches), 0.0, 0.5).under(rust, 0.8 * ramp(0.56, 0.7, patches))
}

fn cloth(uv: Vec2) -> Texel {
    let (folds, weave) = (fractal(uv, [3, 5], 3, 1), noise(uv, [64, 64], 2));
    Texel::new(Vec3::splat(0.76 + 0.18 * folds + 0.08 * weave), 0.02 * folds + 0.001 * weave, 1.0)
}

fn straw(uv: Vec2) -> Texel {
    let stalks = fractal(uv + Vec2::X * 0.05 * noise(uv, [9, 7], 1), [70, 7], 2, 2);
    let bunches = fractal(uv, [9, 5], 3, 3);
    let colour = among(&[0x40372a, 0x807252, 0xaa9a74].map(srgb), stalks * 0.8 + bunches * 0.5 - 0.12);
    Texel::new(colour, 0.012 * stalks + 0.07 * bunches, 0.95)
}
