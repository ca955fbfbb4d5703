//! The room: its screens, projectors, loudspeakers and microphone. It knows no scenario and opens no device.
//!
//! Angles are degrees from the trainee's head. Azimuth is positive to the left, and elevation upwards.
//! Positions are metres in the room: x to the right, y up from the floor, and −z ahead.

mod calibration;
mod checker;
mod coverage;
pub mod edit;
mod lens;
mod mesh;
mod network;
mod outputs;
mod picture;
mod projector;
mod sound;
mod surface;
mod trainee;
mod tuning;
mod view;
mod warp;

use std::path::PathBuf;

use serde::Deserialize;
use textfile::{Diagnostics, Spanned, TextFile};

pub use calibration::{Calibration, LightMap};
use checker::Checker;
pub use coverage::Levels;
pub use lens::Lens;
pub use mesh::{Mesh, Node};
pub use network::Network;
pub use outputs::{Output, Quality, Spanning};
pub use picture::{Picture, PictureKind};
pub use projector::{Aim, CalibrationFiles, MAX_PROJECTORS, MapFile, Projector};
pub use sound::*;
pub use surface::{Eye, Shape, Surface, turn_of};
pub use trainee::*;
pub use tuning::{ControlPoints, FARTHEST_CORRECTION, POINTS_EACH_WAY, Tuning};
pub use view::View;
pub use warp::{Warp, WarpVertex, line_of_sight};

#[derive(Clone, Debug, PartialEq)]
pub struct Venue {
    pub name: String,
    pub description: String,
    pub views: Vec<View>,
    pub eye: Eye,
    pub surfaces: Vec<Surface>,
    pub projectors: Vec<Projector>,
    /// Whether the parts of the screen that are nearer a lens are dimmed to match the rest.
    pub even_light: bool,
    pub spanning: Option<Spanning>,
    pub captions: bool,
    pub quality: Quality,
    pub sound: Sound,
    pub microphone: Microphone,
    pub headset: Option<Headset>,
    pub controls: Controls,
    pub network: Network,
    /// Where the files that it names are. Whoever read the venue's own file sets it.
    pub folder: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenVenue {
    name: Spanned<String>,
    #[serde(default)]
    description: String,
    captions: Option<bool>,
    #[serde(default)]
    quality: Quality,
    #[serde(default)]
    view: Vec<view::WrittenView>,
    #[serde(default)]
    eye: surface::WrittenEye,
    #[serde(default)]
    cylinder: Vec<surface::WrittenCylinder>,
    #[serde(default)]
    wall: Vec<surface::WrittenWall>,
    #[serde(default)]
    projector: Vec<projector::WrittenProjector>,
    #[serde(default)]
    even_light: bool,
    spanning: Option<Spanned<outputs::WrittenSpanning>>,
    #[serde(default)]
    sound: sound::WrittenSound,
    #[serde(default)]
    microphone: sound::WrittenMicrophone,
    headset: Option<Spanned<WrittenHeadset>>,
    #[serde(default)]
    controls: WrittenControls,
    #[serde(default)]
    network: Network,
}

impl Venue {
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostics> {
        let written: WrittenVenue = file.parse_toml()?;
        let mut checker = Checker::new(file);
        let surfaces = surface::check_surfaces(&written.cylinder, &written.wall, &mut checker);
        let projectors = || written.projector.iter();
        checker.list("projector", projectors().map(|projector| &projector.name), MAX_PROJECTORS);
        checker.list("connector", projectors().filter_map(|projector| projector.connector.as_ref()), MAX_PROJECTORS);
        if let Some(headset) = written.headset.as_ref().filter(|_| written.view.len() + written.projector.len() > 0) {
            checker.refuse(headset.span(), "a venue has either a `[headset]` or views and projectors, not both");
        }
        let mut venue = Self {
            name: checker.name("name", &written.name),
            description: written.description,
            views: view::check_views(&written.view, &mut checker),
            eye: written.eye.check(!written.projector.is_empty(), &mut checker),
            projectors: projectors().filter_map(|projector| projector.check(&surfaces, &mut checker)).collect(),
            surfaces,
            even_light: written.even_light,
            spanning: None,
            quality: written.quality,
            captions: written.captions.unwrap_or(true),
            sound: written.sound.check(&mut checker),
            microphone: written.microphone.check(&mut checker),
            headset: written.headset.map(|headset| headset.get_ref().check(&mut checker)),
            controls: written.controls.check(&mut checker),
            network: written.network,
            folder: PathBuf::new(),
        };
        if let Some(spanning) = written.spanning.filter(|_| venue.projectors.len() == written.projector.len()) {
            venue.spanning = Some(outputs::check_spanning(&spanning, &venue.outputs(), &mut checker));
        }
        checker.finish(venue)
    }
}

#[cfg(test)]
mod tests;
