//! One glTF primitive, read into the file's own space in its rest pose.

use std::collections::BTreeMap;

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions::{Scalar, Vec2 as Two, Vec3 as Three, Vec4 as Four};
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use super::document::Document;

/// Smaller movements of a morph are not kept.
const LEAST_MOVEMENT: f32 = 1e-6;

/// A bone of the file, as the mesh sees it.
pub(super) struct Binding {
    /// The number of the joint that it follows.
    pub joint: u8,
    pub file_from_mesh: Mat4,
}

pub(super) struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub colour: Vec4,
    pub joints: [u8; 4],
    pub weights: Vec4,
    /// Each a face unit, and how it moves the position and the normal.
    pub morphs: Vec<(usize, Vec3, Vec3)>,
}

pub(super) struct Piece {
    pub material: Option<usize>,
    pub corners: Vec<Corner>,
    pub triangles: Vec<[u32; 3]>,
    /// Whether the file gives them. If not, they are smooth.
    pub has_normals: bool,
}

impl Piece {
    /// A rigid mesh has one binding. `units` gives the face units that drive each morph target. Points and lines give
    /// nothing.
    pub fn read(
        document: &Document,
        primitive: &Primitive,
        (bindings, is_skinned): (&[Binding], bool),
        units: &BTreeMap<usize, Vec<usize>>,
    ) -> Result<Option<Self>, String> {
        let count = check(document, primitive)?;
        let reader = primitive.reader(|buffer| document.buffer(buffer));
        let indices: Vec<u32> =
            reader.read_indices().map_or_else(|| (0..count as u32).collect(), |it| it.into_u32().collect());
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            return Err(format!("has a triangle that uses vertex {index} of only {count}"));
        }
        let Some(mut triangles) = triangles(primitive.mode(), &indices) else { return Ok(None) };

        let positions = reader.read_positions().ok_or("has a mesh without positions")?;
        let (mut normals, mut uvs) = (reader.read_normals(), reader.read_tex_coords(0).map(|it| it.into_f32()));
        let mut colours = reader.read_colors(0).map(|it| it.into_rgba_f32());
        let skinning = reader.read_joints(0).zip(reader.read_weights(0)).filter(|_| is_skinned);
        let mut skinning = skinning.map(|(bones, weights)| bones.into_u16().zip(weights.into_f32()));
        let (mut corners, mut turns) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for position in positions {
            let (bones, weights) = next(&mut skinning).unwrap_or(([0; 4], [1.0, 0.0, 0.0, 0.0]));
            let weights = Vec4::from(weights).max(Vec4::ZERO);
            let weights = if weights.element_sum() > 0.0 { weights / weights.element_sum() } else { Vec4::X };
            let (mut file_from_mesh, mut joints) = (Mat4::ZERO, [0; 4]);
            for i in (0..4).filter(|&i| weights[i] > 0.0) {
                let missing = || format!("has a vertex bound to bone {} of only {}", bones[i], bindings.len());
                let binding = bindings.get(usize::from(bones[i])).ok_or_else(missing)?;
                file_from_mesh += binding.file_from_mesh * weights[i];
                joints[i] = binding.joint;
            }
            let (turn, position) = (Mat3::from_mat4(file_from_mesh), file_from_mesh.transform_point3(position.into()));
            if !position.is_finite() {
                return Err("has a vertex whose position is not a finite number".into());
            }
            turns.push(turn);
            corners.push(Corner {
                position,
                normal: turned_normal(turn, next(&mut normals).unwrap_or_default().into()),
                uv: next(&mut uvs).unwrap_or_default().into(),
                colour: next(&mut colours).map_or(Vec4::ONE, Vec4::from),
                joints,
                weights,
                morphs: Vec::new(),
            });
        }
        if turns.first().is_some_and(|turn| turn.determinant() < 0.0) {
            triangles.iter_mut().for_each(|triangle| triangle.swap(0, 1));
        }
        let mut piece =
            Self { material: primitive.material().index(), corners, triangles, has_normals: normals.is_some() };
        let smooth = piece.normals_when_moved(&[]);
        for (corner, &normal) in piece.corners.iter_mut().zip(&smooth).filter(|(it, _)| it.normal == Vec3::ZERO) {
            corner.normal = normal.normalize_or(Vec3::Y);
        }
        for (target, (moves, _, _)) in reader.read_morph_targets().enumerate() {
            if let Some((moves, units)) = moves.zip(units.get(&target)) {
                let moves: Vec<_> = moves.zip(&turns).map(|(by, turn)| *turn * Vec3::from(by)).collect();
                piece.add_morph(units, &moves, &smooth);
            }
        }
        Ok(Some(piece))
    }

    /// Normals are worked out here, since few files have them for morphs, and a smile shows mostly by its shading.
    fn add_morph(&mut self, units: &[usize], moves: &[Vec3], smooth: &[Vec3]) {
        if moves.len() != self.corners.len() || moves.iter().all(|by| *by == Vec3::ZERO) {
            return;
        }
        let normals = self.normals_when_moved(moves);
        for (i, corner) in self.corners.iter_mut().enumerate().filter(|(i, _)| moves[*i].is_finite()) {
            if moves[i].length_squared() > LEAST_MOVEMENT * LEAST_MOVEMENT {
                corner.morphs.extend(units.iter().map(|&unit| (unit, moves[i], normals[i] - smooth[i])));
            }
        }
    }

    /// With moves, only the normals of corners that move are whole.
    fn normals_when_moved(&self, moves: &[Vec3]) -> Vec<Vec3> {
        let mut normals = vec![Vec3::ZERO; self.corners.len()];
        for &[a, b, c] in &self.triangles {
            let (a, b, c) = (a as usize, b as usize, c as usize);
            if moves.is_empty() || moves[a] != Vec3::ZERO || moves[b] != Vec3::ZERO || moves[c] != Vec3::ZERO {
                let at = |i: usize| self.corners[i].position + moves.get(i).copied().unwrap_or_default();
                let normal = (at(b) - at(a)).cross(at(c) - at(a));
                [a, b, c].into_iter().for_each(|i| normals[i] += normal);
            }
        }
        normals.iter_mut().filter(|it| **it != Vec3::ZERO).for_each(|it| *it = it.normalize_or_zero());
        normals
    }
}

