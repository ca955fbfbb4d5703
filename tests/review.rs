//! The library and the review page, beside a room that is running.

mod beside_a_run;
mod mishaps;
mod several;
mod venue;

use std::process::Command;

use recording::{Damage, Recording};
use serde_json::{Value, json};

use crate::support::{Running, Sandbox, find, finish, fits, repository};

const LIBRARY: &str = "data/cyclorama/recordings";
/// The first order is lost under the helicopter, and the second sends a squad away.
const SCRIPT: &str = "hold all
look medic
wait 2
cue helicopter-flyover
wait 7
say Sergeant, secure the area.
wait 30
say Sergeant, send fourth squad to recon the route.
wait 20";

fn start(sandbox: &Sandbox, options: &str) -> Running {
    Running::start(sandbox, &mut sandbox.command(&format!("run --venue headless --seed 1 {options}")))
}

/// A room whose library holds copies of one scripted run.
fn room_with(sandbox: &Sandbox, names: &[&str]) -> Running {
    sandbox.succeed("play peacekeeping - --record played.mcap", SCRIPT);
    let bytes = std::fs::read(sandbox.path("played.mcap")).unwrap();
    names.iter().for_each(|name| sandbox.write(&format!("{LIBRARY}/{name}.mcap"), &bytes));
    start(sandbox, "--start")
}

