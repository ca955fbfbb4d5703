//! How long a frame takes: on the device, by its own timestamps, and on this thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wgpu::BufferUsages;

use crate::Gpu;

/// It times one frame at a time, and lets pass those that start before the last one's result is in.
pub(crate) struct Stopwatch {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    is_awaited: bool,
    has_come: Arc<AtomicBool>,
    pub latest: Option<Duration>,
}

impl Stopwatch {
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            stamps: gpu.device.create_query_set(&descriptor),
            resolved: gpu.empty_buffer(16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: gpu.empty_buffer(16, BufferUsages::MAP_READ),
            is_awaited: false,
            has_come: Arc::default(),
            latest: None,
        })
    }

    pub fn start(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        if self.has_come.swap(false, Ordering::Acquire) {
            if let Ok(bytes) = self.readable.get_mapped_range(..) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
                let nanoseconds = end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period());
                self.latest = Some(Duration::from_nanos(nanoseconds as u64));
            }
            self.readable.unmap();
            self.is_awaited = false;
        }
        if !self.is_awaited {
            self.stamp(encoder, 0);
        }
    }

    pub fn stop(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !std::mem::replace(&mut self.is_awaited, true) {
            self.stamp(encoder, 1);
            encoder.resolve_query_set(&self.stamps, 0..2, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, 16);
            let has_come = self.has_come.clone();
            encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |outcome| {
                has_come.store(outcome.is_ok(), Ordering::Release);
            });
        }
    }

    /// Not every device can stamp the time outside a pass, so this makes an empty one.
    fn stamp(&self, encoder: &mut wgpu::CommandEncoder, index: u32) {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.stamps,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    }
}

/// The processor time that this thread has had.
#[cfg(unix)]
pub(crate) fn thread_time() -> Duration {
    let now = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

/// The clock stands in for it.
#[cfg(not(unix))]
pub(crate) fn thread_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
