//! A protective vest. Over a uniform it is camouflaged, and has a belt and pouches.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3, vec2, vec3};
use stage::Clothes;

use super::clothes::{Layers, top_and_bottom};
use super::fabric::{WEBBING, ridges, weave, woodland, worn};
use crate::Error;
use crate::figure::Figure;
use crate::maths::{bump, outward, ramp};
use crate::surface::{Band, Bar, Point, Surface};
use crate::texture::{Class, Piece, rgb};

const THICKNESS: f32 = 0.015;
const HEM: f32 = 0.115;

/// Azimuth in degrees, height, and half size: magazines, and a dressing on the chest.
const POUCHES: [(f32, f32, Vec3); 5] = [
    (17.0, 0.215, vec3(0.031, 0.062, 0.014)),
    (-17.0, 0.215, vec3(0.031, 0.062, 0.014)),
    (41.0, 0.21, vec3(0.029, 0.056, 0.011)),
    (-41.0, 0.21, vec3(0.029, 0.056, 0.011)),
    (-30.0, 0.405, vec3(0.036, 0.042, 0.009)),
];

/// Roughly how far inside the vest's outline a point is.
fn inside(point: &Point) -> f32 {
    let home = point.home;
    let from_armhole = vec2((0.195 - home.x.abs()).max(0.0) / 0.055, (0.44 - home.y).max(0.0) / 0.115).length() - 1.0;
    if point.is_on_arm() { -0.055 } else { (from_armhole * 0.055).min(home.y - HEM) }
}

pub fn vest<'a>(figure: &'a Figure, layers: &mut Layers, colour: Vec3) -> Result<Vec<Piece<'a>>, Error> {
    let is_military = figure.recipe.clothes == Clothes::Uniform;
    // The sweater hangs straight and smooth, as padding does.
    let sweater = top_and_bottom(figure, Clothes::Sweater)?.0;
    let padded = sweater.clipped(inside).changed(|point| {
        // It is thinner over the shoulders, where it would swallow the neck, and too stiff to go far with an arm.
        point.position += point.normal * THICKNESS * figure.scale * (1.0 - 0.45 * ramp(0.5, 0.58, point.home.y));
        point.weights = point
            .weights
            .mix(&figure.rigid("spine_03"), 0.55 * ramp(0.33, 0.4, point.home.y) * ramp(0.53, 0.47, point.home.y));
    });
    let shell = padded.hemmed(1.8 * THICKNESS * figure.scale);
    let is_at_neck = |point: &Point| point.home.y > 0.5 && point.home.x.abs() < 0.105;
    layers.top = layers.top.touching(|point| inside(point) < 0.02 && !is_at_neck(point));
    layers.bare = layers.bare.touching(|point| inside(point) < 0.02 || point.home.y > 0.5);
    layers.trunk = layers.trunk.clone().joined(&shell);
    let mut pieces = vec![collar(figure, colour, is_military)];
    if is_military {
        pieces.push(belt(figure, &shell));
        // The water bottle keeps clear of a rifle's butt on the right, and of a bag on the left.
        let bottle = (if figure.recipe.look.bag.is_some() { -150.0 } else { 150.0 }, 0.18, vec3(0.046, 0.066, 0.03));
        pieces.extend(POUCHES.into_iter().chain([bottle]).filter_map(|placing| pouch(figure, &shell, placing)));
    }
    let cover = Piece::new(Class::Cloth, shell, figure.tile(448, 320), move |texel| {
        let home = texel.home;
        let edge = inside(&Point { home, ..Point::default() });
        let under_braces = if is_military { bump(webbing(home) - 0.3, 0.3) } else { 0.0 };
        let cloth = match is_military {
            true => woodland(figure, colour, texel.position + 3.0)
                .lerp(rgb(WEBBING), ramp(0.011, 0.009, edge).max(webbing(home))),
            false => colour.lerp(rgb(0xd8d8d0), ramp(0.022, 0.018, (home.y - 0.4).abs())),
        };
        worn(figure, cloth * (1.0 - 0.5 * seams(home) - 0.4 * under_braces), texel)
    });
    pieces.push(cover.with_relief(move |texel| {
        let (home, braces) = (texel.home, if is_military { webbing(texel.home) } else { 0.0 });
        let rumples = 0.0016 * ridges(home * vec3(13.0, 26.0, 13.0)) - 0.003 * seams(home);
        (1.0 - braces) * rumples + braces * (0.004 + 0.000_25 * (home.y * 900.0).sin()) + weave(texel)
    }));
    Ok(pieces)
}

