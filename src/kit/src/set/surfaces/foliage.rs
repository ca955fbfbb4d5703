//! Bark, and the cards that leaves and grass are painted on.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};
use stage::model::{Cover, Material};

use super::among;
use super::fabric::painted;
use crate::shaping::{Dice, Surface, ramp};
use crate::texture::{Canvas, Texel, fractal, srgb};

pub static BARK: LazyLock<Surface> = LazyLock::new(|| {
    painted(256, 1.0, 0.2, |uv| {
        let ridges = ramp(0.0, 0.2, (fractal(uv, [14, 3], 4, 1) - 0.5).abs());
        let colour = srgb(0x463b30).lerp(srgb(0x857a68), ridges) * (0.7 + 0.6 * fractal(uv, [5, 9], 4, 2));
        Texel::new(colour, 0.012 * ridges, 0.95)
    })
});
pub static LEAVES: LazyLock<Surface> = LazyLock::new(|| card(&leaves(), true));
pub static NEEDLES: LazyLock<Surface> = LazyLock::new(|| card(&needles(), true));
pub static BLADES: LazyLock<Surface> = LazyLock::new(|| card(&blades(false), true));
pub static WEEDS: LazyLock<Surface> = LazyLock::new(|| card(&blades(true), true));
/// A whole tree, too far off for its leaves to show.
pub static CROWN: LazyLock<Surface> = LazyLock::new(|| card(&crown(), false));

const GREENS: [Vec3; 4] = [srgb(0x38472a), srgb(0x4b5d34), srgb(0x5f703e), srgb(0x7c8450)];

fn card(canvas: &Canvas, thin: bool) -> Surface {
    let colour_map = Some(canvas.colour_map());
    Surface::new(Material { colour_map, cover: Cover::Cutout, thin, roughness: 0.85, ..Material::default() }, 1.0)
}

/// Green even where it is clear, or smaller copies would have dark edges.
fn blank(size: usize, colour: Vec3) -> Canvas {
    Canvas::paint(size, |_| Texel { opacity: 0.0, ..Texel::new(colour, 0.0, 1.0) })
}

fn line(canvas: &mut Canvas, from: Vec2, to: Vec2, radius: f32, colour: Vec3) {
    canvas.stroke(from, to, radius, |texel, _, _| *texel = Texel::new(colour, 0.0, 1.0));
}

fn leaf(canvas: &mut Canvas, stalk: Vec2, tip: Vec2, breadth: f32, colour: Vec3) {
    canvas.stroke(stalk, tip, stalk.distance(tip) * breadth, |texel, along, side| {
        if side.abs() < (PI * along.powf(0.8)).sin() {
            *texel = Texel::new(colour * (0.9 + 0.08 * side.signum() + 0.15 * along), 0.0, 1.0);
        }
    });
}

/// Twigs that spread from the middle.
fn leaves() -> Canvas {
    let (mut canvas, mut dice) = (blank(512, GREENS[1]), Dice::new(1));
    for twig in 0..26 {
        let heading = Vec2::from_angle(TAU * twig as f32 * 0.382);
        let root = 0.5 + heading * dice.between(0.04, 0.24);
        let tip = 0.5 + Vec2::from_angle(dice.spread(0.5)).rotate(heading) * dice.between(0.3, 0.43);
        line(&mut canvas, root, tip, 0.002, srgb(0x40362a));
        for step in 0..9 {
            let stalk = root.lerp(tip, (step as f32 + 1.0) / 9.0);
            let turn = Vec2::from_angle(if step % 2 == 0 { 0.8 } else { -0.8 } + dice.spread(0.6));
            let colour = among(&GREENS, twig as f32 / 70.0 + dice.between(0.0, 0.65));
            leaf(&mut canvas, stalk, stalk + turn.rotate(heading) * dice.between(0.045, 0.07), 0.3, colour);
        }
    }
    canvas
}

/// A bough, with its tip at the top.
fn needles() -> Canvas {
    let hues = [0x222f22, 0x33442c, 0x4b5c38].map(srgb);
    let (mut canvas, mut dice) = (blank(256, hues[1]), Dice::new(2));
    for shoot in 0..64 {
        let share = shoot as f32 / 64.0;
        let root = vec2(0.5, 0.93 - 0.8 * share);
        let reach = (0.42 - 0.38 * share) * ramp(-0.25, 0.2, share) * dice.between(0.6, 1.0);
        let tip = root + vec2(if shoot % 2 == 0 { reach } else { -reach }, -0.05 - 0.5 * reach);
        for step in 0..26 {
            let (along, bristle) = (step as f32 / 25.0, Vec2::from_angle(dice.spread(PI)) * 0.036);
            let base = root.lerp(tip, along);
            line(&mut canvas, base, base + bristle, 0.006, among(&hues, 0.7 * along + dice.between(0.0, 0.3)));
        }
    }
    canvas
}

/// A tuft, rooted near the bottom.
fn blades(has_weeds: bool) -> Canvas {
    let hues = [0x4a5730, 0x5c683a, 0x717648, 0x9a9064].map(srgb);
    let (mut canvas, mut dice) = (blank(512, hues[1]), Dice::new(3));
    for blade in 0..if has_weeds { 66 } else { 105 } {
        let off = (dice.spread(0.2) + dice.spread(0.2)).clamp(-0.33, 0.33);
        let is_stem = has_weeds && blade % 6 == 0;
        let tallest = if has_weeds && !is_stem { 0.55 } else { 0.84 };
        let (height, lean) = (tallest * (0.25 + 0.75 * dice.unit().powf(1.5)), 0.1 * off + dice.spread(0.12));
        let point = |share: f32| vec2(0.5 + off + lean * share * share, 0.95 - height * share);
        let (colour, flower) = (among(&hues, dice.unit()), dice.pick(&[0xdedccb, 0xd2b93e, 0x9a8a5a, 0x9a8a5a]));
        for step in 0..8 {
            let (low, high) = (step as f32 / 8.0, (step as f32 + 1.1) / 8.0);
            line(&mut canvas, point(low), point(high), 0.0034 - 0.0018 * low, colour * (0.92 + 0.2 * low));
            if is_stem {
                let out = vec2(if step % 2 == 0 { 0.085 } else { -0.085 }, dice.spread(0.06)) * (1.1 - 0.7 * low);
                leaf(&mut canvas, point(low), point(low) + out, 0.24, among(&GREENS, dice.between(0.0, 0.7)));
            }
        }
        for _ in 0..if is_stem { 4 } else { 0 } {
            let head = point(1.0) + vec2(dice.spread(0.016), dice.spread(0.012));
            leaf(&mut canvas, head, head - Vec2::Y * 0.014, 0.5, srgb(flower));
        }
    }
    canvas
}

fn crown() -> Canvas {
    let (mut canvas, mut dice) = (blank(128, GREENS[0]), Dice::new(4));
    for clump in 0..46 {
        let out = Vec2::from_angle(dice.spread(PI)) * 0.34 * (1.0 - clump as f32 / 46.0).sqrt();
        for _ in 0..46 {
            let offset = dice.direction().truncate() * 0.1;
            let (spot, light) = (0.5 + out + offset, 0.9 - 2.6 * offset.y - 0.5 * out.y);
            line(&mut canvas, spot, spot + Vec2::X * 0.025, 0.011, among(&GREENS, dice.between(0.05, 0.55)) * light);
        }
    }
    canvas
}