/// Gives the status and the body, of a refusal too.
fn fetch(room: &Running, route: &str, query: &str) -> (u16, String) {
    let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
    let url = room.console_url.replace("/?", &format!("/api/recordings{route}?{query}&"));
    let mut response = client.get(url).call().unwrap();
    (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
}

#[track_caller]
fn read(room: &Running, route: &str, query: &str) -> Value {
    let (status, body) = fetch(room, route, query);
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

fn listed(room: &Running, query: &str) -> Vec<String> {
    let whole = || Some(read(room, "", query)).filter(|listing| listing["unread"] == 0);
    let listing = crate::support::wait_for("the library to be read", whole);
    let mut names: Vec<String> =
        items(&listing["runs"]).iter().map(|run| run["recording"].as_str().unwrap().into()).collect();
    names.sort();
    names
}

fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

#[test]
fn a_bad_run_is_reviewed_asked_about_tried_again_and_compared() {
    let sandbox = Sandbox::new();
    let room = start(&sandbox, "--speed 8 --stay");
    let mut browser = Command::new("node");
    browser.arg(repository("operator-ui/tests/browser/review.mjs")).arg(&room.console_url);
    finish(browser.env("XDG_RUNTIME_DIR", sandbox.path("")), "").success();
    room.press("quit");
    room.finish().success();
}

#[test]
fn runs_are_searched_reassigned_and_deleted_while_another_is_recorded() {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{LIBRARY}/torn.mcap"), "not one");
    let room = room_with(&sandbox, &["one", "two"]);
    room.wait_until_time(1.0);
    assert_eq!(listed(&room, ""), ["one", "two"]);
    assert!(read(&room, "", "")["unreadable"]["torn"].as_str().unwrap().ends_with("is not a Cyclorama recording"));

    let person = json!({"id": "7", "name": "Trainee One", "class": "Spring"});
    assert_eq!(room.post("recordings/reassign", &json!({"recording": "two", "person": person})).0, 200);
    for query in ["search=trainee+PEACE", "trainee=7", "class=Spring&since=2000-01-01&scenario=peacekeeping"] {
        assert_eq!(listed(&room, query), ["two"], "{query}");
    }
    let started = read(&room, "/debrief", "recording=one")["run"]["started"].as_str().unwrap().to_owned();
    assert_eq!(listed(&room, &format!("since={0}&until={0}", &started[..10])), ["one", "two"]);
    for query in ["search=trainee+zebra", "until=2000-01-01", "verdict=passed", "ending=praised", "scenario=other"] {
        assert_eq!(listed(&room, query), [""; 0], "{query}");
    }
    assert_eq!(fetch(&room, "", "since=yesterday").0, 400);
    assert_eq!(read(&room, "/progress", "trainee=7")[0]["runs"][0]["recording"], "two");
    assert_eq!(read(&room, "/class", "class=Spring")[0]["rows"][0]["person"], person);
    assert!(fetch(&room, "/class/export", "class=Spring&format=csv").1.contains("Trainee One"));

    let delete = |name: &str| room.post("recordings/delete", &json!({"recording": name})).0;
    let live = std::path::PathBuf::from(room.state()["recording"].as_str().unwrap());
    assert_eq!(delete(live.file_stem().unwrap().to_str().unwrap()), 409);
    assert_eq!([delete("../../../played"), delete(sandbox.path("played").to_str().unwrap()), delete("")], [404; 3]);
    assert_eq!([delete("two"), delete("two")], [200, 404]);
    sandbox.write(&format!("{LIBRARY}/two.mcap"), "a namesake");
    assert_eq!(delete("two"), 200);
    assert_eq!(listed(&room, ""), ["one"]);
    assert!(Recording::open(&sandbox.path(&format!("{LIBRARY}/trash/two.mcap"))).is_ok());
    assert!(sandbox.read(&format!("{LIBRARY}/trash/two.notes.json")).contains("Trainee One"));
    assert!(!sandbox.read(&format!("{LIBRARY}/.summaries.json")).contains("Trainee One"));
    assert_eq!(room.state()["phase"], "running");
}

#[test]
fn a_run_tells_why_what_was_unheard_where_the_trainee_looked_and_takes_overrides() {
    let sandbox = Sandbox::new();
    let room = room_with(&sandbox, &["one"]);
    let run = read(&room, "/run", "recording=one");
    let event = |pattern| find(items(&run["events"]), &pattern);
    let why = |event: &Value| read(&room, "/why", &format!("recording=one&event={}", event["n"]));

    let lost = event(json!({"type": "speech", "text": "Sergeant, secure the area."}));
    let order = event(json!({"type": "speech", "text": "Sergeant, send fourth squad to recon the route."}));
    let anger = why(event(json!({"type": "emotion", "who": "mother", "emotion": "anger"})));
    assert!(fits(&anger, &json!({"who": "mother", "prompted_by": order["n"]})), "{anger}");
    assert!(items(&anger["reasons"]).len() > 1 && !items(&anger["mind"]["beliefs"]).is_empty(), "{anger}");
    find(items(&anger["mind"]["feelings"]), &json!({"emotion": "anger"}));
    let mut lines = items(&run["events"]).iter().filter(|it| fits(it, &json!({"type": "speech", "who": "sergeant"})));
    assert!(items(&why(lines.next_back().unwrap())["unheard"]).contains(&lost["n"]));
    assert_eq!(fetch(&room, "/why", "recording=one&event=99999").0, 404);

    let senses = read(&room, "/senses", "recording=one");
    let noise_db = |t: f64| senses["noise_db"][(t / senses["noise_step"].as_f64().unwrap()) as usize].as_u64().unwrap();
    assert!(noise_db(10.0) > noise_db(1.0) + 20, "{senses}");
    find(items(&senses["looks"]), &json!({"target": "medic"}));
    let figures = read(&room, "/figures", &format!("recording=one&t={}", order["t"].as_f64().unwrap() + 1.0));
    find(items(&figures), &json!({"id": "lieutenant", "kind": "trainee", "speaking": true}));
    find(items(&read(&room, "/figures", "recording=one&t=999")), &json!({"id": "squad-4/2", "task": "recon-route"}));

    let overrule = |objective: &str, note: &str| {
        let change = json!({"recording": "one", "objective": objective, "outcome": "met", "note": note});
        room.post("recordings/override", &change)
    };
    assert_eq!([overrule("area-secured", " ").0, overrule("no-such", "Why").0], [400, 404]);
    let met = read(&room, "", "")["runs"][0]["met"].as_u64().unwrap();
    let (_, debrief) = overrule("area-secured", "The order was given.");
    find(items(&debrief["assessment"]["objectives"]), &json!({"id": "area-secured", "outcome": "met"}));
    assert_eq!(read(&room, "", "")["runs"][0]["met"], met + 1);
    assert!(fetch(&room, "/export", "recording=one&format=report&stills=false").1.contains("The order was given."));
    assert_eq!(room.post("recordings/note", &json!({"recording": "one", "t": 999, "text": "Late"})).0, 400);
}

#[test]
fn after_a_kill_the_recording_opens_up_to_the_last_second() {
    let sandbox = Sandbox::new();
    let room = start(&sandbox, "--start --record run.mcap");
    room.ask_sergeant("Sergeant, what happened?");
    let (events, t) = (room.events(), room.now());
    room.wait_until_time(t + 1.0);
    room.process.signal("KILL");
    assert_eq!(room.finish().status, None);

    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert_eq!(recording.damage(), Some(&Damage::Cut));
    assert!(recording.duration().seconds() >= t);
    let events: Vec<protocol::Event> = serde_json::from_value(events.into()).unwrap();
    assert!(recording.events().starts_with(&events));
    assert!(!recording::is_being_written(&sandbox.path("run.mcap")));
}
