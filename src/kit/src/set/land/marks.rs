use glam::{Vec2, vec2};
use stage::model::Model;
use stage::set_piece::{Mark, Marking};

use super::level_sheet;
use crate::set::path::Path;
use crate::set::surfaces::atlas_uv;
use crate::set::surfaces::scars::{SCARS, Scar};
use crate::shaping::{Assembly, Mesh};

pub fn scar(kind: Scar, middle: Vec2, heading: Vec2, size: Vec2) -> Mesh {
    level_sheet(1, 1, |u, v| {
        let place = vec2(u, v) - 0.5;
        (middle + heading.perp() * place.x * size.x + heading * place.y * size.y, atlas_uv(kind as usize, place * 2.0))
    })
}

pub fn mark(mark: &Mark) -> Model {
    let spots = |kind: Scar| {
        let spot =
            |point: &Vec2| scar(kind, *point, Vec2::from_angle(point.element_sum() * 5.0), Vec2::splat(mark.width));
        mark.path.iter().map(spot).collect()
    };
    let mesh = match mark.kind {
        Marking::Skid => {
            [-0.5, 0.5].into_iter().map(|side| tyre(&Path::curved(&mark.path), side * mark.width)).collect()
        }
        Marking::Oil => spots(Scar::Oil),
        Marking::Dust => spots(Scar::Dust),
        Marking::Pothole => spots(Scar::Pothole),
        Marking::Debris => spots(Scar::Debris),
    };
    let mut assembly = Assembly::default();
    assembly.add(&SCARS, mesh);
    assembly.finish()
}

/// It darkens towards the end of the path.
fn tyre(path: &Path, right: f32) -> Mesh {
    level_sheet(1, 24, |u, v| {
        (
            path.beside(v * path.length(), right + 0.34 * (u - 0.5)),
            atlas_uv(Scar::Tyre as usize, vec2(u, v) * 2.0 - 1.0),
        )
    })
}
