mod access;
mod client;
mod malformed;
mod seats;
mod show_control;

use std::net::UdpSocket;
use std::ops::Range;
use std::time::Duration;

use client::{get, post, read_until, request, socket};
use cyclorama_remote::{CueState, Mode, Options, PageFile, Remote, State};
use protocol::{Command, Event, EventKind, Phase, Source, Time};
use serde_json::{Value, json};

fn options() -> Options {
    let any = "127.0.0.1:0".parse().unwrap();
    Options {
        console: any,
        osc: Some(any),
        page: vec![PageFile { name: "index.html", bytes: b"<p>Hello" }],
        routes: Vec::new(),
        access: Default::default(),
        osc_targets: Vec::new(),
    }
}

fn state(phase: Phase) -> State {
    let cues = ["rain", "hail"].map(|id| CueState { id: id.into(), ..CueState::default() }).to_vec();
    State { phase, t: Time::from_millis(1500), cues, ..State::default() }
}

fn start(phase: Phase) -> Remote {
    Remote::start(options(), &state(phase)).unwrap()
}

fn events(numbers: Range<u64>, bytes_each: usize) -> Vec<Event> {
    let kind = EventKind::Interrupted { who: "foreman".into(), said: "a".repeat(bytes_each) };
    numbers.map(|n| Event { n, t: Time::from_secs(n), kind: kind.clone() }).collect()
}

