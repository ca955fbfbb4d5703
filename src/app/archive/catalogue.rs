//! Each recording's summary, kept in a file so that a list of hundreds opens none of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use debrief::{Annotations, Debrief, Replacement, RunSummary};
use recording::Recording;
use serde::{Deserialize, Serialize};

use super::shelf::Stamp;
use super::{Library, locked};

const FILE: &str = ".summaries.json";
/// A larger one is made anew.
const MOST_BYTES: u64 = 64 << 20;

pub struct Catalogue {
    file: PathBuf,
    /// By name. They are read from the file when they are first needed.
    cards: Mutex<Option<BTreeMap<String, Card>>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Card {
    source: Source,
    summary: Result<RunSummary, String>,
}

/// All that a summary depends on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Source {
    recording: Option<Stamp>,
    annotations: Option<Stamp>,
    program_version: String,
}

#[derive(Default)]
pub struct Holdings {
    pub runs: Vec<RunSummary>,
    /// Names, each with what is wrong.
    pub unreadable: Vec<(String, String)>,
    /// How many there was no time to read.
    pub unread: usize,
}

impl Source {
    fn of(path: &Path) -> Self {
        let annotations = Stamp::of(&Annotations::path_beside(path));
        Self { recording: Stamp::of(path), annotations, program_version: env!("CARGO_PKG_VERSION").into() }
    }
}

impl Catalogue {
    pub fn in_folder(folder: &Path) -> Self {
        Self { file: folder.join(FILE), cards: Mutex::default() }
    }

    fn with_cards<T>(&self, work: impl FnOnce(&mut BTreeMap<String, Card>) -> T) -> T {
        let stored = || serde_json::from_slice(&textfile::read_within(&self.file, MOST_BYTES).ok()?).ok();
        work(locked(&self.cards).get_or_insert_with(|| stored().unwrap_or_default()))
    }

    /// Where the folder cannot be written, summaries are only made again at the next start.
    fn save(&self) {
        let Ok(bytes) = self.with_cards(|cards| serde_json::to_vec(cards)) else { return };
        Replacement::of(&self.file).and_then(|file| file.finish_with(&bytes)).ok();
    }

    fn current(&self, name: &str, source: &Source) -> Option<Card> {
        self.with_cards(|cards| cards.get(name).filter(|card| card.source == *source).cloned())
    }
}

/// Notes that cannot be read leave the run to be reviewed without them.
pub fn debrief_of(name: &str, path: &Path, recording: &Recording) -> Debrief {
    let annotations = Annotations::read(path);
    let mut debrief = Debrief::of(name, recording, annotations.as_ref().unwrap_or(&Annotations::default()));
    debrief.warnings.extend(annotations.err().map(|cause| format!("Its notes are left out: {cause}.")));
    debrief
}

impl Library {
    /// The newest first. Runs that are being recorded, or were never started, are left out.
    pub(super) fn holdings(&self, patience: Duration) -> Holdings {
        let (began, catalogue) = (Instant::now(), &self.0.catalogue);
        let (mut holdings, files) = (Holdings::default(), self.0.shelf.all());
        // A card has the trainee's name on it, which should go when the recording does.
        let mut has_changed =
            catalogue.with_cards(|cards| cards.extract_if(.., |name, _| !files.contains_key(name)).count() > 0);
        // Names begin with the date, so the newest are read first.
        for (name, path) in files.into_iter().rev() {
            let source = Source::of(&path);
            let card = match catalogue.current(&name, &source) {
                Some(card) => card,
                None if recording::is_being_written(&path) => continue,
                None if began.elapsed() > patience => {
                    holdings.unread += 1;
                    continue;
                }
                None => {
                    has_changed = true;
                    self.0.reading.run(|| self.card(&name, &path, source))
                }
            };
            match card.summary {
                Ok(run) if run.duration.millis() == 0 => {}
                Ok(run) => holdings.runs.push(run),
                Err(cause) => holdings.unreadable.push((name, cause)),
            }
        }
        if has_changed {
            catalogue.save();
        }
        holdings.runs.sort_by(|a, b| b.started.cmp(&a.started));
        holdings
    }

    pub fn all_runs(&self) -> Vec<RunSummary> {
        self.holdings(Duration::MAX).runs
    }

    fn card(&self, name: &str, path: &Path, source: Source) -> Card {
        // Another console may have asked for it while this one waited its turn.
        if let Some(card) = self.0.catalogue.current(name, &source) {
            return card;
        }
        let summary = match self.0.desk.find(path) {
            Some(opened) => Ok(debrief_of(name, path, &opened.recording).run),
            None => Recording::open(path).map(|recording| debrief_of(name, path, &recording).run),
        };
        let card = Card { source, summary: summary.map_err(|cause| cause.to_string()) };
        self.0.catalogue.with_cards(|cards| cards.insert(name.into(), card.clone()));
        card
    }
}
