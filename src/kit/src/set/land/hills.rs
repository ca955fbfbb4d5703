//! Hills with woods, fields and farms. They are only ever seen from near their middle, so a tree is one card.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use protocol::direction_of_yaw;
use stage::model::{Material, Model};
use stage::set_piece::Hills;

use crate::set::plants::card;
use crate::set::surfaces::fabric::{PLASTER, TILES};
use crate::set::surfaces::foliage::CROWN;
use crate::shaping::{Assembly, Dice, Mesh, Surface, grid, lathe, ramp, span};
use crate::texture::{Canvas, Cell, Texel, cell, srgb, wander};

/// From their foot to the last ridge.
const DEPTH: f32 = 2000.0;
const TREES: usize = 24_000;

pub fn hills(hills: &Hills) -> Model {
    let (mut assembly, mut dice, land) = (Assembly::default(), Dice::new(hills.seed), Land(hills));
    let slopes = grid(200, 56, |round, out| {
        land.surface(Vec2::from_angle(TAU * round) * (hills.distance - 10.0 + DEPTH * (0.25 * out + 0.75 * out * out)))
    });
    let colour_map = Some(Canvas::paint(1024, |uv| land.cover(land.place_of(uv))).colour_map());
    let surface = Surface::new(Material { colour_map, mottle: 0.3, ..Material::default() }, 1.0);
    assembly.add(&surface, slopes.each(|vertex| vertex.uv = land.uv_of(vertex.position.xz())));
    assembly.add(&CROWN, land.trees(&mut dice));
    land.farms(&mut assembly, &mut dice);
    let mut model = assembly.finish();
    model.parts.iter_mut().for_each(|part| part.shadowless = true);
    model
}

struct Land<'a>(&'a Hills);

