//! Trees, bushes and tufts, alone or scattered.

mod scatter;
mod tree;

use glam::{Vec2, Vec3, vec2};
use stage::model::{Model, Movement};
use stage::set_piece::{Species, Tree};

pub use scatter::planting;

use super::surfaces::foliage::{BLADES, WEEDS};
use crate::shaping::{Assembly, Dice, Mesh, grid};

pub fn plant(plant: &Tree) -> Model {
    let (mut assembly, mut dice, height) = (Assembly::default(), Dice::new(plant.seed), plant.height());
    match plant.kind {
        Species::Grass | Species::Weeds => {
            let (surface, width) = if plant.kind == Species::Grass { (&BLADES, 2.6) } else { (&WEEDS, 1.4) };
            assembly.movement = Movement::Sway { share: 0.1 };
            assembly.add_within(0.0..(height * 220.0), surface, tuft(vec2(width, 1.15) * height, &mut dice));
            let mut model = assembly.finish();
            model.parts[0].shadowless = true;
            return model;
        }
        Species::Conifer => tree::conifer(&mut assembly, plant, &mut dice),
        _ => tree::leafy(&mut assembly, plant, &mut dice),
    }
    assembly.finish()
}

/// A square with the whole of a texture on it, whose top is towards `up`.
pub fn card(middle: Vec3, right: Vec3, up: Vec3) -> Mesh {
    let mut card = grid(1, 1, |u, v| middle + right * (2.0 * u - 1.0) + up * (2.0 * v - 1.0));
    let corners = [vec2(0.0, 1.0), Vec2::ONE, Vec2::ZERO, Vec2::X];
    card.vertices.iter_mut().zip(corners).for_each(|(vertex, uv)| vertex.uv = uv);
    card
}

/// Lit like the ground that it grows from.
pub fn tuft(size: Vec2, dice: &mut Dice) -> Mesh {
    let cards = (0..3).map(|at| {
        let up = Vec3::new(0.0, 0.5, 0.14) * size.y;
        card(up + Vec3::Z * size.x * 0.12, Vec3::X * size.x / 2.0, up)
            .turned(Vec3::Y, 120.0 * at as f32 + dice.spread(20.0))
    });
    cards.collect::<Mesh>().each(|vertex| {
        vertex.openness = 1.0 - 0.15 * vertex.uv.y;
        vertex.uv.y = 0.06 + 0.87 * vertex.uv.y;
        vertex.normal = Vec3::Y;
    })
}
