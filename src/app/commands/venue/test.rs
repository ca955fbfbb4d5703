//! `venue test`: patterns on the wall, signals on the loudspeakers, and a page from which both are adjusted.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use display::Pattern;
use mixer::{EmergencyStop, Setup, SoundBank};
use protocol::Command;
use remote::{Answer, Mode, State};
use serde::Deserialize;
use serde_json::json;
use stage::Stage;
use venue::{POINTS_EACH_WAY, Tuning, edit};

use super::draft::Draft;
use super::installation::{Action, Installation, Loudspeaker, LoudspeakerKeys, Projector, installation_route};
use super::readings::Readings;
use super::sound_check::{Signal, SoundCheck};
use crate::host::NetworkOptions;
use crate::live::{Notices, Pace, Picture, Terminal};

#[derive(Args)]
pub struct TestOptions {
    /// A built-in name, or a venue file
    venue: PathBuf,
    #[command(flatten)]
    addresses: NetworkOptions,
}

struct Bench {
    draft: Draft,
    picture: Picture,
    pattern: Pattern,
    sound: SoundCheck,
    readings: Readings,
    emergency_stop: EmergencyStop,
    notices: Notices,
}

pub fn test(options: &TestOptions) -> Result<()> {
    let (draft, mut notices) = (Draft::open(&options.venue)?, Notices::default());
    let name = draft.now.venue.name.clone();
    let state = State { mode: Mode::Installation, venue: name.clone(), ..State::default() };
    let remote = crate::host::start_console(&options.addresses, &draft.now.venue, &state, &[installation_route()])?;
    let setup = Setup::new(&draft.now.venue, &Stage::default(), SoundBank::default());
    let emergency_stop = setup.emergency_stop.clone();
    let picture =
        Picture::open(&name, &draft.now, Stage::default(), Default::default(), emergency_stop.clone(), &mut notices);
    let mut sound = SoundCheck::open(setup, &mut notices)?;
    // Without a device there is no walk, and a notice has said so.
    sound.play(Signal::Walk { loudspeaker: 0 }).ok();
    let mut bench =
        Bench { draft, picture, pattern: Pattern::Grid, sound, readings: Readings::default(), emergency_stop, notices };
    let (mut terminal, mut pace, mut is_over) = (Terminal::default(), Pace::new(1.0), false);
    terminal.catch_signals()?;
    terminal.announce(&remote);

    while !is_over && !terminal.is_interrupted() {
        pace.wait();
        while let Some(command) = remote.poll().map(|it| it.1).or_else(|| bench.picture.poll(&mut bench.notices)) {
            is_over |= matches!(command, Command::Stop | Command::Quit);
            if command == Command::Panic {
                bench.sound.play(Signal::Silence)?;
            }
        }
        while let Some(adjustment) = remote.poll_adjustment() {
            let outcome = Action::deserialize(&adjustment.json).map_err(Into::into).and_then(|it| bench.obey(it));
            adjustment
                .answer(Answer { refusal: outcome.err().map(|cause| cause.to_string()), fields: json!(bench.view()) });
        }
        if let Some(name) = bench.sound.advance(&mut bench.notices) {
            terminal.print(format!("playing: {name}"));
        }
        let flash = bench.sound.flash().map(|is_lit| if is_lit { Pattern::Flash } else { Pattern::Black });
        bench.picture.show_pattern(flash.unwrap_or(bench.pattern));
    }
    terminal.close();
    if bench.draft.is_unsaved() {
        let path = bench.draft.keep_aside()?;
        tracing::warn!("the last changes were not saved; they are kept in {}", path.display());
    }
    Ok(())
}

impl Bench {
    fn obey(&mut self, action: Action) -> Result<()> {
        let (file, venue) = (self.draft.now.file.clone(), self.draft.now.venue.clone());
        let set = |key: &str, value: Option<f32>| edit::set(&file, &format!("sound.{key}"), value.map(edit::number));
        match action {
            Action::Look => {}
            Action::Show(pattern) => {
                self.pattern = pattern;
                self.sound.flash().map_or(Ok(()), |_| self.sound.play(Signal::Silence))?;
            }
            Action::Play(signal) => {
                self.emergency_stop.release();
                self.sound.play(signal)?;
            }
            Action::Tune { projector, tuning, gesture } => {
                self.draft.change(edit::tune(&file, projector, &tuning), gesture)?
            }
            Action::Grid { projector, size } => {
                let (least, most) = POINTS_EACH_WAY.into_inner();
                ensure!(
                    size.iter().all(|it| POINTS_EACH_WAY.contains(it)),
                    "a grid has from {least} to {most} points each way"
                );
                let old = &venue.projectors.get(projector).context("there is no such projector")?.tuning;
                let tuning = Tuning { points: old.points.resized(size), ..old.clone() };
                self.draft.change(edit::tune(&file, projector, &tuning), None)?;
            }
            Action::Set { key, value, gesture } => self.draft.change(set(&key, value), gesture)?,
            Action::Reading { loudspeaker, level_db } => {
                ensure!(
                    self.sound.signal == Signal::Noise { loudspeaker },
                    "play this loudspeaker while you measure it"
                );
                let (key, value) = self.readings.take(&venue.sound, loudspeaker, level_db)?;
                self.draft.change(set(&key, Some(value)), None)?;
            }
            Action::Undo => self.draft.undo()?,
            Action::Save => self.draft.save()?,
        }
        if self.draft.now.file.text != file.text {
            self.picture.change_venue(&self.draft.now.file.text);
            self.sound.system.iter_mut().for_each(|system| system.retune(&self.draft.now.venue.sound));
        }
        Ok(())
    }

    fn view(&self) -> Installation {
        let (venue, system) = (&self.draft.now.venue, self.sound.system.iter());
        let projector = |venue::Projector { output, tuning, .. }: &venue::Projector| Projector {
            name: output.name.clone(),
            size: [output.width, output.height],
            tuning: tuning.clone(),
        };
        let loudspeaker = |(index, name): (usize, &String)| {
            let one = venue.sound.layout.loudspeakers().get(index);
            let keys =
                one.map(|it| LoudspeakerKeys { distance: it.distance_m, trim_db: it.trim_db, delay_ms: it.delay_ms });
            Loudspeaker { name: name.clone(), keys, reading_db: self.readings.of(index) }
        };
        let faults = system.flat_map(|it| [it.failures(), it.shortfalls()].concat()).map(String::from);
        Installation {
            venue: venue.name.clone(),
            file: self.draft.path.display().to_string(),
            unsaved: self.draft.is_unsaved(),
            can_undo: self.draft.can_undo(),
            notices: self.notices.all().iter().cloned().chain(faults).chain(venue.warnings()).collect(),
            showing: self.pattern,
            playing: self.sound.signal,
            projectors: venue.projectors.iter().map(projector).collect(),
            loudspeakers: self.sound.names.iter().enumerate().map(loudspeaker).collect(),
            calibration_db: venue.sound.calibration_db,
            picture_delay_ms: venue.sound.picture_delay_ms,
        }
    }
}