impl Land<'_> {
    fn surface(&self, place: Vec2) -> Vec3 {
        let (hills, out) = (self.0, (place.length() - self.0.distance) / DEPTH);
        let rise = 0.08 * ramp(-0.02, 0.1, out) + 0.42 * ramp(0.0, 0.36, out) + 0.8 * ramp(0.45, 0.95, out);
        let relief = (wander(place, 1100.0, hills.seed) + 0.9 * wander(place, 420.0, !hills.seed) - 0.25).max(0.1);
        let beside = |yaw_deg: &f32| ramp(0.04, 0.4, direction_of_yaw(*yaw_deg).xz().angle_to(place).abs());
        let open = hills.valleys.iter().map(beside).fold(1.0, f32::min);
        let height = hills.height * rise * relief * open.max(0.15 + 0.85 * ramp(0.08, 0.4, out));
        vec3(place.x, height - ramp(0.0, -0.005, out) * 3.0, place.y)
    }

    /// The texture is finest near the middle.
    fn uv_of(&self, place: Vec2) -> Vec2 {
        0.5 + place / (place.length() * (self.0.distance + DEPTH)).sqrt() / 2.0
    }

    fn place_of(&self, uv: Vec2) -> Vec2 {
        let out = uv * 2.0 - 1.0;
        out * out.length() * (self.0.distance + DEPTH)
    }

    /// Positive in a wood. They keep to the higher ground.
    fn wooded(&self, place: Vec2) -> f32 {
        let higher = ramp(0.0, 700.0, place.length() - self.0.distance);
        wander(place, 210.0, self.0.seed ^ 1) - 0.5 + 0.75 * (self.0.woods - 0.5) + 0.2 * (higher - 0.6)
    }

    fn field(&self, place: Vec2) -> Cell {
        cell(place / 6000.0 + 0.5, [60, 90], self.0.seed)
    }

    fn cover(&self, place: Vec2) -> Texel {
        let (wooded, wood) = (self.wooded(place), srgb(0x35412b));
        if wooded > 0.01 {
            return Texel::new(wood * (0.55 + 0.9 * wander(place, 24.0, 2)), 0.0, 1.0);
        }
        let (field, crops) =
            (self.field(place), [0x59643a, 0x646e40, 0x757848, 0x8c8558, 0x515e36, 0x6b7242, 0x70634a]);
        let crop = srgb(crops[(field.luck * 7.0) as usize]).lerp(wood, 0.7 * ramp(0.04, 0.01, field.edge));
        let meadow = srgb(0x596238).lerp(crop, ramp(0.0, 30.0, place.length() - self.0.distance));
        Texel::new(meadow.lerp(wood, ramp(-0.01, 0.01, wooded)), 0.0, 1.0)
    }

    fn somewhere(&self, depth: f32, dice: &mut Dice) -> Vec2 {
        Vec2::from_angle(dice.spread(PI)) * (self.0.distance + depth * dice.unit())
    }

    fn trees(&self, dice: &mut Dice) -> Mesh {
        let mut trees = Mesh::default();
        for _ in 0..TREES * 2 {
            let depth = DEPTH * dice.pick(&[0.2, 0.35, 0.5, 0.62]);
            let place = self.somewhere(depth, dice);
            let is_hedge = self.field(place).edge < 0.035 && self.field(place).luck < 0.6;
            if trees.indices.len() == TREES * 6 || self.wooded(place) < 0.0 && !is_hedge {
                continue;
            }
            let (half, inward) =
                (dice.between(3.6, 6.4) + place.length() * 0.002, -vec3(place.x, 0.0, place.y).normalize());
            let (middle, right) = (
                self.surface(place)
                    + Vec3::Y * half * (0.65 - 0.6 * ramp(400.0, 1400.0, place.length() - self.0.distance)),
                Vec3::Y.cross(inward),
            );
            let kind = wander(place, 90.0, 5) + dice.spread(0.2);
            let tint = vec3(0.6, 0.72, 0.74).lerp(vec3(1.0, 0.98, 0.85), ramp(0.25, 0.75, kind));
            let tree = card(middle, right * half * dice.between(0.8, 1.15), Vec3::Y * half).each(|vertex| {
                vertex.normal = ((vertex.position - middle) / half * 0.55 + inward * 0.6 + Vec3::Y * 0.6).normalize();
                vertex.openness = 1.0 - 0.5 * vertex.uv.y;
            });
            trees.add(&tree.shaded(|_| tint));
        }
        trees
    }

    /// In hamlets, on open ground.
    fn farms(&self, assembly: &mut Assembly, dice: &mut Dice) {
        let mut hamlet = Vec2::ZERO;
        for at in 0..self.0.houses {
            if at % 5 == 0 {
                let sites = (0..6).map(|_| self.somewhere(600.0, dice) * 1.2);
                hamlet = sites.min_by(|a, b| self.wooded(*a).total_cmp(&self.wooded(*b))).unwrap_or(hamlet);
            }
            let (foot, yaw_deg) = (self.surface(hamlet + dice.direction().xz() * 45.0), dice.spread(180.0));
            let (top, paint) =
                (dice.pick(&[3.4, 5.8]), dice.pick(&[[236, 230, 216], [222, 208, 178], [206, 200, 190]]));
            let mut walls = span(vec3(-4.6, -3.0, -4.0), vec3(4.6, top, 4.0)).tinted(paint);
            for (x, y) in [-2.8, 0.0, 2.8].into_iter().flat_map(|x| [(x, 1.3), (x, top - 2.1)]) {
                walls.add(&span(vec3(x - 0.5, y, -4.1), vec3(x + 0.5, y + 1.3, 4.1)).tinted([60; 3]));
            }
            let roof = lathe(&[vec2(0.0, top), vec2(6.8, top - 0.2), vec2(0.0, top + 3.0)], 4).turned(Vec3::Y, 45.0);
            assembly.add(&PLASTER, walls.turned(Vec3::Y, yaw_deg).at(foot));
            assembly.add(&TILES, roof.scaled(vec3(1.12, 1.0, 1.0)).smoothed(10.0).turned(Vec3::Y, yaw_deg).at(foot));
        }
    }
}
