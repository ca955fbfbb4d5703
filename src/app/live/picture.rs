//! The windows or the headset, as the exercise sees them. What fails is reported, and never holds the exercise up.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mixer::EmergencyStop;
use protocol::{Command, Control, Phase, Snapshot};
use render::Phonemes;
use stage::Stage;
use venue::Venue;

use super::windows::{Report, Showing, WindowSetup, Windows};
use super::{Notices, Prompt};
use crate::content::LoadedVenue;
use crate::people::ModelFiles;

/// A process that ends sooner than this after it was started is counted as failing.
const SHORT_LIFE: Duration = Duration::from_secs(30);
const MOST_SHORT_LIVES: u32 = 3;

#[derive(Default)]
pub struct Picture {
    windows: Option<Windows>,
    revival: Option<Revival>,
    commands: VecDeque<Command>,
    head_deg: Option<(f32, f32)>,
    is_running: Cell<bool>,
    /// The notice that says why there is no headset.
    absence: Option<String>,
}

/// An OpenXR runtime may take its clients with it when it goes, so a headset's process is started again.
struct Revival {
    setup: Arc<WindowSetup>,
    emergency_stop: EmergencyStop,
    started: Instant,
    short_lives: u32,
}

impl Picture {
    pub fn is_wanted(venue: &Venue) -> bool {
        venue.headset.is_some() || !venue.outputs().is_empty()
    }

    /// Where none is wanted, or after a failure, it is closed and every call does nothing.
    pub fn open(
        title: &str,
        loaded: &LoadedVenue,
        stage: Stage,
        models: ModelFiles,
        emergency_stop: EmergencyStop,
        notices: &mut Notices,
    ) -> Self {
        if !Self::is_wanted(&loaded.venue) {
            return Self::default();
        }
        let (venue_text, venue_folder) = (loaded.file.text.clone(), loaded.venue.folder.clone().into());
        let setup =
            Arc::new(WindowSetup { title: format!("Cyclorama: {title}"), venue_text, venue_folder, stage, models });
        let windows = Windows::open(setup.clone(), emergency_stop.clone());
        let revival = Revival { setup, emergency_stop, started: Instant::now(), short_lives: 0 };
        Self {
            windows: windows.map_err(|cause| notices.add(no_picture(cause))).ok(),
            revival: loaded.venue.headset.is_some().then_some(revival),
            ..Self::default()
        }
    }

    pub fn is_open(&self) -> bool {
        self.windows.is_some()
    }

    /// Call this or [`Self::show_pattern`] on every tick.
    pub fn show(&self, snapshot: Arc<Snapshot>, phonemes: Phonemes, prompt: Option<Prompt>) {
        self.is_running.set(snapshot.phase == Phase::Running);
        if let Some(windows) = &self.windows {
            windows.show(Showing::Moment { snapshot, phonemes, prompt });
        }
    }

    pub fn show_pattern(&self, pattern: display::Pattern) {
        self.windows.iter().for_each(|windows| windows.show(Showing::Pattern(pattern)));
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
                Report::Notice(notice) => notices.add(notice),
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
        if let Some(revival) = &mut self.revival {
            self.commands.push_back(Command::Control(Control::Track { head: None }));
            self.commands.extend((self.is_running.get() && self.absence.is_none()).then_some(Command::Pause));
            self.windows = revival.revive();
        }
        if self.is_open() {
            self.set_absence(Some("The headset was lost: its process ended, and is starting again.".into()), notices);
        } else {
            self.set_absence(None, notices);
            notices.add(no_picture(cause));
        }
    }
}

impl Revival {
    fn revive(&mut self) -> Option<Windows> {
        let lived = std::mem::replace(&mut self.started, Instant::now()).elapsed();
        self.short_lives = if lived < SHORT_LIFE { self.short_lives + 1 } else { 0 };
        let is_worth_it = self.short_lives < MOST_SHORT_LIVES;
        is_worth_it.then(|| Windows::open(self.setup.clone(), self.emergency_stop.clone()).ok())?
    }
}

fn no_picture(cause: impl std::fmt::Display) -> String {
    format!("There is no picture: {cause}")
}
