use glam::{Vec3, Vec4};
use protocol::Colour;
use stage::Stage;

use crate::camera::Camera;
use crate::colour::linear;
use crate::gpu::Gpu;
use crate::meshes::Meshes;
use crate::people::People;
use crate::pipelines::Pipelines;
use crate::scene::{Layer, Scene};
use crate::target::Target;

/// Every shadow is drawn at this one depth, behind all else, so that where shadows overlap only the first darkens.
const SHADOW_DEPTH: f32 = 1e-7;

/// The size of `View` in `scene.wgsl`.
pub(crate) const VIEW_VECTORS: usize = 11;

/// Draws views into textures of one sRGB format.
pub(crate) struct Renderer {
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub pipelines: Pipelines,
    /// None until someone is drawn.
    people: Option<People>,
    meshes: Meshes,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl Renderer {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat, samples: u32) -> Self {
        let meshes = Meshes::new();
        let vertices = gpu.buffer(&meshes.vertices, wgpu::BufferUsages::VERTEX);
        let indices = gpu.buffer(&meshes.indices, wgpu::BufferUsages::INDEX);
        let pipelines = Pipelines::new(&gpu.device, format, samples);
        Self { gpu, format, samples, pipelines, people: None, meshes, vertices, indices }
    }

    /// Does the work that a frame's views share. Call it before drawing any of them.
    pub fn prepare(&mut self, stage: &Stage, scene: &Scene, cameras: &[Camera]) {
        if self.people.is_none() && !scene.figures.is_empty() {
            self.people = Some(People::new(&self.gpu, &self.pipelines.view_layout, self.format, self.samples));
        }
        if let Some(people) = &mut self.people {
            people.prepare(&self.gpu, stage, scene, cameras);
        }
    }

    pub fn draw(&self, stage: &Stage, scene: &Scene, camera: &Camera, target: &Target, output: &wgpu::TextureView) {
        let batches = scene.seen_by(camera);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, target, output);
        pass.set_bind_group(0, &self.bind_view(stage, scene.sun, camera), &[]);
        pass.set_viewport(0.0, 0.0, target.size[0] as f32, target.size[1] as f32, 0.0, 1.0);
        pass.set_pipeline(&self.pipelines.backdrop);
        pass.draw(0..3, 0..1);

        let instances = self.gpu.buffer(&batches.instances, wgpu::BufferUsages::VERTEX);
        for layer in [Layer::Paint, Layer::Shadow, Layer::Contact, Layer::Solid, Layer::Puff] {
            let (far, near) = if layer == Layer::Shadow { (SHADOW_DEPTH, SHADOW_DEPTH) } else { (0.0, 1.0) };
            pass.set_viewport(0.0, 0.0, target.size[0] as f32, target.size[1] as f32, far, near);
            match (&self.people, layer) {
                (Some(people), Layer::Shadow) => people.draw_shadows(&mut pass, scene, camera),
                (Some(people), Layer::Solid) => people.draw(&mut pass, scene, camera),
                _ => {}
            }
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.set_vertex_buffer(1, instances.slice(..));
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.set_pipeline(self.pipelines.of(layer));
            for (_, mesh, instances) in batches.runs.iter().filter(|run| run.0 == layer) {
                pass.draw_indexed(self.meshes.ranges[mesh].clone(), 0, instances.clone());
            }
        }

        for (bindings, [left, top, width, height]) in &target.panels {
            pass.set_pipeline(&self.pipelines.panel);
            pass.set_viewport(*left, *top, *width, *height, 0.0, 1.0);
            pass.set_scissor_rect(*left as u32, *top as u32, *width as u32, *height as u32);
            pass.set_bind_group(0, bindings, &[]);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Laid out as `View` in `scene.wgsl`.
    fn bind_view(&self, stage: &Stage, sun: Vec3, camera: &Camera) -> wgpu::BindGroup {
        let crate::Tangents { left, right, down, up } = camera.tangents;
        let vectors = [
            camera.pose.turn * Vec3::X * (right - left) / 2.0,
            camera.pose.turn * Vec3::Y * (up - down) / 2.0,
            camera.pose.turn * Vec3::new((right + left) / 2.0, (up + down) / 2.0, -1.0),
            camera.pose.position,
            sun,
            linear(stage.sky.unwrap_or(Colour([0x8f, 0xb4, 0xdc]))),
            linear(stage.ground),
        ];
        let matrix = camera.clip_from_world();
        let columns: Vec<Vec4> =
            (0..4).map(|i| matrix.col(i)).chain(vectors.map(|vector| vector.extend(0.0))).collect();
        let uniforms = self.gpu.buffer(&columns, wgpu::BufferUsages::UNIFORM);
        self.gpu.bind(&self.pipelines.view_layout, [uniforms.as_entire_binding()])
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &Target,
    output: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let (view, resolve_target, store) = match &target.multisampled {
        Some(multisampled) => (multisampled, Some(output), wgpu::StoreOp::Discard),
        None => (output, None, wgpu::StoreOp::Store),
    };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &target.depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
