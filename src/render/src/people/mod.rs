//! Draws skinned people. [`People::prepare`] poses their vertices once a frame, and every view then reads them.

mod figure;
mod model;
mod pipelines;
mod skin;
mod sun_maps;

use std::collections::BTreeMap;
use std::sync::Arc;

use protocol::Id;
use stage::Stage;

use crate::camera::Camera;
use crate::gpu::Gpu;
use crate::renderer::VIEW_VECTORS;
use crate::scene::Scene;
pub(crate) use figure::{Figure, Troupe};
use model::Model;
use pipelines::Pipelines;
use skin::Skin;
use sun_maps::SunMaps;

pub(crate) struct People {
    pipelines: Pipelines,
    sun_maps: SunMaps,
    view_layout: wgpu::BindGroupLayout,
    models: Vec<Arc<Model>>,
    skins: BTreeMap<Id, Skin>,
    /// The numbers of this frame's figures that some view needs, the nearest first.
    posed: Vec<usize>,
}

impl People {
    pub fn new(gpu: &Gpu, view_layout: &wgpu::BindGroupLayout, format: wgpu::TextureFormat, samples: u32) -> Self {
        let pipelines = Pipelines::new(&gpu.device, view_layout, format, samples);
        let (models, skins, posed) = Default::default();
        Self { pipelines, sun_maps: SunMaps::new(gpu), view_layout: view_layout.clone(), models, skins, posed }
    }

    pub fn prepare(&mut self, gpu: &Gpu, stage: &Stage, scene: &Scene, cameras: &[Camera]) {
        let (figures, sun) = (&scene.figures, scene.sun);
        let is_seen = |i: &usize| cameras.iter().any(|camera| figures[*i].is_seen_by(camera));
        let shades = |i: &usize| cameras.iter().any(|camera| figures[*i].has_shadow_seen_by(camera, sun));
        let range = |i: &usize| cameras.first().map_or(0.0, |camera| camera.pose.position.distance(figures[*i].centre));
        let mut posed: Vec<usize> = (0..figures.len()).filter(|i| is_seen(i) || shades(i)).collect();
        posed.sort_by(|a, b| range(a).total_cmp(&range(b)));
        let close = posed.iter().copied().filter(is_seen).filter(|&i| figures[i].level(cameras) == 0);
        let mapped: Vec<usize> = close.take(self.sun_maps.layers.len()).collect();

        self.skins.retain(|id, _| figures.iter().any(|figure| figure.id == *id));
        self.models.retain(|model| Arc::strong_count(&model.character) > 1);
        for &i in &posed {
            let sun_map = mapped.iter().position(|&other| other == i);
            self.skin_for(gpu, &figures[i], figures[i].level(cameras)).write(gpu, &figures[i], (stage, sun), sun_map);
        }
        self.posed = posed;

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipelines.skinning);
        self.each(scene).for_each(|(_, skin)| skin.dispatch(&mut pass));
        drop(pass);
        for (layer, &i) in mapped.iter().enumerate() {
            self.draw_sun_map(gpu, &mut self.sun_maps.begin(&mut encoder, layer), scene, &figures[i]);
        }
        gpu.queue.submit([encoder.finish()]);
    }

    fn skin_for(&mut self, gpu: &Gpu, figure: &Figure, level: usize) -> &Skin {
        let fits = |skin: &Skin| skin.level == level && skin.model.character == figure.character;
        if !self.skins.get(&figure.id).is_some_and(fits) {
            let known = self.models.iter().find(|model| model.character == figure.character).cloned();
            let model = known.unwrap_or_else(|| {
                self.models.push_mut(Arc::new(Model::new(gpu, &mut self.pipelines, figure.character.clone()))).clone()
            });
            self.skins.insert(figure.id.clone(), Skin::new(gpu, &self.pipelines, &self.sun_maps, model, level));
        }
        &self.skins[&figure.id]
    }

    fn each<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = (&'a Figure, &'a Skin)> {
        self.posed.iter().map(|&i| (&scene.figures[i], &self.skins[&scene.figures[i].id]))
    }

    /// Hair is left out, since its cards would cast solid shadows.
    fn draw_sun_map(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, scene: &Scene, receiver: &Figure) {
        let mut view = [0.0; 4 * VIEW_VECTORS];
        receiver.sun_map_from_world(scene.sun).write_cols_to_slice(&mut view);
        let view = gpu.buffer(&view, wgpu::BufferUsages::UNIFORM);
        pass.set_bind_group(0, &gpu.bind(&self.view_layout, [view.as_entire_binding()]), &[]);
        pass.set_pipeline(&self.pipelines.caster);
        for (_, skin) in self.each(scene).filter(|(figure, _)| figure.may_shade(receiver, scene.sun)) {
            skin.set_buffers(pass);
            pass.draw_indexed(0..skin.mesh().opaque_count, 0, 0..1);
        }
    }

    pub fn draw_shadows(&self, pass: &mut wgpu::RenderPass, scene: &Scene, camera: &Camera) {
        pass.set_pipeline(&self.pipelines.flattened);
        for (_, skin) in self.each(scene).filter(|(figure, _)| figure.has_shadow_seen_by(camera, scene.sun)) {
            skin.set_buffers(pass);
            pass.draw_indexed(0..skin.mesh().indices.len() as u32, 0, 0..1);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, scene: &Scene, camera: &Camera) {
        for (figure, skin) in self.each(scene).filter(|(figure, _)| figure.is_seen_by(camera)) {
            skin.set_buffers(pass);
            pass.set_bind_group(1, &skin.shading, &[]);
            for (material, indices) in &skin.mesh().parts {
                pass.set_pipeline(&self.pipelines.finishes[&figure.character.materials[*material].finish]);
                pass.set_bind_group(2, &skin.model.materials[*material], &[]);
                pass.draw_indexed(indices.clone(), 0, 0..1);
            }
        }
    }
}
