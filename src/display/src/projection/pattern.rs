use serde::{Deserialize, Serialize};

/// A test picture, true from the venue's eye point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "pattern", rename_all = "kebab-case")]
pub enum Pattern {
    /// A line for each 5° of azimuth and elevation, numbered at each 15°.
    #[default]
    Grid,
    /// Sky and ground, parted at eye level, with a line straight ahead.
    Horizon,
    /// Each output's number, from 1, and its whole frame, neither warped nor blended.
    Numbers,
    /// The grid in red, green and blue by turns, not blended. Where two outputs agree, their lines become one.
    Overlap,
    /// An even field, as a share of white light.
    Grey {
        level: f32,
    },
    /// From black to white, upwards: smooth, and in eleven steps. So every level crosses every seam.
    Ramp,
    Black,
    White,
    /// A figure 1.80 m tall at each 30°, with a line for each half metre above the floor.
    Figure,
    /// The grid, with the control points of one of the venue's projectors, counted from 0.
    Points {
        projector: usize,
        /// Its column and row.
        selected: Option<[usize; 2]>,
    },
    /// A white disc straight ahead, to be shown between frames of black.
    Flash,
}

impl Pattern {
    /// The case in `pattern.wgsl`, and its level.
    pub(super) fn for_shader(self) -> (u32, f32) {
        match self {
            Self::Grey { level } => (0, level),
            Self::Black | Self::Numbers => (0, 0.0),
            Self::White => (0, 1.0),
            Self::Grid => (1, 1.0),
            Self::Points { .. } => (1, 0.5),
            Self::Horizon => (2, 1.0),
            Self::Overlap => (3, 1.0),
            Self::Ramp => (4, 1.0),
            Self::Figure => (5, 1.0),
            Self::Flash => (6, 1.0),
        }
    }
}
