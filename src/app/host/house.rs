//! All that outlives a run: the devices, the console, the terminal and the library.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use mixer::Setup;
use protocol::{Command, Control, Phase, Source};
use remote::{Check, Remote, Standing, State};
use speech::RecognitionModel;

use super::safekeeping::Safekeeping;
use super::{Decor, NetworkOptions, Offer, Roster, Workshop, routes, start_console};
use crate::archive::Library;
use crate::content::{LoadedScenario, LoadedVenue};
use crate::live::{Conversation, Notices, Prompt, Room, Terminal};
use crate::monitor::Monitor;
use crate::{meaning, recordings};

const CHECKS_EVERY: Duration = Duration::from_secs(1);
const CLOSING_PICTURE_STANDS: Duration = Duration::from_secs(20);

/// What the command line says about every run.
#[derive(Default)]
pub struct Settings {
    pub speed: f64,
    pub prints_feelings: bool,
    pub seed: Option<u64>,
    /// For the first exercise. Later ones go to the library's folder.
    pub record: Option<PathBuf>,
    pub microphone: Option<venue::MicrophoneMode>,
    pub recogniser: Option<RecognitionModel>,
}

pub struct House {
    pub settings: Settings,
    pub venue: LoadedVenue,
    pub room: Room,
    /// It is opened by the first run, as a review needs no microphone.
    pub conversation: Option<Conversation>,
    pub understanding: Option<meaning::Loading>,
    pub remote: Remote,
    pub monitor: Monitor,
    pub library: Library,
    pub workshop: Workshop,
    pub terminal: Terminal,
    pub notices: Notices,
    pub state: State,
    pub radio_key_is_down: bool,
    pub safekeeping: Safekeeping,
    pub offer: Offer,
    /// The part of the readiness check whose failure the trainee would notice.
    pub devices: Vec<Check>,
    checked: Option<Instant>,
    ended: Option<Instant>,
}

impl House {
    /// The room is set up for the first run or review.
    pub fn open(
        venue: LoadedVenue,
        decor: Decor,
        roster: &Roster,
        network: &NetworkOptions,
        settings: Settings,
    ) -> Result<Self> {
        let (library, monitor, workshop) =
            (Library::new(recordings::folder()?), Monitor::default(), Workshop::default());
        let state = State { venue: venue.venue.name.clone(), loading: Some("the room".into()), ..State::default() };
        let offer = Offer::default();
        let routes = routes(&library, &monitor, roster, &workshop, &offer);
        let remote = start_console(network, &venue.venue, &state, &routes)?;
        let Decor { title, stage, sounds, models, mut notices } = decor;
        network.moves(&remote).into_iter().for_each(|notice| notices.add(notice));
        venue.venue.warnings().into_iter().for_each(|warning| notices.add(warning));
        let setup = Setup::new(&venue.venue, &stage, sounds);
        let room = Room::open(&title, &venue, setup, models, settings.speed, &monitor, &mut notices);
        Ok(Self {
            terminal: Terminal::default(),
            settings,
            venue,
            room,
            conversation: None,
            understanding: None,
            remote,
            monitor,
            library,
            workshop,
            notices,
            state,
            radio_key_is_down: false,
            safekeeping: Safekeeping::default(),
            offer,
            devices: Vec::new(),
            checked: None,
            ended: None,
        })
    }

    pub fn redecorate(&mut self, Decor { title, stage, sounds, models, notices }: Decor) {
        self.notices.forget_incidents();
        notices.all().iter().for_each(|notice| self.notices.add_incident(notice));
        self.room.begin(&title, Setup::new(&self.venue.venue, &stage, sounds), models, &mut self.notices);
    }

    /// Blocks while the speech models load.
    pub fn begin_conversation(&mut self, loaded: &LoadedScenario, is_new_trainee: bool) -> Result<()> {
        let Settings { microphone, recogniser, .. } = &self.settings;
        let (venue, notices) = (&self.venue.venue, &mut self.notices);
        match &mut self.conversation {
            Some(conversation) => conversation.begin(loaded, is_new_trainee, notices),
            none => {
                let has_sound = self.room.wants_voices();
                *none = Some(Conversation::open(venue, loaded, *microphone, recogniser.as_ref(), has_sound, notices)?);
            }
        }
        Ok(())
    }

