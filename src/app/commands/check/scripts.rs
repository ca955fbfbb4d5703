//! The scripts in a scenario's folder are its tests.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use runner::Script;
use textfile::{Diagnostic, Diagnostics, TextFile};

use crate::content::{DEFAULT_VENUE, Folder, LoadedScenario, LoadedVenue, OUTSIDE, beside, is_within};
use crate::play::ready_runner;

const SCRIPTS_FOLDER: &str = "scripts";

pub fn scripts_in(folder: &Folder) -> Vec<String> {
    let mut scripts = folder.list(SCRIPTS_FOLDER);
    scripts.extend(scripts.clone().iter().flat_map(|inner| folder.list(inner)));
    scripts.retain(|name| name.ends_with(".txt"));
    scripts
}

/// Those that are written for the variant and role in force.
pub fn scripts_for(loaded: &LoadedScenario) -> Vec<TextFile> {
    let scenario = &loaded.scenario;
    let suits = |name: &&String| match folder_of(name) {
        inner if scenario.trainee != scenario.lead => scenario.entities.id(scenario.trainee) == inner,
        inner => inner == SCRIPTS_FOLDER || scenario.variant.as_deref() == Some(inner),
    };
    scripts_in(&loaded.folder).iter().filter(suits).filter_map(|name| loaded.folder.text(name).ok()).collect()
}

fn folder_of(script: &str) -> &str {
    script.rsplit('/').nth(1).unwrap_or_default()
}

pub fn check_scripts(loaded: &LoadedScenario, names: &[String]) -> Vec<Diagnostic> {
    names.iter().flat_map(|name| check_script(loaded, name).err().unwrap_or_default().0).collect()
}

fn check_script(loaded: &LoadedScenario, name: &str) -> Result<(), Diagnostics> {
    let (folder, file) = (&loaded.folder, loaded.folder.text(name)?);
    let script = Script::parse(file.clone(), &loaded.scenario)?;
    let inside = |path: &str| {
        let stays = |inner: &String| folder.path().is_none_or(|root| is_within(root, &root.join(inner)));
        beside(name, path).filter(stays).ok_or(OUTSIDE)
    };
    let decoded = |path| audio_io::decode(folder.bytes(&inside(path)?)?).map(drop).map_err(|cause| cause.to_string());
    let sounds = script.sound_files().map(|(line, path)| (line, path, decoded(path).err()));
    let pictures = script.picture_files().map(|(line, path)| (line, path, inside(path).err().map(String::from)));
    let fault = |(line, path, cause): (usize, &str, Option<String>)| {
        Some(file.error_on_line(line, format!("`{path}` {}", cause?)))
    };
    Diagnostics(sounds.chain(pictures).filter_map(fault).collect()).or_value(())
}

/// Each as `play` would, in the variant or role that its folder is named after. Gives how many were played: one
/// that needs the recogniser or draws a picture is not.
pub fn play_scripts(loaded: &LoadedScenario, names: &[String], faults: &mut Diagnostics) -> Result<usize> {
    let (venue, mut by_folder) = (LoadedVenue::find(Path::new(DEFAULT_VENUE))?, BTreeMap::<_, Vec<_>>::new());
    for name in names {
        by_folder.entry(folder_of(name)).or_default().push(name);
    }
    let mut played = 0;
    for (inner, names) in by_folder {
        let variant = loaded.scenario.variants.iter().any(|it| it == inner).then_some(inner);
        let is_role = loaded.scenario.entities.find(inner).is_some_and(|who| loaded.scenario.is_character(who));
        let cast =
            LoadedScenario::load(loaded.folder.clone(), variant, (is_role && variant.is_none()).then_some(inner))?;
        let model = ready_runner(&cast, &venue, 0);
        for name in names {
            let script = Script::parse(loaded.folder.text(name)?, &cast.scenario)?;
            if script.sound_files().chain(script.picture_files()).next().is_none() {
                faults.0.extend(script.play(&mut model.another(0), &mut Vec::new()).err());
                played += 1;
            }
        }
    }
    Ok(played)
}
