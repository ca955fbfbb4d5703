//! A surface's numbers and maps on the device, for scenery, people and panels alike.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wgpu::util::DeviceExt;

use crate::{Gpu, Image, describe_texture};

/// As `Material` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct Factors {
    pub colour: Vec4,
    pub glow: Vec3,
    pub mottle: f32,
    pub roughness: f32,
    pub metalness: f32,
    pub cutoff: f32,
    pub relief_scale: f32,
    /// Along u and v; the rest is padding.
    pub flow: Vec4,
}

impl Factors {
    pub fn bind(self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, maps: [&wgpu::TextureView; 2]) -> wgpu::BindGroup {
        let numbers = gpu.buffer(&[self], wgpu::BufferUsages::UNIFORM);
        let [colour, relief] = maps.map(wgpu::BindingResource::TextureView);
        gpu.bind(layout, [numbers.as_entire_binding(), colour, relief])
    }
}

/// The largest comes first. Any that the device cannot hold are left out.
pub(crate) fn upload(gpu: &Gpu, mips: &[Image], is_srgb: bool) -> wgpu::TextureView {
    let mips = &mips[mips.iter().take_while(|mip| mip.width.max(mip.height) > gpu.largest_side()).count()..];
    let bytes = mips.iter().map(|mip| mip.pixels.as_flattened()).collect::<Vec<_>>().concat();
    upload_packed(gpu, [mips[0].width, mips[0].height], mips.len(), &bytes, is_srgb)
}

/// `bytes` holds this many mips, one after another from the largest, which the device must be able to hold.
pub(crate) fn upload_packed(gpu: &Gpu, size: [u32; 2], mips: usize, bytes: &[u8], is_srgb: bool) -> wgpu::TextureView {
    let format = if is_srgb { wgpu::TextureFormat::Rgba8UnormSrgb } else { wgpu::TextureFormat::Rgba8Unorm };
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count: mips as u32,
        ..describe_texture(size, format, 1, wgpu::TextureUsages::TEXTURE_BINDING)
    };
    (gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytes))
        .create_view(&Default::default())
}
