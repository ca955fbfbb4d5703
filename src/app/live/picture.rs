//! The windows or the headset, as the exercise sees them. What fails is reported, and never holds the exercise up.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mixer::EmergencyStop;
use protocol::{Command, Control, Phase, Snapshot};
use remote::{Check, Standing};
use render::Phonemes;
use stage::Stage;
use venue::Venue;

use super::windows::{Programme, Report, Showing, WindowSetup, Windows};
use super::{Notices, Prompt};
use crate::content::LoadedVenue;
use crate::people::ModelFiles;
use crate::set::Staging;

/// A process that ends sooner than this after it was started is counted as failing.
const SHORT_LIFE: Duration = Duration::from_secs(30);
const MOST_SHORT_LIVES: u32 = 3;
const MOST_COMPLAINTS: usize = 8;

pub struct Picture {
    venue: Venue,
    venue_text: String,
    programme: Arc<Programme>,
    emergency_stop: EmergencyStop,
    windows: Option<Windows>,
    started: Instant,
    short_lives: u32,
    commands: VecDeque<Command>,
    head_deg: Option<(f32, f32)>,
    is_running: Cell<bool>,
    /// The notice that says why there is no headset.
    absence: Option<String>,
    /// Why there is no process.
    failure: Option<String>,
    /// What the process has had to say about the displays and the people. It says each thing once.
    complaints: Vec<String>,
    frame_time: Option<Duration>,
}

impl Picture {
    pub fn is_wanted(venue: &Venue) -> bool {
        venue.headset.is_some() || !venue.outputs().is_empty()
    }

    /// Where none is wanted, or after a failure, it is closed and shows nothing.
    pub fn open(
        title: &str,
        loaded: &LoadedVenue,
        stage: Stage,
        models: ModelFiles,
        emergency_stop: EmergencyStop,
        notices: &mut Notices,
    ) -> Self {
        let mut picture = Self {
            venue: loaded.venue.clone(),
            venue_text: loaded.file.text.clone(),
            programme: Arc::default(),
            emergency_stop,
            windows: None,
            started: Instant::now(),
            short_lives: 0,
            commands: VecDeque::new(),
            head_deg: None,
            is_running: Cell::new(false),
            absence: None,
            failure: None,
            complaints: Vec::new(),
            frame_time: None,
        };
        picture.begin(title, Staging { stage, models }, notices);
        picture
    }

    /// The windows stay open, and keep their last picture until the next is shown. If they had failed, it tries again.
    pub fn begin(&mut self, title: &str, staging: Staging, notices: &mut Notices) {
        let staging = if **self.staging() == staging { self.staging().clone() } else { Arc::new(staging) };
        self.programme = Arc::new(Programme { title: format!("Cyclorama: {title}"), staging });
        self.head_deg = None;
        if !self.is_open() && Self::is_wanted(&self.venue) {
            self.failure.take().iter().for_each(|notice| notices.withdraw(notice));
            self.short_lives = 0;
            self.start().unwrap_or_else(|cause| self.fail(cause, notices));
        }
        self.absence.iter().chain(&self.complaints).for_each(|notice| notices.add(notice));
    }

    fn start(&mut self) -> std::io::Result<()> {
        let (title, venue_text) = (self.programme.title.clone(), self.venue_text.clone());
        let setup = WindowSetup { title, venue_text, venue_folder: self.venue.folder.clone().into() };
        (self.started, self.frame_time, self.complaints) = (Instant::now(), None, Vec::new());
        self.windows = Some(Windows::open(setup, self.emergency_stop.clone())?);
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.windows.is_some()
    }

    pub fn staging(&self) -> &Arc<Staging> {
        &self.programme.staging
    }

    pub fn frame_ms(&self) -> Option<f32> {
        let time = self.frame_time.filter(|_| self.is_open() && self.absence.is_none())?;
        Some((time.as_secs_f32() * 10_000.0).round() / 10.0)
    }

