//! Presets, and the choice between them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Lowest,
    Low,
    Medium,
    High,
}

pub(crate) struct Settings {
    pub samples: u32,
    pub anisotropy: u16,
    /// In texels.
    pub shadow_side: u32,
    /// How many metres each cascade reaches from the head.
    pub shadow_reaches: &'static [f32],
    /// In texels, and a multiple of 16.
    pub occlusion_side: Option<u32>,
    /// Multiplies the distances at which detail is given up.
    pub detail: f32,
    /// One puff in this many is drawn.
    pub puff_thinning: u64,
    /// Whether people have textures of half the size until they come near, which saves three quarters of their memory.
    pub halves_far_people: bool,
}

#[rustfmt::skip]
const SETTINGS: [Settings; 4] = [
    Settings { samples: 1, anisotropy: 1, shadow_side: 512, shadow_reaches: &[6.0, 24.0], occlusion_side: None, detail: 0.2, puff_thinning: 4, halves_far_people: true },
    Settings { samples: 4, anisotropy: 4, shadow_side: 1024, shadow_reaches: &[5.0, 20.0, 80.0], occlusion_side: Some(512), detail: 0.5, puff_thinning: 2, halves_far_people: false },
    Settings { samples: 4, anisotropy: 8, shadow_side: 2048, shadow_reaches: &[5.0, 24.0, 120.0], occlusion_side: Some(768), detail: 0.75, puff_thinning: 1, halves_far_people: false },
    Settings { samples: 4, anisotropy: 16, shadow_side: 2048, shadow_reaches: &[4.0, 14.0, 48.0, 170.0], occlusion_side: Some(1024), detail: 1.0, puff_thinning: 1, halves_far_people: false },
];

impl Quality {
    pub const ALL: [Self; 4] = [Self::Lowest, Self::Low, Self::Medium, Self::High];

    pub(crate) fn settings(self) -> &'static Settings {
        &SETTINGS[self as usize]
    }

    /// Where to start, before any frame has been timed.
    pub fn for_gpu(gpu: &Gpu) -> Self {
        match (gpu.is_software(), gpu.is_discrete()) {
            (true, _) => Self::Lowest,
            (_, false) => Self::Medium,
            (_, true) => Self::High,
        }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["lowest", "low", "medium", "high"][*self as usize])
    }
}

impl FromStr for Quality {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        (Self::ALL.into_iter().find(|quality| quality.to_string() == text))
            .ok_or_else(|| format!("expected lowest, low, medium or high, found \"{text}\""))
    }
}

/// Late frames that it takes to step down. Each frame in time forgives a quarter of one.
const LATE_FRAMES: f32 = 12.0;
/// Frames that must all take under [`EASY_SHARE`] of the budget before a step up. Each step down doubles it.
const EASY_FRAMES: u32 = 600;
const EASY_SHARE: f32 = 0.5;

/// Steps quality down quickly when frames are late, and up slowly when they are easy.
#[derive(Clone, Debug)]
pub struct Governor {
    quality: Quality,
    ceiling: Quality,
    late: f32,
    easy: u32,
    patience: u32,
}

impl Governor {
    /// It never goes above where it starts.
    pub fn new(start: Quality) -> Self {
        Self { quality: start, ceiling: start, late: 0.0, easy: 0, patience: EASY_FRAMES / 2 }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Takes the work of one frame, without any wait for the display, and gives the quality for the next.
    pub fn observe(&mut self, took: Duration, budget: Duration) -> Quality {
        self.late = (self.late + if took > budget { 1.0 } else { -0.25 }).clamp(0.0, LATE_FRAMES);
        self.easy = if took < budget.mul_f32(EASY_SHARE) { self.easy.saturating_add(1) } else { 0 };
        let step = self.quality as usize;
        if self.late >= LATE_FRAMES && step > 0 {
            (self.quality, self.late, self.patience) = (Quality::ALL[step - 1], 0.0, self.patience.saturating_mul(2));
        } else if self.easy >= self.patience && self.quality < self.ceiling {
            (self.quality, self.easy) = (Quality::ALL[step + 1], 0);
        }
        self.quality
    }
}
