//! What the trainee's devices report. All of it is in the room's frame, whose origin is on the floor under the
//! snapshot's `viewpoint` and whose −Z is that viewpoint's yaw. So a device need not know where in the world it is.

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "control", rename_all = "kebab-case")]
pub enum Control {
    /// While it is down, words go out on the radio.
    Radio { down: bool },
    /// Shares of walking pace, from −1 to 1, kept up until the next.
    Walk { forward: f32, right: f32 },
    /// Turns the room in the world, to the left, about the trainee's head.
    Turn { by_deg: f32 },
    /// Moves the trainee's head to above this point, if it can be walked to in a straight line.
    Teleport {
        #[schemars(with = "[f32; 3]")]
        to: Vec3,
    },
    /// Points out whatever lies along the ray.
    Point { ray: Ray },
    /// Handles whatever lies along the ray.
    Operate { ray: Ray },
    /// The tracked head, or none once tracking is lost.
    Track { head: Option<Pose> },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ray {
    #[schemars(with = "[f32; 3]")]
    pub from: Vec3,
    #[schemars(with = "[f32; 3]")]
    pub along: Vec3,
}

/// Unturned, it faces −Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pose {
    #[schemars(with = "[f32; 3]")]
    pub position: Vec3,
    #[schemars(with = "[f32; 4]")]
    pub turn: Quat,
}

impl Pose {
    /// A pose that is given in this one's frame, as seen from outside.
    pub fn place(&self, inner: Self) -> Self {
        Self { position: self.position + self.turn * inner.position, turn: self.turn * inner.turn }
    }

    pub fn forward(&self) -> Vec3 {
        self.turn * Vec3::NEG_Z
    }
}

/// How the venue shows the world, so that characters can stay in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Screen {
    /// The azimuths of its edges. The right one is usually negative.
    pub left_deg: f32,
    pub right_deg: f32,
    /// The elevation of its lower edge, straight ahead.
    pub bottom_deg: f32,
    /// True at a desk, where the trainee looks wherever the picture is turned. In a room, only tracking tells.
    pub shows_gaze: bool,
}
