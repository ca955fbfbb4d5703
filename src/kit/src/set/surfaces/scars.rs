//! What traffic and frost leave on a road.

use std::sync::LazyLock;

use glam::Vec2;
use stage::model::{Cover, Material};

use super::{atlas, blot, cracks};
use crate::shaping::{Surface, ramp};
use crate::texture::{Texel, cell, fractal, noise, srgb};

#[derive(Clone, Copy, PartialEq)]
pub enum Scar {
    Crack,
    Crazing,
    Patch,
    Pothole,
    Oil,
    Dust,
    Paint,
    Tyre,
    Debris,
}

pub static SCARS: LazyLock<Surface> = LazyLock::new(|| {
    use Scar::*;
    let canvas = atlas(1024, [Crack, Crazing, Patch, Pothole, Oil, Dust, Paint, Tyre, Debris], scar);
    Surface::new(Material { cover: Cover::Decal { layer: 7 }, ..canvas.material(6.0) }, 1.0)
});

/// A road's own wear, which lies under the marks that a scenario adds.
pub static WEAR: LazyLock<Surface> =
    LazyLock::new(|| Surface::new(Material { cover: Cover::Decal { layer: 6 }, ..(*SCARS.material).clone() }, 1.0));

fn scar(kind: Scar, place: Vec2) -> Texel {
    let uv = place * 0.5 + 0.5;
    let grain = noise(uv, [170, 170], 1);
    let wash = |hex: u32, opacity: f32| Texel { opacity, ..Texel::new(srgb(hex) * (0.8 + 0.4 * grain), 0.0, 0.95) };
    let split = |share: f32| Texel { height: -0.004 * share, ..wash(0x2a2825, 0.85 * share) };
    match kind {
        Scar::Crack => {
            let off = (place.x - 1.3 * (fractal(uv, [2, 4], 5, 2) - 0.5)).abs();
            let branches = cracks(uv, [4, 5], 0.014, 3) * ramp(0.4, 0.05, off);
            split(
                ramp(0.016, 0.004, off).max(0.7 * branches).max(0.2 * ramp(0.1, 0.0, off))
                    * ramp(0.96, 0.7, place.y.abs()),
            )
        }
        Scar::Crazing => split(
            (0.15 + 0.7 * cracks(uv, [17, 12], 0.04, 4) * noise(uv, [9, 9], 16))
                * ramp(-0.15, 0.25, blot(place, 1.2, 4)),
        ),
        Scar::Patch => {
            let inside = 0.85 - place.abs().max_element();
            let inside = inside + 0.14 * (fractal(uv, [9, 9], 4, 5) - 0.5);
            let fill = wash(0x4c4a48, 0.3 + 0.6 * fractal(uv, [6, 6], 4, 14))
                .under(wash(0x3a3836, 0.6), ramp(0.06, 0.02, inside) * noise(uv, [7, 7], 15));
            Texel { opacity: fill.opacity * ramp(0.0, 0.015, inside), height: 0.002 * grain, ..fill }
        }
        Scar::Pothole => {
            let (depth, stone) = (blot(place * 1.25, 0.9, 6), cell(uv, [44, 44], 7));
            let bed = srgb(0x7d7262) * (0.7 + 0.5 * stone.luck) * (0.45 + 0.55 * ramp(0.0, 0.2, depth));
            let hollow = Texel::new(bed, 0.02 * stone.edge - 0.05 * ramp(0.0, 0.14, depth), 1.0);
            let rim = split((0.2 + cracks(uv, [8, 8], 0.04, 8)) * ramp(-0.3, 0.0, depth) * 0.8);
            rim.under(hollow, ramp(0.0, 0.02, depth))
        }
        Scar::Oil => Texel { roughness: 0.55, ..wash(0x1b1a19, 0.85 * ramp(0.0, 0.12, blot(place, 1.3, 9))) },
        Scar::Dust => wash(0x8f826c, 0.5 * ramp(-0.15, 0.6, blot(place, 1.3, 10)) * (0.6 + 0.6 * grain)),
        Scar::Paint => {
            let left = ramp(0.36, 0.56, fractal(uv, [4, 30], 3, 11));
            wash(0xc4c1b4, 0.7 * left * ramp(0.9, 0.75, place.x.abs()) * ramp(0.97, 0.93, place.y.abs()))
        }
        Scar::Tyre => {
            let ribs = 0.1 + 1.2 * fractal(uv, [7, 9], 3, 12);
            wash(0x1c1b1b, 0.85 * ribs * ramp(0.95, 0.6, place.x.abs()) * ramp(0.0, 0.7, uv.y) * ramp(0.98, 0.95, uv.y))
        }
        Scar::Debris => {
            let shard = cell(uv, [34, 34], 13);
            let is_there = shard.luck < 0.6 * ramp(0.95, 0.0, place.length());
            let size = 0.12 + 0.3 * (shard.luck * 91.0).fract().powi(2);
            let opacity = f32::from(is_there && shard.offset.abs().element_sum() < size);
            let hex = [0xb9c8c6, 0xd5dcda, 0x22211f, 0x9fb0ae, 0x8f3a22][(shard.luck * 977.0) as usize % 5];
            Texel { roughness: 0.2, height: 0.004 * opacity, ..wash(hex, opacity) }
        }
    }
}
