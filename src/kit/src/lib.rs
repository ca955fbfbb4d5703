//! Buildings, ground, plants, vehicles and controls, each made from the few settings that a scenario gives it.
//! The same settings always give the same model.

mod machines;
mod set;
pub mod shaping;
pub mod texture;

use std::sync::Arc;

use stage::model::Models;
use stage::{Piece, Stage};

/// A model for each of the stage's pieces but its files. Ground cover keeps clear of what else stands on the stage.
pub fn build(stage: &Stage) -> Models {
    let models = stage.pieces.iter().filter_map(|(name, piece)| {
        let model = match piece {
            Piece::Set(piece) => set::build(name, piece, stage),
            Piece::Machine(machine) => machines::build(machine),
            Piece::File(_) => return None,
        };
        Some((name.clone(), Arc::new(model)))
    });
    models.collect()
}
