//! Geometry and materials in memory, as the kit makes them and as users' files are read. Never stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use protocol::Id;

/// By the names in [`crate::Stage::pieces`].
pub type Models = BTreeMap<Id, Arc<Model>>;

/// Its front is towards −Z, and its origin is on the ground.
#[derive(Debug, Default)]
pub struct Model {
    pub parts: Vec<ModelPart>,
}

/// A model is the same only as itself, so that comparing frames is quick.
impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// One draw call, so a model has as few as its materials and movements allow.
#[derive(Clone, Debug, Default)]
pub struct ModelPart {
    /// The finest first.
    pub levels: Vec<Level>,
    pub material: Arc<Material>,
    pub movement: Movement,
    pub shadowless: bool,
    /// If there are any, the part is drawn at each of these, as tufts of grass or the trees of a wood are.
    pub copies: Vec<Placement>,
}

#[derive(Clone, Debug, Default)]
pub struct Level {
    /// It is used out to this many metres from the part's bounds, or a copy's. Beyond the last, nothing is drawn.
    /// That suits 2,000 pixels a radian at the best quality; the renderer scales it for less.
    pub range: f32,
    pub vertices: Vec<Vertex>,
    /// Triangles, anticlockwise from outside.
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// From a texture's top left corner. Textures repeat.
    pub uv: Vec2,
    /// In sRGB, with opacity. It multiplies the material's.
    pub colour: [u8; 4],
    /// The share of the sky's light that reaches it, from 0 to 1.
    pub openness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub yaw_deg: f32,
    pub scale: f32,
    /// In sRGB. It multiplies the colour.
    pub tint: [u8; 3],
}

/// Metal and roughness, as in glTF. Maps multiply the factors.
#[derive(Clone, Debug)]
pub struct Material {
    /// Linear.
    pub colour: Vec3,
    pub opacity: f32,
    pub roughness: f32,
    pub metalness: f32,
    /// Linear; 1 is about as bright as a white wall in the sun.
    pub glow: Vec3,
    /// In sRGB, with opacity.
    pub colour_map: Option<Arc<Texture>>,
    /// Linear: the normal's X (along u) and Y (against v) about 128, then roughness, then openness.
    pub relief_map: Option<Arc<Texture>>,
    pub cover: Cover,
    /// Lit from behind too, and drawn from both sides, as leaves and canvas are.
    pub thin: bool,
    /// How far, from 0 to 1, the colour varies in patches some metres wide, which hides a texture's repeats.
    pub mottle: f32,
    /// Repeats a second by which the maps drift along u, as ripples do.
    pub flow: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            colour: Vec3::ONE,
            opacity: 1.0,
            roughness: 1.0,
            metalness: 0.0,
            glow: Vec3::ZERO,
            colour_map: None,
            relief_map: None,
            cover: Cover::Opaque,
            thin: false,
            mottle: 0.0,
            flow: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Opaque,
    /// Absent where opacity is under a half.
    Cutout,
    /// Blended onto the surface that it lies in, without flicker, lower layers first: roads, stains, markings.
    Decal {
        layer: u8,
    },
    /// Glass, or the blur of a rotor.
    Clear,
    /// Nothing shows of it, or of the ground and decals that it lies in, so what is under the ground is seen there.
    Opening,
}

/// Shared by `Arc`, and uploaded once.
#[derive(Debug)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

/// In the model's frame. The amounts come from the time, and from a body's [`protocol::Workings`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Movement {
    #[default]
    Fixed,
    /// About an axle along X.
    Wheel {
        centre: Vec3,
        radius: f32,
        steers: bool,
    },
    Spin {
        centre: Vec3,
        axis: Vec3,
        hz: f32,
    },
    /// By this angle at a setting of 1.
    Hinge {
        centre: Vec3,
        axis: Vec3,
        angle_deg: f32,
    },
    /// By this much at a setting of 1.
    Slide {
        by: Vec3,
    },
    /// The setting scales the material's glow.
    Lamp,
    /// In the wind: by this many metres for each metre above the origin of the model or copy.
    Sway {
        share: f32,
    },
}
