//! Shows a ready-made picture as large as fits, in its own shape.

use render::{Gpu, Image, describe_texture};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{TextureFormat, TextureUsages};

pub(super) struct Letterbox {
    blitter: TextureBlitter,
    /// It has the window's shape, with black round a picture of this size.
    padded: Option<(wgpu::Texture, [u32; 2])>,
}

impl Letterbox {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        Self {
            blitter: TextureBlitterBuilder::new(&gpu.device, format).sample_type(wgpu::FilterMode::Linear).build(),
            padded: None,
        }
    }

    pub fn draw(&mut self, gpu: &Gpu, image: &Image, target: &wgpu::Texture) {
        let Image { width, height, .. } = *image;
        let wide = (height * target.width() / target.height()).clamp(width, gpu.largest_side());
        let tall = (width * target.height() / target.width()).clamp(height, gpu.largest_side());
        self.padded
            .take_if(|(texture, size)| (texture.width(), texture.height(), *size) != (wide, tall, [width, height]));
        let (padded, _) = self.padded.get_or_insert_with(|| {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            (
                gpu.device.create_texture(&describe_texture([wide, tall], TextureFormat::Rgba8UnormSrgb, 1, usage)),
                [width, height],
            )
        });
        let origin = wgpu::Origin3d { x: (wide - width) / 2, y: (tall - height) / 2, z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..padded.as_image_copy() },
            image.pixels.as_flattened(),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let [source, target] = [&*padded, target].map(|texture| texture.create_view(&Default::default()));
        self.blitter.copy(&gpu.device, &mut encoder, &source, &target);
        gpu.queue.submit([encoder.finish()]);
    }
}
