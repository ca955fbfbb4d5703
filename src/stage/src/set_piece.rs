//! The kit's buildings, rooms, ground and plants, as a scenario declares them. Lengths are in metres.

mod buildings;
mod exhibits;
mod fixtures;
mod interior;
mod land;
mod water;

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Block;
pub use buildings::{Church, House, Mosque, Roof, Walling};
pub use exhibits::{Landform, Landmark, Screen, TerrainTable};
pub use fixtures::{Fence, Fencing, Prop, Signpost, Wires};
pub use interior::{Flooring, Furnishing, Furniture, Room, Wall};
pub use land::{Ground, Hills, Mark, Marking, Planting, Road, Soil, Species, Tree};
pub use water::{Bridge, Bridging, Crossing, River};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SetPiece {
    House(House),
    Mosque(Mosque),
    Church(Church),
    Fence(Fence),
    Wires(Wires),
    Signpost(Signpost),
    Prop(Prop),
    Tree(Tree),
    Planting(Planting),
    Road(Road),
    Ground(Ground),
    Mark(Mark),
    Hills(Hills),
    River(River),
    Bridge(Bridge),
    Room(Room),
    Furniture(Furniture),
    Screen(Screen),
    TerrainTable(TerrainTable),
}

impl SetPiece {
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::House(house) => house.check(),
            Self::Mosque(mosque) => mosque.check(),
            Self::Church(church) => church.check(),
            Self::Fence(fence) => fence.check(),
            Self::Wires(wires) => wires.check(),
            Self::Signpost(signpost) => check_words("words", &signpost.words),
            Self::Prop(_) => Ok(()),
            Self::Tree(tree) => tree.check(),
            Self::Planting(planting) => planting.check(),
            Self::Road(road) => road.check(),
            Self::Ground(ground) => ground.check(),
            Self::Mark(mark) => mark.check(),
            Self::Hills(hills) => hills.check(),
            Self::River(river) => river.check(),
            Self::Bridge(bridge) => bridge.check(),
            Self::Room(room) => room.check(),
            Self::Furniture(furniture) => furniture.check(),
            Self::Screen(screen) => screen.check(),
            Self::TerrainTable(table) => table.check(),
        }
    }

    /// What stands in the way, in its own frame. A backdrop is out of reach, so it has nothing.
    pub fn solids(&self) -> Vec<Block> {
        match self {
            Self::House(House { backdrop: true, .. })
            | Self::Mosque(Mosque { backdrop: true, .. })
            | Self::Church(Church { backdrop: true, .. })
            | Self::Fence(Fence { backdrop: true, .. })
            | Self::Wires(Wires { backdrop: true, .. })
            | Self::Furniture(Furniture { backdrop: true, .. }) => Vec::new(),
            Self::Room(room) => room.walls(),
            Self::River(river) => river.runs(&river.crossings),
            _ => self.bulk(),
        }
    }

    /// The room that it takes up, even as a backdrop.
    pub fn bulk(&self) -> Vec<Block> {
        match self {
            Self::House(house) => vec![house.body()],
            Self::Mosque(mosque) => vec![mosque.hall(), mosque.minaret()],
            Self::Church(church) => vec![church.nave(), church.tower()],
            Self::Fence(fence) => fence.runs(),
            Self::Wires(wires) => wires.poles(),
            Self::Prop(prop) => vec![prop.body()],
            Self::Tree(tree) => tree.trunk().into_iter().collect(),
            Self::River(river) => river.runs(&[]),
            Self::Bridge(bridge) => bridge.parapets().into(),
            Self::Room(room) => vec![room.body()],
            Self::Furniture(furniture) => furniture.body().into_iter().collect(),
            Self::Screen(screen) => vec![screen.body()],
            Self::TerrainTable(table) => vec![table.body()],
            Self::Signpost(_)
            | Self::Planting(_)
            | Self::Road(_)
            | Self::Ground(_)
            | Self::Mark(_)
            | Self::Hills(_) => Vec::new(),
        }
    }
}

fn within<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("`{key}` must be from {} to {}, but is {value}", range.start(), range.end()))
}

fn check_words(key: &str, words: &str) -> Result<(), String> {
    match words.chars().count() {
        1..=40 => Ok(()),
        count => Err(format!("`{key}` must have from 1 to 40 characters, but has {count}")),
    }
}

fn check_path(path: &[Vec2], least_points: usize, longest: f32) -> Result<(), String> {
    if !(least_points..=64).contains(&path.len()) {
        return Err(format!("`path` must have from {least_points} to 64 points, but has {}", path.len()));
    }
    path.iter().flat_map(Vec2::to_array).try_for_each(|number| within("path", number, -5000.0..=5000.0))?;
    let legs = || path.windows(2).map(|leg| leg[0].distance(leg[1]));
    if legs().any(|leg| leg < 0.2) {
        return Err("each point of `path` must be at least 0.2 m from the one before".into());
    }
    match legs().sum::<f32>() {
        length if length > longest => Err(format!("`path` may be {longest} m long at most, but is {length:.0} m")),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_names_its_key_and_range() {
        let fault = |piece: SetPiece| piece.check().unwrap_err();
        let house = House { width: f32::NAN, ..House::default() };
        assert_eq!(fault(SetPiece::House(house)), "`width` must be from 3 to 30, but is NaN");
        assert_eq!(fault(SetPiece::Road(Road::default())), "`path` must have from 2 to 64 points, but has 0");
        assert!(fault(SetPiece::Fence(Fence { path: vec![Vec2::ONE; 2], ..Fence::default() })).contains("0.2 m"));
    }
}
