//! A run that is ready to begin. Making one opens no device and writes no file, so a fault in it disturbs nothing.

use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail, ensure};
use mixer::SoundBank;
use protocol::{Control, InputKind, Phase, Source, TICK, Time};
use recording::{Opening, Parent, Person, Recording};
use runner::{Runner, Step, first_divergence};
use stage::Stage;

use super::{Booking, Settings};
use crate::content::{LoadedScenario, LoadedVenue};
use crate::live::{Notices, Picture};
use crate::people::ModelFiles;
use crate::{monitor, recordings};

/// What the room shows and plays.
pub struct Decor {
    pub title: String,
    pub stage: Stage,
    pub sounds: SoundBank,
    pub models: ModelFiles,
}

impl Decor {
    fn of_scenario(loaded: &LoadedScenario, venue: &LoadedVenue) -> Result<Self> {
        // With no picture in the room, a bad model is no reason to refuse the run.
        let is_needed = Picture::is_wanted(&venue.venue);
        let models =
            loaded.checked_models().or_else(|fault| if is_needed { Err(fault) } else { Ok(Default::default()) })?;
        let (title, stage) = (loaded.scenario.title.clone(), loaded.scenario.stage.clone());
        Ok(Self { title, stage, sounds: loaded.sound_bank()?, models })
    }

    pub fn of_recording(recording: &Recording, notices: &mut Notices) -> Self {
        let (sounds, models) = monitor::staging_of(recording, notices);
        Self { title: recording.header().title.clone(), stage: recording.stage().clone(), sounds, models }
    }
}

pub struct Production {
    pub loaded: LoadedScenario,
    pub decor: Decor,
    pub opening: Opening,
    pub runner: Runner,
    pub is_practice: bool,
    pub is_new_trainee: bool,
    /// The run that it goes on from, with its events so far and the clauses that are still to be synthesised.
    pub past: Option<(Arc<Recording>, Step)>,
}

impl Production {
    pub fn booked(booking: &Booking, venue: &LoadedVenue, settings: &Settings) -> Result<Self> {
        let (loaded, seed) = (booking.load()?, settings.seed.unwrap_or_else(fresh_seed));
        let (decor, mut opening) = (Decor::of_scenario(&loaded, venue)?, recordings::opening(&loaded, venue, seed)?);
        let trainee = booking.trainee.as_ref();
        opening.header.person =
            trainee.map(|it| Person { id: it.id.clone(), name: it.name.clone(), class: it.class.clone() });

        let mut runner = Runner::new(loaded.scenario.clone(), seed);
        venue.venue.screen().into_iter().for_each(|screen| runner.submit(Source::System, InputKind::Screen(screen)));
        if Picture::is_wanted(&venue.venue) && venue.venue.headset.as_ref().is_none_or(|headset| headset.drive_in) {
            runner.submit(Source::System, InputKind::DriveIn);
        }
        let rank = &loaded.scenario.entities[loaded.scenario.trainee].called;
        let name = trainee.and_then(|it| surname(&it.name)).map(|surname| format!("{rank} {surname}"));
        let address = trainee.and_then(|it| it.address.clone()).or(booking.address.clone());
        if name.is_some() || address.is_some() {
            runner.submit(Source::System, InputKind::Introduce { name, address });
        }
        let (is_practice, is_new_trainee) = (booking.is_practice_due(), booking.is_new_trainee());
        Ok(Self { loaded, decor, opening, runner, is_practice, is_new_trainee, past: None })
    }

    /// The same world and minds as the recording had at that moment, paused.
    pub fn from_moment(name: &str, recording: Arc<Recording>, t: Time, venue: &LoadedVenue) -> Result<Self> {
        let (header, end) = (recording.header(), recording.duration());
        ensure!(t <= end, "the recording ends at {end}");
        // Before the first step there is nothing to go on from.
        let t = Time::from_millis(t.millis() - t.millis() % TICK.millis()).max(TICK);
        let mut loaded = LoadedScenario::stored_in(&recording)
            .map_err(|faults| anyhow!("this version cannot play the recording's scenario again:\n{faults}"))?;
        loaded.name.clone_from(&header.scenario);
        let mut runner = Runner::new(loaded.scenario.clone(), header.seed);
        let past = runner.catch_up(recording.inputs(), t);
        let recorded = &recording.events()[..recording.events().partition_point(|event| event.t < t)];
        if let Some(divergence) = first_divergence(recorded, &past.events) {
            let (from, version) = (divergence.time(), &header.program_version);
            bail!(
                "trying again would diverge: from {from} on, this program plays the run differently from the one that recorded it (version {version}). Pick an earlier moment"
            );
        }
        let exercise = runner.exercise();
        ensure!(
            exercise.phase() == Phase::Running && exercise.ending().is_none(),
            "the run was over by then; pick an earlier moment"
        );

        runner.submit(Source::System, InputKind::Pause);
        venue.venue.screen().into_iter().for_each(|screen| runner.submit(Source::System, InputKind::Screen(screen)));
        // Whatever the trainee was saying or holding at that moment is not going on now.
        runner.submit(Source::System, InputKind::VoiceEnded);
        for control in
            [Control::Radio { down: false }, Control::Walk { forward: 0.0, right: 0.0 }, Control::Track { head: None }]
        {
            runner.submit(Source::System, InputKind::Control(control));
        }
        let (decor, mut opening) =
            (Decor::of_scenario(&loaded, venue)?, recordings::opening(&loaded, venue, header.seed)?);
        opening.header.person.clone_from(&header.person);
        opening.header.parent = Some(Parent { recording: name.into(), t });
        Ok(Self {
            loaded,
            decor,
            opening,
            runner,
            is_practice: false,
            is_new_trainee: false,
            past: Some((recording, past)),
        })
    }
}

/// What stands before a comma, or else the last word.
fn surname(name: &str) -> Option<String> {
    let part = name.split_once(',').map(|(surname, _)| surname).or_else(|| name.split_whitespace().last())?;
    part.chars().any(char::is_alphabetic).then(|| part.trim().into())
}

/// Short enough to type again.
fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.subsec_micros().into())
}
