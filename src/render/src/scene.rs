//! The work that all of a frame's views share: choosing what to draw, skinning, shadows and occlusion.

use glam::Vec3;

use crate::effects::Effects;
use crate::layouts::Layouts;
use crate::light::{Cascades, Indoors, Light, OCCLUSION_SIDE, Occlusion};
use crate::pen::{Pen, begin_map};
use crate::people::{Figure, People};
use crate::pipelines::{Output, Pipelines};
use crate::program::Program;
use crate::quality::Settings;
use crate::scenery::{Draw, Scenery};
use crate::sight::{Frustum, Sight, is_in_any};
use crate::sprite::Sprite;
use crate::uniforms::{Uniforms, View, World};
use crate::{Frame, Gpu, Quality, Tally};

/// Smaller things than this hide too little of the sky to be in the map of occlusion.
const SMALLEST_OCCLUDER_RADIUS: f32 = 0.4;

/// What passes are recorded with.
pub(crate) struct Recorder<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub pipelines: &'a mut Pipelines,
    pub uniforms: &'a mut Uniforms,
    pub tally: &'a mut Tally,
    pub quality: Quality,
    pub multiview: bool,
}

impl Recorder<'_> {
    fn map(&mut self, depths: &wgpu::TextureView, view: View) -> Pen<'_> {
        let mut pen = Pen::new(
            begin_map(self.encoder, depths),
            self.pipelines.family(Output { quality: self.quality, ..Output::MAP }),
            self.tally,
        );
        self.uniforms.bind(&mut pen.pass, view);
        pen
    }
}

/// The world on the device.
pub(crate) struct Scene {
    light: Light,
    /// The other, while one of the trainee's and a screen's is in use. Each keeps its maps about its own camera.
    spare_light: Option<Light>,
    rooms: Vec<Indoors>,
    scenery: Scenery,
    people: People,
    draws: Vec<Draw>,
}

impl Scene {
    pub fn new(gpu: &Gpu, layouts: &Layouts, settings: &'static Settings) -> Self {
        let light = Light::new(gpu, layouts, settings);
        Self {
            light,
            spare_light: None,
            rooms: Vec::new(),
            scenery: Scenery::new(gpu, layouts),
            people: People::new(gpu, layouts),
            draws: Vec::new(),
        }
    }

    pub fn relight(&mut self, gpu: &Gpu, layouts: &Layouts, settings: &'static Settings) {
        (self.light, self.spare_light) = (Light::new(gpu, layouts, settings), None);
    }

    /// Changes to the light of screens' views, which has small maps, or back again.
    pub fn swap_light(&mut self, gpu: &Gpu, layouts: &Layouts, quality: Quality) {
        let spare =
            self.spare_light.get_or_insert_with(|| Light::new(gpu, layouts, quality.min(Quality::Low).settings()));
        std::mem::swap(&mut self.light, spare);
    }

