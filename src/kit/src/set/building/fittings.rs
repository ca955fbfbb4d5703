//! What is fixed to the outside of a wall.

use std::f32::consts::PI;

use glam::{Vec3, vec2, vec3};

use super::facade::{Facade, Rectangle};
use crate::set::MIDDLING;
use crate::set::signs::signboard;
use crate::set::surfaces::fabric::{CHARCOAL, CLOTH, CONCRETE, METAL, PLASTER, STONE, TILES, TIMBER, ZINC};
use crate::shaping::{Mesh, beam, grid, rod, span, tube};

impl Facade<'_> {
    pub fn balcony(&mut self, x: f32, floor: f32, paint: [u8; 3]) {
        let (half, out) = (1.6_f32.min(self.size.x / 2.0 - x.abs()), 1.05);
        let slab = span(vec3(x - half, floor - 0.15, 0.0), vec3(x + half, floor, out));
        self.add(&PLASTER, slab.tinted(CONCRETE));
        let corners = [(-1.0, 0.0), (-1.0, out - 0.05), (1.0, out - 0.05), (1.0, 0.0)]
            .map(|(side, z)| vec3(x + side * (half - 0.05), floor, z));
        for run in corners.windows(2) {
            let rail = |height: f32| beam(run[0] + Vec3::Y * height, run[1] + Vec3::Y * height, 0.06, 0.06);
            let count = (run[0].distance(run[1]) / 0.15).ceil();
            let feet = (0..=count as usize).map(|at| run[0].lerp(run[1], at as f32 / count));
            let balusters: Mesh = feet.map(|foot| beam(foot, foot + Vec3::Y * 0.93, 0.05, 0.03)).collect();
            self.add_within(MIDDLING, &TIMBER, balusters.with(rail(0.95)).with(rail(0.14)).tinted(paint));
        }
        for side in [-0.8, 0.8] {
            let prop =
                beam(vec3(x + side * half, floor - 0.85, 0.0), vec3(x + side * half, floor - 0.15, 0.8), 0.1, 0.1);
            self.add_within(MIDDLING, &TIMBER, prop.tinted(paint));
        }
    }

    /// A little roof over a door.
    pub fn canopy(&mut self, door: Rectangle, paint: [u8; 3]) {
        let (left, width, y) = (door.low.x - 0.35, door.size().x + 0.7, door.high.y + 0.1);
        let slope = grid(1, 1, |u, v| vec3(left + width * u, y + 0.35 * v, 0.8 * (1.0 - v)));
        self.add(&TIMBER, slope.clone().inside_out().at(Vec3::Y * -0.04).tinted(paint).open(0.5));
        self.add(&TILES, slope);
        self.add(
            &TIMBER,
            beam(vec3(left, y - 0.03, 0.78), vec3(left + width, y - 0.03, 0.78), 0.04, 0.08).tinted(paint),
        );
        for x in [left + 0.1, left + width - 0.1] {
            self.add_within(
                MIDDLING,
                &TIMBER,
                beam(vec3(x, y - 0.55, 0.0), vec3(x, y - 0.03, 0.7), 0.06, 0.06).tinted(paint),
            );
        }
    }

    pub fn sign(&mut self, words: &str, foot: f32, paint: [u8; 3]) {
        let size = vec2((1.0 + 0.34 * words.chars().count() as f32).min(self.size.x - 0.8), 0.62);
        let (surface, board) = signboard(words, size, paint);
        self.add(&surface, board.at(vec3(0.0, foot + size.y / 2.0, 0.09)));
        let back =
            span(vec3(-size.x / 2.0 - 0.03, foot - 0.03, 0.0), vec3(size.x / 2.0 + 0.03, foot + size.y + 0.03, 0.08));
        self.add(&TIMBER, back.tinted(CHARCOAL));
    }

    /// Striped, and sagging between its arms.
    pub fn awning(&mut self, top: f32, colour: [u8; 3]) {
        let (half, out, drop) = (self.size.x / 2.0 - 0.45, 1.25, 0.38);
        let count = (2.0 * half / 0.28) as usize | 1;
        for stripe in 0..count {
            let place = |u: f32, v: f32| {
                let share = (stripe as f32 + u) / count as f32;
                let sag = 0.07 * (3.0 * PI * share).sin().abs() * (0.4 + (PI * v).sin());
                vec3(half * (2.0 * share - 1.0), top - drop * (1.0 - v) - sag, out * (1.0 - v))
            };
            let valance = grid(4, 1, |u, v| place(u, 0.0) - Vec3::Y * (1.0 - v) * (0.13 + 0.06 * (PI * u).sin()));
            let cloth = grid(1, 3, place).with(valance).tinted(if stripe % 2 == 0 { colour } else { [226, 218, 198] });
            self.add(&CLOTH, cloth.clone().inside_out().open(0.6).with(cloth));
        }
        for x in [-half, -half / 3.0, half / 3.0, half] {
            self.add_within(
                MIDDLING,
                &METAL,
                rod(vec3(x, top - 0.8, 0.0), vec3(x, top - drop - 0.02, out), 0.015, 5).tinted(ZINC),
            );
        }
    }

    /// From a gutter that hangs this far out from the top of the wall.
    pub fn downpipe(&mut self, overhang: f32) {
        let (x, top) = (self.dice.pick(&[-1.0, 1.0]) * (self.size.x / 2.0 - 0.2), self.size.y);
        let path = [
            (top - 0.2, overhang),
            (top - 0.35, overhang - 0.03),
            (top - 0.75, 0.12),
            (top - 0.9, 0.1),
            (0.35, 0.1),
            (0.18, 0.25),
        ];
        self.add_within(MIDDLING, &METAL, tube(&path.map(|(y, z)| vec3(x, y, z)), 6, false, |_| 0.045).tinted(ZINC));
    }

    /// A course of stone at the foot, broken for doors.
    pub fn plinth(&mut self, height: f32) {
        let doors = self.openings.iter().filter(|opening| opening.low.y < height);
        let mut ends: Vec<f32> = doors.flat_map(|door| [door.low.x, door.high.x]).collect();
        ends.extend([-self.size.x / 2.0 - 0.05, self.size.x / 2.0 - 0.1]);
        ends.sort_by(f32::total_cmp);
        for run in ends.chunks(2) {
            self.add_walling(&STONE, span(vec3(run[0], 0.0, -0.1), vec3(run[1], height, 0.05)));
        }
    }

    /// Dressed stones that bind the left corner.
    pub fn quoins(&mut self, heights: std::ops::Range<f32>, paint: [u8; 3]) {
        let corner = -self.size.x / 2.0;
        for course in 0..((heights.end - heights.start) / 0.34) as usize {
            let (y, tone) = (heights.start + 0.34 * course as f32, self.dice.between(0.82, 1.0));
            let (along, back) = if course % 2 == 0 { (0.5, 0.28) } else { (0.28, 0.5) };
            let block = span(vec3(corner - 0.02, y, -back), vec3(corner + along, y + 0.315, 0.02));
            self.add_within(MIDDLING, &PLASTER, super::weathered(block.tinted(paint).shaded(|_| Vec3::splat(tone)), 2));
        }
    }
}
