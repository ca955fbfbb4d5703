//! Covers the marks of a plan with a few rectangles: one for a small thing, and one for each straight run of wall.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec2;

/// Marks that are no more than this many cells apart belong together, since nobody could pass between them.
const GAP_CELLS: i32 = 4;
/// The thickness of a run of wall.
const BAND_CELLS: usize = 4;
/// A thing that fits in this many metres, such as a well or a lorry, is not walked into.
const SMALL: Vec2 = Vec2::new(2.6, 8.0);
const DIRECTIONS: usize = 180;

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub at: Vec2,
    pub top: f32,
}

pub(super) struct Rectangle {
    pub middle: Vec2,
    /// The direction of the first of its sizes.
    pub along: Vec2,
    pub size: Vec2,
    pub top: f32,
}

/// Gives up beyond `most`.
pub(super) fn rectangles(mut marks: BTreeMap<[i32; 2], Mark>, cell: f32, most: usize) -> Option<Vec<Rectangle>> {
    let mut found = Vec::new();
    while let Some(mut thing) = take_thing(&mut marks) {
        let whole = smallest_round(&thing);
        if whole.size.min_element() <= SMALL.x && whole.size.max_element() <= SMALL.y {
            found.push(whole);
            thing.clear();
        }
        while !thing.is_empty() && found.len() <= most {
            found.push(smallest_round(&take_run(&mut thing, cell)));
        }
        if found.len() > most {
            return None;
        }
    }
    Some(found)
}

fn directions() -> impl Iterator<Item = Vec2> {
    (0..DIRECTIONS).map(|step| Vec2::from_angle(PI * step as f32 / DIRECTIONS as f32))
}

/// The first mark, and all that are joined to it.
fn take_thing(marks: &mut BTreeMap<[i32; 2], Mark>) -> Option<Vec<Mark>> {
    let (mut front, mut thing) = (vec![marks.pop_first()?], Vec::new());
    while let Some(([x, y], mark)) = front.pop() {
        thing.push(mark);
        let near = (x - GAP_CELLS..=x + GAP_CELLS).flat_map(|x| (y - GAP_CELLS..=y + GAP_CELLS).map(move |y| [x, y]));
        front.extend(near.filter_map(|cell| marks.remove_entry(&cell)));
    }
    Some(thing)
}

/// The longest unbroken stretch of the straight band that holds the most marks.
fn take_run(marks: &mut Vec<Mark>, cell: f32) -> Vec<Mark> {
    let row_of = |mark: &Mark, along: Vec2| (along.perp_dot(mark.at) / cell).floor() as i32;
    let fullest_band = |along: Vec2| {
        let rows: Vec<i32> = marks.iter().map(|mark| row_of(mark, along)).collect();
        let (first, last) = rows.iter().fold((i32::MAX, i32::MIN), |(low, high), &row| (low.min(row), high.max(row)));
        let mut counts = vec![0_usize; (last - first) as usize + BAND_CELLS];
        rows.iter().for_each(|row| counts[(row - first) as usize] += 1);
        // Of bands that hold as many, the one whose marks line up best.
        let worth = |band: &[usize]| (band.iter().sum::<usize>(), band.iter().copied().max());
        let (worth, row) = counts.windows(BAND_CELLS).map(worth).zip(first..).max().unwrap_or_default();
        (worth, along, row..row + BAND_CELLS as i32)
    };
    let (_, along, rows) = directions().map(fullest_band).max_by_key(|band| band.0).unwrap_or_default();
    let mut band: Vec<_> = marks.extract_if(.., |mark| rows.contains(&row_of(mark, along))).collect();
    band.sort_by(|a, b| along.dot(a.at).total_cmp(&along.dot(b.at)));
    let mut runs: Vec<_> = band.chunk_by(|a, b| along.dot(b.at - a.at) <= GAP_CELLS as f32 * cell).collect();
    runs.sort_by_key(|run| run.len());
    let longest = runs.pop().unwrap_or_default().to_vec();
    marks.extend(runs.concat());
    longest
}

fn smallest_round(marks: &[Mark]) -> Rectangle {
    // The usual height, since a low wall ends against a high one.
    let mut tops: Vec<_> = marks.iter().map(|mark| mark.top).collect();
    let top = *tops.select_nth_unstable_by(marks.len() / 2, f32::total_cmp).1;
    let turned = |along: Vec2| {
        let places = marks.iter().map(|mark| Vec2::new(along.dot(mark.at), along.perp_dot(mark.at)));
        let (low, high) = places.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        Rectangle { middle: along.rotate(low.midpoint(high)), along, size: high - low, top }
    };
    let smaller = |best: Rectangle, next: Rectangle| match next.size.element_product() < best.size.element_product() {
        true => next,
        false => best,
    };
    directions().take(DIRECTIONS / 2).map(turned).fold(turned(Vec2::X), smaller)
}
