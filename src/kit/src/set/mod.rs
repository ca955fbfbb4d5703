//! What never moves: buildings, rooms, fences, plants and the land.

mod bridge;
mod building;
mod fence;
mod indoors;
mod land;
mod outbuildings;
mod path;
mod plants;
mod props;
mod signs;
pub mod surfaces;
mod wires;

use std::ops::Range;

use protocol::Id;
use stage::model::Model;
use stage::{SetPiece, Stage};

/// The distances from which a finger's width shows, and an arm's.
const NEAR: Range<f32> = 0.0..45.0;
const MIDDLING: Range<f32> = 0.0..130.0;

pub fn build(name: &Id, piece: &SetPiece, stage: &Stage) -> Model {
    match piece {
        SetPiece::House(house) => building::house(house),
        SetPiece::Mosque(mosque) => building::mosque(mosque),
        SetPiece::Church(church) => building::church(church),
        SetPiece::Fence(fence) => fence::build(fence),
        SetPiece::Wires(wires) => wires::build(wires),
        SetPiece::Signpost(signpost) => signs::signpost(signpost),
        SetPiece::Prop(prop) => props::build(*prop),
        SetPiece::Tree(tree) => plants::plant(tree),
        SetPiece::Planting(planting) => plants::planting(name, planting, stage),
        SetPiece::Road(road) => land::road(road),
        SetPiece::Ground(ground) => land::ground(ground),
        SetPiece::Mark(mark) => land::mark(mark),
        SetPiece::Hills(hills) => land::hills(hills),
        SetPiece::River(river) => land::river(river),
        SetPiece::Bridge(bridge) => bridge::build(bridge),
        SetPiece::Room(room) => indoors::room(room),
        SetPiece::Furniture(furniture) => indoors::furniture(furniture),
        SetPiece::Screen(screen) => indoors::screen(screen),
        SetPiece::TerrainTable(table) => indoors::terrain_table(table),
    }
}
