use crate::Gpu;

/// A buffer that is filled anew each frame, and replaced only to grow.
pub(crate) struct Stream {
    pub buffer: wgpu::Buffer,
}

impl Stream {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: gpu.empty_buffer(4096, usage) }
    }

    /// True if it had to be replaced, which loses what it held.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: usize) -> bool {
        let is_short = self.buffer.size() < bytes as u64;
        if is_short {
            self.buffer = gpu.empty_buffer((bytes + bytes / 2).next_multiple_of(4096) as u64, self.buffer.usage());
        }
        is_short
    }

    pub fn write<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        if !items.is_empty() {
            self.reserve(gpu, size_of_val(items));
            gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(items));
        }
    }
}
