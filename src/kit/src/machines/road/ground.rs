//! What lies under a vehicle: its shade, and after a bad crash a stain and debris.

use glam::{Vec2, Vec3, vec2, vec3};
use stage::machine::Chassis;
use stage::model::{Cover, Material, Movement};

use crate::machines::bodywork::{AMBER, BLACK, Bodywork, Coat, Impact, STEEL, grain};
use crate::machines::shapes::dome;
use crate::shaping::{Assembly, Dice, Surface, extrusion, grid, ramp};
use crate::texture::{Canvas, Texel, srgb};

const DEBRIS_FROM_DAMAGE: f32 = 0.75;

pub fn lay(chassis: &Chassis, coat: &Coat, assembly: &mut Assembly) {
    let wrecked = coat.impact.filter(|impact| impact.damage >= DEBRIS_FROM_DAMAGE);
    let body = vec2(chassis.size.x, chassis.size.z) / 2.0;
    let half = body + if wrecked.is_some() { 1.7 } else { 0.5 };
    let canvas = Canvas::paint(if wrecked.is_some() { 256 } else { 64 }, |uv| {
        let at = (uv * 2.0 - 1.0) * half;
        let outside = (at.abs() - body + 0.45).max(Vec2::ZERO).length();
        let shade = Texel { opacity: 0.6 * ramp(0.8, 0.05, outside), ..Texel::new(Vec3::ZERO, 0.0, 1.0) };
        let Some(Impact { corner, .. }) = wrecked else { return shade };
        let spread = at.distance(vec2(corner.x * 1.1, corner.z + 0.7)) + 1.9 * (grain(at / 5.0).z - 0.5);
        let wet = Texel { opacity: 0.8, ..Texel::new(srgb(0x14120e), 0.0, 0.3) };
        shade.under(wet, ramp(1.0, 0.85, spread))
    });
    let surface = Surface::new(Material { cover: Cover::Decal { layer: 12 }, ..canvas.material(1.0) }, 1.0);
    let sheet = grid(1, 1, |u, v| vec3((2.0 * u - 1.0) * half.x, 0.004, (1.0 - 2.0 * v) * half.y));
    let sheet = sheet.each(|vertex| vertex.uv = (vec2(vertex.position.x, vertex.position.z) / half + 1.0) / 2.0);
    assembly.add_within(0.0..120.0, &surface, sheet);
    if let Some(impact) = wrecked {
        debris(impact.corner, coat).fit(&Coat { impact: None, ..*coat }, Movement::Fixed, assembly);
    }
}

fn debris(corner: Vec3, coat: &Coat) -> Bodywork {
    let (mut debris, mut dice, side) = (Bodywork::default(), Dice::new(8), corner.x.signum());
    for piece in 0..190 {
        let (colour, size) = match piece % 19 {
            0 => (srgb(BLACK), 0.13),
            1 => (coat.paint, 0.08),
            2 => (srgb(AMBER), 0.035),
            _ => (srgb(0xb4c9c4), 0.022),
        };
        let corners =
            [0.0, 2.1, 4.2].map(|angle| Vec2::from_angle(angle + dice.spread(0.6)) * size * dice.between(0.4, 1.2));
        let shard = extrusion(&corners, size * 0.15).turned(Vec3::X, 90.0 + dice.spread(14.0));
        let away = Vec2::from_angle(dice.spread(3.2)) * 1.6 * dice.unit();
        let at = corner + vec3(side * 0.35 + away.x, 0.012, 0.5 + away.y);
        debris.gloss(0xffffff, shard.turned(Vec3::Y, dice.spread(180.0)).at(at).shaded(|_| colour));
    }
    debris.metal(STEEL, dome((corner + vec3(side * 1.25, 0.01, 1.1)).into(), Vec3::Y, 0.16, 0.045));
    debris
}