    /// Clears the state of the run before, and gives the new one a number that no console has seen.
    pub fn renew_state(&mut self, state: State) {
        let State { run, setup, edits, venue, wizard, .. } = std::mem::take(&mut self.state);
        // A console that reconnects after a restart must not take the new run for its old one.
        let first = || std::time::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_millis() as u32 | 1);
        let run = if run == 0 { first() } else { run.wrapping_add(2) };
        self.state = State { run, setup, edits, venue, wizard, ..state };
        self.checked = None;
    }

    pub fn while_loading<T>(&mut self, what: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.state.loading = Some(what.into());
        self.publish();
        let outcome = work(self);
        self.state.loading = None;
        outcome
    }

    pub fn next_command(&mut self) -> Option<(Source, Command)> {
        self.remote.poll().or_else(|| Some((Source::Window, self.room.poll(&mut self.notices)?)))
    }

    /// Does the devices' share of a command, which is the same in a run and a review.
    pub fn obey(&mut self, command: &Command) {
        match *command {
            Command::Start => self.room.emergency_stop.release(),
            Command::Panic => self.room.emergency_stop.engage(),
            Command::Fader { ref bus, gain_db } => self.room.set_fader(bus, gain_db),
            Command::Wizard { on } => self.state.wizard = on,
            Command::Talk { down } => self.conversation.iter_mut().for_each(|it| it.set_talk_key(down)),
            Command::Control(Control::Radio { down }) => {
                self.radio_key_is_down = down;
                self.conversation.iter_mut().for_each(|it| it.set_radio_key(down));
            }
            _ => {}
        }
    }

    pub fn publish(&mut self) {
        if self.checked.is_none_or(|at| at.elapsed() >= CHECKS_EVERY) {
            self.checked = Some(Instant::now());
            self.devices = self.room.readiness();
            self.devices.extend(self.conversation.iter().flat_map(Conversation::readiness));
            let understanding = self.understanding.as_ref().map(meaning::Loading::readiness);
            if let Some(failed) = understanding.as_ref().filter(|check| check.standing == remote::Standing::Failed) {
                self.notices.add_incident(format!("Free wording is off: {}", failed.detail));
            }
            let folder = self.state.recording.as_ref().and_then(|path| Path::new(path).parent());
            self.state.setup.checks =
                self.devices.iter().cloned().chain(understanding).chain(folder.map(disk)).collect();
        }
        self.monitor.take_incident().into_iter().for_each(|notice| self.notices.add_incident(notice));
        self.safekeeping.report(&mut self.notices);
        let state = &mut self.state;
        state.unfinished = self.offer.run();
        state.sound = self.room.sound_state();
        state.health.frame_ms = self.room.frame_ms();
        state.health.sync = self.room.sync();
        state.emergency_stop = self.room.emergency_stop.is_engaged();
        state.notices.clone_from(self.notices.all());
        self.remote.publish_state(state);
        self.ended = (state.phase == Phase::Ended).then(|| self.ended.unwrap_or_else(Instant::now));
        let over = self.ended.filter(|at| at.elapsed() > CLOSING_PICTURE_STANDS).map(|_| Prompt::Over);
        self.room.show(Prompt::of(state, self.radio_key_is_down).or(over));
    }

    pub fn close(self) -> Result<()> {
        self.offer.leave_for_next_start();
        self.terminal.close();
        Ok(self.safekeeping.close()?)
    }
}

fn disk(folder: &Path) -> Check {
    let (standing, detail) = match fs4::available_space(Path::new(".").join(folder)) {
        Ok(free @ recordings::AMPLE_BYTES..) => {
            (Standing::Good, format!("{} GB free for recordings", free / 1_000_000_000))
        }
        Ok(free) => {
            let standing = if free < recordings::SCANT_BYTES { Standing::Failed } else { Standing::Warning };
            (standing, format!("Only {} MB are free in {}", free / 1_000_000, folder.display()))
        }
        Err(cause) => (Standing::Failed, format!("{}: {cause}", folder.display())),
    };
    Check { name: "disk", standing, detail }
}
