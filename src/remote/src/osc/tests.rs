use protocol::{Command, Effort, Time};
use rosc::OscType::{Bool, Double, Float, Int, Long};
use rosc::{OscBundle, OscType, encoder};

use super::*;
use crate::{CueState, State};

fn message(address: &str, args: &[OscType]) -> OscMessage {
    OscMessage { addr: address.into(), args: args.to_vec() }
}

fn bundle(content: Vec<OscPacket>) -> OscPacket {
    OscPacket::Bundle(OscBundle { timetag: (0, 1).into(), content })
}

fn hub() -> Arc<Hub> {
    Arc::new(Hub::new(State { cues: vec![CueState { id: "rain".into(), ..CueState::default() }], ..State::default() }))
}

fn take_packet(bytes: &[u8], hub: &Arc<Hub>) -> Vec<String> {
    Port::new(Arc::clone(hub), Vec::new(), Vec::new()).take_packet(bytes, "127.0.0.1:9000".parse().unwrap())
}

#[test]
fn each_address_gives_its_command() {
    for (address, args, expected) in [
        ("/cyclorama/start", vec![], Command::Start),
        ("/cyclorama/pause", vec![Float(1.0)], Command::Pause),
        ("/cyclorama/stop", vec![Bool(true)], Command::Stop),
        ("/cyclorama/panic", vec![Int(127)], Command::Panic),
        ("/panic", vec![], Command::Panic),
        ("/cyclorama/cue/rain", vec![Int(1)], Command::Cue { cue: "rain".into() }),
        ("/cyclorama/cue", vec!["rain".into()], Command::Cue { cue: "rain".into() }),
        ("/cyclorama/hold/all", vec![], Command::Hold { cue: "all".into() }),
        ("/cyclorama/release", vec!["rain".into()], Command::Release { cue: "rain".into() }),
        ("/cyclorama/say", vec!["Hello".into()], Command::Say { text: "Hello".into(), effort: Effort::Normal }),
        ("/cyclorama/talk", vec![Int(1)], Command::Talk { down: true }),
        ("/cyclorama/seek", vec![Int(0)], Command::Seek { t: Time::ZERO }),
        ("/cyclorama/schedule/rain", vec![Int(0)], Command::Schedule { cue: "rain".into(), after: Time::ZERO }),
        (
            "/cyclorama/schedule",
            vec!["rain".into(), Double(2.5)],
            Command::Schedule { cue: "rain".into(), after: Time::from_millis(2500) },
        ),
        ("/cyclorama/rate", vec![Float(4.0)], Command::Rate { rating: 4, text: String::new() }),
        ("/cyclorama/rate/5", vec![Float(1.0)], Command::Rate { rating: 5, text: String::new() }),
        ("/cyclorama/set/door.state/open", vec![], Command::Set { fact: "door.state".into(), value: "open".into() }),
        ("/cyclorama/wizard", vec![Bool(false)], Command::Wizard { on: false }),
        ("/cyclorama/view/character/cook", vec![], Command::View(protocol::View::Character { who: "cook".into() })),
        ("/cyclorama/command", vec![r#"{"command": "reset"}"#.into()], Command::Reset),
    ] {
        assert_eq!(command_of(&message(address, &args)), Ok(Some(expected)), "{address}");
    }
}

#[test]
fn a_release_does_nothing_except_on_the_talk_key() {
    for zero in [Int(0), Long(0), Float(0.0), Double(0.0), Bool(false)] {
        let args = [zero];
        for verb in ["start", "pause", "stop", "panic", "cue/rain", "cue", "hold/rain", "say"] {
            assert_eq!(command_of(&message(&format!("/cyclorama/{verb}"), &args)), Ok(None));
        }
        assert_eq!(command_of(&message("/cyclorama/talk", &args)), Ok(Some(Command::Talk { down: false })));
    }
}

#[test]
fn a_bundle_acts_in_order_and_one_bad_message_spares_the_rest() {
    let packet = |address: &str| OscPacket::Message(message(address, &[]));
    let inner = bundle(vec![packet("/cyclorama/cue/snow"), packet("/cyclorama/say"), packet("/cyclorama/cue/rain")]);
    let hub = hub();
    let problems = take_packet(&encoder::encode(&bundle(vec![packet("/cyclorama/start"), inner])).unwrap(), &hub);
    assert_eq!(
        problems,
        [
            r#""/cyclorama/cue/snow": there is no cue "snow"; the cues are rain"#,
            r#""/cyclorama/say": it takes text (a string), optionally effort (a string)"#
        ]
    );
    assert_eq!(hub.poll(), Some((Source::Osc, Command::Start)));
    assert_eq!(hub.poll(), Some((Source::Osc, Command::Cue { cue: "rain".into() })));
    assert_eq!(hub.poll(), None);
}

#[test]
fn the_deepest_bundle_that_fits_is_read_and_a_larger_one_is_refused() {
    let nested = |depth| {
        let start = OscPacket::Message(message("/cyclorama/start", &[]));
        encoder::encode(&(0..depth).fold(start, |inner, _| bundle(vec![inner]))).unwrap()
    };
    let hub = hub();
    assert!(take_packet(&nested(204), &hub)[0].contains("more than 4096 bytes"));
    assert_eq!(take_packet(&nested(203), &hub), [""; 0]);
    assert_eq!(hub.poll(), Some((Source::Osc, Command::Start)));
}

#[test]
fn a_damaged_packet_is_reported() {
    let args = ["rain".into(), OscType::Blob(vec![1, 2, 3]), Double(1.0)];
    let whole = encoder::encode(&OscPacket::Message(message("/cyclorama/cue", &args))).unwrap();
    let hub = hub();
    for index in 0..whole.len() {
        assert_eq!(take_packet(&whole[..index], &hub).len(), 1);
        for byte in [0, b'[', b']', b'c', b't', 0x7f, 0xff] {
            let mut damaged = whole.clone();
            damaged[index] = byte;
            assert_eq!(take_packet(&damaged, &hub).len(), 1, "{:?}", rosc::decoder::decode_udp(&damaged));
        }
    }
    assert_eq!(hub.poll(), None);
}

#[test]
fn any_device_can_be_a_tracker_a_gamepad_or_a_fader() {
    use protocol::Control;
    let control = |address: &str, args: &[OscType]| match command_of(&message(address, args)) {
        Ok(Some(Command::Control(control))) => Ok(control),
        other => Err(format!("{other:?}")),
    };
    let Ok(Control::Track { head: Some(head) }) =
        control("/cyclorama/head", &[Int(1), Float(1.5), Int(0), Int(90), Int(0)])
    else {
        panic!("no head");
    };
    assert!(head.position.y == 1.5 && head.forward().distance(glam::Vec3::NEG_X) < 1e-5);
    assert_eq!(control("/cyclorama/walk", &[Int(0), Int(0)]), Ok(Control::Walk { forward: 0.0, right: 0.0 }));
    assert_eq!(control("/cyclorama/radio", &[Bool(false)]), Ok(Control::Radio { down: false }));
    assert!(control("/cyclorama/turn", &[Float(f32::NAN)]).unwrap_err().contains("degrees"));
    let fader = Command::Fader { bus: "radio".into(), gain_db: 0.0 };
    assert_eq!(command_of(&message("/cyclorama/fader/radio", &[Int(0)])), Ok(Some(fader)));
}

#[test]
fn every_command_has_an_address() {
    let schema = schemars::schema_for!(Command).to_value();
    let names =
        schema["oneOf"].as_array().unwrap().iter().map(|it| it["properties"]["command"]["const"].as_str().unwrap());
    let lacking: Vec<&str> = names.filter(|name| !commands::verbs().any(|verb| verb == *name)).collect();
    // Each of the trainee's controls has an address of its own.
    assert_eq!(lacking, ["control"]);
}

#[test]
fn a_pattern_reaches_every_address_that_it_matches() {
    let cues = ["rain", "hail", "ruin", "fog-2"].map(|id| CueState { id: id.into(), ..CueState::default() }).into();
    let state = State { cues, ..State::default() };
    let expand =
        |pattern: &str| patterns::expand(pattern, addresses(&state)).map(|all| all.join(" ").replace(PREFIX, ""));
    for (pattern, expected) in [
        ("/cyclorama/hold/*", "hold/rain hold/hail hold/ruin hold/fog-2"),
        ("/cyclorama/cue/r?in", "cue/rain cue/ruin"),
        ("/cyclorama/cue/[a-z]ai[!n]", "cue/hail"),
        ("/*/{cue,hold}/f**[0-9]", "cue/fog-2 hold/fog-2"),
        ("/cyclorama/pa*", "pause panic"),
    ] {
        assert_eq!(expand(pattern).as_deref(), Ok(expected), "{pattern}");
    }
    let many = format!("/cyclorama/{}", "{a,b}".repeat(7));
    for (pattern, cause) in
        [("/cyclorama/qui?", "no address"), ("/cyclorama/[", "malformed"), ("/{", "no }"), (&many, "64")]
    {
        assert!(expand(pattern).unwrap_err().contains(cause), "{pattern}");
    }
}

#[test]
fn only_allowed_senders_are_obeyed() {
    let packet = encoder::encode(&OscPacket::Message(message("/cyclorama/start", &[]))).unwrap();
    for (allowed, sender, is_obeyed) in [
        (&[][..], "127.0.0.1:1", true),
        (&[], "[::ffff:127.0.0.1]:1", true),
        (&[], "192.0.2.7:1", false),
        (&["192.0.2.0/24"], "192.0.2.7:1", true),
        (&["192.0.2.8", "2001:db8::/32"], "192.0.2.7:1", false),
        (&["192.0.2.8"], "127.0.0.1:1", false),
    ] {
        let mut port = Port::new(hub(), allowed.iter().map(|it| it.parse().unwrap()).collect(), Vec::new());
        let problems = port.take_packet(&packet, sender.parse().unwrap());
        assert_eq!((port.hub.poll().is_some(), problems.is_empty()), (is_obeyed, is_obeyed), "{allowed:?} {sender}");
    }
}

#[test]
fn a_pattern_of_many_stars_is_not_tried_in_every_way() {
    let (pattern, address) = (format!("/{0}/{0}/b", "*?".repeat(30)), format!("/{0}/{0}/a", "a".repeat(60)));
    assert_eq!(patterns::expand(&pattern, [address].into_iter()).unwrap_err(), "the pattern matches no address");
}

#[test]
fn a_flood_of_patterns_is_cut_off_and_the_emergency_stop_still_gets_through() {
    let hub = hub();
    let (mut port, sender) = (Port::new(Arc::clone(&hub), Vec::new(), Vec::new()), "127.0.0.1:9000".parse().unwrap());
    let mut refusals = (0..100_000).flat_map(|_| port.take_message(&message("/*/nothing", &[]), sender));
    assert!(refusals.any(|cause| cause == "up to 100 patterns are taken each second"));
    assert_eq!(port.take_message(&message("/panic", &[]), sender), [""; 0]);
    assert_eq!(hub.poll(), Some((Source::Osc, Command::Panic)));
}
