//! What the picture is shown on, and where it is seen from.

use glam::{EulerRot, Quat, UVec2, Vec2, Vec3};
use protocol::{Pose, direction_of_yaw};
use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;

const MAX_SURFACES: usize = 16;
const USUAL_EYE_HEIGHT: f32 = 1.65;
/// Across a cell of this size, the warp differs from a straight line by far less than a pixel.
const CELL_METRES: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub position: Vec3,
    /// Whether the perspective follows a tracked head. A group is better served by one that stays put.
    pub tracked: bool,
    /// Whether the trainee is taken to look at the middle of the picture, as at a desk.
    pub looks_ahead: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub name: String,
    /// The middle of a wall, or the foot of a cylinder's axis. It faces as someone does who looks at the middle.
    pub pose: Pose,
    pub height: f32,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Wall { width: f32 },
    Cylinder { radius: f32, arc_deg: f32 },
}

/// A point of a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub position: Vec3,
    /// Towards the side that it is seen from.
    pub normal: Vec3,
}

impl Surface {
    /// `at` runs from 0 to 1, from the top left.
    pub(crate) fn spot(&self, at: Vec2) -> Spot {
        let (position, normal) = match self.shape {
            Shape::Wall { width } => (Vec3::new((at.x - 0.5) * width, (0.5 - at.y) * self.height, 0.0), Vec3::Z),
            Shape::Cylinder { radius, arc_deg } => {
                let outwards = direction_of_yaw((0.5 - at.x) * arc_deg);
                (outwards * radius + Vec3::Y * (1.0 - at.y) * self.height, -outwards)
            }
        };
        Spot { position: self.pose.position + self.pose.turn * position, normal: self.pose.turn * normal }
    }

    /// How many cells it is cut into, across and down.
    pub(crate) fn cells(&self) -> UVec2 {
        let count = |metres: f32| ((metres / CELL_METRES) as u32).clamp(32, 256);
        let across = match self.shape {
            Shape::Wall { width } => count(width),
            Shape::Cylinder { radius, arc_deg } => count(radius * arc_deg.to_radians()).max(arc_deg as u32),
        };
        UVec2::new(across, count(self.height))
    }
}

/// Turned left, then tilted up, then rolled anticlockwise.
pub fn turn_of(azimuth_deg: f32, elevation_deg: f32, roll_deg: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, azimuth_deg.to_radians(), elevation_deg.to_radians(), roll_deg.to_radians())
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenEye {
    position: Option<Spanned<Vec<f32>>>,
    tracked: Option<bool>,
    looks_ahead: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenWall {
    name: Spanned<String>,
    width: Spanned<f32>,
    height: Spanned<f32>,
    position: Spanned<Vec<f32>>,
    azimuth_deg: Option<Spanned<f32>>,
    elevation_deg: Option<Spanned<f32>>,
    roll_deg: Option<Spanned<f32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenCylinder {
    name: Spanned<String>,
    radius: Spanned<f32>,
    height: Spanned<f32>,
    arc_deg: Spanned<f32>,
    position: Option<Spanned<Vec<f32>>>,
    azimuth_deg: Option<Spanned<f32>>,
}

impl WrittenEye {
    pub fn check(&self, has_projectors: bool, checker: &mut Checker) -> Eye {
        let position = self.position.as_ref().map_or(Vec3::Y * USUAL_EYE_HEIGHT, |written| {
            let position = checker.position(written);
            if position.y < 0.1 {
                checker.refuse(written.span(), "the eye must be above the floor: its height is the second number");
            }
            position
        });
        Eye {
            position,
            tracked: self.tracked.unwrap_or(true),
            looks_ahead: self.looks_ahead.unwrap_or(!has_projectors),
        }
    }
}

pub(crate) fn check_surfaces(
    cylinders: &[WrittenCylinder],
    walls: &[WrittenWall],
    checker: &mut Checker,
) -> Vec<Surface> {
    let names = cylinders.iter().map(|cylinder| &cylinder.name).chain(walls.iter().map(|wall| &wall.name));
    checker.list("surface", names, MAX_SURFACES);
    let mut surfaces = Vec::new();
    for cylinder in cylinders {
        surfaces.push(Surface {
            name: checker.name("name", &cylinder.name),
            pose: Pose {
                position: cylinder.position.as_ref().map_or(Vec3::ZERO, |position| checker.position(position)),
                turn: checker.turn(cylinder.azimuth_deg.as_ref(), None, None),
            },
            height: checker.length("height", &cylinder.height),
            shape: Shape::Cylinder {
                radius: checker.length("radius", &cylinder.radius),
                arc_deg: checker.within("arc-deg", &cylinder.arc_deg, 5.0..=360.0),
            },
        });
    }
    for wall in walls {
        surfaces.push(Surface {
            name: checker.name("name", &wall.name),
            pose: Pose {
                position: checker.position(&wall.position),
                turn: checker.turn(wall.azimuth_deg.as_ref(), wall.elevation_deg.as_ref(), wall.roll_deg.as_ref()),
            },
            height: checker.length("height", &wall.height),
            shape: Shape::Wall { width: checker.length("width", &wall.width) },
        });
    }
    surfaces
}
