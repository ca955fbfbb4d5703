use glam::{Vec2, Vec3, vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{check_path, within};
use crate::Block;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Species {
    #[default]
    Broadleaf,
    Poplar,
    Conifer,
    Fruit,
    Bush,
    Grass,
    Weeds,
}

impl Species {
    pub fn usual_height(self) -> f32 {
        match self {
            Self::Broadleaf => 11.0,
            Self::Poplar => 18.0,
            Self::Conifer => 13.0,
            Self::Fruit => 4.8,
            Self::Bush => 1.8,
            Self::Grass => 0.28,
            Self::Weeds => 0.6,
        }
    }

    pub fn has_trunk(self) -> bool {
        !matches!(self, Self::Bush | Self::Grass | Self::Weeds)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tree {
    pub kind: Species,
    pub height: Option<f32>,
    pub seed: u32,
}

impl Tree {
    pub(super) fn check(&self) -> Result<(), String> {
        within("height", self.height(), 0.05..=40.0)
    }

    pub fn height(&self) -> f32 {
        self.height.unwrap_or(self.kind.usual_height())
    }

    /// Below the branches.
    pub fn trunk(&self) -> Option<Block> {
        let width = self.height() * if self.kind == Species::Broadleaf { 0.055 } else { 0.04 };
        self.kind.has_trunk().then(|| Block::new(Vec3::ZERO, vec3(width, self.height() * 0.27, width), 0.0))
    }
}

/// Plants scattered over a band along a path, or over a disc about one point. They are in nobody's way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Planting {
    pub kind: Species,
    pub height: Option<f32>,
    #[schemars(with = "Vec<[f32; 2]>")]
    pub path: Vec<Vec2>,
    pub width: f32,
    pub count: u32,
    pub seed: u32,
}

impl Default for Planting {
    fn default() -> Self {
        Self { kind: Species::Grass, height: None, path: vec![Vec2::ZERO], width: 20.0, count: 100, seed: 0 }
    }
}

impl Planting {
    pub(super) fn check(&self) -> Result<(), String> {
        self.specimen().check()?;
        within("width", self.width, 0.0..=2000.0)?;
        within("count", self.count, 1..=20_000)?;
        check_path(&self.path, 1, 10_000.0)
    }

    pub fn specimen(&self) -> Tree {
        Tree { kind: self.kind, height: self.height, seed: self.seed }
    }
}

/// Each covers those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Soil {
    Grass,
    Stubble,
    Dirt,
    Gravel,
    Asphalt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Road {
    pub kind: Soil,
    #[schemars(with = "Vec<[f32; 2]>")]
    pub path: Vec<Vec2>,
    pub width: f32,
    /// From 0 to 1.
    pub wear: f32,
    pub centre_line: bool,
}

impl Default for Road {
    fn default() -> Self {
        Self { kind: Soil::Asphalt, path: Vec::new(), width: 6.0, wear: 0.5, centre_line: false }
    }
}

impl Road {
    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 0.3..=30.0)?;
        within("wear", self.wear, 0.0..=1.0)?;
        check_path(&self.path, 2, 3000.0)
    }
}

/// A rounded patch with a ragged edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Ground {
    pub kind: Soil,
    #[schemars(with = "[f32; 2]")]
    pub size: Vec2,
}

impl Default for Ground {
    fn default() -> Self {
        Self { kind: Soil::Grass, size: Vec2::splat(1000.0) }
    }
}

impl Ground {
    pub(super) fn check(&self) -> Result<(), String> {
        self.size.to_array().into_iter().try_for_each(|side| within("size", side, 0.5..=4000.0))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Mark {
    pub kind: Marking,
    #[schemars(with = "Vec<[f32; 2]>")]
    pub path: Vec<Vec2>,
    pub width: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Marking {
    /// Of two tyres, the mark's width apart.
    Skid,
    Oil,
    Dust,
    Pothole,
    Debris,
}

impl Mark {
    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 0.1..=20.0)?;
        check_path(&self.path, if self.kind == Marking::Skid { 2 } else { 1 }, 200.0)
    }
}

/// A ring of them, all the way round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hills {
    /// To where the ground starts to rise.
    pub distance: f32,
    pub height: f32,
    /// The share that they cover.
    pub woods: f32,
    pub houses: u32,
    /// The yaws along which the ground stays low.
    pub valleys: Vec<f32>,
    pub seed: u32,
}

impl Default for Hills {
    fn default() -> Self {
        Self { distance: 220.0, height: 260.0, woods: 0.55, houses: 60, valleys: Vec::new(), seed: 0 }
    }
}

impl Hills {
    pub(super) fn check(&self) -> Result<(), String> {
        within("distance", self.distance, 100.0..=600.0)?;
        within("height", self.height, 10.0..=800.0)?;
        within("woods", self.woods, 0.0..=1.0)?;
        within("houses", self.houses, 0..=500)?;
        if self.valleys.len() > 8 {
            return Err(format!("there may be 8 `valleys` at most, but there are {}", self.valleys.len()));
        }
        self.valleys.iter().try_for_each(|yaw_deg| within("valleys", *yaw_deg, -360.0..=360.0))
    }
}
