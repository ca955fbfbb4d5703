use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use recording::StoredFile;
use scenario::{LIBRARY, MAIN_FILE};
use textfile::{Diagnostic, TextFile, did_you_mean, unknown_name};

use super::built_in::{COMMON, SCENARIOS, scenario_names};
use super::confinement::{OUTSIDE, is_within};
use super::not_found;

/// Of a sound or a model.
pub const MOST_FILE_BYTES: u64 = 512 << 20;

/// Where a scenario's files are. Paths within it have `/` between their parts.
#[derive(Clone)]
pub enum Folder {
    BuiltIn(&'static str),
    /// `main` is read in place of [`MAIN_FILE`].
    OnDisk {
        path: PathBuf,
        main: PathBuf,
    },
    Recorded(Vec<StoredFile>),
}

impl Folder {
    /// Takes a built-in name, a folder, or the main file in one.
    pub fn find(given: &Path) -> Result<Self> {
        if let Some(name) = scenario_names().find(|name| given.as_os_str() == *name) {
            if given.join(MAIN_FILE).exists() {
                tracing::warn!("`{name}` is the built-in scenario; for the folder of that name, write ./{name}");
            }
            Ok(Self::BuiltIn(name))
        } else if given.is_dir() {
            let has_main = given.join(MAIN_FILE).symlink_metadata().is_ok();
            ensure!(has_main, "{}: this folder has no {MAIN_FILE}; `cyclorama new` writes one", given.display());
            Ok(Self::OnDisk { path: given.into(), main: given.join(MAIN_FILE) })
        } else if given.exists() {
            let given = &if given.is_symlink() { given.canonicalize()? } else { given.into() };
            Ok(Self::OnDisk { path: given.parent().unwrap_or(given).into(), main: given.into() })
        } else {
            Err(not_found("scenario", given, scenario_names()))
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).into(),
            Self::OnDisk { path, .. } => {
                let whole = Path::new(".").join(path).canonicalize().unwrap_or_default();
                whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            Self::Recorded(_) => "recorded".into(),
        }
    }

    pub fn contains(&self, file: &str) -> bool {
        self.on_disk(file).is_some_and(|path| path.symlink_metadata().is_ok()) || self.in_memory(file).is_some()
    }

    /// Nothing, unless it is on disk.
    pub fn path(&self) -> Option<&Path> {
        if let Self::OnDisk { path, .. } = self { Some(path) } else { None }
    }

    /// A file under `common/` that the folder lacks comes from the user's library, or else the built-in one.
    pub fn text(&self, file: &str) -> Result<TextFile, Diagnostic> {
        if let Some(shared) = file.strip_prefix(LIBRARY).filter(|_| !self.contains(file)) {
            return self.shared_text(shared);
        }
        let name = match (self, self.on_disk(file)) {
            (_, Some(path)) => path.display().to_string(),
            (Self::BuiltIn(name), _) => format!("scenarios/{name}/{file}"),
            _ => file.into(),
        };
        match self.readable(file).map_err(|cause| Diagnostic::of_file(&name, cause))? {
            Some(path) => TextFile::read(&path),
            None => TextFile::from_bytes(name, self.in_memory(file).unwrap_or_default()),
        }
    }

    /// The fault is the cause alone.
    pub fn bytes(&self, file: &str) -> Result<Vec<u8>, String> {
        match self.readable(file)? {
            Some(path) => textfile::read_within(&path, MOST_FILE_BYTES),
            None => Ok(self.in_memory(file).unwrap_or_default().into()),
        }
    }

    /// In bytes, without reading it. One that cannot be read has none.
    pub fn size(&self, file: &str) -> u64 {
        match self.readable(file) {
            Ok(Some(path)) => path.metadata().map_or(0, |about| about.len()),
            _ => self.in_memory(file).map_or(0, |bytes| bytes.len() as u64),
        }
    }

