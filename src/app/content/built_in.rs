//! The files that are compiled into the program. `build.rs` has it rebuilt when they change.

use include_dir::{Dir, include_dir};
use remote::PageFile;
use textfile::TextFile;

pub static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static PAGES: Dir = include_dir!("$OUT_DIR/console");
static VENUES: Dir = include_dir!("$CARGO_MANIFEST_DIR/venue-config");

/// The folder beside the scenarios that holds what they share.
pub const COMMON: &str = "common";
pub const DEFAULT_VENUE: &str = "desktop";

/// Every page's files. This page is served as `index.html`.
pub fn pages(front: &str) -> Vec<PageFile> {
    let file = |file: &'static include_dir::File| {
        let name = file.path().to_str()?;
        let name = if name == front { "index.html" } else { Some(name).filter(|&name| name != "index.html")? };
        Some(PageFile { name, bytes: file.contents() })
    };
    PAGES.files().filter_map(file).collect()
}

pub fn default_scenario() -> &'static str {
    include_str!("../../../scenarios/default.txt").trim()
}

/// The scene that comes before a trainee's first exercise.
pub fn practice_scenario() -> &'static str {
    include_str!("../../../scenarios/practice.txt").trim()
}

pub fn scenario_names() -> impl Iterator<Item = &'static str> {
    let folders = SCENARIOS.dirs().map(Dir::path);
    folders.filter(|folder| SCENARIOS.contains(folder.join(scenario::MAIN_FILE))).filter_map(|folder| folder.to_str())
}

/// Those that the console offers, which are all but the practice scene.
pub fn offered_scenarios() -> impl Iterator<Item = &'static str> {
    scenario_names().filter(|&name| name != practice_scenario())
}

pub fn venue_names() -> impl Iterator<Item = &'static str> {
    VENUES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
}

pub fn venue(name: &str) -> Option<TextFile> {
    let text = VENUES.get_file(format!("{name}.toml"))?.contents_utf8()?;
    Some(TextFile::new(format!("venue-config/{name}.toml"), text))
}

pub fn voices() -> TextFile {
    TextFile::new("audio/voices.toml", include_str!("../../../audio/voices.toml"))
}

pub fn sounds() -> TextFile {
    TextFile::new("audio/sounds.toml", include_str!("../../../audio/sounds.toml"))
}
