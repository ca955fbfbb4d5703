use std::path::PathBuf;

use venue::PictureKind;

/// What files leave unsaid. Each format has its own defaults.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Keeps the base's outputs, and adds to them.
    pub adds: bool,
    /// What a bare mesh or an MPCDI 2D buffer is a warp of.
    pub picture: Option<PictureKind>,
    pub fov_deg: Option<f32>,
    pub azimuth_deg: Option<f32>,
    /// A bare mesh's output, in pixels.
    pub size: Option<[u32; 2]>,
    pub alpha_map: Option<PathBuf>,
    pub beta_map: Option<PathBuf>,
    pub pfm_rows: Option<PfmRows>,
    pub pfm_values: Option<PfmValues>,
    pub pfm_v: Option<PfmV>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PfmRows {
    TopFirst,
    BottomFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PfmValues {
    Absolute,
    /// From the place that a pixel would show with no warp.
    Offset,
}

/// The way in which a warp's second value grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PfmV {
    Up,
    Down,
}

impl Options {
    /// A note for each that was given, but does not start as one of those that the format uses.
    pub(crate) fn without_effect(&self, used: &[&str]) -> Vec<String> {
        let given = [
            ("--picture", self.picture.is_some()),
            ("--fov", self.fov_deg.is_some()),
            ("--azimuth", self.azimuth_deg.is_some()),
            ("--size", self.size.is_some()),
            ("--alpha-map", self.alpha_map.is_some()),
            ("--beta-map", self.beta_map.is_some()),
            ("--pfm-rows", self.pfm_rows.is_some()),
            ("--pfm-values", self.pfm_values.is_some()),
            ("--pfm-v", self.pfm_v.is_some()),
        ];
        let idle = given.iter().filter(|(flag, is_given)| *is_given && !used.iter().any(|used| flag.starts_with(used)));
        idle.map(|(flag, _)| format!("{flag} has no effect on this kind of file")).collect()
    }
}
