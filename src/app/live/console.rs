//! Starts the console's server, and words the exercise's state for it.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use recording::Header;
use remote::{CueState, Ending, Mode, Options, Remote, StartError, State};
use runner::Exercise;
use scenario::Scenario;

use crate::arguments::Addresses;
use crate::content::pages;

const CONSOLE_PORT: u16 = 8750;
const OSC_PORT: u16 = 8751;

/// An address that the user named must be free. A usual one that is taken gives way to any free port.
pub fn start_console(
    &Addresses { console, osc }: &Addresses,
    state: &State,
    routes: &[remote::Route],
) -> Result<Remote> {
    let page = pages(if state.mode == Mode::Installation { "installer.html" } else { "index.html" });
    let loopback = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    let start = |console_port, osc_port| {
        let console = console.unwrap_or(loopback(console_port));
        let osc = Some(osc.unwrap_or(loopback(osc_port)));
        Remote::start(
            Options {
                console,
                osc,
                page: page.clone(),
                routes: routes.into(),
                access: Default::default(),
                osc_targets: Vec::new(),
            },
            state,
        )
    };
    match start(CONSOLE_PORT, OSC_PORT) {
        Err(StartError::PortTaken { address, .. }) if ![console, osc].contains(&Some(address)) => {
            tracing::warn!("another program has {address}, so free ports are used");
            Ok(start(0, 0)?)
        }
        started => Ok(started?),
    }
}

/// As much of the state as a recording's header gives.
pub fn opening_state(header: &Header, venue: &str) -> State {
    let (title, trainee, cast) = (header.title.clone(), header.trainee.clone(), header.cast.clone());
    State { title, trainee, cast, venue: venue.into(), ..State::default() }
}

pub fn scenario_state(scenario: &Scenario, opening: State) -> State {
    let cues = scenario.cues.iter().filter(|(_, cue)| !cue.is_process).map(|(key, cue)| CueState {
        id: scenario.cues.id(key).clone(),
        label: cue.label.clone(),
        group: cue.group.clone(),
        ..CueState::default()
    });
    State {
        briefing: scenario.briefing.clone(),
        suggestions: scenario.suggestions.clone(),
        tasks: scenario.tasks.iter().map(|(key, task)| (scenario.tasks.id(key).clone(), task.name.clone())).collect(),
        cues: cues.collect(),
        ..opening
    }
}

pub fn follow_exercise(state: &mut State, exercise: &Exercise) {
    (state.phase, state.t) = (exercise.phase(), exercise.now());
    for cue in &mut state.cues {
        if let Some(key) = exercise.scenario().cues.find(&cue.id) {
            let status = exercise.cue_status(key);
            (cue.fired, cue.held, cue.moot) = (status.times_fired, status.held, !exercise.cue_applies(key));
        }
    }
    state.ending = exercise.ending().map(|(ending, report)| Ending { id: ending.id.clone(), text: report.into() });
}
