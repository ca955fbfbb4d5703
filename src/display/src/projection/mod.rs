//! From a frame to what each of a venue's outputs shows.
//!
//! The world is painted flat from the eye, in linear light. One pass for each output then warps it, blends it,
//! and turns it into that projector's signal.

mod beams;
mod framing;
mod marks;
mod outlet;
mod pattern;
mod photograph;
mod pipelines;
mod words;

use glam::{Vec2, Vec3};
use protocol::{Pose, Ray, Snapshot};
use render::{Camera, Canvas, Extras, Frame, Gpu, Painter, RenderError, Tally, most_central};
use venue::{Venue, line_of_sight};

use beams::Beams;
use outlet::Outlet;
pub use pattern::Pattern;
pub use photograph::photograph;
use pipelines::Pipelines;

#[derive(Debug, thiserror::Error)]
pub enum ProjectionError {
    #[error(transparent)]
    Render(#[from] RenderError),
    /// A mesh or map that the venue names.
    #[error("{0}")]
    File(String),
    #[error("the venue has {outputs} outputs, but there are {targets} places to draw them")]
    Targets { outputs: usize, targets: usize },
}

#[derive(Clone, Copy)]
pub enum Showing<'a> {
    Frame(&'a Frame),
    Pattern(&'a Pattern),
}

/// Where one output is drawn. Several may share a texture, of which all the rest is made black.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// With 8 or 10 bits for each colour, sRGB or not, and the usage `RENDER_ATTACHMENT`.
    pub texture: &'a wgpu::Texture,
    /// Left, top, width and height. At another size than the output's, a projector's picture is stretched.
    pub rectangle: [u32; 4],
}

impl<'a> Target<'a> {
    pub fn whole(texture: &'a wgpu::Texture) -> Self {
        Self { texture, rectangle: [0, 0, texture.width(), texture.height()] }
    }

    fn size(&self) -> [u32; 2] {
        [self.rectangle[2], self.rectangle[3]]
    }

    fn can_be_painted_on(&self) -> bool {
        self.rectangle == Self::whole(self.texture).rectangle && self.texture.format().has_srgb_suffix()
    }
}

pub struct Projection {
    venue: Venue,
    outlets: Vec<Outlet>,
    beams: Beams,
    /// Where captions hang in the room, and how wide, if there are projectors.
    words: Option<(Pose, f32)>,
    screen_edges: Option<[f32; 2]>,
    pipelines: Pipelines,
}

impl Projection {
    pub fn new(gpu: &Gpu, venue: &Venue) -> Result<Self, ProjectionError> {
        Self::build(gpu, venue, &[], Pipelines::new(gpu))
    }

    /// For changes while the picture is up. Meshes and maps are read again only if their names have changed.
    /// If it fails, the venue stays as it was.
    pub fn set_venue(&mut self, gpu: &Gpu, venue: &Venue) -> Result<(), ProjectionError> {
        let earlier = if venue.folder == self.venue.folder { &self.outlets[..] } else { &[] };
        *self = Self::build(gpu, venue, earlier, self.pipelines.clone())?;
        Ok(())
    }

    fn build(gpu: &Gpu, venue: &Venue, earlier: &[Outlet], pipelines: Pipelines) -> Result<Self, ProjectionError> {
        let levels = venue.levels();
        let outlet = |(index, projector)| Outlet::new(gpu, venue, levels, index, projector, earlier.get(index));
        let outlets: Vec<_> = venue.as_projectors().into_iter().enumerate().map(outlet).collect::<Result<_, _>>()?;
        let beams = Beams::new(gpu, venue);
        gpu.check()?;
        Ok(Self {
            words: words::panel(venue, &outlets[venue.views.len()..]),
            screen_edges: words::screen_edges(venue, &outlets[venue.views.len()..]),
            venue: venue.clone(),
            outlets,
            beams,
            pipelines,
        })
    }

