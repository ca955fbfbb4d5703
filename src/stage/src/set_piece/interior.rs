//! Rooms, and what stands or hangs in them.

use glam::{Vec2, Vec3, vec2, vec3};
use protocol::Colour;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{check_words, within};
use crate::Block;

/// It is seen from inside, and lit by its own lamps. Its origin is the middle of its floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Room {
    pub width: f32,
    pub depth: f32,
    pub height: f32,
    /// Of the walls.
    pub colour: Colour,
    /// Of the door, the panelling and the beams.
    pub trim: Colour,
    pub floor: Flooring,
    pub panelling: bool,
    pub beams: bool,
    /// The walls that have them.
    pub windows: Vec<Wall>,
    pub curtains: Option<Colour>,
    pub door: Wall,
    /// The colour of the lamps. A darker one dims them.
    pub light: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Flooring {
    Boards,
    Tiles,
}

/// For someone in the room who faces its −Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Wall {
    Front,
    Left,
    Back,
    Right,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            width: 8.0,
            depth: 8.0,
            height: 3.2,
            colour: Colour([0xdd, 0xd8, 0xc8]),
            trim: Colour([0x7a, 0x58, 0x3c]),
            floor: Flooring::Boards,
            panelling: false,
            beams: false,
            windows: vec![Wall::Left, Wall::Right],
            curtains: None,
            door: Wall::Back,
            light: Colour([0xff, 0xf8, 0xee]),
        }
    }
}

impl Room {
    pub const THICKNESS: f32 = 0.3;
    pub const WALLS: [Wall; 4] = [Wall::Front, Wall::Left, Wall::Back, Wall::Right];

    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 3.0..=30.0)?;
        within("depth", self.depth, 3.0..=30.0)?;
        within("height", self.height, 2.6..=8.0)
    }

    pub fn inside(&self) -> Vec3 {
        vec3(self.width, self.height, self.depth)
    }

    /// Where the lamp of one quarter hangs. The other three mirror it.
    pub fn lamp(&self) -> Vec3 {
        vec3(self.width / 4.0, self.height - (self.height - 3.2).clamp(0.05, 1.5), self.depth / 4.0)
    }

    /// The yaw at which it is faced, its length inside, and its distance from the middle.
    pub fn wall(&self, wall: Wall) -> (f32, f32, f32) {
        let is_end = matches!(wall, Wall::Front | Wall::Back);
        let (length, across) = if is_end { (self.width, self.depth) } else { (self.depth, self.width) };
        (90.0 * f32::from(wall as u8), length, across / 2.0)
    }

    pub(super) fn walls(&self) -> Vec<Block> {
        let block = |wall| {
            let (yaw_deg, length, distance) = self.wall(wall);
            let size = vec3(length + 2.0 * Self::THICKNESS, self.height, Self::THICKNESS);
            Block::new(Vec3::NEG_Z * (distance + Self::THICKNESS / 2.0), size, 0.0).placed(Vec3::ZERO, yaw_deg, 1.0)
        };
        Self::WALLS.map(block).into()
    }

    pub(super) fn body(&self) -> Block {
        Block::new(Vec3::ZERO, self.inside(), 0.0).widened(Self::THICKNESS)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Furniture {
    pub kind: Furnishing,
    /// Its width, and its depth or, if it hangs, its height.
    #[schemars(with = "Option<[f32; 2]>")]
    pub size: Option<Vec2>,
    pub colour: Option<Colour>,
    /// On a banner or a noticeboard.
    pub words: Option<String>,
    #[serde(default)]
    pub backdrop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Furnishing {
    Table,
    Chair,
    Pew,
    Lectern,
    Bookcase,
    Cabinet,
    Planter,
    Rug,
    Noticeboard,
    Map,
    Painting,
    Banner,
    Clock,
}

impl Furniture {
    pub(super) fn check(&self) -> Result<(), String> {
        self.size.iter().flat_map(Vec2::to_array).try_for_each(|side| within("size", side, 0.3..=12.0))?;
        self.words.iter().try_for_each(|words| check_words("words", words))
    }

    pub fn size(&self) -> Vec2 {
        self.size.unwrap_or(match self.kind {
            Furnishing::Table => vec2(1.8, 0.8),
            Furnishing::Chair | Furnishing::Planter => vec2(0.46, 0.46),
            Furnishing::Pew => vec2(2.4, 0.5),
            Furnishing::Lectern => vec2(0.6, 0.45),
            Furnishing::Bookcase => vec2(1.2, 0.34),
            Furnishing::Cabinet => vec2(0.95, 0.55),
            Furnishing::Rug => vec2(3.0, 2.0),
            Furnishing::Noticeboard | Furnishing::Map => vec2(1.5, 1.1),
            Furnishing::Painting => vec2(1.2, 0.85),
            Furnishing::Banner => vec2(3.0, 0.6),
            Furnishing::Clock => vec2(0.42, 0.42),
        })
    }

    /// None if it hangs on a wall or lies flat.
    pub fn body(&self) -> Option<Block> {
        let height = match self.kind {
            Furnishing::Table => 0.76,
            Furnishing::Chair | Furnishing::Pew => 0.9,
            Furnishing::Lectern => 1.15,
            Furnishing::Bookcase => 2.0,
            Furnishing::Cabinet => 1.3,
            Furnishing::Planter => 0.45,
            _ => return None,
        };
        Some(Block::new(Vec3::ZERO, vec3(self.size().x, height, self.size().y), 0.0))
    }
}
