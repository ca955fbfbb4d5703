use std::time::{Duration, Instant};

use glam::Vec2;
use protocol::{Ray, Snapshot};
use render::{Extras, Gpu, Painter, Quality, RenderError, describe_texture};
use venue::{Spanning, Venue};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::WindowError;
use super::letterbox::Letterbox;
use super::pane::Pane;
use super::placement::{monitors, place};
use super::rhythm::Rhythm;
use crate::{Content, Place, Projection, Showing, Target};

/// All the windows, on one device.
pub(super) struct Wall {
    /// The work of the last frame of the scene, until it is taken.
    pub drew: Option<Duration>,
    panes: Vec<Pane>,
    spanning: Option<Spanning>,
    projection: Projection,
    painter: Painter,
    letterbox: Option<Letterbox>,
    rhythm: Rhythm,
    format: wgpu::TextureFormat,
    /// Stands in for a window that is not ready, so that the others go on.
    spare: wgpu::Texture,
    instance: wgpu::Instance,
}

impl Wall {
    /// With it come notices of displays that are missing.
    pub fn open(
        events: &ActiveEventLoop,
        title: &str,
        venue: &Venue,
        quality: Option<Quality>,
    ) -> Result<(Self, Vec<String>), WindowError> {
        let (handles, monitors) = monitors(events);
        let (placements, notices) = place(&venue.outputs(), venue.spanning.as_ref(), &monitors);

        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let mut panes = Vec::new();
        for (index, placement) in placements.iter().enumerate() {
            let title = title_of(title, &placement.name, placements.len());
            let is_view = index < venue.views.len() && venue.spanning.is_none();
            let has_cursor = is_view || !placement.borderless || Place::of(venue) == Place::Desk;
            let filled = placement.fills.map(|monitor| handles[monitor].clone());
            panes.push(Pane::open(events, &instance, (title, placement), filled, has_cursor)?);
        }
        let first = panes.first().ok_or(RenderError::NoViews)?;
        let gpu = Gpu::open(&instance, first.surface.as_ref())?;
        let format = common_format(&gpu, &panes)?;
        if gpu.is_software() {
            tracing::warn!("there is no graphics card, so the picture is drawn in software, a few frames a second");
        }
        let refresh = first.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let rhythm = Rhythm::new(&gpu, quality, refresh);
        let spare =
            gpu.device.create_texture(&describe_texture([16, 16], format, 1, wgpu::TextureUsages::RENDER_ATTACHMENT));
        let (projection, spanning) = (Projection::new(&gpu, venue)?, venue.spanning.clone());
        let painter = Painter::new(gpu, rhythm.quality());
        let (drew, letterbox) = (None, None);
        Ok((Self { drew, panes, spanning, projection, painter, letterbox, rhythm, format, spare, instance }, notices))
    }

    pub fn pane(&self, id: WindowId) -> Option<&Pane> {
        self.panes.iter().find(|pane| pane.window.id() == id)
    }

    pub fn set_title(&self, title: &str) {
        self.panes.iter().for_each(|pane| pane.window.set_title(&title_of(title, &pane.name, self.panes.len())));
    }

    pub fn follow_mouse(&mut self, is_in_use: bool) {
        self.panes.iter_mut().for_each(|pane| pane.follow_mouse(is_in_use));
    }

    /// Its outputs must be the same.
    pub fn set_venue(&mut self, venue: &Venue) -> Result<(), WindowError> {
        Ok(self.projection.set_venue(&self.painter.gpu, venue)?)
    }

