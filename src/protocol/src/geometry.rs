use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Pose;

/// Where someone's head is and which way it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    pub position: Vec3,
    /// 0 looks along −Z; 90 looks along −X.
    pub yaw_deg: f32,
    /// Positive looks up.
    pub pitch_deg: f32,
}

impl Viewpoint {
    pub fn pose(&self) -> Pose {
        let turn = self.room().turn * Quat::from_rotation_x(self.pitch_deg.to_radians());
        Pose { position: self.position, turn }
    }

    /// In the world, given the head's pose in the room if it is tracked.
    pub fn head(&self, tracked: Option<Pose>) -> Pose {
        tracked.map_or_else(|| self.pose(), |head| self.room().place(head))
    }

    /// The room's frame in the world: on the ground under the viewpoint, level, and facing its yaw.
    pub fn room(&self) -> Pose {
        Pose { position: self.position.with_y(0.0), turn: Quat::from_rotation_y(self.yaw_deg.to_radians()) }
    }
}

/// Red, green and blue in sRGB. Written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(|value| Self([(value >> 16) as u8, (value >> 8) as u8, value as u8]))
            .ok_or_else(|| format!("expected a colour such as \"#8a7b5c\", found \"{text}\""))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The level unit vector that this yaw faces.
pub fn direction_of_yaw(yaw_deg: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(yaw_deg.to_radians());
    Vec3::new(-sin, 0.0, -cos)
}

/// The yaw, from −180 to 180, that faces along this direction.
pub fn yaw_of_direction(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, -direction.z).to_degrees()
}

/// The shorter turn from one yaw to another, from −180 to 180.
pub fn turn_between_deg(from_deg: f32, to_deg: f32) -> f32 {
    libm::remainderf(to_deg - from_deg, 360.0)
}
