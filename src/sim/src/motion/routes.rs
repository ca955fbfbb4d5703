//! Shortest ways round the stage's blocks and parked things, by their corners.

use glam::Vec3;
use stage::Block;

/// How near a wall a body's middle may come.
const BODY_RADIUS: f32 = 0.25;
/// Routes keep further off, which leaves room for two abreast.
const CORNER_CLEARANCE: f32 = 0.9;
const LONGEST_DETOUR: f32 = 30.0;

#[derive(Clone)]
pub struct Routes {
    /// Each with the square of the distance beyond which it cannot matter.
    blocks: Vec<(Block, f32)>,
    /// Each with its block.
    corners: Vec<(Vec3, usize)>,
}

impl Routes {
    pub fn new<'a>(solids: impl IntoIterator<Item = &'a Block> + Clone) -> Self {
        let widened = solids.clone().into_iter().map(|block| block.widened(BODY_RADIUS));
        let blocks: Vec<(Block, f32)> =
            widened.map(|block| (block, (block.size.x * block.size.x + block.size.z * block.size.z) / 4.0)).collect();
        let corners_of =
            |(index, block): (usize, &Block)| block.widened(CORNER_CLEARANCE).corners().map(|corner| (corner, index));
        let corners = solids.into_iter().enumerate().flat_map(corners_of);
        Self {
            corners: corners.filter(|(corner, _)| !blocks.iter().any(|(block, _)| block.covers(*corner))).collect(),
            blocks,
        }
    }

    /// `known` says which blocks are taken into account. Those beyond its end are.
    pub fn is_clear(&self, from: Vec3, to: Vec3, known: &[bool]) -> bool {
        let known = known.iter().chain(std::iter::repeat(&true));
        !self.blocks.iter().zip(known).any(|((block, _), is_known)| *is_known && block.cuts(from, to))
    }

    pub fn clear_of_blocks(&self, mut point: Vec3) -> Vec3 {
        for (block, reach_squared) in &self.blocks {
            if point.distance_squared(block.position) < *reach_squared {
                point = block.push_out(point);
            }
        }
        point
    }

    /// Whether one could walk it without a great detour.
    pub fn has_a_way(&self, from: Vec3, to: Vec3) -> bool {
        let mut way = self.between(from, to, &[]);
        way.push(self.clear_of_blocks(from));
        let length: f32 = way.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        way.windows(2).all(|leg| self.is_clear(leg[0], leg[1], &[])) && length <= from.distance(to) + LONGEST_DETOUR
    }

    /// The points to walk through, last first. Where there is no way, it is the straight line.
    pub fn between(&self, from: Vec3, to: Vec3, known: &[bool]) -> Vec<Vec3> {
        let (from, to) = (self.clear_of_blocks(from), self.clear_of_blocks(to));
        let mut route = vec![to];
        if self.is_clear(from, to, known) {
            return route;
        }
        let corners: Vec<Vec3> = self
            .corners
            .iter()
            .filter(|(_, block)| known.get(*block) != Some(&false))
            .map(|(corner, _)| *corner)
            .collect();
        // A*, with each corner's cost so far and the corner before it.
        let start = |&corner: &Vec3| {
            (if self.is_clear(from, corner, known) { from.distance(corner) } else { f32::INFINITY }, None)
        };
        let mut best: Vec<(f32, Option<usize>)> = corners.iter().map(start).collect();
        let mut open: Vec<usize> = (0..corners.len()).collect();
        loop {
            let estimate = |corner: usize| best[corner].0 + corners[corner].distance(to);
            let nearest = (0..open.len()).min_by(|&a, &b| estimate(open[a]).total_cmp(&estimate(open[b])));
            let Some(corner) =
                nearest.map(|index| open.swap_remove(index)).filter(|&corner| best[corner].0.is_finite())
            else {
                return route;
            };
            if self.is_clear(corners[corner], to, known) {
                route.extend(
                    std::iter::successors(Some(corner), |&corner| best[corner].1).map(|corner| corners[corner]),
                );
                return route;
            }
            for &next in &open {
                let cost = best[corner].0 + corners[corner].distance(corners[next]);
                if cost < best[next].0 && self.is_clear(corners[corner], corners[next], known) {
                    best[next] = (cost, Some(corner));
                }
            }
        }
    }
}

impl crate::Exercise {
    /// Where the middle of a body cannot be just now.
    pub fn obstacles(&self) -> Vec<Block> {
        self.motion.routes.blocks.iter().map(|(block, _)| *block).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn goes_round_the_nearer_end_of_a_wall() {
        let wall = Block::new(Vec3::new(2.0, 0.0, -5.0), Vec3::new(10.0, 2.0, 1.0), 0.0);
        let routes = Routes::new(&[wall]);
        let mut route = routes.between(Vec3::ZERO, Vec3::new(0.0, 0.0, -10.0), &[true]);
        route.push(Vec3::ZERO);
        assert!(route.windows(2).all(|leg| routes.is_clear(leg[0], leg[1], &[true])));
        assert!(route[1..route.len() - 1].iter().all(|corner| corner.x < -3.0));
        assert!(routes.has_a_way(Vec3::ZERO, Vec3::NEG_Z * 10.0));
        let long_wall = Block { size: wall.size.with_x(100.0), ..wall };
        assert!(!Routes::new(&[long_wall]).has_a_way(Vec3::ZERO, Vec3::NEG_Z * 10.0));
        assert_eq!(routes.between(Vec3::ZERO, Vec3::NEG_Z * 10.0, &[false]), [Vec3::NEG_Z * 10.0]);
    }
}
