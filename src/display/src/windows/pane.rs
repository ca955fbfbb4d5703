use std::sync::Arc;

use render::Gpu;
use wgpu::CurrentSurfaceTexture;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use super::WindowError;
use super::placement::Placement;

/// A surface may refuse for a while, as when a display is plugged in. It is tried for this many frames running.
const MOST_FAILURES: u32 = 300;

/// One window, and its surface.
pub(super) struct Pane {
    pub name: String,
    pub window: Arc<Window>,
    /// Without one, the mouse does nothing there.
    pub has_cursor: bool,
    is_borderless: bool,
    shows_cursor: bool,
    /// None from its loss until the next frame.
    pub surface: Option<wgpu::Surface<'static>>,
    /// None when the surface needs configuring.
    configured: Option<[u32; 2]>,
    failures: u32,
}

impl Pane {
    pub fn open(
        events: &ActiveEventLoop,
        instance: &wgpu::Instance,
        (title, placement): (String, &Placement),
        filled: Option<MonitorHandle>,
        has_cursor: bool,
    ) -> Result<Self, WindowError> {
        let mut attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::<u32>::from(placement.size))
            .with_decorations(!placement.borderless)
            .with_fullscreen(filled.map(|monitor| Fullscreen::Borderless(Some(monitor))));
        if let Some(position) = placement.position {
            attributes = attributes.with_position(PhysicalPosition::<i32>::from(position));
        }
        let name = placement.name.clone();
        let window = Arc::new(events.create_window(attributes).map_err(|error| failure(&name, error))?);
        let (is_borderless, shows_cursor) = (placement.borderless, has_cursor && !placement.borderless);
        window.set_cursor_visible(shows_cursor);
        let surface = instance.create_surface(window.clone()).map_err(|error| {
            tracing::debug!("{error}");
            render::RenderError::NoAdapter("no driver can draw to this display".into())
        })?;
        Ok(Self {
            name,
            window,
            has_cursor,
            is_borderless,
            shows_cursor,
            surface: Some(surface),
            configured: None,
            failures: 0,
        })
    }

    /// A cursor that nobody is using would stand in the middle of the scene.
    pub fn follow_mouse(&mut self, is_in_use: bool) {
        let is_wanted = self.has_cursor && (is_in_use || !self.is_borderless);
        if std::mem::replace(&mut self.shows_cursor, is_wanted) != is_wanted {
            self.window.set_cursor_visible(is_wanted);
        }
    }

    /// None if the surface is not ready, so that the frame is worth trying again.
    pub fn acquire(
        &mut self,
        instance: &wgpu::Instance,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
    ) -> Result<Option<wgpu::SurfaceTexture>, WindowError> {
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(gpu.largest_side()));
        if size.contains(&0) {
            return Ok(None);
        }
        let surface = match self.prepare(instance, gpu, format, size) {
            Ok(surface) => surface,
            Err(error) if self.failures >= MOST_FAILURES => return Err(error),
            Err(error) => {
                tracing::debug!("{error}");
                self.failures += 1;
                return Ok(None);
            }
        };
        self.failures = 0;
        let (output, still_fits) = match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(output) => (Some(output), true),
            CurrentSurfaceTexture::Suboptimal(output) => (Some(output), false),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => (None, true),
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => (None, false),
            CurrentSurfaceTexture::Lost => return Ok(None),
        };
        (self.surface, self.configured) = (Some(surface), still_fits.then_some(size));
        Ok(output)
    }

    /// Takes the surface, making or configuring it afresh if need be.
    fn prepare(
        &mut self,
        instance: &wgpu::Instance,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        size: [u32; 2],
    ) -> Result<wgpu::Surface<'static>, WindowError> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => instance.create_surface(self.window.clone()).map_err(|error| failure(&self.name, error))?,
        };
        if self.configured.take() == Some(size) {
            return Ok(surface);
        }
        let defaults = (surface.get_default_config(&gpu.adapter, size[0], size[1]))
            .ok_or_else(|| failure(&self.name, "the adapter cannot draw to its display"))?;
        let present_mode = wgpu::PresentMode::AutoVsync;
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        surface.configure(&gpu.device, &wgpu::SurfaceConfiguration { format, present_mode, ..defaults });
        pollster::block_on(scope.pop()).map_or(Ok(surface), |error| Err(failure(&self.name, error)))
    }
}

fn failure(name: &str, cause: impl ToString) -> WindowError {
    WindowError::Window { output: name.to_owned(), cause: cause.to_string() }
}
