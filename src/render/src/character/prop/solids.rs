//! Finds what stands in a walker's way among triangles. It works on a plan of them, so that doorways stay open however
//! the file is divided into meshes.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use stage::Block;

use super::footprint::{Mark, Rectangle, rectangles};

/// What is lower is stepped over, and what is higher is walked under.
const WALKING_HEIGHTS: [f32; 2] = [0.3, 1.8];
const FINEST_CELL: f32 = 0.1;
/// The plan is drawn more coarsely until it keeps to both of these. Finding routes slows with each block.
const MOST_BLOCKS: usize = 150;
const MOST_MARKS: usize = 20_000;

pub(super) fn blocks_round(triangles: &[[Vec3; 3]]) -> Vec<Block> {
    let outlines: Vec<_> =
        triangles.iter().filter_map(|triangle| Some((in_the_way(triangle)?, top(triangle)))).collect();
    let mut cell = FINEST_CELL;
    loop {
        if let Some(found) = plan(&outlines, cell).and_then(|marks| rectangles(marks, cell, MOST_BLOCKS)) {
            return found.iter().map(|rectangle| raised(rectangle, triangles)).collect();
        }
        cell *= 1.5;
    }
}

fn top(triangle: &[Vec3; 3]) -> f32 {
    triangle[0].y.max(triangle[1].y).max(triangle[2].y)
}

fn bottom(triangle: &[Vec3; 3]) -> f32 {
    triangle[0].y.min(triangle[1].y).min(triangle[2].y)
}

/// The outline of the part of it that is at walking height.
fn in_the_way(triangle: &[Vec3; 3]) -> Option<Vec<Vec3>> {
    let [low, high] = WALKING_HEIGHTS;
    let is_there = top(triangle) > low && bottom(triangle) < high;
    is_there.then(|| clipped(&clipped(triangle, |at| at.y - low), |at| high - at.y))
}

fn edges(outline: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

fn clipped(outline: &[Vec3], inside: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let kept = |(from, to): (Vec3, Vec3)| {
        let (here, there) = (inside(from), inside(to));
        [(here > 0.0).then_some(from), ((here > 0.0) != (there > 0.0)).then(|| from.lerp(to, here / (here - there)))]
    };
    edges(outline).flat_map(kept).flatten().collect()
}

/// A mark for each cell that an outline crosses, unless there would be too many.
fn plan(outlines: &[(Vec<Vec3>, f32)], cell: f32) -> Option<BTreeMap<[i32; 2], Mark>> {
    let mut marks = BTreeMap::new();
    for (outline, top) in outlines {
        for (from, to) in edges(outline) {
            let steps = (2.0 * from.xz().distance(to.xz()) / cell).ceil().max(1.0);
            for at in (0..steps as u32).map(|step| from.xz().lerp(to.xz(), step as f32 / steps)) {
                let mark = marks.entry((at / cell).floor().as_ivec2().to_array()).or_insert(Mark { at, top: 0.0 });
                mark.top = mark.top.max(*top);
            }
        }
        if marks.len() > MOST_MARKS {
            return None;
        }
    }
    Some(marks)
}

/// A block is as high as what stands on it without a break: a wall, but not the bough that hangs over it.
fn raised(rectangle: &Rectangle, triangles: &[[Vec3; 3]]) -> Block {
    const SLACK: f32 = 0.1;
    let level = |at: Vec2| Vec3::new(at.x, 0.0, at.y);
    let size = level(rectangle.size.max(Vec2::splat(FINEST_CELL)));
    let block = Block { position: level(rectangle.middle), size, forward: level(-rectangle.along.perp()) };
    // At its ends, a long one may meet something higher.
    let around = Block { size: size.map(|side| if side > 3.0 { side - 1.2 } else { side + 2.0 * SLACK }), ..block };
    let is_higher = |triangle: &&[Vec3; 3]| top(triangle) > rectangle.top;
    let over = triangles.iter().filter(is_higher).filter(|[a, b, c]| around.covers((a + b + c) / 3.0));
    let mut spans: Vec<_> = over.map(|triangle| (bottom(triangle), top(triangle))).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let climb =
        |height: f32, &(bottom, top): &(f32, f32)| if bottom < height + SLACK { height.max(top) } else { height };
    Block { size: size.with_y(spans.iter().fold(rectangle.top, climb)), ..block }
}
