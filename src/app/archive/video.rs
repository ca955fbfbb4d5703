//! Videos, which take long enough to be made in the background. One is made at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use protocol::{Time, View};
use remote::{Download, NoQuery, Refusal, Route};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Library, NamedRecording, locked};
use crate::monitor::{self, VideoOptions};

const FOLDER: &str = "videos";
/// A download is held in memory.
const LARGEST_DOWNLOAD_MIB: u64 = 512;
/// A frame that takes longer than this is not waited for when the program ends. The next video clears up after it.
const LONGEST_FAREWELL: Duration = Duration::from_secs(20);

pub struct Studio {
    folder: PathBuf,
    /// The job's thread holds this and not the library, so that the studio is dropped when the program ends.
    latest: Arc<Latest>,
}

#[derive(Default)]
struct Latest(Mutex<Option<VideoJob>>);

#[derive(Clone, Serialize, JsonSchema)]
struct VideoJob {
    recording: String,
    working: bool,
    frames_done: u64,
    frames: u64,
    /// Why no video came of it.
    failure: Option<String>,
    #[serde(skip)]
    cancel: Arc<AtomicBool>,
}

#[derive(Serialize, JsonSchema)]
struct VideoStatus {
    /// The latest job, which may be for another recording.
    job: Option<VideoJob>,
    /// The size of this recording's video, if it has one.
    bytes: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
struct VideoOrder {
    recording: String,
    #[serde(default)]
    from: Time,
    until: Option<Time>,
    #[serde(default)]
    view: View,
}

impl Studio {
    pub fn in_folder(library: &Path) -> Self {
        Self { folder: library.join(FOLDER), latest: Arc::default() }
    }

    /// The name must be one that the shelf knows.
    fn file_for(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.mp4"))
    }

    /// A video can be made again from its recording, so it is not kept in the trash.
    pub fn discard(&self, name: &str) {
        self.latest.update(|job| job.cancel.fetch_or(job.recording == name, Ordering::Relaxed));
        fs::remove_file(self.file_for(name)).ok();
    }
}

/// Calls off the video that is being made, and lets it clear up.
impl Drop for Studio {
    fn drop(&mut self) {
        let began = Instant::now();
        self.latest.update(|job| job.cancel.store(true, Ordering::Relaxed));
        while self.latest.update(|job| job.working) == Some(true) && began.elapsed() < LONGEST_FAREWELL {
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Latest {
    fn update<T>(&self, change: impl FnOnce(&mut VideoJob) -> T) -> Option<T> {
        locked(&self.0).as_mut().map(change)
    }
}

pub fn routes(library: &Library) -> Vec<Route> {
    vec![
        Route::post("/recordings/video/make", "Begins to make a run's video", library.answering(make)),
        Route::post("/recordings/video/cancel", "Calls off the video that is being made", library.answering(cancel)),
        Route::get("/recordings/video/status", "How far a video has come", library.answering(status)),
        Route::file("/recordings/video", "A run's video, once it is made", library.answering(file)),
    ]
}

fn make(library: &Library, VideoOrder { recording: name, from, until, view }: VideoOrder) -> Result<VideoJob, Refusal> {
    let (recording, studio) = (library.open(&name)?, &library.0.studio);
    let cannot_begin = |cause| Refusal::Failed(format!("cannot make a video in {}: {cause}", studio.folder.display()));
    fs::create_dir_all(&studio.folder).map_err(cannot_begin)?;
    let mut latest = locked(&studio.latest.0);
    if latest.as_ref().is_some_and(|job| job.working) {
        return Err(Refusal::NotNow("another video is being made"));
    }
    let (out, shared) = (studio.file_for(&name), Arc::clone(&studio.latest));
    let options = VideoOptions { from, until, view, ..VideoOptions::default() };
    let cancel = Arc::clone(&options.cancel);
    let job = VideoJob { recording: name, working: true, frames_done: 0, frames: 0, failure: None, cancel };
    let work = move || {
        crate::live::give_way();
        let progress = |done, of| shared.update(|job| (job.frames_done, job.frames) = (done, of)).unwrap_or_default();
        let failure = monitor::video(&recording, &out, &options, progress).err().map(|cause| cause.to_string());
        shared.update(|job| (job.working, job.failure) = (false, failure));
    };
    std::thread::Builder::new().name("video".into()).spawn(work).map_err(cannot_begin)?;
    Ok(latest.insert(job).clone())
}

fn cancel(library: &Library, NoQuery {}: NoQuery) -> Result<VideoJob, Refusal> {
    let call_off = |job: &mut VideoJob| {
        job.cancel.store(true, Ordering::Relaxed);
        job.clone()
    };
    library.0.studio.latest.update(call_off).filter(|job| job.working).ok_or(Refusal::NotNow("no video is being made"))
}

fn status(library: &Library, NamedRecording { recording }: NamedRecording) -> Result<VideoStatus, Refusal> {
    library.path_of(&recording)?;
    let (studio, job) = (&library.0.studio, locked(&library.0.studio.latest.0).clone());
    Ok(VideoStatus { job, bytes: fs::metadata(studio.file_for(&recording)).ok().map(|about| about.len()) })
}

fn file(library: &Library, named: NamedRecording) -> Result<Download, Refusal> {
    let (path, file_name) = (library.0.studio.file_for(&named.recording), Some(format!("{}.mp4", named.recording)));
    let bytes = status(library, named)?.bytes.ok_or_else(|| Refusal::Missing("this run has no video yet".into()))?;
    if bytes > LARGEST_DOWNLOAD_MIB << 20 {
        let cause = format!("the video is over {LARGEST_DOWNLOAD_MIB} MiB; copy it from {}", path.display());
        return Err(Refusal::Invalid(cause));
    }
    let bytes = fs::read(&path).map_err(|cause| Refusal::Failed(format!("cannot read {}: {cause}", path.display())))?;
    Ok(Download { content_type: "video/mp4", file_name, bytes })
}
