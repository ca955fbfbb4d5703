//! A character on the device, shared by everyone who has that look.

use std::sync::{Arc, OnceLock};

use wgpu::BufferUsages;

use crate::character::{Material, Texture};
use crate::layouts::Layouts;
use crate::material::Factors;
use crate::{Character, Gpu};

pub(super) struct Model {
    pub character: Arc<Character>,
    /// Each is uploaded when it is first needed, since most of a crowd never comes near enough for the finest.
    levels: Vec<OnceLock<LevelBuffers>>,
    pub materials: Vec<wgpu::BindGroup>,
    /// Its textures lack their largest mip.
    pub is_halved: bool,
}

#[derive(Clone)]
pub(super) struct LevelBuffers {
    pub rests: wgpu::Buffer,
    pub morphs: wgpu::Buffer,
    pub paints: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

impl Model {
    pub fn new(gpu: &Gpu, layouts: &Layouts, character: Arc<Character>, is_halved: bool) -> Self {
        let mut uploaded: Vec<(Arc<Texture>, wgpu::TextureView)> = Vec::new();
        let mut view_of = |texture: &Arc<Texture>| {
            let known = uploaded.iter().find(|(known, _)| Arc::ptr_eq(known, texture));
            let view = known.map_or_else(|| texture.upload(gpu, is_halved), |(_, view)| view.clone());
            uploaded.push((texture.clone(), view.clone()));
            view
        };
        let bind = |material: &Material| {
            let &Material { colour, roughness, cutoff, relief_scale, .. } = material;
            let maps = [view_of(&material.albedo), view_of(&material.relief)];
            Factors { colour, roughness, cutoff, relief_scale, ..Factors::default() }.bind(
                gpu,
                &layouts.material,
                maps.each_ref(),
            )
        };
        let materials = character.materials.iter().map(bind).collect();
        let levels = character.levels.iter().map(|_| OnceLock::new()).collect();
        // Otherwise a crowd that comes into view at once has all its uploads staged at once.
        gpu.flush_uploads();
        Self { levels, materials, character, is_halved }
    }

    pub fn buffers(&self, gpu: &Gpu, level: usize) -> &LevelBuffers {
        let mesh = &self.character.levels[level];
        self.levels[level].get_or_init(|| LevelBuffers {
            rests: gpu.buffer(&mesh.rests, BufferUsages::STORAGE),
            morphs: gpu.buffer(&mesh.morphs, BufferUsages::STORAGE),
            paints: gpu.buffer(&mesh.paints, BufferUsages::VERTEX),
            indices: gpu.buffer(&mesh.indices, BufferUsages::INDEX),
        })
    }
}
