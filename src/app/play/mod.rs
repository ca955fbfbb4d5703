//! The `play` command.

mod soundtrack;
mod studio;

use std::path::{Path, PathBuf};

use anyhow::Result;
use protocol::{InputKind, Source};
use runner::{Runner, Script};
use textfile::{Diagnostics, TextFile};

use crate::arguments::PlayOptions;
use crate::content::{LoadedScenario, LoadedVenue, OUTSIDE, is_within};
use crate::{meaning, recordings};
pub use soundtrack::Soundtrack;
use studio::Studio;

pub fn play(options: &PlayOptions) -> Result<()> {
    let loaded = LoadedScenario::find(&options.scenario, options.variant.as_deref())?;
    let loaded = loaded.with_role(options.role.as_deref(), options.seed)?;
    let venue = LoadedVenue::find(&options.venue)?;
    let (file, folder) = read_script(&options.script)?;
    let script = Script::parse(file.clone(), &loaded.scenario)?;
    if let Some(own) = loaded.folder.path().filter(|own| options.script.as_os_str() != "-" && is_within(own, &folder)) {
        confine(&script, &file, &folder, own)?;
    }
    check_sound_files(&script, &file, &folder)?;
    recordings::require_unused(options.record.as_deref())?;

    let mut studio = Studio::open(options, &loaded, &venue, folder)?;
    let mut runner = ready_runner(&loaded, &venue, options.seed);
    if options.drive_in {
        runner.submit(Source::System, InputKind::DriveIn);
    }
    let played = script.play(&mut runner, &mut studio);
    // A failed expectation is when the sound and the recording are most wanted.
    let closed = studio.close();
    if let (Err(_), Err(second)) = (&played, &closed) {
        tracing::error!("{second}");
    }
    played?;
    closed
}

pub fn ready_runner(loaded: &LoadedScenario, venue: &LoadedVenue, seed: u64) -> Runner {
    let mut runner = Runner::new(loaded.scenario.clone(), seed);
    meaning::equip(&mut runner);
    venue.venue.screen().into_iter().for_each(|screen| runner.submit(Source::System, InputKind::Screen(screen)));
    runner
}

/// A script that comes with a scenario may read and write only in the scenario's `own` folder.
fn confine(script: &Script, file: &TextFile, folder: &Path, own: &Path) -> Result<(), Diagnostics> {
    let strays =
        script.sound_files().chain(script.picture_files()).filter(|(_, path)| !is_within(own, &folder.join(path)));
    Diagnostics(strays.map(|(line, path)| file.error_on_line(line, format!("`{path}` {OUTSIDE}"))).collect())
        .or_value(())
}

/// Also gives the folder that the script's paths start from.
fn read_script(path: &Path) -> Result<(TextFile, PathBuf)> {
    Ok(if path.as_os_str() == "-" {
        (TextFile::from_reader("<stdin>", std::io::stdin())?, PathBuf::new())
    } else {
        (TextFile::read(path)?, path.parent().unwrap_or(path).into())
    })
}

/// So that a long run does not fail at its last line.
fn check_sound_files(script: &Script, file: &TextFile, folder: &Path) -> Result<(), Diagnostics> {
    let faults = script.sound_files().filter_map(|(line, path)| {
        let cause = audio_io::decode_file(&folder.join(path)).err()?;
        Some(file.error_on_line(line, format!("`{path}` {cause}")))
    });
    Diagnostics(faults.collect()).or_value(())
}
