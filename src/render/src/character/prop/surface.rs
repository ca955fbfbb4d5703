//! A prop's materials, as near as the stage's can come to glTF's.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use serde_json::Value;
use stage::model::{Cover, Material, Texture};

use crate::character::document::Document;
use crate::character::packing::json_of;
use crate::character::texture::decoded;

/// Of all of a file's images together, as they are kept.
const MOST_TEXELS: usize = 128 << 20;

pub(super) struct Surface {
    pub material: Arc<Material>,
    pub uv_from_file: Affine2,
    /// It is seen from both sides, but lets no light through.
    pub needs_back_faces: bool,
}

/// Makes each material when it is first used.
pub(super) struct Surfaces<'a> {
    document: &'a Document,
    /// For the extensions, which the glTF library is built without.
    json: Value,
    made: BTreeMap<Option<usize>, Surface>,
    /// By image, and whether it is in sRGB.
    images: BTreeMap<(usize, bool), Arc<Texture>>,
    texels: usize,
}

impl<'a> Surfaces<'a> {
    pub fn new(document: &'a Document, file: &[u8]) -> Self {
        let json = json_of(file).and_then(|mut json| json.get_mut("materials").map(Value::take)).unwrap_or_default();
        Self { document, json, made: BTreeMap::new(), images: BTreeMap::new(), texels: 0 }
    }

    pub fn of(&mut self, index: Option<usize>) -> Result<&Surface, String> {
        if !self.made.contains_key(&index) {
            let document = self.document;
            let surface = match index.and_then(|index| Some((index, document.gltf.materials().nth(index)?))) {
                Some((index, material)) => self.make(&material, &self.json[index].clone())?,
                None => Surface {
                    material: Arc::new(Material { colour: Vec3::splat(0.5), ..Material::default() }),
                    uv_from_file: Affine2::IDENTITY,
                    needs_back_faces: false,
                },
            };
            self.made.insert(index, surface);
        }
        Ok(&self.made[&index])
    }

    fn make(&mut self, source: &gltf::Material, json: &Value) -> Result<Surface, String> {
        let pbr = source.pbr_metallic_roughness();
        let colour_map = self.image(pbr.base_color_texture().map(|it| it.texture()), true)?;
        let glow_map = self.image(source.emissive_texture().map(|it| it.texture()), true)?;
        let metal_rough = self.image(pbr.metallic_roughness_texture().map(|it| it.texture()), false)?;
        let normals = self.image(source.normal_texture().map(|it| it.texture()), false)?;
        let occlusion = source.occlusion_texture().filter(|it| it.tex_coord() == 0);
        let strengths =
            [source.normal_texture().map_or(0.0, |it| it.scale()), occlusion.as_ref().map_or(0.0, |it| it.strength())];
        let occlusion = self.image(occlusion.map(|it| it.texture()), false)?;
        let relief_map = relief([normals.as_deref(), metal_rough.as_deref(), occlusion.as_deref()], strengths);
        self.count(relief_map.as_ref())?;

        let colour = Vec4::from(pbr.base_color_factor()).clamp(Vec4::ZERO, Vec4::ONE);
        let (cover, opacity) = match source.alpha_mode() {
            AlphaMode::Opaque => (Cover::Opaque, 1.0),
            AlphaMode::Mask => (Cover::Cutout, colour.w * 0.5 / source.alpha_cutoff().unwrap_or(0.5).max(0.01)),
            // Leaves and fences are often exported as blended, and would then cast no shadow and sort badly.
            AlphaMode::Blend if colour.w == 1.0 && colour_map.as_deref().is_some_and(is_stencil) => {
                (Cover::Cutout, 1.0)
            }
            AlphaMode::Blend => (Cover::Clear, colour.w),
        };
        let strength = json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64();
        let material = Material {
            colour: colour.truncate(),
            opacity,
            roughness: pbr.roughness_factor().clamp(0.0, 1.0),
            metalness: pbr.metallic_factor().clamp(0.0, 1.0) * mean(metal_rough.as_deref(), |level| level).z,
            glow: Vec3::from(source.emissive_factor()).clamp(Vec3::ZERO, Vec3::ONE)
                * strength.unwrap_or(1.0).clamp(0.0, 1000.0) as f32
                * mean(glow_map.as_deref(), |level| level * level),
            colour_map,
            relief_map: relief_map.map(Arc::new),
            cover,
            thin: source.double_sided() && cover != Cover::Opaque,
            ..Material::default()
        };
        let maps = [&json["pbrMetallicRoughness"]["baseColorTexture"], &json["normalTexture"]];
        Ok(Surface {
            material: Arc::new(material),
            uv_from_file: maps.into_iter().find(|map| map.is_object()).map_or(Affine2::IDENTITY, uv_transform),
            needs_back_faces: source.double_sided() && cover == Cover::Opaque,
        })
    }

