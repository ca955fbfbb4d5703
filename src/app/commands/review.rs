use std::path::Path;

use anyhow::Result;
use mixer::Setup;
use protocol::{Command, Control, Event, EventKind, Phase};
use recording::{Header, Recording};
use remote::{Ending, Mode, State};
use scenario::Scenario;

use crate::arguments::ReviewOptions;
use crate::content::{DEFAULT_VENUE, LoadedScenario, LoadedVenue};
use crate::live::{self, Notices, Pace, Picture, Playback, Prompt, Room, Terminal};
use crate::recordings;
use crate::transcript::transcript_line;

pub fn review(options: &ReviewOptions) -> Result<()> {
    let path = options.recording.clone().map_or_else(recordings::latest, Ok)?;
    let (recording, mut notices) = (Recording::open(&path)?, Notices::default());
    if let Some(damage) = recording.damage() {
        notices.add(format!("{}: {damage}", path.display()));
    }
    let venue = options.venue.as_deref().map_or_else(|| own_venue(&recording), LoadedVenue::find)?;
    // The scenario only adds labels, so a recording outlives changes to the scenario format.
    let scenario = LoadedScenario::stored_in(&recording).ok().map(|loaded| loaded.scenario);
    let mut state = first_state(&recording, scenario.as_deref(), &venue, &path);
    let remote = live::start_console(&options.live.addresses, &state, &[])?;
    remote.publish_events(recording.events());
    let (sounds, models) = crate::monitor::staging_of(&recording, &mut notices);
    let setup = Setup::new(&venue.venue, recording.stage(), sounds);
    let mut room =
        Room::open(&state.title, &venue, setup, models, options.live.speed, &Default::default(), &mut notices);
    let terminal = Terminal::open()?;
    terminal.announce(&remote);

    let header = recording.header().clone();
    let mut playback = Playback::new(recording.into(), if options.wait { Phase::Ready } else { Phase::Running });
    let (mut pace, mut is_stopped) = (Pace::new(options.live.speed), false);
    while !is_stopped {
        let steps = pace.wait();
        while let Some(command) = remote.poll().map(|(_, command)| command).or_else(|| room.poll(&mut notices)) {
            is_stopped |= command == Command::Stop;
            obey(&command, &mut playback, &mut room);
        }
        playback.head_deg = room.take_head_turn().or(playback.head_deg);
        for _ in 0..if playback.phase == Phase::Running { steps } else { 1 } {
            let lines = playback
                .step()
                .iter()
                .filter_map(|event| line(event, scenario.as_deref(), &header, options.live.feelings));
            lines.for_each(|line| terminal.print(line));
            playback.play_in(&mut room, &mut notices);
        }
        is_stopped |= terminal.is_interrupted() || (playback.phase == Phase::Ended && !options.wait);
        (state.phase, state.t) = (if is_stopped { Phase::Ended } else { playback.phase }, playback.t);
        state.sound = room.sound_state();
        state.emergency_stop = room.emergency_stop.is_engaged();
        state.notices.clone_from(notices.all());
        remote.publish_state(&state);
        room.show(Some(if playback.phase == Phase::Running { Prompt::Review } else { Prompt::ReviewPaused }));
    }
    terminal.close();
    Ok(())
}

fn obey(command: &Command, playback: &mut Playback, room: &mut Room) {
    match command {
        Command::Start => {
            room.emergency_stop.release();
            playback.start();
        }
        Command::Panic => {
            room.emergency_stop.engage();
            playback.pause();
        }
        Command::Fader { bus, gain_db } => room.set_fader(bus, *gain_db),
        Command::Pause => playback.pause(),
        Command::Seek { t } => playback.seek(*t),
        Command::Control(Control::Turn { by_deg }) => playback.turn(*by_deg),
        Command::Control(Control::Track { head }) => playback.tracked_head = *head,
        _ => {}
    }
}

/// A run that had no picture or sound is still reviewed with them.
fn own_venue(recording: &Recording) -> Result<LoadedVenue> {
    let has_outputs = |stored: &LoadedVenue| stored.venue.sound.play || Picture::is_wanted(&stored.venue);
    // A recording does not keep a projector's meshes and maps.
    let is_whole = |stored: &LoadedVenue| stored.venue.projectors.iter().all(|it| it.files == Default::default());
    let stored = LoadedVenue::stored_in(recording).ok().filter(has_outputs).filter(is_whole);
    stored.map_or_else(|| LoadedVenue::find(Path::new(DEFAULT_VENUE)), Ok)
}

fn first_state(recording: &Recording, scenario: Option<&Scenario>, venue: &LoadedVenue, path: &Path) -> State {
    let ending = recording.events().iter().find_map(|event| match &event.kind {
        EventKind::Ending { ending, text } => Some(Ending { id: ending.clone(), text: text.clone() }),
        _ => None,
    });
    let state = State {
        mode: Mode::Review,
        duration: Some(recording.duration()),
        recording: Some(path.display().to_string()),
        ending,
        ..live::opening_state(recording.header(), &venue.venue.name)
    };
    match scenario {
        Some(scenario) => live::scenario_state(scenario, state),
        None => state,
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
