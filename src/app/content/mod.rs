//! Finds scenarios and venues: built in, on disk, or inside a recording.

mod built_in;
mod confinement;
mod folder;
mod models;
mod scenarios;
mod sounds;
mod venues;

pub use built_in::{
    DEFAULT_VENUE, default_scenario, offered_scenarios, pages, practice_scenario, scenario_names, venue_names,
    voices as built_in_voices,
};
pub use confinement::{OUTSIDE, beside, is_within};
pub use folder::Folder;
pub use models::model_files;
pub use scenarios::{LoadedScenario, VOICES_FILE};
pub use sounds::{SOUNDS_FILE, sound_bank, sound_book};
pub use venues::LoadedVenue;

use std::path::Path;

use anyhow::anyhow;

/// The fault of an argument that is neither a built-in name nor an existing path.
pub fn not_found<'a>(what: &str, given: &Path, built_in: impl IntoIterator<Item = &'a str>) -> anyhow::Error {
    let unknown = textfile::unknown_name(what, &given.to_string_lossy(), built_in);
    anyhow!("{}: there is no such file or folder; {unknown}", given.display())
}
