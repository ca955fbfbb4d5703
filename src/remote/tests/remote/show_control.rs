use std::net::UdpSocket;
use std::time::Duration;

use cyclorama_remote::{Options, Remote, State};
use protocol::{Event, EventKind, Phase, ShowValue, Time};
use rosc::{OscMessage, OscPacket, OscType};

use crate::{options, start, state};

pub struct Desk(pub UdpSocket);

impl Desk {
    pub fn new() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        Self(socket)
    }

    pub fn send(&self, remote: &Remote, address: &str, args: &[OscType]) {
        let packet = OscPacket::Message(OscMessage { addr: address.into(), args: args.into() });
        self.0.send_to(&rosc::encoder::encode(&packet).unwrap(), remote.osc_address().unwrap()).unwrap();
    }

    /// What arrives, up to the first message with this address.
    pub fn read_until(&self, address: &str) -> Vec<OscMessage> {
        let (mut buffer, mut messages) = ([0; 8192], Vec::<OscMessage>::new());
        while messages.last().is_none_or(|last| last.addr != address) {
            let length = self.0.recv(&mut buffer).unwrap();
            let OscPacket::Message(message) = rosc::decoder::decode_udp(&buffer[..length]).unwrap().1 else { panic!() };
            messages.push(message);
        }
        messages
    }

    fn next(&self, address: &str) -> Vec<OscType> {
        self.read_until(address).pop().unwrap().args
    }
}

#[test]
fn a_subscriber_gets_the_state_its_changes_and_refusals() {
    let (remote, desk) = (start(Phase::Ready), Desk::new());
    desk.send(&remote, "/cyclorama/subscribe", &[]);
    assert_eq!(desk.next("/cyclorama/state/phase"), ["ready".into()]);
    desk.read_until("/cyclorama/state/wizard");

    remote.publish_state(&state(Phase::Running));
    assert_eq!(desk.read_until("/cyclorama/state/phase").len(), 1, "only what has changed");
    desk.send(&remote, "/cyclorama/state/phase", &["echoed".into()]);
    desk.send(&remote, "/cyclorama/cue/snow", &[]);
    assert_eq!(desk.next("/cyclorama/error")[0], "/cyclorama/cue/snow".into());

    let other = Desk::new();
    desk.send(&remote, "/cyclorama/state", &[OscType::Float(other.0.local_addr().unwrap().port().into())]);
    assert_eq!(other.next("/cyclorama/state/phase"), ["running".into()]);
}

#[test]
fn a_cue_s_message_reaches_the_equipment_but_not_from_a_recording() {
    let fan = Desk::new();
    let options = Options { osc_targets: vec![fan.0.local_addr().unwrap()], ..options() };
    let remote = Remote::start(options, &State::default()).unwrap();
    let show = |n, speed| Event {
        n,
        t: Time::ZERO,
        kind: EventKind::Show { address: "/fan".into(), values: vec![ShowValue::Whole(speed)] },
    };
    remote.begin_run(&State { run: 1, ..State::default() }, Default::default(), &[show(0, 9)]);
    remote.publish_events(&[show(1, 3)]);
    assert_eq!(fan.next("/fan"), [OscType::Int(3)]);
}