/// By the inverse transpose, but for its size, so that a stretched surface is still lit squarely.
fn turned_normal(turn: Mat3, normal: Vec3) -> Vec3 {
    let [x, y, z] = [turn.x_axis, turn.y_axis, turn.z_axis];
    (Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * normal * turn.determinant().signum()).normalize_or_zero()
}

fn next<T>(values: &mut Option<impl Iterator<Item = T>>) -> Option<T> {
    values.as_mut()?.next()
}

/// Gives the number of vertices.
fn check(document: &Document, primitive: &Primitive) -> Result<usize, String> {
    let count = primitive.get(&Semantic::Positions).ok_or("has a mesh without positions")?.count();
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions => document.check("positions", &accessor, &[Three], &[F32]),
            Semantic::Normals => document.check("normals", &accessor, &[Three], &[F32]),
            Semantic::TexCoords(0) => document.check("texture coordinates", &accessor, &[Two], &[F32, U8, U16]),
            Semantic::Colors(0) => document.check("colours", &accessor, &[Three, Four], &[F32, U8, U16]),
            Semantic::Joints(0) => document.check("bone numbers", &accessor, &[Four], &[U8, U16]),
            Semantic::Weights(0) => document.check("bone weights", &accessor, &[Four], &[F32, U8, U16]),
            _ => Ok(()),
        }?;
    }
    for accessor in primitive.morph_targets().flat_map(|it| [it.positions(), it.normals(), it.tangents()]).flatten() {
        document.check("morph targets", &accessor, &[Three], &[F32])?;
    }
    primitive.indices().map_or(Ok(()), |accessor| document.check("indices", &accessor, &[Scalar], &[U8, U16, U32]))?;
    Ok(count)
}

fn triangles(mode: Mode, indices: &[u32]) -> Option<Vec<[u32; 3]>> {
    let threes = indices.windows(3);
    Some(match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => threes.enumerate().map(|(i, it)| [it[0], it[1 + i % 2], it[2 - i % 2]]).collect(),
        Mode::TriangleFan => threes.map(|it| [indices[0], it[1], it[2]]).collect(),
        _ => return None,
    })
}
