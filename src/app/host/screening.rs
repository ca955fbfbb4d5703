//! A recording, shown in the room.

use std::sync::Arc;

use protocol::{Command, Control, Event, EventKind, Phase, Time};
use recording::{Header, Recording};
use remote::{Ending, Mode, Reviewing, State};
use scenario::Scenario;

use super::{House, describe};
use crate::content::LoadedScenario;
use crate::live::{Playback, layout_of};
use crate::transcript::transcript_line;

pub struct Screening {
    playback: Playback,
    header: Header,
    /// It only adds labels to the terminal, so a recording outlives changes to the scenario format.
    scenario: Option<Arc<Scenario>>,
}

impl Screening {
    pub fn begin(house: &mut House, name: String, recording: Arc<Recording>, t: Time) -> Self {
        if let Some(damage) = recording.damage() {
            house.notices.add_incident(format!("{name}: {damage}"));
        }
        let ending = recording.events().iter().find_map(|event| match &event.kind {
            EventKind::Ending { ending, text } => Some(Ending { id: ending.clone(), text: text.clone() }),
            _ => None,
        });
        house.renew_state(State {
            mode: Mode::Review,
            duration: Some(recording.duration()),
            recording: house.library.path_of(&name).ok().map(|path| path.display().to_string()),
            recording_name: Some(name),
            ending,
            ..describe::opening(recording.header())
        });
        house.remote.begin_run(&house.state, layout_of(recording.stage()), recording.events());
        let (header, scenario) = (recording.header().clone(), LoadedScenario::stored_in(&recording).ok());
        let mut playback = Playback::new(recording, Phase::Ready);
        if t > Time::ZERO {
            playback.seek(t);
        }
        Self { playback, header, scenario: scenario.map(|loaded| loaded.scenario) }
    }

    pub fn obey(&mut self, command: Command) {
        let playback = &mut self.playback;
        match command {
            Command::Start => playback.start(),
            Command::Pause | Command::Panic => playback.pause(),
            Command::Stop => playback.phase = Phase::Ended,
            Command::Seek { t } => playback.seek(t),
            Command::Speed { times } => playback.speed = times,
            Command::View(view) => playback.set_view(view),
            Command::Control(Control::Turn { by_deg }) => playback.turn(by_deg),
            Command::Control(Control::Track { head }) => playback.tracked_head = head,
            _ => {}
        }
    }

    pub fn advance(&mut self, house: &mut House, steps: u32) {
        let playback = &mut self.playback;
        playback.head_deg = house.room.take_head_turn().or(playback.head_deg);
        for _ in 0..if playback.phase == Phase::Running { steps } else { 1 } {
            let word = |event| line(event, self.scenario.as_deref(), &self.header, house.settings.prints_feelings);
            playback.step().iter().filter_map(word).for_each(|line| house.terminal.print(line));
            playback.play_in(&mut house.room, &mut house.notices);
        }
        (house.state.phase, house.state.t) = (playback.phase, playback.t);
        house.state.review = Some(Reviewing { speed: playback.speed, view: playback.view().clone() });
    }
}

/// Without the scenario, only what was said is printed.
fn line(event: &Event, scenario: Option<&Scenario>, header: &Header, with_feelings: bool) -> Option<String> {
    match (scenario, &event.kind) {
        (Some(scenario), _) => transcript_line(scenario, event, with_feelings),
        (None, EventKind::Speech { who, text, .. }) => {
            let name = header.cast.get(who).map_or(who.as_str(), String::as_str);
            Some(format!("{:>7}  {name}: {text}", event.t).replace(char::is_control, " "))
        }
        (None, _) => None,
    }
}
