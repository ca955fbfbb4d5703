//! One output: its warp, its maps, and the flat views that it is made from.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use half::f16;
use render::{Camera, Gpu, describe_texture};
use venue::{Levels, LightMap, Mesh, Projector, Venue, Warp};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::beams::Beams;
use super::framing::{FACE_TANGENT, Framing, place_from_direction};
use super::marks::marks;
use super::pipelines::{Pipelines, Vertex};
use super::{ProjectionError, Showing, Target};

/// As `Output` in `light.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Uniforms {
    place_from_direction: Mat4,
    trim: Vec4,
    eye: Vec3,
    black_floor: f32,
    colour: Vec3,
    gamma: f32,
    beam: u32,
    number: u32,
    pattern: u32,
    level: f32,
    reach: f32,
    steps: f32,
    is_decoded: u32,
    is_unwarped: u32,
}

#[derive(Clone)]
struct Files {
    mesh: Option<Arc<Mesh>>,
    alpha_map: wgpu::TextureView,
    beta_map: wgpu::TextureView,
}

pub(super) struct Outlet {
    pub warp: Warp,
    projector: Projector,
    /// None for a view.
    among_projectors: Option<usize>,
    usual: Uniforms,
    files: Files,
    vertices: wgpu::Buffer,
    triangles: wgpu::Buffer,
    /// With the eye and the size that it is for.
    framing: Option<(Vec3, [u32; 2], Framing)>,
    paintings: Vec<wgpu::Texture>,
}

impl Outlet {
    pub fn new(
        gpu: &Gpu,
        venue: &Venue,
        levels: Levels,
        index: usize,
        projector: Projector,
        earlier: Option<&Self>,
    ) -> Result<Self, ProjectionError> {
        let files = match earlier.filter(|earlier| earlier.projector.files == projector.files) {
            Some(earlier) => earlier.files.clone(),
            None => {
                let read =
                    projector.files.read(&venue.folder).map_err(|fault| ProjectionError::File(fault.to_string()))?;
                let (alpha_map, beta_map) = (upload(gpu, read.alpha_map, 1.0), upload(gpu, read.beta_map, 0.0));
                Files { mesh: read.mesh.map(Arc::new), alpha_map, beta_map }
            }
        };
        let warp = Warp::new(venue, levels, &projector, files.mesh.as_deref());
        let among_projectors = index.checked_sub(venue.views.len());
        let usual = Uniforms {
            trim: projector.tuning.trim.into(),
            eye: venue.eye.position,
            black_floor: levels.black,
            colour: projector.tuning.colour.into(),
            gamma: projector.tuning.gamma.unwrap_or(0.0),
            beam: among_projectors.unwrap_or(0) as u32,
            number: index as u32,
            ..Uniforms::default()
        };
        Ok(Self {
            vertices: gpu.buffer(&warp.vertices.iter().map(Vertex::from).collect::<Vec<_>>(), BufferUsages::VERTEX),
            triangles: gpu.buffer(&warp.triangles, BufferUsages::INDEX),
            paintings: earlier.map(|earlier| earlier.paintings.clone()).unwrap_or_default(),
            framing: None,
            warp,
            projector,
            among_projectors,
            usual,
            files,
        })
    }

    /// The cameras, in the room's frame, each with the texture that it is to be painted on.
    pub fn frame_from(
        &mut self,
        gpu: &Gpu,
        eye: Vec3,
        size: [u32; 2],
    ) -> impl Iterator<Item = (&Camera, &wgpu::Texture)> {
        let kept = self.framing.take().filter(|framing| (framing.0, framing.1) == (eye, size));
        let fresh = || (eye, size, Framing::new(&self.warp, eye, self.usual.eye, size, gpu.largest_side()));
        let cameras = &self.framing.insert(kept.unwrap_or_else(fresh)).2.cameras;
        for (index, camera) in cameras.iter().enumerate() {
            provide(gpu, &mut self.paintings, index, camera.size);
        }
        cameras.iter().zip(&self.paintings)
    }

