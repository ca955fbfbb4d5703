//! The runtime's images, each with a layer for each eye.

use ash::vk;
use openxr as xr;
use render::{Gpu, describe_texture};
use wgpu::{TextureFormat, TextureUsages, TextureUses};

use crate::error::Result;
use crate::vulkan::wrap_image;

pub(crate) const COLOUR_FORMATS: [(vk::Format, TextureFormat); 2] = [
    (vk::Format::R8G8B8A8_SRGB, TextureFormat::Rgba8UnormSrgb),
    (vk::Format::B8G8R8A8_SRGB, TextureFormat::Bgra8UnormSrgb),
];
pub(crate) const DEPTH_FORMATS: [(vk::Format, TextureFormat); 1] =
    [(vk::Format::D32_SFLOAT, TextureFormat::Depth32Float)];

pub(crate) struct Swapchain {
    gpu: Gpu,
    textures: Vec<wgpu::Texture>,
    /// What an image is in when the runtime hands it over, and must be in when it takes it back.
    state: TextureUses,
    held: usize,
    chain: xr::Swapchain<xr::Vulkan>,
}

impl Swapchain {
    /// None if the runtime has none of the formats.
    pub fn new(
        gpu: &Gpu,
        session: &xr::Session<xr::Vulkan>,
        formats: &[(vk::Format, TextureFormat)],
        size: [u32; 2],
    ) -> Result<Option<Self>> {
        let offered = session.enumerate_swapchain_formats()?;
        let Some(&(raw_format, format)) = formats.iter().find(|(raw, _)| offered.contains(&(raw.as_raw() as u32)))
        else {
            return Ok(None);
        };
        let (attachment, state) = if format.has_depth_aspect() {
            (xr::SwapchainUsageFlags::DEPTH_STENCIL_ATTACHMENT, TextureUses::DEPTH_WRITE | TextureUses::STENCIL_WRITE)
        } else {
            (xr::SwapchainUsageFlags::COLOR_ATTACHMENT, TextureUses::COLOR_TARGET)
        };
        let chain = session.create_swapchain(&xr::SwapchainCreateInfo {
            create_flags: xr::SwapchainCreateFlags::EMPTY,
            usage_flags: attachment | xr::SwapchainUsageFlags::SAMPLED,
            format: raw_format.as_raw() as u32,
            sample_count: 1,
            width: size[0],
            height: size[1],
            face_count: 1,
            array_size: 2,
            mip_count: 1,
        })?;
        let mut descriptor =
            describe_texture(size, format, 1, TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING);
        descriptor.size.depth_or_array_layers = 2;
        let wrap = |image| wrap_image(gpu, image, &descriptor, (state | TextureUses::RESOURCE, state));
        let textures = chain.enumerate_images()?.into_iter().map(wrap).collect::<Result<_>>()?;
        Ok(Some(Self { gpu: gpu.clone(), textures, state, held: 0, chain }))
    }

    /// Waits for the next image to draw in.
    pub fn acquire(&mut self) -> Result<wgpu::Texture> {
        self.held = self.chain.acquire_image()? as usize;
        self.chain.wait_image(xr::Duration::INFINITE)?;
        Ok(self.textures[self.held].clone())
    }

    pub fn release(&mut self) -> Result<()> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let back = wgpu::TextureTransition { texture: &self.textures[self.held], selector: None, state: self.state };
        encoder.transition_resources(std::iter::empty(), std::iter::once(back));
        self.gpu.queue.submit([encoder.finish()]);
        Ok(self.chain.release_image()?)
    }

    /// The part of an eye's layer that was drawn.
    pub fn part(&self, eye: usize, [width, height]: [u32; 2]) -> xr::SwapchainSubImage<'_, xr::Vulkan> {
        let extent = xr::Extent2Di { width: width as i32, height: height as i32 };
        let rectangle = xr::Rect2Di { offset: xr::Offset2Di { x: 0, y: 0 }, extent };
        xr::SwapchainSubImage::new().swapchain(&self.chain).image_array_index(eye as u32).image_rect(rectangle)
    }
}

impl Drop for Swapchain {
    /// The device must have done with the images before the runtime frees them.
    fn drop(&mut self) {
        self.gpu.finish().ok();
    }
}
