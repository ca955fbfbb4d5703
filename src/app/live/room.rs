use std::collections::VecDeque;
use std::sync::Arc;

use mixer::{Dose, EmergencyStop, Setup};
use protocol::{ClauseId, Command, Id, Phase, Snapshot};
use recording::ClauseSound;
use venue::{Bus, FADER_DB, PerBus};

use super::{Loudspeakers, Notices, Picture, Prompt};
use crate::content::LoadedVenue;
use crate::people::ModelFiles;
use crate::phonemes::RecentPhonemes;

/// The picture waits for the sound by at most this many steps.
const MOST_STEPS_HELD: usize = 15;
const METERS_FALL_DB_PER_STEP: f32 = 0.6;

/// The loudspeakers and the windows, or as much of them as this machine has. What fails is reported.
pub struct Room {
    pub emergency_stop: EmergencyStop,
    loudspeakers: Option<Loudspeakers>,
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
        notices: &mut Notices,
    ) -> Self {
        let emergency_stop = setup.emergency_stop.clone();
        let picture = Picture::open(title, loaded, setup.stage.clone(), models, emergency_stop.clone(), notices);
        let loudspeakers = Loudspeakers::open(setup, speed, notices);
        let (phonemes, recent) = Default::default();
        Self { emergency_stop, loudspeakers, meters_db: PerBus([f32::MIN; 4]), picture, phonemes, recent }
    }

    pub fn has_sound(&self) -> bool {
        self.loudspeakers.is_some()
    }

    /// Their peak power since the last call, and whether they carry a voice.
    pub fn loudspeakers(&self) -> Option<(f32, bool)> {
        let output = self.loudspeakers.as_ref()?;
        let has_voice = |snapshot: &Arc<Snapshot>| snapshot.phase == Phase::Running && !snapshot.voices.is_empty();
        Some((output.take_peak_power(), self.recent.iter().any(has_voice)))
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
        if let Some(mixer) = &mut self.loudspeakers {
            mixer.add_clause(clause.clause, &clause.sound.samples, clause.sound.sample_rate_hz);
        }
    }

    pub fn wants_clause(&self, clause: ClauseId) -> bool {
        (self.has_picture() && !self.phonemes.contains(clause))
            || self.loudspeakers.as_ref().is_some_and(|mixer| !mixer.has_clause(clause))
    }

    /// Takes every step's snapshot.
    pub fn play(&mut self, snapshot: Snapshot) {
        let mut audible = None;
        if let Some(mixer) = &mut self.loudspeakers {
            mixer.play(&snapshot);
            audible = mixer.picture_time().filter(|_| snapshot.phase == Phase::Running);
        }
        let audible = audible.unwrap_or(snapshot.t);
        self.recent.retain(|earlier| earlier.t >= audible && earlier.t < snapshot.t);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_STEPS_HELD));
        self.recent.push_back(Arc::new(snapshot));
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
            self.picture.show(snapshot, phonemes, prompt);
        }
    }

    /// The next command from the windows' keys. It also looks for devices that have failed.
    pub fn poll(&mut self, notices: &mut Notices) -> Option<Command> {
        self.loudspeakers.iter_mut().for_each(|loudspeakers| loudspeakers.poll(notices));
        self.picture.poll(notices)
    }

    /// The yaw and pitch to which the head has been turned since the last call.
    pub fn take_head_turn(&mut self) -> Option<(f32, f32)> {
        self.picture.take_head_turn()
    }
}
