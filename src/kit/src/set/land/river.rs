//! A channel in the ground. An opening in the plane lets it be seen.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec3, Vec3Swizzles, vec2, vec3};
use stage::model::{Cover, Material, Model, Movement};
use stage::set_piece::{River, Soil};

use super::{level_sheet, varied};
use crate::set::path::{Path, on_ground};
use crate::set::plants::tuft;
use crate::set::surfaces::finishes::WATER;
use crate::set::surfaces::foliage::{BLADES, WEEDS};
use crate::set::surfaces::soils::covering;
use crate::set::{MIDDLING, NEAR};
use crate::shaping::{Assembly, Dice, Mesh, Surface, ellipsoid, grid, ramp};
use crate::texture::wander;

static OPENING: LazyLock<Surface> =
    LazyLock::new(|| Surface::new(Material { cover: Cover::Opening, ..Material::default() }, 1.0));

/// The share of the way down a bank that grass grows.
const TURF: f32 = 0.45;
const MOST_PLANTS: usize = 2400;

struct Channel<'a> {
    river: &'a River,
    path: Path,
}

impl Channel<'_> {
    /// From the top of the left bank at −1 to that of the right at 1. It closes at both ends.
    fn point(&self, along: f32, across: f32) -> Vec3 {
        let (River { width, depth, .. }, length) = (self.river, self.path.length());
        let open = (along.min(length - along) / (0.5 * width).min(0.5 * length)).clamp(0.0, 1.0).sqrt();
        let ragged = 1.0 - (0.9 / width).min(0.25) * wander(vec2(along, 40.0 * across.signum()), 2.5, 1);
        let place = self.path.beside(along, across * width / 2.0 * ragged * open.max(0.02));
        let down = ((1.0 - across.abs()) / self.bank()).clamp(0.0, 1.0);
        let lumps = 1.0 + 0.5 * (PI * down).sin() * (wander(place, 0.6 * depth, 2) - 0.5);
        on_ground(place).with_y(-depth * open * down.powf(1.3) * lumps)
    }

    /// The share of its half width that a bank takes.
    fn bank(&self) -> f32 {
        (2.0 * self.river.depth / self.river.width).min(0.75)
    }

    fn on_bank(&self, along: f32, side: f32, down: f32) -> Vec3 {
        self.point(along, side * (1.0 - down * self.bank()))
    }
}

pub fn river(river: &River) -> Model {
    let (mut assembly, channel) = (Assembly::default(), Channel { river, path: Path::curved(&river.path) });
    let (length, level) = (channel.path.length(), -river.depth * (1.0 - river.water));
    let rows = ((length / (0.1 * river.width).max(0.4)) as usize).clamp(8, 600);
    let band = |columns: usize, across: &dyn Fn(f32, f32) -> f32| {
        let mesh = grid(columns, rows, |u, v| channel.point(v * length, across(u, v * length)));
        mesh.each(|vertex| {
            vertex.uv = vertex.position.xz() + 0.7 * vertex.position.y;
            vertex.openness = 1.0 - 0.6 * (-vertex.position.y / river.width).min(1.0);
        })
    };
    let turf_line = |along: f32| channel.bank() * TURF * (0.4 + 1.2 * wander(vec2(along, 0.0), 1.5, 3));
    let turf =
        band(3, &|u, along| u * turf_line(along) - 1.0).with(band(3, &|u, along| 1.0 - (1.0 - u) * turf_line(along)));
    let bed = band(12, &|u, along| -(PI * u).cos() * (1.0 - turf_line(along)));
    let wet = |place: Vec3| Vec3::splat(0.85 - 0.35 * ramp(level + 0.3, level, place.y));
    assembly.add(&solid(Soil::Grass), varied(turf, Soil::Grass));
    let earth = solid(Soil::Dirt);
    assembly.add(&earth, bed.shaded(wet));
    let between_banks = || {
        level_sheet(1, rows, |u, v| (channel.point(v * length, 2.0 * u - 1.0).xz(), vec2(v * length, u * river.width)))
    };
    assembly.add(&OPENING, between_banks());
    if river.water > 0.0 {
        assembly.add(&WATER, between_banks().at(Vec3::Y * level));
    }
    dress_banks(&mut assembly, &channel, level);
    assembly.finish()
}

/// A soil that is no decal.
fn solid(soil: Soil) -> Surface {
    let Surface { material, tile } = &covering(soil).whole;
    Surface::new(Material { cover: Cover::Opaque, ..(**material).clone() }, *tile)
}

/// Grass and reeds hide the edge of the plane, and stones that of the water. Crossings are kept clear.
fn dress_banks(assembly: &mut Assembly, channel: &Channel, level: f32) {
    let (mut dice, length, river) = (Dice::new(1), channel.path.length(), channel.river);
    let (count, stone, mut stones) =
        (((length * 14.0) as usize).min(MOST_PLANTS), solid(Soil::Gravel), Mesh::default());
    let is_clear = |place: Vec3| {
        river.crossings.iter().all(|crossing| {
            let heading = channel.path.heading_by(crossing.at);
            (place.xz() - crossing.at).dot(heading).abs() > crossing.width / 2.0
        })
    };
    assembly.movement = Movement::Sway { share: 0.08 };
    for at in 0..count {
        let (along, side, down) = (dice.unit() * length, dice.pick(&[-1.0, 1.0]), dice.unit());
        let (yaw_deg, size) = (dice.spread(180.0), dice.between(0.6, 1.2) * (river.width / 4.0).clamp(0.6, 1.0));
        let place = channel.on_bank(along, side, if at % 6 == 0 { 0.3 + 0.6 * down } else { 0.55 * down * down });
        if at % 6 == 0 && place.y > level - 0.15 {
            let lumpy = |at: Vec3| 0.6 + 0.8 * wander(at.xz() + at.y + along, 0.3, 4);
            let rock = ellipsoid(vec3(0.6, 0.34, 0.42) * size * size, 6).each(|it| it.position *= lumpy(it.position));
            stones.add(&rock.turned(Vec3::Y, yaw_deg).at(place));
        } else if place.y > level - 0.1 && is_clear(place) {
            let (surface, shape) = if at % 6 == 1 { (&WEEDS, vec2(0.8, 0.65)) } else { (&BLADES, vec2(0.8, 0.36)) };
            let plant = tuft(shape * size, &mut dice).turned(Vec3::Y, yaw_deg).tinted([216, 228, 208]);
            assembly.add_within(MIDDLING, surface, plant.at(place - Vec3::Y * 0.04));
        }
    }
    assembly.movement = Movement::Fixed;
    assembly.add_within(NEAR, &stone, stones.tinted([214, 216, 220]));
}
