//! The materials that pieces share. Each is painted when it is first used.

pub mod fabric;
pub mod finishes;
pub mod foliage;
pub mod panes;
pub mod scars;
pub mod soils;
pub mod stains;

use glam::{Vec2, Vec3, vec2};

use crate::shaping::ramp;
use crate::texture::{Canvas, Texel, cell, fractal};

/// An atlas has this many cells each way.
const CELLS: usize = 3;

/// The painter is given the cell's kind, and a place in it from −1 to 1, with Y up.
fn atlas<T: Copy>(size: usize, kinds: [T; CELLS * CELLS], painter: impl Fn(T, Vec2) -> Texel) -> Canvas {
    Canvas::paint(size, |uv| {
        let place = uv * CELLS as f32;
        let (column, row) = (place.x as usize, place.y as usize);
        painter(kinds[row * CELLS + column], (place - vec2(column as f32, row as f32) - 0.5) * vec2(2.0, -2.0))
    })
}

/// Where a place in a cell, from −1 to 1, lies in its atlas.
pub fn atlas_uv(index: usize, place: Vec2) -> Vec2 {
    (vec2((index % CELLS) as f32, (index / CELLS) as f32) + 0.5 + place * vec2(0.485, -0.485)) / CELLS as f32
}

/// Positive inside a ragged blot that keeps within its cell.
fn blot(place: Vec2, raggedness: f32, seed: u32) -> f32 {
    let ragged = 0.62 - place.length() + raggedness * (fractal(place * 0.5 + 0.5, [4, 4], 5, seed) - 0.5);
    ragged.min((0.94 - place.abs().max_element()) * 2.0)
}

/// 1 on a net of wandering cracks, whose width is a share of the distance between them.
fn cracks(uv: Vec2, count: [i32; 2], width: f32, seed: u32) -> f32 {
    let stray = vec2(fractal(uv, [9, 9], 3, seed), fractal(uv, [9, 9], 3, seed + 1)) - 0.5;
    ramp(width, width * 0.3, cell(uv + stray * 0.07, count, seed).edge)
}

/// One of a range of colours, blended with the next.
fn among(colours: &[Vec3], share: f32) -> Vec3 {
    let place = share.clamp(0.0, 0.999) * (colours.len() - 1) as f32;
    colours[place as usize].lerp(colours[place as usize + 1], place - place as usize as f32)
}
