//! After `kill -9` or a power cut, the offer to try again from the recording's last second.
//!
//! Each run leaves a locked marker that names its recording, and removes it as it ends. So a marker that can be locked
//! is that of a run whose program has died, wherever its recording lies and whatever the clock says.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use protocol::{EventKind, Phase, Time};
use recording::Recording;
use remote::{Route, UnfinishedRun};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::archive::Library;
use crate::recordings;
use crate::threads::locked;

/// Its file goes when it is dropped, unless the program is crashing.
pub struct Marker {
    path: PathBuf,
    _lock: File,
}

impl Marker {
    /// A run goes ahead without one, as on a full disk.
    pub fn leave_for(recording: &Path) -> Option<Self> {
        let warn = |cause: &anyhow::Error| tracing::warn!("this run will not be offered again after a crash: {cause}");
        Self::create(recording).inspect_err(warn).ok()
    }

    fn create(recording: &Path) -> anyhow::Result<Self> {
        let folder = folder()?;
        fs::create_dir_all(&folder)?;
        // Numbers rise, so that the highest is the latest.
        let mut number = numbered_in(&folder).last().map_or(0, |(number, _)| *number);
        let (path, mut file) = loop {
            number += 1;
            let path = folder.join(number.to_string());
            match File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                created => break (path, created?),
            }
        };
        file.lock().ok();
        let named = std::path::absolute(recording)?;
        let written = file.write_all(named.to_string_lossy().as_bytes()).and_then(|()| file.sync_all());
        let marker = Self { path, _lock: file };
        Ok(written.map(|()| marker)?)
    }

    /// With the recording that it names, if its program is gone.
    fn take_over(path: PathBuf) -> Option<(Self, PathBuf)> {
        let (mut file, mut named) = (File::open(&path).ok()?, String::new());
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return None;
        }
        // An empty one may be another program's, which is about to lock it.
        if matches!(file.read_to_string(&mut named), Ok(0)) || recording::is_being_written(Path::new(&named)) {
            return None;
        }
        Some((Self { path, _lock: file }, named.into()))
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            fs::remove_file(&self.path).ok();
        }
    }
}

fn folder() -> anyhow::Result<PathBuf> {
    Ok(recordings::data_folder()?.join("unfinished"))
}

/// From the lowest number up.
fn numbered_in(folder: &Path) -> Vec<(u32, PathBuf)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut all: Vec<_> = entries.filter_map(|it| Some((it.file_name().to_str()?.parse().ok()?, it.path()))).collect();
    all.sort();
    all
}

/// Clones share it.
#[derive(Clone, Default)]
pub struct Offer(Arc<Mutex<Standing>>);

#[derive(Default)]
struct Standing {
    run: Option<UnfinishedRun>,
    /// While its file stays, the next start makes the offer again.
    marker: Option<Marker>,
}

#[derive(Deserialize, JsonSchema)]
struct Dismissal {}

#[derive(Serialize, JsonSchema)]
struct Dismissed {
    /// The recording's name, or nothing if none was on offer.
    dismissed: Option<String>,
}

impl Offer {
    pub fn route(&self) -> Route {
        let (offer, summary) =
            (self.clone(), "Declines to try the state's `unfinished` run again; its recording stays");
        let dismiss = move |Dismissal {}| Ok(Dismissed { dismissed: offer.withdraw().map(|run| run.recording) });
        Route::post("/unfinished/dismiss", summary, dismiss)
    }

    /// Offers the latest run that can be carried on with. The markers of earlier ones go.
    pub fn look_for_one(&self, library: &Library) {
        let markers = folder().map(|folder| numbered_in(&folder)).unwrap_or_default();
        let mut standing = locked(&self.0);
        for (marker, path) in markers.into_iter().rev().filter_map(|(_, path)| Marker::take_over(path)) {
            if standing.run.is_none()
                && let Some(run) = unfinished(&path, library)
            {
                let trainee = run.trainee.as_ref().map_or(String::new(), |name| format!(" with {name}"));
                tracing::warn!(
                    "the last run, \"{}\"{trainee}, was cut off at {}. To carry on from there, open the console and press \"Try again\"",
                    run.title,
                    run.t
                );
                *standing = Standing { run: Some(run), marker: Some(marker) };
            }
        }
    }

    pub fn run(&self) -> Option<UnfinishedRun> {
        locked(&self.0).run.clone()
    }

    pub fn withdraw(&self) -> Option<UnfinishedRun> {
        std::mem::take(&mut *locked(&self.0)).run
    }

    /// It stands while this program runs, and is not made again.
    pub fn make_for_the_last_time(&self) {
        locked(&self.0).marker = None;
    }

    /// For a program that ends with the offer still standing.
    pub fn leave_for_next_start(&self) {
        std::mem::forget(locked(&self.0).marker.take());
    }
}

/// A run that was still waiting for its start leaves no file, as when the program ends properly.
fn unfinished(path: &Path, library: &Library) -> Option<UnfinishedRun> {
    let recording = Recording::open(path).ok()?;
    let has = |is_it: fn(&EventKind) -> bool| recording.events().iter().any(|event| is_it(&event.kind));
    if has(|kind| matches!(kind, EventKind::Ending { .. } | EventKind::Phase { phase: Phase::Ended })) {
        return None;
    }
    let has_begun = has(|kind| matches!(kind, EventKind::Mark { .. } | EventKind::Phase { phase: Phase::Running }));
    if !has_begun && recording.duration() == Time::ZERO && recording.damage() == Some(&recording::Damage::Cut) {
        fs::remove_file(path).ok();
    }
    let (header, t) = (recording.header(), Time::from_secs(recording.duration().millis() / 1000));
    let (title, trainee) = (header.title.clone(), header.person.as_ref().map(|person| person.name.clone()));
    (t > Time::ZERO).then(|| UnfinishedRun { recording: library.include(path), t, title, trainee })
}
