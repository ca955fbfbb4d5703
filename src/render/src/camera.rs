use glam::{Mat4, Quat, vec4};
use protocol::{Pose, Viewpoint, turn_between_deg};
use venue::View;

/// Nothing nearer than this many metres is drawn. Depth is `NEAR` over the distance ahead: 1 there, 0 at infinity.
pub const NEAR: f32 = 0.05;

/// Where a picture's edges are, one metre ahead. They are signed, so `left` and `down` are usually negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tangents {
    pub left: f32,
    pub right: f32,
    pub down: f32,
    pub up: f32,
}

/// One flat view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In the world.
    pub pose: Pose,
    pub tangents: Tangents,
    /// In pixels.
    pub size: [u32; 2],
}

impl Camera {
    /// The size is the picture's own, since a window may have been resized.
    pub fn of_view(head: &Viewpoint, view: &View, size: [u32; 2]) -> Self {
        let turn = head.pose().turn
            * Quat::from_rotation_y(view.azimuth_deg.to_radians())
            * Quat::from_rotation_x(view.elevation_deg.to_radians());
        let right = (view.horizontal_fov_deg.to_radians() / 2.0).tan();
        let up = right * size[1] as f32 / size[0] as f32;
        Self {
            pose: Pose { position: head.position.with_y(head.position.y.max(2.0 * NEAR)), turn },
            tangents: Tangents { left: -right, right, down: -up, up },
            size,
        }
    }

    pub fn clip_from_world(&self) -> Mat4 {
        let Tangents { left, right, down, up } = self.tangents;
        let (width, height) = (right - left, up - down);
        let clip_from_eye = Mat4::from_cols(
            vec4(2.0 / width, 0.0, 0.0, 0.0),
            vec4(0.0, 2.0 / height, 0.0, 0.0),
            vec4((right + left) / width, (up + down) / height, 0.0, -1.0),
            vec4(0.0, 0.0, NEAR, 0.0),
        );
        clip_from_eye * Mat4::from_quat(self.pose.turn.inverse()) * Mat4::from_translation(-self.pose.position)
    }

    /// Straight ahead, where pixels are sparsest.
    pub(crate) fn pixels_per_radian(&self) -> f32 {
        self.size[0] as f32 / (self.tangents.right - self.tangents.left).abs()
    }
}

/// The view that looks most nearly straight ahead.
pub fn most_central(views: &[View]) -> Option<usize> {
    let off_centre = |i: &usize| turn_between_deg(0.0, views[*i].azimuth_deg).hypot(views[*i].elevation_deg);
    (0..views.len()).min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))
}
