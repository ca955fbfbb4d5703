use std::sync::{Arc, OnceLock};
use std::time::Duration;

use wgpu::{Features, TextureFormat};

use crate::{Camera, Image, RenderError};

/// A device, and the first fault that it reported.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|error| {
            tracing::debug!("{error}");
            RenderError::NoAdapter("no Vulkan, Metal or Direct3D 12 driver answered".into())
        })?;
        let (required_features, required_limits) = Self::needs(&adapter);
        // A software driver's memory is this process's, and only a block that has emptied is given back.
        let memory_hints = match adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => wgpu::MemoryHints::MemoryUsage,
            _ => wgpu::MemoryHints::Performance,
        };
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, memory_hints, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| RenderError::Device(error.to_string()))?;
        Ok(Self::adopt(adapter, device, queue))
    }

    /// What to ask for in a device that is made elsewhere. The adapter has all of it.
    pub fn needs(adapter: &wgpu::Adapter) -> (Features, wgpu::Limits) {
        let wanted = Features::MULTIVIEW | Features::MULTISAMPLE_ARRAY | Features::TIMESTAMP_QUERY;
        let offered = adapter.limits();
        let limits = wgpu::Limits {
            max_multiview_view_count: offered.max_multiview_view_count.min(2),
            max_buffer_size: offered.max_buffer_size.min(1 << 30),
            ..wgpu::Limits::downlevel_defaults().using_resolution(offered)
        };
        (wanted & adapter.features(), limits)
    }

    /// The device must have what [`Self::needs`] gives.
    pub fn adopt(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        tracing::info!("drawing with {}", adapter.get_info().name);

        // Left to itself, wgpu panics on a fault.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(format!("it was lost ({message})")));
        Self { adapter, device, queue, fault }
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn is_discrete(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::DiscreteGpu
    }

    /// Mesa 22's software driver puts some of a multiview pass's triangles, and any resolved samples, in the wrong
    /// layer. Mesa 25's does not.
    pub(crate) fn muddles_layers(&self) -> bool {
        let driver = self.adapter.get_info().driver_info;
        let mesa = driver.strip_prefix("Mesa ").and_then(|version| version.split('.').next()?.parse::<u32>().ok());
        self.is_software() && mesa.is_some_and(|major| major < 25)
    }

    pub(crate) fn has_multiview(&self) -> bool {
        self.device.features().contains(Features::MULTIVIEW | Features::MULTISAMPLE_ARRAY)
            && self.device.limits().max_multiview_view_count > 1
    }

    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A binding may not be empty, so it has room for one item at least.
    pub fn buffer<T: bytemuck::Pod>(&self, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        // Written through the queue, since mapping a buffer panics once the device is lost.
        let buffer = self.empty_buffer((items.len().max(1) * size_of::<T>()) as u64, usage);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    pub fn empty_buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// For a canvas that is not shown, with a layer for each camera. There is at least one.
    pub fn canvas_texture(&self, cameras: &[Camera]) -> wgpu::Texture {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let mut descriptor = describe_texture(cameras[0].size, TextureFormat::Rgba8UnormSrgb, 1, usage);
        descriptor.size.depth_or_array_layers = cameras.len() as u32;
        self.device.create_texture(&descriptor)
    }

    /// The resources are numbered from 0.
    pub fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn check(&self) -> Result<(), RenderError> {
        self.fault.get().map_or(Ok(()), |fault| Err(RenderError::Device(fault.clone())))
    }

    /// Sends what has been written, so that the next upload can reuse its staging memory. Only a software driver is
    /// waited for: its staging is this process's memory, and it has no frame rate to keep. A fault shows in `check`.
    pub(crate) fn flush_uploads(&self) {
        self.queue.submit([]);
        if self.is_software() {
            _ = self.finish();
        } else {
            _ = self.device.poll(wgpu::PollType::Poll);
        }
    }

    /// Waits for all that has been submitted.
    pub fn finish(&self) -> Result<(), RenderError> {
        let wait = wgpu::PollType::Wait { submission_index: None, timeout: Some(Duration::from_secs(120)) };
        self.device.poll(wait).map_err(|error| RenderError::Device(error.to_string()))?;
        self.check()
    }

    /// Waits for a canvas's picture, with its layers side by side. The texture needs the usage `COPY_SRC`.
    pub fn read_back(&self, texture: &wgpu::Texture) -> Result<Image, RenderError> {
        type Decoder = fn(&[u8]) -> [u8; 4];
        let (pixel_bytes, decode): (usize, Decoder) = match texture.format().remove_srgb_suffix() {
            TextureFormat::Rgba8Unorm => (4, |bytes| [bytes[0], bytes[1], bytes[2], bytes[3]]),
            TextureFormat::Bgra8Unorm => (4, |bytes| [bytes[2], bytes[1], bytes[0], bytes[3]]),
            TextureFormat::Rgba16Float => (8, |bytes| {
                let level = |i: usize| half::f16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]).to_f32();
                let [r, g, b] = [0, 1, 2].map(|i| crate::colour::encoded(level(i)));
                [r, g, b, (level(3) * 255.0).round() as u8]
            }),
            other => return Err(RenderError::Device(format!("a texture in {other:?} cannot be read as a picture"))),
        };
        self.read_pixels(texture, pixel_bytes, decode)
    }

    /// Of a `Depth32Float` texture, row by row from the top.
    pub(crate) fn read_depths(&self, texture: &wgpu::Texture) -> Result<Vec<f32>, RenderError> {
        let bytes = self.read_pixels(texture, 4, |bytes| [bytes[0], bytes[1], bytes[2], bytes[3]])?;
        Ok(bytes.pixels.into_iter().map(f32::from_le_bytes).collect())
    }

    fn read_pixels(
        &self,
        texture: &wgpu::Texture,
        pixel_bytes: usize,
        decode: fn(&[u8]) -> [u8; 4],
    ) -> Result<Image, RenderError> {
        let (width, height) = (texture.width(), texture.height());
        let row_bytes = (width * pixel_bytes as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layer_bytes = u64::from(row_bytes) * u64::from(height);
        let size = layer_bytes * u64::from(texture.depth_or_array_layers());
        let buffer = self.empty_buffer(size, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: Some(height) };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::sync_channel(1);
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.finish()?;
        // A failure to map shows just below.
        _ = mapped.recv();
        let bytes = buffer.get_mapped_range(..).map_err(|error| RenderError::Device(error.to_string()))?;
        let image_of = |layer: &[u8]| {
            let rows = layer.chunks(row_bytes as usize);
            let pixels = rows.flat_map(|row| row.chunks(pixel_bytes).take(width as usize).map(decode)).collect();
            Image { width, height, pixels }
        };
        Ok(Image::side_by_side(&bytes.chunks(layer_bytes as usize).map(image_of).collect::<Vec<_>>()))
    }
}

/// Flat, with one layer and no mipmaps.
pub fn describe_texture(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
