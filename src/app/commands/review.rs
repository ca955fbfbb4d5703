use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use recording::Recording;

use crate::arguments::ReviewOptions;
use crate::content::{DEFAULT_VENUE, Folder, LoadedVenue, default_scenario, scenario_names};
use crate::host::{Booking, Decor, Host, House, Roster, Staying};
use crate::live::Picture;
use crate::recordings;

pub fn review(options: &ReviewOptions) -> Result<()> {
    let path = options.recording.clone().map_or_else(recordings::latest, Ok)?;
    let recording = Arc::new(Recording::open(&path)?);
    let venue = options.venue.as_deref().map_or_else(|| own_venue(&recording), LoadedVenue::find)?;
    let next = scenario_names().find(|name| *name == recording.header().scenario).unwrap_or(default_scenario());
    let roster = Roster::open(None)?;
    let booking = Booking::new(Folder::BuiltIn(next), None, None, roster.clone());
    let decor = Decor::of_recording(&recording);
    let mut house = House::open(venue, decor, &roster, &options.live.network, options.live.settings())?;
    house.terminal.catch_signals()?;
    let name = house.library.include(&path);
    let staying = if options.wait { Staying::Always } else { Staying::IfAConsoleWasOpened };
    Host::reviewing(house, booking, name, recording).serve(!options.wait, staying)
}

/// A run that had no picture or sound is still reviewed with them.
fn own_venue(recording: &Recording) -> Result<LoadedVenue> {
    let has_outputs = |stored: &LoadedVenue| stored.venue.sound.play || Picture::is_wanted(&stored.venue);
    // A recording does not keep a projector's meshes and maps.
    let is_whole = |stored: &LoadedVenue| stored.venue.projectors.iter().all(|it| it.files == Default::default());
    let stored = LoadedVenue::stored_in(recording).ok().filter(has_outputs).filter(is_whole);
    stored.map_or_else(|| LoadedVenue::find(Path::new(DEFAULT_VENUE)), Ok)
}
