//! The console in a browser. Each test starts a room, and a script in `operator-ui/tests/browser` is its instructor.

use std::process::Command;

use crate::support::{Running, Sandbox, finish, repository, turn_at_the_models};

fn instruct(sandbox: &Sandbox, script: &str, speed: u32) {
    let room = Running::start(sandbox, &mut sandbox.command(&format!("run --venue headless --seed 1 --speed {speed}")));
    let mut browser = Command::new("node");
    browser.arg(repository("operator-ui/tests/browser").join(script)).arg(&room.console_url);
    finish(browser.arg(sandbox.path("call.wav")).env("XDG_RUNTIME_DIR", sandbox.path("")), "").success();
    room.process.signal("TERM");
    room.finish().success();
}

#[test]
fn a_whole_exercise_runs_from_the_roster_to_the_review_and_the_next_trainee() {
    instruct(&Sandbox::new(), "whole-exercise.mjs", 8);
}

#[test]
fn radio_calls_are_prepared_typed_and_spoken() {
    let _turn = turn_at_the_models();
    let sandbox = Sandbox::new();
    sandbox.speak_into("call.wav", "The helicopter is on its way.");
    instruct(&sandbox, "radio.mjs", 1);
}

#[test]
fn the_wizard_corrects_words_and_readings_and_takes_a_character_over() {
    instruct(&Sandbox::new(), "wizard.mjs", 2);
}

#[test]
fn a_console_that_reconnects_catches_up_and_an_observer_only_watches() {
    instruct(&Sandbox::new(), "several-consoles.mjs", 1);
}

#[test]
fn everything_works_from_the_keyboard_and_axe_finds_no_serious_fault() {
    instruct(&Sandbox::new(), "keyboard.mjs", 1);
}