    fn image(&mut self, texture: Option<gltf::Texture>, is_srgb: bool) -> Result<Option<Arc<Texture>>, String> {
        let Some(image) = texture.map(|texture| texture.source()) else { return Ok(None) };
        let key = (image.index(), is_srgb);
        if !self.images.contains_key(&key) {
            let kept = self.document.decode(&image, |bytes| decoded(bytes, is_srgb))?;
            let texture = Texture { width: kept.width, height: kept.height, pixels: kept.pixels };
            self.count(Some(&texture))?;
            self.images.insert(key, Arc::new(texture));
        }
        Ok(self.images.get(&key).cloned())
    }

    fn count(&mut self, texture: Option<&Texture>) -> Result<(), String> {
        self.texels += texture.map_or(0, |texture| texture.pixels.len());
        match self.texels > MOST_TEXELS {
            true => Err(format!("has more in its images than the limit of {} megapixels", MOST_TEXELS >> 20)),
            false => Ok(()),
        }
    }
}

/// From maps of normals, of metal and roughness, and of occlusion, at the size of the largest.
fn relief(maps: [Option<&Texture>; 3], [normal_scale, occlusion_strength]: [f32; 2]) -> Option<Texture> {
    let &Texture { width, height, .. } = maps.into_iter().flatten().max_by_key(|map| map.pixels.len())?;
    let texel = |index: u32| {
        let (x, y) = (index % width, index / width);
        let under = |map: &Texture| map.pixels[(y * map.height / height * map.width + x * map.width / width) as usize];
        let [normal, metal_rough, occlusion] = maps.map(|map| map.map_or([255; 4], under));
        let tilt = |level: u8| (128.5 + (f32::from(level) - 128.0) * normal_scale) as u8;
        let openness = 255.0 - f32::from(255 - occlusion[0]) * occlusion_strength;
        [tilt(normal[0]), tilt(normal[1]), metal_rough[1], openness as u8]
    };
    Some(Texture { width, height, pixels: (0..width * height).map(texel).collect() })
}

/// White without a map.
fn mean(map: Option<&Texture>, linear: fn(Vec3) -> Vec3) -> Vec3 {
    let Some(Texture { pixels, .. }) = map else { return Vec3::ONE };
    let level = |&[r, g, b, _]: &[u8; 4]| linear(Vec3::from([r, g, b].map(f32::from)) / 255.0).as_dvec3();
    (pixels.iter().map(level).sum::<glam::DVec3>() / pixels.len() as f64).as_vec3()
}

/// Nearly all of it is either there or not.
fn is_stencil(map: &Texture) -> bool {
    5 * map.pixels.iter().filter(|pixel| (16..240).contains(&pixel[3])).count() < map.pixels.len()
}

fn uv_transform(map: &Value) -> Affine2 {
    let transform = &map["extensions"]["KHR_texture_transform"];
    let pair = |key: &str, usual| serde_json::from_value::<Vec2>(transform[key].clone()).unwrap_or(usual);
    // It turns anticlockwise in an image whose v runs downwards.
    let angle = -transform["rotation"].as_f64().unwrap_or(0.0) as f32;
    Affine2::from_scale_angle_translation(pair("scale", Vec2::ONE), angle, pair("offset", Vec2::ZERO))
}
