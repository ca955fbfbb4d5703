use glam::Vec3;
use protocol::{Colour, Id};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::PersonLook;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(clippy::large_enum_variant, reason = "most appearances are people")]
pub enum Appearance {
    Person(PersonLook),
    /// Its front is towards −Z.
    Thing(Vec<Part>),
    /// One of the stage's pieces.
    Piece(Id),
}

/// One plain solid of a thing or a piece of scenery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Part {
    pub shape: Shape,
    /// The middle of its bounding box, in its owner's frame.
    #[schemars(with = "[f32; 3]")]
    pub centre: Vec3,
    /// Its bounding box along X, Y and Z.
    #[schemars(with = "[f32; 3]")]
    pub size: Vec3,
    pub colour: Colour,
    /// Turns a second about its own upright axis, as a rotor does.
    #[serde(default)]
    pub spin_hz: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Box,
    /// Upright.
    Cylinder,
    /// A cylinder whose axis lies along X.
    Wheel,
    Cone,
    Sphere,
    /// A triangular prism whose ridge lies along X.
    Roof,
}
