use glam::{Quat, Vec2, Vec3};
use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;

/// A fisheye is drawn a little past its circle, so that the ragged edge of its mesh is off the dome.
const FISHEYE_RIM: f32 = 1.03;

/// What an output shows when it is known by directions from the eye, as in other programs' calibrations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    pub kind: PictureKind,
    pub turn: Quat,
    /// From its axis outwards to the left, right, lower and upper edges.
    pub edges_deg: [f32; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PictureKind {
    #[default]
    Flat,
    /// An unrolled cylinder: equal steps across are equal angles.
    Cylindrical,
    /// Equal steps are equal angles, both across and up.
    Equirectangular,
    /// Equal steps from the middle are equal angles, in the largest circle that fits.
    Fisheye,
}

/// As it is written in a venue.
impl std::fmt::Display for PictureKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Picture {
    /// `at` runs from 0 to 1, from the top left. A flat picture's directions end on one plane.
    pub fn direction(&self, at: Vec2) -> Option<Vec3> {
        let [left, right, down, up] = self.edges_deg.map(f32::to_radians);
        let between = |from: Vec2, to: Vec2| from + (to - from) * at;
        let angles = between(Vec2::new(-left, up), Vec2::new(right, -down));
        let tangents = between(Vec2::new(-left.tan(), up.tan()), Vec2::new(right.tan(), -down.tan()));
        let level = Vec3::new(angles.x.sin(), 0.0, -angles.x.cos());
        let local = match self.kind {
            PictureKind::Flat => tangents.extend(-1.0),
            PictureKind::Cylindrical => level.with_y(tangents.y),
            PictureKind::Equirectangular => (level * angles.y.cos()).with_y(angles.y.sin()),
            PictureKind::Fisheye if angles.length() > FISHEYE_RIM * (left + right).min(down + up) / 2.0 => return None,
            PictureKind::Fisheye => (angles.normalize_or_zero() * angles.length().sin()).extend(-angles.length().cos()),
        };
        Some(self.turn * local)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenPicture {
    #[serde(default)]
    kind: PictureKind,
    left_deg: Spanned<f32>,
    right_deg: Spanned<f32>,
    down_deg: Spanned<f32>,
    up_deg: Spanned<f32>,
    azimuth_deg: Option<Spanned<f32>>,
    elevation_deg: Option<Spanned<f32>>,
    roll_deg: Option<Spanned<f32>>,
}

impl WrittenPicture {
    pub fn check(&self, checker: &mut Checker) -> Picture {
        let (across, upwards) = match self.kind {
            PictureKind::Flat => (89.0, 89.0),
            PictureKind::Cylindrical => (360.0, 89.0),
            PictureKind::Equirectangular => (360.0, 90.0),
            PictureKind::Fisheye => (720.0, 720.0),
        };
        let mut pair = |keys: [&str; 2], first: &Spanned<f32>, second: &Spanned<f32>, most: f32| {
            let angles = [checker.within(keys[0], first, -most..=most), checker.within(keys[1], second, -most..=most)];
            if angles[0] + angles[1] < 0.1 {
                let cause =
                    format!("`{}` and `{}` both count outwards, so their sum must be positive", keys[0], keys[1]);
                checker.refuse(first.span(), cause);
            }
            angles
        };
        let [left, right] = pair(["left-deg", "right-deg"], &self.left_deg, &self.right_deg, across);
        let [down, up] = pair(["down-deg", "up-deg"], &self.down_deg, &self.up_deg, upwards);
        let turn = checker.turn(self.azimuth_deg.as_ref(), self.elevation_deg.as_ref(), self.roll_deg.as_ref());
        Picture { kind: self.kind, turn, edges_deg: [left, right, down, up] }
    }
}
