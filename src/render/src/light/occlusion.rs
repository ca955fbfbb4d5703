//! Ambient occlusion as a map of the ground about the head, made from the heights of the fixed scenery. It is worked
//! out in the world and not in a picture, so it cannot differ between two views.

use glam::{Mat4, Vec3, Vec4, vec4};
use wgpu::TextureUsages;

use crate::layouts::Layouts;
use crate::pen::Pen;
use crate::pipelines::{DEPTH_FORMAT, Output, Pipelines};
use crate::program::Program;
use crate::{Gpu, Tally, describe_texture};

/// In metres, as in `passes.wgsl` and `light.wgsl`.
pub(crate) const OCCLUSION_SIDE: f32 = 160.0;
const TALLEST: f32 = 64.0;
/// The map moves by this much at a time, which is a whole number of texels.
const STRIDE: f32 = OCCLUSION_SIDE / 16.0;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct Occlusion {
    pub map: wgpu::TextureView,
    pub heights: wgpu::TextureView,
    /// Of the map as it is now, if it is up to date.
    pub middle: Option<Vec3>,
    /// False if there is nothing in it.
    pub is_used: bool,
    source: wgpu::BindGroup,
}

impl Occlusion {
    pub fn new(gpu: &Gpu, layouts: &Layouts, side_texels: u32) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let [map, heights] = [FORMAT, DEPTH_FORMAT].map(|format| {
            let texture = gpu.device.create_texture(&describe_texture([side_texels; 2], format, 1, usage));
            texture.create_view(&Default::default())
        });
        let source = gpu.bind(layouts.depths(1), [&heights; 2].map(wgpu::BindingResource::TextureView));
        Self { map, heights, middle: None, is_used: false, source }
    }

    pub fn middle_for(head: Vec3) -> Vec3 {
        ((head / STRIDE).round() * STRIDE).with_y(0.0)
    }

    /// Straight down, with height for depth.
    pub fn clip_from_world(middle: Vec3) -> Mat4 {
        let scale = 2.0 / OCCLUSION_SIDE;
        Mat4::from_cols(Vec4::X * scale, Vec4::Z / TALLEST, Vec4::NEG_Y * scale, Vec4::W)
            * Mat4::from_translation(-middle)
    }

    /// As `occlusion` in `frame.wgsl`.
    pub fn placing(&self) -> Vec4 {
        let middle = self.middle.unwrap_or_default();
        vec4(middle.x, middle.z, 1.0 / OCCLUSION_SIDE, f32::from(self.is_used))
    }

    /// Makes the map from the heights.
    pub fn spread(&self, encoder: &mut wgpu::CommandEncoder, pipelines: &mut Pipelines, tally: &mut Tally) {
        let (view, ops) = (&self.map, wgpu::Operations::default());
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..Default::default()
        });
        let mut pen = Pen::new(pass, pipelines.family(Output { colour: Some(FORMAT), ..Output::MAP }), tally);
        pen.pass.set_bind_group(0, &self.source, &[]);
        pen.draw(Program::Occlusion, 3, 0..1);
    }
}
