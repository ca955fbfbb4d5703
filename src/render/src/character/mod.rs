//! Reads a skinned person, or a prop, from glTF. No device is involved, so any thread may do it.

mod document;
mod level;
mod material;
mod meshes;
mod openness;
mod packing;
mod piece;
mod prop;
mod skeleton;
mod texture;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use body::Rig;
use glam::{Mat4, Vec3};
use protocol::Id;
use stage::PersonLook;

use document::Document;
pub(crate) use level::{Level, Paint};
pub(crate) use material::{Finish, Material};
pub use packing::self_contained;
use piece::Piece;
pub use prop::{load_prop, solids_of};
use skeleton::Skeleton;
pub(crate) use texture::Texture;

/// The size of the smallest hollow that is shaded in the finest level, in metres.
const FINEST_GRAIN: f32 = 0.005;

/// By the id of each person who has one. The others are drawn as stand-ins.
pub type Cast = BTreeMap<Id, Arc<Character>>;

/// A person's meshes and materials. People who look alike may share one.
pub struct Character {
    pub(crate) rig: Rig,
    pub(crate) height: f32,
    /// The finest first. There is at least one.
    pub(crate) levels: Vec<Level>,
    pub(crate) materials: Vec<Material>,
}

/// What is wrong with a file, worded to follow its name.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(String);

impl Character {
    /// A look with a `model` has it scaled to its height and stood on the ground. A baked file is taken as it is.
    pub fn load(glb: &[u8], look: &PersonLook) -> Result<Self, ModelError> {
        guarded(|| Self::read(glb, look))
    }

    fn read(glb: &[u8], look: &PersonLook) -> Result<Self, String> {
        let document = Document::read(glb)?;
        let skeleton = Skeleton::find(&document, look)?;
        let mut levels = meshes::levels(&document, &skeleton, look)?;
        let heights = levels[0].iter().flat_map(|piece| &piece.corners).map(|corner| corner.position.y);
        let (soles, crown) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
        let mut figure_from_file = Mat4::from_quat(skeleton.facing(&document)?);
        let mut height = crown;
        if look.model.is_some() {
            height = look.height;
            figure_from_file *= Mat4::from_scale(Vec3::splat(height / (crown - soles)));
            let pelvis = skeleton.rig(&document, figure_from_file, height)?.at(body::Joint::Pelvis);
            figure_from_file.w_axis = (-pelvis.with_y(soles * height / (crown - soles))).extend(1.0);
        }
        let mut rig = skeleton.rig(&document, figure_from_file, height)?;
        levels.iter_mut().flatten().for_each(|piece| transform(piece, figure_from_file));
        skeleton.find_eyes(&mut rig, &levels[0], height);
        let corners = levels[0].iter().flat_map(|piece| &piece.corners);
        rig.measure(
            corners.map(|it| (it.position, body::Joint::ALL[usize::from(it.joints[it.weights.max_position()])])),
        );
        let materials = material::materials(&document)?;
        let level = |(pieces, i)| Level::new(pieces, &materials, &rig, FINEST_GRAIN * (1.0 + 1.5 * i as f32));
        let levels = levels.into_iter().zip(0..).map(level).collect::<Result<_, _>>()?;
        Ok(Self { rig, height, levels, materials })
    }

    pub fn with_strides(mut self, strides: Option<Arc<body::Strides>>) -> Self {
        self.rig.strides = strides;
        self
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// For each level of detail.
    pub fn triangle_counts(&self) -> Vec<usize> {
        self.levels.iter().map(|level| level.indices.len() / 3).collect()
    }

    /// How many of the 52 move something.
    pub fn face_unit_count(&self) -> usize {
        self.levels[0].morphs.iter().map(|morph| morph.unit).collect::<BTreeSet<_>>().len()
    }
}

/// Only a character and itself are equal, which keeps frames cheap to compare.
impl PartialEq for Character {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Character {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a character of {:?} triangles", self.triangle_counts())
    }
}

/// The glTF library indexes by some of a file's numbers before it has checked them.
fn guarded<T>(read: impl FnOnce() -> Result<T, String> + std::panic::UnwindSafe) -> Result<T, ModelError> {
    let damaged = |_| Err("is damaged: one of its parts refers to another that is missing".into());
    std::panic::catch_unwind(read).unwrap_or_else(damaged).map_err(ModelError)
}

fn transform(piece: &mut Piece, by: Mat4) {
    let turn = by.to_scale_rotation_translation().1;
    for corner in &mut piece.corners {
        (corner.position, corner.normal) = (by.transform_point3(corner.position), turn * corner.normal);
        for (_, position, normal) in &mut corner.morphs {
            (*position, *normal) = (by.transform_vector3(*position), turn * *normal);
        }
    }
}

/// Exporters change case, and add prefixes such as `mixamorig:`.
fn plain_name(name: &str) -> String {
    let name = name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase();
    name.trim_start_matches("mixamorig").trim_start_matches('_').into()
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST: usize = 200;
    // Each of a file's skins may list the same bones.
    let mut known = BTreeSet::new();
    let names: Vec<_> = names.filter(|name| known.insert(*name)).map(|name| format!("`{name}`")).collect();
    match names.len() {
        0 => "none with a name".into(),
        1..=MOST => names.join(", "),
        count => format!("{} and {} more", names[..MOST].join(", "), count - MOST),
    }
}
