use std::collections::VecDeque;
use std::sync::Arc;

use mixer::{Dose, EmergencyStop, Setup};
use protocol::{ClauseId, Command, Id, Phase, Snapshot, Time};
use recording::ClauseSound;
use remote::{Check, Standing};
use venue::{Bus, FADER_DB, Layout, PerBus};

use super::loudspeakers::AwaitedLoudspeakers;
use super::{Loudspeakers, Notices, Picture, Prompt};
use crate::content::LoadedVenue;
use crate::monitor::{Monitor, Shot};
use crate::people::ModelFiles;
use crate::phonemes::RecentPhonemes;
use crate::set::Staging;

/// The picture waits for the sound by at most this many steps.
const MOST_STEPS_HELD: usize = 15;
const METERS_FALL_DB_PER_STEP: f32 = 0.6;

/// The loudspeakers and the windows, or as much of them as this machine has, and the consoles that watch and listen.
/// It lives through many runs. What fails is reported.
pub struct Room {
    pub emergency_stop: EmergencyStop,
    /// With the stage and sounds of the present run.
    setup: Setup,
    speed: f64,
    /// How many steps of a recording pass in each.
    pace: f64,
    monitor: Monitor,
    loudspeakers: Option<Loudspeakers>,
    awaited: Option<AwaitedLoudspeakers>,
    /// They fall slowly, so that a console which looks only now and then misses no peak.
    meters_db: PerBus<f32>,
    picture: Picture,
    phonemes: RecentPhonemes,
    /// From the snapshot that is audible now to the newest.
    recent: VecDeque<Arc<Snapshot>>,
}

impl Room {
    pub fn open(
        title: &str,
        loaded: &LoadedVenue,
        setup: Setup,
        models: ModelFiles,
        speed: f64,
        monitor: &Monitor,
        notices: &mut Notices,
    ) -> Self {
        let emergency_stop = setup.emergency_stop.clone();
        let picture = Picture::open(title, loaded, setup.stage.clone(), models, emergency_stop.clone(), notices);
        let (loudspeakers, awaited) = match setup.sound.play.then(|| Loudspeakers::open(&setup, speed, notices)) {
            Some(Ok(loudspeakers)) => (Some(loudspeakers), None),
            Some(Err(awaited)) => (None, Some(awaited)),
            None => (None, None),
        };
        let ((phonemes, recent), monitor) = (Default::default(), monitor.clone());
        let (pace, meters_db) = (1.0, PerBus([f32::MIN; 4]));
        let room = Self {
            emergency_stop,
            setup,
            speed,
            pace,
            monitor,
            loudspeakers,
            awaited,
            meters_db,
            picture,
            phonemes,
            recent,
        };
        room.begin_listening();
        room
    }

    /// For another run or review, with the setup's stage and sounds. Devices stay open, and the emergency stop as it is.
    pub fn begin(&mut self, title: &str, setup: Setup, models: ModelFiles, notices: &mut Notices) {
        self.picture.begin(title, Staging { stage: setup.stage.clone(), models }, notices);
        (self.setup.stage, self.setup.sounds, self.pace) = (setup.stage, setup.sounds, 1.0);
        (self.phonemes, self.recent) = Default::default();
        self.monitor.refuse_takes();
        self.monitor.seats.close_all();
        self.loudspeakers.iter_mut().for_each(|loudspeakers| loudspeakers.begin(&self.setup));
        self.begin_listening();
    }

    fn begin_listening(&self) {
        self.monitor.talkback.connect(self.loudspeakers.is_some().then(|| self.setup.intercom.clone()));
        let (staging, sounds) = (self.picture.staging().clone(), self.setup.sounds.clone());
        self.monitor.listener.begin(staging, sounds, self.emergency_stop.clone(), self.speed);
    }

    /// Whether anyone would hear a clause: the room has sound, or a console or a seat is listening.
    pub fn wants_voices(&self) -> bool {
        self.loudspeakers.is_some() || self.monitor.listener.is_on() || self.monitor.seats.is_listened_to()
    }

    /// Takes the microphone's samples, at 16 kHz, for the consoles and seats that listen.
    pub fn overhear(&self, samples: &[f32]) {
        self.monitor.listener.overhear(samples);
        self.monitor.seats.overhear(samples);
    }

    pub fn frame_ms(&self) -> Option<f32> {
        self.picture.frame_ms()
    }

    /// Nothing unless sound is playing a running exercise or review at its own pace.
    pub fn sync(&self) -> Option<remote::SoundSync> {
        let newest = self.recent.back().filter(|newest| newest.phase == Phase::Running && self.pace == 1.0)?;
        let (shown, heard) = (self.recent.front()?, self.loudspeakers.as_ref()?.picture_time()?);
        let after_heard = |t: Time| t.millis() as i64 - heard.millis() as i64;
        Some(remote::SoundSync { sound_lag_ms: after_heard(newest.t), picture_lead_ms: after_heard(shown.t) })
    }

    pub fn readiness(&self) -> Vec<Check> {
        let (standing, detail) = match self.loudspeakers.as_ref().map(Loudspeakers::condition) {
            None if !self.setup.sound.play => (Standing::Unused, "This venue has none".into()),
            None => (Standing::Failed, "No sound device could be opened".into()),
            Some((playing, [])) => (Standing::Good, playing.join("; ")),
            Some(([], faults)) => (Standing::Failed, faults.join(" ")),
            Some((_, faults)) => (Standing::Warning, faults.join(" ")),
        };
        let name = if self.setup.sound.layout == Layout::Headphones { "Headphones" } else { "Loudspeakers" };
        vec![self.picture.readiness(), Check { name, standing, detail }]
    }

