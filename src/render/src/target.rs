use wgpu::util::DeviceExt;

use crate::gpu::describe_texture;
use crate::overlay::{Panel, Wording};
use crate::pipelines::DEPTH_FORMAT;
use crate::renderer::Renderer;

/// What one view keeps between frames, for as long as its size stays the same.
pub(crate) struct Target {
    pub size: [u32; 2],
    pub depth: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
    wording: Wording,
    /// Each with its left, top, width and height.
    pub panels: Vec<(wgpu::BindGroup, [f32; 4])>,
}

impl Target {
    pub fn new(renderer: &Renderer, size: [u32; 2]) -> Self {
        let attachment = |format| {
            let descriptor = describe_texture(size, format, renderer.samples, wgpu::TextureUsages::RENDER_ATTACHMENT);
            renderer.gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        Self {
            size,
            depth: attachment(DEPTH_FORMAT),
            multisampled: (renderer.samples > 1).then(|| attachment(renderer.format)),
            wording: Wording::default(),
            panels: Vec::new(),
        }
    }

    /// Text is set only when it changes.
    pub fn write(&mut self, renderer: &Renderer, wording: Wording) {
        if wording != self.wording {
            self.panels = wording.panels(self.size).iter().map(|panel| upload(renderer, panel)).collect();
            self.wording = wording;
        }
    }
}

fn upload(renderer: &Renderer, Panel { left, top, image }: &Panel) -> (wgpu::BindGroup, [f32; 4]) {
    let (device, format) = (&renderer.gpu.device, wgpu::TextureFormat::Rgba8UnormSrgb);
    let descriptor = describe_texture([image.width, image.height], format, 1, wgpu::TextureUsages::TEXTURE_BINDING);
    let pixels = image.pixels.as_flattened();
    let texture = device.create_texture_with_data(&renderer.gpu.queue, &descriptor, Default::default(), pixels);
    let view = texture.create_view(&Default::default());
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &renderer.pipelines.panel_layout,
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }],
    });
    (bindings, [*left, *top, image.width, image.height].map(|pixels| pixels as f32))
}
