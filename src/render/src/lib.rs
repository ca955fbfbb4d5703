//! Pictures of the stage, in windows and off screen. It draws what a [`Frame`] says and decides nothing.
//!
//! [`Offscreen`] may be used on any thread. [`show_windows`] must be called on the main one.

mod camera;
mod character;
mod effects;
mod error;
mod frame;
mod gpu;
mod image;
mod meshes;
mod offscreen;
mod overlay;
mod people;
mod pipelines;
mod renderer;
mod scene;
mod sheets;
mod target;
mod text;
mod window;

pub use body::Phonemes;
pub use character::*;
pub use error::RenderError;
pub use frame::Frame;
pub use image::Image;
pub use offscreen::Offscreen;
pub use sheets::{Sheets, Sitter, lexemes};
pub use window::{Action, Host, show_windows};
