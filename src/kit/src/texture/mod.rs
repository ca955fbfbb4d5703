//! Textures painted by functions, and the noise that they are made of.

mod canvas;
mod lettering;
mod noise;

pub use canvas::{Canvas, Texel, linear, srgb};
pub use lettering::lettering;
pub use noise::{Cell, cell, fractal, hash, noise, wander};
