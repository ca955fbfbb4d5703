//! Buildings, ground, plants, vehicles and controls, each made from the few settings that a scenario gives it.
//! The same settings always give the same model.

mod machines;
mod set;
pub mod shaping;
pub mod texture;

use std::sync::{Arc, Mutex};
use std::{iter, panic, thread};

use protocol::Id;
use stage::model::{Model, Models};
use stage::{Piece, Stage};

const MOST_THREADS: usize = 6;

/// A model for each of the stage's pieces but its files. Ground cover keeps clear of what else stands on the stage.
pub fn build(stage: &Stage) -> Models {
    let waiting = Mutex::new(stage.pieces.iter());
    let work = || {
        let pieces = iter::from_fn(|| waiting.lock().ok()?.next());
        pieces.filter_map(|(name, piece)| Some((name.clone(), Arc::new(model_of(name, piece, stage)?)))).collect()
    };
    thread::scope(|scope| {
        let count = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let workers: Vec<thread::ScopedJoinHandle<Models>> = (0..count).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap_or_else(|why| panic::resume_unwind(why))).collect()
    })
}

fn model_of(name: &Id, piece: &Piece, stage: &Stage) -> Option<Model> {
    match piece {
        Piece::Set(piece) => Some(set::build(name, piece, stage)),
        Piece::Machine(machine) => Some(machines::build(machine)),
        Piece::File(_) => None,
    }
}
