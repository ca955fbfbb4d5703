use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use protocol::Id;
use serde::{Deserialize, Serialize};
use stage::Stage;

/// Raised when an older reader would misread a new file. New fields and topics need no new version.
pub const FORMAT_VERSION: u64 = 1;

/// What a recording holds before the run begins.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub header: Header,
    /// Named by their paths within the scenario's folder.
    pub scenario_files: Vec<StoredFile>,
    pub venue_file: StoredFile,
    pub stage: Stage,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl StoredFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// What was run, and when.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Header {
    pub format_version: u64,
    pub program_version: String,
    pub seed: u64,
    pub variant: Option<String>,
    /// In UTC, as in `2031-04-05T09:30:00Z`.
    pub started: String,
    pub scenario: String,
    pub title: String,
    /// The role that the trainee plays.
    pub trainee: Id,
    /// The role that the scenario names as its trainee, where that is another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead: Option<Id>,
    /// Names as shown, by id.
    pub cast: BTreeMap<Id, String>,
    /// Labels by id.
    #[serde(default)]
    pub tasks: BTreeMap<Id, String>,
    #[serde(default)]
    pub cues: BTreeMap<Id, String>,
    /// How to state each value of a fact, by `fact=value`.
    #[serde(default)]
    pub facts: BTreeMap<Id, String>,
    /// Headlines by id.
    #[serde(default)]
    pub endings: BTreeMap<Id, String>,
    /// Who played the trainee's role, if the roster said.
    #[serde(default)]
    pub person: Option<Person>,
    /// The run that this one was tried again from.
    #[serde(default)]
    pub parent: Option<Parent>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Person {
    pub id: String,
    pub name: String,
    pub class: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Parent {
    /// Its file's name, without `.mcap`.
    pub recording: String,
    /// The two runs are the same up to here.
    pub t: protocol::Time,
}

impl Header {
    /// The header of a run that starts now, with no variant and nobody in the cast yet.
    pub fn new(scenario: &str, title: &str, trainee: Id, seed: u64) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").into(),
            seed,
            variant: None,
            started: humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string(),
            scenario: scenario.into(),
            title: title.into(),
            trainee,
            lead: None,
            cast: BTreeMap::new(),
            tasks: BTreeMap::new(),
            cues: BTreeMap::new(),
            facts: BTreeMap::new(),
            endings: BTreeMap::new(),
            person: None,
            parent: None,
        }
    }

    /// A name in `folder` that no file has yet, and that sorts by date.
    pub fn unused_path(&self, folder: &Path) -> PathBuf {
        let stem = format!("{}-{}", self.started, self.scenario).replace(|c: char| !c.is_alphanumeric(), "-");
        let mut path = folder.join(format!("{stem}.mcap"));
        let mut copy = 1;
        while path.exists() {
            copy += 1;
            path = folder.join(format!("{stem}_{copy}.mcap"));
        }
        path
    }
}
