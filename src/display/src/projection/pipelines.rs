use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use render::Gpu;
use venue::WarpVertex;
use wgpu::{BindingResource, BindingType, BufferBindingType, TextureFormat};

use super::beams::Beams;
use super::marks::Mark;
use super::{Showing, Target};

const SHADER: &str = concat!(include_str!("light.wgsl"), include_str!("warp.wgsl"), include_str!("pattern.wgsl"));

const VERTICES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32, 3 => Uint32],
};

const MARKS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Mark>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Uint32],
};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    shows: Vec4,
    place: Vec2,
    gain: f32,
    shared_with: u32,
}

impl From<&WarpVertex> for Vertex {
    fn from(&WarpVertex { place, shows, gain, shared_with }: &WarpVertex) -> Self {
        Self { shows, place, gain, shared_with }
    }
}

/// Each is compiled when it is first needed.
#[derive(Clone)]
pub(super) struct Pipelines {
    module: wgpu::ShaderModule,
    bindings: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    compiled: HashMap<(TextureFormat, &'static str), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let ty = BufferBindingType::Storage { read_only: true };
        let storage = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let entries: Vec<_> = ([storage, storage, storage, sampler, texture, texture, texture].into_iter().zip(0..))
            .map(|(ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            })
            .collect();
        let (source, linear) = (wgpu::ShaderSource::Wgsl(SHADER.into()), wgpu::FilterMode::Linear);
        Self {
            module: gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("projection"), source }),
            bindings: gpu
                .device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries }),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            compiled: HashMap::new(),
        }
    }

    /// The textures are the painting, the alpha map and the beta map.
    pub fn bind(
        &self,
        gpu: &Gpu,
        output: &wgpu::Buffer,
        beams: &Beams,
        textures: [&wgpu::TextureView; 3],
    ) -> wgpu::BindGroup {
        let [output, optics, corrections] =
            [output, &beams.optics, &beams.corrections].map(wgpu::Buffer::as_entire_binding);
        let [painting, alpha, beta] = textures.map(BindingResource::TextureView);
        gpu.bind(
            &self.bindings,
            [output, optics, corrections, BindingResource::Sampler(&self.sampler), painting, alpha, beta],
        )
    }

    pub fn warp(&mut self, gpu: &Gpu, format: TextureFormat, showing: Showing) -> &wgpu::RenderPipeline {
        let fragment = if matches!(showing, Showing::Frame(_)) { "painting_fragment" } else { "pattern_fragment" };
        self.compile(gpu, format, ["warp_vertex", fragment], VERTICES)
    }

    pub fn marks(&mut self, gpu: &Gpu, format: TextureFormat) -> &wgpu::RenderPipeline {
        self.compile(gpu, format, ["mark_vertex", "mark_fragment"], MARKS)
    }

    fn compile(
        &mut self,
        gpu: &Gpu,
        format: TextureFormat,
        [vertex, fragment]: [&'static str; 2],
        buffer: wgpu::VertexBufferLayout,
    ) -> &wgpu::RenderPipeline {
        self.compiled.entry((format, fragment)).or_insert_with(|| {
            let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(&self.bindings)],
                immediate_size: 0,
            });
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[Some(buffer)],
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &Target,
    clears: bool,
) -> wgpu::RenderPass<'a> {
    let load = if clears { wgpu::LoadOp::Clear(wgpu::Color::BLACK) } else { wgpu::LoadOp::Load };
    let (view, ops) =
        (&target.texture.create_view(&Default::default()), wgpu::Operations { load, store: wgpu::StoreOp::Store });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    });
    let [left, top, width, height] = target.rectangle;
    pass.set_viewport(left as f32, top as f32, width as f32, height as f32, 0.0, 1.0);
    pass.set_scissor_rect(left, top, width, height);
    pass
}
