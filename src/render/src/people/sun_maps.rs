//! A depth map from the sun for each of the nearest people, fitted to that person, so that a nose casts a shadow.

use crate::gpu::{Gpu, describe_texture};
use crate::pipelines::DEPTH_FORMAT;

const SIDE: u32 = 1024;

pub(super) struct SunMaps {
    pub all: wgpu::TextureView,
    pub layers: Vec<wgpu::TextureView>,
    pub sampler: wgpu::Sampler,
}

impl SunMaps {
    pub fn new(gpu: &Gpu) -> Self {
        let count = if gpu.is_software() { 4 } else { 12 };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let mut descriptor = describe_texture([SIDE; 2], DEPTH_FORMAT, 1, usage);
        descriptor.size.depth_or_array_layers = count;
        let texture = gpu.device.create_texture(&descriptor);
        let layer = |base_array_layer| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        Self { all: texture.create_view(&Default::default()), layers: (0..count).map(layer).collect(), sampler }
    }

    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, layer: usize) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.layers[layer],
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
