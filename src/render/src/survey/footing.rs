//! Which ground the trainee can get to, and its shading in a picture.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};
use stage::Block;

use super::ink::blend;
use super::lens::ray_through;
use crate::text::Ink;
use crate::{Camera, Image, NEAR};

pub(super) const WALKABLE: Ink = [150, 255, 190];
pub(super) const IN_THE_WAY: Ink = [255, 84, 70];
const CELLS: i32 = 1024;
/// Finer than any gap that a body fits through.
const LEAST_CELL: f32 = 0.125;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ground {
    Walkable,
    InTheWay,
    /// Free, but with no way to it.
    CutOff,
}

/// A square of cells. Beyond it, all ground is taken to be joined up.
pub(super) struct Footing<'a> {
    obstacles: &'a [Block],
    corner: Vec2,
    cell: f32,
    cells: Vec<Ground>,
}

impl<'a> Footing<'a> {
    pub fn new(obstacles: &'a [Block], middle: Vec2, least_side: f32, start: Vec2) -> Self {
        let cell = LEAST_CELL.max(1.01 * least_side / CELLS as f32);
        let (corner, cells) = (middle - cell * CELLS as f32 / 2.0, vec![Ground::CutOff; (CELLS * CELLS) as usize]);
        let mut footing = Self { obstacles, corner, cell, cells };
        obstacles.iter().for_each(|block| footing.block(block));
        footing.flood(start);
        footing
    }

    fn cell_of(&self, point: Vec2) -> IVec2 {
        ((point - self.corner) / self.cell).floor().clamp(Vec2::splat(-2.0), Vec2::splat(2.0 * CELLS as f32)).as_ivec2()
    }

    fn index(cell: IVec2) -> Option<usize> {
        (cell.min_element() >= 0 && cell.max_element() < CELLS).then(|| (cell.y * CELLS + cell.x) as usize)
    }

    fn block(&mut self, block: &Block) {
        let corners = block.corners().map(|corner| self.cell_of(corner.xz()));
        let least = corners.into_iter().fold(IVec2::MAX, IVec2::min).max(IVec2::ZERO);
        let most = corners.into_iter().fold(IVec2::MIN, IVec2::max).min(IVec2::splat(CELLS - 1));
        for cell in (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| ivec2(x, y))) {
            let middle = self.corner + (cell.as_vec2() + 0.5) * self.cell;
            if block.covers(vec3(middle.x, 0.0, middle.y)) {
                self.cells[(cell.y * CELLS + cell.x) as usize] = Ground::InTheWay;
            }
        }
    }

    fn flood(&mut self, start: Vec2) {
        // The exercise, too, moves whoever is put inside an obstacle out of it.
        let start = self.obstacles.iter().fold(vec3(start.x, 0.0, start.y), |point, block| block.push_out(point));
        let start = self.cell_of(start.xz());
        let (mut open, mut has_left) = ([&[start][..], &STEPS.map(|step| start + step)].concat(), false);
        while let Some(cell) = open.pop() {
            match Self::index(cell) {
                Some(index) if self.cells[index] == Ground::CutOff => {
                    self.cells[index] = Ground::Walkable;
                    open.extend(STEPS.map(|step| cell + step));
                }
                None if !std::mem::replace(&mut has_left, true) => {
                    open.extend(
                        (0..CELLS).flat_map(|at| [[at, 0], [at, CELLS - 1], [0, at], [CELLS - 1, at]]).map(IVec2::from),
                    );
                }
                _ => {}
            }
        }
    }

    fn at(&self, point: Vec2) -> Option<Ground> {
        let cell = self.cell_of(point);
        let own = self.cells[Self::index(cell)?];
        let around = [ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1), ivec2(-1, -1)]
            .map(|step| Self::index(cell + step).map_or(own, |index| self.cells[index]));
        // At an edge, the obstacles themselves are sharper than the cells.
        Some(match () {
            () if around == [own; 4] => own,
            () if self.obstacles.iter().any(|block| block.covers(vec3(point.x, 0.0, point.y))) => Ground::InTheWay,
            () if own == Ground::Walkable || around.contains(&Ground::Walkable) => Ground::Walkable,
            () => Ground::CutOff,
        })
    }

    /// With the picture's depths, whatever stands before the ground is left as it is. Squares are `pitch` wide.
    pub fn shade(&self, image: &mut Image, camera: &Camera, depths: Option<&[f32]>, pitch: f32) {
        let eye = camera.pose.position;
        let ground_at = |pixel: Vec2| {
            let ray: Vec3 = ray_through(camera, pixel);
            let ahead = -eye.y / ray.y;
            (ray.y < 0.0).then(|| ((eye + ray * ahead).xz(), ahead))
        };
        for (index, pixel) in image.pixels.iter_mut().enumerate() {
            let (x, y) = (index as u32 % image.width, index as u32 / image.width);
            let middle = vec2(x as f32, y as f32) + 0.5;
            let Some((point, ahead)) = ground_at(middle) else { continue };
            // A rug or a tuft is as good as the ground.
            if depths.is_some_and(|depths| eye.y * (1.0 - NEAR / depths[index] / ahead) > 0.06) {
                continue;
            }
            match self.at(point) {
                Some(Ground::Walkable) => {
                    let steps =
                        [Vec2::X, Vec2::Y].map(|by| ground_at(middle + by).map_or(Vec2::MAX, |it| it.0 - point));
                    let per_pixel = (steps[0].abs() + steps[1].abs()).max(Vec2::splat(1e-6));
                    let off_px = ((point / pitch).round() * pitch - point).abs() / per_pixel;
                    // Lines fade before they crowd.
                    let room = (pitch / per_pixel.max_element() / 6.0 - 0.3).clamp(0.0, 1.0);
                    blend(pixel, WALKABLE, 0.07 + 0.55 * room * (1.0 - off_px.min_element()).max(0.0));
                }
                Some(Ground::InTheWay) => blend(pixel, IN_THE_WAY, if (x + y) % 9 < 2 { 0.6 } else { 0.14 }),
                Some(Ground::CutOff) => blend(pixel, [60; 3], 0.7),
                None => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pen_is_cut_off_until_it_has_a_gap_and_from_inside_it_all_else_is() {
        let side = |yaw_deg| Block::new(Vec3::Z * 3.0, vec3(6.5, 1.0, 0.5), 0.0).placed(Vec3::ZERO, yaw_deg, 1.0);
        let pen = [20.0, 110.0, 200.0, 290.0].map(side);
        let (outside, wall) = (vec2(9.0, 9.0), pen[0].position.xz());
        let seen = |blocks: &[Block], start| {
            let footing = Footing::new(blocks, Vec2::ZERO, 0.0, start);
            [Vec2::ZERO, wall, outside].map(|point| footing.at(point).unwrap())
        };
        assert_eq!(seen(&pen, outside), [Ground::CutOff, Ground::InTheWay, Ground::Walkable]);
        assert_eq!(seen(&pen, Vec2::splat(900.0)), [Ground::CutOff, Ground::InTheWay, Ground::Walkable]);
        assert_eq!(seen(&pen, Vec2::ZERO), [Ground::Walkable, Ground::InTheWay, Ground::CutOff]);
        assert_eq!(seen(&pen[..3], outside), [Ground::Walkable, Ground::InTheWay, Ground::Walkable]);
    }
}
