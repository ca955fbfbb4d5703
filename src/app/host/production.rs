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
use crate::content::{Folder, LoadedScenario, LoadedVenue, practice_scenario};
use crate::live::{Notices, Picture};
use crate::people::ModelFiles;
use crate::{monitor, recordings};

/// What the room shows and plays.
pub struct Decor {
    pub title: String,
    pub stage: Stage,
    pub sounds: SoundBank,
    pub models: ModelFiles,
    /// What is missing from it.
    pub notices: Notices,
}

impl Decor {
    fn of_scenario(loaded: &LoadedScenario, venue: &LoadedVenue) -> Result<Self> {
        // With no picture in the room, a bad model is no reason to refuse the run.
        let is_needed = Picture::is_wanted(&venue.venue);
        let models =
            loaded.checked_models().or_else(|fault| if is_needed { Err(fault) } else { Ok(Default::default()) })?;
        let (title, stage) = (loaded.scenario.title.clone(), loaded.scenario.stage.clone());
        Ok(Self { title, stage, sounds: loaded.sound_bank()?, models, notices: Notices::default() })
    }

    pub fn of_recording(recording: &Recording) -> Self {
        let mut notices = Notices::default();
        let (sounds, models) = monitor::staging_of(recording, &mut notices);
        Self { title: recording.header().title.clone(), stage: recording.stage().clone(), sounds, models, notices }
    }
}

pub struct Production {
    pub loaded: LoadedScenario,
    pub opening: Opening,
    pub runner: Runner,
    pub is_practice: bool,
    pub is_new_trainee: bool,
    /// The run that it goes on from, with its events so far and the clauses that are still to be synthesised.
    pub past: Option<(Arc<Recording>, Step)>,
}

impl Production {
    pub fn booked(booking: &mut Booking, venue: &LoadedVenue, settings: &Settings) -> Result<(Decor, Self)> {
        let seed = settings.seed.unwrap_or_else(fresh_seed);
        let staged =
            |loaded| Ok((Decor::of_scenario(&loaded, venue)?, recordings::opening(&loaded, venue, seed)?, loaded));
        let (decor, mut opening, loaded) = if booking.is_practice_due() {
            // A fault in the exercise should show before the practice, and not after it.
            booking.load(seed, |_| Ok(()))?;
            staged(LoadedScenario::load(Folder::BuiltIn(practice_scenario()), None, None)?)?
        } else {
            booking.load(seed, staged)?
        };
        let trainee = booking.trainee.as_ref();
        opening.header.person =
            trainee.map(|it| Person { id: it.id.clone(), name: it.name.clone(), class: it.class.clone() });

        let mut runner = Runner::new(loaded.scenario.clone(), seed);
        venue.venue.screen().into_iter().for_each(|screen| runner.submit(Source::System, InputKind::Screen(screen)));
        if Picture::is_wanted(&venue.venue) && venue.venue.headset.as_ref().is_none_or(|headset| headset.drive_in) {
            runner.submit(Source::System, InputKind::DriveIn);
        }
        // Only the role that the scenario is written for is known to be called by a rank or title.
        let rank = &loaded.scenario.entities[loaded.scenario.lead].called;
        let surname =
            trainee.and_then(|it| surname(&it.name)).filter(|_| loaded.scenario.trainee == loaded.scenario.lead);
        let name = surname.map(|surname| format!("{rank} {surname}"));
        let address = trainee.and_then(|it| it.address.clone()).or(booking.address.clone());
        if name.is_some() || address.is_some() {
            runner.submit(Source::System, InputKind::Introduce { name, address });
        }
        let (is_practice, is_new_trainee) = (booking.is_practice_due(), booking.is_new_trainee());
        Ok((decor, Self { loaded, opening, runner, is_practice, is_new_trainee, past: None }))
    }

    /// The same world and minds as the recording had at that moment, paused.
    pub fn from_moment(name: &str, recording: Arc<Recording>, t: Time, venue: &LoadedVenue) -> Result<(Decor, Self)> {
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
        // Those who are seated now join afresh.
        for role in runner.exercise().roles().iter().filter(|role| role.played && role.player.is_some()) {
            runner.submit_as(&role.id, Source::System, InputKind::Leave);
        }
        let (decor, mut opening) =
            (Decor::of_scenario(&loaded, venue)?, recordings::opening(&loaded, venue, header.seed)?);
        opening.header.person.clone_from(&header.person);
        opening.header.parent = Some(Parent { recording: name.into(), t });
        Ok((
            decor,
            Self { loaded, opening, runner, is_practice: false, is_new_trainee: false, past: Some((recording, past)) },
        ))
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