    /// For a view, whose one painting is copied pixel for pixel.
    pub fn frame_unwarped(&mut self, gpu: &Gpu, size: [u32; 2]) -> &wgpu::Texture {
        provide(gpu, &mut self.paintings, 0, size);
        &self.paintings[0]
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        pipelines: &mut Pipelines,
        beams: &Beams,
        showing: Showing,
        target: &Target,
    ) {
        let format = target.texture.format();
        let steps = if format == TextureFormat::Rgb10a2Unorm { 1023.0 } else { 255.0 };
        let usual = Uniforms { steps, is_decoded: format.has_srgb_suffix().into(), reach: f32::MAX, ..self.usual };
        let view_of = |index: usize| self.paintings[index].create_view(&Default::default());
        let draws = match (showing, &self.framing) {
            (Showing::Pattern(pattern), _) => {
                let (pattern, level) = pattern.for_shader();
                vec![(Uniforms { pattern, level, ..usual }, self.files.alpha_map.clone())]
            }
            (Showing::Frame(_), None) => vec![(Uniforms { is_unwarped: 1, ..usual }, view_of(0))],
            (Showing::Frame(_), Some((eye, _, framing))) => {
                // Faces overlap by a hair, so that no pixel falls between two.
                let reach = if framing.is_cube { 0.501 / FACE_TANGENT } else { usual.reach };
                let draw = |(index, camera)| {
                    let place_from_direction = Mat4::from_mat3(place_from_direction(camera));
                    (Uniforms { place_from_direction, eye: *eye, reach, ..usual }, view_of(index))
                };
                framing.cameras.iter().enumerate().map(draw).collect()
            }
        };
        pass.set_pipeline(pipelines.warp(gpu, format, showing));
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.triangles.slice(..), wgpu::IndexFormat::Uint32);
        for (uniforms, painting) in draws {
            let uniforms = gpu.buffer(&[uniforms], BufferUsages::STORAGE);
            let textures = [&painting, &self.files.alpha_map, &self.files.beta_map];
            pass.set_bind_group(0, &pipelines.bind(gpu, &uniforms, beams, textures), &[]);
            pass.draw_indexed(0..3 * self.warp.triangles.len() as u32, 0, 0..1);
        }
        let Showing::Pattern(pattern) = showing else { return };
        let marks = marks(*pattern, &self.projector, usual.number as usize, self.among_projectors);
        if !marks.is_empty() {
            pass.set_pipeline(pipelines.marks(gpu, format));
            pass.set_vertex_buffer(0, gpu.buffer(&marks, BufferUsages::VERTEX).slice(..));
            pass.draw(0..6, 0..marks.len() as u32);
        }
    }
}

fn provide(gpu: &Gpu, paintings: &mut Vec<wgpu::Texture>, index: usize, size: [u32; 2]) {
    if paintings.get(index).is_none_or(|texture| [texture.width(), texture.height()] != size) {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        paintings.truncate(index);
        paintings.push(gpu.device.create_texture(&describe_texture(size, TextureFormat::Rgba16Float, 1, usage)));
    }
}

fn upload(gpu: &Gpu, map: Option<LightMap>, without_one: f32) -> wgpu::TextureView {
    let LightMap { width, height, pixels } =
        map.unwrap_or(LightMap { width: 1, height: 1, pixels: vec![[without_one; 3]] });
    let usage = TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    let texture = gpu.device.create_texture(&describe_texture([width, height], TextureFormat::Rgba16Float, 1, usage));
    let halves: Vec<_> = pixels.iter().map(|&[red, green, blue]| [red, green, blue, 1.0].map(f16::from_f32)).collect();
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(8 * width), rows_per_image: None };
    gpu.queue.write_texture(texture.as_image_copy(), bytemuck::cast_slice(&halves), layout, texture.size());
    texture.create_view(&Default::default())
}
