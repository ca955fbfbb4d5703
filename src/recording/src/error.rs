use std::io;
use std::path::PathBuf;

use crate::FORMAT_VERSION;

/// Each message is whole: it names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("{path} already exists, and a recording never overwrites a file")]
    Exists { path: PathBuf },
    #[error("cannot write the recording {path}: {cause}")]
    Failed { path: PathBuf, cause: String },
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read {path}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    #[error("{path} is not a Cyclorama recording")]
    NotARecording { path: PathBuf },
    #[error(
        "{path} is in format version {version}, and this program reads up to version {FORMAT_VERSION}: \
         open it with a newer Cyclorama"
    )]
    Newer { path: PathBuf, version: u64 },
    #[error("{path} is cut short or damaged before the run begins, so there is nothing to play")]
    NoOpening { path: PathBuf },
    #[error("{path} cannot be played: {cause}")]
    BeyondLimit { path: PathBuf, cause: String },
    #[error("{path} holds speech that cannot be decoded: {cause}")]
    Speech { path: PathBuf, cause: String },
}

/// What is wrong with a recording that opened all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the recording was cut short; everything before the cut was read")]
    Cut,
    #[error("the recording is damaged ({0}); everything before the damage was read")]
    Corrupt(String),
    #[error("{0} of the recording's messages mean nothing to this version of Cyclorama, and were left out")]
    Unknown(usize),
}
