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
pub use sweeps::{cylinder, ellipsoid, grid, lathe, loft, rod, tube};

/// From 0 at `from` to 1 at `to`, level at both ends. Either may be the greater.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
