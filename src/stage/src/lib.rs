//! The resolved set: what stands where, how everyone looks, and what blocks the way. It knows no story.

mod appearance;
mod block;
mod look;
pub mod machine;
pub mod maths;
pub mod model;
mod piece;
pub mod set_piece;

use std::collections::BTreeMap;

use glam::Vec3;
use protocol::{Colour, Id};
use serde::{Deserialize, Serialize};

pub use appearance::{Appearance, Part, Shape};
pub use block::Block;
pub use look::{Ancestry, Build, Clothes, Feature, Hair, Headgear, PersonLook, Sex};
pub use machine::Machine;
pub use piece::{Gear, Piece};
pub use set_piece::SetPiece;

/// The ground is the plane Y = 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stage {
    /// Of the bare plane, wherever no scenery covers it.
    pub ground: Colour,
    /// One plain colour, in place of the sky that follows from the sun and the weather.
    pub sky: Option<Colour>,
    /// Towards the sun, of unit length.
    pub sun: Vec3,
    pub weather: Weather,
    /// By the names that scenery and appearances use.
    pub pieces: BTreeMap<Id, Piece>,
    pub scenery: Vec<Scenery>,
    pub blocks: Vec<Block>,
    pub places: BTreeMap<Id, Place>,
    /// By the id of each body that a snapshot may list.
    pub appearances: BTreeMap<Id, Appearance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weather {
    /// Metres, at which haze leaves 2% of a hill's contrast.
    pub visibility: f32,
    /// The share of the sky that they cover.
    pub clouds: f32,
    /// Metres a second.
    pub wind: Vec3,
}

impl Default for Weather {
    fn default() -> Self {
        Self { visibility: 12_000.0, clouds: 0.3, wind: Vec3::new(1.2, 0.0, -0.4) }
    }
}

/// Something that never moves: one of the stage's pieces, or plain solids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenery {
    pub position: Vec3,
    pub yaw_deg: f32,
    pub piece: Option<Id>,
    /// Of the piece. The parts have been scaled already.
    pub scale: f32,
    pub parts: Vec<Part>,
}

impl Default for Scenery {
    fn default() -> Self {
        Self { position: Vec3::ZERO, yaw_deg: 0.0, piece: None, scale: 1.0, parts: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub position: Vec3,
    pub radius: f32,
}

impl Stage {
    /// Whether a block stands on the straight line between two points.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        self.blocks.iter().any(|block| block.cuts(from, to))
    }
}
