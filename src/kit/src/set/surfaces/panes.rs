//! What is seen in a window. It is painted on the glass, so that a house needs no rooms.

use std::sync::LazyLock;

use glam::{Vec2, vec2};

use super::{among, atlas, blot};
use crate::shaping::{Surface, ramp};
use crate::texture::{Texel, fractal, hash, noise, srgb};

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Drapes,
    RedDrapes,
    HalfLace,
    Lace,
    Bare,
    Broken,
    Sheeted,
    Shelves,
    Void,
}

pub static PANES: LazyLock<Surface> = LazyLock::new(|| {
    use Pane::*;
    let kinds = [Drapes, RedDrapes, HalfLace, Lace, Bare, Broken, Sheeted, Shelves, Void];
    Surface::new(atlas(512, kinds, pane).material(3.6), 1.0)
});

fn pane(kind: Pane, place: Vec2) -> Texel {
    let uv = place * 0.5 + 0.5;
    let glass = Texel::new(srgb(0x1d2123) * (0.7 + 0.7 * uv.y), 0.012 * noise(uv, [3, 3], 1), 0.1);
    let void = Texel { openness: 0.1, ..Texel::new(srgb(0x0e0d0c), 0.0, 1.0) };
    let folds = 0.55 + 0.55 * noise(uv + Vec2::X * 0.03 * uv.y, [26, 1], 2);
    let hung = |hex: u32, share: f32| glass.under(Texel { colour: srgb(hex) * folds, ..glass }, share);
    let drawn_back = ramp(0.0, 0.04, place.x.abs() - 0.68 + 0.55 * ramp(-0.4, 1.0, place.y));
    match kind {
        Pane::Drapes => hung(0x9a968a, drawn_back),
        Pane::RedDrapes => hung(0x6e4034, drawn_back),
        Pane::HalfLace => hung(0xa5a59e, 0.85 * ramp(0.1, 0.06, place.y)),
        Pane::Lace => hung(0x94968f, 0.8 * ramp(0.04, 0.1, place.x.abs())),
        Pane::Bare => glass,
        Pane::Broken => hung(0x596062, 0.6).under(void, ramp(-0.12, -0.1, blot(place, 1.8, 3))),
        Pane::Sheeted => Texel::new(srgb(0x9aa3a6) * (0.8 + 0.2 * folds), 0.05 * fractal(uv, [3, 7], 3, 4), 0.4),
        Pane::Shelves => {
            let slot = uv * vec2(17.0, 4.0);
            let (luck, within) = (hash(slot.x as i32 / 2, slot.y as i32, 5), slot.fract());
            let goods = among(&[0x8a3a2c, 0xa08c52, 0x3c566e, 0x96968c, 0x476040].map(srgb), (luck * 7.0).fract());
            let is_stocked = luck > 0.3 && within.x > 0.2 && within.y < 0.2 + 0.45 * luck;
            let colour = if is_stocked { goods * 0.8 } else { glass.colour };
            Texel { colour: if within.y < 0.07 { srgb(0x62594a) } else { colour }, ..glass }
        }
        Pane::Void => void,
    }
}
