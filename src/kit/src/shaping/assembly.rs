use std::ops::Range;
use std::sync::Arc;

use stage::model::{Cover, Level, Material, Model, ModelPart, Movement};

use super::Mesh;

/// Metres: further than anything is seen.
pub const FAR: f32 = 100_000.0;

/// A material, and how large its textures are. Clones share the material, and so share a draw call.
#[derive(Clone, Debug)]
pub struct Surface {
    pub material: Arc<Material>,
    /// Metres from one repeat to the next.
    pub tile: f32,
}

impl Surface {
    pub fn new(material: Material, tile: f32) -> Self {
        Self { material: Arc::new(material), tile }
    }
}

/// Gathers meshes into one part for each material and movement, with a level for each distance at which they change.
#[derive(Default)]
pub struct Assembly {
    /// Of what is added next.
    pub movement: Movement,
    groups: Vec<Group>,
}

struct Group {
    material: Arc<Material>,
    movement: Movement,
    meshes: Vec<(Range<f32>, Mesh)>,
}

impl Assembly {
    /// Seen from any distance.
    pub fn add(&mut self, surface: &Surface, mesh: Mesh) {
        self.add_within(0.0..FAR, surface, mesh);
    }

    /// Seen only between these distances, in metres. Each new distance makes another level.
    pub fn add_within(&mut self, range: Range<f32>, surface: &Surface, mesh: Mesh) {
        if mesh.indices.is_empty() {
            return;
        }
        let (material, movement) = (&surface.material, self.movement);
        let is_own = |group: &Group| Arc::ptr_eq(&group.material, material) && group.movement == movement;
        let at = self.groups.iter().position(is_own).unwrap_or_else(|| {
            self.groups.push(Group { material: material.clone(), movement, meshes: Vec::new() });
            self.groups.len() - 1
        });
        self.groups[at].meshes.push((range, mesh.each(|vertex| vertex.uv /= surface.tile)));
    }

    /// Whole within this distance, and beyond it simplified as far as would not show.
    pub fn add_simplifying(&mut self, near: f32, surface: &Surface, mesh: Mesh) {
        const PIXELS_A_RADIAN: f32 = 2000.0;
        self.add_within(near..FAR, surface, mesh.simplified(1.5 * near / PIXELS_A_RADIAN));
        self.add_within(0.0..near, surface, mesh);
    }

    /// Decals and glass cast no shadow.
    pub fn finish(self) -> Model {
        Model { parts: self.groups.into_iter().map(Group::into_part).collect() }
    }
}

impl Group {
    fn into_part(self) -> ModelPart {
        let mut ranges: Vec<f32> = self.meshes.iter().flat_map(|(range, _)| [range.start, range.end]).collect();
        ranges.retain(|range| *range > 0.0);
        ranges.sort_by(f32::total_cmp);
        ranges.dedup();
        let levels = ranges.into_iter().map(|range| {
            let mut whole = Mesh::default();
            let seen = self.meshes.iter().filter(|(within, _)| within.start < range && range <= within.end);
            seen.for_each(|(_, mesh)| whole.add(mesh));
            Level { range, vertices: whole.vertices, indices: whole.indices }
        });
        ModelPart {
            levels: levels.collect(),
            shadowless: !matches!(self.material.cover, Cover::Opaque | Cover::Cutout),
            material: self.material,
            movement: self.movement,
            copies: Vec::new(),
        }
    }
}
