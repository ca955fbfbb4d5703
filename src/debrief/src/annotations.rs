//! What is added to a run afterwards. It lies in a file beside the recording, which itself never changes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use protocol::{Id, Time};
use recording::{Header, Person};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Outcome, Replacement};

const EXTENSION: &str = "notes.json";
const LOCK_FILE: &str = ".notes.lock";
const LARGEST_FILE_MIB: u64 = 8;
const LONGEST_NOTE: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Annotations {
    reassigned: Option<Reassigned>,
    /// By objective.
    overrides: BTreeMap<Id, Override>,
    notes: Vec<LaterNote>,
    /// By the address of the learning record store.
    pub(crate) sent: BTreeMap<String, Sent>,
    /// What a later version wrote is kept.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Reassigned {
    to: Option<Person>,
}

/// The instructor's own judgement of an objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Override {
    pub outcome: Outcome,
    pub note: String,
    /// In UTC, as in `2031-04-05T09:30:00Z`.
    pub written: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LaterNote {
    pub id: u32,
    /// None for a note on the whole run.
    pub t: Option<Time>,
    pub text: String,
    /// In UTC.
    pub written: String,
}

/// The ids of the statements that a store may hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sent {
    pub offered: BTreeSet<String>,
    pub voided: BTreeSet<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum AnnotationError {
    /// The change was refused.
    #[error("{0}")]
    Invalid(String),
    #[error("cannot read {path}: {cause}; mend or remove that file")]
    Unreadable { path: PathBuf, cause: String },
    #[error("cannot write {path}: {cause}")]
    Unwritable { path: PathBuf, cause: std::io::Error },
}

impl Annotations {
    /// `run.mcap` has `run.notes.json`.
    pub fn path_beside(recording: &Path) -> PathBuf {
        recording.with_extension(EXTENSION)
    }

    /// A recording with no such file has none.
    pub fn read(recording: &Path) -> Result<Self, AnnotationError> {
        let (path, mut bytes) = (Self::path_beside(recording), Vec::new());
        let parsed =
            match File::open(&path).and_then(|file| file.take((LARGEST_FILE_MIB << 20) + 1).read_to_end(&mut bytes)) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Self::default()),
                Err(cause) => Err(cause.to_string()),
                Ok(size) if size as u64 > LARGEST_FILE_MIB << 20 => Err(format!("it is over {LARGEST_FILE_MIB} MiB")),
                Ok(_) => serde_json::from_slice(&bytes).map_err(|cause| cause.to_string()),
            };
        parsed.map_err(|cause| AnnotationError::Unreadable { path, cause })
    }

    /// Reads, changes and writes them back whole, while other threads and programs wait their turn. A file that cannot
    /// be read is left alone.
    pub fn update<T>(
        recording: &Path,
        change: impl FnOnce(&mut Self) -> Result<T, AnnotationError>,
    ) -> Result<T, AnnotationError> {
        let path = Self::path_beside(recording);
        let unwritable = |cause| AnnotationError::Unwritable { path: path.clone(), cause };
        let lock =
            File::options().create(true).append(true).open(path.with_file_name(LOCK_FILE)).map_err(unwritable)?;
        lock.lock().map_err(unwritable)?;
        let mut annotations = Self::read(recording)?;
        let result = change(&mut annotations)?;
        let bytes = serde_json::to_vec_pretty(&annotations).map_err(|cause| unwritable(cause.into()))?;
        if bytes.len() as u64 > LARGEST_FILE_MIB << 20 {
            return Err(AnnotationError::Invalid(format!("a run's notes may come to {LARGEST_FILE_MIB} MiB at most")));
        }
        Replacement::of(&path).and_then(|file| file.finish_with(&bytes)).map_err(unwritable)?;
        Ok(result)
    }

    /// Whose run it is.
    pub fn person(&self, header: &Header) -> Option<Person> {
        self.reassigned.as_ref().map_or(&header.person, |reassigned| &reassigned.to).clone()
    }

    /// To someone else, or to nobody.
    pub fn reassign(&mut self, to: Option<Person>) {
        self.reassigned = Some(Reassigned { to });
    }

    pub fn overrides(&self) -> &BTreeMap<Id, Override> {
        &self.overrides
    }

    pub fn set_override(&mut self, objective: Id, outcome: Outcome, note: &str) -> Result<(), AnnotationError> {
        if matches!(outcome, Outcome::Open | Outcome::Referred) {
            return Err(AnnotationError::Invalid("an override is `met`, `missed` or `not-tested`".into()));
        }
        let note = checked(note, "an override needs a note that says why")?;
        self.overrides.insert(objective, Override { outcome, note, written: now() });
        Ok(())
    }

    pub fn clear_override(&mut self, objective: &str) {
        self.overrides.remove(objective);
    }

    pub fn notes(&self) -> &[LaterNote] {
        &self.notes
    }

    /// Gives the note's id.
    pub fn add_note(&mut self, t: Option<Time>, text: &str) -> Result<u32, AnnotationError> {
        let id = self.notes.iter().map(|note| note.id.saturating_add(1)).max().unwrap_or(1);
        self.notes.push(LaterNote { id, t, text: checked(text, "a note needs some words")?, written: now() });
        Ok(id)
    }

    pub fn remove_note(&mut self, id: u32) {
        self.notes.retain(|note| note.id != id);
    }
}

fn checked(text: &str, if_empty: &str) -> Result<String, AnnotationError> {
    match text.trim() {
        "" => Err(AnnotationError::Invalid(if_empty.into())),
        text if text.chars().count() > LONGEST_NOTE => {
            Err(AnnotationError::Invalid(format!("a note may have {LONGEST_NOTE} characters at most")))
        }
        text => Ok(text.into()),
    }
}

fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string()
}
