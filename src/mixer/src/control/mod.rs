//! The exercise's side. It turns each snapshot into routes, and leaves the engine only arithmetic on samples.

mod clauses;
mod colour;
mod footsteps;
mod levels;
mod listener;
mod placement;
mod source;
mod street;
mod track;

use std::collections::BTreeMap;
use std::sync::Arc;

use protocol::{ClauseId, Id, Phase, Snapshot, TICK, Time};
use stage::Stage;
use venue::{Bus, FADER_DB, PerBus};

use crate::audio::Clip;
use crate::frame::{ControlEnd, Frame, Order, Probe, SourceId};
use crate::pace::{hurried, retimed};
use crate::setup::Outlet;
use crate::tuning::Tuning;
use crate::{AudibleTime, Setup, SoundBank, SoundTraits, TestSignal};
use clauses::Clauses;
use footsteps::Footsteps;
pub(crate) use levels::ASSUMED_FULL_SCALE_DB;
use listener::{Listener, Scene};
use source::{Place, Source};
use track::Track;

/// Snapshots further apart than this, in the device's time, are a seek.
const SEEK_S: f64 = 0.25;

/// The side of the mixer that may allocate. Call it from one thread, never from the audio callback.
pub struct Control {
    link: ControlEnd,
    sample_rate: u32,
    speed: f64,
    pace: f64,
    stage: Stage,
    bank: SoundBank,
    outlets: Vec<Outlet>,
    listeners: Vec<Listener>,
    sounds: BTreeMap<Id, (Arc<Clip>, SoundTraits)>,
    clauses: Clauses,
    footsteps: Footsteps,
    tracks: BTreeMap<SourceId, Track>,
    faders_db: PerBus<f32>,
    audible: AudibleTime,
    epoch: u64,
    /// The time of the snapshot before, and whether it was silent.
    previous: Option<(Time, bool)>,
}

impl Control {
    pub(crate) fn new(setup: Setup, sample_rate: u32, speed: f64, link: ControlEnd, audible: AudibleTime) -> Self {
        let outlets = Outlet::all_of(&setup.sound);
        let mut control = Self {
            link,
            sample_rate,
            speed,
            pace: 1.0,
            bank: SoundBank::default(),
            listeners: outlets.iter().map(|outlet| Listener::new(&setup.sound, outlet, &setup.head)).collect(),
            outlets,
            sounds: BTreeMap::new(),
            stage: setup.stage,
            footsteps: Footsteps::new(Vec::new()),
            clauses: Clauses::default(),
            tracks: BTreeMap::new(),
            faders_db: setup.sound.buses_db,
            audible,
            epoch: 0,
            previous: None,
        };
        control.load(&setup.sounds);
        control
    }

    fn load(&mut self, bank: &SoundBank) {
        if !self.bank.is_clone_of(bank) {
            let clips = bank.clips_at(self.sample_rate);
            let steps = footsteps::SOUNDS.iter().filter_map(|&name| clips.get(name).cloned()).collect();
            let with_traits = |(name, clip): (Id, _)| bank.traits(name.as_str()).map(|traits| (name, (clip, traits)));
            self.sounds = clips.into_iter().filter_map(with_traits).collect();
            (self.footsteps, self.bank) = (Footsteps::new(steps), bank.clone());
        }
    }

    /// For another run, whose time and clause numbers start again. The faders stay.
    pub fn begin(&mut self, stage: &Stage, sounds: &SoundBank) {
        self.stage.clone_from(stage);
        self.load(sounds);
        self.listeners.iter_mut().for_each(Listener::leave_stage);
        (self.pace, self.clauses, self.previous) = (1.0, Clauses::default(), None);
    }

    /// For snapshots that lie this many steps apart, from 0.1 to 10. Voices are hurried or drawn out to fit, so a
    /// change drops every clause. The audible time is then the snapshots' divided by the pace.
    pub fn set_pace(&mut self, pace: f64) {
        if pace != self.pace && (0.1..=10.0).contains(&pace) {
            (self.pace, self.clauses, self.previous) = (pace, Clauses::default(), None);
        }
    }

    /// Takes a clause's sound: mono, with an RMS of 0.1 while it is active. It is freed once it has been listed and
    /// no longer is, so a review that seeks back adds it again.
    pub fn add_clause(&mut self, clause: ClauseId, samples: &[f32], sample_rate: u32) {
        let mut clip = Clip::new(samples, sample_rate, self.sample_rate, false);
        if self.pace != 1.0 {
            clip = Clip::new(
                &hurried(&clip.samples, self.sample_rate, self.pace),
                self.sample_rate,
                self.sample_rate,
                false,
            );
        }
        self.clauses.add(clause, clip);
    }

    pub fn has_clause(&self, clause: ClauseId) -> bool {
        self.clauses.contains(clause)
    }

    /// Carries on from a mixer whose device has gone, with its clauses and faders.
    pub fn take_over(&mut self, earlier: Self) {
        self.clauses = earlier.clauses.converted(earlier.sample_rate, self.sample_rate);
        (self.faders_db, self.pace) = (earlier.faders_db, earlier.pace);
    }

    pub fn audible_time(&self) -> AudibleTime {
        self.audible.clone()
    }

    pub fn fader_db(&self, bus: Bus) -> f32 {
        self.faders_db[bus]
    }

