//! The room: its views, loudspeakers and microphone. It knows no scenario and opens no device.
//!
//! Angles are degrees from the trainee's head. Azimuth is positive to the left, and elevation upwards.

mod checker;
mod sound;
mod trainee;
mod view;

use std::path::PathBuf;

use serde::Deserialize;
use textfile::{Diagnostics, Spanned, TextFile};

use checker::Checker;
pub use sound::*;
pub use trainee::*;
pub use view::View;

#[derive(Clone, Debug, PartialEq)]
pub struct Venue {
    pub name: String,
    pub description: String,
    /// From left to right, as a snapshot lays them out. Without any, no window opens.
    pub views: Vec<View>,
    pub captions: bool,
    pub sound: Sound,
    pub microphone: Microphone,
    pub headset: Option<Headset>,
    pub controls: Controls,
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
    view: Vec<view::WrittenView>,
    #[serde(default)]
    sound: sound::WrittenSound,
    #[serde(default)]
    microphone: sound::WrittenMicrophone,
    headset: Option<WrittenHeadset>,
    #[serde(default)]
    controls: WrittenControls,
}

impl Venue {
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostics> {
        let written: WrittenVenue = file.parse_toml()?;
        let mut checker = Checker::new(file);
        let venue = Self {
            name: checker.name("name", &written.name),
            description: written.description,
            views: view::check_views(&written.view, &mut checker),
            captions: written.captions.unwrap_or(true),
            sound: written.sound.check(&mut checker),
            microphone: written.microphone.check(&mut checker),
            headset: written.headset.map(|headset| headset.check(&mut checker)),
            controls: written.controls.check(&mut checker),
            folder: PathBuf::new(),
        };
        checker.finish(venue)
    }
}

#[cfg(test)]
mod tests;
