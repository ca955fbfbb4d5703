//! Pictures of the stage. It draws what a [`Frame`] says and decides nothing.
//!
//! A display hands its textures to a [`Painter`]; [`Offscreen`] draws stills. Either may be used on any thread.

mod camera;
mod canvas;
mod character;
mod colour;
mod compositor;
mod ease;
mod effects;
mod error;
mod frame;
mod glide;
mod gpu;
mod highlight;
mod image;
mod layouts;
mod light;
mod material;
mod mipmaps;
mod offscreen;
mod overlay;
mod painter;
mod panels;
mod pen;
mod people;
mod pipelines;
mod program;
mod quality;
mod scene;
mod scenery;
mod screens;
mod sheets;
mod sight;
mod sign;
mod sprite;
mod stopwatch;
mod stream;
mod target;
mod television;
mod text;
mod uniforms;
mod veil;

pub use body::Phonemes;
pub use camera::{Camera, NEAR, Tangents, most_central};
pub use canvas::{Aid, Canvas, Extras, Tally};
pub use character::*;
pub use error::RenderError;
pub use frame::Frame;
pub use glide::Glide;
pub use gpu::{Gpu, describe_texture};
pub use image::Image;
pub use offscreen::Offscreen;
pub use painter::{Motion, Painter};
pub use quality::{Governor, Quality};
pub use sheets::{Sheets, Sitter, lexemes};
pub use sign::Sign;
