//! Paint, and what use and weather do to it.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec4, vec2};
use protocol::Colour;
use stage::model::Material;

use super::atlas::{Atlas, Pane};
use super::marks::Mark;
use super::{Impact, View};
use crate::shaping::{Mesh, ramp};
use crate::texture::{Canvas, Texel, fractal, srgb};

pub const DUST: Vec3 = srgb(0x7f7460);
const MUD: Vec3 = srgb(0x4a3f31);
const RUST: Vec3 = srgb(0x4a2f1f);
const PRIMER: Vec3 = srgb(0x66655f);

#[derive(Clone, Copy)]
pub struct Coat {
    /// In sRGB.
    pub paint: Vec3,
    pub camouflage: Option<[Colour; 2]>,
    pub roughness: f32,
    pub dirt: f32,
    /// The height that mud is thrown to.
    pub splash: f32,
    /// Along a side of the texture.
    pub texels: usize,
    pub impact: Option<Impact>,
}

/// The author's colour if there is one, as `0xrrggbb`.
pub fn hex_of(paint: Option<Colour>, usual: u32) -> u32 {
    paint.map_or(usual, |Colour([red, green, blue])| u32::from_be_bytes([0, red, green, blue]))
}

fn shade_of(colour: Colour) -> Vec3 {
    Vec3::from(colour.0.map(f32::from)) / 255.0
}

impl Coat {
    pub const PLAIN: Self =
        Self { paint: Vec3::ONE, camouflage: None, roughness: 0.62, dirt: 0.0, splash: 1.0, texels: 256, impact: None };

    pub fn new(paint: Option<Colour>, usual: u32) -> Self {
        Self { paint: srgb(hex_of(paint, usual)), ..Self::PLAIN }
    }

    pub(super) fn apply(&self, mesh: &mut Mesh, marks: &[(View, Mark)]) -> Material {
        let (atlas, size) = (Atlas::unwrap(mesh, self.texels), self.texels);
        let mut canvas = Canvas { size, texels: vec![Texel::new(self.paint, 0.0, self.roughness); size * size] };
        let place = |pane: &Pane, x: usize, y: usize| pane.view.solid(pane.flat(x, y), atlas.depths[y * size + x]);
        if let Some(colours) = self.camouflage.map(|colours| colours.map(shade_of)) {
            for pane in &atlas.panes {
                for (x, y) in pane.texels() {
                    canvas.texels[y * size + x].colour = self.camouflaged(place(pane, x, y), colours);
                }
            }
        }
        marks.iter().for_each(|(view, mark)| mark.draw(&mut canvas, &atlas, &atlas.panes[*view as usize]));
        for pane in &atlas.panes {
            for (x, y) in pane.texels() {
                self.weather(&mut canvas.texels[y * size + x], pane.view, place(pane, x, y), relief(&atlas, x, y));
            }
        }
        canvas.material(size as f32 / atlas.texels_a_metre)
    }

    /// The pattern is cast at a slant, so that it runs on over every edge.
    fn camouflaged(&self, at: Vec3, [patch, band]: [Vec3; 2]) -> Vec3 {
        let blots = grain(vec2(at.z + 0.55 * at.x + 0.5 * at.y, 1.1 * at.y - 0.8 * at.x) / 5.0);
        let patched = self.paint.lerp(patch, ramp(0.525, 0.535, blots.x) * ramp(0.36, 0.37, blots.y));
        patched.lerp(band, ramp(0.006, -0.006, (blots.x - 0.5).abs() - (blots.y - 0.24) * 0.21))
    }