    /// Gives its path, or nothing for one that is in memory.
    fn readable(&self, file: &str) -> Result<Option<PathBuf>, String> {
        // Recordings keep a copy of these files, so a scenario must not be able to name just any.
        let (plain, path) = (file.replace('\\', "/"), self.on_disk(file));
        let descends = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(&plain).components().all(descends) || plain.get(1..3) == Some(":/") {
            Err(OUTSIDE.into())
        } else if self.path().zip(path.as_ref()).is_some_and(|(folder, path)| !is_within(folder, path)) {
            Err(format!("{OUTSIDE}, by way of a link"))
        } else if !self.contains(file) {
            let neighbours = self.list(plain.rsplit_once('/').map_or("", |(inner, _)| inner));
            // Some editors add an ending of their own, and some systems then hide it.
            let lengthened = neighbours.iter().map(String::as_str).find(|it| it.starts_with(&format!("{plain}.")));
            let meant = lengthened.or_else(|| did_you_mean(&plain, neighbours.iter().map(String::as_str)));
            let repair = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
            Err(format!("cannot be read: there is no such file{repair}"))
        } else if path.as_ref().is_some_and(|path| !path.is_file()) {
            Err("cannot be read: it is not a plain file".into())
        } else {
            Ok(path)
        }
    }

    /// The user's library, which need not exist.
    pub fn library_path(&self) -> Option<PathBuf> {
        let path = self.path()?;
        Some(if path.file_name().is_some() { path.with_file_name(COMMON) } else { path.join("..").join(COMMON) })
    }

    /// Only a library's TOML files can be reached.
    fn shared_text(&self, file: &str) -> Result<TextFile, Diagnostic> {
        let own = self.library_path().map(|path| Self::OnDisk { main: path.join(MAIN_FILE), path });
        let libraries: Vec<Self> = own.into_iter().chain([Self::BuiltIn(COMMON)]).collect();
        match libraries.iter().find(|library| file.ends_with(".toml") && library.contains(file)) {
            Some(library) => library.text(file),
            None => {
                let mut known: Vec<String> = libraries.iter().flat_map(|library| library.list("")).collect();
                known.retain(|name| name.ends_with(".toml"));
                known.sort();
                known.dedup();
                let unknown = unknown_name("file", file, known.iter().map(String::as_str));
                Err(Diagnostic::of_file(format!("{LIBRARY}{file}"), format!("is not in the library: {unknown}")))
            }
        }
    }

    /// The paths of the files and folders directly inside one of its folders, in order. A file has none.
    pub fn list(&self, inner: &str) -> Vec<String> {
        let paths: Vec<PathBuf> = match self {
            Self::BuiltIn(name) => {
                let folder = SCENARIOS.get_dir(format!("{name}/{inner}").trim_end_matches('/'));
                folder.into_iter().flat_map(|folder| folder.entries()).map(|entry| entry.path().into()).collect()
            }
            Self::OnDisk { path, .. } => std::fs::read_dir(Path::new(".").join(path).join(inner))
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .collect(),
            Self::Recorded(_) => Vec::new(),
        };
        let names = paths.iter().filter_map(|path| path.file_name()?.to_str()).filter(|name| !name.starts_with('.'));
        let mut listed: Vec<String> =
            names.map(|name| format!("{inner}/{name}").trim_start_matches('/').into()).collect();
        listed.sort();
        listed
    }

    fn on_disk(&self, file: &str) -> Option<PathBuf> {
        let Self::OnDisk { path, main } = self else { return None };
        Some(if file == MAIN_FILE { main.clone() } else { path.join(file.replace('\\', "/")) })
    }

    fn in_memory(&self, file: &str) -> Option<&[u8]> {
        match self {
            Self::BuiltIn(name) => SCENARIOS.get_file(format!("{name}/{file}")).map(|file| file.contents()),
            Self::Recorded(files) => files.iter().find(|stored| stored.name == file).map(|stored| &*stored.bytes),
            Self::OnDisk { .. } => None,
        }
    }
}
