use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use protocol::Id;
use stage::model::{Model, Placement};
use stage::set_piece::{Ground, Planting, Soil, Species};
use stage::{Block, Piece, Scenery, SetPiece, Stage};

use super::plant;
use crate::set::land::reach_of_patch;
use crate::set::path::{Path, on_ground};
use crate::shaping::{Dice, ramp};
use crate::texture::wander;

/// For each plant that is wanted, before a crowded site is left with fewer.
const TRIES: usize = 12;

pub fn planting(name: &Id, planting: &Planting, stage: &Stage) -> Model {
    let (site, path, mut dice) = (Site::of(stage), Path::curved(&planting.path), Dice::new(planting.seed));
    let own = stage.scenery.iter().filter(|scenery| scenery.piece.as_ref() == Some(name));
    let frames: Vec<Affine3A> = own.map(world_from_piece).collect();
    let (specimen, mut copies) = (planting.specimen(), Vec::new());
    let room = specimen.height() * if planting.kind.has_trunk() { 0.2 } else { 0.35 };
    for _ in 0..planting.count as usize * TRIES {
        let offset = Vec2::from_angle(dice.spread(std::f32::consts::PI)) * dice.unit().sqrt() * planting.width / 2.0;
        let position = on_ground(path.beside(dice.unit() * path.length(), 0.0) + offset);
        let mut places = frames.iter().map(|frame| frame.transform_point3(position));
        let lushness = ramp(0.3, 0.65, wander(position.xz(), 3.5, 7));
        let is_favoured = match planting.kind {
            Species::Grass => dice.chance(0.25 + 0.75 * lushness),
            Species::Weeds => dice.chance(0.12 * lushness) || places.clone().any(|place| site.shelters(place)),
            _ => true,
        };
        if is_favoured && places.all(|place| site.is_free(place, room)) {
            let tint = vec3(0.82, 0.9, 0.84).lerp(vec3(1.0, 0.98, 0.88), dice.unit()) * dice.between(0.9, 1.0) * 255.0;
            let (yaw_deg, scale) = (dice.spread(180.0), dice.between(0.65, 1.0) + 0.2 * lushness);
            copies.push(Placement { position, yaw_deg, scale, tint: tint.to_array().map(|level| level as u8) });
        }
        if copies.len() == planting.count as usize {
            break;
        }
    }
    // A part without copies would be drawn once, at the origin.
    let mut model = if copies.is_empty() { Model::default() } else { plant(&specimen) };
    model.parts.iter_mut().for_each(|part| part.copies.clone_from(&copies));
    model
}

fn world_from_piece(scenery: &Scenery) -> Affine3A {
    let turn = Quat::from_rotation_y(scenery.yaw_deg.to_radians());
    Affine3A::from_scale_rotation_translation(Vec3::splat(scenery.scale), turn, scenery.position)
}

/// Where nothing grows.
#[derive(Default)]
struct Site<'a> {
    blocks: Vec<Block>,
    /// Each with the transform into its own frame, and a road with half its width.
    roads: Vec<(Affine3A, Path, f32)>,
    yards: Vec<(Affine3A, &'a Ground)>,
}

impl<'a> Site<'a> {
    fn of(stage: &'a Stage) -> Self {
        let mut site = Self { blocks: stage.blocks.clone(), ..Self::default() };
        for scenery in &stage.scenery {
            let Some(Piece::Set(piece)) = scenery.piece.as_ref().and_then(|name| stage.pieces.get(name)) else {
                continue;
            };
            let frame = world_from_piece(scenery).inverse();
            match piece {
                SetPiece::Road(road) => site.roads.push((frame, Path::curved(&road.path), road.width / 2.0)),
                SetPiece::Ground(ground) if !matches!(ground.kind, Soil::Grass | Soil::Stubble) => {
                    site.yards.push((frame, ground))
                }
                _ if piece.solids() != piece.bulk() => {
                    site.blocks.extend(
                        piece.bulk().iter().map(|bulk| bulk.placed(scenery.position, scenery.yaw_deg, scenery.scale)),
                    );
                }
                _ => {}
            }
        }
        site
    }

    fn shelters(&self, place: Vec3) -> bool {
        self.blocks.iter().any(|block| block.widened(0.6).covers(place))
    }

    fn is_free(&self, place: Vec3, room: f32) -> bool {
        let local = |frame: &Affine3A| frame.transform_point3(place).xz();
        self.roads.iter().all(|(frame, path, half)| path.distance_to(local(frame)) > half + 0.45 + room)
            && self.blocks.iter().all(|block| !block.widened(room * 0.7).covers(place))
            && (self.yards.iter().all(|(frame, yard)| local(frame).length() > reach_of_patch(yard, local(frame)) + 0.3)
                || room < 0.3 && self.shelters(place))
    }
}
