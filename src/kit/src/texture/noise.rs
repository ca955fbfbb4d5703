//! Noise that repeats as its place goes from 0 to 1, so that a texture made of it tiles.

use glam::{Vec2, vec2};

/// From 0 up to 1.
pub fn hash(x: i32, y: i32, seed: u32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x8da6_b343) ^ (y as u32).wrapping_mul(0xd816_3841);
    let mixed = mixed ^ seed.wrapping_add(1).wrapping_mul(0xcb1a_b31f);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// The lattice line at or before a place, and the share of the way to the next. Quicker than `floor` without SSE 4.
fn split(place: f32) -> (i32, f32) {
    let line = place as i32 - i32::from(place < 0.0);
    (line, place - line as f32)
}

fn wrap(line: i32, count: i32) -> i32 {
    if (0..count).contains(&line) { line } else { line.rem_euclid(count) }
}

/// Smooth, from 0 to 1, with this many features across and down.
pub fn noise(uv: Vec2, [across, down]: [i32; 2], seed: u32) -> f32 {
    let ((x, s), (y, t)) = (split(uv.x * across as f32), split(uv.y * down as f32));
    let (s, t) = (s * s * (3.0 - 2.0 * s), t * t * (3.0 - 2.0 * t));
    let (left, right) = (wrap(x, across), wrap(x + 1, across));
    let row = |y: i32| hash(left, y, seed) * (1.0 - s) + hash(right, y, seed) * s;
    row(wrap(y, down)) * (1.0 - t) + row(wrap(y + 1, down)) * t
}

/// Octaves of [`noise`]: about 0.5, and seldom beyond 0.25 to 0.75.
pub fn fractal(uv: Vec2, [across, down]: [i32; 2], octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for octave in 0..octaves {
        sum += weight * noise(uv, [across << octave, down << octave], seed.wrapping_add(octave * 101));
        total += weight;
        weight *= 0.6;
    }
    sum / total
}

/// [`fractal`] over a plane in metres, with features of this size, for what need not tile.
pub fn wander(place: Vec2, size: f32, seed: u32) -> f32 {
    const PERIOD: i32 = 256;
    fractal(place / (size * PERIOD as f32) + 0.5, [PERIOD; 2], 3, seed)
}

/// One of the cells that scattered points divide the plane into. Distances are in cells.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// From its point.
    pub offset: Vec2,
    /// To its border, roughly.
    pub edge: f32,
    /// Its own number from 0 to 1.
    pub luck: f32,
}

pub fn cell(uv: Vec2, [across, down]: [i32; 2], seed: u32) -> Cell {
    let ((x, s), (y, t)) = (split(uv.x * across as f32), split(uv.y * down as f32));
    let (mut nearest, mut second, mut own) = (f32::MAX, f32::MAX, (Vec2::ZERO, 0.0));
    for dy in -1..=1 {
        for dx in -1..=1 {
            let luck = hash(wrap(x + dx, across), wrap(y + dy, down), seed);
            let offset = vec2(s - dx as f32 - split(luck * 64.0).1, t - dy as f32 - split(luck * 4096.0).1);
            let distance = offset.length_squared();
            second = second.min(distance.max(nearest));
            if distance < nearest {
                (nearest, own) = (distance, (offset, luck));
            }
        }
    }
    Cell { offset: own.0, edge: (second.sqrt() - nearest.sqrt()) / 2.0, luck: own.1 }
}
