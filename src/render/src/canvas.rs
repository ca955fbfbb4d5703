//! What a [`crate::Painter`] is asked for, and what it reports.

use std::time::Duration;

use glam::Vec3;
use protocol::{Colour, Pose};

use crate::Camera;

/// Somewhere to draw. Its textures need the usage `RENDER_ATTACHMENT`.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    /// One; or two of one size, which are drawn in one pass into the first two layers of an array.
    pub cameras: &'a [Camera],
    /// In an 8-bit sRGB format or `Rgba16Float`. It gets tone-mapped, linear light from 0 to 1.
    /// The picture fills the camera's size from the top left corner, and the texture may be larger.
    pub colour: &'a wgpu::Texture,
    /// Single-sampled `Depth32Float` of the colour's size, which is filled for a compositor. See [`crate::NEAR`].
    pub depth: Option<&'a wgpu::Texture>,
    /// Whether captions, status and help are laid flat on it.
    pub words: bool,
}

/// What a display adds to the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub captions: bool,
    /// Puts the words on a panel in the world, over everything and alike in all cameras. The pose is the middle of
    /// the panel's bottom edge, and the panel faces its +Z. The number is its width in metres.
    pub words_in_world: Option<(Pose, f32)>,
    /// Lines of a key, a tab, and its meaning.
    pub help: Option<String>,
    pub aids: Vec<Aid>,
}

/// An unlit mark in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aid {
    Beam {
        from: Vec3,
        to: Vec3,
        colour: Colour,
    },
    /// It lies level.
    Ring {
        centre: Vec3,
        radius: f32,
        colour: Colour,
    },
    Dot {
        centre: Vec3,
        radius: f32,
        colour: Colour,
    },
}

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// By the clock, from the start of posing until all was submitted.
    pub cpu: Duration,
    /// Of the latest frame that the device has finished, if it keeps time.
    pub gpu: Option<Duration>,
    /// With those of shadows.
    pub draw_calls: u32,
    /// With those of shadows, and once for each eye.
    pub triangles: u64,
}
