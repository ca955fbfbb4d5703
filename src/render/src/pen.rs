use std::ops::Range;

use crate::Tally;
use crate::pipelines::Family;
use crate::program::Program;

/// A pass that counts what it draws, and sets a pipeline only when it changes.
pub(crate) struct Pen<'a> {
    pub pass: wgpu::RenderPass<'a>,
    family: &'a mut Family,
    tally: &'a mut Tally,
    program: Option<Program>,
}

impl<'a> Pen<'a> {
    pub fn new(pass: wgpu::RenderPass<'a>, family: &'a mut Family, tally: &'a mut Tally) -> Self {
        Self { pass, family, tally, program: None }
    }

    pub fn take_up(&mut self, program: Program) {
        if self.program.replace(program) != Some(program) {
            self.pass.set_pipeline(self.family.pipeline(program));
        }
    }

    pub fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        self.count(indices.len() / 3 * instances.len());
        self.pass.draw_indexed(indices, 0, instances);
    }

    /// A strip, or one triangle.
    pub fn draw(&mut self, program: Program, corners: u32, instances: Range<u32>) {
        if !instances.is_empty() {
            self.take_up(program);
            self.count((corners as usize - 2) * instances.len());
            self.pass.draw(0..corners, instances);
        }
    }

    fn count(&mut self, triangles: usize) {
        self.tally.draw_calls += 1;
        self.tally.triangles += triangles as u64 * u64::from(self.family.output.views);
    }
}

/// A pass that clears and fills a map of depths.
pub(crate) fn begin_map<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &wgpu::TextureView) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// Some of a texture's layers, to draw into.
pub(crate) fn layers_of(texture: &wgpu::Texture, layers: Range<u32>) -> wgpu::TextureView {
    let dimension = if layers.len() > 1 { wgpu::TextureViewDimension::D2Array } else { wgpu::TextureViewDimension::D2 };
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(dimension),
        base_array_layer: layers.start,
        array_layer_count: Some(layers.len() as u32),
        mip_level_count: Some(1),
        ..Default::default()
    })
}
