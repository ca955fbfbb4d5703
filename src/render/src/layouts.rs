//! What shaders are bound to, as declared in `shaders/frame.wgsl`.

use wgpu::{BindGroupLayout, BindingType, SamplerBindingType, ShaderStages, TextureSampleType, TextureViewDimension};

#[derive(Clone)]
pub(crate) struct Layouts {
    pub frame: BindGroupLayout,
    pub material: BindGroupLayout,
    pub light: BindGroupLayout,
    pub skinning: BindGroupLayout,
    depths: [BindGroupLayout; 2],
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let group = |visibility, types: &[BindingType]| {
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let [uniform, one_of_many] =
            [false, true].map(|is_dynamic| buffer(wgpu::BufferBindingType::Uniform, is_dynamic));
        let [input, output] =
            [true, false].map(|read_only| buffer(wgpu::BufferBindingType::Storage { read_only }, false));
        let texture = |sample_type, view_dimension, multisampled| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled,
        };
        let picture = texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2, false);
        let shadows = texture(TextureSampleType::Depth, TextureViewDimension::D2Array, false);
        let [smooth, comparing] =
            [SamplerBindingType::Filtering, SamplerBindingType::Comparison].map(BindingType::Sampler);
        let depths = |is_multisampled| {
            group(
                ShaderStages::FRAGMENT,
                &[texture(TextureSampleType::Depth, TextureViewDimension::D2, is_multisampled); 2],
            )
        };
        Self {
            frame: group(ShaderStages::VERTEX_FRAGMENT, &[uniform, one_of_many, smooth, smooth, smooth]),
            material: group(ShaderStages::FRAGMENT, &[uniform, picture, picture]),
            light: group(ShaderStages::VERTEX_FRAGMENT, &[shadows, comparing, picture, picture, picture]),
            skinning: group(ShaderStages::COMPUTE, &[one_of_many, input, input, output]),
            depths: [false, true].map(depths),
        }
    }

    /// A texture of depths for each eye.
    pub fn depths(&self, samples: u32) -> &BindGroupLayout {
        &self.depths[usize::from(samples > 1)]
    }
}
