use std::path::Path;

use anyhow::Result;
use recording::Recording;
use textfile::TextFile;
use venue::Venue;

use super::{built_in, not_found};

/// A checked venue, with its file.
pub struct LoadedVenue {
    pub venue: Venue,
    pub file: TextFile,
}

impl LoadedVenue {
    /// Takes a built-in name or a path.
    pub fn find(given: &Path) -> Result<Self> {
        if let Some(file) = given.to_str().and_then(built_in::venue) {
            return Self::parse(file);
        } else if !given.exists() {
            return Err(not_found("venue", given, built_in::venue_names()));
        }
        let mut loaded = Self::parse(TextFile::read(given)?)?;
        loaded.venue.folder = given.parent().map(Path::to_owned).unwrap_or_default();
        // A missing mesh or map is better found now than once the trainee is in the room.
        for projector in &loaded.venue.projectors {
            projector.files.read(&loaded.venue.folder)?;
        }
        Ok(loaded)
    }

    pub fn stored_in(recording: &Recording) -> Result<Self> {
        let stored = recording.venue_file();
        Self::parse(TextFile::from_bytes(&stored.name, &stored.bytes)?)
    }

    fn parse(file: TextFile) -> Result<Self> {
        Ok(Self { venue: Venue::parse(&file)?, file })
    }
}
