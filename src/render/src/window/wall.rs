use std::time::{Duration, Instant};

use venue::View;
use winit::event_loop::ActiveEventLoop;

use super::pane::Pane;
use crate::{Frame, Gpu, Painter, Quality, RenderError, most_central};

const HARDWARE_INTERVAL: Duration = Duration::from_millis(16);
const SOFTWARE_INTERVAL: Duration = Duration::from_millis(200);
/// A software adapter draws for at most one part in this many of the time, to leave the cores to speech.
const SOFTWARE_SHARE: u32 = 6;
/// Even so, the picture is not left stale for longer than this.
const LONGEST_REST: Duration = Duration::from_secs(3);

/// All the windows, on one device.
pub(super) struct Wall {
    pub panes: Vec<Pane>,
    central: Option<usize>,
    format: wgpu::TextureFormat,
    painter: Painter,
    instance: wgpu::Instance,
}

impl Wall {
    pub fn open(events: &ActiveEventLoop, title: &str, views: &[View]) -> Result<Self, RenderError> {
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let panes: Vec<_> =
            (0..views.len()).map(|i| Pane::open(events, &instance, title, views, i)).collect::<Result<_, _>>()?;
        let gpu = Gpu::open(&instance, panes.first().and_then(|pane| pane.surface.as_ref()))?;
        let surfaces = panes.iter().filter_map(|pane| pane.surface.as_ref());
        let offered: Vec<_> = surfaces.map(|surface| surface.get_capabilities(&gpu.adapter).formats).collect();
        let format = [wgpu::TextureFormat::Bgra8UnormSrgb, wgpu::TextureFormat::Rgba8UnormSrgb]
            .into_iter()
            .find(|format| offered.iter().all(|formats| formats.contains(format)))
            .ok_or_else(|| RenderError::Device("the displays have no sRGB format in common".into()))?;
        if gpu.is_software() {
            tracing::warn!("there is no graphics card, so the picture is drawn in software, a few frames a second");
        }
        let quality = Quality::for_gpu(&gpu);
        Ok(Self { panes, central: most_central(views), format, painter: Painter::new(gpu, quality), instance })
    }

    /// Tells whether every window took the frame, and when the next may be drawn.
    pub fn draw(&mut self, frame: &Frame, captions: bool) -> Result<(bool, Instant), RenderError> {
        let began = Instant::now();
        let mut shown = true;
        for (i, pane) in self.panes.iter_mut().enumerate() {
            let words = (Some(i) == self.central, captions);
            shown &= pane.draw(&self.instance, (&mut self.painter, self.format), frame, words)?;
        }
        let gpu = &self.painter.gpu;
        if gpu.is_software() {
            gpu.finish()?
        } else {
            gpu.check()?
        }
        let took = began.elapsed();
        tracing::trace!("a frame took {took:?}");
        Ok((shown, began + interval(gpu.is_software(), took)))
    }
}

fn interval(software: bool, took: Duration) -> Duration {
    if software { (took * SOFTWARE_SHARE).min(took + LONGEST_REST).max(SOFTWARE_INTERVAL) } else { HARDWARE_INTERVAL }
}