#[test]
fn every_route_but_the_page_needs_the_token() {
    let remote = start(Phase::Running);
    assert_eq!(request(&remote, "GET /", None, ""), (200, "<p>Hello".into()));
    assert_eq!(request(&remote, "GET /other.js", None, "").0, 404);
    let other = start(Phase::Running);
    for line in ["GET /api/state", "GET /api/events", "GET /api/live", "POST /api/commands", "GET /api/other"] {
        for token in [None, Some(""), Some(&remote.token()[1..]), Some(&other.token())] {
            assert_eq!(request(&remote, line, token, r#"{"command": "stop"}"#).0, 401, "{line}");
            assert_eq!(request(&remote, &format!("{line}?token={}", token.unwrap_or("")), None, "").0, 401);
        }
    }
    assert_eq!(remote.poll(), None);
    let url = remote.console_url();
    assert_eq!(request(&remote, &format!("GET /api/state?{}", url.split_once('?').unwrap().1), None, "").0, 200);
}

#[test]
fn state_and_events_are_served() {
    let remote = start(Phase::Ready);
    remote.publish_state(&state(Phase::Paused));
    remote.publish_events(&events(0..3, 1));
    let served = get(&remote, "/api/state");
    assert_eq!((&served["phase"], &served["t"]), (&json!("paused"), &json!(1.5)));
    assert_eq!(get(&remote, "/api/events"), json!(events(0..3, 1)));
    assert_eq!(get(&remote, "/api/events?since=2"), json!(events(2..3, 1)));
    assert_eq!(get(&remote, "/api/events?since=99"), json!([]));
    assert_eq!(request(&remote, "GET /api/events?since=-1", Some(&remote.token()), "").0, 400);
}

#[test]
fn commands_arrive_in_order() {
    let remote = start(Phase::Ready);
    let commands = [
        Command::Hold { cue: "all".into() },
        Command::Start,
        Command::Cue { cue: "rain".into() },
        Command::Say { text: "<b>Hello</b>".into(), effort: protocol::Effort::Shout },
        Command::Panic,
        Command::Talk { down: false },
        Command::Stop,
    ];
    for command in &commands {
        assert_eq!(post(&remote, &json!(command).to_string()).0, 200, "{command:?}");
    }
    assert_eq!(std::iter::from_fn(|| remote.poll()).collect::<Vec<_>>(), commands.map(|it| (Source::Console, it)));
}

#[test]
fn a_refusal_names_its_cause() {
    let remote = start(Phase::Ready);
    let running = state(Phase::Running);
    let review = State { mode: Mode::Review, duration: Some(Time::from_secs(9)), ..state(Phase::Ended) };
    let say = |text: &str| json!({"command": "say", "text": text});
    let rain = json!({"command": "cue", "cue": "rain"});
    for (state, command, status, cause) in [
        (&running, json!({"command": "cue", "cue": "snow"}), 400, "the cues are rain, hail"),
        (&running, json!({"command": "hold", "cue": "snow"}), 400, "the cues are rain, hail"),
        (&running, json!({"command": "cue"}), 400, "missing field `cue`"),
        (&running, json!({"command": "dance"}), 400, "unknown variant `dance`"),
        (&running, json!({"command": "say", "text": "Go", "effort": "bellow"}), 400, "unknown variant `bellow`"),
        (&running, say(" "), 400, "empty"),
        (&running, say("\u{1b}[2J"), 400, "control character"),
        (&running, say(&"é".repeat(501)), 400, "the limit is 500"),
        (&running, say(&"a".repeat(17_000)), 413, "16384 bytes"),
        (&running, json!({"command": "talk", "down": true}), 409, "no microphone"),
        (&running, json!({"command": "seek", "t": 1}), 409, "only a review"),
        (&state(Phase::Ready), rain.clone(), 409, "has not started"),
        (&state(Phase::Paused), say("Hello"), 409, "is paused"),
        (&state(Phase::Ended), json!({"command": "start"}), 409, "has ended"),
        (&review, rain, 409, "this is a review"),
        (&review, json!({"command": "seek", "t": 10}), 400, "ends at 9 s"),
    ] {
        remote.publish_state(state);
        let answer = post(&remote, &command.to_string());
        assert!(answer.0 == status && answer.1.contains(cause), "{cause}: {answer:?}");
    }
    assert_eq!(remote.poll(), None);
    assert_eq!(post(&remote, r#"{"command": "seek", "t": 9}"#).0, 200);
    assert_eq!(post(&remote, r#"{"command": "start"}"#).0, 200);
}

#[test]
fn a_socket_catches_up_follows_and_hears_the_end() {
    let remote = start(Phase::Running);
    remote.publish_events(&events(0..1200, 1));
    let mut socket = socket(&remote, 2);
    let mut numbers = read_until(&mut socket, |_| true);
    remote.publish_events(&events(1200..1203, 1));
    remote.publish_state(&state(Phase::Ended));
    drop(remote);
    let has_last = |update: &Value| update["events"].as_array().unwrap().iter().any(|event| event["n"] == 1202);
    let ended = std::cell::Cell::new((false, false));
    numbers.extend(read_until(&mut socket, |update| {
        ended.set((ended.get().0 || has_last(update), update["state"]["phase"] == "ended"));
        ended.get() == (true, true)
    }));
    assert_eq!(numbers, (2..1203).collect::<Vec<_>>());
}

#[test]
fn a_command_that_is_sent_twice_with_one_key_acts_once() {
    let remote = start(Phase::Running);
    let cue = |key: &str, cue: &str| post(&remote, &json!({"command": "cue", "cue": cue, "key": key}).to_string()).0;
    assert_eq!([cue("a", "rain"), cue("a", "rain"), cue("b", "rain"), cue("a", "hail")], [200, 200, 200, 400]);
    // A refusal is not remembered, so a mended command may keep its key.
    assert_eq!([cue("c", "snow"), cue("c", "hail")], [400, 200]);
    assert_eq!(std::iter::from_fn(|| remote.poll()).count(), 3);
    remote.publish_state(&state(Phase::Ended));
    assert_eq!((cue("a", "rain"), remote.poll()), (200, None));
}

#[test]
fn a_console_that_returns_to_another_run_starts_from_its_first_event() {
    let remote = start(Phase::Running);
    remote.publish_events(&events(0..5, 1));
    let mut open = socket(&remote, 0);
    read_until(&mut open, |_| true);
    remote.begin_run(&State { run: 7, ..state(Phase::Paused) }, Default::default(), &events(0..2, 1));
    assert_eq!(read_until(&mut open, |update| update["state"]["run"] == 7), [0, 1]);
    assert_eq!(get(&remote, "/api/events?since=5&run=0"), json!(events(0..2, 1)));
    assert_eq!(get(&remote, "/api/events?since=1&run=7"), json!(events(1..2, 1)));
}

#[test]
fn the_description_lists_routes_that_exist_and_types_that_resolve() {
    let remote = start(Phase::Running);
    let description = get(&remote, "/api/openapi.json");
    for (path, methods) in description["paths"].as_object().unwrap().iter().filter(|(path, _)| !path.ends_with("renew"))
    {
        let line = format!("{} {path}", methods.as_object().unwrap().keys().next().unwrap().to_uppercase());
        let (status, body) = request(&remote, &line, Some(&remote.token()), "");
        assert!(status != 404 && (status != 405 || path == "/api/live"), "{line}: {status} {body}");
    }
    let text = description.to_string();
    let names: Vec<&str> = text.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(names.len() > 40);
    assert_eq!(names.iter().find(|name| description.pointer(name).is_none()), None);
}

#[test]
fn a_stalled_client_holds_nobody_back() {
    let remote = start(Phase::Running);
    let _stalled = socket(&remote, 0);
    let mut lively = socket(&remote, 0);
    // Far more than the system buffers for one connection.
    for batch in 0..8 {
        remote.publish_events(&events(batch * 20..batch * 20 + 20, 100_000));
        assert_eq!(read_until(&mut lively, |update| update["events"] != json!([])).len(), 20);
    }
    assert_eq!(post(&remote, r#"{"command": "panic"}"#).0, 200);
}

#[test]
fn osc_arrives_over_udp_after_rubbish() {
    let remote = start(Phase::Running);
    let sender = UdpSocket::bind("127.0.0.1:0").unwrap();
    for packet in [&b"rubbish"[..], b"", b"/cyclorama/cue/rain\0,\0\0\0"] {
        sender.send_to(packet, remote.osc_address().unwrap()).unwrap();
    }
    let command = (0..6000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(10));
        remote.poll()
    });
    assert_eq!(command, Some((Source::Osc, Command::Cue { cue: "rain".into() })));
}

#[test]
fn a_taken_port_is_named() {
    let first = start(Phase::Ready);
    for (options, what) in [
        (Options { console: first.console_address(), ..options() }, format!("on {}", first.console_address())),
        (Options { osc: first.osc_address(), ..options() }, "OSC cannot listen".into()),
    ] {
        let message = Remote::start(options, &State::default()).err().unwrap().to_string();
        assert!(message.contains(&what) && message.contains("another program has that port"), "{message}");
    }
}
