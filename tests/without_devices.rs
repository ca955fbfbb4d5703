//! `run` and `review` on a machine that has no microphone, sound card or display.

use recording::Recording;
use serde_json::json;

use crate::support::{Running, Sandbox, find, finish};

#[test]
fn a_run_says_what_is_missing_and_carries_on_and_is_the_one_reviewed_by_default() {
    let sandbox = Sandbox::new();
    sandbox.run("review", "").assert_fails(1, &["there is no recording in"]);
    let run = Running::start(&sandbox, &mut sandbox.command("run --start --speed 5"));
    let missing = ["no display", "no sound output", "no microphone"];
    missing.iter().for_each(|words| run.wait_for_notice(words));
    let answer = run.ask_sergeant("Sergeant, what happened?");
    let answer = answer["text"].as_str().unwrap();
    let recording = run.state()["recording"].as_str().unwrap().to_owned();
    assert!(std::path::Path::new(&recording).starts_with(sandbox.path("data/cyclorama")), "{recording}");
    run.press("stop");
    let finished = run.finish();
    assert!(missing.iter().all(|words| finished.stderr.contains(words)), "{}", finished.stderr);
    let transcript = finished.success();
    assert!(transcript.contains(answer), "{transcript}");

    let review = Running::start(&sandbox, &mut sandbox.command("review --speed 50"));
    assert_eq!(review.finish().success(), transcript);
}

#[test]
fn a_silent_trainee_s_run_reaches_an_ending_and_closes_its_recording() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("run --venue headless --start --speed 1000 --record run.mcap");
    assert!(Running::start(&sandbox, &mut command).finish().success().contains("ending: condemned"));
    assert_eq!(Recording::open(&sandbox.path("run.mcap")).unwrap().damage(), None);
    sandbox.succeed("replay run.mcap", "");
}

#[test]
fn typed_words_are_at_normal_effort_unless_another_is_given() {
    let sandbox = Sandbox::new();
    let run = Running::start(&sandbox, &mut sandbox.command("run --venue headless --start --speed 5 --feelings"));
    run.ask_sergeant("Sergeant, what happened?");
    find(&run.events(), &json!({"type": "speech", "who": "lieutenant", "effort": "normal"}));
    run.send(&json!({"command": "say", "text": "Sergeant, secure the area.", "effort": "shout"}));
    run.wait_for_event(0, &json!({"type": "speech", "text": "Sergeant, secure the area.", "effort": "shout"}));
    run.press("stop");
    assert!(run.finish().success().contains("~ Sergeant feels"));
}

#[test]
fn a_review_waits_seeks_pauses_and_plays_again() {
    let sandbox = Sandbox::new();
    sandbox.succeed("play peacekeeping - --record run.mcap", "cue explosion\nwait 3000");
    let review = Running::start(&sandbox, &mut sandbox.command("review run.mcap --wait"));
    let duration = review.wait_for_state(&json!({"mode": "review", "phase": "ready", "t": 0.0}))["duration"].clone();
    review.send(&json!({"command": "seek", "t": duration.as_f64().unwrap() - 0.5}));
    review.press("start");
    assert_eq!(review.wait_for_state(&json!({"phase": "ended"}))["t"], duration);
    review.press("start");
    review.wait_for_state(&json!({"phase": "running"}));
    review.press("pause");
    assert!(review.wait_for_state(&json!({"phase": "paused"}))["t"].as_f64() < duration.as_f64());
    review.press("stop");
    assert_eq!(review.finish().success().matches("cue explosion, by the instructor").count(), 1);
}

#[test]
fn when_the_synthesiser_fails_the_conversation_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("alsa.conf", "pcm.default { type null }");
    sandbox.write("not-a-folder", "");
    let mut command = sandbox.command("run --start --microphone none");
    command.env("CYCLORAMA_CACHE", sandbox.path("not-a-folder")).env("HF_ENDPOINT", "file:///nowhere");
    let run = Running::start(&sandbox, &mut command);
    run.wait_for_notice("captions but no voice");
    assert!(run.ask_sergeant("Sergeant, what happened?")["duration"].as_f64() > Some(1.0));
    run.press("stop");
    run.finish().success();
}

#[test]
fn a_typed_script_plays_with_no_model_to_be_had() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play peacekeeping - --record run.mcap");
    command.env("CYCLORAMA_CACHE", sandbox.path("cache")).env("HF_ENDPOINT", "file:///nowhere");
    let played = finish(&mut command, "say Sergeant, what happened?\nwait quiet");
    assert!(["openai", "rhasspy"].iter().all(|speech| !sandbox.path("cache").join(speech).exists()));
    assert!(played.success().contains("Sergeant > "));
}

#[test]
fn with_no_display_nobody_sits_through_the_opening_drive() {
    let sandbox = Sandbox::new();
    let run = Running::start(&sandbox, &mut sandbox.command("run --microphone none --record run.mcap"));
    run.wait_for_notice("There is no picture");
    run.press("start");
    run.wait_until_time(1.0);
    run.press("stop");
    run.finish().success();
    let recording = recording::Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert!(!recording.snapshot_at(protocol::Time::from_millis(500)).seated);
}
