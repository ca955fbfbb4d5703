use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;

#[derive(Clone, Debug, PartialEq)]
pub struct Headset {
    /// The eyes are lifted to where a standing trainee's would be.
    pub seated: bool,
    pub drive_in: bool,
    /// Swaps the two controllers' jobs.
    pub left_handed: bool,
    /// Of the width and height that the runtime recommends.
    pub render_scale: f32,
    pub mirror: Mirror,
}

/// What observers see in a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mirror {
    #[default]
    LeftEye,
    BothEyes,
    None,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenHeadset {
    seated: bool,
    drive_in: bool,
    left_handed: bool,
    render_scale: Option<Spanned<f32>>,
    mirror: Mirror,
}

impl WrittenHeadset {
    pub(crate) fn check(&self, checker: &mut Checker) -> Headset {
        let Self { seated, drive_in, left_handed, mirror, .. } = *self;
        let render_scale = self.render_scale.as_ref().map(|scale| checker.within("render-scale", scale, 0.1..=2.0));
        Headset { seated, drive_in, left_handed, render_scale: render_scale.unwrap_or(1.0), mirror }
    }
}
