//! The lamps of a room, which take the place of the sky's light inside it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec3, Vec4};
use stage::set_piece::Room;
use stage::{Piece, Scenery, SetPiece, Stage};

use crate::colour::linear;

/// As `Indoors` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Indoors {
    room_from_world: Mat4,
    half: Vec4,
    lamp: Vec4,
    light: Vec4,
}

pub(crate) fn as_room(piece: &Piece) -> Option<&Room> {
    if let Piece::Set(SetPiece::Room(room)) = piece { Some(room) } else { None }
}

impl Indoors {
    /// Nothing is inside it.
    const NOWHERE: Self =
        Self { room_from_world: Mat4::IDENTITY, half: Vec4::NEG_ONE, lamp: Vec4::ZERO, light: Vec4::ZERO };

    pub fn all_on(stage: &Stage) -> Vec<Self> {
        let lit = |scenery: &Scenery| {
            let room = as_room(stage.pieces.get(scenery.piece.as_ref()?)?)?;
            let (half, turn) =
                (room.inside() * scenery.scale / 2.0, Quat::from_rotation_y(scenery.yaw_deg.to_radians()));
            Some(Self {
                room_from_world: Mat4::from_rotation_translation(turn, scenery.position + Vec3::Y * half.y).inverse(),
                half: half.extend(0.0),
                lamp: (room.lamp() * scenery.scale - Vec3::Y * half.y).extend(0.0),
                light: linear(room.light).extend(0.0),
            })
        };
        stage.scenery.iter().filter_map(lit).collect()
    }

    pub fn nearest(rooms: &[Self], head: Vec3) -> Self {
        let outside =
            |room: &Self| (room.room_from_world.transform_point3(head).abs() - room.half.truncate()).max_element();
        rooms.iter().copied().min_by(|a, b| outside(a).total_cmp(&outside(b))).unwrap_or(Self::NOWHERE)
    }
}
