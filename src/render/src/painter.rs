use std::time::Instant;

use crate::overlay::Wording;
use crate::people::{Figure, Troupe};
use crate::renderer::Renderer;
use crate::scene::Scene;
use crate::target::Target;
use crate::{Canvas, Extras, Frame, Gpu, Quality, RenderError, Tally};

/// Draws frames on one device. It keeps people's movement, and all that it has uploaded, from one to the next.
pub struct Painter {
    pub gpu: Gpu,
    quality: Quality,
    troupe: Troupe,
    renderers: Vec<Renderer>,
}

impl Painter {
    pub fn new(gpu: Gpu, quality: Quality) -> Self {
        Self { gpu, quality, troupe: Troupe::default(), renderers: Vec::new() }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn set_quality(&mut self, quality: Quality) {
        self.quality = quality;
    }

    /// The next frame is posed afresh, as a still.
    pub fn forget_motion(&mut self) {
        self.troupe = Troupe::default();
    }

    /// Poses people, does once the work that canvases share, and draws them all. It does not wait for the device.
    pub fn paint(&mut self, frame: &Frame, canvases: &[Canvas], extras: &Extras) -> Result<Tally, RenderError> {
        let began = Instant::now();
        let figures = self.troupe.pose(frame);
        let tally = self.paint_figures(frame, figures, canvases, extras)?;
        Ok(Tally { cpu: began.elapsed(), ..tally })
    }

    pub(crate) fn paint_figures(
        &mut self,
        frame: &Frame,
        figures: Vec<Figure>,
        canvases: &[Canvas],
        extras: &Extras,
    ) -> Result<Tally, RenderError> {
        let scene = Scene::new(frame, figures);
        let samples = if self.quality == Quality::Lowest { 1 } else { 4 };
        for canvas in canvases {
            let format = canvas.colour.format();
            let known = self.renderers.iter().position(|it| (it.format, it.samples) == (format, samples));
            let renderer = match known {
                Some(index) => &mut self.renderers[index],
                None => self.renderers.push_mut(Renderer::new(self.gpu.clone(), format, samples)),
            };
            renderer.prepare(&frame.stage, &scene, canvas.cameras);
            for (camera, base_array_layer) in canvas.cameras.iter().zip(0..) {
                let mut target = Target::new(renderer, [canvas.colour.width(), canvas.colour.height()]);
                target.size = camera.size;
                if canvas.words {
                    target.write(renderer, Wording::of(frame, extras.captions));
                }
                let output = canvas.colour.create_view(&wgpu::TextureViewDescriptor {
                    dimension: Some(wgpu::TextureViewDimension::D2),
                    base_array_layer,
                    array_layer_count: Some(1),
                    ..Default::default()
                });
                renderer.draw(&frame.stage, &scene, camera, &target, &output);
            }
        }
        self.gpu.check().map(|()| Tally::default())
    }
}
