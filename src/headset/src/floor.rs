//! Where the runtime's space lies in the room.

use glam::{Quat, Vec3};
use protocol::Pose;

/// The way that a head faces, level. Looking straight up or down does not upset it.
pub(crate) fn heading(head: &Pose) -> Quat {
    let right = head.turn * Vec3::X;
    Quat::from_rotation_y((-right.z).atan2(right.x))
}

pub(crate) struct Floor {
    /// Whether the eyes are put at a standing height, whatever their own.
    lifts: bool,
    /// The head, level, when it was last centred.
    centre: Option<Pose>,
}

impl Floor {
    pub fn new(lifts: bool) -> Self {
        Self { lifts, centre: None }
    }

    /// The next head is put over the room's origin, facing ahead.
    pub fn recentre(&mut self) {
        self.centre = None;
    }

    /// In a vehicle the eyes go to the role's height in any case, as a standing trainee's would be above its roof.
    pub fn room_from_space(&mut self, head: &Pose, eye_height: f32, is_riding: bool) -> Pose {
        let centre = self.centre.get_or_insert(Pose { position: head.position, turn: heading(head) });
        let floor_height = if self.lifts || is_riding { centre.position.y - eye_height } else { 0.0 };
        let turn = centre.turn.inverse();
        Pose { position: turn * -centre.position.with_y(floor_height), turn }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn head(position: [f32; 3], yaw_deg: f32, pitch_deg: f32) -> Pose {
        protocol::Viewpoint { position: position.into(), yaw_deg, pitch_deg }.pose()
    }

    fn in_room(floor: &mut Floor, head: Pose) -> Pose {
        floor.room_from_space(&head, 1.7, false).place(head)
    }

    #[test]
    fn a_standing_head_is_centred_at_its_own_height_and_then_moves_freely() {
        let mut floor = Floor::new(false);
        let centred = in_room(&mut floor, head([2.0, 1.5, 1.0], 90.0, -90.0));
        assert!(centred.position.abs_diff_eq(Vec3::Y * 1.5, 1e-5));
        let stepped = in_room(&mut floor, head([1.0, 1.2, 1.0], 90.0, 0.0));
        assert!(stepped.position.abs_diff_eq(Vec3::new(0.0, 1.2, -1.0), 1e-5));
        assert!(stepped.forward().abs_diff_eq(Vec3::NEG_Z, 1e-5));
        floor.recentre();
        assert!(in_room(&mut floor, head([1.0, 1.2, 1.0], -30.0, 0.0)).forward().abs_diff_eq(Vec3::NEG_Z, 1e-5));
    }

    #[test]
    fn a_standing_head_is_lowered_into_a_vehicle() {
        let head = head([0.0, 1.9, 0.0], 0.0, 0.0);
        assert!((Floor::new(false).room_from_space(&head, 1.4, true).place(head).position.y - 1.4).abs() < 1e-5);
    }

    #[test]
    fn a_seated_head_is_lifted_and_can_still_duck() {
        let mut floor = Floor::new(true);
        let heights = [1.15, 0.95].map(|height| in_room(&mut floor, head([0.0, height, 0.0], 0.0, 0.0)).position.y);
        assert!((heights[0] - 1.7).abs() < 1e-5 && (heights[1] - 1.5).abs() < 1e-5, "{heights:?}");
    }
}
