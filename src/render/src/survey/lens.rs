//! Between the world and a picture's pixels, for a flat view or an unrolled cylinder.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2};
use protocol::{Pose, turn_between_deg, yaw_of_direction};

use crate::{Camera, Image, NEAR, RenderError, Tangents};

/// Each of a panorama's flat views is at most this wide.
const SLICE_DEG: f32 = 60.0;

pub(super) enum Lens {
    Flat(Camera),
    Round(Panorama),
}

impl Lens {
    /// It may be beyond the picture's edges.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        match self {
            Self::Flat(camera) => {
                let clip = camera.clip_from_world() * point.extend(1.0);
                let size = vec2(camera.size[0] as f32, camera.size[1] as f32);
                (clip.w > NEAR).then(|| (vec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size)
            }
            Self::Round(panorama) => {
                panorama.place_of(Quat::from_rotation_y(-panorama.yaw_deg.to_radians()) * (point - panorama.eye))
            }
        }
    }
}

/// In the world, and one metre long straight ahead.
pub(super) fn ray_through(camera: &Camera, pixel: Vec2) -> Vec3 {
    let Tangents { left, right, down, up } = camera.tangents;
    let share = pixel / vec2(camera.size[0] as f32, camera.size[1] as f32);
    camera.pose.turn * Vec3::new(left + (right - left) * share.x, up + (down - up) * share.y, -1.0)
}

/// Equal steps across it are equal angles, and upright things stay upright.
pub(super) struct Panorama {
    eye: Vec3,
    yaw_deg: f32,
    left_deg: f32,
    across_deg: f32,
    /// The tangent of its upper edge's elevation.
    top: f32,
    pixels_per_radian: f32,
    size: [u32; 2],
}

impl Panorama {
    pub fn new(eye: Vec3, yaw_deg: f32, [left_deg, right_deg, bottom_deg, top_deg]: [f32; 4], width: u32) -> Self {
        let across_deg = left_deg - right_deg;
        let pixels_per_radian = width as f32 / across_deg.to_radians();
        let [bottom, top] = [bottom_deg, top_deg].map(|angle| angle.to_radians().tan());
        let size = [width, (((top - bottom) * pixels_per_radian) as u32).max(1)];
        Self { eye, yaw_deg, left_deg, across_deg, top, pixels_per_radian, size }
    }

    /// Of a direction in the room's frame.
    pub fn place_of(&self, direction: Vec3) -> Option<Vec2> {
        let half_deg = self.across_deg / 2.0;
        let from_left_deg = half_deg - turn_between_deg(self.left_deg - half_deg, yaw_of_direction(direction));
        let rise = direction.y / direction.xz().length();
        Some(vec2(from_left_deg.to_radians(), self.top - rise) * self.pixels_per_radian).filter(|at| at.is_finite())
    }

    pub fn stitch(&self, draw: impl Fn(Camera) -> Result<Image, RenderError>) -> Result<Image, RenderError> {
        let [width, height] = self.size;
        let (mut whole, slices) = (Image::filled(width, height, [0; 4]), (self.across_deg / SLICE_DEG).ceil() as u32);
        let rise_at = |row: f32| self.top - row / self.pixels_per_radian;
        for columns in (0..slices).map(|slice| slice * width / slices..(slice + 1) * width / slices) {
            let middle = (columns.start + columns.end) as f32 / 2.0;
            let half = (columns.len() as f32 / 2.0 + 1.0) / self.pixels_per_radian;
            let [up, down] = [rise_at(-1.0), rise_at(height as f32 + 1.0)];
            let (up, down, right) = (up.max(up / half.cos()), down.min(down / half.cos()), half.tan());
            let size = [2.0 * right, up - down].map(|side| (side * self.pixels_per_radian).ceil() as u32);
            let turn =
                Quat::from_rotation_y((self.yaw_deg + self.left_deg).to_radians() - middle / self.pixels_per_radian);
            let tangents = Tangents { left: -right, right, down, up };
            let flat = draw(Camera { pose: Pose { position: self.eye, turn }, tangents, size })?;
            for x in columns {
                let angle = (x as f32 + 0.5 - middle) / self.pixels_per_radian;
                let (across, stretch) = ((1.0 + angle.tan() / right) / 2.0, 1.0 / angle.cos());
                for y in 0..height {
                    let downwards = (up - rise_at(y as f32 + 0.5) * stretch) / (up - down);
                    whole.pixels[(y * width + x) as usize] = sampled(&flat, vec2(across, downwards));
                }
            }
        }
        Ok(whole)
    }
}

/// `share` runs from 0 to 1, from the top left.
fn sampled(image: &Image, share: Vec2) -> [u8; 4] {
    let size = vec2(image.width as f32, image.height as f32);
    let at = (share * size - 0.5).clamp(Vec2::ZERO, size - 1.0);
    let ([left, top], [right, bottom]) = (at.as_uvec2().to_array(), at.ceil().as_uvec2().to_array());
    let corners = [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| image.pixel(x, y));
    let Vec2 { x, y } = at.fract();
    let weights = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
    [0, 1, 2, 3].map(|level| (0..4).map(|it| weights[it] * f32::from(corners[it][level])).sum::<f32>().round() as u8)
}
