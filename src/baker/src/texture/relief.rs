//! Normal maps, from how high each texel stands above its surface.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{Image, Piece, flood};

pub const LEVEL: [u8; 4] = [128, 128, 255, 255];
/// Texels that are neighbours in a tile but further apart than this belong to different panels.
const SEAM: f32 = 0.03;

#[derive(Clone, Copy)]
pub struct Relief {
    /// In metres.
    pub height: f32,
    /// From a source's own normal map: along u, and against v.
    pub tilt: Vec2,
}

impl From<f32> for Relief {
    fn from(height: f32) -> Self {
        Self { height, tilt: Vec2::ZERO }
    }
}

impl Piece<'_> {
    pub fn emboss(&self) -> Image {
        let [width, height] = self.tile;
        let mut image = Image::new(width, height, LEVEL);
        let Some(sculptor) = &self.sculptor else { return image };
        let mut samples: Vec<Option<(Vec3, Relief)>> = vec![None; width * height];
        let is_painted = self.visit_texels(|index, texel| samples[index] = Some((texel.position, sculptor(texel))));
        for (index, pixel) in image.pixels.iter_mut().enumerate() {
            let Some(here) = samples[index] else { continue };
            let at = |index: usize| {
                samples.get(index).copied().flatten().filter(|it| it.0.distance(here.0) < SEAM).unwrap_or(here)
            };
            let fall = |step: usize| {
                let (before, after) = (at(index.wrapping_sub(step)), at(index + step));
                (before.1.height - after.1.height) / before.0.distance(after.0).max(1e-4)
            };
            let tilt = (here.1.tilt + vec2(fall(1), -fall(width))).clamp_length_max(1.2);
            let normal = (tilt.extend(1.0).normalize() * 127.0 + 128.5).xyzz();
            *pixel = normal.with_w(255.0).to_array().map(|level| level as u8);
        }
        flood(&mut image, is_painted);
        image
    }
}
