//! Writing a person as binary glTF.

mod atlas;
mod buffer;
mod detail;
mod primitive;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use self::atlas::Atlas;
use self::buffer::{Buffer, FLOAT};
use self::detail::LEVELS;
use self::primitive::primitive;
use crate::Error;
use crate::art::{FACE_UNITS, TEETH_HELPERS};
use crate::figure::{Figure, at_rest};
use crate::maths::bounds;
use crate::skeleton::JOINT_COUNT;
use crate::texture::{Class, Image, Piece};

/// With each one's roughness.
const MATERIALS: [(Class, &str, f32); 5] = [
    (Class::Skin, "skin", 0.55),
    (Class::Eye, "eye", 0.1),
    (Class::Hair, "hair", 0.6),
    (Class::Cloth, "cloth", 0.9),
    (Class::Hard, "hard", 0.5),
];

fn bytes_of(numbers: impl Iterator<Item = f32>) -> Vec<u8> {
    numbers.map(f32::to_le_bytes).collect::<Vec<_>>().into_flattened()
}

pub fn glb(figure: &Figure, pieces: &[Piece]) -> Result<Vec<u8>, Error> {
    let lift = Vec3::NEG_Y * bounds(pieces.iter().flat_map(|piece| &piece.surface.points).map(|p| p.position)).0.y;
    let joints: Vec<Vec3> = figure.joints().map(|joint| joint + lift).collect();
    let (mut buffer, face_units) = (Buffer::default(), face_units(figure)?);
    let (mut materials, mut images, mut primitives) = (Vec::new(), Vec::new(), LEVELS.map(|_| Vec::new()));
    let close_up = figure.recipe.look.close_up;
    let morphed_levels = if close_up { 2 } else { 1 };
    for (class, name, roughness) in MATERIALS {
        let is_member = |piece: &&Piece| piece.class == class && !piece.surface.triangles.is_empty();
        let has_relief = class == Class::Cloth || (class == Class::Skin && close_up);
        let atlas = Atlas::new(pieces.iter().filter(is_member).collect(), has_relief);
        for (level, indices) in detail::levels(&atlas, class, &joints)?.into_iter().enumerate() {
            if !indices.is_empty() {
                let morphs = if level < morphed_levels { &face_units[..] } else { &[] };
                let mut primitive = primitive(&mut buffer, &atlas, &indices, lift, morphs);
                primitive["material"] = materials.len().into();
                primitives[level].push(primitive);
            }
        }
        let mut embed = |image: &Image| -> Result<usize, Error> {
            let png = image.to_png(class == Class::Hair).map_err(|cause| Error::Art(cause.to_string()))?;
            images.push(json!({ "bufferView": buffer.view(&png, None), "mimeType": "image/png" }));
            Ok(images.len() - 1)
        };
        let mut material = material(class, name, roughness, embed(&atlas.image)?);
        if let Some(relief) = atlas.relief {
            material["normalTexture"] = json!({ "index": embed(&if close_up { relief } else { relief.halved() })? });
        }
        materials.push(material);
    }
    let mesh = |(level, primitives): (usize, &Vec<Value>)| {
        let mut mesh = json!({ "name": format!("lod{level}"), "primitives": primitives });
        if level < morphed_levels {
            mesh["extras"] = json!({ "targetNames": FACE_UNITS.split(' ').collect::<Vec<_>>() });
        }
        mesh
    };
    let unbound = bytes_of(joints.iter().flat_map(|joint| Mat4::from_translation(-*joint).to_cols_array()));
    let unbound =
        buffer.accessor(&unbound, None, json!({ "componentType": FLOAT, "type": "MAT4", "count": JOINT_COUNT }));
    let roots = Vec::from_iter((JOINT_COUNT..JOINT_COUNT + LEVELS.len()).chain([0]));
    Ok(buffer.into_glb(json!({
        "asset": { "version": "2.0", "generator": concat!("Cyclorama baker ", env!("BAKER_VERSION")) },
        "scene": 0,
        "scenes": [{ "nodes": roots }],
        "nodes": nodes(figure, &joints),
        "skins": [{ "joints": Vec::from_iter(0..JOINT_COUNT), "skeleton": 0, "inverseBindMatrices": unbound }],
        "meshes": primitives.iter().enumerate().map(mesh).collect::<Vec<_>>(),
        "materials": materials,
        "textures": (0..images.len()).map(|source| json!({ "source": source })).collect::<Vec<_>>(),
        "images": images,
    })))
}

/// How far each unit moves each vertex of the template, on a head of this size.
fn face_units(figure: &Figure) -> Result<Vec<Vec<Vec3>>, Error> {
    let unit = |name| {
        let mut shifts = vec![Vec3::ZERO; figure.art.template.positions.len()];
        let left = 1.0 - at_rest(figure.recipe).iter().find(|unit| unit.0 == name).map_or(0.0, |unit| unit.1);
        let scale = figure.head_scale * left;
        figure.art.face_unit(name)?.iter().for_each(|&(vertex, shift)| shifts[vertex] = shift * scale);
        if name.starts_with("mouthSmile") {
            // The art's smile lifts the whole mouth, which would bare the gums if the teeth stayed behind.
            shifts[TEETH_HELPERS].fill(Vec3::Y * 0.0026 * scale);
        }
        Ok(shifts)
    };
    FACE_UNITS.split(' ').map(unit).collect()
}

fn material(class: Class, name: &str, roughness: f32, texture: usize) -> Value {
    let surface =
        json!({ "baseColorTexture": { "index": texture }, "metallicFactor": 0, "roughnessFactor": roughness });
    let is_thin = matches!(class, Class::Hair | Class::Cloth);
    let mut material = json!({ "name": name, "pbrMetallicRoughness": surface, "doubleSided": is_thin });
    if class == Class::Hair {
        material["alphaMode"] = "MASK".into();
        material["alphaCutoff"] = 0.5.into();
    }
    material
}

fn nodes(figure: &Figure, positions: &[Vec3]) -> Vec<Value> {
    let joints = &figure.art.template.joints;
    let joint_node = |index: usize| {
        let translation = positions[index] - joints[index].parent.map_or(Vec3::ZERO, |parent| positions[parent]);
        let mut node = json!({ "name": joints[index].name, "translation": translation });
        let children: Vec<_> = (0..JOINT_COUNT).filter(|&child| joints[child].parent == Some(index)).collect();
        if !children.is_empty() {
            node["children"] = children.into();
        }
        node
    };
    let mesh_node = |level| json!({ "name": format!("lod{level}"), "mesh": level, "skin": 0 });
    (0..JOINT_COUNT).map(joint_node).chain((0..LEVELS.len()).map(mesh_node)).collect()
}
