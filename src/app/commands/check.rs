mod lexemes;
mod scenarios;
mod scripts;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
pub(super) use debrief::counted;
use scenario::MAIN_FILE;
use textfile::TextFile;

use self::scenarios::check_scenario;
pub(super) use self::scripts::scripts_for;
use crate::content::{Folder, LoadedVenue, SOUNDS_FILE, VOICES_FILE, not_found, scenario_names, venue_names};
use crate::printer::print_line;

#[derive(Args)]
pub struct CheckOptions {
    /// Built-in names, scenarios' folders or venue files
    #[arg(required = true, value_name = "PATH_OR_NAME")]
    targets: Vec<PathBuf>,
    /// Also play each scenario's scripts, and report those that fail
    #[arg(long)]
    play: bool,
}

/// A fault in one target does not hide those in the next.
pub fn check(CheckOptions { targets, play }: &CheckOptions) -> Result<()> {
    let mut failed = 0;
    for target in targets {
        match check_target(target, *play) {
            Ok(summary) => drop(print_line(&format!("{}: ok, {summary}", target.display()))?),
            Err(faults) => {
                writeln!(std::io::stderr(), "{faults}").ok();
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} did not pass", targets.len());
    Ok(())
}

fn check_target(target: &Path, plays: bool) -> Result<String> {
    let is_target = |name: &str| target.as_os_str() == name;
    if venue_names().any(is_target) {
        check_venue(target)
    } else if scenario_names().any(is_target) || target.is_dir() || is_main_file(target) {
        check_scenario(Folder::find(target)?, plays)
    } else if !target.exists() {
        Err(not_found("scenario or venue", target, scenario_names().chain(venue_names())))
    } else if let Some(main) = main_file_that_uses(target) {
        check_scenario(Folder::find(&main)?, plays)
    } else {
        check_venue(target)
    }
}

fn is_main_file(path: &Path) -> bool {
    let has_section = |file: TextFile| file.text.lines().any(|line| line.trim_start().starts_with("[scenario]"));
    path.is_file() && (path.ends_with(MAIN_FILE) || TextFile::read(path).is_ok_and(has_section))
}

/// One of a scenario's files makes no sense without the others, so it stands for them all.
fn main_file_that_uses(path: &Path) -> Option<PathBuf> {
    let main = path.ancestors().skip(1).take(3).map(|folder| folder.join(MAIN_FILE)).find(|main| main.exists())?;
    let (text, name) = (TextFile::read(&main).ok()?.text, path.file_name()?.to_str()?);
    let is_its_own = [VOICES_FILE, SOUNDS_FILE, debrief::OBJECTIVES_FILE].contains(&name) || name.ends_with(".txt");
    (is_its_own || text.contains(&format!("{name}\""))).then_some(main)
}

fn check_venue(target: &Path) -> Result<String> {
    let venue = LoadedVenue::find(target)?.venue;
    if let Some(sofa) = venue.sound.headphones.as_ref().and_then(|headphones| headphones.sofa.as_ref()) {
        mixer::Head::read(&venue.folder.join(sofa)).map_err(anyhow::Error::msg)?;
    }
    for warning in venue.warnings() {
        writeln!(std::io::stderr(), "{}: warning: {warning}", target.display()).ok();
    }
    let outputs = match venue.headset {
        Some(_) => "a headset".into(),
        None => counted(venue.outputs().len(), if venue.projectors.is_empty() { "view" } else { "output" }),
    };
    Ok(format!("a venue with {outputs} and {}", counted(venue.sound.layout.channels(), "channel")))
}
