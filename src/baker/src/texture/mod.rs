//! Every texture is painted afresh, by a function of the place on the surface that each texel covers.

mod image;
mod relief;

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec4, vec2};

pub use self::image::{Image, brightness, encoded, linear, rgb};
pub use self::relief::{LEVEL, Relief};
use crate::maths::{bounds, mean};
use crate::surface::Surface;

/// Texels round a tile that only repeat its edge, so that its neighbours do not bleed in.
const MARGIN: f32 = 3.0;

/// Each is one material, which the renderer shades in its own way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Skin,
    Eye,
    Hair,
    Cloth,
    Hard,
}

pub struct Texel {
    pub uv: Vec2,
    pub position: Vec3,
    pub normal: Vec3,
    pub home: Vec3,
}

type Painter<'a, T> = Box<dyn Fn(&Texel) -> T + 'a>;

/// A surface with a tile of its own in its class's texture.
pub struct Piece<'a> {
    pub class: Class,
    pub surface: Surface,
    pub tile: [usize; 2],
    /// How many levels of detail it appears in.
    pub levels: usize,
    /// Whether the finest level keeps all its triangles.
    pub is_exact: bool,
    painter: Painter<'a, Vec4>,
    sculptor: Option<Painter<'a, Relief>>,
}

impl<'a> Piece<'a> {
    pub fn new(class: Class, surface: Surface, tile: [usize; 2], painter: impl Fn(&Texel) -> Vec3 + 'a) -> Self {
        Self::masked(class, surface, tile, move |texel| painter(texel).extend(1.0))
    }

    pub fn masked(class: Class, surface: Surface, tile: [usize; 2], painter: impl Fn(&Texel) -> Vec4 + 'a) -> Self {
        Self { class, surface, tile, levels: usize::MAX, is_exact: false, painter: Box::new(painter), sculptor: None }
    }

    pub fn with_relief<R: Into<Relief>>(self, sculptor: impl Fn(&Texel) -> R + 'a) -> Self {
        Self { sculptor: Some(Box::new(move |texel| sculptor(texel).into())), ..self }
    }

    pub fn in_levels(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    pub fn exact_if(self, is_exact: bool) -> Self {
        Self { is_exact, ..self }
    }

    /// From the surface's UVs to texels of the tile, which the part of them that is used fills.
    pub fn uv_to_tile(&self) -> impl Fn(Vec2) -> Vec2 + use<> {
        let (low, high) = bounds(self.surface.triangles.iter().flatten().map(|corner| corner.uv.extend(0.0)));
        let room = vec2(self.tile[0] as f32, self.tile[1] as f32) - 2.0 * MARGIN;
        let scale = room / (high - low).truncate().max(Vec2::splat(1e-6));
        move |uv| (uv - low.truncate()) * scale + MARGIN
    }

    pub fn paint(&self) -> Image {
        let mut image = Image::new(self.tile[0], self.tile[1], [40, 40, 40, 0]);
        let is_painted = self.visit_texels(|index, texel| image.pixels[index] = encoded((self.painter)(texel)));
        flood(&mut image, is_painted);
        image
    }

    /// Once each that the surface covers, and says which those are.
    fn visit_texels(&self, mut visit: impl FnMut(usize, &Texel)) -> Vec<bool> {
        let (to_tile, mut is_covered) = (self.uv_to_tile(), vec![false; self.tile[0] * self.tile[1]]);
        for triangle in &self.surface.triangles {
            let [a, b, c] = self.surface.corners(triangle);
            rasterise(triangle.map(|corner| to_tile(corner.uv)), self.tile, |index, s| {
                if !std::mem::replace(&mut is_covered[index], true) {
                    let texel = Texel {
                        uv: triangle[0].uv * s.x + triangle[1].uv * s.y + triangle[2].uv * s.z,
                        position: a.position * s.x + b.position * s.y + c.position * s.z,
                        normal: a.normal * s.x + b.normal * s.y + c.normal * s.z,
                        home: a.home * s.x + b.home * s.y + c.home * s.z,
                    };
                    visit(index, &texel);
                }
            });
        }
        is_covered
    }
}

/// The mean colour of what a surface shows of a source texture.
pub fn mean_colour(image: &Image, surface: &Surface) -> Vec3 {
    let middles = surface.triangles.iter().map(|[a, b, c]| (a.uv + b.uv + c.uv) / 3.0);
    mean(middles.filter(|&uv| image.data(uv).w > 0.5).map(|uv| image.colour(uv))).max(Vec3::splat(1e-4))
}

/// Visits each pixel whose middle is in the triangle, with its index and the share of each corner.
pub fn rasterise([a, b, c]: [Vec2; 3], [width, height]: [usize; 2], mut visit: impl FnMut(usize, Vec3)) {
    let (low, high) = (a.min(b).min(c) + 0.5, a.max(b).max(c) + 0.5);
    let area = (b - a).perp_dot(c - a);
    if area.abs() < 1e-7 {
        return;
    }
    for y in low.y as usize..(high.y as usize).min(height) {
        for x in low.x as usize..(high.x as usize).min(width) {
            let offset = vec2(x as f32 + 0.5, y as f32 + 0.5) - a;
            let (second, third) = (offset.perp_dot(c - a) / area, (b - a).perp_dot(offset) / area);
            if second >= -1e-4 && third >= -1e-4 && second + third <= 1.0001 {
                visit(y * width + x, Vec3::new(1.0 - second - third, second, third));
            }
        }
    }
}

/// Gives each bare texel the colour of the nearest painted one, so that seams do not show when it is filtered.
fn flood(image: &mut Image, mut is_painted: Vec<bool>) {
    let (width, count) = (image.width, is_painted.len());
    let mut front: VecDeque<_> = (0..count).filter(|&index| is_painted[index]).collect();
    while let Some(index) = front.pop_front() {
        let x = index % width;
        let (left, right) = (index - usize::from(x > 0), index + usize::from(x + 1 < width));
        for next in [left, right, index.wrapping_sub(width), index + width] {
            if next < count && !std::mem::replace(&mut is_painted[next], true) {
                image.pixels[next] = image.pixels[index];
                front.push_back(next);
            }
        }
    }
}
