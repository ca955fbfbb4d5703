//! Levels of detail.

use glam::Vec3;
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::atlas::{Atlas, Vertex};
use crate::Error;
use crate::texture::Class;

/// How far the surface may move at each level, in metres.
pub const LEVELS: [f32; 3] = [0.0008, 0.004, 0.012];

/// The triangles that are left at each level, as indices of the atlas's vertices.
pub fn levels(atlas: &Atlas, class: Class, joints: &[Vec3]) -> Result<Vec<Vec<u32>>, Error> {
    let positions = super::bytes_of(atlas.vertices.iter().flat_map(|vertex| vertex.point.position.to_array()));
    let positions = VertexDataAdapter::new(&positions, 12, 0).map_err(|cause| Error::Art(cause.to_string()))?;
    // A straight limb still needs its rings where it bends, and there the mean of its joints changes.
    let attributes = |vertex: &Vertex| {
        let pivot: Vec3 = vertex.point.weights.0.iter().zip(joints).map(|(&weight, &joint)| joint * weight).sum();
        // Unless normals count, a distant face keeps the insides of its nostrils and lids, and is smeared with them.
        let normal = vertex.point.normal * if class == Class::Skin && vertex.point.home.y > 0.6 { 0.1 } else { 0.01 };
        [pivot.x, pivot.y, pivot.z, normal.x, normal.y, normal.z, vertex.uv.x, vertex.uv.y]
    };
    let attributes: Vec<f32> = atlas.vertices.iter().flat_map(attributes).collect();
    let mut indices = atlas.indices.clone();
    let simplify = |level: usize| {
        indices.retain(|&index| level < atlas.vertices[index as usize].levels);
        if indices.is_empty() || (level == 0 && matches!(class, Class::Eye | Class::Hair)) {
            return indices.clone();
        }
        let is_on_face = |home: Vec3| class == Class::Skin && home.y > 0.6 && home.z > 0.075;
        let locks: Vec<bool> = atlas
            .vertices
            .iter()
            .map(|vertex| level == 0 && (vertex.is_exact || is_on_face(vertex.point.home)))
            .collect();
        let care = if matches!(class, Class::Skin | Class::Eye | Class::Hair) { 0.45 } else { 1.0 };
        indices = meshopt::simplify_with_attributes_and_locks(
            &indices,
            &positions,
            &attributes,
            &[1.0; 8],
            8 * size_of::<f32>(),
            &locks,
            0,
            LEVELS[level] * care,
            SimplifyOptions::ErrorAbsolute,
            None,
        );
        indices.clone()
    };
    Ok((0..LEVELS.len()).map(simplify).collect())
}
