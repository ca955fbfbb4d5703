//! What a frame's cameras can see, and how finely. A ball is a centre, with a radius in `w`.

use glam::{Mat4, Vec3, Vec4};

use crate::{Camera, Canvas};

/// The four sides of a camera's view.
#[derive(Clone, Copy)]
pub(crate) struct Frustum(Mat4);

impl Frustum {
    pub fn of(camera: &Camera) -> Self {
        Self::new(camera.clip_from_world())
    }

    pub fn new(clip_from_world: Mat4) -> Self {
        let rows = clip_from_world.transpose();
        let sides = [rows.x_axis, -rows.x_axis, rows.y_axis, -rows.y_axis].map(|across| rows.w_axis + across);
        let [a, b, c, d] = sides.map(|side| side / side.truncate().length());
        Self(Mat4::from_cols(a, b, c, d).transpose())
    }

    #[inline]
    pub fn holds(&self, ball: Vec4) -> bool {
        (self.0 * ball.with_w(1.0)).cmpge(Vec4::splat(-ball.w)).all()
    }
}

#[inline]
pub(crate) fn is_in_any(frusta: &[Frustum], ball: Vec4) -> bool {
    frusta.iter().any(|frustum| frustum.holds(ball))
}

/// Detail goes by distance from the head and not by direction, so that nothing changes where two views meet.
pub(crate) struct Sight {
    pub head: Vec3,
    /// Of the finest camera, and less at a lower quality.
    pub pixels_per_radian: f32,
    /// Multiplies the ranges of models' levels.
    pub reach: f32,
    /// Fixed scenery whose radius looks smaller than this is left out.
    pub least_radians: f32,
    pub frusta: Vec<Frustum>,
}

impl Sight {
    /// The head is amid the first canvas's cameras.
    pub fn new(canvases: &[Canvas], magnification: f32, detail: f32) -> Self {
        let (cameras, eyes) = (|| canvases.iter().flat_map(|canvas| canvas.cameras), canvases[0].cameras);
        let finest = cameras().map(Camera::pixels_per_radian).fold(1.0, f32::max) * magnification;
        Self {
            head: eyes.iter().map(|camera| camera.pose.position).sum::<Vec3>() / eyes.len() as f32,
            pixels_per_radian: finest * detail,
            reach: (finest / 2000.0).sqrt().clamp(0.4, 1.5) * detail,
            least_radians: 0.3 / (finest * detail * detail),
            frusta: cameras().map(Frustum::of).collect(),
        }
    }

    pub fn sees(&self, ball: Vec4) -> bool {
        is_in_any(&self.frusta, ball)
    }

    /// Whether a camera sees the ball, or anything between it and its shadow on the ground.
    #[inline]
    pub fn sees_with_shadow(&self, ball: Vec4, sun: Vec3) -> bool {
        let half_length = (ball.y + ball.w).max(0.0) / sun.y / 2.0;
        self.sees(ball + (-sun).extend(1.0) * half_length)
    }

    pub fn pixels_per_metre(&self, place: Vec3) -> f32 {
        self.pixels_per_radian / self.head.distance(place).max(crate::NEAR)
    }
}
