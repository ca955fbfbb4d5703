//! Every model's meshes in one pair of buffers, so that drawing another changes no binding.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use half::f16;
use protocol::Id;
use stage::model::{Level, Model, ModelPart, Models, Movement, Vertex};

use super::draw::{Dress, rank};
use super::ground;
use super::materials::Materials;
use super::shapes::{Mesh, Meshes};
use crate::Gpu;
use crate::program::{Coat, Surface};

/// Copies no larger than this dwindle away at the end of their range, which comes sooner at a lower quality.
const TUFT_RADIUS: f32 = 1.5;
/// What is lower than this darkens the ground under a thing.
const UNDERSIDE_HEIGHT: f32 = 1.0;

/// As the first half of `Corner` in `scenery.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Corner {
    position: [f32; 3],
    normal: [i16; 4],
    uv: [f32; 2],
    colour: [u8; 4],
    level: [f16; 4],
}

/// What happens at the far end of a level's range. The numbers are those of `scenery.wgsl`.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    NextLevel,
    Dwindles,
    /// Its range is the same at any quality, or a low one would lose the hills.
    Vanishes,
}

pub(super) struct StoredLevel {
    pub indices: Range<u32>,
    range: f32,
    ending: Ending,
}

impl StoredLevel {
    #[inline]
    pub fn range(&self, reach: f32) -> f32 {
        if self.ending == Ending::Vanishes { self.range } else { self.range * reach }
    }
}

pub(super) struct StoredPart {
    pub levels: Vec<StoredLevel>,
    pub dress: Dress,
    ball: Vec4,
}

impl StoredPart {
    /// The scale is the same on every axis.
    pub fn ball(&self, world_from_part: &Affine3A) -> Vec4 {
        world_from_part.transform_point3(self.ball.truncate()).extend(self.ball.w * world_from_part.x_axis.length())
    }
}

pub(super) struct StoredModel {
    pub model: Arc<Model>,
    /// One for each of the model's.
    pub parts: Vec<StoredPart>,
    /// The lowest and highest corner of its underside.
    pub underside: Option<[Vec3; 2]>,
    pub height: f32,
}

pub(super) struct Store {
    pub source: Arc<Models>,
    pub models: BTreeMap<Id, StoredModel>,
    pub shapes: BTreeMap<Mesh, Range<u32>>,
    pub ground: (Dress, Range<u32>),
    /// For plain solids, and those of them that are painted on the ground.
    pub plain: Dress,
    pub paint: Dress,
    pub materials: Vec<wgpu::BindGroup>,
    pub corners: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

impl Store {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, source: Arc<Models>) -> Self {
        let (mut arena, mut materials, shapes) = (Arena::default(), Materials::new(gpu, layout), Meshes::new());
        let plain_vertex = |&[position, normal]: &[Vec3; 2]| Vertex {
            position,
            normal,
            uv: Vec2::ZERO,
            colour: [255; 4],
            openness: 1.0,
        };
        let vertices = shapes.vertices.iter().map(plain_vertex).collect();
        arena.add(&Level { vertices, indices: shapes.indices, range: 0.0 }, [0.0; 4]);
        let plain = materials.dress(&Arc::new(stage::model::Material { roughness: 0.8, ..Default::default() }), false);
        let soil = materials.dress(&Arc::new(ground::material()), true);
        let ground = (Dress { rank: rank::GROUND, ..soil }, arena.add(&ground::mesh(), [0.0; 4]));
        let paint = Dress { rank: rank::PAINT, surface: Surface { coat: Coat::Decal, ..soil.surface }, ..soil };
        let mut store = |model: &Arc<Model>| StoredModel {
            model: model.clone(),
            parts: (model.parts.iter())
                .map(|part| arena.add_part(part, materials.dress(&part.material, part.shadowless)))
                .collect(),
            underside: bounds(solid_places(model).filter(|place| place.y < UNDERSIDE_HEIGHT)),
            height: solid_places(model).map(|place| place.y).fold(0.0, f32::max),
        };
        Self {
            models: source.iter().map(|(id, model)| (id.clone(), store(model))).collect(),
            source,
            shapes: shapes.ranges,
            ground,
            plain,
            paint,
            materials: materials.bindings,
            corners: gpu.buffer(&arena.corners, wgpu::BufferUsages::VERTEX),
            indices: gpu.buffer(&arena.indices, wgpu::BufferUsages::INDEX),
        }
    }
}

#[derive(Default)]
struct Arena {
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Arena {
    fn add_part(&mut self, part: &ModelPart, dress: Dress) -> StoredPart {
        let places = || part.levels.iter().flat_map(|level| &level.vertices).map(|vertex| vertex.position);
        let [low, high] = bounds(places()).unwrap_or_default();
        let centre = low.midpoint(high);
        let sway = if let Movement::Sway { share } = part.movement { share } else { 0.0 };
        let radius =
            places().map(|place| place.distance_squared(centre)).fold(0.0, f32::max).sqrt() + (sway * high.y).abs();
        let last = if radius < TUFT_RADIUS && !part.copies.is_empty() { Ending::Dwindles } else { Ending::Vanishes };
        let mut near = 0.0;
        let store = |(i, level): (usize, &Level)| {
            let ending = if i + 1 == part.levels.len() { last } else { Ending::NextLevel };
            // The shader has it in half precision, and the two must agree.
            let range = f16::from_f32(level.range.min(60_000.0).max(near)).to_f32();
            let indices = self.add(level, [std::mem::replace(&mut near, range), range, sway, f32::from(ending as u8)]);
            StoredLevel { indices, range, ending }
        };
        StoredPart { levels: part.levels.iter().enumerate().map(store).collect(), dress, ball: centre.extend(radius) }
    }

    /// A triangle with a corner that does not exist is left out.
    fn add(&mut self, mesh: &Level, level: [f32; 4]) -> Range<u32> {
        let (first, start, level) = (self.corners.len() as u32, self.indices.len() as u32, level.map(f16::from_f32));
        self.corners.extend(mesh.vertices.iter().map(|vertex| Corner {
            position: vertex.position.into(),
            normal: (vertex.normal.normalize_or(Vec3::Y).extend(vertex.openness) * 32767.0).as_i16vec4().into(),
            uv: vertex.uv.into(),
            colour: vertex.colour,
            level,
        }));
        let is_whole = |triangle: &&[u32; 3]| triangle.iter().all(|&index| (index as usize) < mesh.vertices.len());
        self.indices.extend(mesh.indices.as_chunks().0.iter().filter(is_whole).flatten().map(|index| first + index));
        start..self.indices.len() as u32
    }
}

pub(super) fn bounds(places: impl Iterator<Item = Vec3>) -> Option<[Vec3; 2]> {
    places.map(|place| [place; 2]).reduce(|[low, high], [place, _]| [low.min(place), high.max(place)])
}

fn solid_places(model: &Model) -> impl Iterator<Item = Vec3> {
    let solid = model.parts.iter().filter(|part| !part.shadowless && part.copies.is_empty());
    solid.flat_map(|part| part.levels.first()).flat_map(|level| &level.vertices).map(|it| it.position)
}
