//! Where recordings are kept, and what they begin with.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use recording::{Header, Opening, Recording, StoredFile, WriteError};
use scenario::{Fact, Literal};

use crate::content::{LoadedScenario, LoadedVenue};

/// It names a data folder in place of the user's.
pub const DATA_VARIABLE: &str = "CYCLORAMA_DATA";
/// More than a day's recordings, and about one.
pub const AMPLE_BYTES: u64 = 2_000_000_000;
pub const SCANT_BYTES: u64 = 50_000_000;

/// It also holds the roster, the consoles' tokens and the user's own scenarios.
pub fn data_folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os(DATA_VARIABLE).filter(|folder| !folder.is_empty()) {
        return Ok(std::path::absolute(folder)?);
    }
    let data = dirs::data_dir().ok_or_else(|| anyhow!("this user has no data folder; name the recording's file"))?;
    Ok(data.join("cyclorama"))
}

pub fn folder() -> Result<PathBuf> {
    Ok(data_folder()?.join("recordings"))
}

pub fn latest() -> Result<PathBuf> {
    let folder = folder()?;
    let files = std::fs::read_dir(&folder).into_iter().flatten().flatten();
    let recordings = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "mcap"));
    let newest = recordings.map(|file| (file.metadata().and_then(|about| about.modified()).ok(), file.path())).max();
    let missing = || anyhow!("there is no recording in {}; `cyclorama run` makes one", folder.display());
    newest.map(|(_, path)| path).ok_or_else(missing)
}

/// Warns of any damage, and gives what could be read.
pub fn open(path: &Path) -> Result<Recording> {
    let recording = Recording::open(path)?;
    if let Some(damage) = recording.damage() {
        tracing::warn!("{}: {damage}", path.display());
    }
    Ok(recording)
}

/// The recording would be refused in any case. This says so before models are loaded or other files written.
pub fn require_unused(path: Option<&Path>) -> Result<()> {
    match path.filter(|path| path.exists()) {
        Some(path) => Err(WriteError::Exists { path: path.into() }.into()),
        None => Ok(()),
    }
}

pub fn opening(loaded: &LoadedScenario, venue: &LoadedVenue, seed: u64) -> Result<Opening> {
    let scenario = &loaded.scenario;
    let entities = &scenario.entities;
    let values_of = |(fact, known): (_, &Fact)| (0..known.values.len() as u8).map(move |value| Literal { fact, value });
    let literals = scenario.facts.iter().flat_map(values_of);
    let header = Header {
        variant: scenario.variant.as_ref().map(ToString::to_string),
        lead: (scenario.lead != scenario.trainee).then(|| entities.id(scenario.lead).clone()),
        cast: entities.iter().map(|(key, entity)| (entities.id(key).clone(), entity.label.clone())).collect(),
        tasks: scenario.tasks.iter().map(|(key, task)| (scenario.tasks.id(key).clone(), task.name.clone())).collect(),
        cues: scenario.cues.iter().map(|(key, cue)| (scenario.cues.id(key).clone(), cue.label.clone())).collect(),
        facts: literals.map(|it| (scenario.literal_id(it), mind::describe(scenario, it))).collect(),
        endings: scenario.endings.iter().map(|ending| (ending.id.clone(), ending.headline.clone())).collect(),
        ..Header::new(&loaded.name, &scenario.title, entities.id(scenario.trainee).clone(), seed)
    };
    let venue_name = Path::new(&venue.file.name).file_name().unwrap_or_default().to_string_lossy();
    Ok(Opening {
        header,
        scenario_files: loaded.files_to_store()?,
        venue_file: StoredFile::new(venue_name, venue.file.text.as_bytes()),
        stage: scenario.stage.clone(),
    })
}
