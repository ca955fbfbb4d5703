//! What hangs on a wall, with its origin in the middle of its back; and rugs.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::{Cover, Material};

use super::{Meshes, board};
use crate::set::plants::card;
use crate::set::signs::signboard;
use crate::set::surfaces::fabric::CLOTH;
use crate::set::surfaces::finishes::{BRASS, FLOOR_LAYER, PLAIN, WOOD};
use crate::shaping::{Dice, Mesh, Surface, lathe, ramp, rod, span};
use crate::texture::{Canvas, Texel, fractal, noise, srgb};

const FACE: f32 = 0.02;

fn surface_of(cover: Cover, painter: impl Fn(Vec2) -> Vec3) -> Surface {
    let colour_map = Some(Canvas::paint(512, |uv| Texel::new(painter(uv), 0.0, 1.0)).colour_map());
    Surface::new(Material { colour_map, cover, ..Material::default() }, 1.0)
}

fn sheet(size: Vec2, out: f32) -> Mesh {
    card(Vec3::Z * out, Vec3::X * size.x / 2.0, Vec3::Y * size.y / 2.0)
}

fn frame(size: Vec2, width: f32) -> Mesh {
    let Vec2 { x, y } = size / 2.0;
    let rail = |low: f32| board([-x - width, low, 0.0], [x + width, low + width, 2.0 * FACE]);
    board([x, -y, 0.0], [x + width, y, 2.0 * FACE]).paired().with(rail(y)).with(rail(-y - width))
}

pub fn rug(size: Vec2, colour: [u8; 3]) -> Meshes {
    let (field, pale, dark) = (Vec3::from(colour.map(f32::from)) / 255.0, srgb(0xb8a27a), srgb(0x2c3244));
    let weave = surface_of(Cover::Decal { layer: FLOOR_LAYER + 1 }, |uv| {
        let (place, inset) = ((uv - 0.5) * size, (uv.min(1.0 - uv) * size).min_element() / size.min_element());
        let lozenge = |pitch: f32| ((place / (pitch * size.min_element())).fract_gl() - 0.5).abs().element_sum();
        let dye = match inset {
            0.012..0.02 | 0.085..0.093 => pale,
            0.02..0.085 => dark.lerp(pale, 0.6 * ramp(0.26, 0.2, lozenge(0.045))),
            0.093.. => field
                .lerp(dark, 0.55 * ramp(0.06, 0.03, (lozenge(0.125) - 0.5).abs()))
                .lerp(pale, 0.6 * ramp(0.13, 0.09, lozenge(0.125))),
            _ => field,
        };
        dye * (0.8 + 0.16 * noise(uv, [240, 240], 1) + 0.2 * fractal(uv, [5, 5], 3, 2))
    });
    vec![(weave, sheet(size, 0.0).turned(Vec3::X, -90.0))]
}

pub fn noticeboard(size: Vec2, colour: [u8; 3], words: Option<&str>) -> Meshes {
    const PAPERS: [[u8; 3]; 5] = [[232, 230, 220], [232, 230, 220], [226, 214, 150], [190, 208, 220], [224, 196, 186]];
    let (mut dice, mut papers) = (Dice::new(size.x.to_bits()), Mesh::default());
    let cells = (size / vec2(0.29, 0.36)).floor().max(Vec2::ONE);
    for at in 0..cells.element_product() as usize {
        let cell = vec2((at % cells.x as usize) as f32, (at / cells.x as usize) as f32);
        let (paper, mut notice) = (vec2(0.2, dice.pick(&[0.28, 0.28, 0.16])), Mesh::default());
        notice.add(&sheet(paper, 0.0).tinted(dice.pick(&PAPERS)));
        for line in 0..(paper.y / 0.024) as usize - 2 {
            let (length, weight) = (dice.between(0.1, 0.16), if line == 0 { 0.014 } else { 0.005 });
            let start = vec3(length / 2.0 - 0.08, paper.y / 2.0 - 0.035 - 0.024 * line as f32, 0.0);
            notice.add(&sheet(vec2(length, weight), 0.001).at(start).tinted([104, 104, 110]));
        }
        let middle = ((cell + 0.5) / cells - 0.5) * size + vec2(dice.spread(0.025), dice.spread(0.025));
        if dice.chance(0.85) {
            papers.add(&notice.turned(Vec3::Z, dice.spread(4.0)).at(middle.extend(FACE + 0.003)));
        }
    }
    let cork = sheet(size, FACE).box_mapped().tinted([164, 128, 88]);
    let mut meshes =
        vec![(WOOD.clone(), frame(size, 0.04).tinted(colour)), (CLOTH.clone(), cork), (PLAIN.clone(), papers)];
    let heading = words.map(|words| signboard(words, vec2(size.x + 0.08, 0.2), [44, 58, 52]));
    meshes.extend(heading.map(|(surface, mesh)| (surface, mesh.at(vec3(0.0, size.y / 2.0 + 0.14, FACE)))));
    meshes
}

