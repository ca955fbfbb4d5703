//! The numbers that every shader reads: the world's once a frame, and a view's for each pass.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4, vec3};
use wgpu::BindingResource::Sampler;

use crate::light::{Cascades, Daylight, Indoors};
use crate::{Camera, Gpu, Tangents};

pub(crate) const MOST_CAMERAS: usize = 64;
/// Room for those of shadows and occlusion too.
const MOST_VIEWS: usize = MOST_CAMERAS + 8;

/// As `World` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct World {
    pub day: Daylight,
    pub cascades: Cascades,
    /// With the time in seconds.
    pub wind: Vec4,
    /// A place and a strength, as is the next.
    pub downwash: Vec4,
    pub flash: Vec4,
    pub occlusion: Vec4,
    pub indoors: Indoors,
}

/// As `Eye` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Eye {
    clip_from_world: Mat4,
    ray_from_clip: [Vec4; 3],
    position: Vec4,
}

/// As `View` in `frame.wgsl`, and as long as any device needs between two of them.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct View {
    eyes: [Eye; 2],
    head: Vec3,
    reach: f32,
    sway: Vec4,
    padding: [Vec4; 14],
}

impl View {
    pub fn of_cameras(cameras: &[Camera], head: Vec3, reach: f32) -> Self {
        let eye = |camera: &Camera| {
            let Tangents { left, right, down, up } = camera.tangents;
            let rays = [Vec3::X * (right - left), Vec3::Y * (up - down), vec3(right + left, up + down, -2.0)];
            Eye {
                clip_from_world: camera.clip_from_world(),
                ray_from_clip: rays.map(|ray| (camera.pose.turn * ray).extend(0.0)),
                position: camera.pose.position.extend(1.0),
            }
        };
        let eyes = [eye(&cameras[0]), eye(&cameras[cameras.len() - 1])];
        Self { eyes, head, reach, sway: Vec4::ONE, ..Self::zeroed() }
    }

    /// For a map of depths.
    pub fn of_map(clip_from_world: Mat4, head: Vec3, reach: f32) -> Self {
        let eyes = [Eye { clip_from_world, ..Eye::default() }; 2];
        Self { eyes, head, reach, sway: Vec4::ONE, ..Self::zeroed() }
    }

    pub fn without_wind(self) -> Self {
        Self { sway: Vec4::ZERO, ..self }
    }
}

pub(crate) struct Uniforms {
    bindings: wgpu::BindGroup,
    world: wgpu::Buffer,
    views: wgpu::Buffer,
    pending: Vec<View>,
}

impl Uniforms {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, anisotropy: u16) -> Self {
        let world = gpu.empty_buffer(size_of::<World>() as u64, wgpu::BufferUsages::UNIFORM);
        let views = gpu.empty_buffer((MOST_VIEWS * size_of::<View>()) as u64, wgpu::BufferUsages::UNIFORM);
        let sampler = |mode, anisotropy_clamp| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                anisotropy_clamp,
                ..Default::default()
            })
        };
        // A software driver's anisotropic filter costs more than all the rest of the shader.
        let finely = sampler(wgpu::AddressMode::Repeat, if gpu.is_software() { 1 } else { anisotropy });
        let (tiled, clamped) = (sampler(wgpu::AddressMode::Repeat, 1), sampler(wgpu::AddressMode::ClampToEdge, 1));
        let size = wgpu::BufferSize::new(size_of::<View>() as u64);
        let view = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &views, offset: 0, size });
        let bindings =
            gpu.bind(layout, [world.as_entire_binding(), view, Sampler(&finely), Sampler(&tiled), Sampler(&clamped)]);
        Self { bindings, world, views, pending: Vec::new() }
    }

    pub fn set_world(&self, gpu: &Gpu, world: &World) {
        gpu.queue.write_buffer(&self.world, 0, bytemuck::bytes_of(world));
    }

    /// Gives a pass its view. Call [`Self::flush`] before the pass is submitted.
    pub fn bind(&mut self, pass: &mut wgpu::RenderPass, view: View) {
        if self.pending.last().is_none_or(|last| bytemuck::bytes_of(last) != bytemuck::bytes_of(&view)) {
            self.pending.push(view);
        }
        pass.set_bind_group(0, &self.bindings, &[((self.pending.len() - 1) * size_of::<View>()) as u32]);
    }

    pub fn flush(&mut self, gpu: &Gpu) {
        gpu.queue.write_buffer(&self.views, 0, bytemuck::cast_slice(&self.pending));
        self.pending.clear();
    }
}
