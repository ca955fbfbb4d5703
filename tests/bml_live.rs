//! BML from the console's API to a live character, and on into the recording.

use protocol::Time;
use recording::Recording;
use serde_json::{Value, json};

use crate::support::{Running, Sandbox, wait_for};

fn start(sandbox: &Sandbox) -> Running {
    Running::start(sandbox, &mut sandbox.command("run --venue headless --start --speed 5 --record run.mcap"))
}

fn send(run: &Running, who: &str, bml: &str) -> (u16, Value) {
    run.ask(&json!({"command": "bml", "who": who, "bml": bml}))
}

fn wait_for_feedback(run: &Running, words: &str) -> Value {
    let is_wanted = |feedback: &&Value| feedback["xml"].as_str().unwrap().contains(words);
    wait_for(words, || run.get("feedback").as_array().unwrap().iter().find(is_wanted).cloned())
}

#[test]
fn a_block_is_predicted_spoken_reported_and_recorded() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox);
    let block = "<bml id='hello'><speech id='s' start='1'><text>Over <sync id='here'/>here, sir.</text></speech>
        <gesture id='g' lexeme='WAVE' stroke='s:here'/><gaze id='look' target='viewer'/>
        <pointing id='p' target='moon'/><locomotion id='walk' target='sergeant'/></bml>";
    let (status, answer) = send(&run, "sergeant", block);
    assert_eq!((status, &answer["accepted"]), (200, &json!(true)), "{answer}");
    let warnings: Vec<&Value> = answer["warnings"].as_array().unwrap().iter().map(|warning| &warning["type"]).collect();
    assert_eq!(warnings, ["NO_SUCH_TARGET", "CANNOT_CREATE_BEHAVIOR"]);
    assert_eq!(answer["times"]["g:stroke"], answer["times"]["s:here"]);
    let [start, stroke, end] =
        [&answer["start"], &answer["times"]["g:stroke"], &answer["end"]].map(|t| t.as_f64().unwrap());

    let line = run.wait_for_event(0, &json!({"type": "speech", "who": "sergeant", "text": "Over here, sir."}));
    assert!(line["t"].as_f64().unwrap() >= start + 0.99);
    let progress = wait_for_feedback(&run, r#"id="hello:g:stroke""#);
    assert!(progress["who"] == "sergeant" && (progress["t"].as_f64().unwrap() - stroke).abs() < 0.001);
    run.wait_until_time(end + 0.5);
    run.press("stop");
    run.finish().success();

    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    let listed =
        |t| recording.snapshot_at(Time::from_seconds(t)).blocks.into_iter().find(|it| it.bml.contains("hello"));
    let recorded = listed(stroke).unwrap();
    assert_eq!((recorded.who.as_str(), recorded.started), ("sergeant", Time::from_seconds(start)));
    let again = bml::solve(&recorded.bml, start, body::Lexicon::built_in()).block.unwrap();
    assert!((again.behaviour("g").unwrap().time("stroke").unwrap() - stroke).abs() < 1e-5);
    assert_eq!(listed(end + 0.2), None);
    sandbox.succeed("replay run.mcap", "");
}

#[test]
fn append_queues_and_replace_cancels_what_has_not_begun() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox);
    let speech = |start: u32, text: &str| format!("<speech id='s' start='{start}'><text>{text}</text></speech>");
    let (_, first) = send(&run, "medic", &format!("<bml id='a'>{}</bml>", speech(300, "Never said.")));
    let (_, second) = send(&run, "medic", "<bml id='b' composition='APPEND'><head id='n' lexeme='NOD'/></bml>");
    assert_eq!(second["start"], first["end"]);
    let (_, third) =
        send(&run, "medic", &format!("<bml id='c' composition='REPLACE'>{}</bml>", speech(0, "Said now.")));
    assert_eq!(wait_for_feedback(&run, r#"id="b:end""#)["t"], third["start"]);
    run.wait_for_event(0, &json!({"type": "speech", "who": "medic", "text": "Said now."}));
}

#[test]
fn locomotion_walks_a_character_and_a_shift_is_listed_until_they_set_off() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox);
    let block = "<bml id='b'><postureShift id='p'><pose part='LEGS' lexeme='LEGS_OPEN'/></postureShift>
        <faceShift id='f'><lexeme lexeme='SMILE'/></faceShift><locomotion id='walk' target='viewer' start='4'/></bml>";
    let (_, answer) = send(&run, "medic", block);
    assert_eq!(answer["warnings"], json!([]), "{answer}");
    let [sets_off, arrives] = ["walk:start", "walk:end"].map(|sync| answer["times"][sync].as_f64().unwrap());
    run.wait_until_time(arrives + 1.5);
    run.press("stop");
    run.finish().success();

    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    let [before, after] = [sets_off - 0.5, arrives + 1.0].map(|t| {
        let snapshot = recording.snapshot_at(Time::from_seconds(t));
        let medic = snapshot.bodies.iter().find(|body| body.id == "medic").unwrap();
        let shifts = ["postureShift", "faceShift"].map(|it| snapshot.blocks.iter().any(|block| block.bml.contains(it)));
        ((medic.position - snapshot.viewpoint.position).with_y(0.0).length(), shifts)
    });
    assert!(before.0 > 2.5 && after.0 < 1.8, "{before:?} {after:?}");
    assert_eq!([before.1, after.1], [[true, true], [false, true]]);
}

#[test]
fn a_refusal_says_why() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox);
    for (who, block, cause) in [
        ("nobody", "<bml id='b'/>", "the characters here are "),
        ("lieutenant", "<bml id='b'/>", "is not on the scene"),
        ("sergeant", "Wave!", "not well-formed XML"),
        ("sergeant", "<bml id='b'><required><gaze id='g' target='moon'/></required></bml>", "no target `moon`"),
    ] {
        let (status, answer) = send(&run, who, block);
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{status} {answer}");
    }
    run.press("pause");
    assert_eq!(send(&run, "sergeant", "<bml id='b'/>").0, 409);
}
