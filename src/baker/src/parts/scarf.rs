//! A headscarf: a membrane stretched over the head, and cut to hang in a point behind. The old knot it under the chin,
//! and others at the nape.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles, vec2, vec3};

use super::clothes::Layers;
use super::fabric::{flowered, ridges, worn};
use crate::figure::Figure;
use crate::maths::{around, bump, curve, noise, outward, ramp};
use crate::surface::{Bar, Point, Surface};
use crate::texture::{Class, Piece, Texel};

const SIDES: usize = 64;
const CROWN_ROWS: usize = 12;
const SIDE_ROWS: usize = 18;
const DRAPE_ROWS: usize = 10;
const ROWS: usize = CROWN_ROWS + SIDE_ROWS + DRAPE_ROWS;
const AGE_FOR_CHIN_KNOT: f32 = 58.0;

/// Where it is cut, in the frame of the template's head.
#[derive(Clone, Copy)]
struct Cut {
    chin: f32,
    /// A little behind the hairline.
    top: f32,
    is_under_chin: bool,
}

impl Cut {
    /// Roughly how far inside its edge a place is.
    fn inside(self, at: Vec3) -> f32 {
        let Self { chin, top, .. } = self;
        let degrees = at.x.abs().atan2(at.z - 0.05).to_degrees();
        if !self.is_under_chin {
            let degrees_round = [0.0, 25.0, 45.0, 62.0, 78.0, 92.0, 115.0, 140.0, 152.0, 180.0];
            let heights = [top, top - 0.006, top - 0.028, 0.755, 0.705, 0.68, 0.665, 0.655, 0.635, 0.575];
            return at.y - curve(&std::array::from_fn::<_, 10, _>(|i| (degrees_round[i], heights[i])), degrees);
        }
        let hem = curve(&[(0.0, -0.024), (35.0, -0.01), (80.0, 0.012), (125.0, 0.0), (180.0, -0.06)], degrees);
        let face = vec2(at.x / 0.074, (2.0 * at.y - chin - top) / (top - chin)).length() - 1.0;
        (0.08 * face).max(0.085 - at.z).min(at.y - chin - hem)
    }

    fn knot(self) -> Vec3 {
        if self.is_under_chin { vec3(0.0, self.chin - 0.016, 0.11) } else { vec3(0.0, 0.672, -0.03) }
    }

    /// From −1 to 1. They gather towards the knot.
    fn folds(self, at: Vec3) -> f32 {
        let (way, distance) = (at.with_x(at.x.abs()) - self.knot()).normalize_and_length();
        let fan = way.yz().normalize_or_zero().extend(way.x * 0.25);
        ridges(fan * 5.5 + at * 6.0) * ramp(0.24, 0.05, distance)
    }
}

pub fn scarf<'a>(figure: &'a Figure, layers: &mut Layers) -> [Piece<'a>; 2] {
    let height_of = |home: Vec3| figure.off_head(figure.landmark(home)).y;
    let cut = Cut {
        chin: height_of(vec3(0.0, 0.618, 0.13)) - 0.004,
        top: height_of(vec3(0.0, 0.812, 0.125)),
        is_under_chin: figure.recipe.age >= AGE_FOR_CHIN_KNOT,
    };
    let inside = move |position: Vec3| cut.inside(figure.off_head(position));
    let press_ears = |point: &mut Point| {
        let standing_out = if point.home.y > 0.67 { (point.home.x.abs() - 0.074).max(0.0) } else { 0.0 };
        point.position.x -= 0.85 * standing_out.copysign(point.home.x) * figure.head_scale.x;
    };
    let is_near = |point: &Point| point.home.y > 0.45 && point.home.x.abs() < 0.19;
    let collar = layers.top.touching(|point| is_near(point) && point.home.z < 0.02);
    let under = figure.body.touching(is_near).changed(press_ears).joined(&collar);
    let surface = membrane(figure, &under, cut).clipped(|point| inside(point.position)).hemmed(0.005 * figure.scale);
    let is_seen = |point: &Point| point.home.y < 0.68 || inside(point.position) < 0.022;
    layers.bare = layers.bare.touching(is_seen).changed(press_ears);
    let cloth = move |texel: &Texel| {
        let dye = figure.recipe.headgear;
        let border = ramp(0.008, 0.007, inside(texel.position));
        worn(figure, flowered(figure, dye, texel.position * 1.5).lerp(dye * 0.5, border), texel)
    };
    let knot = Piece::new(Class::Cloth, knot(figure, &surface, cut), figure.tile(48, 48), move |texel| {
        worn(figure, figure.recipe.headgear * 0.75, texel)
    });
    let scarf = Piece::new(Class::Cloth, surface, figure.tile(320, 192), cloth).with_relief(move |texel| {
        let at = figure.off_head(texel.position);
        0.004 * cut.folds(at) + 0.001 * bump(cut.inside(at) - 0.004, 0.005) + 0.0007 * noise(at * 60.0)
    });
    [scarf, knot.with_relief(|texel| 0.002 * ridges(texel.position * vec3(90.0, 25.0, 90.0))).in_levels(2)]
}

