//! Where captions hang. Words that are fixed to the head are tiring to read, so they stay put until it has turned away.

use glam::{Quat, Vec3};
use protocol::Pose;

use crate::floor::heading;

pub(crate) const WIDTH_M: f32 = 1.0;
/// From the eyes to the middle of its bottom edge: under a face at a talking distance, and nearer.
const OFFSET: Vec3 = Vec3::new(0.0, -0.55, -1.2);
const LEAN_BACK_DEG: f32 = 12.0;
const SLACK_DEG: f32 = 22.0;
const SLACK_M: f32 = 0.3;
/// It stops following within this share of the slack.
const SETTLED: f32 = 0.1;
const EASE_S: f32 = 0.35;

#[derive(Default)]
pub(crate) struct Panel {
    /// The level head that it hangs before, in the room.
    anchor: Option<Pose>,
    is_following: bool,
}

impl Panel {
    /// In the room.
    pub fn follow(&mut self, head: &Pose, elapsed_s: f32) -> Pose {
        let target = Pose { position: head.position, turn: heading(head) };
        let anchor = self.anchor.get_or_insert(target);
        let turned = anchor.turn.angle_between(target.turn).to_degrees() / SLACK_DEG;
        let strain = turned.max(anchor.position.distance(target.position) / SLACK_M);
        self.is_following = strain > if self.is_following { SETTLED } else { 1.0 };
        if self.is_following {
            let share = 1.0 - (-elapsed_s / EASE_S).exp();
            anchor.position = anchor.position.lerp(target.position, share);
            anchor.turn = anchor.turn.slerp(target.turn, share).normalize();
        }
        anchor.place(Pose { position: OFFSET, turn: Quat::from_rotation_x(-LEAN_BACK_DEG.to_radians()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_ignores_a_glance_and_glides_after_a_turn() {
        let mut panel = Panel::default();
        let mut bearing_deg = |yaw_deg: f32, frames: u32| {
            let head = Pose { position: Vec3::Y * 1.7, turn: Quat::from_rotation_y(yaw_deg.to_radians()) };
            let last = (0..frames).map(|_| panel.follow(&head, 1.0 / 90.0)).last().unwrap();
            protocol::yaw_of_direction(last.position)
        };
        assert!(bearing_deg(0.0, 1).abs() < 0.01 && bearing_deg(15.0, 200).abs() < 0.01);
        assert!((1.0..5.0).contains(&bearing_deg(90.0, 1)));
        assert!((87.0..90.0).contains(&bearing_deg(90.0, 200)));
    }
}
