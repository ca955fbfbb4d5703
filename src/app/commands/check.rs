use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bml::Realizer;
use protocol::Id;
use runner::Script;
use scenario::{MAIN_FILE, Scenario};
use textfile::{Diagnostic, Diagnostics, TextFile};

use crate::behaviour::Abilities;
use crate::content::{Folder, LoadedScenario, LoadedVenue, not_found, scenario_names, venue_names};
use crate::printer::print_line;

const SCRIPTS_FOLDER: &str = "scripts";

/// A fault in one target does not hide those in the next.
pub fn check(targets: &[PathBuf]) -> Result<()> {
    let mut failed = 0;
    for target in targets {
        match check_target(target) {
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

fn check_target(target: &Path) -> Result<String> {
    let is_target = |name: &str| target.as_os_str() == name;
    if venue_names().any(is_target) {
        check_venue(target)
    } else if scenario_names().any(is_target) || target.is_dir() || is_main_file(target) {
        check_scenario(Folder::find(target)?)
    } else if !target.exists() {
        Err(not_found("scenario or venue", target, scenario_names().chain(venue_names())))
    } else if let Some(main) = main_file_that_uses(target) {
        check_scenario(Folder::find(&main)?)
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
    let (main, name) = (path.with_file_name(MAIN_FILE), path.file_name()?.to_str()?);
    let text = TextFile::read(&main).ok()?.text;
    (["voices.toml", "sounds.toml", debrief::OBJECTIVES_FILE].contains(&name) || text.contains(&format!("\"{name}\"")))
        .then_some(main)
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

fn check_scenario(folder: Folder) -> Result<String> {
    let loaded = LoadedScenario::load(folder, None, None)?;
    let (scenario, folder, mut faults) = (&loaded.scenario, &loaded.folder, Diagnostics::default());
    for variant in scenario.variants.iter().filter(|&variant| Some(variant) != scenario.variant.as_ref()) {
        faults.0.extend(LoadedScenario::load(folder.clone(), Some(variant), None).err().unwrap_or_default().0);
    }
    faults.0.extend(loaded.checked_models().err().unwrap_or_default().0);
    faults.0.extend(unknown_lexemes(scenario));
    faults.0.extend(loaded.unspeakable());
    faults.0.extend(loaded.sound_bank().err().unwrap_or_default().0);

    let mut scripts = folder.list(SCRIPTS_FOLDER);
    scripts.extend(scripts.clone().iter().flat_map(|inner| folder.list(inner)));
    scripts.retain(|name| name.ends_with(".txt"));
    for name in &scripts {
        faults.0.extend(check_script(&loaded, name).err().unwrap_or_default().0);
    }
    let (tasks, scripts) = (counted(scenario.tasks.len(), "task"), counted(scripts.len(), "script"));
    Ok(faults.or_value(format!("the scenario \"{}\" with {tasks} and {scripts}", scenario.title))?)
}

/// The scenario knows its nonverbal rules only as names, so each is tried on a body.
fn unknown_lexemes(scenario: &Scenario) -> Vec<Diagnostic> {
    let body = Abilities { has_target: &|_| true, has_voice: true, journeys: None };
    let mut used = BTreeSet::new();
    for habit in &scenario.habits {
        used.extend(habit.gestures.iter().map(|lexeme| ("gesture", lexeme)));
        used.extend(habit.head.iter().map(|lexeme| ("head", lexeme)));
        used.extend(habit.face.iter().map(|lexeme| ("faceLexeme", lexeme)));
    }
    let fault = |(element, lexeme): (&str, &Id)| {
        let block = format!(r#"<bml id="check"><{element} id="it" lexeme="{lexeme}"/></bml>"#);
        Realizer::default().submit(&block, 0.0, &body).warnings.first()?;
        let names_it = |line: &str| line.to_uppercase().replace('-', "_").contains(&format!("\"{lexeme}\""));
        let mut places =
            scenario.files.iter().filter_map(|(_, file)| Some((file, file.text.lines().position(names_it)?)));
        let (file, index) = places.next().unwrap_or((&scenario.files[0].1, 0));
        Some(file.error_on_line(index + 1, format!("no body has the {element} `{}`", lexeme.to_lowercase())))
    };
    used.into_iter().filter_map(fault).collect()
}

fn check_script(loaded: &LoadedScenario, name: &str) -> Result<(), Diagnostics> {
    let file = loaded.folder.text(name)?;
    let script = Script::parse(file.clone(), &loaded.scenario)?;
    let is_missing =
        |path: &str| !Path::new(name).with_file_name(path).to_str().is_some_and(|it| loaded.folder.contains(it));
    let missing = script.sound_files().filter(|(_, path)| is_missing(path));
    Diagnostics(missing.map(|(line, path)| file.error_on_line(line, format!("there is no file `{path}`"))).collect())
        .or_value(())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