    fn weather(&self, texel: &mut Texel, view: View, at: Vec3, Relief { hollow, edge }: Relief) {
        let flat = view.flat(at);
        let (broad, fine) = (grain(flat / 3.1), grain(flat / 0.83));
        let is_top = view == View::Top;
        let runs = if is_top { broad.z } else { grain(flat * vec2(0.9, 0.06)).z };
        texel.colour *= 0.8 + 0.3 * broad.z + 0.08 * fine.w + 0.4 * edge * fine.z - 0.3 * hollow;
        texel.openness = 1.0 - 0.55 * hollow;
        texel.height += 0.004 * broad.y;
        let mut lay = |colour: Vec3, roughness: f32, share: f32| {
            texel.colour = texel.colour.lerp(colour, share);
            texel.roughness += (roughness - texel.roughness) * share;
        };
        let height = at.y / self.splash;
        lay(RUST, 0.9, ramp(0.0, 0.05, fine.z + 0.12 * edge + 0.1 * (self.dirt - height.min(1.0)) - 0.8) * self.dirt);
        if let Some(force) = self.impact.map(|impact| impact.force(at)).filter(|force| *force > 0.0) {
            let scrapes = grain(flat * vec2(0.25, 3.0)).z + 0.3 * fine.w + 0.16 * force;
            lay(Vec3::splat(0.1), 0.8, 0.7 * force * ramp(0.35, 0.65, broad.z));
            lay(PRIMER, 0.5, 0.85 * ramp(0.88, 0.91, scrapes) * ramp(0.0, 0.2, force));
        }
        let film = if is_top { 0.25 } else { 0.08 } + 0.42 * ramp(0.42, 0.72, runs) + 0.3 * hollow;
        let thrown = ramp(1.25, 0.4, height + 0.7 * (broad.z - 0.5) + 0.4 * (runs - 0.5));
        lay(DUST, 0.95, (self.dirt * (film * 0.75 + 0.85 * thrown) * (0.55 + 0.9 * fine.z)).min(0.9));
        lay(
            MUD,
            1.0,
            ramp(0.0, 0.12, 0.3 * fine.w + 0.4 * fine.z + 0.3 * runs + 0.36 * thrown * self.dirt - 0.7) * 0.75 * thrown,
        );
    }
}

/// Each from 0 to 1.
struct Relief {
    /// At the foot of something that stands out.
    hollow: f32,
    edge: f32,
}

fn relief(atlas: &Atlas, x: usize, y: usize) -> Relief {
    let (size, at) = (atlas.size, y * atlas.size + x);
    let rise = |step: usize| {
        let [one, other] = [at.saturating_sub(step), (at + step).min(size * size - 1)].map(|at| atlas.depths[at]);
        let rise = one + other - 2.0 * atlas.depths[at];
        // What stands far in front is another part, which casts its own shadow.
        if rise.abs() < 0.2 { rise * atlas.texels_a_metre } else { 0.0 }
    };
    let (near, far) = (rise(2) + rise(2 * size), rise(5) + rise(5 * size));
    Relief { hollow: (0.12 * near).clamp(0.0, 0.5) + (0.08 * far).clamp(0.0, 0.5), edge: (-0.4 * near).clamp(0.0, 1.0) }
}

/// Four noises that repeat every 1: two smooth, one ragged, and one of specks. A table is far quicker than hashing.
pub fn grain(place: Vec2) -> Vec4 {
    const SIZE: usize = 256;
    static TABLE: LazyLock<Vec<Vec4>> = LazyLock::new(|| {
        let noises = [(8, 2, 1), (7, 2, 2), (6, 6, 3), (48, 2, 4)];
        let texel = |uv: Vec2| noises.map(|(count, octaves, seed)| fractal(uv, [count; 2], octaves, seed)).into();
        (0..SIZE * SIZE).map(|at| texel(vec2((at % SIZE) as f32, (at / SIZE) as f32) / SIZE as f32)).collect()
    });
    let place = (place + 64.0).abs() * SIZE as f32;
    let (x, y) = (place.x as u32, place.y as u32);
    let (table, share) = (&*TABLE, place - vec2(x as f32, y as f32));
    let at = |x: u32, y: u32| table[y as usize % SIZE * SIZE + x as usize % SIZE];
    at(x, y).lerp(at(x + 1, y), share.x).lerp(at(x, y + 1).lerp(at(x + 1, y + 1), share.x), share.y)
}