    /// Tells whether every window took the picture, and when the next may be drawn.
    pub fn draw(&mut self, content: &Content, extras: &Extras) -> Result<(bool, Instant), WindowError> {
        let (began, gpu) = (Instant::now(), self.painter.gpu.clone());
        let acquire = |pane: &mut Pane| pane.acquire(&self.instance, &gpu, self.format);
        let outputs: Vec<_> = self.panes.iter_mut().map(acquire).collect::<Result<_, _>>()?;
        let all_shown = outputs.iter().all(Option::is_some);
        if outputs.iter().any(Option::is_some) {
            let spare = self.spare.clone();
            let textures: Vec<_> =
                outputs.iter().map(|output| output.as_ref().map_or(&spare, |it| &it.texture)).collect();
            self.fill(&textures, content, extras, began)?;
        }
        // Only once all are drawn, so that they change together.
        outputs.into_iter().flatten().for_each(|output| gpu.queue.present(output));
        if gpu.is_software() { gpu.finish() } else { gpu.check() }?;
        Ok((all_shown, began + self.rhythm.interval(began.elapsed())))
    }

    fn fill(
        &mut self,
        textures: &[&wgpu::Texture],
        content: &Content,
        extras: &Extras,
        began: Instant,
    ) -> Result<(), WindowError> {
        let showing = match content {
            Content::Frame(frame) => Showing::Frame(frame),
            Content::Pattern(pattern) => Showing::Pattern(pattern),
            Content::Image(image) => {
                if self.letterbox.is_none() {
                    // The headset needs the memory that the scene has taken.
                    self.painter = Painter::new(self.painter.gpu.clone(), self.rhythm.quality());
                }
                let gpu = &self.painter.gpu;
                self.letterbox.get_or_insert_with(|| Letterbox::new(gpu, self.format)).draw(gpu, image, textures[0]);
                return Ok(());
            }
        };
        self.letterbox = None;
        let mut targets = Vec::new();
        for &texture in textures {
            let rectangles = self.rectangles([texture.width(), texture.height()]);
            targets.extend(rectangles.into_iter().map(|rectangle| Target { texture, rectangle }));
        }
        let tally = self.projection.draw(&mut self.painter, showing, &targets, extras)?;
        self.drew = Some(self.rhythm.observe(&tally, began.elapsed()));
        self.painter.set_quality(self.rhythm.quality());
        Ok(())
    }

    /// Where the outputs lie in a window of this size: left, top, width and height.
    fn rectangles(&self, [width, height]: [u32; 2]) -> Vec<[u32; 4]> {
        let Some(spanning) = &self.spanning else { return vec![[0, 0, width, height]] };
        let (across, down) = (|x: u32| x * width / spanning.width, |y: u32| y * height / spanning.height);
        let scaled =
            |&[left, top, wide, tall]: &[u32; 4]| [across(left), down(top), across(wide).max(1), down(tall).max(1)];
        spanning.rectangles.iter().map(scaled).collect()
    }

    /// In the room, through a window's pixel.
    pub fn ray_at(&self, id: WindowId, pixel: Vec2, snapshot: &Snapshot) -> Option<Ray> {
        let pane = self.panes.iter().position(|pane| pane.window.id() == id)?;
        let mut rectangles = self.rectangles(self.panes[pane].window.inner_size().into()).into_iter().enumerate();
        rectangles.find_map(|(index, [left, top, width, height])| {
            let place = (pixel - Vec2::new(left as f32, top as f32)) / Vec2::new(width as f32, height as f32);
            let is_inside = place.min_element() >= 0.0 && place.max_element() <= 1.0;
            // Either there is one window, or each has one output.
            is_inside.then(|| self.projection.ray_at(pane + index, place.into(), [width, height], snapshot))?
        })
    }
}

fn title_of(title: &str, window: &str, windows: usize) -> String {
    if windows > 1 { format!("{title}: {window}") } else { title.to_owned() }
}

fn common_format(gpu: &Gpu, panes: &[Pane]) -> Result<wgpu::TextureFormat, RenderError> {
    let surfaces = panes.iter().filter_map(|pane| pane.surface.as_ref());
    let offered: Vec<_> = surfaces.map(|surface| surface.get_capabilities(&gpu.adapter).formats).collect();
    [wgpu::TextureFormat::Bgra8UnormSrgb, wgpu::TextureFormat::Rgba8UnormSrgb]
        .into_iter()
        .find(|format| offered.iter().all(|formats| formats.contains(format)))
        .ok_or_else(|| RenderError::Device("the displays have no sRGB format in common".into()))
}
