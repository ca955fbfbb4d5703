use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Block, Machine, SetPiece};

/// What a model is made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Set(SetPiece),
    Machine(Machine),
    /// A glTF file in the scenario's folder.
    File(String),
}

/// How a thing gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gear {
    #[default]
    None,
    /// With the place of a passenger's eyes.
    Wheels {
        wheelbase: f32,
        seat: Vec3,
    },
    Rotor,
}

impl Piece {
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Set(piece) => piece.check(),
            Self::Machine(machine) => machine.check(),
            Self::File(_) => Ok(()),
        }
    }

    /// What stands in the way, in its own frame.
    pub fn solids(&self) -> Vec<Block> {
        match self {
            Self::Set(piece) => piece.solids(),
            Self::Machine(machine) => machine.solids(),
            Self::File(_) => Vec::new(),
        }
    }

    pub fn gear(&self) -> Gear {
        if let Self::Machine(machine) = self { machine.gear() } else { Gear::None }
    }
}
