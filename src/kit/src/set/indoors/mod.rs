//! Rooms, and what stands or hangs in them. Furniture is made facing +Z, and then turned round.

mod cases;
mod hangings;
mod room;
mod seating;
mod terrain;

use glam::{Vec3, vec3};
pub use room::room;
use stage::model::Model;
use stage::set_piece::{Furnishing, Furniture, Screen};
pub use terrain::terrain_table;

use super::surfaces::finishes::{ENAMEL, PLAIN};
use crate::shaping::{Assembly, Mesh, Surface, bevelled, ellipsoid, rod};

type Meshes = Vec<(Surface, Mesh)>;

const OAK: [u8; 3] = [150, 110, 72];

/// The box between two corners, with edges that catch the light.
fn board(one: [f32; 3], other: [f32; 3]) -> Mesh {
    let (one, other) = (Vec3::from(one), Vec3::from(other));
    bevelled((other - one).abs(), 0.006).at(one.midpoint(other))
}

pub fn furniture(furniture: &Furniture) -> Model {
    let (size, words) = (furniture.size(), furniture.words.as_deref());
    let half = vec3(size.x / 2.0, furniture.body().map_or(0.0, |body| body.size.y), size.y / 2.0);
    let colour = |usual| furniture.colour.map_or(usual, |colour| colour.0);
    let meshes = match furniture.kind {
        Furnishing::Table => seating::table(half, colour(OAK)),
        Furnishing::Chair => seating::seat(half, colour(OAK)),
        Furnishing::Pew => seating::pew(half, colour(OAK)),
        Furnishing::Lectern => cases::lectern(half, colour(OAK)),
        Furnishing::Bookcase => cases::bookcase(half, colour(OAK)),
        Furnishing::Cabinet => cases::cabinet(half, colour([112, 120, 112])),
        Furnishing::Planter => cases::planter(half, colour([150, 92, 66])),
        Furnishing::Rug => hangings::rug(size, colour([122, 50, 44])),
        Furnishing::Noticeboard => hangings::noticeboard(size, colour(OAK), words),
        Furnishing::Map => hangings::map(size, colour([70, 72, 70])),
        Furnishing::Painting => hangings::painting(size, colour([170, 132, 62])),
        Furnishing::Banner => hangings::banner(size, colour([110, 38, 40]), words),
        Furnishing::Clock => hangings::clock(size.min_element() / 2.0, colour([60, 46, 36])),
    };
    let mut assembly = Assembly::default();
    meshes.into_iter().for_each(|(surface, mesh)| assembly.add(&surface, mesh.turned(Vec3::Y, 180.0)));
    assembly.finish()
}

/// The glass lies just behind the picture, and shows while none is lit.
pub fn screen(screen: &Screen) -> Model {
    let (mut assembly, x, low, high) =
        (Assembly::default(), screen.width / 2.0, screen.above, screen.above + screen.height);
    assembly.add(&ENAMEL, board([-x, low, 0.012], [x, high, 0.03]).tinted([14, 15, 18]));
    let housing = board([-x - 0.04, low - 0.05, 0.02], [x + 0.04, high + 0.04, 0.09])
        .with(board([-x * 0.5, low - 0.15, 0.0], [x * 0.5, low - 0.06, 0.09]));
    assembly.add(&PLAIN, housing.tinted([38, 39, 42]));
    let post = x * 0.62;
    let caster = |z: f32| ellipsoid(Vec3::splat(0.07), 8).at(vec3(post, 0.035, z)).tinted([60; 3]);
    let leg = board([post - 0.04, 0.1, 0.09], [post + 0.04, low.midpoint(high), 0.14])
        .with(board([post - 0.035, 0.06, -0.2], [post + 0.035, 0.11, 0.4]))
        .with(caster(-0.16))
        .with(caster(0.36));
    let rail = rod(vec3(-post, low * 0.4, 0.115), vec3(post, low * 0.4, 0.115), 0.02, 8);
    assembly.add(&ENAMEL, leg.paired().with(rail).tinted([96, 98, 102]));
    assembly.finish()
}
