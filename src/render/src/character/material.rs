use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use glam::Vec4;
use gltf::material::AlphaMode;

use super::document::Document;
use super::texture::Texture;

/// How a surface takes light. The numbers are those of `person.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Skin = 0,
    Eye = 1,
    Hair = 2,
    Cloth = 3,
    Hard = 4,
}

impl Class {
    /// Baked names start with their class. Other people's are searched for telling words, the more exact first.
    fn named(name: &str) -> Self {
        use Class::*;
        const HAIRY: [&str; 4] = ["lash", "brow", "beard", "hair"];
        const STARTS: [(&str, Class); 5] =
            [("skin", Skin), ("eye", Eye), ("hair", Hair), ("cloth", Cloth), ("hard", Hard)];
        const WORDS: [(&str, Class); 7] = [
            ("eye", Eye),
            ("skin", Skin),
            ("face", Skin),
            ("head", Skin),
            ("body", Skin),
            ("teeth", Hard),
            ("metal", Hard),
        ];
        let name = name.to_lowercase();
        let is_hairy = HAIRY.iter().any(|word| name.replace("brown", "").contains(word));
        match STARTS.iter().find(|(start, _)| name.starts_with(start)) {
            Some((_, Eye)) | None if is_hairy => Hair,
            Some(&(_, class)) => class,
            None => WORDS.iter().find(|(word, _)| name.contains(word)).map_or(Cloth, |&(_, class)| class),
        }
    }
}

/// All that decides which pipeline draws a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finish {
    /// First, so that what is opaque sorts first.
    pub is_masked: bool,
    pub class: Class,
    pub is_two_sided: bool,
    pub has_relief: bool,
}

pub(crate) struct Material {
    pub finish: Finish,
    /// Linear.
    pub colour: Vec4,
    pub roughness: f32,
    pub cutoff: f32,
    pub relief_scale: f32,
    pub albedo: Arc<Texture>,
    pub relief: Arc<Texture>,
}

/// The file's materials in order, then one for primitives that name none.
pub(super) fn materials(document: &Document) -> Result<Vec<Material>, String> {
    let (white, level) =
        (Arc::new(Texture::plain([255; 4], true)), Arc::new(Texture::plain([128, 128, 255, 255], false)));
    let mut decoded: BTreeMap<(usize, bool), Arc<Texture>> = BTreeMap::new();
    let mut texture = |texture: gltf::Texture, is_srgb| -> Result<_, String> {
        let (image, key) = (texture.source(), (texture.source().index(), is_srgb));
        if let Entry::Vacant(entry) = decoded.entry(key) {
            entry.insert(Arc::new(document.decode(&image, |bytes| Texture::decode(bytes, is_srgb))?));
        }
        Ok(decoded[&key].clone())
    };
    let mut materials = Vec::new();
    for material in document.gltf.materials() {
        let (pbr, relief) = (material.pbr_metallic_roughness(), material.normal_texture());
        materials.push(Material {
            finish: Finish {
                is_masked: material.alpha_mode() != AlphaMode::Opaque,
                class: Class::named(material.name().unwrap_or_default()),
                is_two_sided: material.double_sided(),
                has_relief: relief.is_some(),
            },
            colour: pbr.base_color_factor().into(),
            roughness: pbr.roughness_factor(),
            cutoff: material.alpha_cutoff().unwrap_or(0.5),
            relief_scale: relief.as_ref().map_or(0.0, |relief| relief.scale()),
            albedo: pbr.base_color_texture().map_or(Ok(white.clone()), |info| texture(info.texture(), true))?,
            relief: relief.map_or(Ok(level.clone()), |relief| texture(relief.texture(), false))?,
        });
    }
    materials.push(Material {
        finish: Finish { is_masked: false, class: Class::Cloth, is_two_sided: false, has_relief: false },
        colour: Vec4::new(0.5, 0.5, 0.5, 1.0),
        roughness: 1.0,
        cutoff: 0.5,
        relief_scale: 0.0,
        albedo: white,
        relief: level,
    });
    Ok(materials)
}

#[cfg(test)]
mod tests {
    use super::Class;

    #[test]
    fn a_name_gives_its_class() {
        let names = ["skin-body", "eye-brown", "Eyelashes", "hard-brow-band", "Avatar_Head", "Std_Eye_L", "jacket", ""];
        let classes =
            [Class::Skin, Class::Eye, Class::Hair, Class::Hard, Class::Skin, Class::Eye, Class::Cloth, Class::Cloth];
        assert_eq!(names.map(Class::named), classes);
    }
}
