use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::{Material, Texture};

/// From `0xrrggbb`, with each channel from 0 to 1 and still in sRGB.
pub const fn srgb(hex: u32) -> Vec3 {
    vec3((hex >> 16) as f32 / 255.0, ((hex >> 8) & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

/// From sRGB, as a material's own colour is given.
pub fn linear(colour: [u8; 3]) -> Vec3 {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        let decode = |value: f32| if value < 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        std::array::from_fn(|level| decode(level as f32 / 255.0))
    });
    Vec3::from(colour.map(|level| TABLE[usize::from(level)]))
}

#[derive(Clone, Copy, Debug)]
pub struct Texel {
    /// In sRGB, from 0 to 1.
    pub colour: Vec3,
    pub opacity: f32,
    /// Metres.
    pub height: f32,
    pub roughness: f32,
    pub openness: f32,
}

impl Texel {
    pub const fn new(colour: Vec3, height: f32, roughness: f32) -> Self {
        Self { colour, opacity: 1.0, height, roughness, openness: 1.0 }
    }

    /// With this share of another laid over it.
    pub fn under(self, other: Self, share: f32) -> Self {
        let mix = |own: f32, other: f32| own + (other - own) * share;
        Self {
            colour: self.colour.lerp(other.colour, share),
            opacity: mix(self.opacity, other.opacity),
            height: mix(self.height, other.height),
            roughness: mix(self.roughness, other.roughness),
            openness: mix(self.openness, other.openness),
        }
    }
}

/// A square that wraps at its edges.
pub struct Canvas {
    pub size: usize,
    pub texels: Vec<Texel>,
}

impl Canvas {
    /// The painter is given each texel's middle, from (0, 0) at the top left to (1, 1).
    pub fn paint(size: usize, painter: impl Fn(Vec2) -> Texel) -> Self {
        let middle = |at: usize| (vec2((at % size) as f32, (at / size) as f32) + 0.5) / size as f32;
        Self { size, texels: (0..size * size).map(|at| painter(middle(at))).collect() }
    }

    /// Repaints what lies about a line, whose ends and radius are shares of the canvas. The brush is told the share
    /// of the way along, and how far to the side, from −1 to 1.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32, mut brush: impl FnMut(&mut Texel, f32, f32)) {
        let size = self.size as f32;
        let (from, along, radius) = (from * size, (to - from) * size, radius * size);
        let (low, high) = (from.min(from + along) - radius, from.max(from + along) + radius);
        let (low, high, length) = (low.floor().as_ivec2(), high.ceil().as_ivec2(), along.length().max(1e-3));
        for y in low.y..high.y {
            for x in low.x..high.x {
                let offset = vec2(x as f32, y as f32) + 0.5 - from;
                let (share, side) = (offset.dot(along) / (length * length), along.perp_dot(offset) / (length * radius));
                if (0.0..=1.0).contains(&share) && side.abs() <= 1.0 {
                    let at = self.index(x, y);
                    brush(&mut self.texels[at], share, side);
                }
            }
        }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        let size = self.size as i32;
        let wrap = |at: i32| if (0..size).contains(&at) { at } else { at.rem_euclid(size) };
        (wrap(y) * size + wrap(x)) as usize
    }

    pub fn colour_map(&self) -> Arc<Texture> {
        self.map(self.texels.iter().map(|texel| texel.colour.extend(texel.opacity).to_array()))
    }

    /// For a canvas this many metres wide.
    pub fn relief_map(&self, width: f32) -> Arc<Texture> {
        let step = 2.0 * width / self.size as f32;
        let height = |x: i32, y: i32| self.texels[self.index(x, y)].height;
        self.map(self.texels.iter().enumerate().map(|(at, texel)| {
            let (x, y) = ((at % self.size) as i32, (at / self.size) as i32);
            let normal = vec3(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1), step);
            let normal = normal.normalize() * 0.5 + 0.5;
            [normal.x, normal.y, texel.roughness, texel.openness]
        }))
    }

    /// With both maps, for a canvas this many metres wide.
    pub fn material(&self, width: f32) -> Material {
        Material {
            colour_map: Some(self.colour_map()),
            relief_map: Some(self.relief_map(width)),
            ..Material::default()
        }
    }

    fn map(&self, pixels: impl Iterator<Item = [f32; 4]>) -> Arc<Texture> {
        let pixels = pixels.map(|pixel| pixel.map(|channel| (channel * 255.0 + 0.5) as u8)).collect();
        Arc::new(Texture { width: self.size as u32, height: self.size as u32, pixels })
    }
}
