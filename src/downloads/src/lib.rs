//! Pinned files, fetched on first use into the user's cache.
//!
//! A file gets its final name only once its size and hash are right, and is checked again whenever it is asked for.

mod bundle;
mod cache;
mod checksum;
mod package;
mod progress;
#[cfg(test)]
mod tests;
mod transfer;

use std::path::{Path, PathBuf};

pub use bundle::write_bundle;
pub use cache::{Cache, OFFLINE_VARIABLE};
pub use package::{Client, PinnedPackage};

const WITHOUT_A_NETWORK: &str =
    "Run `cyclorama fetch` with a network, or copy in the bundle of `cyclorama fetch --to`.";

/// One exact file on the model hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PinnedFile {
    /// As in `openai/whisper-base`.
    pub repository: &'static str,
    /// A commit, so that a later upload cannot break the pin.
    pub revision: &'static str,
    /// Inside the repository.
    pub path: &'static str,
    pub size_bytes: u64,
    /// In lower-case hexadecimal.
    pub sha256: &'static str,
}

impl PinnedFile {
    fn file_name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    /// The hash is in it, so versions that pin different files can share a cache.
    fn name_in_cache(&self) -> String {
        format!("{}/{:.12}-{}", self.repository, self.sha256, self.file_name())
    }

    fn label(&self) -> String {
        format!("{}: {}", self.repository, self.file_name())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this user has no cache folder; set CYCLORAMA_CACHE to a folder for the models")]
    NoCacheFolder,
    #[error("cannot write {}: {cause}; free some space, or set CYCLORAMA_CACHE to another folder", path.display())]
    Disk { path: PathBuf, cause: std::io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Bundle { path: PathBuf, cause: std::io::Error },
    #[error("cannot download {url}: {cause}. Is this machine offline? {WITHOUT_A_NETWORK}")]
    Unreachable { url: String, cause: String },
    #[error("there is no whole copy of {what} on this machine. {WITHOUT_A_NETWORK}")]
    Offline { what: String },
    #[error("{} is damaged or unreadable, and could not be replaced: {cause}", path.display())]
    Spoiled { path: PathBuf, cause: String },
    #[error("cannot download {url}: the server answered with status {status}; HF_ENDPOINT can name a mirror")]
    Refused { url: String, status: u16 },
    #[error("{url} is not the file that was pinned ({cause}), so it was discarded; a proxy may be altering it")]
    Damaged { url: String, cause: String },
    #[error("cannot fetch {package}: {program} did not start ({cause}). Install it; scripts/setup does so on Debian")]
    NoClient { package: String, program: String, cause: std::io::Error },
    #[error("cannot fetch {package}: {cause}\nIs this machine offline? {WITHOUT_A_NETWORK}")]
    ClientFailed { package: String, cause: String },
}

impl Error {
    fn disk(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Disk { path: path.to_owned(), cause }
    }
}