    pub fn loudspeakers(&mut self) -> Option<&mut Loudspeakers> {
        self.loudspeakers.as_mut()
    }

    pub fn set_fader(&mut self, name: &Id, gain_db: f32) {
        if let Some((loudspeakers, bus)) =
            self.loudspeakers.as_mut().zip(Bus::ALL.into_iter().find(|it| name == it.name()))
        {
            loudspeakers.set_fader(bus, gain_db);
        }
    }

    pub fn dose(&self) -> Option<Dose> {
        self.loudspeakers.as_ref()?.dose()
    }

    /// Call it once a step.
    pub fn sound_state(&mut self) -> Option<remote::Sound> {
        let loudspeakers = self.loudspeakers.as_ref()?;
        let levels_db = loudspeakers.take_meters_db();
        let buses = Bus::ALL.map(|bus| {
            self.meters_db[bus] = levels_db[bus].max(self.meters_db[bus] - METERS_FALL_DB_PER_STEP);
            remote::BusState {
                bus: bus.name(),
                gain_db: loudspeakers.fader_db(bus),
                level_db: self.meters_db[bus].round(),
            }
        });
        let shown =
            |Dose { average_dba, peak_db, daily_percent, .. }| remote::Dose { average_dba, peak_db, daily_percent };
        Some(remote::Sound {
            buses: buses.into(),
            fader_range_db: FADER_DB.into_inner().into(),
            dropouts: loudspeakers.dropouts(),
            dose: self.dose().map(shown),
        })
    }

    pub fn has_picture(&self) -> bool {
        self.picture.is_open()
    }

    pub fn add_clause(&mut self, clause: &ClauseSound) {
        self.phonemes.add(clause);
        self.monitor.listener.add_clause(clause);
        if let Some(mixer) = &mut self.loudspeakers {
            mixer.add_clause(clause.clause, &clause.sound.samples, clause.sound.sample_rate_hz);
        }
    }

    pub fn wants_clause(&self, clause: ClauseId) -> bool {
        !(self.phonemes.contains(clause) && self.monitor.listener.has_clause(clause))
            || self.loudspeakers.as_ref().is_some_and(|mixer| !mixer.has_clause(clause))
    }

    /// For a review at another speed. See [`mixer::Control::set_pace`].
    pub fn set_pace(&mut self, pace: f64) {
        self.pace = pace;
        self.loudspeakers.iter_mut().for_each(|loudspeakers| loudspeakers.set_pace(pace));
    }

    /// Takes every step's snapshot.
    pub fn play(&mut self, snapshot: Snapshot) {
        let (snapshot, mut audible) = (Arc::new(snapshot), None);
        self.monitor.listener.play(&snapshot, self.pace);
        if let Some(mixer) = &mut self.loudspeakers {
            mixer.play(&snapshot);
            audible = mixer.picture_time().filter(|_| snapshot.phase == Phase::Running);
        }
        let audible = audible.map_or(snapshot.t, |t| Time::from_seconds(t.seconds() * self.pace));
        self.recent.retain(|earlier| earlier.t >= audible && earlier.t < snapshot.t);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_STEPS_HELD));
        self.recent.push_back(snapshot);
    }

    /// Shows the moment that is being heard, so that lips keep time with voices, but from where the head is now.
    pub fn show(&self, prompt: Option<Prompt>) {
        if let (Some(heard), Some(newest)) = (self.recent.front(), self.recent.back()) {
            let mut snapshot = heard.clone();
            // A passenger must stay in step with the vehicle.
            if (snapshot.viewpoint, snapshot.tracked_head) != (newest.viewpoint, newest.tracked_head) && !heard.seated {
                let moment = Arc::make_mut(&mut snapshot);
                (moment.viewpoint, moment.tracked_head) = (newest.viewpoint, newest.tracked_head);
            }
            let phonemes = self.phonemes.of_voices_in(&snapshot);
            self.picture.show(snapshot.clone(), phonemes.clone(), prompt, self.pace * self.speed > 1.0);
            let shot = Shot { snapshot, phonemes, is_calm: self.emergency_stop.is_engaged(), ..Shot::default() };
            self.monitor.watcher.show(self.picture.staging(), shot);
        }
    }

    /// Takes every step's view of a role that is played from a seat, and how loud the room's microphone is there.
    pub fn show_seat(&self, role: &Id, view: Snapshot, microphone_gain: f32) {
        let (phonemes, is_calm) = (self.phonemes.of_voices_in(&view), self.emergency_stop.is_engaged());
        let shot = Shot { snapshot: view.into(), phonemes, is_calm, ..Shot::default() };
        self.monitor.seats.show(role, &self.monitor.listener, self.picture.staging(), shot, microphone_gain);
    }

    /// The next command from the windows' keys. It also looks for devices that have failed or appeared.
    pub fn poll(&mut self, notices: &mut Notices) -> Option<Command> {
        if let Some(mut found) = self.awaited.as_ref().and_then(|awaited| awaited.poll(&self.setup, notices)) {
            found.set_pace(self.pace);
            (self.loudspeakers, self.awaited) = (Some(found), None);
            self.monitor.talkback.connect(Some(self.setup.intercom.clone()));
        }
        self.loudspeakers.iter_mut().for_each(|loudspeakers| loudspeakers.poll(notices));
        self.picture.poll(notices)
    }

    /// The yaw and pitch to which the head has been turned since the last call.
    pub fn take_head_turn(&mut self) -> Option<(f32, f32)> {
        self.picture.take_head_turn()
    }
}
