//! An installer adjusts a venue from the page of `venue test`, and an exercise is then run in it.

use recording::Recording;
use serde_json::{Value, json};

use crate::support::{JackRoom, Running, Sandbox, repository, wait_for, with_own_jack_server};

#[track_caller]
fn adjust(test: &Running, action: &Value) -> Value {
    let (status, answer) = test.post("installation", action);
    assert_eq!(status, 200, "{}", answer["error"]);
    answer
}

fn theatre(sandbox: &Sandbox) -> String {
    let text = std::fs::read_to_string(repository("venue-config/theatre.toml")).unwrap();
    sandbox.write("room.toml", &text);
    text
}

#[test]
fn a_drag_is_saved_with_the_comments_kept_and_undone_whole() {
    let sandbox = Sandbox::new();
    let original = theatre(&sandbox);
    let test = Running::start(&sandbox, &mut sandbox.command("venue test room.toml"));
    let mut tuning =
        adjust(&test, &json!({"action": "grid", "projector": 1, "size": [3, 2]}))["projectors"][1]["tuning"].take();
    for pixels in 1..=12 {
        tuning["points"][0][1] = json!([pixels, -2]);
        adjust(&test, &json!({"action": "tune", "projector": 1, "tuning": tuning, "gesture": 7}));
    }
    tuning["gamma"] = json!(99);
    let (status, refused) = test.post("installation", &json!({"action": "tune", "projector": 1, "tuning": tuning}));
    assert!(status == 400 && refused["error"].to_string().contains("gamma") && refused["unsaved"] == true);
    assert_eq!(sandbox.read("room.toml"), original);

    assert_eq!(adjust(&test, &json!({"action": "save"}))["unsaved"], false);
    let saved = sandbox.read("room.toml");
    assert!(saved.contains("[12, -2]") && original.lines().all(|line| saved.contains(line)), "{saved}");
    let undone = adjust(&test, &json!({"action": "undo"}));
    assert_eq!(undone["projectors"][1]["tuning"]["points"][0][1], json!([0.0, 0.0]));
    adjust(&test, &json!({"action": "undo"}));
    adjust(&test, &json!({"action": "save"}));
    assert_eq!(sandbox.read("room.toml"), original);

    // Neither an edit made elsewhere nor a change left unsaved is lost.
    adjust(&test, &json!({"action": "set", "key": "picture-delay-ms", "value": 40}));
    sandbox.write("room.toml", "name = 'edited elsewhere'");
    assert_eq!(test.post("installation", &json!({"action": "save"})).0, 400);
    test.press("stop");
    test.finish().success();
    assert_eq!(sandbox.read("room.toml"), "name = 'edited elsewhere'");
    assert!(sandbox.read("room.unsaved-1.toml").contains("picture-delay-ms = 40"));
}

#[test]
fn meter_readings_calibrate_a_room_whose_runs_then_log_their_dose() {
    with_own_jack_server(|server| {
        let (sandbox, room) = (Sandbox::new(), JackRoom::start(server));
        let ring: Vec<String> = (0..12).map(|n| format!("{{ azimuth-deg = {} }}", 30 * n)).collect();
        sandbox.write("room.toml", format!("name = 'ring'\n[sound]\nloudspeakers = [{}]\n", ring.join(", ")));
        let test = Running::start(&sandbox, sandbox.command("venue test room.toml").env("JACK_DEFAULT_SERVER", server));
        wait_for("the walk", || {
            (adjust(&test, &json!({"action": "look"}))["playing"]["loudspeaker"] == 1).then_some(())
        });
        let enter = |loudspeaker, level_db| {
            test.post("installation", &json!({"action": "reading", "loudspeaker": loudspeaker, "level_db": level_db}))
        };
        let measure = |loudspeaker, level_db| {
            adjust(&test, &json!({"action": "play", "signal": "noise", "loudspeaker": loudspeaker}));
            enter(loudspeaker, level_db)
        };
        assert_eq!([measure(3, 74).0, measure(0, 71).0, enter(3, 74).0], [400, 200, 400]);
        assert_eq!(measure(3, 74).1["loudspeakers"][3]["keys"]["trim-db"], -3.0);
        adjust(&test, &json!({"action": "save"}));
        test.press("stop");
        let printed = test.finish().success();
        assert!(printed.starts_with("playing: 1, centre\n"), "{printed}");

        let mut command = sandbox.command("run --venue room.toml --start --microphone none --record run.mcap");
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        let ambience = |key: &str| run.state()["sound"]["buses"][3][key].as_f64();
        wait_for("the ambience's meter", || ambience("level_db").filter(|level_db| *level_db > -85.0));
        // It fades in, and the dose is to have some of its full level.
        run.wait_until_time(2.0);
        run.send_osc("/cyclorama/fader/ambience i -60");
        wait_for("it to fall", || ambience("level_db").filter(|level_db| *level_db <= -89.0));
        assert_eq!(run.ask(&json!({"command": "fader", "bus": "music", "gain_db": 0})).0, 400);
        assert_eq!(run.post("installation", &json!({"action": "save"})).0, 409);
        run.press("stop");
        assert!(run.finish().stderr.contains("noise: "));
        let exposure = Recording::open(&sandbox.path("run.mcap")).unwrap().exposure().unwrap();
        assert!((10.0..85.0).contains(&exposure.average_dba), "{exposure:?}");
        drop(room);
    });
}

#[test]
fn a_tracker_on_osc_moves_the_head_until_it_falls_silent() {
    let sandbox = Sandbox::new();
    let run = Running::start(&sandbox, &mut sandbox.command("run --venue headless --start --record run.mcap"));
    run.send_osc("/cyclorama/head fffff 0.5 1.4 0 30 0");
    run.wait_until_time(run.now() + 3.5);
    run.press("stop");
    run.finish().success();
    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    let tracked_at = recording.inputs().iter().find(|input| input.source == protocol::Source::Osc).unwrap().t;
    let head = recording.snapshot_at(tracked_at + protocol::Time::from_millis(200)).head();
    assert!(head.position.distance(glam::Vec3::new(0.5, 1.4, 0.0)) < 0.01);
    assert_eq!(recording.snapshot_at(recording.duration()).tracked_head, None);
    sandbox.succeed("replay run.mcap", "");
}