/// Of no real country: contours, woods, water, roads and a grid.
pub fn map(size: Vec2, colour: [u8; 3]) -> Meshes {
    let print = surface_of(Cover::Opaque, |uv| {
        let place = uv * size / size.max_element();
        let (height, line) =
            (fractal(place, [3, 3], 3, size.x.to_bits()), |off: f32, width: f32| ramp(width, 0.4 * width, off.abs()));
        let land = srgb(0xdcd8bc).lerp(srgb(0xa9c08c), ramp(0.53, 0.55, fractal(place, [6, 6], 3, 2)));
        let inks = [
            (0xb08a58, 0.7 * line((height * 26.0).fract() - 0.5, 0.14)),
            (0x86b0cc, ramp(0.345, 0.335, height).max(line(fractal(place, [2, 2], 3, 3) - 0.5, 0.007))),
            (0xb8483a, line(fractal(place, [2, 2], 1, 4) - 0.5, 0.006)),
            (0x50607a, 0.5 * line(((place * 9.0).fract() - 0.5).abs().min_element(), 0.022)),
            (0xe8e6dc, f32::from(uv.min(1.0 - uv).min_element() < 0.025)),
        ];
        inks.into_iter().fold(land, |under, (ink, cover)| under.lerp(srgb(ink), cover))
    });
    vec![(print, sheet(size, FACE)), (PLAIN.clone(), frame(size, 0.02).tinted(colour))]
}

/// A landscape in oils, which differs with its size.
pub fn painting(size: Vec2, colour: [u8; 3]) -> Meshes {
    let seed = size.x.to_bits();
    let oils = surface_of(Cover::Opaque, |uv| {
        let cloud = ramp(0.45, 0.7, fractal(uv, [3, 8], 4, seed));
        let mut colour = srgb(0x7f98a4).lerp(srgb(0xdcc898), ramp(0.0, 0.55, uv.y)).lerp(srgb(0xe4dcc4), 0.7 * cloud);
        for (ridge, hue) in (0..).zip([0x8894a0, 0x66785f, 0x8c8a4c, 0x3c4a2c]) {
            let crest =
                0.22 + 0.15 * ridge as f32 + 0.36 * fractal(vec2(uv.x, 0.0), [2 + ridge, 1], 4, seed + ridge as u32);
            colour =
                colour.lerp(srgb(hue) * (0.7 + 0.6 * fractal(uv, [14, 22], 3, 5)), ramp(crest, crest + 0.008, uv.y));
        }
        colour * (0.86 + 0.14 * noise(uv, [60, 140], 1))
    });
    vec![(oils, sheet(size, FACE)), (BRASS.clone(), frame(size, 0.08).tinted(colour))]
}

pub fn banner(size: Vec2, colour: [u8; 3], words: Option<&str>) -> Meshes {
    let (surface, cloth) = signboard(words.unwrap_or(" "), size, colour);
    let pole = |y: f32| rod(vec3(-size.x / 2.0 - 0.08, y, FACE), vec3(size.x / 2.0 + 0.08, y, FACE), 0.018, 8);
    let poles = pole(size.y / 2.0).with(pole(-size.y / 2.0)).tinted([200, 166, 96]);
    vec![(surface, cloth.at(Vec3::Z * FACE)), (BRASS.clone(), poles)]
}

/// It has stopped.
pub fn clock(radius: f32, colour: [u8; 3]) -> Meshes {
    let spun = |profile: &[(f32, f32)]| {
        lathe(&profile.iter().map(|&(out, up)| vec2(out * radius, up)).collect::<Vec<_>>(), 32).turned(Vec3::X, 90.0)
    };
    let mark = |turns: f32, from: f32, to: f32, width: f32| {
        span(vec3(-width, from, 0.0) * radius, (vec2(width, to) * radius).extend(0.036))
            .turned(Vec3::Z, -(turns * TAU).to_degrees())
    };
    let hours: Mesh = (0..12).map(|hour| mark(hour as f32 / 12.0, 0.64, 0.8, 0.02)).collect();
    let marks = hours.with(mark(0.85, -0.1, 0.45, 0.035)).with(mark(0.17, -0.12, 0.7, 0.022)).tinted([30; 3]);
    let dial = spun(&[(0.88, 0.03), (0.0, 0.03)]).tinted([236, 232, 216]);
    let case = spun(&[(1.0, 0.0), (1.0, 0.05), (0.88, 0.06), (0.86, 0.03)]).tinted(colour);
    vec![(PLAIN.clone(), dial.with(marks).with(case))]
}
