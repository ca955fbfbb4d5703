//! Reads a user's prop or scene from glTF, in the file's own frame and at its own size.

mod footprint;
mod solids;
mod surface;

use std::collections::BTreeMap;

use glam::{Affine2, Vec3};
use stage::Block;
use stage::model::{Level, Model, ModelPart, Vertex};

use self::surface::{Surface, Surfaces};
use super::document::{Document, label};
use super::meshes::{level_numbers, nodes_of_level, pieces_of};
use super::piece::{Corner, Piece};
use super::{ModelError, guarded};
use crate::colour::encoded;

/// In one level of detail, counting a mesh again for each node that shows it.
const MOST_TRIANGLES: usize = 2_000_000;
const FURTHEST_METRES: f32 = 10_000.0;
/// The finest of several levels is used out to this many metres, and each of the next three times as far.
const FINEST_RANGE: f32 = 25.0;
const LAST_RANGE: f32 = 10.0 * FURTHEST_METRES;
/// A node with this in its name, and all below it, is in nobody's way.
const PASSABLE: &str = "passable";

/// It has a part for each material.
pub fn load_prop(file: &[u8]) -> Result<Model, ModelError> {
    guarded(|| {
        let document = Document::read(file)?;
        let (numbers, mut surfaces) = (level_numbers(&document), Surfaces::new(&document, file));
        let range = |level: usize| match level + 1 == numbers.len() {
            true => LAST_RANGE,
            false => (FINEST_RANGE * 3.0_f32.powi(level as i32)).min(FURTHEST_METRES + level as f32),
        };
        let mut parts = BTreeMap::new();
        for (level, &number) in numbers.iter().enumerate() {
            for (_, piece) in pieces(&document, number)? {
                let surface = surfaces.of(piece.material)?;
                let part = parts.entry(piece.material).or_insert_with(|| ModelPart {
                    levels: (0..numbers.len()).map(|level| Level { range: range(level), ..Level::default() }).collect(),
                    material: surface.material.clone(),
                    ..ModelPart::default()
                });
                append(&mut part.levels[level], &piece, surface);
            }
        }
        Ok(Model { parts: parts.into_values().collect() })
    })
}

/// Upright boxes round what stands at walking height in the finest level. No image is decoded.
pub fn solids_of(file: &[u8]) -> Result<Vec<Block>, ModelError> {
    guarded(|| {
        let document = Document::read(file)?;
        let is_marked = |node: gltf::Node| node.name().is_some_and(|name| name.to_lowercase().contains(PASSABLE));
        let marked: Vec<bool> = document.gltf.nodes().map(is_marked).collect();
        let mut triangles = Vec::new();
        for (node, piece) in pieces(&document, level_numbers(&document)[0])? {
            if !document.lineage(node).any(|above| marked[above]) {
                triangles.extend(piece.triangles.iter().map(|it| it.map(|i| piece.corners[i as usize].position)));
            }
        }
        Ok(solids::blocks_round(&triangles))
    })
}

/// Each with the number of its node.
fn pieces(document: &Document, level: u32) -> Result<Vec<(usize, Piece)>, String> {
    let (mut pieces, mut triangles) = (Vec::new(), 0);
    for node in nodes_of_level(document, level) {
        for piece in pieces_of(document, &node, &|_| 0, &BTreeMap::new())? {
            let reach = piece.corners.iter().map(|corner| corner.position.abs().max_element()).fold(0.0, f32::max);
            if reach > FURTHEST_METRES {
                let node = label(&node);
                return Err(format!("has {node} {reach:.0} m from its origin, and the limit is {FURTHEST_METRES} m"));
            }
            triangles += piece.triangles.len().max(piece.corners.len() / 3);
            if triangles > MOST_TRIANGLES {
                return Err(format!("has more triangles than the limit of {MOST_TRIANGLES}"));
            }
            pieces.push((node.index(), piece));
        }
    }
    if pieces.is_empty() { Err("has no triangles to draw".into()) } else { Ok(pieces) }
}

fn append(level: &mut Level, piece: &Piece, surface: &Surface) {
    let (first_vertex, first_index) = (level.vertices.len(), level.indices.len());
    if piece.has_normals {
        level.vertices.extend(piece.corners.iter().map(|corner| vertex(corner, corner.normal, surface.uv_from_file)));
        level.indices.extend(piece.triangles.as_flattened().iter().map(|index| first_vertex as u32 + index));
    } else {
        // glTF asks for flat faces.
        for triangle in &piece.triangles {
            let [a, b, c] = triangle.map(|index| &piece.corners[index as usize]);
            let normal = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
            level.vertices.extend([a, b, c].map(|corner| vertex(corner, normal, surface.uv_from_file)));
        }
        level.indices.extend(first_vertex as u32..level.vertices.len() as u32);
    }
    if surface.needs_back_faces {
        let (back_vertex, back_index) = (level.vertices.len(), level.indices.len());
        level.vertices.extend_from_within(first_vertex..);
        level.vertices[back_vertex..].iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        level.indices.extend_from_within(first_index..);
        level.indices[back_index..].reverse();
        level.indices[back_index..].iter_mut().for_each(|index| *index += (back_vertex - first_vertex) as u32);
    }
}

fn vertex(corner: &Corner, normal: Vec3, uv_from_file: Affine2) -> Vertex {
    let [red, green, blue, opacity] = corner.colour.to_array();
    let uv = uv_from_file.transform_point2(corner.uv);
    Vertex {
        position: corner.position,
        normal,
        uv: if uv.is_finite() { uv } else { Default::default() },
        colour: [encoded(red), encoded(green), encoded(blue), (opacity * 255.0).round() as u8],
        openness: 1.0,
    }
}
