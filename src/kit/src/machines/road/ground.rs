//! What a bad crash leaves on the ground.

use glam::{Vec2, Vec3, vec3};
use stage::model::{Cover, Material, Movement};

use crate::machines::bodywork::{AMBER, BLACK, Bodywork, Coat, Impact, grain};
use crate::machines::shapes::dome;
use crate::shaping::{Assembly, Dice, Surface, extrusion, grid, ramp};
use crate::texture::{Canvas, Texel, srgb};

const STAIN_WIDTH: f32 = 3.2;
const DEBRIS_FROM_DAMAGE: f32 = 0.75;

pub fn strew(coat: &Coat, assembly: &mut Assembly) {
    let Some(Impact { corner, .. }) = coat.impact.filter(|impact| impact.damage >= DEBRIS_FROM_DAMAGE) else { return };
    let stain = Canvas::paint(256, |uv| {
        let spread = (uv - 0.5).length() + 0.5 * (grain(uv * 0.7).z - 0.5);
        let opacity =
            (0.4 * ramp(0.36, 0.3, spread) + 0.5 * ramp(0.25, 0.21, spread)) * ramp(0.5, 0.44, (uv - 0.5).length());
        Texel { opacity, ..Texel::new(srgb(0x0f0d0a), 0.0, 0.9) }
    });
    let surface = Surface::new(Material { cover: Cover::Decal { layer: 12 }, ..stain.material(1.0) }, STAIN_WIDTH);
    let sheet = grid(1, 1, |u, v| vec3(u - 0.5, 0.0, 0.5 - v) * STAIN_WIDTH);
    assembly.add_within(0.0..120.0, &surface, sheet.at(corner + vec3(0.2 * corner.x, 0.004, 0.8)));
    debris(corner, coat).fit(&Coat { impact: None, ..*coat }, Movement::Fixed, assembly);
}

fn debris(corner: Vec3, coat: &Coat) -> Bodywork {
    let (mut debris, mut dice, side) = (Bodywork::default(), Dice::new(8), corner.x.signum());
    for piece in 0..190 {
        let (colour, size) = match piece % 19 {
            0 => (srgb(BLACK), 0.13),
            1 => (coat.paint * 0.7, 0.07),
            2 => (srgb(AMBER) * 0.7, 0.025),
            _ => (srgb(0x7d908b), 0.017),
        };
        let corners =
            [0.0, 2.1, 4.2].map(|angle| Vec2::from_angle(angle + dice.spread(0.6)) * size * dice.between(0.4, 1.2));
        let shard = extrusion(&corners, size * 0.15).turned(Vec3::X, 90.0 + dice.spread(14.0));
        let away = Vec2::from_angle(dice.spread(3.2)) * 1.6 * dice.unit();
        let at = corner + vec3(side * 0.35 + away.x, 0.012, 0.5 + away.y);
        debris.matte(0xffffff, shard.turned(Vec3::Y, dice.spread(180.0)).at(at).shaded(|_| colour));
    }
    debris.matte(0x77777a, dome((corner + vec3(side * 1.25, 0.01, 1.1)).into(), Vec3::Y, 0.16, 0.045));
    debris
}