    /// Gives the marks on the ground, and the puffs.
    pub fn prepare(
        &mut self,
        (gpu, layouts): (&Gpu, &Layouts),
        (frame, figures): (&Frame, &[Figure]),
        sight: &Sight,
        recorder: &mut Recorder,
    ) -> [Vec<Sprite>; 2] {
        let settings = self.light.settings;
        self.light.follow(gpu, &frame.stage);
        if self.scenery.follow(gpu, layouts, frame) {
            self.spare_light.iter_mut().chain([&mut self.light]).for_each(|light| light.occlusion.middle = None);
            self.rooms = Indoors::all_on(&frame.stage);
        }
        let (sun, wind) = (self.light.daylight.sun, frame.stage.weather.wind);
        let Effects { puffs, shadows: mut marks, downwash, flash } =
            Effects::new(&frame.snapshot, wind, (sight, sun), settings.puff_thinning);
        marks.extend(figures.iter().filter(|figure| sight.sees(figure.ball())).flat_map(Figure::contacts));
        marks.extend(figures.iter().filter_map(|figure| figure.highlights(&frame.snapshot, sight.head)).flatten());
        self.draws = self.scenery.gather(gpu, (frame, figures), (sight, sun), &mut marks);
        self.people.prepare(gpu, layouts, (&frame.snapshot, figures), (sight, sun), settings.halves_far_people);
        self.people.skin(recorder.encoder);

        let middle = Occlusion::middle_for(sight.head);
        if settings.occlusion_side.is_some() && self.light.occlusion.middle.replace(middle) != Some(middle) {
            self.map_occlusion(middle, recorder);
        }
        let cascades = Cascades::new(sight.head, sun, settings.shadow_reaches, settings.shadow_side);
        self.map_shadows(&cascades, sight, recorder);
        let (wind, occlusion) = (wind.extend(frame.snapshot.t.seconds() as f32), self.light.occlusion.placing());
        let (day, indoors) = (self.light.daylight, Indoors::nearest(&self.rooms, sight.head));
        recorder.uniforms.set_world(gpu, &World { day, cascades, wind, downwash, flash, occlusion, indoors });
        [marks, puffs]
    }

    /// It is seen from the map's middle and not from the head, so that it is the same whenever it is made.
    fn map_occlusion(&mut self, middle: Vec3, recorder: &mut Recorder) {
        let clip_from_world = Occlusion::clip_from_world(middle);
        let frusta = vec![Frustum::new(clip_from_world)];
        let sight =
            Sight { head: middle, pixels_per_radian: 2.0 * OCCLUSION_SIDE, reach: 0.6, least_radians: 0.0, frusta };
        let mut draws = self.scenery.gather_occluders(&sight);
        draws.retain(|draw| draw.casts_shadow() && draw.radius_of_each > SMALLEST_OCCLUDER_RADIUS);
        self.light.occlusion.is_used = !draws.is_empty();
        if self.light.occlusion.is_used {
            let view = View::of_map(clip_from_world, sight.head, sight.reach).without_wind();
            self.scenery.cast(&mut recorder.map(&self.light.occlusion.heights, view), draws.iter());
            self.light.occlusion.spread(recorder.encoder, recorder.pipelines, recorder.tally);
        }
    }

    fn map_shadows(&self, cascades: &Cascades, sight: &Sight, recorder: &mut Recorder) {
        let casters = self.draws.iter().filter(|draw| draw.casts_shadow());
        let casters: Vec<_> = casters.map(|draw| (draw, cascades.needing(draw.ball, draw.radius_of_each))).collect();
        for (cascade, depths) in self.light.shadow_maps.iter().enumerate() {
            let is_in = |bits: u8| bits >> cascade & 1 == 1;
            let mut pen =
                recorder.map(depths, View::of_map(cascades.clip_from_world(cascade), sight.head, sight.reach));
            self.people.cast(&mut pen, |ball| is_in(cascades.needing(ball, ball.w)));
            self.scenery.cast(&mut pen, casters.iter().filter(|(_, bits)| is_in(*bits)).map(|(draw, _)| *draw));
        }
    }

    pub fn bind(&self, pen: &mut Pen) {
        pen.pass.set_bind_group(1, self.scenery.any_material(), &[]);
        pen.pass.set_bind_group(2, &self.light.bindings, &[]);
    }

    /// The sky comes last, so that it is worked out only where it shows.
    pub fn draw_solid(&self, pen: &mut Pen, frusta: &[Frustum]) {
        self.people.draw(pen, frusta);
        self.scenery.draw(pen, self.draws.iter().filter(|draw| !draw.is_clear() && is_in_any(frusta, draw.ball)));
        pen.draw(Program::Sky, 3, 0..1);
    }

    pub fn draw_clear(&self, pen: &mut Pen, frusta: &[Frustum]) {
        self.scenery.draw(pen, self.draws.iter().filter(|draw| draw.is_clear() && is_in_any(frusta, draw.ball)));
    }
}
