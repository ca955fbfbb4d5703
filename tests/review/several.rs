//! A run with two people, points, allies, placed things and two scenes.

use protocol::Time;
use recording::Recording;
use serde_json::json;

use super::{LIBRARY, fetch, items, read, start};
use crate::support::{Sandbox, find};

const HALL: &str = include_str!("../../src/runner/tests/exercise/hall.toml");
const OBJECTIVES: &str = "
[objective.win]
label = 'Win a point'
kind = 'points'
[objective.lay]
label = 'Move the pepper'
kind = 'count'
of = 'placed pepper'
at-least = 1
[objective.friend]
label = 'Keep a friend'
roles = ['baker']
kind = 'allies'";
const SCRIPT: &str = "cue film
cue quiz
wait quiet
say It will rain.
wait quiet
say Put the pepper west of the salt.
wait for placed pepper
as baker
say Tailor, you are a liar.
wait quiet
say Tailor, nobody believes you.
wait quiet
cue outside
wait end";

#[test]
fn a_run_of_several_people_is_assessed_by_role_explained_and_tried_again() {
    let sandbox = Sandbox::new();
    sandbox.write("hall/scenario.toml", HALL.replace("time > 400", "time > 80"));
    sandbox.write("hall/objectives.toml", OBJECTIVES);
    sandbox.succeed(&format!("play hall - --seed 1 --venue headless --record {LIBRARY}/hall.mcap"), SCRIPT);
    let recording = Recording::open(&sandbox.path(&format!("{LIBRARY}/hall.mcap"))).unwrap();
    let dressing = |ms| recording.snapshot_at(Time::from_millis(ms)).dressing;
    assert!(dressing(1000).highlighted == ["jug"] && dressing(1000).screens[0].words.contains("Scores"));
    assert!((0..80_000).step_by(100).any(|ms| dressing(ms).darkness == 1.0));

    let room = start(&sandbox, "hall");
    let (run, debrief) = (read(&room, "/run", "recording=hall"), read(&room, "/debrief", "recording=hall"));
    assert_eq!([&debrief["run"]["verdict"], &debrief["run"]["met"]], [&json!("passed"), &json!(2)]);
    let baker = &find(items(&debrief["seats"]), &json!({"who": "baker"}))["assessment"];
    find(items(&baker["objectives"]), &json!({"id": "seat-1/friend", "figure": 0.0}));
    let change = json!({"recording": "hall", "objective": "seat-1/friend", "outcome": "missed", "note": "Rude"});
    assert_eq!(room.post("recordings/override", &change).1["seats"][0]["assessment"]["verdict"], "not-passed");

    let events = items(&run["events"]);
    for (pattern, words) in [
        (json!({"type": "score"}), "It will rain."),
        (json!({"type": "placed"}), "Put the pepper west of the salt."),
        (json!({"type": "alliance", "formed": false}), "Tailor, "),
    ] {
        let why = read(&room, "/why", &format!("recording=hall&event={}", find(events, &pattern)["n"]));
        let line = find(events, &json!({"n": why["prompted_by"]}));
        assert!(line["text"].as_str().unwrap().starts_with(words), "{pattern}: {line}");
    }
    let report = fetch(&room, "/export", "recording=hall&format=report&stills=false").1.to_lowercase();
    for words in ["a person, as baker", "had 1 point", "put the pepper", "allies no more"] {
        assert!(report.contains(words), "{words}");
    }
    room.send(&json!({"command": "retry", "recording": "hall", "t": 75}));
    room.wait_for_state(&json!({"phase": "paused"}));
    find(&room.events(), &json!({"type": "placed"}));
}
