//! One class at one level of detail, as a glTF primitive.

use glam::Vec3;
use serde_json::{Value, json};

use super::atlas::{Atlas, Vertex};
use super::buffer::{Buffer, FLOAT, INDEX_DATA, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT, VERTEX_DATA};
use super::bytes_of;
use crate::surface::followed;

/// In metres.
const SMALLEST_MORPH: f32 = 0.000_11;

pub fn primitive(buffer: &mut Buffer, atlas: &Atlas, indices: &[u32], lift: Vec3, morphs: &[Vec<Vec3>]) -> Value {
    let (mut places, mut vertices) = (vec![None; atlas.vertices.len()], Vec::<&Vertex>::new());
    let renumbered = |&index: &u32| {
        *places[index as usize].get_or_insert_with(|| {
            vertices.push(&atlas.vertices[index as usize]);
            vertices.len() as u32 - 1
        })
    };
    let indices: Vec<u32> = indices.iter().map(renumbered).collect();
    let (index_type, index_size) = if vertices.len() < 0xffff { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
    let index_bytes: Vec<u8> =
        indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(index_size)).collect();
    let each = |value: &dyn Fn(&Vertex) -> Vec3| vertices.iter().map(|vertex| value(vertex)).collect::<Vec<_>>();
    let describe =
        |component: u32, kind: &str| json!({ "componentType": component, "type": kind, "count": vertices.len() });
    let (joints, weights): (Vec<_>, Vec<_>) = vertices.iter().map(|vertex| vertex.point.weights.strongest()).unzip();
    let mut weight_description = describe(UNSIGNED_BYTE, "VEC4");
    weight_description["normalized"] = true.into();
    let uvs = bytes_of(vertices.iter().flat_map(|vertex| vertex.uv.to_array()));
    let index_description = json!({ "componentType": index_type, "type": "SCALAR", "count": indices.len() });
    let mut primitive = json!({
        "indices": buffer.accessor(&index_bytes, INDEX_DATA, index_description),
        "attributes": {
            "POSITION": buffer.vectors(&each(&|vertex| vertex.point.position + lift)),
            "NORMAL": buffer.vectors(&each(&|vertex| vertex.point.normal)),
            "TEXCOORD_0": buffer.accessor(&uvs, VERTEX_DATA, describe(FLOAT, "VEC2")),
            "JOINTS_0": buffer.accessor(joints.as_flattened(), VERTEX_DATA, describe(UNSIGNED_BYTE, "VEC4")),
            "WEIGHTS_0": buffer.accessor(weights.as_flattened(), VERTEX_DATA, weight_description),
        },
    });
    if atlas.relief.is_some() {
        let mut used: Vec<_> =
            places.into_iter().zip(atlas.tangents()).filter_map(|(place, it)| Some((place?, it))).collect();
        used.sort_by_key(|entry| entry.0);
        let tangents = bytes_of(used.into_iter().flat_map(|entry| entry.1.to_array()));
        primitive["attributes"]["TANGENT"] = buffer.accessor(&tangents, VERTEX_DATA, describe(FLOAT, "VEC4")).into();
    }
    if !morphs.is_empty() {
        primitive["targets"] = targets(buffer, &vertices, morphs);
    }
    primitive
}

fn targets(buffer: &mut Buffer, vertices: &[&Vertex], morphs: &[Vec<Vec3>]) -> Value {
    let followers = vertices.iter().zip(0..).filter(|(vertex, _)| vertex.point.follows[0].1 != 0.0);
    let followers: Vec<_> = followers.map(|(vertex, index)| (index, vertex.point.follows)).collect();
    let mut still = None;
    let target = |shifts: &Vec<Vec3>| {
        let moved = followers.iter().map(|(index, follows)| (*index, followed(follows, shifts)));
        let moved: Vec<_> = moved.filter(|(_, shift)| shift.length_squared() > SMALLEST_MORPH.powi(2)).collect();
        let accessor = match moved.is_empty() {
            // Some loaders refuse an accessor that has no data at all.
            true => *still.get_or_insert_with(|| buffer.sparse_vectors(vertices.len(), &[(0, Vec3::ZERO)])),
            false => buffer.sparse_vectors(vertices.len(), &moved),
        };
        json!({ "POSITION": accessor })
    };
    morphs.iter().map(target).collect()
}
