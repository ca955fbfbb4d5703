//! Words an exercise for the console.

use protocol::{Event, Time};
use recording::Header;
use remote::{CueState, Ending, ObjectiveState, OfferedReading, State};
use runner::{Exercise, Runner};

use crate::content::LoadedScenario;

/// As much of the state as a recording's header gives.
pub fn opening(header: &Header) -> State {
    let Header { title, trainee, cast, tasks, .. } = header.clone();
    State { title, trainee, cast, tasks, ..State::default() }
}

/// What stays the same through a run.
pub fn run(header: &Header, runner: &Runner) -> State {
    let (exercise, scenario) = (runner.exercise(), runner.exercise().scenario());
    let cues = scenario.cues.iter().filter(|(_, cue)| !cue.is_process).map(|(key, cue)| CueState {
        id: scenario.cues.id(key).clone(),
        label: cue.label.clone(),
        group: cue.group.clone(),
        station: exercise.cue_station(key),
        ..CueState::default()
    });
    State {
        briefing: scenario.briefing.clone(),
        suggestions: scenario.suggestions.clone(),
        cues: cues.collect(),
        stations: exercise.stations(),
        characters: exercise.characters(),
        sounds: exercise.placeable_sounds(),
        vehicles: exercise.placeable_vehicles(),
        readings: runner.offered_readings().into_iter().map(|(label, act)| OfferedReading { label, act }).collect(),
        ..opening(header)
    }
}

pub fn follow(state: &mut State, exercise: &Exercise) {
    (state.phase, state.t, state.taken_over) = (exercise.phase(), exercise.now(), exercise.taken_over());
    for cue in &mut state.cues {
        if let Some(key) = exercise.scenario().cues.find(&cue.id) {
            let status = exercise.cue_status(key);
            (cue.fired, cue.held, cue.moot) = (status.times_fired, status.held, !exercise.cue_applies(key));
            (cue.disabled, cue.scheduled) = (status.disabled, status.scheduled);
            cue.due_in = exercise.cue_due_in(key).map(|wait| wait.seconds().ceil() as u32);
        }
    }
    state.ending = exercise.ending().map(|(ending, report)| Ending { id: ending.id.clone(), text: report.into() });
}

pub fn objectives(loaded: &LoadedScenario, header: &Header, events: &[Event], now: Time) -> Vec<ObjectiveState> {
    let findings = debrief::assess(&loaded.objectives, header, events, now).objectives.into_iter();
    let shown = findings.map(|it| ObjectiveState {
        met: it.outcome.is_met(),
        id: it.measurement.id,
        label: it.measurement.label,
        detail: it.measurement.detail,
    });
    shown.collect()
}
