//! The recordings that an export is made of.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use debrief::{Annotations, Debrief, RunSummary};
use recording::Recording;

use crate::archive::Library;
use crate::recordings;

pub struct Run {
    pub path: PathBuf,
    pub recording: Recording,
}

impl Run {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), recording: recordings::open(path)? })
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Fails where the notes beside it cannot be read, since it would then leave out the instructor's overrides.
    pub fn debrief(&self) -> Result<Debrief> {
        Ok(Debrief::of(&self.name(), &self.recording, &Annotations::read(&self.path)?))
    }

    /// The runs in the same folder, unless this one is nobody's and so has no progress to show.
    pub fn neighbours(&self) -> Result<Vec<RunSummary>> {
        match Annotations::read(&self.path)?.person(self.recording.header()) {
            Some(_) => Ok(Library::new(std::path::absolute(&self.path)?.with_file_name("")).all_runs()),
            None => Ok(Vec::new()),
        }
    }
}

/// Opens them one at a time. A folder's file that is no recording is passed over with a warning, and one that is named
/// is an error. So is finding none.
pub fn each(given: &[PathBuf], class: Option<&str>) -> Result<impl Iterator<Item = Result<Run>>> {
    let mut paths: Vec<(PathBuf, bool)> = Vec::new();
    for path in given {
        match path.is_dir() {
            true => paths.extend(in_folder(path)?.into_iter().map(|path| (path, false))),
            false => paths.push((path.clone(), true)),
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    paths.retain(|(path, _)| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    let open = move |(path, is_named): (PathBuf, bool)| match Run::open(&path) {
        Err(cause) if !is_named => {
            tracing::warn!("{cause}; it is left out");
            Ok(None)
        }
        Err(cause) => Err(cause),
        Ok(run) if class.is_none() => Ok(Some(run)),
        Ok(run) => {
            let person = Annotations::read(&path)?.person(run.recording.header());
            Ok((person.and_then(|person| person.class).as_deref() == class).then_some(run))
        }
    };
    let mut runs = paths.into_iter().filter_map(move |path| open(path).transpose()).peekable();
    let of_class = class.map(|class| format!(" of the class {class:?}")).unwrap_or_default();
    ensure!(runs.peek().is_some(), "there is no recording{of_class} in {}", given[0].display());
    Ok(runs)
}

fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = std::fs::read_dir(folder).map_err(|cause| anyhow!("cannot read {}: {cause}", folder.display()))?;
    let mut paths: Vec<PathBuf> = files.flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mcap")));
    paths.sort();
    Ok(paths)
}
