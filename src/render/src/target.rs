//! The samples and depths that a picture is drawn in, before it reaches its canvas.

use wgpu::{LoadOp, StoreOp, TextureUsages};

use crate::layouts::Layouts;
use crate::pen::layers_of;
use crate::pipelines::{DEPTH_FORMAT, Output};
use crate::{Gpu, describe_texture};

/// Canvases of one size and kind take turns with one.
pub(crate) struct Target {
    pub size: [u32; 2],
    pub output: Output,
    pub is_in_use: bool,
    /// For shaders to read.
    pub depths: wgpu::BindGroup,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

/// Particles read the depths, which they can do only in a second pass that leaves them alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Only,
    First,
    Second,
}

impl Target {
    pub fn new(gpu: &Gpu, layouts: &Layouts, size: [u32; 2], output: Output) -> Self {
        let texture = |format, usage| {
            let mut descriptor =
                describe_texture(size, format, output.samples, usage | TextureUsages::RENDER_ATTACHMENT);
            descriptor.size.depth_or_array_layers = output.views;
            gpu.device.create_texture(&descriptor)
        };
        let depth = texture(DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING);
        let eyes = [0, output.views - 1].map(|layer| layers_of(&depth, layer..layer + 1));
        let multisampled = (output.colour.filter(|_| output.samples > 1))
            .map(|format| layers_of(&texture(format, TextureUsages::empty()), 0..output.views));
        Self {
            size,
            output,
            is_in_use: true,
            depths: gpu.bind(layouts.depths(output.samples), eyes.each_ref().map(wgpu::BindingResource::TextureView)),
            depth: layers_of(&depth, 0..output.views),
            multisampled,
        }
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        (canvas, [width, height]): (&wgpu::TextureView, [u32; 2]),
        turn: Turn,
        keeps_depth: bool,
    ) -> wgpu::RenderPass<'a> {
        let (view, resolve_target, store) = match &self.multisampled {
            Some(samples) if turn == Turn::First => (samples, None, StoreOp::Store),
            Some(samples) => (samples, Some(canvas), StoreOp::Discard),
            None => (canvas, None, StoreOp::Store),
        };
        let load = if turn == Turn::Second { LoadOp::Load } else { LoadOp::Clear(wgpu::Color::BLACK) };
        let ops = wgpu::Operations { load, store };
        let depth_store = if keeps_depth || turn == Turn::First { StoreOp::Store } else { StoreOp::Discard };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: (turn != Turn::Second)
                    .then_some(wgpu::Operations { load: LoadOp::Clear(0.0), store: depth_store }),
                stencil_ops: None,
            }),
            multiview_mask: self.output.multiview_mask(),
            ..Default::default()
        });
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(0, 0, width, height);
        pass
    }
}
