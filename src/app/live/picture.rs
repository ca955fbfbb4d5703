//! The windows or the headset, as the exercise sees them. What fails is reported, and never holds the exercise up.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mixer::EmergencyStop;
use protocol::{Command, Control, Phase, Snapshot};
use remote::{Check, Standing};
use render::Phonemes;
use stage::Stage;
use venue::Venue;

use super::recovery::Recovery;
use super::windows::{Programme, Report, Showing, WindowSetup, Windows};
use super::{Notices, Prompt};
use crate::content::LoadedVenue;
use crate::people::ModelFiles;
use crate::set::Staging;

/// A headset's process is started again at once, until so many in a row have failed soon after their start.
const MOST_SHORT_LIVES: u32 = 3;
const LONGEST_GAP: Duration = Duration::from_millis(100);
const MOST_COMPLAINTS: usize = 8;

pub struct Picture {
    venue: Venue,
    venue_text: String,
    /// As an installer has left it, for a process that is started again.
    changed_venue: RefCell<Option<String>>,
    programme: Arc<Programme>,
    emergency_stop: EmergencyStop,
    windows: Option<Windows>,
    recovery: Recovery,
    /// Where there has never been a picture, trying again is left to the next run.
    has_ever_drawn: bool,
    commands: VecDeque<Command>,
    head_deg: Option<(f32, f32)>,
    is_running: Cell<bool>,
    moment_sent: Cell<Instant>,
    /// The notice that says why there is no headset.
    absence: Option<String>,
    /// The notice that says why there is no picture.
    failure: Option<String>,
    /// When and how a picture that had been there was lost, until it is back.
    loss: Option<(Instant, String)>,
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
            changed_venue: RefCell::default(),
            programme: Arc::default(),
            emergency_stop,
            windows: None,
            recovery: Recovery::new(Instant::now()),
            has_ever_drawn: false,
            commands: VecDeque::new(),
            head_deg: None,
            is_running: Cell::new(false),
            moment_sent: Cell::new(Instant::now()),
            absence: None,
            failure: None,
            loss: None,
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
        if self.windows.is_none() && Self::is_wanted(&self.venue) {
            self.failure.take_if(|_| self.loss.is_none()).iter().for_each(|notice| notices.withdraw(notice));
            self.recovery = Recovery::new(Instant::now());
            self.start().unwrap_or_else(|cause| self.fail(cause, notices));
        }
        self.absence.iter().chain(&self.complaints).for_each(|notice| notices.add(notice));
    }

    fn start(&mut self) -> std::io::Result<()> {
        let title = self.programme.title.clone();
        let venue_text = self.changed_venue.borrow().as_ref().unwrap_or(&self.venue_text).clone();
        let setup = WindowSetup { title, venue_text, venue_folder: self.venue.folder.clone().into() };
        self.recovery.note_start(Instant::now());
        self.frame_time = None;
        self.windows = Some(Windows::open(setup, self.emergency_stop.clone())?);
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.windows.is_some() && self.failure.is_none()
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
        // Moments that a slow picture would never draw are not worth sending.
        let gap = self.frame_time.map_or(Duration::ZERO, |time| (time / 4).min(LONGEST_GAP));
        if let Some(windows) = self.windows.as_ref().filter(|_| self.moment_sent.get().elapsed() >= gap) {
            self.moment_sent.set(Instant::now());
            windows.show(&self.programme, Showing::Moment { snapshot, phonemes, prompt, is_hurried });
        }
    }

    pub fn show_pattern(&self, pattern: display::Pattern) {
        self.windows.iter().for_each(|windows| windows.show(&self.programme, Showing::Pattern(pattern)));
    }

    /// The text must have been checked. It takes effect with the next thing that is shown.
    pub fn change_venue(&self, text: &str) {
        self.changed_venue.replace(Some(text.into()));
        self.windows.iter().for_each(|windows| windows.change_venue(text));
    }

    /// The next command from keys and controllers. It also adds and withdraws notices.
    pub fn poll(&mut self, notices: &mut Notices) -> Option<Command> {
        while self.commands.is_empty() {
            let Some(report) = self.windows.as_ref().and_then(Windows::poll) else {
                self.watch_process(notices);
                break;
            };
            match report {
                Report::Head { yaw_deg, pitch_deg } => self.head_deg = Some((yaw_deg, pitch_deg)),
                Report::Command(command) => {
                    // The windows were closed on purpose, so their going is no failure.
                    if command == Command::Stop {
                        (self.windows, self.loss) = (None, None);
                    }
                    return Some(command);
                }
                Report::Notice(notice) => {
                    notices.add(&notice);
                    if !self.complaints.contains(&notice) && self.complaints.len() < MOST_COMPLAINTS {
                        self.complaints.push(notice);
                    }
                }
                Report::Alive => self.recovery.note_sign_of_life(),
                Report::FrameTime(time) => {
                    self.recovery.note_sign_of_life();
                    (self.frame_time, self.has_ever_drawn) = (Some(time), true);
                    self.end_loss(notices);
                }
                Report::Absence(notice) => {
                    self.failure.take().iter().for_each(|notice| notices.withdraw(notice));
                    self.set_absence(notice, notices);
                }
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

    /// A headset's process waits for its runtime for as long as that likes, so its silence means nothing.
    fn watch_process(&mut self, notices: &mut Notices) {
        let now = Instant::now();
        if self.windows.is_none() {
            if self.loss.is_some() && self.recovery.is_start_due(now) {
                self.start().unwrap_or_else(|cause| self.recover(&cause.to_string(), notices));
            }
        } else if self.venue.headset.is_none() && self.recovery.has_hung(self.frame_time, now) {
            self.recover("the graphics driver or the display stopped answering", notices);
        }
    }

    fn end_loss(&mut self, notices: &mut Notices) {
        self.failure.take().iter().for_each(|notice| notices.withdraw(notice));
        if let Some((since, cause)) = self.loss.take() {
            notices.add_incident(format!("The picture is back after {} s: {cause}", since.elapsed().as_secs()));
        }
    }

    fn recover(&mut self, cause: &str, notices: &mut Notices) {
        self.windows = None;
        let short_lives = self.recovery.note_failure(Instant::now());
        // The next process says again whatever still holds.
        self.complaints.drain(..).for_each(|notice| notices.withdraw(&notice));
        if self.loss.is_some() {
            self.set_absence(None, notices);
            return self.fail(cause, notices);
        }
        // Keys may have been down, and their release will never come.
        let released = [Control::Radio { down: false }, Control::Walk { forward: 0.0, right: 0.0 }];
        self.commands.extend([Command::Talk { down: false }].into_iter().chain(released.map(Command::Control)));
        // An OpenXR runtime may take its clients with it when it goes, so a headset's process is started again.
        if self.venue.headset.is_some() {
            self.commands.push_back(Command::Control(Control::Track { head: None }));
            self.commands.extend((self.is_running.get() && self.absence.is_none()).then_some(Command::Pause));
            if short_lives < MOST_SHORT_LIVES && self.start().is_ok() {
                let notice = "The headset was lost: its process ended, and is starting again.";
                return self.set_absence(Some(notice.into()), notices);
            }
        }
        self.loss = self.has_ever_drawn.then(|| (Instant::now(), cause.into()));
        self.set_absence(None, notices);
        self.fail(cause, notices);
    }

    fn fail(&mut self, cause: impl std::fmt::Display, notices: &mut Notices) {
        let until = if self.loss.is_some() { " until it has started again" } else { "" };
        let notice = format!("There is no picture{until}: {cause}");
        let earlier = self.failure.replace(notice.clone());
        earlier.filter(|earlier| *earlier != notice).iter().for_each(|earlier| notices.withdraw(earlier));
        notices.add(notice);
    }
}
