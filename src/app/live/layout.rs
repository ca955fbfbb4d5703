//! The set as a map shows it.

use glam::{Vec2, Vec3};
use remote::{Layout, Outline, OutlineKind};
use stage::set_piece::Road;
use stage::{Block, Piece, Scenery, SetPiece, Stage};

/// Whatever is at least this high and this wide both ways is drawn as a building.
const SMALLEST_BUILDING_M: f32 = 2.5;

/// It has no landmarks, as a stage does not know their names.
pub fn layout_of(stage: &Stage) -> Layout {
    let roads =
        stage.scenery.iter().flat_map(|scenery| match scenery.piece.as_ref().and_then(|it| stage.pieces.get(it)) {
            Some(Piece::Set(SetPiece::Road(road))) => stretches(road, scenery),
            _ => Vec::new(),
        });
    let solids = stage.blocks.iter().map(|block| {
        let is_large = block.size.min_element() >= SMALLEST_BUILDING_M;
        outline(if is_large { OutlineKind::Building } else { OutlineKind::Obstacle }, block)
    });
    Layout { outlines: roads.chain(solids).collect(), landmarks: Vec::new() }
}

fn stretches(road: &Road, scenery: &Scenery) -> Vec<Outline> {
    let on_ground = |point: Vec2| Vec3::new(point.x, 0.0, point.y);
    let stretch = |ends: &[Vec2]| {
        let (from, to) = (on_ground(ends[0]), on_ground(ends[1]));
        // Stretches overlap a little, which closes the gap outside a bend.
        let size = Vec3::new(road.width, 0.0, from.distance(to) + road.width / 4.0);
        let block = Block { position: from.midpoint(to), size, forward: (to - from).normalize_or(Vec3::NEG_Z) };
        outline(OutlineKind::Road, &block.placed(scenery.position, scenery.yaw_deg, scenery.scale))
    };
    road.path.windows(2).map(stretch).collect()
}

fn outline(kind: OutlineKind, block: &Block) -> Outline {
    let to_decimetres = |corner: Vec3| [corner.x, corner.z].map(|metres| (metres * 10.0).round() / 10.0);
    Outline { kind, points: block.corners().map(to_decimetres).into() }
}
