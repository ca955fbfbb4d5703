use glam::{Mat4, Vec2, Vec3, Vec4};
use protocol::Pose;

use crate::surface::Spot;

/// A projector's optics, as a pinhole. A place in its picture runs from 0 to 1, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub pose: Pose,
    /// The picture's width and height, one metre ahead.
    pub extent: Vec2,
    /// To the right and upwards, in pictures.
    pub shift: Vec2,
    /// It lights surfaces from behind, and no others.
    pub rear: bool,
    /// Left and right are exchanged on the way, by a mirror or by the projector's own setting.
    pub mirrored: bool,
}

impl Lens {
    /// Gives the place times the depth in x and y, and the depth in w.
    pub fn picture_from_room(&self) -> Mat4 {
        let across = Vec4::new(1.0 / self.extent.x, 0.0, self.shift.x - 0.5, 0.0);
        let down = Vec4::new(0.0, -1.0 / self.extent.y, -self.shift.y - 0.5, 0.0);
        let across = if self.mirrored { Vec4::NEG_Z - across } else { across };
        Mat4::from_cols(across, down, Vec4::ZERO, Vec4::NEG_Z).transpose()
            * Mat4::from_rotation_translation(self.pose.turn, self.pose.position).inverse()
    }

    /// The ray through a place, as far as one metre ahead.
    pub(crate) fn ray(&self, place: Vec2) -> Vec3 {
        let across = if self.mirrored { 0.5 - place.x } else { place.x - 0.5 };
        self.pose.turn * ((Vec2::new(across, 0.5 - place.y) + self.shift) * self.extent).extend(-1.0)
    }

    /// Whether it is on the side of the surface that it lights, and has the spot ahead of it.
    pub(crate) fn faces(&self, spot: Spot) -> bool {
        let throw = spot.position - self.pose.position;
        (throw.dot(spot.normal) > 0.0) == self.rear && throw.dot(self.pose.forward()) > 0.01
    }

    /// Lux for each lumen, if the lens would light a flat screen evenly.
    pub(crate) fn illuminance(&self, spot: Spot) -> f32 {
        let throw = spot.position - self.pose.position;
        throw.dot(spot.normal).abs() / (throw.dot(self.pose.forward()).powi(3) * self.extent.element_product())
    }
}
