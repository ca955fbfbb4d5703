//! All the pieces of one class, as one mesh with one texture.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4, vec2};

use crate::surface::Point;
use crate::texture::{Image, LEVEL, Piece};

pub struct Vertex<'a> {
    pub point: &'a Point,
    pub uv: Vec2,
    /// How many levels of detail it may appear in.
    pub levels: usize,
    pub is_exact: bool,
}

pub struct Atlas<'a> {
    pub image: Image,
    pub relief: Option<Image>,
    pub vertices: Vec<Vertex<'a>>,
    pub indices: Vec<u32>,
}

impl<'a> Atlas<'a> {
    pub fn new(mut pieces: Vec<&'a Piece>, has_relief: bool) -> Self {
        pieces.sort_by_key(|piece| std::cmp::Reverse((piece.tile[1], piece.tile[0])));
        let widest = pieces.iter().map(|piece| piece.tile[0]).max().unwrap_or(1);
        let layouts = (widest..=widest.max(2048)).step_by(64).map(|width| lay_out(&pieces, width));
        let cost = |(_, [width, height]): &(_, [usize; 2])| width * height + width.max(height).pow(2) / 4;
        let (places, [width, height]) = layouts.min_by_key(cost).unwrap_or_default();
        let image = Image::new(width, height, [70, 64, 54, 0]);
        let relief = has_relief.then(|| Image::new(width, height, LEVEL));
        let mut atlas = Self { image, relief, vertices: Vec::new(), indices: Vec::new() };
        pieces.into_iter().zip(places).for_each(|(piece, place)| atlas.add(piece, place));
        atlas
    }

    /// For each vertex, the way that u runs, and the handedness, as glTF wants them with a normal map.
    pub fn tangents(&self) -> Vec<Vec4> {
        let mut sums = vec![[Vec3::ZERO; 2]; self.vertices.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| &self.vertices[index as usize]);
            let [(first, first_uv), (second, second_uv)] =
                [b, c].map(|to| (to.point.position - a.point.position, to.uv - a.uv));
            let sign = first_uv.perp_dot(second_uv).signum();
            for &index in triangle {
                sums[index as usize][0] += sign * (first * second_uv.y - second * first_uv.y);
                sums[index as usize][1] += sign * (second * first_uv.x - first * second_uv.x);
            }
        }
        let tangent = |(vertex, [along_u, along_v]): (&Vertex, [Vec3; 2])| {
            let normal = vertex.point.normal;
            let tangent =
                along_u.reject_from(normal).try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
            tangent.extend(if normal.cross(tangent).dot(along_v) > 0.0 { -1.0 } else { 1.0 })
        };
        self.vertices.iter().zip(sums).map(tangent).collect()
    }

    fn add(&mut self, piece: &'a Piece, [left, top]: [usize; 2]) {
        self.image.paste(&piece.paint(), [left, top]);
        if let Some(relief) = &mut self.relief {
            relief.paste(&piece.emboss(), [left, top]);
        }
        let to_tile = piece.uv_to_tile();
        let (size, mut known) = (vec2(self.image.width as f32, self.image.height as f32), HashMap::new());
        for triangle in &piece.surface.triangles {
            let [a, b, c] = piece.surface.corners(triangle).map(|point| point.position);
            if a == b || b == c || c == a {
                continue;
            }
            self.indices.extend(triangle.map(|corner| {
                *known.entry((corner.point, corner.uv.to_array().map(f32::to_bits))).or_insert_with(|| {
                    let uv = (to_tile(corner.uv) + vec2(left as f32, top as f32)) / size;
                    self.vertices.push(Vertex {
                        point: &piece.surface.points[corner.point],
                        uv,
                        levels: piece.levels,
                        is_exact: piece.is_exact,
                    });
                    self.vertices.len() as u32 - 1
                })
            }));
        }
    }
}

/// Drops each tile where it comes to rest highest. Gives their corners, and the size of the whole.
fn lay_out(pieces: &[&Piece], width: usize) -> (Vec<[usize; 2]>, [usize; 2]) {
    const STEP: usize = 16;
    let mut skyline = vec![0; width.div_ceil(STEP)];
    let place = |piece: &&Piece| {
        let span = piece.tile[0].div_ceil(STEP);
        let rests = skyline.windows(span).map(|under| under.iter().copied().max().unwrap_or(0));
        let (top, column) = rests.zip(0..).min().unwrap_or_default();
        skyline[column..column + span].fill(top + piece.tile[1]);
        [column * STEP, top]
    };
    let places = pieces.iter().map(place).collect();
    (places, [skyline.len() * STEP, skyline.into_iter().max().unwrap_or(1)])
}
