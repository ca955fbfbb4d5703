//! Gathers a file's primitives by level of detail, bound to our joints and face units.

use std::collections::{BTreeMap, BTreeSet};

use body::FACE_UNITS;
use glam::Mat4;
use gltf::accessor::{DataType, Dimensions};
use gltf::{Mesh, Node};
use stage::PersonLook;

use super::document::{Document, label};
use super::piece::{Binding, Piece};
use super::skeleton::Skeleton;
use super::{listed, plain_name};

/// The finest level comes first.
pub(super) fn levels(document: &Document, skeleton: &Skeleton, look: &PersonLook) -> Result<Vec<Vec<Piece>>, String> {
    check_morph_map(document, look)?;
    let joint_of = |bone: usize| skeleton.joint_moving(document, bone) as u8;
    let read_level = |number| {
        let mut pieces = Vec::new();
        for node in nodes_of_level(document, number) {
            let units = node.mesh().map(|mesh| units_by_target(&mesh, look)).unwrap_or_default();
            pieces.extend(pieces_of(document, &node, &joint_of, &units)?);
        }
        if pieces.is_empty() { Err("has no triangles to draw".to_owned()) } else { Ok(pieces) }
    };
    level_numbers(document).into_iter().map(read_level).collect()
}

/// In order. There is at least one.
pub(super) fn level_numbers(document: &Document) -> Vec<u32> {
    let numbers: BTreeSet<u32> = document.mesh_nodes().filter_map(|node| level_number(&node)).collect();
    if numbers.is_empty() { vec![0] } else { numbers.into_iter().collect() }
}

/// A node whose name ends in `lod` and a digit belongs to that level, and any other to all.
pub(super) fn nodes_of_level(document: &Document, number: u32) -> impl Iterator<Item = Node<'_>> {
    document.mesh_nodes().filter(move |node| level_number(node).is_none_or(|own| own == number))
}

/// Those of its primitives that have triangles. `joint_of` gives the joint that a node follows.
pub(super) fn pieces_of(
    document: &Document,
    node: &Node,
    joint_of: &dyn Fn(usize) -> u8,
    units: &BTreeMap<usize, Vec<usize>>,
) -> Result<Vec<Piece>, String> {
    let (bindings, mut pieces) = (bindings(document, node, joint_of)?, Vec::new());
    for primitive in node.mesh().iter().flat_map(Mesh::primitives) {
        let piece = Piece::read(document, &primitive, (&bindings, node.skin().is_some()), units);
        pieces.extend(piece.map_err(|cause| format!("{cause}, in {}", label(node)))?);
    }
    pieces.retain(|piece| !piece.triangles.is_empty());
    Ok(pieces)
}

fn level_number(node: &Node) -> Option<u32> {
    let name = node.name()?.to_lowercase();
    name.rsplit_once("lod")?.1.parse().ok().filter(|&number| number < 10)
}

fn bindings(document: &Document, node: &Node, joint_of: &dyn Fn(usize) -> u8) -> Result<Vec<Binding>, String> {
    let bind = |bone: &Node, bone_from_mesh: Mat4| Binding {
        joint: joint_of(bone.index()),
        file_from_mesh: document.file_from_node[bone.index()] * bone_from_mesh,
    };
    let Some(skin) = node.skin() else { return Ok(vec![bind(node, Mat4::IDENTITY)]) };
    if let Some(accessor) = skin.inverse_bind_matrices() {
        document.check("inverse bind matrices", &accessor, &[Dimensions::Mat4], &[DataType::F32])?;
    }
    let matrices = skin.reader(|buffer| document.buffer(buffer)).read_inverse_bind_matrices().into_iter().flatten();
    let matrices = matrices.map(|columns| Mat4::from_cols_array_2d(&columns)).chain(std::iter::repeat(Mat4::IDENTITY));
    Ok(skin.joints().zip(matrices).map(|(bone, matrix)| bind(&bone, matrix)).collect())
}

/// Without names, targets go by their numbers.
fn target_names(mesh: &Mesh) -> Vec<String> {
    let extras = mesh.extras().as_ref().and_then(|raw| serde_json::from_str::<serde_json::Value>(raw.get()).ok());
    let count = mesh.primitives().map(|primitive| primitive.morph_targets().len()).max().unwrap_or(0);
    let name = |i: usize| Some(extras.as_ref()?.get("targetNames")?.get(i)?.as_str()?.to_owned());
    (0..count).map(|i| name(i).unwrap_or_else(|| i.to_string())).collect()
}

fn units_by_target(mesh: &Mesh, look: &PersonLook) -> BTreeMap<usize, Vec<usize>> {
    let names: Vec<_> = target_names(mesh).iter().map(|name| plain_name(name)).collect();
    let mut units: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (unit, ours) in FACE_UNITS.into_iter().enumerate() {
        let theirs = plain_name(look.morphs.get(ours).map_or(ours, String::as_str));
        if let Some(target) = names.iter().position(|name| *name == theirs) {
            units.entry(target).or_default().push(unit);
        }
    }
    units
}

fn check_morph_map(document: &Document, look: &PersonLook) -> Result<(), String> {
    let names: BTreeSet<String> = document.gltf.meshes().flat_map(|mesh| target_names(&mesh)).collect();
    for (ours, theirs) in &look.morphs {
        if !FACE_UNITS.contains(&ours.as_str()) {
            return Err(format!("cannot take its `morphs`: {}", textfile::unknown_name("face unit", ours, FACE_UNITS)));
        }
        if !names.iter().any(|name| plain_name(name) == plain_name(theirs)) {
            let names = listed(names.iter().map(String::as_str));
            return Err(format!("has no morph target `{theirs}`, which `morphs` gives for `{ours}`; it has {names}"));
        }
    }
    Ok(())
}