fn membrane(figure: &Figure, under: &Surface, cut: Cut) -> Surface {
    let (head, neck) = (figure.on_head(vec3(0.0, 0.765, 0.055)), figure.joint("neck_01") + vec3(0.0, 0.01, 0.015));
    let ray = |row: usize, azimuth: f32| {
        let stage = |first: usize, count: usize| ((row as f32 - first as f32) / count as f32).clamp(0.0, 1.0);
        let pitch = FRAC_PI_2 * (1.0 - stage(0, CROWN_ROWS)) - 0.8 * stage(CROWN_ROWS + SIDE_ROWS - 1, DRAPE_ROWS);
        (head.lerp(neck, stage(CROWN_ROWS, SIDE_ROWS - 1)), outward(azimuth) * pitch.cos() + Vec3::Y * pitch.sin())
    };
    let rays: Vec<_> = (0..ROWS).flat_map(|row| around(SIDES).map(move |azimuth| ray(row, azimuth))).collect();
    let seat = |&(origin, direction): &(Vec3, Vec3)| {
        under.last_hit(origin, direction).unwrap_or_else(|| under.nearest(origin))
    };
    let mut points: Vec<Point> = rays.iter().map(seat).collect();
    let ease = |point: &Point| {
        let gathered_hair = 0.024 * ramp(0.05, -0.04, point.home.z) * bump(point.home.y - 0.745, 0.085);
        (0.0055 + gathered_hair) * figure.scale
    };
    let least = points.iter().zip(&rays).map(|(point, ray)| point.position.distance(ray.0) + ease(point));
    let radii = stretched(&least.collect::<Vec<_>>());
    for index in std::iter::repeat_n(SIDES..(ROWS - 1) * SIDES, 3).flatten() {
        if points[index].home.y < 0.66 {
            points[index].weights = points[index - SIDES].weights.mix(&points[index + SIDES].weights, 0.5);
        }
    }
    for ((point, (origin, direction)), radius) in points.iter_mut().zip(rays).zip(radii) {
        let fold = cut.folds(figure.off_head(origin + direction * radius));
        point.position = origin + direction * (radius + 0.001 * (1.0 + fold) * figure.scale);
    }
    Surface::grid(&points.chunks(SIDES).map(<[Point]>::to_vec).collect::<Vec<_>>(), true)
}

/// Smooth radii, none of which is much less than its least.
fn stretched(least: &[f32]) -> Vec<f32> {
    let relax = |radii: &[f32], index: usize| {
        let beside = |step: usize| radii[index - index % SIDES + (index + step) % SIDES];
        let level = (beside(1) + beside(SIDES - 1)) / 2.0;
        match (index.checked_sub(SIDES), radii.get(index + SIDES)) {
            (Some(above), Some(below)) => 0.3 * (radii[above] + below) + 0.4 * level,
            _ => (level + radii[index]) / 2.0,
        }
    };
    let mut radii = least.to_vec();
    for pass in 0..32 {
        // The last passes round off the points on which it rests.
        let floor = |index: usize| if pass < 29 { least[index] } else { least[index] - 0.002 };
        radii = (0..radii.len()).map(|index| relax(&radii, index).max(floor(index))).collect();
    }
    radii
}

/// With its two pointed ends.
fn knot(figure: &Figure, scarf: &Surface, cut: Cut) -> Surface {
    let facing = Quat::from_rotation_y(if cut.is_under_chin { 0.0 } else { PI });
    let place = figure.on_head(cut.knot());
    let seat = scarf.last_hit(place.with_z(figure.joint("neck_01").z + 0.015), facing * Vec3::Z);
    let seat = seat.unwrap_or_else(|| scarf.nearest(place));
    let member = |half_size: Vec3, turn: Quat, drop: f32| {
        let turn = facing * turn;
        let middle = seat.position + (facing * Vec3::Z * 0.005 + turn * Vec3::NEG_Y * drop) * figure.scale;
        let bar = Bar { half_size: half_size * figure.scale, bevel: 0.8, taper: 1.0 };
        let pointed = |point: &mut Point| {
            let narrowing = if drop > 0.0 { 0.45 - 0.4 * point.home.y } else { 0.0 };
            point.position -= turn * Vec3::X * point.home.x * bar.half_size.x * narrowing;
            point.follows = seat.follows;
        };
        bar.surface(Affine3A::from_rotation_translation(turn, middle), seat.weights).changed(pointed).with_normals()
    };
    let end = |swing: f32, length: f32| {
        member(vec3(0.017, length, 0.003), Quat::from_rotation_x(-0.4) * Quat::from_rotation_z(swing), length)
    };
    member(vec3(0.014, 0.011, 0.011), Quat::from_rotation_z(0.4), 0.0)
        .joined(&end(0.55, 0.034))
        .joined(&end(-0.35, 0.042))
}
