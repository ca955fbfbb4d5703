use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::Model;
use stage::set_piece::Signpost;

use super::surfaces::fabric::{METAL, ZINC};
use crate::shaping::{Assembly, Mesh, Surface, cuboid, grid, ramp, rod};
use crate::texture::{Canvas, Texel, fractal, lettering, srgb};

/// A weathered board about the origin, facing +Z, with a border and words that stand out from its colour.
pub fn signboard(words: &str, size: Vec2, colour: [u8; 3]) -> (Surface, Mesh) {
    const SIZE: usize = 512;
    const LINE: usize = 96;
    let paper = Vec3::from(colour.map(f32::from)) / 255.0;
    let ink = srgb(if paper.element_sum() > 1.5 { 0x242220 } else { 0xe6dfc8 });
    let width = ((LINE as f32 / 0.7 * size.x / size.y) as usize).clamp(64, 4096);
    let (margin, scale) = (width / 16, vec2(width as f32, LINE as f32 / 0.7));
    let letters = lettering(words, width - 2 * margin, LINE);
    let canvas = Canvas::paint(SIZE, |uv| {
        let (x, y) = ((uv.x * scale.x) as usize, ((uv.y - 0.15) * scale.y) as i32);
        let is_in_line = (margin..width - margin).contains(&x) && (0..LINE as i32).contains(&y);
        let letter = if is_in_line { letters[y as usize * (width - 2 * margin) + x - margin] } else { 0.0 };
        let border = f32::from((0.02..0.04).contains(&(uv.min(1.0 - uv) * size).min_element()));
        let grime = ramp(0.5, 0.75, fractal(uv, [22, 2], 3, 1));
        Texel::new(paper.lerp(ink, letter.max(border)).lerp(srgb(0x6e6252), 0.45 * grime), 0.0, 0.6)
    });
    let board = grid(1, 1, |u, v| ((vec2(u, v) - 0.5) * size).extend(0.0));
    let board = board.each(|vertex| vertex.uv = vertex.position.truncate() / size * vec2(1.0, -1.0) + 0.5);
    (Surface::new(canvas.material(size.x), 1.0), board)
}

pub fn signpost(signpost: &Signpost) -> Model {
    let size = vec2((0.4 + 0.13 * signpost.words.chars().count() as f32).min(2.4), 0.42);
    let (mut assembly, middle) = (Assembly::default(), Vec3::Y * 2.15);
    let (surface, board) = signboard(&signpost.words, size, signpost.colour.0);
    assembly.add(&surface, board.turned(Vec3::Y, 180.0).at(middle - Vec3::Z * 0.05));
    let post = rod(vec3(size.x * 0.32, 0.0, 0.0), vec3(size.x * 0.32, 2.4, 0.0), 0.028, 8).paired();
    assembly.add(&METAL, post.with(cuboid(size.extend(0.02)).at(middle - Vec3::Z * 0.034)).tinted(ZINC));
    assembly.finish()
}
