//! The light that all views share: the sky, the sun's shadows, a room's lamps and ambient occlusion.

mod atmosphere;
mod cascades;
mod daylight;
mod indoors;
mod noise;
mod occlusion;

use std::sync::LazyLock;

use bytemuck::Zeroable;
use half::f16;
use stage::Stage;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages;

use crate::layouts::Layouts;
use crate::material::upload;
use crate::mipmaps::{Content, mipmaps};
use crate::pen::layers_of;
use crate::pipelines::DEPTH_FORMAT;
use crate::quality::Settings;
use crate::{Gpu, Image, describe_texture};
pub(crate) use cascades::Cascades;
pub(crate) use daylight::Daylight;
use daylight::{Day, SKY_SIZE};
pub(crate) use indoors::{Indoors, as_room};
pub(crate) use occlusion::{OCCLUSION_SIDE, Occlusion};

/// With its mipmaps.
pub(crate) static NOISE: LazyLock<Vec<Image>> = LazyLock::new(|| mipmaps(noise::noise(), Content::Numbers));

pub(crate) struct Light {
    pub settings: &'static Settings,
    pub bindings: wgpu::BindGroup,
    pub daylight: Daylight,
    /// One for each cascade.
    pub shadow_maps: Vec<wgpu::TextureView>,
    pub occlusion: Occlusion,
    day: Option<Day>,
    sky: wgpu::Texture,
}

impl Light {
    pub fn new(gpu: &Gpu, layouts: &Layouts, settings: &'static Settings) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let mut descriptor = describe_texture([settings.shadow_side; 2], DEPTH_FORMAT, 1, usage);
        let count = settings.shadow_reaches.len() as u32;
        descriptor.size.depth_or_array_layers = count;
        let shadows = gpu.device.create_texture(&descriptor);
        let nearer_sun = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let usage = TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
        let sky = gpu.device.create_texture(&describe_texture(SKY_SIZE, wgpu::TextureFormat::Rgba16Float, 1, usage));
        let occlusion = Occlusion::new(gpu, layouts, settings.occlusion_side.unwrap_or(1));
        let views = [layers_of(&shadows, 0..count), layers_of(&sky, 0..1), upload(gpu, &NOISE, false)];
        let [all, sky_map, noise] = views.each_ref().map(TextureView);
        Self {
            settings,
            bindings: gpu
                .bind(&layouts.light, [all, Sampler(&nearer_sun), sky_map, noise, TextureView(&occlusion.map)]),
            daylight: Daylight::zeroed(),
            shadow_maps: (0..count).map(|layer| layers_of(&shadows, layer..layer + 1)).collect(),
            occlusion,
            day: None,
            sky,
        }
    }

    /// The sky is worked out only when the stage's day changes.
    pub fn follow(&mut self, gpu: &Gpu, stage: &Stage) {
        let day = Day::of(stage);
        if self.day.replace(day) != Some(day) {
            let (daylight, map) = day.light();
            let texels: Vec<_> = map.iter().map(|light| light.extend(1.0).to_array().map(f16::from_f32)).collect();
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(8 * SKY_SIZE[0]), ..Default::default() };
            gpu.queue.write_texture(self.sky.as_image_copy(), bytemuck::cast_slice(&texels), layout, self.sky.size());
            self.daylight = daylight;
        }
    }
}
