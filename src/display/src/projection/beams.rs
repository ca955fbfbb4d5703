//! Every projector's optics, from which the shader works out each pixel's share of the light.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec4};
use render::Gpu;
use venue::{FARTHEST_CORRECTION, MAX_PROJECTORS, Venue};
use wgpu::BufferUsages;

/// As `TABLE_SIDE` in `light.wgsl`. It has four cells for each of the finest grid of control points.
const TABLE_SIDE: usize = 97;

/// As `Beam` in `light.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Beam {
    picture_from_room: Mat4,
    trim: Vec4,
    blend_curve: f32,
    black_level: f32,
    /// Where its corrections start in the table, or −1.
    first_correction: i32,
    reach: f32,
}

pub(super) struct Beams {
    pub optics: wgpu::Buffer,
    pub corrections: wgpu::Buffer,
}

impl Beams {
    pub fn new(gpu: &Gpu, venue: &Venue) -> Self {
        let (mut optics, mut corrections) = ([Beam::zeroed(); MAX_PROJECTORS], Vec::new());
        for (beam, projector) in optics.iter_mut().zip(&venue.projectors) {
            let (Some(lens), tuning) = (projector.lens(), &projector.tuning) else { continue };
            *beam = Beam {
                picture_from_room: lens.picture_from_room(),
                trim: tuning.trim.into(),
                blend_curve: tuning.blend_curve,
                black_level: tuning.black_level,
                first_correction: if tuning.points.moves_nothing() { -1 } else { corrections.len() as i32 },
                reach: FARTHEST_CORRECTION,
            };
            if beam.first_correction >= 0 {
                corrections.extend((0..TABLE_SIDE * TABLE_SIDE).map(|index| {
                    let cell = Vec2::new((index % TABLE_SIDE) as f32, (index / TABLE_SIDE) as f32);
                    let place = cell / (TABLE_SIDE - 1) as f32 * (1.0 + 2.0 * beam.reach) - beam.reach;
                    projector.corrected(place) - place
                }));
            }
        }
        Self {
            optics: gpu.buffer(&optics, BufferUsages::STORAGE),
            corrections: gpu.buffer(&corrections, BufferUsages::STORAGE),
        }
    }
}
