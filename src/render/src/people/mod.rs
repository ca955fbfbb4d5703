//! Draws skinned people. [`People::skin`] poses their vertices once a frame, and every view and shadow then reads them.

mod figure;
mod model;
mod skin;
mod troupe;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use protocol::{Id, Snapshot};

use crate::Gpu;
use crate::highlight::highlight_of;
use crate::layouts::Layouts;
use crate::pen::Pen;
use crate::program::Program;
use crate::sight::{Frustum, Sight, is_in_any};
use crate::stream::Stream;
pub(crate) use figure::Figure;
use model::Model;
use skin::{Bones, Skin};
pub(crate) use skin::{POSED_BYTES, Person};
pub(crate) use troupe::Troupe;

pub(crate) struct People {
    skinning: wgpu::ComputePipeline,
    models: Vec<Arc<Model>>,
    /// Each with the serial of the figure that it holds.
    skins: BTreeMap<Id, (Arc<Skin>, u64)>,
    /// Those that this frame poses anew, in the order of their bones.
    stale: Vec<Arc<Skin>>,
    bones: Stream,
    persons: Stream,
    /// Those whom this frame needs, the nearest first, each with the ball that holds them.
    posed: Vec<(Arc<Skin>, Vec4)>,
}

impl People {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let bind_group_layouts = &[Some(&layouts.skinning)];
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
        let skinning = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("skinning"),
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            module: &gpu.device.create_shader_module(wgpu::include_wgsl!("../shaders/skinning.wgsl")),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let [bones, persons] = [wgpu::BufferUsages::UNIFORM, wgpu::BufferUsages::VERTEX].map(|it| Stream::new(gpu, it));
        Self {
            skinning,
            models: Vec::new(),
            skins: BTreeMap::new(),
            stale: Vec::new(),
            bones,
            persons,
            posed: Vec::new(),
        }
    }

    /// Picks those who are in sight or may cast a shadow into it, and uploads their poses.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        (snapshot, figures): (&Snapshot, &[Figure]),
        (sight, sun): (&Sight, Vec3),
        halves_far_people: bool,
    ) {
        self.posed.clear();
        if self.bones.reserve(gpu, figures.len() * size_of::<Bones>()) {
            self.skins.clear();
        }
        if self.skins.len() > figures.len() {
            self.skins.retain(|id, _| figures.iter().any(|figure| figure.id == *id));
        }
        self.models.retain(|model| Arc::strong_count(&model.character) > 1);
        let range = |figure: &Figure| sight.head.distance_squared(figure.centre);
        let mut needed: Vec<_> = figures.iter().filter(|figure| sight.sees_with_shadow(figure.ball(), sun)).collect();
        needed.sort_by(|a, b| range(a).total_cmp(&range(b)));
        let mut bones = Vec::with_capacity(needed.len());
        for figure in &needed {
            let level = figure.level(sight);
            let (skin, is_stale) = self.skin_for(gpu, layouts, figure, level, halves_far_people && level > 0);
            if is_stale {
                bones.push(Bones::of(figure));
                self.stale.push(skin.clone());
            }
            self.posed.push((skin, figure.ball()));
        }
        self.bones.write(gpu, &bones);
        let persons = needed.iter().map(|figure| Person::of(figure, highlight_of(&figure.id, snapshot)));
        self.persons.write(gpu, &persons.collect::<Vec<_>>());
    }

    /// With whether it needs skinning.
    fn skin_for(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        figure: &Figure,
        level: usize,
        may_halve: bool,
    ) -> (Arc<Skin>, bool) {
        let serves = |model: &Model| model.character == figure.character && (may_halve || !model.is_halved);
        let fits = |skin: &Skin| skin.level == level && serves(&skin.model);
        if let Some((skin, serial)) = self.skins.get_mut(&figure.id).filter(|(skin, _)| fits(skin)) {
            return (skin.clone(), std::mem::replace(serial, figure.serial) != figure.serial);
        }
        let known = self.models.iter().find(|model| serves(model)).cloned();
        let model = known.unwrap_or_else(|| {
            // Two models of one character would keep each other here for ever.
            self.models.retain(|model| model.character != figure.character);
            self.models.push_mut(Arc::new(Model::new(gpu, layouts, figure.character.clone(), may_halve))).clone()
        });
        let skin = Arc::new(Skin::new(gpu, layouts, &self.bones.buffer, model, level));
        self.skins.insert(figure.id.clone(), (skin.clone(), figure.serial));
        (skin, true)
    }

    pub fn skin(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.skinning);
        self.stale.drain(..).enumerate().for_each(|(slot, skin)| skin.dispatch(&mut pass, slot));
    }

    /// Depths alone. Hair is cut out only at the finest level, where its strands could show in a shadow.
    pub fn cast(&self, pen: &mut Pen, is_wanted: impl Fn(Vec4) -> bool) {
        for (skin, _) in self.posed.iter().filter(|(_, ball)| is_wanted(*ball)) {
            let mesh = skin.mesh();
            let solid_count = if skin.level == 0 { mesh.opaque_count } else { mesh.indices.len() as u32 };
            skin.set_buffers(&mut pen.pass);
            pen.take_up(Program::PersonCaster { is_cutout: false });
            pen.draw_indexed(0..solid_count, 0..1);
            for (material, indices) in mesh.parts.iter().filter(|(_, indices)| indices.start >= solid_count) {
                pen.take_up(Program::PersonCaster { is_cutout: true });
                pen.pass.set_bind_group(1, &skin.model.materials[*material], &[]);
                pen.draw_indexed(indices.clone(), 0..1);
            }
        }
    }

    pub fn draw(&self, pen: &mut Pen, frusta: &[Frustum]) {
        pen.pass.set_vertex_buffer(2, self.persons.buffer.slice(..));
        for ((skin, _), slot) in self.posed.iter().zip(0..).filter(|((_, ball), _)| is_in_any(frusta, *ball)) {
            skin.set_buffers(&mut pen.pass);
            for (material, indices) in &skin.mesh().parts {
                pen.take_up(Program::Person(skin.model.character.materials[*material].finish));
                pen.pass.set_bind_group(1, &skin.model.materials[*material], &[]);
                pen.draw_indexed(indices.clone(), slot..slot + 1);
            }
        }
    }
}
