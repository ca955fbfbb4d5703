//! A character on the device, shared by everyone who has that look.

use std::sync::Arc;

use wgpu::BufferUsages;

use crate::character::{Level, Material, Texture};
use crate::layouts::Layouts;
use crate::material::{Factors, upload};
use crate::{Character, Gpu};

pub(super) struct Model {
    pub character: Arc<Character>,
    pub levels: Vec<LevelBuffers>,
    pub materials: Vec<wgpu::BindGroup>,
}

pub(super) struct LevelBuffers {
    pub rests: wgpu::Buffer,
    pub morphs: wgpu::Buffer,
    pub paints: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

impl Model {
    pub fn new(gpu: &Gpu, layouts: &Layouts, character: Arc<Character>) -> Self {
        let mut uploaded: Vec<(Arc<Texture>, wgpu::TextureView)> = Vec::new();
        let mut view_of = |texture: &Arc<Texture>| {
            let known = uploaded.iter().find(|(known, _)| Arc::ptr_eq(known, texture));
            let view =
                known.map_or_else(|| upload(gpu, &texture.mips_to_upload(), texture.is_srgb), |(_, view)| view.clone());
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
        let buffers = |level: &Level| LevelBuffers {
            rests: gpu.buffer(&level.rests, BufferUsages::STORAGE),
            morphs: gpu.buffer(&level.morphs, BufferUsages::STORAGE),
            paints: gpu.buffer(&level.paints, BufferUsages::VERTEX),
            indices: gpu.buffer(&level.indices, BufferUsages::INDEX),
        };
        let materials = character.materials.iter().map(bind).collect();
        let levels = character.levels.iter().map(buffers).collect();
        // Otherwise a crowd that comes into view at once has all its uploads staged at once.
        gpu.queue.submit([]);
        _ = gpu.device.poll(wgpu::PollType::Poll);
        Self { levels, materials, character }
    }
}
