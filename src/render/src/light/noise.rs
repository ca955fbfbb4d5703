//! One tiling texture of noise, for clouds, smoke and mottling.

use glam::{IVec2, Vec2, ivec2, vec2};
use stage::maths::ramp;

use crate::Image;
use crate::chance::chance;

const SIDE: u32 = 256;

/// Red is smooth and green billows, both about a half. Blue and opacity are the slope of green along u and v.
pub(crate) fn noise() -> Image {
    let layered = |octaves: &[(i32, f32)], octave: fn(Vec2, &Lattice) -> f32| {
        let mut sums = vec![0.0; (SIDE * SIDE) as usize];
        for &(cells, weight) in octaves {
            let lattice = Lattice::new(cells);
            for (sum, i) in sums.iter_mut().zip(0..) {
                *sum +=
                    weight * octave(vec2((i % SIDE) as f32, (i / SIDE) as f32) * cells as f32 / SIDE as f32, &lattice);
            }
        }
        let mean = sums.iter().sum::<f32>() / sums.len() as f32;
        let spread = (sums.iter().map(|sum| (sum - mean).powi(2)).sum::<f32>() / sums.len() as f32).sqrt();
        sums.iter().map(|sum| 0.5 + 0.15 * (sum - mean) / spread).collect::<Vec<f32>>()
    };
    let smooth = layered(&[(4, 0.8), (7, 1.0), (13, 0.6), (27, 0.3), (53, 0.16), (101, 0.08)], slopes);
    let billows = layered(&[(9, 1.0), (19, 0.55), (41, 0.28)], heaps);
    let billow = |x: u32, y: u32| billows[(y % SIDE * SIDE + x % SIDE) as usize];
    let pixel = |i: u32| {
        let (x, y) = (i % SIDE + SIDE, i / SIDE + SIDE);
        let slope = vec2(billow(x + 2, y) - billow(x - 2, y), billow(x, y + 2) - billow(x, y - 2)) * 1.5 + 0.5;
        [smooth[i as usize], billow(x, y), slope.x, slope.y].map(|level| (level * 255.0).round() as u8)
    };
    Image { width: SIDE, height: SIDE, pixels: (0..SIDE * SIDE).map(pixel).collect() }
}

/// A point at random in each cell, with a border that repeats the far side.
struct Lattice {
    cells: i32,
    points: Vec<Vec2>,
}

impl Lattice {
    fn new(cells: i32) -> Self {
        let point = |i: i32| {
            let cell = (ivec2(i % (cells + 2), i / (cells + 2)) - 1).rem_euclid(IVec2::splat(cells));
            let seed = ((cells * 256 + cell.y) * 256 + cell.x) as u64;
            vec2(chance(seed, 0), chance(seed, 1))
        };
        Self { cells, points: (0..(cells + 2).pow(2)).map(point).collect() }
    }

    /// From a place to the point of a neighbouring cell, and that point within its cell.
    fn near(&self, at: Vec2, x: i32, y: i32) -> (Vec2, Vec2) {
        let (x, y) = (at.x as i32 + x, at.y as i32 + y);
        (vec2(x as f32, y as f32) - at, self.points[((y + 1) * (self.cells + 2) + x + 1) as usize])
    }
}

/// Perlin's noise.
fn slopes(at: Vec2, lattice: &Lattice) -> f32 {
    let share = |x, y| {
        let (to_corner, point) = lattice.near(at, x, y);
        let weight = ramp(1.0, 0.0, to_corner.x.abs()) * ramp(1.0, 0.0, to_corner.y.abs());
        weight * to_corner.dot(point - 0.5)
    };
    share(0, 0) + share(1, 0) + share(0, 1) + share(1, 1)
}

/// Worley's, turned over.
fn heaps(at: Vec2, lattice: &Lattice) -> f32 {
    let mut nearest = f32::MAX;
    for i in 0..9 {
        let (to_corner, point) = lattice.near(at, i % 3 - 1, i / 3 - 1);
        nearest = nearest.min((to_corner + point).length_squared());
    }
    -nearest
}
