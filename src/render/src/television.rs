//! The broadcast: a picture from the crew's camera, shown on one flat screen that stands in the room.

use glam::{Vec3, Vec4, vec2, vec4};
use protocol::{Broadcast, Viewpoint};
use venue::View;
use wgpu::TextureUsages;

use crate::layouts::Layouts;
use crate::panels::{Placed, bind_picture};
use crate::sprite::Sprite;
use crate::{Camera, Canvas, Gpu, describe_texture};

const DISTANCE: f32 = 3.6;
/// For 50 degrees.
const HALF_WIDTH: f32 = 0.466 * DISTANCE;
/// The screen's middle is this far below the eyes, if there is room.
const DROP: f32 = 0.1;
/// It keeps this far from the edges of a room's own screen.
const MARGIN: f32 = 0.1;
const WIDEST_PX: f32 = 1920.0;

pub(crate) fn camera_of(broadcast: &Broadcast, size: [u32; 2]) -> Camera {
    Camera::of_view(
        &broadcast.camera,
        &View::ahead(size[0], size[1], broadcast.horizontal_fov_deg.clamp(1.0, 170.0)),
        size,
    )
}

/// The picture fills a view that is all there is.
fn lone_camera<'a>(canvases: &[Canvas<'a>]) -> Option<&'a Camera> {
    if let [Canvas { cameras: [camera], .. }] = canvases { Some(camera) } else { None }
}

pub(crate) struct Television {
    pub texture: wgpu::Texture,
    pub picture: wgpu::BindGroup,
}

impl Television {
    /// With about a pixel for each one that will show it.
    pub fn size_for(canvases: &[Canvas]) -> [u32; 2] {
        let finest =
            canvases.iter().flat_map(|canvas| canvas.cameras).map(Camera::pixels_per_radian).fold(0.0, f32::max);
        let width = match lone_camera(canvases) {
            Some(&Camera { size: [width, height], .. }) => width.min(height * 16 / 9) as f32,
            // In steps, so that a resolution which wavers does not make a new texture each frame.
            None => (2.0 * HALF_WIDTH / DISTANCE * finest / 160.0).ceil() * 160.0,
        };
        [1.0, 9.0 / 16.0].map(|share| (width.clamp(16.0, WIDEST_PX) * share).round() as u32)
    }

    pub fn new(gpu: &Gpu, layouts: &Layouts, size: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let texture = gpu.device.create_texture(&describe_texture(size, format, 1, usage));
        Self { picture: bind_picture(gpu, layouts, &texture.create_view(&Default::default())), texture }
    }

    pub fn is_for(&self, size: [u32; 2], format: wgpu::TextureFormat) -> bool {
        ([self.texture.width(), self.texture.height()], self.texture.format()) == (size, format)
    }

    /// The screen, and the glow round it and on the floor, which tells someone in a headset which way is up.
    pub fn shown(&self, viewpoint: &Viewpoint, canvases: &[Canvas], edges: Option<[f32; 2]>) -> (Placed, Vec<Sprite>) {
        let screen = |centre: Vec4, right: Vec3, up: Vec3| Placed {
            sprite: Sprite { centre, right: right.extend(0.0), up: up.extend(0.0), colour: Vec4::ONE },
            picture: self.picture.clone(),
        };
        if let Some(&Camera { size: [width, height], .. }) = lone_camera(canvases) {
            let fit = vec2(16.0 / width as f32, 9.0 / height as f32);
            let half = fit / fit.max_element();
            return (screen(vec4(0.0, 0.0, 0.01, 1.0), Vec3::X * half.x, Vec3::Y * half.y), Vec::new());
        }
        let [low, high] = edges.map_or([-DISTANCE, DISTANCE], |edges| edges.map(|edge| edge * DISTANCE));
        let half_height = (HALF_WIDTH * 9.0 / 16.0).min((high - low) / 2.0 - MARGIN).max(MARGIN);
        let rise = (-DROP).min(high - MARGIN - half_height).max(low + MARGIN + half_height);
        let (ahead, right) = (viewpoint.room().forward(), viewpoint.room().turn * Vec3::X * half_height * 16.0 / 9.0);
        let (centre, up) = (viewpoint.position + ahead * DISTANCE + Vec3::Y * rise, Vec3::Y * half_height);
        let dim = vec4(0.012, 0.015, 0.024, 1.0);
        let halo = Sprite {
            centre: (centre + ahead * 0.05).extend(0.0),
            right: right.extend(0.0) * 3.4,
            up: up.extend(0.0) * 3.4,
            colour: dim,
        };
        let floor = Sprite::patch(viewpoint.position + ahead * DISTANCE / 2.0, 6.0, dim);
        (screen(centre.extend(0.0), right, up), vec![floor, halo])
    }
}
