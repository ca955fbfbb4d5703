//! Where the sun's shadow maps lie. They are nested squares about the head, as the sun sees it, and take no notice
//! of where the head looks. So all views share them, and turning the head changes no shadow.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles, vec4};

/// As in `light.wgsl`.
const SHADOW_DEPTH: f32 = 1200.0;
const BLEND_FROM: f32 = 0.86;
/// How far a lookup may stray from its point, by its bias and its filter.
const MARGIN_TEXELS: f32 = 8.0;

/// As `Cascades` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Cascades {
    sun_from_world: Mat4,
    reaches: [f32; 4],
    maps: [Vec4; 4],
}

impl Cascades {
    /// There are at most four `reaches`, each half the side of a square.
    pub fn new(head: Vec3, sun: Vec3, reaches: &[f32], side_texels: u32) -> Self {
        let right = Vec3::Y.cross(sun).normalize_or(Vec3::X);
        let turn = Mat3::from_cols(right, sun.cross(right), sun).transpose();
        let origin = turn * head;
        let reaches = [0, 1, 2, 3].map(|i: usize| reaches[i.min(reaches.len() - 1)]);
        let map = |reach: f32| {
            let texel = 2.0 * reach / (side_texels as f32 - 2.0 * MARGIN_TEXELS);
            // It moves by whole texels, so that the edges of shadows do not crawl.
            let middle = (origin.truncate() / texel).round() * texel - origin.truncate();
            vec4(middle.x, middle.y, 2.0 / (texel * side_texels as f32), texel)
        };
        let sun_from_world = Mat4::from_translation(-origin) * Mat4::from_mat3(turn);
        Self { sun_from_world, reaches, maps: reaches.map(map) }
    }

    /// As in every view, greater depth is nearer.
    pub fn clip_from_world(&self, cascade: usize) -> Mat4 {
        let map = self.maps[cascade];
        Mat4::from_translation((-map.xy() * map.z).extend(0.5))
            * Mat4::from_scale(Vec2::splat(map.z).extend(1.0 / SHADOW_DEPTH))
            * self.sun_from_world
    }

    /// A bit for each cascade in which the shadow of something in this ball is looked up, and is not too small to
    /// show. A cascade leaves out what the one inside it deals with alone.
    pub fn needing(&self, ball: Vec4, radius_of_each: f32) -> u8 {
        let out = (self.sun_from_world * ball.with_w(1.0)).xy().abs().max_element();
        let (mut bits, mut inner) = (0, f32::MIN);
        for (cascade, (&reach, map)) in self.reaches.iter().zip(&self.maps).enumerate() {
            let radius = ball.w + MARGIN_TEXELS * map.w;
            bits |= u8::from(out - radius < reach && out + radius > inner && radius_of_each > map.w) << cascade;
            inner = reach * BLEND_FROM;
        }
        bits
    }
}
