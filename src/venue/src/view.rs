use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;

const MAX_VIEWS: usize = 16;
/// The largest texture that every graphics card is sure to take.
const MAX_PIXELS: u32 = 8192;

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
    monitor: Option<Spanned<String>>,
}

pub(crate) fn check_views(written: &[WrittenView], checker: &mut Checker) -> Vec<View> {
    if let Some(extra) = written.get(MAX_VIEWS) {
        checker.refuse(extra.name.span(), format!("a venue has at most {MAX_VIEWS} views"));
    }
    let mut views: Vec<View> = Vec::new();
    for view in written.iter().take(MAX_VIEWS) {
        let name = checker.name("name", &view.name);
        if views.iter().any(|earlier| earlier.name == name) {
            checker.refuse(view.name.span(), format!("there is already a view named `{name}`"));
        }
        views.push(View {
            name,
            width: checker.within("width", &view.width, 16..=MAX_PIXELS),
            height: checker.within("height", &view.height, 16..=MAX_PIXELS),
            azimuth_deg: checker.azimuth(view.azimuth_deg.as_ref()),
            elevation_deg: checker.elevation(view.elevation_deg.as_ref()),
            horizontal_fov_deg: checker.within("horizontal-fov-deg", &view.horizontal_fov_deg, 1.0..=170.0),
            fullscreen: view.fullscreen,
            monitor: view.monitor.as_ref().map(|monitor| checker.name("monitor", monitor)),
        });
    }
    views
}