    pub fn readiness(&self) -> Check {
        let (name, slowest_ms) = if self.venue.headset.is_some() { ("Headset", 14.0) } else { ("Displays", 34.0) };
        let outputs: Vec<_> = self.venue.outputs().into_iter().map(|output| output.name).collect();
        let shown = if outputs.is_empty() { "Connected".into() } else { outputs.join(", ") };
        let (standing, detail) = match (self.failure.as_ref().or(self.absence.as_ref()), self.frame_ms()) {
            _ if !Self::is_wanted(&self.venue) => (Standing::Unused, "This venue has none".into()),
            (Some(fault), _) => (Standing::Failed, fault.clone()),
            _ if !self.is_open() => (Standing::Failed, "The windows were closed".into()),
            _ if !self.complaints.is_empty() => (Standing::Warning, self.complaints.join(" ")),
            (None, None) => (Standing::Warning, "Waiting for the first picture".into()),
            (None, Some(ms)) if ms > slowest_ms => (Standing::Warning, format!("{shown}: slow, at {ms:.0} ms a frame")),
            (None, Some(_)) => (Standing::Good, shown),
        };
        Check { name, standing, detail }
    }

    /// Call this or [`Self::show_pattern`] on every tick.
    pub fn show(&self, snapshot: Arc<Snapshot>, phonemes: Phonemes, prompt: Option<Prompt>, is_hurried: bool) {
        self.is_running.set(snapshot.phase == Phase::Running);
        if let Some(windows) = &self.windows {
            windows.show(&self.programme, Showing::Moment { snapshot, phonemes, prompt, is_hurried });
        }
    }

    pub fn show_pattern(&self, pattern: display::Pattern) {
        self.windows.iter().for_each(|windows| windows.show(&self.programme, Showing::Pattern(pattern)));
    }

    /// The text must have been checked. It takes effect with the next thing that is shown.
    pub fn change_venue(&self, text: &str) {
        self.windows.iter().for_each(|windows| windows.change_venue(text));
    }

    /// The next command from keys and controllers. It also adds and withdraws notices.
    pub fn poll(&mut self, notices: &mut Notices) -> Option<Command> {
        while self.commands.is_empty() {
            match self.windows.as_ref()?.poll()? {
                Report::Head { yaw_deg, pitch_deg } => self.head_deg = Some((yaw_deg, pitch_deg)),
                Report::Command(command) => {
                    // The windows were closed on purpose, so their going is no failure.
                    self.windows.take_if(|_| command == Command::Stop);
                    return Some(command);
                }
                Report::Notice(notice) => {
                    notices.add(&notice);
                    if !self.complaints.contains(&notice) && self.complaints.len() < MOST_COMPLAINTS {
                        self.complaints.push(notice);
                    }
                }
                Report::FrameTime(time) => self.frame_time = Some(time),
                Report::Absence(notice) => self.set_absence(notice, notices),
                Report::Failed(cause) => self.recover(&cause, notices),
            }
        }
        self.commands.pop_front()
    }

    /// The yaw and pitch to which the head has been turned since the last call.
    pub fn take_head_turn(&mut self) -> Option<(f32, f32)> {
        self.head_deg.take()
    }

    fn set_absence(&mut self, notice: Option<String>, notices: &mut Notices) {
        if let Some(outdated) = std::mem::replace(&mut self.absence, notice) {
            notices.withdraw(&outdated);
        }
        self.absence.iter().for_each(|notice| notices.add(notice));
    }

    fn recover(&mut self, cause: &str, notices: &mut Notices) {
        self.windows = None;
        // Keys may have been down, and their release will never come.
        let released = [Control::Radio { down: false }, Control::Walk { forward: 0.0, right: 0.0 }];
        self.commands.extend([Command::Talk { down: false }].into_iter().chain(released.map(Command::Control)));
        // An OpenXR runtime may take its clients with it when it goes, so a headset's process is started again.
        if self.venue.headset.is_some() {
            self.commands.push_back(Command::Control(Control::Track { head: None }));
            self.commands.extend((self.is_running.get() && self.absence.is_none()).then_some(Command::Pause));
            self.short_lives = if self.started.elapsed() < SHORT_LIFE { self.short_lives + 1 } else { 0 };
            if self.short_lives < MOST_SHORT_LIVES && self.start().is_ok() {
                let notice = "The headset was lost: its process ended, and is starting again.";
                return self.set_absence(Some(notice.into()), notices);
            }
        }
        self.set_absence(None, notices);
        self.fail(cause, notices);
    }

    fn fail(&mut self, cause: impl std::fmt::Display, notices: &mut Notices) {
        notices.add(&*self.failure.insert(format!("There is no picture: {cause}")));
    }
}
