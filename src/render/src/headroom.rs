//! Captions rise clear of a terrain table, which lies just where they would.

use glam::{Vec2, Vec3};
use stage::{Piece, SetPiece, Stage};

/// Over the sand, for what stands on it.
const PIECES_HEIGHT: f32 = 0.15;
/// From further off, nobody is working at it.
const WITHIN: f32 = 5.0;
/// Captions stay below this share of a page, under people's faces.
const HIGHEST: f32 = 0.45;

/// The corners of the space over the table that the head is at, if there is one.
pub(crate) fn corners_to_keep_clear(stage: &Stage, head: Vec3) -> Vec<Vec3> {
    let mut near = stage.scenery.iter().filter(|scenery| scenery.position.distance_squared(head) < WITHIN * WITHIN);
    let table = near.find_map(|scenery| match stage.pieces.get(scenery.piece.as_ref()?)? {
        Piece::Set(piece @ SetPiece::TerrainTable(_)) => {
            Some(piece.bulk().first()?.placed(scenery.position, scenery.yaw_deg, scenery.scale))
        }
        _ => None,
    });
    let tops = table.into_iter().flat_map(|table| table.corners().map(|corner| corner + Vec3::Y * table.size.y));
    tops.flat_map(|top| [top, top + Vec3::Y * PIECES_HEIGHT]).collect()
}

/// How far up captions go, if they lie between two corners. All are in shares of the page, from its top left.
pub(crate) fn lift([least, most]: [Vec2; 2], to_keep_clear: impl Iterator<Item = Vec2>) -> f32 {
    let (from, to) = to_keep_clear.fold((Vec2::MAX, Vec2::MIN), |(from, to), point| (from.min(point), to.max(point)));
    let is_covered = least.cmplt(to).all() && most.cmpgt(from).all();
    if is_covered { (most.y - from.y).min(least.y - HIGHEST).max(0.0) } else { 0.0 }
}
