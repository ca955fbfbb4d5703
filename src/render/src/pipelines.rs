//! Compiles each [`Program`] for each kind of target when it is first needed, and keeps it.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use crate::layouts::Layouts;
use crate::program::{Coat, Program, Reads};
use crate::{Gpu, Quality};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SOURCE: &str = concat!(
    include_str!("shaders/frame.wgsl"),
    include_str!("shaders/light.wgsl"),
    include_str!("shaders/indoors.wgsl"),
    include_str!("shaders/scenery.wgsl"),
    include_str!("shaders/person.wgsl"),
    include_str!("shaders/sky.wgsl"),
    include_str!("shaders/sprites.wgsl"),
    include_str!("shaders/passes.wgsl"),
);

/// What a pass draws into.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Output {
    pub colour: Option<wgpu::TextureFormat>,
    pub samples: u32,
    pub views: u32,
    pub quality: Quality,
}

impl Output {
    /// Depths alone.
    pub const MAP: Self = Self { colour: None, samples: 1, views: 1, quality: Quality::High };

    pub fn multiview_mask(self) -> Option<NonZeroU32> {
        NonZeroU32::new(if self.views > 1 { 0b11 } else { 0 })
    }
}

pub(crate) struct Pipelines {
    gpu: Gpu,
    layouts: Layouts,
    families: Vec<Family>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        Self { gpu: gpu.clone(), layouts: layouts.clone(), families: Vec::new() }
    }

    pub fn family(&mut self, output: Output) -> &mut Family {
        if let Some(index) = self.families.iter().position(|family| family.output == output) {
            return &mut self.families[index];
        }
        let shape = |output: Output| (output.samples, output.views);
        let alike = self.families.iter().find(|family| shape(family.output) == shape(output));
        let module = alike.map_or_else(|| module(&self.gpu.device, output), |family| family.module.clone());
        let (gpu, layouts) = (self.gpu.clone(), self.layouts.clone());
        self.families.push_mut(Family { output, gpu, layouts, module, compiled: BTreeMap::new() })
    }
}

fn module(device: &wgpu::Device, output: Output) -> wgpu::ShaderModule {
    let depths = if output.samples > 1 { "texture_depth_multisampled_2d" } else { "texture_depth_2d" };
    let mut source = format!("alias Depths = {depths};\n{SOURCE}");
    if output.views == 1 {
        // Not every device knows of a view's index.
        source = source.replace(", @builtin(view_index) eye: u32", "") + "const eye = 0u;";
    }
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("shaders"), source })
}

/// The pipelines for one kind of target.
pub(crate) struct Family {
    pub output: Output,
    gpu: Gpu,
    layouts: Layouts,
    module: wgpu::ShaderModule,
    compiled: BTreeMap<Program, wgpu::RenderPipeline>,
}

impl Family {
    pub fn pipeline(&mut self, program: Program) -> &wgpu::RenderPipeline {
        if !self.compiled.contains_key(&program) {
            self.compiled.insert(program, self.compile(program));
        }
        &self.compiled[&program]
    }

    fn compile(&self, program: Program) -> wgpu::RenderPipeline {
        let (recipe, device, layouts) = (program.recipe(), &self.gpu.device, &self.layouts);
        let groups = [&layouts.frame, &layouts.material, &layouts.light, layouts.depths(self.output.samples)].map(Some);
        let bind_group_layouts = match recipe.reads {
            Reads::Groups(count) => &groups[..count],
            Reads::Depths => &groups[3..],
        };
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
        // A copy of depths reads this family's target, and writes a plain one.
        let output = if program == Program::DepthCopy { Output::MAP } else { self.output };
        let (surface, quality) = (recipe.surface, output.quality);
        let constants = [
            ("COVER", surface.coat as u8),
            ("CLASS", recipe.class),
            ("QUALITY", quality as u8),
            ("IS_TWO_SIDED", surface.is_two_sided.into()),
            ("HAS_RELIEF", (surface.has_relief && quality > Quality::Lowest).into()),
            ("IS_MULTISAMPLED", (output.samples > 1).into()),
            ("FILTERS_SLANT", (self.gpu.is_software() && quality == Quality::High).into()),
        ]
        .map(|(name, value)| (name, f64::from(value)));
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let is_blended = surface.coat >= Coat::Decal;
        // Opacity is spent on coverage or blending, and must not reach the picture.
        let target = output.colour.map(|format| {
            let blend = is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let write_mask =
                if program == Program::Opening { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::COLOR };
            Some(wgpu::ColorTargetState { format, blend, write_mask })
        });
        let topology = if recipe.is_strip {
            wgpu::PrimitiveTopology::TriangleStrip
        } else {
            wgpu::PrimitiveTopology::TriangleList
        };
        let cull_mode = (!surface.is_two_sided).then_some(wgpu::Face::Back);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.vertex),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(recipe.vertex),
                compilation_options: options.clone(),
                buffers: recipe.buffers,
            },
            primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
            depth_stencil: (program != Program::Occlusion).then_some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!is_blended),
                depth_compare: Some(recipe.depth_test),
                stencil: Default::default(),
                bias: wgpu::DepthBiasState { slope_scale: recipe.slope_bias, ..Default::default() },
            }),
            multisample: wgpu::MultisampleState {
                count: output.samples,
                alpha_to_coverage_enabled: output.samples > 1 && surface.coat == Coat::Cutout,
                ..Default::default()
            },
            fragment: recipe.fragment.map(|entry_point| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(entry_point),
                compilation_options: options,
                targets: target.as_slice(),
            }),
            multiview_mask: output.multiview_mask(),
            cache: None,
        })
    }
}
