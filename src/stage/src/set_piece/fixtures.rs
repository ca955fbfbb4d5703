use glam::{Vec2, Vec3, vec3};
use protocol::{Colour, yaw_of_direction};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{check_path, within};
use crate::Block;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Fence {
    pub kind: Fencing,
    #[schemars(with = "Vec<[f32; 2]>")]
    pub path: Vec<Vec2>,
    pub height: f32,
    /// Of plaster or paint.
    pub colour: Option<Colour>,
    pub backdrop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Fencing {
    Stone,
    Plaster,
    Pickets,
    Rails,
    Gate,
}

impl Default for Fence {
    fn default() -> Self {
        Self { kind: Fencing::Stone, path: Vec::new(), height: 1.2, colour: None, backdrop: false }
    }
}

impl Fence {
    pub(super) fn check(&self) -> Result<(), String> {
        within("height", self.height, 0.4..=4.0)?;
        check_path(&self.path, 2, 400.0)
    }

    pub fn thickness(&self) -> f32 {
        if matches!(self.kind, Fencing::Stone | Fencing::Plaster) { 0.45 } else { 0.14 }
    }

    pub(super) fn runs(&self) -> Vec<Block> {
        let run = |leg: &[Vec2]| {
            let [from, to] = [leg[0], leg[1]].map(|point| vec3(point.x, 0.0, point.y));
            let size = vec3(self.thickness(), self.height, from.distance(to));
            Block::new((from + to) / 2.0, size, yaw_of_direction(to - from))
        };
        self.path.windows(2).map(run).collect()
    }
}

/// With a pole at each point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Wires {
    #[schemars(with = "Vec<[f32; 2]>")]
    pub path: Vec<Vec2>,
    pub height: f32,
    pub backdrop: bool,
}

impl Default for Wires {
    fn default() -> Self {
        Self { path: Vec::new(), height: 7.5, backdrop: false }
    }
}

impl Wires {
    pub(super) fn check(&self) -> Result<(), String> {
        within("height", self.height, 4.0..=15.0)?;
        check_path(&self.path, 2, 3000.0)
    }

    pub(super) fn poles(&self) -> Vec<Block> {
        let pole = |point: &Vec2| Block::new(vec3(point.x, 0.0, point.y), vec3(0.26, self.height, 0.26), 0.0);
        self.path.iter().map(pole).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Signpost {
    pub words: String,
    pub colour: Colour,
}

impl Default for Signpost {
    fn default() -> Self {
        Self { words: String::new(), colour: Colour([0xd9, 0xae, 0x2c]) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Prop {
    Barrels,
    Bench,
    Cart,
    Crates,
    Haystack,
    Rubble,
    Sandbags,
    Well,
    Woodpile,
    Boat,
    Hut,
    Sacks,
    Shed,
    Trough,
}

impl Prop {
    pub fn body(self) -> Block {
        let size = match self {
            Self::Barrels => vec3(1.3, 0.9, 1.1),
            Self::Bench => vec3(1.8, 0.85, 0.5),
            Self::Cart => vec3(1.5, 1.2, 2.8),
            Self::Crates => vec3(1.3, 0.9, 0.5),
            Self::Haystack => vec3(2.8, 3.4, 2.8),
            Self::Rubble => vec3(2.8, 0.7, 2.0),
            Self::Sandbags => vec3(2.6, 0.95, 0.5),
            Self::Well => vec3(1.4, 0.85, 1.4),
            Self::Woodpile => vec3(2.6, 1.2, 0.7),
            Self::Boat => vec3(1.3, 0.5, 3.6),
            Self::Hut => vec3(2.2, 2.3, 2.0),
            Self::Sacks => vec3(1.3, 0.7, 0.7),
            Self::Shed => vec3(3.2, 2.2, 1.6),
            Self::Trough => vec3(1.7, 0.5, 0.6),
        };
        Block::new(Vec3::ZERO, size, 0.0)
    }
}
