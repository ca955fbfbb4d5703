//! All the fixed instances of one part, in a tree of ever smaller cells. A cell's instances lie together in the
//! buffer, so a frame picks cells and uploads nothing.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::draw::{Gathering, Instance};
use super::store::{StoredPart, bounds};

/// A cell with no more indices than this is cheaper to draw whole than to divide.
const CHEAP_INDICES: usize = 9000;
/// Covers rounding, where the shader works out the same distances.
const MARGIN: f32 = 0.01;

struct Cell {
    /// Of the middles of its instances.
    bounds: [Vec3; 2],
    radii: [f32; 2],
    ball: Vec4,
    instances: Range<u32>,
    /// The first half follows it directly.
    second_half: Option<usize>,
}

pub(super) struct Grove {
    cells: Vec<Cell>,
}

impl Grove {
    /// It puts the instances in order. There is one at least, and the first has this number in the buffer.
    pub fn new(part: &StoredPart, instances: &mut [Instance], first: u32) -> Self {
        let finest = part.levels.iter().map(|level| level.indices.len()).max().unwrap_or(0);
        let mut grove = Self { cells: Vec::new() };
        grove.divide(instances, first, (CHEAP_INDICES / finest.max(1)).max(1));
        grove
    }

    fn divide(&mut self, instances: &mut [Instance], first: u32, most: usize) {
        let balls = || instances.iter().map(Instance::ball);
        let [low, high] = bounds(balls().map(Vec4::truncate)).unwrap_or_default();
        let radii = balls().fold([f32::MAX, 0.0], |[least, most], ball| [least.min(ball.w), ball.w.max(most)]);
        let ball = low.midpoint(high).extend(low.distance(high) / 2.0 + radii[1]);
        let (index, range) = (self.cells.len(), first..first + instances.len() as u32);
        self.cells.push(Cell { bounds: [low, high], radii, ball, instances: range, second_half: None });
        if instances.len() > most {
            let (axis, half) = ((high - low).max_position(), instances.len() / 2);
            instances.select_nth_unstable_by(half, |a, b| a.ball()[axis].total_cmp(&b.ball()[axis]));
            self.divide(&mut instances[..half], first, most);
            self.cells[index].second_half = Some(self.cells.len());
            self.divide(&mut instances[half..], first + half as u32, most);
        }
    }

    pub fn gather(&self, part: &StoredPart, gathering: &mut Gathering) {
        self.gather_cell(0, part, gathering);
    }

    fn gather_cell(&self, index: usize, part: &StoredPart, gathering: &mut Gathering) {
        let (cell, head, reach) = (&self.cells[index], gathering.sight.head, gathering.sight.reach);
        if !gathering.wants(&part.dress, cell.ball) {
            return;
        }
        let [low, high] = cell.bounds;
        let nearest = head.max(low).min(high).distance(head) - cell.radii[1] - MARGIN;
        if cell.radii[1] < nearest * gathering.sight.least_radians {
            return;
        }
        let furthest = (head - low).abs().max((head - high).abs()).length() - cell.radii[0] + MARGIN;
        let level_at = |range: f32| part.levels.iter().position(|level| range < level.range(reach));
        let (Some(finest), coarsest) = (level_at(nearest), level_at(furthest)) else { return };
        let is_costly = cell.instances.len() * part.levels[finest].indices.len() > CHEAP_INDICES;
        let is_wide = cell.ball.w > 0.3 * head.distance(cell.ball.truncate());
        let is_mixed = coarsest != Some(finest);
        if let Some(second) = cell.second_half.filter(|_| is_mixed || is_costly && is_wide) {
            self.gather_cell(index + 1, part, gathering);
            return self.gather_cell(second, part, gathering);
        }
        for (i, level) in part.levels.iter().enumerate().take(coarsest.map_or(usize::MAX, |i| i + 1)).skip(finest) {
            // Cells at one level share a place in the order, so that neighbours can be drawn together.
            let range = match self.cells[0].instances.len() {
                1 => furthest + 2.0 * cell.radii[0],
                _ => part.levels[..i].last().map_or(0.0, |finer| finer.range(reach)),
            };
            gathering.add(part.dress, [level.indices.clone(), cell.instances.clone()], cell.ball, cell.radii[1], range);
        }
    }
}
