//! What something is shown on: a screen, or a table with a model of the land.

use glam::{Vec2, Vec3, vec2, vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::within;
use crate::Block;

/// A housing on a stand. Its picture lies in the plane Z = 0, with its middle over the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Screen {
    pub width: f32,
    pub height: f32,
    /// From the floor to the bottom of the picture.
    pub above: f32,
}

impl Default for Screen {
    fn default() -> Self {
        Self { width: 2.4, height: 1.35, above: 0.95 }
    }
}

impl Screen {
    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 0.5..=12.0)?;
        within("height", self.height, 0.3..=7.0)?;
        within("above", self.above, 0.2..=4.0)
    }

    pub(super) fn body(&self) -> Block {
        Block::new(Vec3::Z * 0.1, vec3(self.width + 0.1, self.above + self.height + 0.05, 0.6), 0.0)
    }
}

/// A tray of sand on legs. Its size and height are those of the sand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct TerrainTable {
    #[schemars(with = "[f32; 2]")]
    pub size: Vec2,
    pub height: f32,
    pub features: Vec<Landmark>,
}

/// One that is round lies at each point of its path, and the others run along it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Landmark {
    pub kind: Landform,
    #[schemars(with = "Vec<[f32; 2]>")]
    pub path: Vec<Vec2>,
    pub width: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Landform {
    Hill,
    Wood,
    Village,
    River,
    Road,
    Bridge,
    /// An arrow, with an N at its tip.
    North,
}

impl Default for TerrainTable {
    fn default() -> Self {
        Self { size: vec2(1.8, 1.2), height: 0.85, features: Vec::new() }
    }
}

impl TerrainTable {
    pub const RIM: f32 = 0.05;

    pub(super) fn check(&self) -> Result<(), String> {
        self.size.to_array().into_iter().try_for_each(|side| within("size", side, 0.5..=6.0))?;
        within("height", self.height, 0.3..=1.2)?;
        if self.features.len() > 32 {
            return Err(format!("there may be 32 `features` at most, but there are {}", self.features.len()));
        }
        self.features.iter().try_for_each(|feature| feature.check(self.size / 2.0))
    }

    pub(super) fn body(&self) -> Block {
        Block::new(Vec3::ZERO, vec3(self.size.x, self.height, self.size.y), 0.0).widened(Self::RIM)
    }
}

impl Landmark {
    fn check(&self, half: Vec2) -> Result<(), String> {
        within("width", self.width, 0.01..=1.0)?;
        let least = if matches!(self.kind, Landform::Hill | Landform::Wood | Landform::Village) { 1 } else { 2 };
        if !(least..=16).contains(&self.path.len()) {
            return Err(format!("a feature's `path` must have from {least} to 16 points, but has {}", self.path.len()));
        }
        if let Some(point) = self.path.iter().find(|point| !point.abs().cmple(half).all()) {
            return Err(format!("the point {point} of a feature's `path` is off the table, whose middle is [0, 0]"));
        }
        if self.path.windows(2).any(|leg| leg[0].distance(leg[1]) < 0.02) {
            return Err("each point of a feature's `path` must be at least 0.02 m from the one before".into());
        }
        Ok(())
    }
}
