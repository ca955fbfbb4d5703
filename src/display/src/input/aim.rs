//! What pointing points at: whatever is under the mouse, or else under a dot that a gamepad steers.

use std::time::{Duration, Instant};

use glam::{Quat, Vec2};
use protocol::{Colour, Control, Pose, Ray, Screen};
use render::Aid;

const DOT_LINGERS: Duration = Duration::from_secs(4);
/// Nearer than anything that could hide it. It is then 0.8° wide.
const DOT_DISTANCE_M: f32 = 0.3;
const DOT_RADIUS_M: f32 = 0.002;
const DOT_COLOUR: Colour = Colour([255, 70, 200]);
const HIGHEST_DEG: f32 = 30.0;
/// So that the dot is never quite off the screen.
const MARGIN_DEG: f32 = 1.0;
/// Pointing again within this time operates, since a clicker has no button to spare.
const TWICE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Aim {
    /// Azimuth and elevation from straight ahead.
    angles_deg: Vec2,
    shown_until: Option<Instant>,
    pointed: Option<Instant>,
}

impl Aim {
    pub fn show(&mut self, now: Instant) {
        self.shown_until = Some(now + DOT_LINGERS);
    }

    pub fn steer(&mut self, by_deg: Vec2, screen: &Screen) {
        let least = Vec2::new(screen.right_deg, screen.bottom_deg) + MARGIN_DEG;
        self.angles_deg =
            (self.angles_deg + by_deg).min(Vec2::new(screen.left_deg - MARGIN_DEG, HIGHEST_DEG)).max(least);
    }

    pub fn recentre(&mut self) {
        self.angles_deg = Vec2::ZERO;
    }

    /// Both are in the room. The eye faces the middle of the picture.
    pub fn ray(&self, eye: Pose) -> Ray {
        let Vec2 { x: azimuth, y: elevation } = self.angles_deg.map(f32::to_radians);
        let turn = eye.turn * Quat::from_rotation_y(azimuth) * Quat::from_rotation_x(elevation);
        Ray { from: eye.position, along: Pose { turn, ..eye }.forward() }
    }

    pub fn point(&mut self, ray: Ray, now: Instant) -> Control {
        if self.pointed.take().is_some_and(|last| now - last < TWICE) {
            return Control::Operate { ray };
        }
        self.pointed = Some(now);
        Control::Point { ray }
    }

    /// The eye is in the world.
    pub fn dot(&self, eye: Pose, now: Instant) -> Option<Aid> {
        let Ray { from, along } = self.shown_until.filter(|&until| now < until).map(|_| self.ray(eye))?;
        Some(Aid::Dot { centre: from + along * DOT_DISTANCE_M, radius: DOT_RADIUS_M, colour: DOT_COLOUR })
    }
}
