//! Views and projectors alike, as the window system and the characters need them.

use glam::{UVec2, Vec3};
use protocol::{Screen, yaw_of_direction};
use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;
use crate::mesh::grid_places;
use crate::{Aim, Projector, Venue, View};

const WIDEST_WINDOW: u32 = 16384;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub name: String,
    pub width: u32,
    pub height: u32,
    /// The display's name, as the window system gives it.
    pub connector: Option<String>,
    pub fullscreen: bool,
}

/// How finely the world is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    /// The best that keeps up.
    #[default]
    Auto,
    Lowest,
    Low,
    Medium,
    High,
}

/// One borderless window for all outputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spanning {
    pub width: u32,
    pub height: u32,
    /// The display that it fills, where the driver has joined several into one.
    pub connector: Option<String>,
    /// Without a connector: where its top left corner is on the desktop.
    pub position: [i32; 2],
    /// Each output's left, top, width and height in it.
    pub rectangles: Vec<[u32; 4]>,
}

impl Venue {
    /// The views, then the projectors, each from left to right. Without any, no window opens.
    pub fn outputs(&self) -> Vec<Output> {
        self.as_projectors().into_iter().map(|projector| projector.output).collect()
    }

    /// One for each output.
    pub fn as_projectors(&self) -> Vec<Projector> {
        self.views.iter().map(View::as_projector).chain(self.projectors.iter().cloned()).collect()
    }

    /// How far the picture reaches, from the eye point. Views beside projectors are taken to be for onlookers.
    pub fn screen(&self) -> Option<Screen> {
        let shown = if self.projectors.is_empty() { self.as_projectors() } else { self.projectors.clone() };
        let (mut directions, places) = (Vec::<Vec3>::new(), || grid_places(UVec2::splat(32)));
        for surface in &self.surfaces {
            directions.extend(places().map(|at| surface.spot(at).position - self.eye.position));
        }
        for projector in shown {
            if let Aim::Picture(picture) = projector.aim {
                directions.extend(places().filter_map(|at| picture.direction(at)));
            }
        }
        let angles = |direction: &Vec3| (yaw_of_direction(*direction), elevation_deg(*direction));
        let angles: Vec<(f32, f32)> = directions.iter().map(angles).collect();
        let least_off = |angle: fn(&(f32, f32)) -> f32| angles.iter().map(|pair| angle(pair).abs()).reduce(f32::min);
        let (off_ahead, off_level) = (least_off(|pair| pair.0)?, least_off(|pair| pair.1)?);
        // A floor or a ceiling lies in every direction, but shows nobody's face.
        let level = || angles.iter().filter(|pair| pair.1.abs() < off_level + 10.0).map(|pair| pair.0);
        let ahead = angles.iter().filter(|pair| pair.0.abs() < off_ahead + 3.0).map(|pair| pair.1);
        Some(Screen {
            left_deg: level().reduce(f32::max)?,
            right_deg: level().reduce(f32::min)?,
            bottom_deg: ahead.reduce(f32::min)?,
            shows_gaze: self.eye.looks_ahead,
        })
    }
}

fn elevation_deg(direction: Vec3) -> f32 {
    direction.y.atan2(direction.x.hypot(direction.z)).to_degrees()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenSpanning {
    connector: Option<Spanned<String>>,
    #[serde(default)]
    position: [i32; 2],
    corners: Option<Spanned<Vec<[u32; 2]>>>,
}

pub(crate) fn check_spanning(
    written: &Spanned<WrittenSpanning>,
    outputs: &[Output],
    checker: &mut Checker,
) -> Spanning {
    let WrittenSpanning { connector, position, corners } = written.get_ref();
    if let Some(corners) = corners.as_ref().filter(|corners| corners.get_ref().len() != outputs.len()) {
        checker.refuse(corners.span(), format!("`corners` needs one for each of the {} outputs", outputs.len()));
    }
    let (mut rectangles, mut width, mut height) = (Vec::new(), 0_u32, 0_u32);
    for (index, output) in outputs.iter().enumerate() {
        let [left, top] =
            corners.as_ref().and_then(|corners| corners.get_ref().get(index).copied()).unwrap_or([width, 0]);
        rectangles.push([left, top, output.width, output.height]);
        width = width.max(left.saturating_add(output.width));
        height = height.max(top.saturating_add(output.height));
    }
    if outputs.is_empty() {
        checker.refuse(written.span(), "there are no views or projectors to span");
    } else if width.max(height) > WIDEST_WINDOW {
        checker.refuse(
            written.span(),
            format!("the window would be {width}×{height}; the limit is {WIDEST_WINDOW} each way"),
        );
    }
    let connector = connector.as_ref().map(|connector| checker.name("connector", connector));
    Spanning { width, height, connector, position: *position, rectangles }
}
