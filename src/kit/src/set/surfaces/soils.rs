//! What the ground is covered with.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, vec2};
use stage::model::{Cover, Material, Texture};
use stage::set_piece::Soil;

use super::among;
use crate::shaping::{Dice, Surface, ramp};
use crate::texture::{Canvas, Texel, cell, fractal, hash, noise, srgb};

/// A soil, and the same soil fraying away as u goes from 0 to half a tile.
pub struct Covering {
    pub whole: Surface,
    pub fringe: Surface,
}

pub fn covering(soil: Soil) -> &'static Covering {
    static COVERINGS: [OnceLock<Covering>; 5] = [const { OnceLock::new() }; 5];
    COVERINGS[soil as usize].get_or_init(|| {
        let (canvas, tile, mottle) = match soil {
            Soil::Grass => (sward(&[0x47522e, 0x606b3b, 0x767c49, 0x9a9264], 0x4a4630), 2.6, 0.45),
            Soil::Stubble => (sward(&[0x5c6438, 0x7f7e4c, 0x9a9060, 0xb0a274], 0x5c5438), 2.6, 0.4),
            Soil::Dirt => (Canvas::paint(512, |uv| earth(uv, 0.16)), 3.0, 0.25),
            Soil::Gravel => (Canvas::paint(512, |uv| earth(uv, 0.75)), 2.4, 0.2),
            Soil::Asphalt => (Canvas::paint(1024, asphalt), 3.6, 0.26),
        };
        let whole = Material { cover: Cover::Decal { layer: soil as u8 }, mottle, ..canvas.material(tile) };
        let colour_map = whole.colour_map.as_deref().map(|map| Arc::new(frayed(map, soil == Soil::Asphalt)));
        Covering {
            fringe: Surface::new(Material { colour_map, ..whole.clone() }, tile),
            whole: Surface::new(whole, tile),
        }
    })
}

/// Opaque at both sides, so that smaller copies of the texture do not fade where it wraps.
fn frayed(map: &Texture, is_brittle: bool) -> Texture {
    const SIZE: usize = 512;
    let step = map.width as usize / SIZE;
    let pixels = (0..SIZE * SIZE).map(|at| {
        let (x, y) = (at % SIZE, at / SIZE);
        let uv = vec2(x as f32, y as f32) / SIZE as f32;
        let (out, rags) = (1.0 - (2.0 * uv.x - 1.0).abs(), fractal(uv, [7, 6], 5, 1) - 0.5);
        let opacity = match is_brittle {
            true => ramp(0.27, 0.25, out + 0.6 * rags),
            false => ramp(0.8, 0.2, out + 1.5 * rags * ramp(0.0, 0.3, out)) * ramp(0.98, 0.8, out),
        };
        let [red, green, blue, _] = map.pixels[y * step * map.width as usize + x * step];
        [red, green, blue, (opacity * 255.0) as u8]
    });
    Texture { width: SIZE as u32, height: SIZE as u32, pixels: pixels.collect() }
}

fn sward(hues: &[u32; 4], earth: u32) -> Canvas {
    let mut canvas = Canvas::paint(512, |uv| Texel::new(srgb(earth) * (0.7 + 0.6 * noise(uv, [60, 60], 1)), 0.0, 1.0));
    let (mut dice, hues) = (Dice::new(earth), hues.map(srgb));
    for _ in 0..42_000 {
        let root = vec2(dice.unit(), dice.unit());
        let clump = fractal(root, [17, 17], 2, 2);
        let colour = among(&hues, 0.5 + 0.7 * (clump - 0.5) + dice.spread(0.36));
        let tip = root + Vec2::from_angle(dice.spread(3.2)) * dice.between(0.008, 0.028);
        canvas.stroke(root, tip, 0.0013, |texel, along, _| {
            *texel = Texel::new(colour * (0.82 + 0.28 * along), 0.004 * along + 0.008 * clump, 0.95);
        });
    }
    canvas
}

fn earth(uv: Vec2, stoniness: f32) -> Texel {
    let (lumps, grain) = (fractal(uv, [5, 5], 5, 1), noise(uv, [230, 230], 2));
    let colour = among(&[0x6f604a, 0x8e7e65, 0xa6987e].map(srgb), 1.5 * lumps - 0.3 + 0.25 * stoniness);
    let mut texel = Texel::new(colour * (0.88 + 0.24 * grain), 0.035 * lumps + 0.0015 * grain, 1.0);
    for (count, share) in [(110, stoniness), (42, stoniness * 0.3)] {
        let pebble = cell(uv, [count; 2], 3);
        if pebble.luck < share * 2.0 * lumps {
            let rise = ramp(0.5, 0.2, pebble.offset.length()) * ramp(0.0, 0.1, pebble.edge);
            let colour = among(&[0x6c675f, 0xa39c8e, 0xbfb8a8].map(srgb), (pebble.luck * 53.0).fract());
            texel = texel.under(Texel::new(colour, texel.height + 0.5 / count as f32, 0.85), rise);
        }
    }
    texel
}

/// Old and grey, with its chippings laid bare.
fn asphalt(uv: Vec2) -> Texel {
    let (patches, chips) = (fractal(uv, [6, 4], 4, 1), noise(uv, [400, 400], 2));
    let speck = hash((uv.x * 1024.0) as i32, (uv.y * 1024.0) as i32, 3);
    let bare = ramp(0.35, 0.7, patches);
    let tone =
        0.88 + 0.07 * bare + 0.13 * speck + (0.2 + 0.22 * bare) * (ramp(0.62, 0.9, chips) - ramp(0.35, 0.1, chips));
    Texel::new(srgb(0x6e6b66) * tone, 0.0016 * chips + 0.008 * patches, 0.92 - 0.12 * chips)
}
