//! Matches a file's bones to our joints.

use body::{Joint, Rig};
use glam::{Mat4, Quat, Vec3};
use stage::PersonLook;

use super::document::Document;
use super::piece::Piece;
use super::{listed, plain_name};

/// The rest can be done without: what they would have moved follows their parents.
const NEEDED: [&str; 8] = ["pelvis", "head", "thigh", "calf", "foot", "upperarm", "lowerarm", "hand"];

pub(super) struct Skeleton {
    /// By joint.
    nodes: [Option<usize>; Joint::COUNT],
}

impl Skeleton {
    pub fn find(document: &Document, look: &PersonLook) -> Result<Self, String> {
        if document.gltf.skins().len() == 0 {
            return Err("has no skin, so it is not a rigged character".into());
        }
        let bone_names = || listed(document.gltf.skins().flat_map(|skin| skin.joints()).filter_map(|node| node.name()));
        // A mesh may have a bone's name, so bones are looked at first.
        let bones = document.gltf.skins().flat_map(|skin| skin.joints());
        let candidates: Vec<_> = bones.chain(document.gltf.nodes().filter(|node| node.mesh().is_none())).collect();
        let named = |name: &str| {
            let exact = candidates.iter().find(|node| node.name() == Some(name));
            let alike = || candidates.iter().find(|node| node.name().map(plain_name) == Some(plain_name(name)));
            exact.or_else(alike).map(gltf::Node::index)
        };
        let mut nodes = Joint::ALL.map(|joint| named(joint.name()).or_else(|| named(&mixamo_name(joint)?)));
        for (ours, theirs) in &look.bones {
            let joint = Joint::named(ours).ok_or_else(|| {
                let names = Joint::ALL.map(Joint::name);
                format!("cannot take its `bones`: {}", textfile::unknown_name("joint", ours, names))
            })?;
            let missing =
                || format!("has no bone `{theirs}`, which `bones` gives for `{ours}`; it has {}", bone_names());
            let node = Some(named(theirs).ok_or_else(missing)?);
            nodes.iter_mut().filter(|other| **other == node).for_each(|other| *other = None);
            nodes[joint as usize] = node;
        }
        let is_needed = |joint: &Joint| NEEDED.contains(&joint.name().split('_').next().unwrap_or_default());
        let lacking: Vec<_> =
            Joint::ALL.into_iter().filter(is_needed).filter(|&it| nodes[it as usize].is_none()).collect();
        if !lacking.is_empty() {
            let lacking = listed(lacking.iter().map(|joint| joint.name()));
            return Err(format!(
                "has no bones for {lacking}; name them in the look's `bones`. It has {}",
                bone_names()
            ));
        }
        Ok(Self { nodes })
    }

    /// A bone that is none of our joints follows the nearest above it that is.
    pub fn joint_moving(&self, document: &Document, node: usize) -> Joint {
        let own_joint = |node| self.nodes.iter().position(|own| *own == Some(node));
        document.lineage(node).find_map(own_joint).map_or(Joint::Pelvis, |index| Joint::ALL[index])
    }

    fn place(&self, document: &Document, joint: Joint) -> Option<Vec3> {
        Some(document.file_from_node[self.nodes[joint as usize]?].w_axis.truncate())
    }

    /// Turns the file so that the person faces −Z, whichever way they were modelled.
    pub fn facing(&self, document: &Document) -> Result<Quat, String> {
        let at = |joint| self.place(document, joint).unwrap_or_default();
        let (right, up) = (at(Joint::ThighR) - at(Joint::ThighL), at(Joint::Head) - at(Joint::FootL));
        if !up.is_finite() || up.y <= 0.7 * up.length() {
            return Err("does not stand upright: at rest its head must be above its feet, along +Y".into());
        }
        let right = right.with_y(0.0).try_normalize().ok_or("has its two thighs in one place")?;
        Ok(Quat::from_rotation_y(right.z.atan2(right.x)))
    }

    /// Joints that the file lacks are put where an ordinary person has them.
    pub fn rig(&self, document: &Document, figure_from_file: Mat4, height: f32) -> Result<Rig, String> {
        let at = |joint| self.place(document, joint).map(|place| figure_from_file.transform_point3(place));
        let forearm = at(Joint::HandR).unwrap_or_default() - at(Joint::LowerArmR).unwrap_or_default();
        let plain = Rig::plain(height, (-forearm.y).atan2(forearm.x).to_degrees());
        let mut rig = plain.clone();
        for (joint, parent) in Joint::ALL.into_iter().filter_map(|joint| Some((joint, joint.parent()?))) {
            let place = at(joint).unwrap_or(rig.at(parent) + plain.at(joint) - plain.at(parent));
            let is_limb = NEEDED[3..].iter().any(|limb| joint.name().starts_with(limb));
            if !place.is_finite() || (is_limb && place.distance(rig.at(parent)) < 1e-3) {
                return Err(format!("has a bone of no length, from `{}` to `{}`", parent.name(), joint.name()));
            }
            rig.rest[joint as usize] = place;
        }
        Ok(rig)
    }

    /// Rigs put the head's joint anywhere from the jaw to the ears, so eyes without bones go by the crown and the face.
    pub fn find_eyes(&self, rig: &mut Rig, pieces: &[Piece], height: f32) {
        const EYEBALL_DEPTH: f32 = 0.025;
        let plain = Rig::plain(height, 0.0);
        for eye in [Joint::EyeL, Joint::EyeR].into_iter().filter(|&eye| self.nodes[eye as usize].is_none()) {
            let usual = rig.at(eye).with_y(plain.at(eye).y);
            let places = pieces.iter().flat_map(|piece| &piece.corners).map(|corner| corner.position);
            let before = places.filter(|at| at.truncate().distance(usual.truncate()) < 0.015 && at.z < usual.z + 0.05);
            let front = before.map(|at| at.z).min_by(f32::total_cmp);
            rig.rest[eye as usize] = front.map_or(usual, |front| usual.with_z(front + EYEBALL_DEPTH));
        }
    }
}

/// Many characters have the skeleton of Adobe's Mixamo, and these need no map.
fn mixamo_name(joint: Joint) -> Option<String> {
    const TRUNK: [(&str, &str); 5] = [
        ("pelvis", "Hips"),
        ("spine_01", "Spine"),
        ("spine_02", "Spine1"),
        ("spine_03", "Spine2"),
        ("neck_01", "Neck"),
    ];
    const LIMBS: [(&str, &str); 6] = [
        ("thigh", "UpLeg"),
        ("calf", "Leg"),
        ("ball", "ToeBase"),
        ("clavicle", "Shoulder"),
        ("upperarm", "Arm"),
        ("lowerarm", "ForeArm"),
    ];
    let theirs = |table: &[(&str, &'static str)], ours: &str| table.iter().find(|it| it.0 == ours).map(|it| it.1);
    let (part, side) = match joint.name().rsplit_once('_') {
        Some((part, "l")) => (part, "Left"),
        Some((part, "r")) => (part, "Right"),
        _ => return theirs(&TRUNK, joint.name()).map(Into::into),
    };
    Some(match part.split_once("_0") {
        Some((finger, knuckle)) => format!("{side}Hand{finger}{knuckle}"),
        None => format!("{side}{}", theirs(&LIMBS, part).unwrap_or(part)),
    })
}