    /// Draws every output from the same moment. The targets are in the order of [`Venue::outputs`].
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        showing: Showing,
        targets: &[Target],
        extras: &Extras,
    ) -> Result<Tally, ProjectionError> {
        if targets.len() != self.outlets.len() {
            return Err(ProjectionError::Targets { outputs: self.outlets.len(), targets: targets.len() });
        }
        let tally = match showing {
            Showing::Frame(frame) => self.paint(painter, frame, targets, extras)?,
            Showing::Pattern(_) => Tally::default(),
        };
        let gpu = &painter.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for (index, (outlet, target)) in self.outlets.iter().zip(targets).enumerate() {
            if matches!(showing, Showing::Frame(_)) && index < self.venue.views.len() && target.can_be_painted_on() {
                continue;
            }
            let is_first = targets[..index].iter().all(|earlier| earlier.texture != target.texture);
            let mut pass = pipelines::begin_pass(&mut encoder, target, is_first);
            outlet.draw(gpu, &mut pass, &mut self.pipelines, &self.beams, showing, target);
        }
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        Ok(tally)
    }

    fn paint(
        &mut self,
        painter: &mut Painter,
        frame: &Frame,
        targets: &[Target],
        extras: &Extras,
    ) -> Result<Tally, RenderError> {
        let (viewpoint, eye) = (frame.snapshot.viewpoint, self.eye(&frame.snapshot));
        let mut room = viewpoint.room();
        if frame.snapshot.seated {
            room.position.y = viewpoint.position.y - eye.y;
        }
        let words_in_world = extras.words_in_world.or(self.words.map(|(pose, width)| (room.place(pose), width)));
        let central = most_central(&self.venue.views).filter(|_| words_in_world.is_none());

        let mut jobs = Vec::new();
        for (index, (outlet, target)) in self.outlets.iter_mut().zip(targets).enumerate() {
            if let Some(view) = self.venue.views.get(index) {
                let colour = match target.can_be_painted_on() {
                    true => target.texture,
                    false => outlet.frame_unwarped(&painter.gpu, target.size()),
                };
                jobs.push(([Camera::of_view(&viewpoint, view, target.size())], colour, central == Some(index)));
                continue;
            }
            for (camera, colour) in outlet.frame_from(&painter.gpu, eye, target.size()) {
                jobs.push(([Camera { pose: room.place(camera.pose), ..*camera }], colour, false));
            }
        }
        let canvases: Vec<_> = jobs
            .iter()
            .map(|(cameras, colour, words)| Canvas { cameras, colour, depth: None, words: *words })
            .collect();
        if canvases.is_empty() {
            return Ok(Tally::default());
        }
        painter.paint(frame, &canvases, &Extras { words_in_world, screen_edges: self.screen_edges, ..extras.clone() })
    }

    /// In the room's frame: from the eye through what an output shows at a place, which runs from 0 to 1 from its
    /// top left. `size` is that of its target. There is none where the picture misses the screen.
    pub fn ray_at(&self, output: usize, place: [f32; 2], size: [u32; 2], snapshot: &Snapshot) -> Option<Ray> {
        if let Some(view) = self.venue.views.get(output) {
            let (room, camera) = (snapshot.viewpoint.room(), Camera::of_view(&snapshot.viewpoint, view, size));
            let along = room.turn.inverse() * framing::direction_at(&camera, place.into());
            return Some(Ray { from: Vec3::Y * camera.pose.position.y, along: along.normalize() });
        }
        let (from, shows) = (self.eye(snapshot), self.outlets.get(output)?.warp.shows_at(Vec2::from(place))?);
        Some(Ray { from, along: line_of_sight(from, shows).try_normalize()? })
    }

    fn eye(&self, snapshot: &Snapshot) -> Vec3 {
        let eye = self.venue.eye;
        let tracked = snapshot.tracked_head.filter(|head| eye.tracked && head.position.is_finite());
        tracked.map_or(eye.position, |head| head.position.with_y(head.position.y.max(2.0 * render::NEAR)))
    }
}
