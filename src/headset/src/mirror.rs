//! Reads back a small copy of what the eyes are given, without ever waiting for the device.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use render::{Gpu, Image, describe_texture};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{TextureFormat, TextureUsages};

/// Of all the eyes that are shown, side by side.
const MOST_WIDTH: u32 = 1280;
const INTERVAL: Duration = Duration::from_millis(30);
const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub(crate) struct Mirror {
    gpu: Gpu,
    eyes: u32,
    blitter: TextureBlitter,
    /// One eye's whole layer, shrunk.
    small: wgpu::Texture,
    buffer: wgpu::Buffer,
    /// The size of the picture that is on its way, and whether it arrived.
    pending: Option<([u32; 2], Receiver<bool>)>,
    next_copy: Instant,
}

fn row_bytes(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Mirror {
    pub fn new(gpu: &Gpu, kind: venue::Mirror, [full_width, full_height]: [u32; 2]) -> Option<Self> {
        let eyes = match kind {
            venue::Mirror::LeftEye => 1,
            venue::Mirror::BothEyes => 2,
            venue::Mirror::None => return None,
        };
        let width = full_width.min(MOST_WIDTH / eyes);
        let height = (full_height * width / full_width).max(1);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Some(Self {
            gpu: gpu.clone(),
            eyes,
            blitter: TextureBlitterBuilder::new(&gpu.device, FORMAT).sample_type(wgpu::FilterMode::Linear).build(),
            small: gpu.device.create_texture(&describe_texture([width, height], FORMAT, 1, usage)),
            buffer: gpu.empty_buffer((row_bytes(width * eyes) * height).into(), wgpu::BufferUsages::MAP_READ),
            pending: None,
            next_copy: Instant::now(),
        })
    }

    /// Does nothing while the last copy is recent, or still on its way.
    pub fn copy(&mut self, colour: &wgpu::Texture, drawn: [u32; 2]) {
        if self.pending.is_some() || Instant::now() < self.next_copy {
            return;
        }
        self.next_copy = Instant::now() + INTERVAL;
        let width = (drawn[0] * self.small.width() / colour.width()).max(1);
        let whole_height = (drawn[1] * self.small.height() / colour.height()).max(1);
        // An eye's picture is about square, and one alone is cut to the shape of a screen.
        let height = if self.eyes == 1 { whole_height.min((width * 9).div_ceil(16)) } else { whole_height };
        let origin = wgpu::Origin3d { x: 0, y: (whole_height - height) / 2, z: 0 };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        for eye in 0..self.eyes {
            let layer = colour.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: eye,
                array_layer_count: Some(1),
                ..Default::default()
            });
            self.blitter.copy(&self.gpu.device, &mut encoder, &layer, &self.small.create_view(&Default::default()));
            let (offset, bytes_per_row) = ((eye * width * 4).into(), Some(row_bytes(width * self.eyes)));
            let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..self.small.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        self.gpu.queue.submit([encoder.finish()]);
        let (sender, arrived) = mpsc::sync_channel(1);
        self.buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result.is_ok()));
        self.pending = Some(([width * self.eyes, height], arrived));
    }

    pub fn take(&mut self) -> Option<Image> {
        let ([width, height], arrived) = self.pending.as_ref().map(|(size, arrived)| (*size, arrived))?;
        self.gpu.device.poll(wgpu::PollType::Poll).ok();
        let arrived = arrived.try_recv();
        if arrived != Err(TryRecvError::Empty) {
            self.pending = None;
        }
        if arrived != Ok(true) {
            return None;
        }
        let mut pixels = Vec::with_capacity((width * height) as usize);
        let read = self.buffer.get_mapped_range(..).map(|bytes| {
            for row in bytes.chunks(row_bytes(width) as usize).take(height as usize) {
                pixels.extend_from_slice(&row.as_chunks().0[..width as usize]);
            }
        });
        self.buffer.unmap();
        read.is_ok().then_some(Image { width, height, pixels })
    }
}
