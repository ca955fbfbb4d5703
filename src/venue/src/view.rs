use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;
use crate::{Aim, Output, Picture, PictureKind, Projector, turn_of};

const MAX_VIEWS: usize = 16;

/// A flat picture, seen from the trainee's head.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub name: String,
    pub width: u32,
    pub height: u32,
    pub azimuth_deg: f32,
    pub elevation_deg: f32,
    pub horizontal_fov_deg: f32,
    pub fullscreen: bool,
    /// The display's name, as the window system gives it.
    pub monitor: Option<String>,
}

impl View {
    pub fn ahead(width: u32, height: u32, horizontal_fov_deg: f32) -> Self {
        let (name, azimuth_deg, elevation_deg) = ("ahead".into(), 0.0, 0.0);
        Self { name, width, height, azimuth_deg, elevation_deg, horizontal_fov_deg, fullscreen: false, monitor: None }
    }

    pub fn picture(&self) -> Picture {
        let across = self.horizontal_fov_deg / 2.0;
        let upwards = (across.to_radians().tan() * self.height as f32 / self.width as f32).atan().to_degrees();
        let turn = turn_of(self.azimuth_deg, self.elevation_deg, 0.0);
        Picture { kind: PictureKind::Flat, turn, edges_deg: [across, across, upwards, upwards] }
    }

    pub(crate) fn as_projector(&self) -> Projector {
        let Self { name, width, height, fullscreen, monitor: connector, .. } = self.clone();
        let output = Output { name, width, height, connector, fullscreen };
        Projector { output, aim: Aim::Picture(self.picture()), tuning: Default::default(), files: Default::default() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenView {
    name: Spanned<String>,
    width: Spanned<u32>,
    height: Spanned<u32>,
    azimuth_deg: Option<Spanned<f32>>,
    elevation_deg: Option<Spanned<f32>>,
    horizontal_fov_deg: Spanned<f32>,
    #[serde(default)]
    fullscreen: bool,
    #[serde(alias = "connector")]
    monitor: Option<Spanned<String>>,
}

pub(crate) fn check_views(written: &[WrittenView], checker: &mut Checker) -> Vec<View> {
    checker.list("view", written.iter().map(|view| &view.name), MAX_VIEWS);
    let check = |view: &WrittenView| View {
        name: checker.name("name", &view.name),
        width: checker.pixels("width", &view.width),
        height: checker.pixels("height", &view.height),
        azimuth_deg: checker.azimuth(view.azimuth_deg.as_ref()),
        elevation_deg: checker.elevation(view.elevation_deg.as_ref()),
        horizontal_fov_deg: checker.within("horizontal-fov-deg", &view.horizontal_fov_deg, 1.0..=170.0),
        fullscreen: view.fullscreen,
        monitor: view.monitor.as_ref().map(|monitor| checker.name("monitor", monitor)),
    };
    written.iter().map(check).collect()
}
