use crate::compositor::{Compositor, Layers};
use crate::headroom::corners_to_keep_clear;
use crate::layouts::Layouts;
use crate::overlay::Wording;
use crate::panels::{Pages, Placed};
use crate::people::{Figure, Troupe};
use crate::pipelines::Pipelines;
use crate::scene::{Recorder, Scene};
use crate::screens::{self, Filming, Screen};
use crate::sight::Sight;
use crate::sprite::Sprite;
use crate::stopwatch::{Stopwatch, thread_time};
use crate::television::{Television, camera_of};
use crate::uniforms::Uniforms;
use crate::veil::Veil;
use crate::{Camera, Canvas, Extras, Frame, Gpu, Quality, RenderError, Tally};

/// Draws frames on one device. It keeps people's movement, and all that it has uploaded, from one to the next.
pub struct Painter {
    pub gpu: Gpu,
    /// Detail is chosen as if the cameras had this many times their pixels each way.
    pub magnification: f32,
    /// Whether two eyes are drawn in one pass. It starts true if the device can do that.
    pub multiview: bool,
    /// One painter can draw several films by turns, if each brings its own.
    pub motion: Motion,
    quality: Quality,
    layouts: Layouts,
    pipelines: Pipelines,
    uniforms: Uniforms,
    scene: Scene,
    compositor: Compositor,
    pages: Pages,
    veil: Veil,
    television: Option<Television>,
    stopwatch: Option<Stopwatch>,
}

/// People's movement and the pictures on screens, as they carry over from one frame to the next.
#[derive(Default)]
pub struct Motion {
    troupe: Troupe,
    /// Of the broadcast, in the last frame.
    shot: Option<u32>,
    screens: Vec<Screen>,
}

impl Motion {
    pub(crate) fn forget_screens(&mut self) {
        self.screens.clear();
    }
}

