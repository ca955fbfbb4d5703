//! Surfaces and projectors: reading, geometry and editing. No picture is drawn here.

mod editing;
mod geometry;
mod reading;

use cyclorama_venue::Venue;
use textfile::TextFile;

const THEATRE: &str = include_str!("../../../../venue-config/theatre.toml");
const CAVE: &str = include_str!("../../../../venue-config/cave.toml");
const MONITORS: &str = include_str!("../../../../venue-config/triple-monitor.toml");
const DESKTOP: &str = include_str!("../../../../venue-config/desktop.toml");

fn file(text: &str) -> TextFile {
    TextFile::new("room.toml", text)
}

fn venue(text: &str) -> Venue {
    Venue::parse(&file(text)).unwrap_or_else(|faults| panic!("{faults}"))
}
