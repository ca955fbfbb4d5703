use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Result, bail};
use scenario::{Finding, MAIN_FILE};
use textfile::{Diagnostic, Salvage};

use super::counted;
use super::lexemes::unknown_lexemes;
use super::scripts::{check_scripts, play_scripts, scripts_in};
use crate::content::{Folder, LoadedScenario, SOUNDS_FILE, VOICES_FILE};

/// Prints the warnings, and gives a summary or every fault.
pub fn check_scenario(folder: Folder, plays: bool) -> Result<String> {
    let mut known = Salvage::default();
    let Some(loaded) = LoadedScenario::draft(folder, None, None, &mut known) else { return fail(known) };
    let (scenario, scripts) = (&loaded.scenario, scripts_in(&loaded.folder));
    let mut findings = scenario.examine(&known);
    for variant in scenario.variants.iter().filter(|&variant| Some(variant) != scenario.variant.as_ref()) {
        let mut its_own = Salvage::default();
        if let Some(other) = LoadedScenario::draft(loaded.folder.clone(), Some(variant), None, &mut its_own) {
            // What comes into play in any variant is worth having.
            let also = other.scenario.examine(&its_own);
            findings.retain(|it| also.iter().any(|its| (&its.at.file, its.at.line) == (&it.at.file, it.at.line)));
        }
        known.faults.0.extend(its_own.faults.0);
    }
    let (faults, doubts): (Vec<Finding>, _) = findings.into_iter().partition(|it| it.is_fault);
    let warnings: BTreeSet<Diagnostic> = doubts.into_iter().map(|it| it.at).chain(left_out(&loaded, &known)).collect();
    for warning in &warnings {
        let warning = Diagnostic { cause: format!("warning: {}", warning.cause), ..warning.clone() };
        writeln!(std::io::stderr(), "{warning}").ok();
    }
    known.faults.0.extend(faults.into_iter().map(|it| it.at));
    known.faults.0.extend(loaded.checked_models().err().unwrap_or_default().0);
    known.faults.0.extend(unknown_lexemes(scenario));
    known.faults.0.extend(loaded.unspeakable());
    known.faults.0.extend(loaded.sound_bank().err().unwrap_or_default().0);
    known.add(check_scripts(&loaded, &scripts));
    let mut summary = format!(
        "the scenario \"{}\" with {} and {}",
        scenario.title,
        counted(scenario.tasks.len(), "task"),
        counted(scripts.len(), "script")
    );
    if plays && known.faults.0.is_empty() {
        let played = play_scripts(&loaded, &scripts, &mut known.faults)?;
        summary += &format!(", {played} played");
    }
    if !warnings.is_empty() {
        summary += &format!("; {}", counted(warnings.len(), "warning"));
    }
    if known.faults.0.is_empty() { Ok(summary) } else { fail(known) }
}

fn fail(known: Salvage) -> Result<String> {
    let faults = known.faults.or_value(()).err().unwrap_or_default();
    bail!("{faults}\n{}", counted(faults.0.len(), "fault"))
}

/// A file that was never included is the likely cause of names that seem unknown.
fn left_out(loaded: &LoadedScenario, known: &Salvage) -> Vec<Diagnostic> {
    let is_read = |name: &str| {
        [MAIN_FILE, VOICES_FILE, SOUNDS_FILE, debrief::OBJECTIVES_FILE].contains(&name)
            || loaded.scenario.files.iter().any(|(path, _)| path.trim_start_matches("./") == name)
    };
    let mut names = loaded.folder.list("");
    names.retain(|name| name.ends_with(".toml") && !is_read(name) && !known.is_in_doubt(name));
    let files = names.iter().filter_map(|name| loaded.folder.text(name).ok());
    let parts = files.filter(|file| !file.text.contains("[scenario]") && venue::Venue::parse(file).is_err());
    parts
        .map(|file| {
            Diagnostic::of_file(file.name, format!("this file is not read; add it to `include` in {MAIN_FILE}"))
        })
        .collect()
}
