//! The files that are compiled into the program. `build.rs` has it rebuilt when they change.

use include_dir::{Dir, include_dir};
use remote::PageFile;
use textfile::TextFile;

pub static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static VENUES: Dir = include_dir!("$CARGO_MANIFEST_DIR/venue-config");

/// The folder beside the scenarios that holds what they share.
pub const COMMON: &str = "common";
pub const DEFAULT_VENUE: &str = "desktop";

macro_rules! page_file {
    ($name:literal) => {
        PageFile { name: $name, bytes: include_bytes!(concat!(env!("OUT_DIR"), "/console/", $name)) }
    };
}

pub const CONSOLE_PAGE: [PageFile; 3] = [page_file!("index.html"), page_file!("console.js"), page_file!("console.css")];
pub const INSTALLER_S_PAGE: [PageFile; 3] = [
    PageFile { name: "index.html", ..page_file!("installer.html") },
    page_file!("installer.js"),
    page_file!("installer.css"),
];

pub fn default_scenario() -> &'static str {
    include_str!("../../../scenarios/default.txt").trim()
}

pub fn scenario_names() -> impl Iterator<Item = &'static str> {
    SCENARIOS.dirs().filter_map(|folder| folder.path().to_str()).filter(|&name| name != COMMON)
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
