//! Shapes as values, and the assembly that gathers them into a model's parts and levels.

mod assembly;
mod dice;
mod mesh;
mod normals;
mod solids;
mod sweeps;

pub use assembly::{Assembly, FAR, Surface};
pub use dice::Dice;
pub use mesh::Mesh;
pub use solids::{beam, bevelled, cuboid, extrusion, polygon, span};
pub use stage::maths::ramp;
pub use sweeps::{cylinder, ellipsoid, grid, lathe, loft, rod, tube};
