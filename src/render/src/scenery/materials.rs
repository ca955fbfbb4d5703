//! Models' materials on the device. Each material and texture is uploaded once, however many models share it.

use std::collections::BTreeMap;
use std::sync::Arc;

use stage::model::{Cover, Material, Texture};

use super::draw::{Dress, rank};
use crate::material::{Factors, upload};
use crate::mipmaps::{Content, mipmaps};
use crate::program::{Coat, Surface};
use crate::{Gpu, Image};

pub(super) struct Materials<'a> {
    gpu: &'a Gpu,
    layout: &'a wgpu::BindGroupLayout,
    pub bindings: Vec<wgpu::BindGroup>,
    /// By address, which holding on to each keeps from being used again.
    numbers: BTreeMap<*const Material, (Arc<Material>, u16)>,
    textures: BTreeMap<(*const Texture, Content), wgpu::TextureView>,
    white: wgpu::TextureView,
}

impl<'a> Materials<'a> {
    pub fn new(gpu: &'a Gpu, layout: &'a wgpu::BindGroupLayout) -> Self {
        let white = upload(gpu, &[Image::filled(1, 1, [255; 4])], true);
        Self { gpu, layout, bindings: Vec::new(), numbers: BTreeMap::new(), textures: BTreeMap::new(), white }
    }

    pub fn dress(&mut self, material: &Arc<Material>, is_shadowless: bool) -> Dress {
        let (coat, rank) = match material.cover {
            Cover::Opaque => (Coat::Opaque, rank::OPAQUE),
            Cover::Cutout => (Coat::Cutout, rank::CUTOUT),
            Cover::Decal { layer } => (Coat::Decal, rank::DECAL + u16::from(layer)),
            Cover::Clear => (Coat::Clear, rank::CLEAR),
            Cover::Opening => (Coat::Opaque, rank::OPENING),
        };
        if !self.numbers.contains_key(&Arc::as_ptr(material)) {
            let bindings = self.bind(material);
            self.numbers.insert(Arc::as_ptr(material), (material.clone(), self.bindings.len() as u16));
            self.bindings.push(bindings);
        }
        Dress {
            surface: Surface { coat, is_two_sided: material.thin, has_relief: whole(&material.relief_map).is_some() },
            material: self.numbers[&Arc::as_ptr(material)].1,
            rank,
            casts_shadow: !is_shadowless && rank <= rank::CUTOUT,
        }
    }

    fn bind(&mut self, material: &Material) -> wgpu::BindGroup {
        let content = if material.cover == Cover::Cutout { Content::Cutout } else { Content::Colour };
        let maps = [self.view(&material.colour_map, content), self.view(&material.relief_map, Content::Numbers)];
        let &Material { colour, opacity, roughness, metalness, glow, mottle, flow, .. } = material;
        let (colour, flow) = (colour.extend(opacity), glam::Vec4::X * flow);
        Factors { colour, glow, mottle, roughness, metalness, cutoff: 0.5, relief_scale: 1.0, flow }.bind(
            self.gpu,
            self.layout,
            maps.each_ref(),
        )
    }

    fn view(&mut self, texture: &Option<Arc<Texture>>, content: Content) -> wgpu::TextureView {
        let Some(texture) = whole(texture) else { return self.white.clone() };
        let uploaded = || {
            let image = Image { width: texture.width, height: texture.height, pixels: texture.pixels.clone() };
            let view = upload(self.gpu, &mipmaps(image, content), content != Content::Numbers);
            self.gpu.flush_uploads();
            view
        };
        self.textures.entry((texture, content)).or_insert_with(uploaded).clone()
    }
}

/// One whose pixels do not match its size is left out.
fn whole(texture: &Option<Arc<Texture>>) -> Option<&Texture> {
    (texture.as_deref()).filter(|it| !it.pixels.is_empty() && it.pixels.len() == it.width as usize * it.height as usize)
}
