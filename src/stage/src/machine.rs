//! The kit's vehicles, equipment and controls, as a scenario declares them.

use serde::{Deserialize, Serialize};

use crate::{Block, Gear};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Machine {}

impl Machine {
    pub fn check(&self) -> Result<(), String> {
        match *self {}
    }

    /// In its own frame.
    pub fn solids(&self) -> Vec<Block> {
        match *self {}
    }

    pub fn gear(&self) -> Gear {
        match *self {}
    }
}
