//! A character on the device, shared by everyone who has that look.

use std::sync::Arc;

use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::pipelines::Pipelines;
use crate::Character;
use crate::character::{Level, Material, Texture};
use crate::gpu::{Gpu, describe_texture};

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
    pub fn new(gpu: &Gpu, pipelines: &mut Pipelines, character: Arc<Character>) -> Self {
        for (material, _) in character.levels.iter().flat_map(|level| &level.parts) {
            pipelines.require(character.materials[*material].finish);
        }
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: if gpu.is_software() { 1 } else { 8 },
            ..Default::default()
        });
        let mut uploaded: Vec<(Arc<Texture>, wgpu::TextureView)> = Vec::new();
        let mut view_of = |texture: &Arc<Texture>| {
            let known = uploaded.iter().find(|(known, _)| Arc::ptr_eq(known, texture));
            let view = known.map_or_else(|| upload(gpu, texture), |(_, view)| view.clone());
            uploaded.push((texture.clone(), view.clone()));
            view
        };
        let bind = |material: &Material| {
            let numbers =
                [material.colour, glam::vec4(material.roughness, material.cutoff, material.relief_scale, 0.0)];
            let numbers = gpu.buffer(&numbers, BufferUsages::UNIFORM);
            let views = [view_of(&material.albedo), view_of(&material.relief)];
            let [albedo, relief] = views.each_ref().map(wgpu::BindingResource::TextureView);
            let sampler = wgpu::BindingResource::Sampler(&sampler);
            gpu.bind(&pipelines.material_layout, [numbers.as_entire_binding(), albedo, relief, sampler])
        };
        let buffers = |level: &Level| LevelBuffers {
            rests: gpu.buffer(&level.rests, BufferUsages::STORAGE),
            morphs: gpu.buffer(&level.morphs, BufferUsages::STORAGE),
            paints: gpu.buffer(&level.paints, BufferUsages::VERTEX),
            indices: gpu.buffer(&level.indices, BufferUsages::INDEX),
        };
        let materials = character.materials.iter().map(bind).collect();
        Self { levels: character.levels.iter().map(buffers).collect(), materials, character }
    }
}

fn upload(gpu: &Gpu, Texture { mips, is_srgb }: &Texture) -> wgpu::TextureView {
    let format = if *is_srgb { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm };
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count: mips.len() as u32,
        ..describe_texture([mips[0].width, mips[0].height], format, 1, wgpu::TextureUsages::TEXTURE_BINDING)
    };
    let bytes = mips.iter().map(|mip| mip.pixels.as_flattened()).collect::<Vec<_>>().concat();
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &bytes)
        .create_view(&Default::default())
}
