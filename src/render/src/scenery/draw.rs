//! What is drawn of the scenery in one frame, in the order that suits every view.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4};

use crate::program::{Coat, Surface};
use crate::sight::Sight;

/// Things within this many metres are drawn first whatever their material, since they hide the most.
const FOREGROUND: f32 = 35.0;

/// As the second half of `Corner` in `scenery.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    rows: [[f32; 4]; 3],
    /// With a negative radius, the shader leaves the level of detail alone.
    ball: [f32; 4],
    /// In sRGB, with the highlight.
    tint: [u8; 4],
    pub taper: f32,
    pub glow: f32,
}

impl Instance {
    pub fn new(world_from_mesh: Affine3A, [r, g, b]: [u8; 3]) -> Self {
        let [x, y, z, _] = Mat4::from(world_from_mesh).transpose().to_cols_array_2d();
        Self { rows: [x, y, z], ball: [0.0, 0.0, 0.0, -1.0], tint: [r, g, b, 0], taper: 1.0, glow: 1.0 }
    }

    /// The shader then draws it only at the level that suits the ball's distance.
    pub fn choosing_by(self, ball: Vec4) -> Self {
        Self { ball: ball.into(), ..self }
    }

    pub fn highlighted(mut self, amount: f32) -> Self {
        self.tint[3] = (255.0 * amount) as u8;
        self
    }

    pub fn ball(&self) -> Vec4 {
        self.ball.into()
    }
}

/// In the order of drawing.
pub(super) mod rank {
    pub const OPAQUE: u16 = 0;
    pub const CUTOUT: u16 = 1;
    /// It hides what follows, and not what has been drawn under the ground already.
    pub const OPENING: u16 = 2;
    pub const GROUND: u16 = 3;
    /// Plain solids that are flat enough to be painted on the ground.
    pub const PAINT: u16 = 4;
    /// Add the layer.
    pub const DECAL: u16 = 5;
    pub const CLEAR: u16 = DECAL + 256;
}

/// How something is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Dress {
    pub surface: Surface,
    pub material: u16,
    pub rank: u16,
    pub casts_shadow: bool,
}

#[derive(Clone)]
pub(crate) struct Draw {
    order: u64,
    pub(super) dress: Dress,
    pub(super) indices: Range<u32>,
    pub(super) instances: Range<u32>,
    /// It holds all the instances.
    pub ball: Vec4,
    pub radius_of_each: f32,
}

impl Draw {
    pub fn casts_shadow(&self) -> bool {
        self.dress.casts_shadow
    }

    pub fn is_clear(&self) -> bool {
        self.dress.surface.coat == Coat::Clear
    }
}

pub(super) struct Gathering<'a> {
    pub sight: &'a Sight,
    pub sun: Vec3,
    pub draws: Vec<Draw>,
}

impl Gathering<'_> {
    #[inline]
    pub fn wants(&self, dress: &Dress, ball: Vec4) -> bool {
        if dress.casts_shadow { self.sight.sees_with_shadow(ball, self.sun) } else { self.sight.sees(ball) }
    }

    /// Those of one material are drawn by `range`, the nearest first. Those at one range keep their order.
    pub fn add(&mut self, dress: Dress, [indices, instances]: [Range<u32>; 2], ball: Vec4, each: f32, range: f32) {
        let Surface { is_two_sided, has_relief, coat } = dress.surface;
        let look = u64::from(is_two_sided) << 17 | u64::from(has_relief) << 16 | u64::from(dress.material);
        let steps = u64::from((range * 8.0) as u16);
        let within_rank = match coat {
            Coat::Opaque | Coat::Cutout => u64::from(range > FOREGROUND) << 40 | look << 16 | steps,
            // Their order must not depend on where the head is.
            Coat::Decal => look,
            Coat::Clear => (0xffff - steps) << 20 | look,
        };
        if !indices.is_empty() {
            let order = u64::from(dress.rank) << 48 | within_rank;
            self.draws.push(Draw { order, dress, indices, instances, ball, radius_of_each: each });
        }
    }

    /// Instances of one mesh then follow one another, and are drawn in one call where all of them are in view.
    pub fn sorted(mut self) -> Vec<Draw> {
        let mesh = |draw: &Draw| if draw.dress.rank == rank::PAINT { 0 } else { draw.indices.start };
        self.draws.sort_unstable_by_key(|draw| (draw.order, mesh(draw), draw.instances.start));
        self.draws
    }
}
