//! The scripts beside each scenario. Those in a folder of their own are for the variant that it is named after.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cyclorama_runner::{first_divergence, replay};
use protocol::EventKind;
use textfile::TextFile;

use crate::rig::{load, play, play_file, scenarios_folder, watch};

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn holds_with_every_ending_covered(name: &str) {
    let mut reached = BTreeSet::new();
    for entry in entries(&scenarios_folder().join(name).join("scripts")) {
        let variant = entry.is_dir().then(|| entry.file_name().unwrap().to_str().unwrap());
        let scenario = load(name, variant);
        for script in if entry.is_dir() { entries(&entry) } else { vec![entry.clone()] } {
            for seed in 0..3 {
                for event in play_file(&scenario, seed, TextFile::read(&script).unwrap()) {
                    if let EventKind::Ending { ending, .. } = event.kind {
                        reached.insert(ending);
                    }
                }
            }
        }
    }
    assert_eq!(reached, load(name, None).endings.iter().map(|ending| ending.id.clone()).collect());
}

#[test]
fn peacekeeping_scripts_hold() {
    holds_with_every_ending_covered("peacekeeping");
}

#[test]
fn generator_scripts_hold() {
    holds_with_every_ending_covered("generator");
}

#[test]
fn briefing_scripts_hold() {
    holds_with_every_ending_covered("briefing");
}

#[test]
fn checkpoint_scripts_hold() {
    holds_with_every_ending_covered("checkpoint");
}

#[test]
fn town_meeting_scripts_hold() {
    holds_with_every_ending_covered("town-meeting");
}

#[test]
fn pharmacy_scripts_hold() {
    holds_with_every_ending_covered("pharmacy");
}

#[test]
fn first_steps_scripts_hold() {
    holds_with_every_ending_covered("first-steps");
}

#[test]
fn the_practice_of_a_silent_trainee_ends_within_90_seconds() {
    let events = play(&load("first-steps", None), 1, "wait end");
    let ending = events.iter().find(|event| matches!(event.kind, EventKind::Ending { .. })).unwrap();
    assert!(ending.t.seconds() < 90.0, "{}", ending.t);
}

#[test]
fn the_seed_alone_varies_a_run() {
    let scenario = load("peacekeeping", None);
    let run = |seed| play(&scenario, seed, "say What happened?; say Secure the area.; wait 240");
    assert_eq!(run(4), run(4));
    assert_ne!(run(4), run(5));
}

#[test]
fn inputs_replay_to_the_same_events() {
    let (scenario, mut inputs, mut events) = (load("peacekeeping", None), Vec::new(), Vec::new());
    watch(&scenario, "cue explosion; repeat What next? | Yes. until ending", |step, _| {
        inputs.extend_from_slice(&step.inputs);
        events.extend_from_slice(&step.events);
    });
    let replayed = replay(scenario, 1, &inputs, events.last().unwrap().t);
    assert_eq!(first_divergence(&events, &replayed), None);
}

#[test]
fn the_report_is_made_of_what_happened() {
    let scenario = load("peacekeeping", None);
    let report = |script| match play(&scenario, 1, script)
        .into_iter()
        .map(|event| event.kind)
        .rfind(|kind| matches!(kind, EventKind::Ending { .. }))
    {
        Some(EventKind::Ending { text, .. }) => text,
        _ => unreachable!(),
    };
    assert!(report("wait end").contains("No helicopter was ever called"));
    assert!(report("say Call an ambulance.; wait end").contains("waiting for an ambulance"));
    assert!(report("cue tv-crew-arrives; say Keep the press back.; wait end").contains("kept our crew away"));
}
