//! The pipes to the process that has the windows and the headset. It is a process of its own because Xlib ends one
//! when its server dies, and a graphics driver or an OpenXR runtime may crash or hang.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mixer::EmergencyStop;
use protocol::Snapshot;
use render::Phonemes;
use serde::{Deserialize, Serialize};

use super::Prompt;
use crate::set::Staging;
use crate::threads::{locked, write_json_line};

/// The emergency stop is looked at this often even if the exercise stalls.
const WATCHES_STOP_EVERY: Duration = Duration::from_millis(20);
/// When this many wait, the child waits too. Its emergency stop is obeyed before it joins the queue.
const MOST_REPORTS: usize = 256;
/// The notice says it better than the OpenXR loader and Monado do. A user's own setting stands.
const QUIET_RUNTIME: [(&str, &str); 2] = [("XR_LOADER_DEBUG", "none"), ("OXR_NO_PRINTING", "1")];
/// Beyond this many, they are forgotten, and may be logged again.
const MOST_COMPLAINTS: usize = 256;

/// The first line of JSON that the child reads.
#[derive(Clone, Serialize, Deserialize)]
pub struct WindowSetup {
    pub title: String,
    pub venue_text: String,
    /// Unlike a path, this can be serialised when it is not UTF-8.
    pub venue_folder: OsString,
}

/// What the room has been set up for.
#[derive(Default)]
pub struct Programme {
    pub title: String,
    pub staging: Arc<Staging>,
}

/// Each has its programme with it, so that no moment is ever drawn on the stage of another.
type Picture = (Arc<Programme>, Showing);

/// Each later line.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum Showing {
    Moment {
        snapshot: Arc<Snapshot>,
        phonemes: Phonemes,
        prompt: Option<Prompt>,
        /// Whether it plays faster than life.
        is_hurried: bool,
    },
    Pattern(display::Pattern),
    /// The text of a changed venue.
    Venue(String),
    Title(String),
    /// For the moments that follow.
    Staging(Arc<Staging>),
    EmergencyStop(bool),
}

/// A line that the child writes.
#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    Command(protocol::Command),
    Head {
        yaw_deg: f32,
        pitch_deg: f32,
    },
    Notice(String),
    /// Why there is no headset, or None once there is.
    Absence(Option<String>),
    /// The windows' thread has not hung.
    Alive,
    /// The mean work of the frames since the last.
    FrameTime(Duration),
    Failed(String),
}

/// Dropping it closes the windows.
pub struct Windows {
    /// Until it is dropped.
    process: Option<Child>,
    pictures: SyncSender<Picture>,
    /// The newest, until it has been sent.
    changed_venue: Arc<Mutex<Option<String>>>,
    reports: Receiver<Report>,
}

impl Windows {
    pub fn open(setup: WindowSetup, emergency_stop: EmergencyStop) -> io::Result<Self> {
        let mut command = crate::workers::painter("window-worker")?;
        command.envs(QUIET_RUNTIME.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()));
        let mut process = command.stderr(Stdio::piped()).spawn()?;
        let (input, output) =
            (process.stdin.take().expect("it was piped"), process.stdout.take().expect("it was piped"));
        let log = process.stderr.take().expect("it was piped");
        std::thread::spawn(move || pass_on_log(log));

        let (pictures, waiting) = mpsc::sync_channel(1);
        let changed_venue = Arc::<Mutex<_>>::default();
        let (unsent, watched) = (changed_venue.clone(), emergency_stop.clone());
        std::thread::spawn(move || send_pictures(input, &setup, (&waiting, &unsent), &watched));
        let (reported, reports) = mpsc::sync_channel(MOST_REPORTS);
        std::thread::spawn(move || {
            // A driver may print lines of its own.
            let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            for report in lines.filter_map(|line| serde_json::from_slice(&line).ok()) {
                if matches!(report, Report::Command(protocol::Command::Panic)) {
                    emergency_stop.engage();
                }
                reported.send(report).ok();
            }
            reported.send(Report::Failed("the display was lost, or the graphics driver failed".into())).ok();
        });
        Ok(Self { process: Some(process), pictures, changed_venue, reports })
    }

    /// If the one before is still waiting, this one is dropped, and the next makes up for it.
    pub fn show(&self, programme: &Arc<Programme>, showing: Showing) {
        self.pictures.try_send((programme.clone(), showing)).ok();
    }

    pub fn change_venue(&self, text: &str) {
        *locked(&self.changed_venue) = Some(text.to_owned());
    }

    pub fn poll(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        process.kill().ok();
        // One that is stuck in a graphics driver may take long to die.
        std::thread::spawn(move || process.wait());
    }
}

/// A runtime complains on each attempt to join it, so a line that is not our own is passed on only once.
fn pass_on_log(log: impl Read) {
    let mut seen = BTreeSet::new();
    for line in BufReader::new(log).split(b'\n').map_while(Result::ok) {
        if seen.len() == MOST_COMPLAINTS {
            seen.clear();
        }
        if line.starts_with(b" INFO") || line.starts_with(b" WARN") || seen.insert(line.clone()) {
            writeln!(io::stderr(), "{}", String::from_utf8_lossy(&line)).ok();
        }
    }
}

fn send_pictures(
    mut pipe: impl Write,
    setup: &WindowSetup,
    (pictures, changed_venue): (&Receiver<Picture>, &Mutex<Option<String>>),
    emergency_stop: &EmergencyStop,
) -> io::Result<()> {
    write_json_line(&mut pipe, setup)?;
    let (mut last, mut last_programme, mut was_stopped) = (None, None::<Arc<Programme>>, false);
    loop {
        let next = pictures.recv_timeout(WATCHES_STOP_EVERY);
        if emergency_stop.is_engaged() != was_stopped {
            was_stopped ^= true;
            write_json_line(&mut pipe, &Showing::EmergencyStop(was_stopped))?;
        }
        let (programme, picture) = match next {
            Ok(next) => next,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        let changed = locked(changed_venue).take();
        if let Some(text) = changed {
            write_json_line(&mut pipe, &Showing::Venue(text))?;
        }
        let earlier = last_programme.replace(programme.clone());
        if *earlier.as_ref().map_or(&setup.title, |earlier| &earlier.title) != programme.title {
            write_json_line(&mut pipe, &Showing::Title(programme.title.clone()))?;
        }
        if earlier.is_none_or(|earlier| !Arc::ptr_eq(&earlier.staging, &programme.staging)) {
            write_json_line(&mut pipe, &Showing::Staging(programme.staging.clone()))?;
            last = None;
        }
        if last.as_ref() != Some(&picture) {
            write_json_line(&mut pipe, last.insert(picture))?;
        }
    }
}

/// The child's way to its parent, from any thread.
pub fn report(report: &Report) {
    write_json_line(&mut io::stdout().lock(), report).ok();
}
