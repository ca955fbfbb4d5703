use glam::{Vec2, Vec3};
use protocol::direction_of_yaw;
use serde::{Deserialize, Serialize};

/// An upright box standing on the ground, in the way of walking, sight and sound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// The middle of its footprint.
    pub position: Vec3,
    pub size: Vec3,
    /// Its own −Z axis, kept in place of a yaw so that queries need no trigonometry.
    pub forward: Vec3,
}

impl Block {
    pub fn new(position: Vec3, size: Vec3, yaw_deg: f32) -> Self {
        Self { position, size, forward: direction_of_yaw(yaw_deg) }
    }

    /// The block of a piece's own frame, once the piece stands in the world.
    pub fn placed(&self, position: Vec3, yaw_deg: f32, scale: f32) -> Self {
        let owner = Self::new(position, Vec3::ZERO, yaw_deg);
        let forward = owner.world_from_local(self.forward) - position;
        Self { position: owner.world_from_local(self.position * scale), size: self.size * scale, forward }
    }

    /// The same block with this much more room on every side.
    pub fn widened(&self, margin: f32) -> Self {
        Self { size: self.size + Vec3::new(2.0 * margin, 0.0, 2.0 * margin), ..*self }
    }

    pub fn corners(&self) -> [Vec3; 4] {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .map(|(x, z)| self.world_from_local(Vec3::new(x * self.size.x / 2.0, 0.0, z * self.size.z / 2.0)))
    }

    /// Whether the point is over its footprint.
    pub fn covers(&self, point: Vec3) -> bool {
        let local = self.local_from_world(point);
        local.x.abs() < self.size.x / 2.0 && local.z.abs() < self.size.z / 2.0
    }

    /// The nearest point that is not over its footprint.
    pub fn push_out(&self, point: Vec3) -> Vec3 {
        const CLEARANCE: f32 = 0.005;
        let mut local = self.local_from_world(point);
        let depth = Vec2::new(self.size.x / 2.0 - local.x.abs(), self.size.z / 2.0 - local.z.abs());
        if depth.min_element() <= 0.0 {
            return point;
        }
        if depth.x < depth.y {
            local.x += (depth.x + CLEARANCE).copysign(local.x);
        } else {
            local.z += (depth.y + CLEARANCE).copysign(local.z);
        }
        self.world_from_local(local)
    }

    /// Whether the straight line between two points passes through it.
    pub fn cuts(&self, from: Vec3, to: Vec3) -> bool {
        let start = self.local_from_world(from);
        let along = self.local_from_world(to) - start;
        let high = Vec3::new(self.size.x / 2.0, self.size.y, self.size.z / 2.0);
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for axis in 0..3 {
            let (low, high) = (-high[axis], high[axis]);
            if along[axis].abs() < 1e-9 {
                if start[axis] <= low || start[axis] >= high {
                    return false;
                }
                continue;
            }
            let (a, b) = ((low - start[axis]) / along[axis], (high - start[axis]) / along[axis]);
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
            if enter >= leave {
                return false;
            }
        }
        true
    }

    fn right(&self) -> Vec3 {
        Vec3::new(-self.forward.z, 0.0, self.forward.x)
    }

    fn local_from_world(&self, point: Vec3) -> Vec3 {
        let offset = point - self.position;
        Vec3::new(offset.dot(self.right()), offset.y, -offset.dot(self.forward))
    }

    fn world_from_local(&self, local: Vec3) -> Vec3 {
        self.position + self.right() * local.x + Vec3::Y * local.y - self.forward * local.z
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten metres long, turned so that it runs along Z.
    fn wall() -> Block {
        Block::new(Vec3::new(5.0, 0.0, 0.0), Vec3::new(10.0, 2.0, 1.0), 90.0)
    }

    #[test]
    fn cuts_lines_through_it_but_not_over_beside_or_short_of_it() {
        let eye = Vec3::new(0.0, 1.6, 0.0);
        assert!(wall().cuts(eye, Vec3::new(9.0, 1.6, 4.0)));
        assert!(!wall().cuts(eye, Vec3::new(9.0, 6.0, 0.0)));
        assert!(!wall().cuts(eye, Vec3::new(6.0, 1.6, 9.0)));
        assert!(!wall().cuts(eye, Vec3::new(4.0, 1.6, 0.0)));
    }

    #[test]
    fn pushes_a_point_out_through_the_nearest_side() {
        let outside = wall().push_out(Vec3::new(5.3, 0.0, 2.0));
        assert!(outside.distance(Vec3::new(5.5, 0.0, 2.0)) < 0.01);
        assert!(!wall().covers(outside));
    }
}
