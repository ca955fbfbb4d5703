use std::sync::{Mutex, MutexGuard, PoisonError};

use venue::View;

use crate::people::{Figure, Troupe};
use crate::{Camera, Canvas, Extras, Frame, Gpu, Image, Painter, Quality, RenderError, describe_texture, most_central};

/// Draws stills without a display, at the best quality. It keeps shaders and models, so keep it for later pictures.
pub struct Offscreen {
    painter: Mutex<Painter>,
}

impl Offscreen {
    pub fn new() -> Result<Self, RenderError> {
        let painter = Painter::new(Self::open_gpu()?, Quality::High);
        painter.gpu.check()?;
        Ok(Self { painter: Mutex::new(painter) })
    }

    /// A device that needs no display.
    pub fn open_gpu() -> Result<Gpu, RenderError> {
        Gpu::open(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    /// For drawing on canvases of one's own. [`Self::render`] waits while it is held.
    pub fn painter(&self) -> MutexGuard<'_, Painter> {
        self.painter.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The views side by side, in the order given, with black under any that is less tall than the rest.
    pub fn render(&self, frame: &Frame, views: &[View], captions: bool) -> Result<Image, RenderError> {
        self.render_figures(frame, Troupe::default().pose(frame), views, captions)
    }

    /// With no words. See [`crate::NEAR`] for the depths.
    pub(crate) fn render_with_depths(&self, frame: &Frame, camera: Camera) -> Result<(Image, Vec<f32>), RenderError> {
        let (mut painter, [width, height], cameras) = (self.painter(), camera.size, &[camera]);
        let (gpu, limit) = (painter.gpu.clone(), painter.gpu.largest_side());
        if width.max(height) > limit {
            return Err(RenderError::ViewSize { view: "survey".into(), width, height, limit });
        }
        let colour = &gpu.canvas_texture(cameras);
        let depth = describe_texture(camera.size, wgpu::TextureFormat::Depth32Float, 1, colour.usage());
        let depth = gpu.device.create_texture(&depth);
        painter.forget_motion();
        painter.paint(frame, &[Canvas { cameras, colour, depth: Some(&depth), words: false }], &Extras::default())?;
        Ok((gpu.read_back(colour)?, gpu.read_depths(&depth)?))
    }

    pub(crate) fn render_figures(
        &self,
        frame: &Frame,
        figures: Vec<Figure>,
        views: &[View],
        captions: bool,
    ) -> Result<Image, RenderError> {
        let mut painter = self.painter();
        let central = most_central(views).ok_or(RenderError::NoViews)?;
        let limit = painter.gpu.largest_side();
        let is_impossible = |view: &&View| view.width.min(view.height) == 0 || view.width.max(view.height) > limit;
        if let Some(&View { ref name, width, height, .. }) = views.iter().find(is_impossible) {
            return Err(RenderError::ViewSize { view: name.clone(), width, height, limit });
        }
        let prepare = |view: &View| {
            let cameras = [Camera::of_view(&frame.snapshot.viewpoint, view, [view.width, view.height])];
            (cameras, painter.gpu.canvas_texture(&cameras))
        };
        let prepared: Vec<_> = views.iter().map(prepare).collect();
        let canvases: Vec<_> = (prepared.iter().enumerate())
            .map(|(i, (cameras, colour))| Canvas { cameras, colour, depth: None, words: i == central })
            .collect();
        Canvas::check(&canvases)?;
        painter.motion.forget_screens();
        painter.paint_figures(frame, &figures, &canvases, &Extras { captions, ..Extras::default() })?;
        let images: Result<Vec<_>, _> = canvases.iter().map(|canvas| painter.gpu.read_back(canvas.colour)).collect();
        Ok(Image::side_by_side(&images?))
    }
}
