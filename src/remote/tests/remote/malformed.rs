//! Whatever arrives, the server answers the next sound request.

use std::io::{Read, Write};
use std::net::Shutdown;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use protocol::Phase;
use rosc::{OscBundle, OscMessage, OscPacket, OscType};
use serde_json::{Value, json};

use crate::client::{connect, get, post};
use crate::show_control::Desk;
use crate::start;

const VERBS: [&str; 19] = [
    "cue", "hold", "schedule", "say", "place", "set", "temper", "speak", "choose", "approve", "rate", "seek", "view",
    "head", "fader", "command", "add", "remove", "unseat",
];

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..Config::default() })
}

/// Bytes are overwritten, and the end may be cut off.
fn damaged(whole: impl Strategy<Value = Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let blows = prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..4);
    (whole, blows, prop::option::weighted(0.2, any::<prop::sample::Index>())).prop_map(|(mut bytes, blows, cut)| {
        blows.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes.truncate(cut.map_or(bytes.len(), |at| at.index(bytes.len())));
        bytes
    })
}

fn osc_packet() -> impl Strategy<Value = Vec<u8>> {
    let argument = prop_oneof![
        any::<i32>().prop_map(OscType::Int),
        any::<i64>().prop_map(OscType::Long),
        prop::num::f32::ANY.prop_map(OscType::Float),
        prop::num::f64::ANY.prop_map(OscType::Double),
        "rain|sound|free|\\PC{0,12}".prop_map(OscType::String),
        prop::collection::vec(any::<u8>(), 0..9).prop_map(OscType::Blob),
        Just(OscType::Nil),
    ];
    let address = (select(&VERBS[..]), r"(/rain)?[/*?!,a-z0-9{}\[\]é-]{0,12}|")
        .prop_map(|(verb, rest)| format!("/cyclorama/{verb}{rest}"));
    (address, prop::collection::vec(argument, 0..6), 0..3).prop_map(|(addr, args, depth)| {
        let bundled = |inner, _| OscPacket::Bundle(OscBundle { timetag: (0, 1).into(), content: vec![inner] });
        rosc::encoder::encode(&(0..depth).fold(OscPacket::Message(OscMessage { addr, args }), bundled)).unwrap()
    })
}

fn command() -> impl Strategy<Value = String> {
    let names =
        ["cue", "after", "text", "kind", "x", "z", "who", "line", "acts", "rating", "t", "from", "key", "value"];
    let value = prop_oneof![
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        "rain|sound|free|.{0,12}".prop_map(Value::from),
        select(vec![json!(null), json!([]), json!([{"act": 1}]), json!({"a": [[]]})]),
    ];
    (select(&VERBS[..]), prop::collection::vec((select(names.to_vec()), value), 0..6)).prop_map(|(verb, fields)| {
        let mut command = json!({"command": verb});
        fields.into_iter().for_each(|(name, value)| command[name] = value);
        command.to_string()
    })
}

#[test]
fn malformed_osc_crashes_nothing() {
    let (remote, desk) = (start(Phase::Running), Desk::new());
    let outcome = runner(1500).run(&damaged(osc_packet()), |packet| {
        desk.0.send_to(&packet, remote.osc_address().unwrap()).unwrap();
        desk.send(&remote, "/cyclorama/state", &[]);
        desk.read_until("/cyclorama/state/wizard");
        while remote.poll().is_some() {}
        Ok(())
    });
    assert_eq!(outcome, Ok(()));
}

#[test]
fn a_malformed_command_is_taken_or_refused_with_its_cause() {
    let remote = start(Phase::Running);
    let outcome = runner(600).run(&command(), |command| {
        let (status, body) = post(&remote, &command);
        let answer: Value = serde_json::from_str(&body).unwrap();
        prop_assert!(status == 200 || ((400..500).contains(&status) && answer["error"].is_string()), "{status} {body}");
        while remote.poll().is_some() {}
        Ok(())
    });
    assert_eq!(outcome, Ok(()));
}

#[test]
fn malformed_http_crashes_nothing() {
    let remote = start(Phase::Running);
    let token = remote.token();
    let lines = ["POST /api/commands", "GET /api/events", "GET /api/live", "GET /", "PUT /api/state", "GET /../%00"];
    let request = (select(lines.to_vec()), "(since|run)=[-0-9a-z%]{0,24}", command(), -2..2_isize).prop_map(
        move |(line, query, body, error)| {
            let length = body.len().saturating_add_signed(error);
            format!("{line}?token={token}&{query} HTTP/1.1\r\nHost: a\r\nContent-Length: {length}\r\n\r\n{body}")
                .into_bytes()
        },
    );
    let outcome = runner(400).run(&damaged(request), |bytes| {
        let (mut stream, mut answer) = (connect(&remote), Vec::new());
        // The server may close first.
        stream.write_all(&bytes).and_then(|()| stream.shutdown(Shutdown::Write)).ok();
        stream.read_to_end(&mut answer).ok();
        prop_assert!(answer.get(9) != Some(&b'5'), "{}", String::from_utf8_lossy(&answer));
        prop_assert_eq!(&get(&remote, "/api/state")["phase"], "running");
        while remote.poll().is_some() {}
        Ok(())
    });
    assert_eq!(outcome, Ok(()));
}
