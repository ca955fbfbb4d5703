//! How a run begins and ends: its devices, its recording, and what the console is first told.

use anyhow::Result;
use protocol::{EventKind, InputKind, Phase, Source};
use recording::{Recorder, Recording};
use remote::{Layout, State};
use runner::Step;

use super::Rehearsal;
use crate::host::unfinished::Marker;
use crate::host::{House, Production, describe};
use crate::live::layout_of;
use crate::{meaning, recordings, workers};

/// A clause that was synthesised before these is no longer waiting to be played.
const CLAUSES_CARRIED_OVER: usize = 32;

impl Rehearsal {
    pub fn begin(house: &mut House, production: Production) -> Result<Self> {
        let Production { loaded, opening, mut runner, is_practice, is_new_trainee, past } = production;
        let understanding = meaning::Loading::begin(&mut runner);
        house.begin_conversation(&loaded, is_new_trainee)?;
        understanding.wait_briefly();
        house.understanding = Some(understanding);
        house.terminal.catch_signals()?;

        let named = house.settings.record.clone().filter(|path| !is_practice && past.is_none() && !path.exists());
        let path = named.clone().map_or_else(|| recordings::folder().map(|it| opening.header.unused_path(&it)), Ok)?;
        let began = runner.exercise().now();
        let recorder = match &past {
            Some((parent, _)) => Recorder::create_from(&path, &opening, parent, began)?,
            None => Recorder::create(&path, &opening)?,
        };
        tracing::info!("recording to {}, with seed {}", path.display(), opening.header.seed);

        let mut state = describe::run(&opening.header, &runner);
        describe::follow(&mut state, runner.exercise());
        if past.is_some() {
            state.phase = Phase::Paused;
        }
        let stations = state.stations.iter().map(|station| station.id.clone()).collect();
        let model = house.conversation.as_ref().map(|conversation| conversation.model()).unwrap_or_default();
        house.monitor.expect_takes(workers::recogniser(&loaded, &model)?, stations);
        house.renew_state(State { practising: is_practice, recording: Some(path.display().to_string()), ..state });

        let layout = Layout { landmarks: runner.exercise().landmarks(), ..layout_of(&loaded.scenario.stage) };
        house.remote.begin_run(&house.state, layout, past.as_ref().map_or(&[], |(_, step)| &step.events));
        house.workshop.begin(&loaded, is_practice);
        let mut run = Self {
            runner,
            recorder: Some(recorder),
            marker: if is_practice { None } else { Marker::leave_for(&path) },
            began,
            is_practice,
            seating: Default::default(),
            puppetry: Default::default(),
            tracker: Default::default(),
            wizard: Default::default(),
            outages: Default::default(),
            looked_inside: None,
            has_changed: true,
            longest_step: Default::default(),
            header: opening.header,
            loaded,
        };
        if let Some((parent, Step { requests, .. })) = past {
            run.carry_clauses_over(house, &parent);
            run.ask_for_voices(house, Step { requests, ..Step::default() });
        }
        run.step(house);
        Ok(run)
    }

    fn carry_clauses_over(&self, house: &mut House, parent: &Recording) {
        let earlier = parent.inputs().iter().rev().filter(|input| input.t < self.began);
        let clauses = earlier.filter_map(|input| match input.kind {
            InputKind::Clause { clause, .. } => parent.clause(clause).ok()?,
            _ => None,
        });
        let latest: Vec<_> = clauses.take(CLAUSES_CARRIED_OVER).collect();
        latest.iter().rev().for_each(|sound| house.room.add_clause(sound));
    }

    /// Ends it where it stands. A run that never got going, and has no notes, leaves no file.
    pub fn close(&mut self, house: &mut House) {
        let Some(path) = self.recorder.as_ref().map(|recorder| recorder.path().to_owned()) else { return };
        let is_noted =
            house.remote.events().iter().any(|it| it.t >= self.began && matches!(it.kind, EventKind::Mark { .. }));
        if self.runner.exercise().now() == self.began && !is_noted {
            (self.recorder, self.marker) = (None, None);
            house.safekeeping.follow(None, &mut house.notices);
            std::fs::remove_file(&path).unwrap_or_else(|cause| tracing::warn!("{}: {cause}", path.display()));
        }
        self.runner.submit(Source::System, InputKind::Stop);
        self.step(house);
    }

    pub(super) fn finish_recording(&mut self, house: &mut House) {
        let Some(recorder) = self.recorder.take() else { return };
        let path = recorder.path().to_owned();
        house.safekeeping.finish(recorder, &mut house.notices);
        self.marker = None;
        house.state.recording_name = Some(house.library.include(&path));
    }
}
