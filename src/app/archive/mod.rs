//! The library of recordings, and the routes by which a console reviews them.

use std::path::{Path, PathBuf};

use remote::{Refusal, Route};

/// Clones share it.
#[derive(Clone)]
pub struct Library {
    folder: PathBuf,
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Takes in a recording that may lie outside the folder, and gives its name.
    pub fn include(&self, path: &Path) -> String {
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub fn path_of(&self, name: &str) -> Result<PathBuf, Refusal> {
        let files = std::fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let mut named = files.filter(|path| path.file_stem().is_some_and(|stem| stem == name));
        named.next().ok_or_else(|| Refusal::Missing(format!("there is no recording {name:?}")))
    }

    pub fn open(&self, name: &str) -> Result<std::sync::Arc<recording::Recording>, Refusal> {
        recording::Recording::open(&self.path_of(name)?)
            .map(Into::into)
            .map_err(|cause| Refusal::Invalid(cause.to_string()))
    }

    pub fn routes(&self) -> Vec<Route> {
        Vec::new()
    }
}
