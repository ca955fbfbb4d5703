//! What an installer sets while looking at the wall.

use std::ops::RangeInclusive;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use textfile::Spanned;

use crate::checker::Checker;

/// How many control points there may be, each way.
pub const POINTS_EACH_WAY: RangeInclusive<usize> = 2..=17;
/// How far a control point may move, as a share of the picture.
pub const FARTHEST_CORRECTION: f32 = 0.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Tuning {
    /// The power that turns its signal into light. Without one, it follows the sRGB curve.
    pub gamma: Option<f32>,
    /// Gains for red, green and blue light.
    pub colour: [f32; 3],
    /// The light that it gives for black, as a share of its white.
    pub black_level: f32,
    /// The shares of its picture that are left dark: left, right, bottom and top.
    pub trim: [f32; 4],
    /// How steeply it fades across an overlap: 1 is a straight line.
    pub blend_curve: f32,
    pub points: ControlPoints,
}

impl Default for Tuning {
    fn default() -> Self {
        let points = ControlPoints::default();
        Self { gamma: None, colour: [1.0; 3], black_level: 0.0, trim: [0.0; 4], blend_curve: 1.5, points }
    }
}

/// Rows from the top, of points spread evenly from corner to corner. Each says how many pixels the picture is moved
/// there, to the right and down. With no rows, nothing moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ControlPoints(pub Vec<Vec<[f32; 2]>>);

impl ControlPoints {
    /// Columns, then rows.
    pub fn size(&self) -> [usize; 2] {
        [self.0.first().map_or(0, Vec::len), self.0.len()]
    }

    pub fn moves_nothing(&self) -> bool {
        self.0.iter().flatten().all(|offset| *offset == [0.0; 2])
    }

    /// In pixels, at a place that runs from 0 to 1 across the picture.
    pub fn offset_at(&self, place: Vec2) -> Vec2 {
        let row_at = |row: usize| spline(self.0[row].len(), place.x, |column| self.0[row][column].into());
        spline(self.0.len(), place.y, row_at)
    }

    /// The same correction, as nearly as another grid can hold it.
    pub fn resized(&self, [columns, rows]: [usize; 2]) -> Self {
        let last = Vec2::new(columns as f32 - 1.0, rows as f32 - 1.0).max(Vec2::ONE);
        let point = |column: usize, row: usize| self.offset_at(Vec2::new(column as f32, row as f32) / last).into();
        Self((0..rows).map(|row| (0..columns).map(|column| point(column, row)).collect()).collect())
    }
}

/// Catmull-Rom, which passes through every point with no kink, carried on in a straight line past each end.
fn spline(count: usize, at: f32, point: impl Fn(usize) -> Vec2) -> Vec2 {
    if count < 2 {
        return Vec2::ZERO;
    }
    let along = at * (count - 1) as f32;
    let first = (along as usize).min(count - 2);
    let (from, to) = (point(first), point(first + 1));
    let leaving = if first == 0 { to - from } else { (to - point(first - 1)) / 2.0 };
    let arriving = if first + 2 == count { to - from } else { (point(first + 2) - from) / 2.0 };
    let t = (along - first as f32).clamp(0.0, 1.0);
    let bend = (leaving - (to - from)) * (1.0 - t) - (arriving - (to - from)) * t;
    from + (to - from) * (along - first as f32) + bend * t * (1.0 - t)
}

pub(crate) type WrittenPoints = Spanned<Vec<Spanned<Vec<Spanned<Vec<f32>>>>>>;

pub(crate) fn check_points(written: &WrittenPoints, size: [u32; 2], checker: &mut Checker) -> ControlPoints {
    let rows = written.get_ref();
    let columns = rows.first().map_or(0, |row| row.get_ref().len());
    if !POINTS_EACH_WAY.contains(&rows.len()) || !POINTS_EACH_WAY.contains(&columns) {
        let (least, most) = POINTS_EACH_WAY.into_inner();
        checker.refuse(written.span(), format!("`points` needs from {least} to {most} rows, and as many columns"));
    }
    let farthest = size[0].min(size[1]) as f32 * FARTHEST_CORRECTION;
    let mut checked = Vec::new();
    for row in rows {
        if row.get_ref().len() != columns {
            checker.refuse(row.span(), format!("the first row of `points` has {columns}, so each row must"));
        }
        checked
            .push(row.get_ref().iter().map(|point| checker.numbers("points", point, -farthest..=farthest)).collect());
    }
    ControlPoints(checked)
}
