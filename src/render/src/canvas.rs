//! What a [`crate::Painter`] is asked for, and what it reports.

use std::time::Duration;

use glam::Vec3;
use protocol::{Colour, Pose};

use crate::uniforms::MOST_CAMERAS;
use crate::{Camera, RenderError, Tangents};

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

impl Canvas<'_> {
    pub(crate) fn check(canvases: &[Self]) -> Result<(), RenderError> {
        let mut cameras = 0;
        for (canvas, number) in canvases.iter().zip(1..) {
            cameras += canvas.cameras.len();
            let excess = (cameras > MOST_CAMERAS).then(|| format!("a frame has at most {MOST_CAMERAS} cameras"));
            if let Some(cause) = canvas.fault().or(excess) {
                return Err(RenderError::Canvas { number, cause });
            }
        }
        if canvases.is_empty() { Err(RenderError::NoViews) } else { Ok(()) }
    }

    fn fault(&self) -> Option<String> {
        let (count, room) = (self.cameras.len(), self.colour.size());
        let is_sound = |Camera { pose, tangents: Tangents { left, right, down, up }, .. }: &Camera| {
            left < right
                && down < up
                && (right - left + up - down + pose.position.length() + pose.turn.length()).is_finite()
        };
        let (&[Camera { size, .. }] | &[Camera { size, .. }, _]) = self.cameras else {
            return Some(format!("it has {count} cameras, and takes one or two"));
        };
        let [width, height] = size;
        if self.cameras[count - 1].size != size || (room.depth_or_array_layers as usize) < count {
            Some("two cameras need to be of one size, and to have a layer each".into())
        } else if !(1..=room.width).contains(&width) || !(1..=room.height).contains(&height) {
            Some(format!("{width}×{height} pixels do not fit a texture of {}×{}", room.width, room.height))
        } else if self.depth.is_some_and(|depth| depth.size() != room) {
            Some("its depth and its colour differ in size".into())
        } else {
            (!self.cameras.iter().all(is_sound)).then(|| "a camera's edges are crossed, or it is not finite".into())
        }
    }
}

/// What a display adds to the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub captions: bool,
    /// Puts the words in the world instead, over everything and alike in all cameras. The pose is the middle of
    /// the panel's bottom edge, and the panel faces its +Z. The number is its width in metres.
    pub words_in_world: Option<(Pose, f32)>,
    /// Where a room's screen ends below and above, one metre straight ahead of the eye. A broadcast is kept between.
    pub screen_edges: Option<[f32; 2]>,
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
    /// The calling thread's processor time, from posing to submitting. On Windows it is by the clock.
    pub cpu: Duration,
    /// Of the latest frame that the device has finished, if it keeps time.
    pub gpu: Option<Duration>,
    /// With those of shadows.
    pub draw_calls: u32,
    /// With those of shadows, and once for each eye.
    pub triangles: u64,
}
