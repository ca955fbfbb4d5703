use glam::{Vec2, vec2};

use super::facade::{Facade, Rectangle};
use crate::set::surfaces::stains::Stain;

impl Facade<'_> {
    /// Damp and rain marks on any wall, and flaking above the height at which plaster starts.
    pub fn age(&mut self, plaster_from: f32) {
        for x in self.bays(2.2) {
            let (damp, runs) = (vec2(3.8, self.dice.between(1.3, 2.4)), vec2(3.0, self.dice.between(0.8, 2.0)));
            self.stain(Stain::Damp, Rectangle::standing(x, 0.2, damp));
            if self.dice.chance(0.55) {
                self.stain(Stain::Streaks, Rectangle::standing(x, self.size.y - runs.y, runs));
            }
        }
        for opening in self.openings.clone() {
            let size = vec2(opening.size().x + 0.6, self.dice.between(0.7, 1.4));
            self.stain(Stain::Streaks, Rectangle::standing(opening.middle().x, opening.low.y - size.y, size));
        }
        self.scatter(Stain::Cracks, 0.04, 2.4, plaster_from..self.size.y);
        self.scatter(Stain::Flaking, 0.07, 1.5, plaster_from..self.size.y);
        self.scatter(Stain::BareBrick, 0.07, 1.5, plaster_from..(plaster_from + 1.0).min(self.size.y));
    }

    pub fn batter(&mut self, damage: f32, plaster_from: f32) {
        self.scatter(Stain::BareBrick, 0.05 * damage, 2.1, plaster_from..self.size.y);
        self.scatter(Stain::Pocks, 0.26 * damage, 1.9, 1.0..self.size.y);
        self.scatter(Stain::Splash, 0.05 * (damage - 0.2), 2.6, 1.5..self.size.y);
        self.scatter(Stain::Hole, 0.06 * (damage - 0.5), 2.0, 1.8..self.size.y - 0.6);
    }

    pub fn scorch(&mut self) {
        for opening in self.openings.clone() {
            let size = vec2(opening.size().x * 2.6, self.dice.between(2.6, 3.8));
            self.stain(Stain::Soot, Rectangle::standing(opening.middle().x, opening.high.y - 0.7, size));
        }
    }

    fn scatter(&mut self, kind: Stain, per_square_metre: f32, width: f32, heights: std::ops::Range<f32>) {
        let expected = per_square_metre.max(0.0) * self.size.x * (heights.end - heights.start).max(0.0);
        for _ in 0..(expected + self.dice.unit()) as usize {
            let size = Vec2::splat(width * self.dice.between(0.8, 1.2)) * vec2(1.1, 0.9);
            let (x, y) = (self.dice.spread(self.size.x / 2.0), self.dice.between(heights.start, heights.end));
            self.stain(kind, Rectangle::standing(x, y - size.y / 2.0, size));
        }
    }
}
