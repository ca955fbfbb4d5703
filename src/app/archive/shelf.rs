//! Which file a recording's name stands for. A name is only ever looked up, never made into a path.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use debrief::Annotations;
use remote::Refusal;
use serde::{Deserialize, Serialize};

use super::locked;

const TRASH: &str = "trash";

pub struct Shelf {
    folder: PathBuf,
    /// Recordings that lie outside the folder, by name.
    guests: Mutex<BTreeMap<String, PathBuf>>,
}

/// Changes whenever its file does.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|about| Self { bytes: about.len(), modified: about.modified().ok() })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The stem itself, and then the stem with `_2`, `_3` and so on.
fn first_free(stem: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut name = stem.to_owned();
    let mut copy = 1;
    while !is_free(&name) {
        copy += 1;
        name = format!("{stem}_{copy}");
    }
    name
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, guests: Mutex::default() }
    }

    pub fn all(&self) -> BTreeMap<String, PathBuf> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let recordings = files.filter(|path| path.extension().is_some_and(|extension| extension == "mcap"));
        let mut all: BTreeMap<_, _> = recordings.map(|path| (stem(&path), path)).collect();
        all.extend(locked(&self.guests).clone().into_iter().filter(|(_, path)| path.exists()));
        all
    }

    pub fn include(&self, path: &Path) -> String {
        let (all, real) = (self.all(), fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        let is_it = |known: &PathBuf| stem(known) == stem(path) && fs::canonicalize(known).is_ok_and(|it| it == real);
        if let Some((name, _)) = all.iter().find(|(_, known)| is_it(known)) {
            return name.clone();
        }
        let name = first_free(&stem(path), |name| !all.contains_key(name));
        locked(&self.guests).insert(name.clone(), real);
        name
    }

    pub fn path_of(&self, name: &str) -> Result<PathBuf, Refusal> {
        self.all().remove(name).ok_or_else(|| Refusal::Missing(format!("there is no recording {name:?}")))
    }
}

/// Moves a recording and its notes to a folder beside it. Nothing is overwritten.
pub fn trash(path: &Path) -> Result<PathBuf, Refusal> {
    if recording::is_being_written(path) {
        return Err(Refusal::NotNow("this run is still being recorded"));
    }
    let trash = path.with_file_name(TRASH);
    let place_for = |name: &str| trash.join(format!("{name}.mcap"));
    let place = place_for(&first_free(&stem(path), |name| !place_for(name).exists()));
    let moved = fs::create_dir_all(&trash).and_then(|()| fs::rename(path, &place)).and_then(|()| {
        let notes = Annotations::path_beside(path);
        if notes.exists() { fs::rename(notes, Annotations::path_beside(&place)) } else { Ok(()) }
    });
    moved
        .map_err(|cause| Refusal::Failed(format!("cannot move {} to {}: {cause}", path.display(), trash.display())))?;
    Ok(place)
}
