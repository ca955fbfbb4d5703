//! What each crate may use, and what no crate may know.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use scenario::{EntityKind, LoadOptions, Scenario};
use serde_json::Value;
use textfile::TextFile;

use crate::support::{finish, repository};

/// Beside `protocol` and `textfile`, which all may use. The root package may use any.
const MAY_USE: [(&str, &[&str]); 25] = [
    ("protocol", &[]),
    ("textfile", &[]),
    ("stage", &[]),
    ("venue", &[]),
    ("acoustics", &["stage"]),
    ("scenario", &["stage"]),
    ("language", &["scenario"]),
    ("mind", &["scenario", "language"]),
    ("sim", &["mind", "stage", "acoustics", "scenario", "language"]),
    ("recording", &["stage"]),
    ("debrief", &["recording"]),
    // The last two are for its tests of sight and hearing.
    ("runner", &["sim", "scenario", "language", "mind", "acoustics", "stage"]),
    ("downloads", &[]),
    ("speech", &["downloads"]),
    ("baker", &["stage", "downloads"]),
    ("mixer", &["acoustics", "stage", "venue"]),
    // It opens a device for a venue's layout.
    ("audio-io", &["mixer", "venue"]),
    ("bml", &[]),
    ("body", &["stage", "bml"]),
    ("render", &["stage", "venue", "body"]),
    ("kit", &["stage"]),
    ("display", &["render", "stage", "venue"]),
    ("headset", &["render", "venue"]),
    ("venue-import", &["venue"]),
    ("remote", &[]),
];
const DEVICE_STACK: [&str; 8] = ["cpal", "rodio", "jack", "wgpu", "winit", "tokio", "whisper-rs", "rten"];
/// Names in a scenario that the source uses with another meaning, such as a graphics driver, Whisper's base model, or
/// the kind of thing that an instructor can place in any scenario.
const ORDINARY_WORDS: [&str; 10] = [
    "base",
    "briefing",
    "checkpoint",
    "crowd",
    "doctor",
    "driver",
    "generator",
    "instructor",
    "\"explosion\"",
    "\"verdict\"",
];

fn cargo(arguments: &str) -> String {
    finish(Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(repository("")), "").success()
}

#[test]
fn each_crate_uses_only_what_it_may() {
    let metadata: Value = serde_json::from_str(&cargo("metadata --format-version 1 --no-deps --offline")).unwrap();
    let short_name = |item: &Value| Some(item["name"].as_str()?.strip_prefix("cyclorama-")?.to_owned());
    let mut seen = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let Some(name) = short_name(package) else { continue };
        let (_, allowed) = MAY_USE.iter().find(|(listed, _)| *listed == name).unwrap_or_else(|| panic!("list {name}"));
        for used in package["dependencies"].as_array().unwrap().iter().filter_map(short_name) {
            assert!([allowed, &["protocol", "textfile"][..]].concat().contains(&&*used), "{name} must not use {used}");
        }
        let targets = package["targets"].as_array().unwrap();
        assert!(targets.iter().all(|target| target["kind"][0] != "bin"), "only the root package has a binary: {name}");
        seen += 1;
    }
    assert_eq!(seen, MAY_USE.len());
}

#[test]
fn the_core_and_its_tests_compile_no_device_stack() {
    let tree = cargo("tree --offline --prefix none -p cyclorama-sim -p cyclorama-runner");
    let packages: BTreeSet<&str> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(packages.contains("cyclorama-mind"));
    assert_eq!(DEVICE_STACK.iter().find(|name| packages.contains(*name)), None);
}

#[test]
fn no_source_outside_tests_names_a_scenario_s_people_or_tasks() {
    let names = names_in_built_in_scenarios();
    assert!(names.contains("sergeant") && names.contains("secure-area"));
    let files = rust_files(&repository("src"));
    assert!(files.len() > 100);
    let mut found = Vec::new();
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap().to_lowercase().replace('_', "-");
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let is_word_at = |at: usize, length: usize| {
            !product[..at].ends_with(char::is_alphanumeric)
                && !product[at + length..].starts_with(char::is_alphanumeric)
        };
        let named = names.iter().filter(|name| product.match_indices(*name).any(|(at, _)| is_word_at(at, name.len())));
        found.extend(named.map(|name| format!("{}: {name}", file.display())));
    }
    assert_eq!(found, [""; 0]);
}

fn names_in_built_in_scenarios() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let folders = std::fs::read_dir(repository("scenarios")).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|folder| folder.join(scenario::MAIN_FILE).exists()) {
        let read =
            |path: &str| TextFile::read(&folder.join(if path.starts_with("common/") { ".." } else { "." }).join(path));
        let scenario = Scenario::load(&read, &LoadOptions::default()).unwrap();
        names.insert(folder.file_name().unwrap().to_string_lossy().into_owned());
        for (key, entity) in scenario.entities.iter() {
            if matches!(entity.kind, EntityKind::Person | EntityKind::Station) {
                names.extend([scenario.entities.id(key).to_string(), entity.label.to_lowercase()]);
            }
        }
        // Other ids of one word, such as `road`, are plain English. A task's or cue's is looked for as a string.
        let ids = [scenario.tasks.ids(), scenario.cues.ids(), scenario.entities.ids(), scenario.facts.ids()].concat();
        names.extend(ids.iter().filter(|id| id.contains(['-', '.'])).map(ToString::to_string));
        names.extend(scenario.tasks.ids().iter().chain(scenario.cues.ids()).map(|id| format!("\"{id}\"")));
    }
    names.retain(|name| !ORDINARY_WORDS.contains(&name.as_str()));
    names
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let product = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests" && stem != "benches"));
    let files = product.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}
