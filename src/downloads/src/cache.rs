use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::checksum::{HASH_SUFFIX, has_sha256, is_as_made, sha256_of};
use crate::transfer::Transfer;
use crate::{Error, PinnedFile, bundle};

const HUB: &str = "https://huggingface.co";
/// Set to anything but nothing or 0, it forbids downloads.
pub const OFFLINE_VARIABLE: &str = "CYCLORAMA_OFFLINE";

/// A folder of downloaded files, and of files made from them. Any number of processes may share it.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    /// It is laid out like the folder, is looked in first, and is never written.
    bundle: Option<PathBuf>,
    /// None forbids downloads.
    endpoint: Option<String>,
    retry_pause: Duration,
}

impl Cache {
    /// The user's cache, or `CYCLORAMA_CACHE`, filled from the hub, or `HF_ENDPOINT`, and any installed bundle.
    pub fn from_environment() -> Result<Self, Error> {
        let setting = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let folder = match setting("CYCLORAMA_CACHE") {
            Some(folder) => PathBuf::from(folder),
            None => dirs::cache_dir().ok_or(Error::NoCacheFolder)?.join("cyclorama"),
        };
        let cache = Self::new(folder, &setting("HF_ENDPOINT").unwrap_or(HUB.into()).to_string_lossy())
            .with_bundle(setting("CYCLORAMA_BUNDLE").map(PathBuf::from).or_else(bundle::installed));
        Ok(if setting(OFFLINE_VARIABLE).is_some_and(|value| value != "0") { cache.offline() } else { cache })
    }

    pub fn new(folder: impl Into<PathBuf>, endpoint: &str) -> Self {
        let endpoint = Some(endpoint.trim_end_matches('/').to_owned());
        Self { folder: folder.into(), bundle: None, endpoint, retry_pause: Duration::from_millis(500) }
    }

    /// Sets the first pause between attempts. Each later one is twice as long.
    pub fn with_retry_pause(self, retry_pause: Duration) -> Self {
        Self { retry_pause, ..self }
    }

    pub fn with_bundle(self, bundle: Option<PathBuf>) -> Self {
        Self { bundle, ..self }
    }

    /// What is not there already is then an error, at once.
    pub fn offline(self) -> Self {
        Self { endpoint: None, ..self }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn bundle(&self) -> Option<&Path> {
        self.bundle.as_deref()
    }

    /// Where the file is once downloaded.
    pub fn path_of(&self, file: &PinnedFile) -> PathBuf {
        self.folder.join(file.name_in_cache())
    }

    /// The path of the whole file, which is downloaded unless it is there already.
    pub fn fetch(&self, file: &PinnedFile) -> Result<PathBuf, Error> {
        let is_whole = |path: &Path| has_sha256(path, file.sha256);
        self.provide(&file.name_in_cache(), is_whole, |partial| {
            let endpoint = self.endpoint_for(file.repository)?;
            let download = |revision| {
                let url = format!("{endpoint}/{}/resolve/{revision}/{}", file.repository, file.path);
                Transfer { file, url, partial }.complete(self.retry_pause)
            };
            match download(file.revision) {
                // Some mirrors keep only the main branch. The hash still decides.
                Err(Error::Refused { status: 404, .. }) => download("main"),
                outcome => outcome,
            }
        })
    }

    /// The path of a file that is made here, once. The name must change whenever `make` would give other bytes.
    pub fn derive<E: From<Error> + Display>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<PathBuf, E> {
        self.provide(name, is_as_made, |partial| {
            fs::write(partial, bundle::as_ingredients(make)?).map_err(Error::disk(partial))?;
            let hash = sha256_of(partial).map_err(Error::disk(partial))?;
            let hash_path = with_suffix(&self.folder.join(name), HASH_SUFFIX);
            Ok(fs::write(&hash_path, hash).map_err(Error::disk(&hash_path))?)
        })
    }

    /// What [`Self::derive`] would give, if it need not make it.
    pub fn derived(&self, name: &str) -> Option<PathBuf> {
        self.places(name).find(|path| is_as_made(path))
    }

    pub(crate) fn endpoint_for(&self, what: &str) -> Result<&str, Error> {
        self.endpoint.as_deref().ok_or_else(|| Error::Offline { what: what.into() })
    }

    fn places(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.bundle.iter().chain([&self.folder]).map(move |folder| folder.join(name))
    }

    /// A whole file needs no right to write.
    pub(crate) fn provide<E: From<Error> + Display>(
        &self,
        name: &str,
        is_whole: impl Fn(&Path) -> bool,
        write: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        let path = match self.places(name).find(|path| is_whole(path)) {
            Some(path) => path,
            None => {
                let (path, spoiled) = (self.folder.join(name), self.places(name).find(|path| path.exists()));
                fill(&path, || is_whole(&path), write).map_err(|cause| match spoiled {
                    Some(path) => Error::Spoiled { path, cause: cause.to_string() }.into(),
                    None => cause,
                })?;
                path
            }
        };
        bundle::note(name, &path);
        Ok(path)
    }
}

/// Has `write` produce the file under another name, one process at a time.
fn fill<E: From<Error>>(
    path: &Path,
    is_whole: impl Fn() -> bool,
    write: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let _lock = lock(path).map_err(Error::disk(path))?;
    if is_whole() {
        return Ok(());
    }
    let partial = with_suffix(path, ".partial");
    write(&partial)?;
    Ok(fs::rename(&partial, path).map_err(Error::disk(path))?)
}

/// The system releases the lock if its holder dies.
fn lock(path: &Path) -> std::io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let lock = File::create(with_suffix(path, ".lock"))?;
    match lock.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            eprintln!("Waiting for another process to finish {}", path.display());
            lock.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Ok(lock)
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
