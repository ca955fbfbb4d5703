//! The room through a day: one trainee after another, in one process.

use serde_json::{Value, json};

use crate::support::{Running, Sandbox, find, json_lines};

const ROSTER: &str = "\u{feff}id;name;class;address\r\n1;Trainee First;A;ma'am\r\n2;<b>Trainee</b> Second;A;\r\n";

fn open(sandbox: &Sandbox, arguments: &str) -> Running {
    Running::start(sandbox, &mut sandbox.command(&format!("run --venue headless --speed 20 {arguments}")))
}

fn recordings(sandbox: &Sandbox) -> usize {
    let files = std::fs::read_dir(sandbox.path("data/cyclorama/recordings")).unwrap();
    files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|it| it == "mcap")).count()
}

/// Gives the recording's name and path.
fn stop(run: &Running) -> (Value, String) {
    run.press("stop");
    let state = run.wait_for_state(&json!({"phase": "ended"}));
    (state["recording_name"].clone(), state["recording"].as_str().unwrap().into())
}

#[test]
fn trainees_take_turns_and_only_runs_that_began_are_kept() {
    let sandbox = Sandbox::new();
    let run = open(&sandbox, "--stay");
    assert_eq!(run.post("roster", "name\nA\nA").0, 400);
    assert_eq!(run.post("roster", ROSTER), (200, json!({"trainees": 2})));
    for (wrong, cause) in [("scenario", "generator"), ("variant", "hard"), ("trainee", "roster")] {
        let (status, answer) = run.ask(&json!({"command": "prepare", wrong: "../x"}));
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    run.send(&json!({"command": "prepare", "scenario": "generator"}));
    run.send(&json!({"command": "prepare", "scenario": "peacekeeping", "variant": "hard", "trainee": "1"}));
    run.press("start");
    assert_eq!(run.ask(&json!({"command": "prepare", "trainee": "2"})).0, 409);
    assert!(
        run.ask_sergeant("Thank you, Sergeant. Good work.")["text"].as_str().unwrap().to_lowercase().contains("ma'am")
    );
    let (first, token) = (run.state()["run"].clone(), run.console_url.split_once('?').unwrap().1.to_owned());

    run.press("reset");
    let state = run.wait_for_state(&json!({"phase": "ready", "t": 0.0}));
    assert_eq!((&state["setup"]["trainee"], &state["setup"]["variant"]), (&json!("2"), &json!("hard")));
    assert!(state["run"] != first && run.events().is_empty());
    find(state["setup"]["checks"].as_array().unwrap(), &json!({"name": "disk"}));
    run.press("quit");
    run.finish().success();
    assert_eq!(recordings(&sandbox), 1);

    let run = open(&sandbox, "--trainee 2");
    assert!(run.console_url.ends_with(&token), "a paired tablet still gets in");
    assert_eq!(run.state()["setup"]["roster"][1]["name"], "<b>Trainee</b> Second");
}

#[test]
fn practice_comes_first_and_can_be_skipped() {
    let sandbox = Sandbox::new();
    let run = open(&sandbox, "--practice --stay");
    assert_eq!(run.state()["practising"], true);
    run.press("start");
    run.wait_for_state(&json!({"practising": false, "phase": "ready", "loading": null}));
    assert_eq!(run.ask(&json!({"command": "skip"})).0, 409);
    run.press("start");
    run.wait_until_time(1.0);

    run.press("reset");
    assert_eq!(run.state()["practising"], true);
    run.press("skip");
    run.wait_for_state(&json!({"practising": false, "phase": "ready"}));
}

#[test]
fn the_program_stays_for_an_instructor_who_has_opened_the_console() {
    let sandbox = Sandbox::new();
    let run = open(&sandbox, "");
    run.open_socket().read().unwrap();
    run.press("start");
    run.wait_until_time(1.0);
    let (name, _) = stop(&run);
    // Longer than it would wait for a script.
    std::thread::sleep(std::time::Duration::from_secs(4));
    run.send(&json!({"command": "review", "recording": name, "t": 0.5}));
    run.wait_for_state(&json!({"mode": "review", "phase": "paused", "t": 0.5}));
}

#[test]
fn the_wizard_corrects_words_and_readings_before_they_take_effect() {
    let sandbox = Sandbox::new();
    let run = open(&sandbox, "--start --stay");
    run.send(&json!({"command": "hold", "cue": "all"}));
    run.send(&json!({"command": "wizard", "on": true}));
    let hold = |text: &str| {
        run.send(&json!({"command": "say", "text": text}));
        crate::support::wait_for(text, || {
            run.state()["waiting"].as_array()?.iter().find(|it| it["text"] == text).cloned()
        })
    };
    let [noise, slip, odd] = ["Call an ambulance.", "Sick your the aria.", "Purple."].map(hold);
    assert!(run.events().iter().all(|event| event["who"] != "lieutenant" || event["type"] != "speech"));

    run.send(&json!({"command": "discard", "utterance": noise["utterance"]}));
    run.send(&json!({"command": "approve", "utterance": slip["utterance"], "text": "Secure the area."}));
    run.wait_for_event(0, &json!({"type": "task", "task": "secure-area", "state": "ordered"}));
    let acts = json!([{"act": "order", "topic": "call-medevac"}]);
    run.send(&json!({"command": "approve", "utterance": odd["utterance"], "acts": acts}));
    run.wait_for_event(0, &json!({"type": "speech", "text": "Purple.", "acts": acts}));
    run.wait_for_state(&json!({"waiting": []}));
    assert_eq!(run.ask(&json!({"command": "approve"})).0, 409);
    let events = run.events();
    assert_eq!(events.iter().filter(|event| event["hitch"] == "misheard").count(), 3);
    assert!(events.iter().all(|event| event["task"] != "call-ambulance"));
}

#[test]
fn a_run_is_tried_again_from_any_moment_as_a_whole_recording_of_its_own() {
    let sandbox = Sandbox::new();
    let run = open(&sandbox, "--start --stay");
    let answer = run.ask_sergeant("Sergeant, what happened?");
    let t = answer["t"].as_f64().unwrap() + 0.5;
    run.wait_until_time(t + 10.0);
    let ((name, parent), before) = (stop(&run), run.events());
    assert!(
        run.ask(&json!({"command": "retry", "recording": name, "t": 9999})).1["error"]
            .as_str()
            .unwrap()
            .contains("ends at")
    );

    run.send(&json!({"command": "retry", "recording": name, "t": t}));
    assert!((run.wait_for_state(&json!({"phase": "paused"}))["t"].as_f64().unwrap() - t).abs() < 0.03);
    let shared = answer["n"].as_u64().unwrap() as usize + 1;
    assert_eq!(run.events()[..shared], before[..shared]);
    run.press("start");
    run.ask_sergeant("Who is hurt?");
    let ((_, child), after) = (stop(&run), run.events());

    std::fs::remove_file(parent).unwrap();
    assert_eq!(json_lines(&sandbox.succeed(&format!("export {child}"), "")), after);
    assert!(sandbox.succeed(&format!("replay {child}"), "").contains("the same"));
}

#[test]
fn a_recording_that_would_diverge_says_so() {
    let sandbox = Sandbox::new();
    sandbox.succeed("play peacekeeping - --record old.mcap", "say Secure the area.\nwait 20");
    // The same inputs under another seed stand in for another version of the engine.
    let old = recording::Recording::open(&sandbox.path("old.mcap")).unwrap();
    let opening = recording::Opening {
        header: recording::Header { seed: 99, ..old.header().clone() },
        scenario_files: old.scenario_files().into(),
        venue_file: old.venue_file().clone(),
        stage: old.stage().clone(),
    };
    let path = sandbox.path("data/cyclorama/recordings/other.mcap");
    recording::Recorder::create_from(&path, &opening, &old, old.duration()).unwrap().finish().unwrap();

    let run = open(&sandbox, "--stay");
    let (status, answer) = run.ask(&json!({"command": "retry", "recording": "other", "t": 19}));
    assert!(status == 400 && answer["error"].as_str().unwrap().contains("would diverge: from 0:"), "{answer}");
    assert_eq!(run.state()["phase"], "ready");
}