/// It stands up round the neck, and is open at the throat.
fn collar<'a>(figure: &'a Figure, colour: Vec3, is_military: bool) -> Piece<'a> {
    let (nape, throat) = (figure.landmark(vec3(0.0, 0.638, -0.011)), figure.landmark(vec3(0.0, 0.586, 0.069)));
    let (centre, front) = (nape.midpoint(throat), nape - throat);
    let (width, lift) = (0.04 * figure.scale, 0.014 * figure.scale);
    let band = Band { centre, axis: Vec3::X.cross(front), front, width, lift, reach: 2.55, steps: 28 };
    let neck = figure.body.touching(|point| point.home.y > 0.52 && point.home.z < 0.08 && point.home.x.abs() < 0.09);
    let surface = band.over(&neck).changed(|point| point.follows = Default::default());
    Piece::new(Class::Cloth, surface, figure.tile(128, 32), move |texel| {
        let cloth = if is_military { woodland(figure, colour, texel.position) } else { colour };
        worn(figure, cloth * (1.0 - 0.35 * bump((texel.uv.y - 0.5).abs() - 0.33, 0.07)), texel)
    })
}

/// Down the front flap, across the yoke, and along the binding.
fn seams(home: Vec3) -> f32 {
    let flap = if home.z > 0.05 { bump(home.x - 0.018, 0.005) + 0.5 * bump(home.x + 0.018, 0.004) } else { 0.0 };
    let binding = bump(inside(&Point { home, ..Point::default() }) - 0.011, 0.004);
    flap.max(0.8 * bump(home.y - 0.5, 0.005)).max(0.8 * binding)
}

/// The braces that carry the belt.
fn webbing(home: Vec3) -> f32 {
    ramp(0.02, 0.018, (home.x.abs() - 0.07 - 0.09 * (home.y - 0.2)).abs())
}

fn belt<'a>(figure: &'a Figure, shell: &Surface) -> Piece<'a> {
    let centre = figure.joint("spine_02").with_y(figure.level(0.17));
    let (width, lift) = (0.05 * figure.scale, 0.005 * figure.scale);
    let band = Band { centre, axis: Vec3::Y, front: Vec3::Z, width, lift, reach: PI, steps: 36 };
    let belt = Piece::new(Class::Cloth, band.over(shell), figure.tile(128, 16), |texel| {
        worn(figure, rgb(if (texel.uv.x - 0.5).abs() < 0.022 { 0x202020 } else { WEBBING }), texel)
    });
    belt.in_levels(2)
}

fn pouch<'a>(figure: &'a Figure, shell: &Surface, (azimuth, height, half_size): (f32, f32, Vec3)) -> Option<Piece<'a>> {
    let centre = figure.joint("spine_02").with_y(figure.level(height));
    let seat = shell.last_hit(centre, outward(azimuth.to_radians()))?;
    let turn = Quat::from_rotation_y(seat.normal.x.atan2(seat.normal.z)) * Quat::from_rotation_x(-seat.normal.y.asin());
    let half_size = half_size * figure.scale;
    let placing = Affine3A::from_rotation_translation(turn, seat.position + seat.normal * half_size.z * 0.7);
    let body = Bar { half_size, bevel: 0.45, taper: 1.15 }.surface(placing, seat.weights);
    let pouch = Piece::new(Class::Cloth, body, figure.tile(64, 64), |texel| {
        let (aside, up) = (texel.home.x.abs(), texel.home.y);
        let below_flap = 0.3 + 0.15 * aside * aside - up;
        let flap = if below_flap < 0.0 { 1.25 } else { 1.0 - 0.7 * ramp(0.16, 0.0, below_flap) };
        let is_clasp = aside < 0.22 && (0.1..0.42).contains(&up);
        let colour = if is_clasp { rgb(0x1e1f1b) } else { rgb(0x50553a) * flap * (1.0 - 0.3 * ramp(0.24, 0.2, aside)) };
        worn(figure, colour, texel)
    });
    Some(pouch.with_relief(|texel| {
        let flap = ramp(-0.03, 0.03, texel.home.y - 0.3 - 0.15 * texel.home.x.powi(2));
        0.003 * flap + 0.0012 * ridges(texel.position * vec3(45.0, 22.0, 45.0)) + weave(texel)
    }))
}