    /// It is kept within [`FADER_DB`], and NaN is ignored.
    pub fn set_fader(&mut self, bus: Bus, level_db: f32) {
        if !level_db.is_nan() {
            self.faders_db[bus] = level_db.clamp(*FADER_DB.start(), *FADER_DB.end());
        }
    }

    /// Takes on other trims, delays, distances, crossover, calibration, ceilings and picture delay. The loudspeakers'
    /// number, directions and channels stay as they were.
    pub fn retune(&mut self, sound: &venue::Sound) {
        let outlets = Outlet::all_of(sound);
        self.listeners.iter_mut().zip(&outlets).for_each(|(listener, outlet)| listener.retune(sound, outlet));
        let outlets = outlets.iter().map(|outlet| Tuning::new(sound, outlet)).collect();
        self.order(Order::Tune { outlets, picture_delay_s: f64::from(sound.picture_delay_ms) / 1000.0 });
    }

    /// Plays on one loudspeaker alone, through its trim and delay and the limiter, in place of the signal before.
    /// They count from 0 as the venue lists them, and the left and right ear follow. Any other number is silence.
    pub fn start_test(&mut self, number: usize, signal: TestSignal) {
        let outlets = self.outlets.iter().enumerate();
        let mut all = outlets.flat_map(|(index, outlet)| (0..outlet.channels.len()).map(move |one| (index, one)));
        let probe = all.nth(number).map(|(outlet, loudspeaker)| {
            let subwoofer = !self.outlets[outlet].full_range().contains(&loudspeaker);
            let frame = if let TestSignal::Click { frame } = signal { Some(frame) } else { None };
            Probe { outlet, loudspeaker, clip: signal.clip(subwoofer, self.sample_rate), frame }
        });
        self.order(Order::Test(probe));
    }

    pub fn stop_test(&mut self) {
        self.order(Order::Test(None));
    }

    fn order(&mut self, order: Order) {
        while self.link.spent.pop().is_ok() {}
        self.link.orders.push(order).ok();
    }

    /// Takes each snapshot in turn, and never waits. Unknown sounds and clauses are silent.
    pub fn update(&mut self, snapshot: &Snapshot) {
        while self.link.spent.pop().is_ok() {}

        let retimed = (self.pace != 1.0).then(|| retimed(snapshot, self.pace));
        let snapshot = retimed.as_ref().unwrap_or(snapshot);
        let silent = matches!(snapshot.phase, Phase::Ready | Phase::Paused);
        let before = self
            .previous
            .filter(|&(t, _)| t <= snapshot.t && (snapshot.t - t).seconds() <= SEEK_S * self.speed.max(1.0));
        if before.is_none_or(|(_, was_silent)| was_silent && !silent) {
            self.epoch += 1;
        }
        if before.is_none() {
            self.tracks.clear();
            self.footsteps.forget();
            self.listeners.iter_mut().for_each(Listener::forget);
        }
        let from = if silent { snapshot.t } else { before.map_or(snapshot.t - TICK, |(t, _)| t) };
        self.previous = Some((snapshot.t, silent));

        let mut feeds = vec![Vec::new(); self.listeners.len()];
        if !silent {
            let elapsed_s = (snapshot.t - from).seconds() as f32;
            let sources = self.sources(snapshot, elapsed_s);
            self.follow(&sources, snapshot.t.seconds());
            let Self { stage, tracks, sample_rate, speed, .. } = self;
            let (sample_rate, speed) = (*sample_rate, *speed);
            let scene = Scene { snapshot, stage, sources: &sources, tracks, elapsed_s, sample_rate, speed };
            feeds = self.listeners.iter_mut().map(|listener| listener.feeds(&scene)).collect();
        }
        let frame = Frame { epoch: self.epoch, from_s: from.seconds(), until_s: snapshot.t.seconds(), silent, feeds };
        // A full ring means that the device has stalled. Frames are state, so the next one makes up for this one.
        self.link.frames.push(frame).ok();
    }

    fn sources(&mut self, snapshot: &Snapshot, elapsed_s: f32) -> Vec<Source> {
        self.clauses.drop_spent(&snapshot.voices);
        let voices = (snapshot.voices.iter())
            .filter_map(|voice| Some(Source::of_voice(voice, self.clauses.play(voice, self.sample_rate)?, snapshot)));
        let sounds = snapshot.sounds.iter().filter_map(|sound| {
            let (clip, traits) = self.sounds.get(&sound.sound)?;
            Some(Source::of_sound(sound, clip.clone(), traits))
        });
        let steps = self.footsteps.follow(snapshot, &self.stage, elapsed_s, self.sample_rate).iter().cloned();
        let mut sources: Vec<Source> = (voices.chain(sounds).chain(steps))
            .filter(|source| source.is_playable(snapshot.t.seconds(), self.sample_rate, self.speed))
            .collect();
        for source in &mut sources {
            let fader_db = self.faders_db[source.bus];
            source.level_db = if fader_db > *FADER_DB.start() { source.level_db + fader_db } else { f32::NEG_INFINITY };
        }
        sources
    }

    fn follow(&mut self, sources: &[Source], now_s: f64) {
        for source in sources {
            if let Place::Point(position) = source.place {
                self.tracks.entry(source.id).or_default().extend(now_s, position);
            }
        }
        self.tracks.retain(|_, track| track.reaches(now_s));
    }
}
