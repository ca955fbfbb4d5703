//! Draws everything solid but skinned people. One list a frame serves every view and shadow.

mod draw;
mod fixtures;
mod ground;
mod grove;
mod materials;
mod movement;
mod movers;
mod shapes;
mod solid;
mod store;

use std::sync::Arc;

use glam::Vec3;

use crate::layouts::Layouts;
use crate::light::as_room;
use crate::pen::Pen;
use crate::people::Figure;
use crate::program::{Coat, Program};
use crate::sight::Sight;
use crate::sprite::Sprite;
use crate::stream::Stream;
use crate::{Frame, Gpu};
pub(crate) use draw::{Draw, Instance};
use draw::{Gathering, rank};
use fixtures::Fixtures;
use movers::Movers;
pub(crate) use store::Corner;
use store::Store;

pub(crate) struct Scenery {
    store: Store,
    fixtures: Fixtures,
    instances: Stream,
    are_fixtures_uploaded: bool,
}

impl Scenery {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let store = Store::new(gpu, &layouts.material, Arc::default());
        let (fixtures, instances) =
            (Fixtures::new(Arc::default(), &store), Stream::new(gpu, wgpu::BufferUsages::VERTEX));
        Self { store, fixtures, instances, are_fixtures_uploaded: false }
    }

    /// True if the fixed scenery is not what it was.
    pub fn follow(&mut self, gpu: &Gpu, layouts: &Layouts, frame: &Frame) -> bool {
        let has_new_models = !Arc::ptr_eq(&self.store.source, &frame.models) && self.store.source != frame.models;
        if has_new_models {
            self.store = Store::new(gpu, &layouts.material, frame.models.clone());
            gpu.flush_uploads();
        }
        let known = &self.fixtures.stage;
        let is_new = has_new_models
            || !Arc::ptr_eq(known, &frame.stage)
                && (known.ground, &known.scenery) != (frame.stage.ground, &frame.stage.scenery);
        if is_new {
            (self.fixtures, self.are_fixtures_uploaded) = (Fixtures::new(frame.stage.clone(), &self.store), false);
        }
        (self.store.source, self.fixtures.stage) = (frame.models.clone(), frame.stage.clone());
        is_new
    }

    /// What is in sight or may cast a shadow into it, in the order of drawing.
    pub fn gather(
        &mut self,
        gpu: &Gpu,
        (frame, figures): (&Frame, &[Figure]),
        (sight, sun): (&Sight, Vec3),
        contacts: &mut Vec<Sprite>,
    ) -> Vec<Draw> {
        let (store, fixtures) = (&self.store, &self.fixtures);
        let mut gathering = Gathering { sight, sun, draws: Vec::with_capacity(1024) };
        fixtures.gather(store, &mut gathering, |_| true);
        let mut movers = Movers { store, fixtures, gathering: &mut gathering, instances: Vec::new(), contacts };
        movers.gather(frame, figures);

        let [fixed, moving] = [&fixtures.instances, &movers.instances].map(|instances| bytemuck::cast_slice(instances));
        if self.instances.reserve(gpu, fixed.len() + moving.len()) || !self.are_fixtures_uploaded {
            gpu.queue.write_buffer(&self.instances.buffer, 0, fixed);
            self.are_fixtures_uploaded = true;
        }
        gpu.queue.write_buffer(&self.instances.buffer, fixed.len() as u64, moving);
        gathering.sorted()
    }

    /// Only what never moves, and no rooms, whose ceilings would hide all that stands under them.
    pub fn gather_occluders(&self, sight: &Sight) -> Vec<Draw> {
        let mut gathering = Gathering { sight, sun: Vec3::Y, draws: Vec::new() };
        let pieces = &self.fixtures.stage.pieces;
        self.fixtures.gather(&self.store, &mut gathering, |id| pieces.get(id).and_then(as_room).is_none());
        gathering.sorted()
    }

    /// For programs that need a material bound, and do not read it.
    pub fn any_material(&self) -> &wgpu::BindGroup {
        &self.store.materials[0]
    }

    pub fn draw<'a>(&self, pen: &mut Pen, draws: impl Iterator<Item = &'a Draw>) {
        self.draw_with(pen, draws, |draw| match draw.dress.rank {
            rank::OPENING => (Program::Opening, false),
            _ => (Program::Scenery(draw.dress.surface), true),
        });
    }

    /// Depths alone.
    pub fn cast<'a>(&self, pen: &mut Pen, draws: impl Iterator<Item = &'a Draw>) {
        self.draw_with(pen, draws, |draw| {
            let is_cutout = draw.dress.surface.coat == Coat::Cutout;
            (Program::SceneryCaster { is_cutout }, is_cutout)
        });
    }

    /// `way` gives a draw's program, and whether that needs its material.
    fn draw_with<'a>(
        &self,
        pen: &mut Pen,
        draws: impl Iterator<Item = &'a Draw>,
        way: impl Fn(&Draw) -> (Program, bool),
    ) {
        let (mut draws, mut bound) = (draws.peekable(), None);
        if draws.peek().is_some() {
            pen.pass.set_vertex_buffer(0, self.store.corners.slice(..));
            pen.pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
            pen.pass.set_index_buffer(self.store.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        while let Some(draw) = draws.next() {
            let mut instances = draw.instances.clone();
            let is_alike = |next: &Draw| next.indices == draw.indices && next.dress == draw.dress;
            while let Some(next) = draws.next_if(|next| next.instances.start == instances.end && is_alike(next)) {
                instances.end = next.instances.end;
            }
            let (program, needs_material) = way(draw);
            pen.take_up(program);
            if needs_material && bound.replace(draw.dress.material) != Some(draw.dress.material) {
                pen.pass.set_bind_group(1, &self.store.materials[usize::from(draw.dress.material)], &[]);
            }
            pen.draw_indexed(draw.indices.clone(), instances);
        }
    }
}
