use std::sync::Arc;

use venue::View;
use wgpu::CurrentSurfaceTexture;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use crate::{Camera, Canvas, Extras, Frame, Gpu, Painter, RenderError};

/// A surface may refuse for a while, as when a display is plugged in. It is tried for this many frames running.
const MOST_FAILURES: u32 = 300;

/// One view's window.
pub(super) struct Pane {
    pub view: View,
    pub window: Arc<Window>,
    /// None from its loss until the next frame.
    pub surface: Option<wgpu::Surface<'static>>,
    /// None when the surface needs configuring.
    target: Option<[u32; 2]>,
    failures: u32,
}

impl Pane {
    /// Opens the window for `views[index]`.
    pub fn open(
        events: &ActiveEventLoop,
        instance: &wgpu::Instance,
        title: &str,
        views: &[View],
        index: usize,
    ) -> Result<Self, RenderError> {
        let view = &views[index];
        let title = if views.len() > 1 { format!("{title}: {}", view.name) } else { title.to_owned() };
        let mut attributes =
            Window::default_attributes().with_title(title).with_inner_size(PhysicalSize::new(view.width, view.height));
        let named = view.monitor.as_deref().and_then(|name| find_monitor(events, name));
        // With a display missing, full-screen windows would hide one another.
        if view.fullscreen && (named.is_some() || views.len() == 1) {
            attributes = attributes.with_fullscreen(Some(Fullscreen::Borderless(named.clone())));
        }
        if let Some(monitor) = named {
            attributes = attributes.with_position(monitor.position());
        } else if let Some(monitor) = own_monitor(events, views, index) {
            attributes = attributes.with_position(monitor.position());
            attributes = attributes.with_fullscreen(Some(Fullscreen::Borderless(Some(monitor))));
        } else if let Some(monitor) = events.primary_monitor().or_else(|| events.available_monitors().next()) {
            // The views share a display: they stand in a row, shrunk alike if they would not fit.
            let width_of = |views: &[View]| views.iter().map(|view| f64::from(view.width)).sum::<f64>();
            let room = monitor.size().cast::<f64>();
            let scale = (room.width / width_of(views)).min(room.height / f64::from(view.height)).clamp(0.05, 1.0);
            let scaled = |pixels: u32| ((f64::from(pixels) * scale) as u32).max(1);
            attributes = attributes.with_inner_size(PhysicalSize::new(scaled(view.width), scaled(view.height)));
            if views.len() > 1 {
                let left = monitor.position().x + (width_of(&views[..index]) * scale) as i32;
                attributes = attributes.with_position(PhysicalPosition::new(left, monitor.position().y));
            }
        }
        let window = Arc::new(events.create_window(attributes).map_err(|error| failure(view, error))?);
        if window.fullscreen().is_some() {
            window.set_cursor_visible(false);
        }
        let surface = instance.create_surface(window.clone()).map_err(|error| {
            tracing::debug!("{error}");
            RenderError::NoAdapter("no driver can draw to this display".into())
        })?;
        Ok(Self { view: view.clone(), window, surface: Some(surface), target: None, failures: 0 })
    }

    pub fn size(&self, gpu: &Gpu) -> [u32; 2] {
        <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(gpu.largest_side()))
    }

    /// False if the surface was not ready, so that the frame is worth trying again.
    pub fn draw(
        &mut self,
        instance: &wgpu::Instance,
        (painter, format): (&mut Painter, wgpu::TextureFormat),
        frame: &Frame,
        (words, captions): (bool, bool),
    ) -> Result<bool, RenderError> {
        let size = self.size(&painter.gpu);
        if size.contains(&0) {
            return Ok(true);
        }
        let (surface, target) = match self.prepare(instance, (&painter.gpu, format), size) {
            Ok(prepared) => prepared,
            Err(error) if self.failures >= MOST_FAILURES => return Err(error),
            Err(error) => {
                tracing::debug!("{error}");
                self.failures += 1;
                return Ok(false);
            }
        };
        self.failures = 0;
        let (drawn, still_fits) = match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(output) => (Some(output), true),
            CurrentSurfaceTexture::Suboptimal(output) => (Some(output), false),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, true),
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => (None, false),
            CurrentSurfaceTexture::Lost => return Ok(false),
        };
        let shown = drawn.is_some();
        if let Some(output) = drawn {
            let camera = Camera::of_view(&frame.snapshot.viewpoint, &self.view, size);
            let canvas = Canvas { cameras: &[camera], colour: &output.texture, depth: None, words };
            painter.paint(frame, &[canvas], &Extras { captions, ..Extras::default() })?;
            painter.gpu.queue.present(output);
        }
        self.surface = Some(surface);
        self.target = still_fits.then_some(target);
        Ok(shown)
    }

    /// Takes the surface and its target, making either afresh if need be.
    fn prepare(
        &mut self,
        instance: &wgpu::Instance,
        (gpu, format): (&Gpu, wgpu::TextureFormat),
        size: [u32; 2],
    ) -> Result<(wgpu::Surface<'static>, [u32; 2]), RenderError> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => instance.create_surface(self.window.clone()).map_err(|error| failure(&self.view, error))?,
        };
        if let Some(target) = self.target.take().filter(|target| *target == size) {
            return Ok((surface, target));
        }
        let defaults = (surface.get_default_config(&gpu.adapter, size[0], size[1]))
            .ok_or_else(|| failure(&self.view, "the adapter cannot draw to its display"))?;
        let present_mode = wgpu::PresentMode::AutoVsync;
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        surface.configure(&gpu.device, &wgpu::SurfaceConfiguration { format, present_mode, ..defaults });
        match pollster::block_on(scope.pop()) {
            Some(error) => Err(failure(&self.view, error)),
            None => Ok((surface, size)),
        }
    }
}

fn find_monitor(events: &ActiveEventLoop, name: &str) -> Option<MonitorHandle> {
    let found = events.available_monitors().find(|monitor| monitor.name().as_deref() == Some(name));
    if found.is_none() {
        let names: Vec<_> = events.available_monitors().filter_map(|monitor| monitor.name()).collect();
        tracing::warn!("there is no display named \"{name}\"; the displays are {names:?}");
    }
    found
}

/// Full-screen views that name no display take one each, from left to right, if there are enough.
fn own_monitor(events: &ActiveEventLoop, views: &[View], index: usize) -> Option<MonitorHandle> {
    let mut monitors: Vec<_> = events.available_monitors().collect();
    monitors.sort_by_key(|monitor| monitor.position().x);
    let unnamed = views.iter().all(|view| view.fullscreen && view.monitor.is_none());
    (unnamed && views.len() > 1 && monitors.len() >= views.len()).then(|| monitors.swap_remove(index))
}

fn failure(view: &View, cause: impl ToString) -> RenderError {
    RenderError::Window { view: view.name.clone(), cause: cause.to_string() }
}
