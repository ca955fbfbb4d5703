//! Channels that are cut into the ground, and the bridges over them.

use glam::{Vec2, Vec3, vec3};
use protocol::yaw_of_direction;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{check_path, within};
use crate::Block;

/// A river, ditch or gorge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct River {
    #[schemars(with = "Vec<[f32; 2]>")]
    pub path: Vec<Vec2>,
    /// Between the tops of its banks.
    pub width: f32,
    pub depth: f32,
    /// The share of its depth that is filled.
    pub water: f32,
    pub crossings: Vec<Crossing>,
}

/// Where people may walk over it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Crossing {
    #[schemars(with = "[f32; 2]")]
    pub at: Vec2,
    pub width: f32,
}

impl Default for River {
    fn default() -> Self {
        Self { path: Vec::new(), width: 10.0, depth: 2.0, water: 0.4, crossings: Vec::new() }
    }
}

impl River {
    /// Of its blocks: enough to stop feet, and no hindrance to sight or sound.
    const KERB: f32 = 0.02;

    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 1.0..=60.0)?;
        within("depth", self.depth, 0.3..=30.0)?;
        within("water", self.water, 0.0..=0.9)?;
        check_path(&self.path, 2, 1000.0)?;
        if self.crossings.len() > 8 {
            return Err(format!("there may be 8 `crossings` at most, but there are {}", self.crossings.len()));
        }
        for crossing in &self.crossings {
            within("width", crossing.width, 0.9..=30.0)?;
            if !self.path.windows(2).any(|leg| self.along(leg, crossing).is_some()) {
                return Err(format!("the crossing at {} is not on the river", crossing.at));
            }
        }
        Ok(())
    }

    /// How far along this leg a crossing lies, if it is on it.
    fn along(&self, leg: &[Vec2], crossing: &Crossing) -> Option<f32> {
        let (heading, offset) = ((leg[1] - leg[0]).normalize(), crossing.at - leg[0]);
        let is_beside = (0.0..=leg[0].distance(leg[1])).contains(&heading.dot(offset));
        (is_beside && heading.perp_dot(offset).abs() < self.width / 2.0).then(|| heading.dot(offset))
    }

    /// One for each straight run, parted at these crossings.
    pub(super) fn runs(&self, crossings: &[Crossing]) -> Vec<Block> {
        let mut blocks = Vec::new();
        for leg in self.path.windows(2) {
            let [from, to] = [leg[0], leg[1]].map(|point| vec3(point.x, 0.0, point.y));
            let (heading, length) = (to - from).normalize_and_length();
            let gap = |it: &Crossing| self.along(leg, it).map(|along| [along - it.width / 2.0, along + it.width / 2.0]);
            let mut gaps: Vec<_> = crossings.iter().filter_map(gap).chain([[length; 2]]).collect();
            gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let mut start = 0.0_f32;
            for [end, next] in gaps {
                if end > start {
                    let size = vec3(self.width, Self::KERB, end - start);
                    blocks.push(Block::new(from + heading * start.midpoint(end), size, yaw_of_direction(heading)));
                }
                start = start.max(next);
            }
        }
        blocks
    }
}

/// Its deck is level with the ground, and runs along Z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Bridge {
    pub kind: Bridging,
    pub length: f32,
    /// Between its parapets.
    pub width: f32,
    /// How far down its piers reach.
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Bridging {
    Stone,
    Timber,
}

impl Default for Bridge {
    fn default() -> Self {
        Self { kind: Bridging::Stone, length: 12.0, width: 3.2, depth: 2.0 }
    }
}

impl Bridge {
    pub(super) fn check(&self) -> Result<(), String> {
        within("length", self.length, 2.0..=70.0)?;
        within("width", self.width, 1.0..=12.0)?;
        within("depth", self.depth, 1.0..=30.0)
    }

    /// The right one first.
    pub fn parapets(&self) -> [Block; 2] {
        let (thickness, height) = if self.kind == Bridging::Stone { (0.4, 0.8) } else { (0.14, 1.05) };
        let size = vec3(thickness, height, self.length);
        [0.5, -0.5].map(|side| Block::new(Vec3::X * side * (self.width + thickness), size, 0.0))
    }
}
