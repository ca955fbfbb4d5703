//! What weather and war leave on a wall.

use std::sync::LazyLock;

use glam::{Vec2, vec2};
use stage::model::{Cover, Material};

use super::{atlas, blot, cracks, fabric};
use crate::shaping::{Surface, ramp};
use crate::texture::{Texel, cell, fractal, noise, srgb};

#[derive(Clone, Copy, PartialEq)]
pub enum Stain {
    BareBrick,
    Flaking,
    Pocks,
    Splash,
    Hole,
    Soot,
    Streaks,
    Damp,
    Cracks,
}

pub static STAINS: LazyLock<Surface> = LazyLock::new(|| {
    use Stain::*;
    let canvas = atlas(1024, [BareBrick, Flaking, Pocks, Splash, Hole, Soot, Streaks, Damp, Cracks], stain);
    Surface::new(Material { cover: Cover::Decal { layer: 0 }, ..canvas.material(5.5) }, 1.0)
});

fn stain(kind: Stain, place: Vec2) -> Texel {
    let uv = place * 0.5 + 0.5;
    let wash = |hex: u32, opacity: f32| Texel { opacity, ..Texel::new(srgb(hex), 0.0, 1.0) };
    let margins = vec2(ramp(0.96, 0.6, place.x.abs()), ramp(0.99, 0.94, place.y.abs()));
    match kind {
        Stain::BareBrick => bared(uv, blot(place, 1.3, 1)),
        Stain::Flaking => {
            let depth = blot(place, 2.6, 2);
            Texel { opacity: 0.8 * ramp(0.0, 0.02, depth), ..undercoat(uv, depth) }
        }
        Stain::Pocks => pocks(uv, 9, 0.75 * ramp(0.92, 0.5, place.length())),
        Stain::Splash => {
            let (scatter, depth) = (pocks(uv, 17, 1.1 * ramp(0.97, 0.3, place.length())), blot(place * 2.4, 1.1, 3));
            scatter.under(bared(uv, depth), ramp(0.0, 0.03, depth))
        }
        Stain::Hole => {
            let depth = blot(place, 0.9, 4);
            let stepped = (place * vec2(7.0, 10.0)).round() / vec2(7.0, 10.0);
            let void = Texel { openness: 0.0, height: -0.05, ..wash(0x0f0d0c, 1.0) };
            let rim = bared(uv, depth).under(wash(0x241e1a, 1.0), 0.7 * ramp(0.1, 0.35, depth));
            rim.under(void, ramp(0.27, 0.3, blot(stepped.lerp(place, 0.3), 0.6, 4)))
        }
        Stain::Soot => {
            let plume = 1.0 - (place.x / (0.95 - 0.3 * uv.y)).powi(2) - uv.y * uv.y;
            let thickness = ramp(0.0, 0.7, plume + 0.9 * (fractal(uv, [7, 3], 4, 5) - 0.48));
            wash(0x171513, 0.96 * thickness * margins.x * ramp(0.0, 0.2, uv.y) * ramp(1.0, 0.8, uv.y))
        }
        Stain::Streaks => {
            let runs = ramp(0.0, 0.7, fractal(uv, [13, 1], 3, 6) * 1.3 + uv.y - 1.2);
            wash(0x4a463c, 0.55 * runs * margins.element_product())
        }
        Stain::Damp => {
            let tide = fractal(uv, [7, 3], 5, 7) * 1.2 - uv.y - 0.08;
            let thickness = 0.22 * ramp(0.0, 0.05, tide) + 0.45 * ramp(0.0, 0.6, tide);
            wash(0x534e3c, thickness * margins.element_product())
        }
        Stain::Cracks => wash(0x403a32, 0.8 * cracks(uv, [3, 2], 0.009, 8) * ramp(-0.1, 0.2, blot(place, 1.0, 8))),
    }
}

/// The grey coat under the whitewash.
fn undercoat(uv: Vec2, depth: f32) -> Texel {
    let grain = fractal(uv, [40, 40], 2, 9);
    Texel::new(srgb(0xa39a89) * (0.8 + 0.35 * grain), 0.004 * grain - 0.005 * ramp(0.0, 0.04, depth), 1.0)
}

fn bared(uv: Vec2, depth: f32) -> Texel {
    let brick = fabric::brick(uv, [8, 18]);
    let sunk =
        Texel { colour: brick.colour * (0.55 + 0.4 * ramp(0.1, 0.19, depth)), height: brick.height - 0.025, ..brick };
    Texel { opacity: ramp(0.0, 0.02, depth), ..undercoat(uv, depth).under(sunk, ramp(0.09, 0.115, depth)) }
}

fn pocks(uv: Vec2, count: i32, density: f32) -> Texel {
    let hit = cell(uv, [count; 2], 10);
    let radius = if hit.luck < density { 0.13 + 0.24 * (hit.luck * 37.0).fract().powi(2) } else { 1e-3 };
    let depth = 1.0 - hit.offset.length() / radius + 0.7 * (noise(uv, [70, 70], 11) - 0.5);
    let colour = srgb(0x978c7b).lerp(srgb(0x4c4238), ramp(0.3, 0.8, depth));
    Texel { opacity: ramp(0.0, 0.15, depth), ..Texel::new(colour, -0.011 * depth.max(0.0), 1.0) }
}