/// What one set of canvases shows.
enum Subject<'a> {
    /// With the screens that stand in it.
    World(&'a [Figure], Vec<Placed>),
    /// The world, for the television or a screen.
    Footage(&'a [Figure]),
    Television,
}

impl Painter {
    pub fn new(gpu: Gpu, quality: Quality) -> Self {
        let (layouts, settings) = (Layouts::new(&gpu.device), quality.settings());
        Self {
            magnification: 1.0,
            multiview: gpu.has_multiview() && !gpu.muddles_layers(),
            quality,
            motion: Motion::default(),
            pipelines: Pipelines::new(&gpu, &layouts),
            uniforms: Uniforms::new(&gpu, &layouts.frame, settings.anisotropy),
            scene: Scene::new(&gpu, &layouts, settings),
            compositor: Compositor::new(&gpu, &layouts),
            pages: Pages::default(),
            veil: Veil::new(&gpu, &layouts),
            television: None,
            stopwatch: Stopwatch::new(&gpu),
            layouts,
            gpu,
        }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// The first frame at each quality is slow, since it compiles shaders.
    pub fn set_quality(&mut self, quality: Quality) {
        if std::mem::replace(&mut self.quality, quality) != quality {
            self.uniforms = Uniforms::new(&self.gpu, &self.layouts.frame, quality.settings().anisotropy);
            self.scene.relight(&self.gpu, &self.layouts, quality.settings());
        }
    }

    /// The next frame is posed afresh, as a still.
    pub fn forget_motion(&mut self) {
        self.motion.troupe = Troupe::default();
        self.motion.forget_screens();
    }

    /// Poses people, does once the work that canvases share, and draws them all. It does not wait for the device.
    /// Shadows and levels of detail are centred between the first canvas's cameras.
    pub fn paint(&mut self, frame: &Frame, canvases: &[Canvas], extras: &Extras) -> Result<Tally, RenderError> {
        let began = thread_time();
        let shot = frame.snapshot.broadcast.as_ref().map(|broadcast| broadcast.shot);
        if std::mem::replace(&mut self.motion.shot, shot) != shot {
            self.forget_motion();
        }
        Canvas::check(canvases)?;
        let figures = match shot {
            Some(_) => self.motion.troupe.pose(frame),
            None => self
                .motion
                .troupe
                .pose_for(frame, &Sight::new(canvases, self.magnification, self.quality.settings().detail)),
        };
        let tally = self.paint_figures(frame, &figures, canvases, extras)?;
        Ok(Tally { cpu: thread_time().saturating_sub(began), ..tally })
    }

    /// The canvases have been checked.
    pub(crate) fn paint_figures(
        &mut self,
        frame: &Frame,
        figures: &[Figure],
        canvases: &[Canvas],
        extras: &Extras,
    ) -> Result<Tally, RenderError> {
        let mut tally = Tally::default();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        // This brings in the time of an earlier frame. A failure shows in the check below.
        _ = self.gpu.device.poll(wgpu::PollType::Poll);
        self.stopwatch.iter_mut().for_each(|stopwatch| stopwatch.start(&self.gpu, &mut encoder));
        let mut keeps_a_view = false;
        let subject = if let Some(broadcast) = &frame.snapshot.broadcast {
            let (size, format) = (Television::size_for(canvases), canvases[0].colour.format());
            let kept = self.television.take().filter(|it| it.is_for(size, format));
            let television = kept.unwrap_or_else(|| Television::new(&self.gpu, &self.layouts, size, format));
            let footage = Canvas {
                cameras: &[camera_of(broadcast, size)],
                colour: &television.texture,
                depth: None,
                words: true,
            };
            let wording = Wording::on_television(frame, extras);
            self.film(&mut encoder, &mut tally, (frame, figures), footage, &wording);
            self.television = Some(television);
            Subject::Television
        } else {
            let (panels, filmings) = self.light_screens(frame, canvases);
            for filming in filmings {
                keeps_a_view |= matches!(filming, Filming::Kept);
                let Filming::Wanted(camera, colour) = filming else { continue };
                let footage = Canvas { cameras: &[camera], colour: &colour, depth: None, words: false };
                self.scene.swap_light(&self.gpu, &self.layouts, self.quality);
                self.film(&mut encoder, &mut tally, (frame, figures), footage, &Wording::default());
                self.scene.swap_light(&self.gpu, &self.layouts, self.quality);
            }
            Subject::World(figures, panels)
        };
        let veils = [frame.snapshot.dressing.darkness, frame.calm];
        self.record(&mut encoder, &mut tally, (frame, subject), canvases, (&Wording::of(frame, extras), extras, veils));
        self.stopwatch.iter_mut().for_each(|stopwatch| stopwatch.stop(&mut encoder));
        self.submit(encoder);
        // A view that was kept needs its target again in a moment.
        if !keeps_a_view {
            self.compositor.sweep();
        }
        self.pages.sweep();
        self.gpu.check()?;
        Ok(Tally { gpu: self.stopwatch.as_ref().and_then(|stopwatch| stopwatch.latest), ..tally })
    }

    fn light_screens(&mut self, frame: &Frame, canvases: &[Canvas]) -> (Vec<Placed>, Vec<Filming>) {
        let (mut panels, snapshot) = (Vec::new(), &frame.snapshot);
        self.motion.screens.resize_with(screens::lit(snapshot).count(), Screen::default);
        let sight = Sight::new(canvases, self.magnification, self.quality.settings().detail);
        let finest = canvases.iter().flat_map(|it| it.cameras).map(Camera::pixels_per_radian).fold(0.0, f32::max);
        let device = (&self.gpu, &self.layouts, canvases[0].colour.format());
        let shown = self.motion.screens.iter_mut().zip(screens::lit(snapshot));
        let filmings = shown
            .map(|(screen, state)| screen.show(device, (state, snapshot.t), (&sight, finest), &mut panels))
            .collect();
        (panels, filmings)
    }

    /// It is submitted at once, since the next view reuses the same buffers.
    fn film(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        tally: &mut Tally,
        (frame, figures): (&Frame, &[Figure]),
        canvas: Canvas,
        wording: &Wording,
    ) {
        self.record(
            encoder,
            tally,
            (frame, Subject::Footage(figures)),
            &[canvas],
            (wording, &Extras::default(), [0.0; 2]),
        );
        self.submit(std::mem::replace(encoder, self.gpu.device.create_command_encoder(&Default::default())));
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        tally: &mut Tally,
        (frame, subject): (&Frame, Subject),
        canvases: &[Canvas],
        (wording, extras, veils): (&Wording, &Extras, [f32; 2]),
    ) {
        let (gpu, layouts, settings, snapshot) = (&self.gpu, &self.layouts, self.quality.settings(), &frame.snapshot);
        let sight = Sight::new(canvases, self.magnification, settings.detail);
        let mut recorder = Recorder {
            encoder,
            pipelines: &mut self.pipelines,
            uniforms: &mut self.uniforms,
            tally,
            quality: self.quality,
            multiview: self.multiview,
        };
        let mut layers = Layers::default();
        if let Subject::World(figures, _) | Subject::Footage(figures) = subject {
            [layers.marks, layers.puffs] = self.scene.prepare((gpu, layouts), (frame, figures), &sight, &mut recorder);
            layers.scene = Some(&self.scene);
        } else if let Some(television) = &self.television {
            let (screen, surround) = television.shown(&snapshot.viewpoint, canvases, extras.screen_edges);
            (layers.screens, layers.marks) = (vec![screen], surround);
        }
        let mut clear = Vec::new();
        if let Subject::World(_, screens) = subject {
            clear = corners_to_keep_clear(&frame.stage, sight.head);
            let ring = |place| Sprite::pointing_out(&frame.stage, place, sight.head);
            layers.marks.extend(snapshot.pointed_at.into_iter().flat_map(ring));
            layers.marks.extend(extras.aids.iter().map(|aid| Sprite::of_aid(aid, sight.head)));
            layers.screens = screens;
        }
        for canvas in canvases {
            let mut panels = self.veil.panels(veils, sight.head);
            panels.extend(match extras.words_in_world {
                Some(place) => self.pages.in_world((gpu, layouts), wording, place, (sight.head, &clear)),
                None if canvas.words => self.pages.flat((gpu, layouts), wording, &canvas.cameras[0], &clear),
                None => Vec::new(),
            });
            layers.words.push(panels);
        }
        self.compositor.draw(&mut recorder, canvases, &layers, &sight);
    }

    fn submit(&mut self, encoder: wgpu::CommandEncoder) {
        self.uniforms.flush(&self.gpu);
        self.gpu.queue.submit([encoder.finish()]);
    }
}
