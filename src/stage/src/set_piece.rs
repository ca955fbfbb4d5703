//! The kit's buildings, ground and plants, as a scenario declares them.

use serde::{Deserialize, Serialize};

use crate::Block;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SetPiece {}

impl SetPiece {
    pub fn check(&self) -> Result<(), String> {
        match *self {}
    }

    /// In its own frame.
    pub fn solids(&self) -> Vec<Block> {
        match *self {}
    }
}
