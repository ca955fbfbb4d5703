use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use mixer::Setup;
use protocol::{InputKind, Phase, Source};
use recording::Recorder;
use runner::Runner;

use crate::arguments::RunOptions;
use crate::content::{LoadedScenario, LoadedVenue};
use crate::live::{self, Notices, Pace, Picture, Puppetry, Rehearsal, Room, Terminal, Tracker};
use crate::recordings;

/// How long the closing picture and the console stay up, so that whoever polls it learns of the end.
const CURTAIN: Duration = Duration::from_secs(3);

pub fn run(options: &RunOptions) -> Result<()> {
    let mut rehearsal = prepare(options)?;
    if options.start {
        rehearsal.runner.submit(Source::System, InputKind::Start);
        // Whoever reads the console's address may send a cue at once, before the first step has been published.
        rehearsal.state.phase = Phase::Running;
    }
    rehearsal.remote.publish_state(&rehearsal.state);
    rehearsal.terminal.announce(&rehearsal.remote);
    let mut pace = Pace::new(options.live.speed);
    while !rehearsal.is_over() {
        rehearsal.advance(pace.wait());
    }

    let Rehearsal { recorder, terminal, room, conversation, .. } = rehearsal;
    drop(conversation);
    let path = recorder.path().to_owned();
    let recorded = recorder.finish();
    let ended = Instant::now();
    while ended.elapsed() < CURTAIN && !terminal.is_interrupted() {
        room.show(None);
        std::thread::sleep(CURTAIN / 100);
    }
    terminal.close();
    recorded?;
    tracing::info!("recorded in {}", path.display());
    Ok(())
}

/// Whatever the user may have got wrong is found before any device opens or model loads.
fn prepare(options: &RunOptions) -> Result<Rehearsal> {
    let loaded = LoadedScenario::find(&options.scenario, options.variant.as_deref())?;
    let venue = LoadedVenue::find(&options.venue)?;
    let setup = Setup::new(&venue.venue, &loaded.scenario.stage, loaded.sound_bank()?);
    let has_picture = Picture::is_wanted(&venue.venue);
    let models = if has_picture { loaded.checked_models()? } else { Default::default() };
    let seed = options.seed.unwrap_or_else(fresh_seed);
    let opening = recordings::opening(&loaded, &venue, seed)?;
    recordings::require_unused(options.record.as_deref())?;
    let mut state = live::scenario_state(&loaded.scenario, live::opening_state(&opening.header, &venue.venue.name));
    let (library, monitor) = (crate::archive::Library::new(recordings::folder()?), crate::monitor::Monitor::default());
    let remote =
        live::start_console(&options.live.addresses, &state, &[library.routes(), monitor.routes(&library)].concat())?;

    let mut notices = Notices::default();
    venue.venue.warnings().into_iter().for_each(|warning| notices.add(warning));
    let room = Room::open(&loaded.scenario.title, &venue, setup, models, options.live.speed, &monitor, &mut notices);
    let mode = options.microphone.map(Into::into);
    let conversation = live::Conversation::open(
        &venue.venue,
        &loaded,
        mode,
        options.recogniser.as_ref(),
        room.wants_voices(),
        &mut notices,
    )?;

    // Until now a signal simply ends the program, which leaves no empty recording behind.
    let terminal = Terminal::open()?;
    let path = match &options.record {
        Some(path) => path.clone(),
        None => opening.header.unused_path(&recordings::folder()?),
    };
    let recorder = Recorder::create(&path, &opening)?;
    tracing::info!("recording to {}, with seed {seed}", path.display());
    state.recording = Some(path.display().to_string());
    conversation.describe(&mut state);
    state.notices.clone_from(notices.all());
    let mut runner = Runner::new(loaded.scenario, seed);
    venue.venue.screen().into_iter().for_each(|screen| runner.submit(Source::System, InputKind::Screen(screen)));
    if has_picture && venue.venue.headset.as_ref().is_none_or(|headset| headset.drive_in) {
        runner.submit(Source::System, InputKind::DriveIn);
    }
    let prints_feelings = options.live.feelings;
    Ok(Rehearsal {
        runner,
        recorder,
        room,
        conversation,
        remote,
        puppetry: Puppetry::default(),
        tracker: Tracker::default(),
        state,
        terminal,
        prints_feelings,
        notices,
    })
}

/// Short enough to type again.
fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.subsec_micros().into())
}
