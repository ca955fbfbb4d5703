//! Show control, with liblo's tools at the other end.

use std::fs::File;
use std::net::UdpSocket;
use std::process::Command;

use serde_json::json;

use crate::support::{Running, Sandbox, Started, finish, wait_for};

/// `oscdump`, listening on a port of its own.
struct Equipment<'a> {
    sandbox: &'a Sandbox,
    port: u16,
    _process: Started,
}

impl<'a> Equipment<'a> {
    fn start(sandbox: &'a Sandbox) -> Self {
        let port = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let log = File::create(sandbox.path(&format!("{port}.txt"))).unwrap();
        let process = Command::new("oscdump").args(["-L", &port.to_string()]).stdout(log).spawn().unwrap();
        let equipment = Self { sandbox, port, _process: Started(process) };
        wait_for("oscdump to listen", || {
            finish(Command::new("oscsend").args(["127.0.0.1", &port.to_string(), "/ping"]), "").success();
            equipment.log().contains("/ping").then_some(())
        });
        equipment
    }

    fn log(&self) -> String {
        self.sandbox.read(&format!("{}.txt", self.port))
    }

    #[track_caller]
    fn wait_for(&self, words: &str, times: usize) {
        wait_for(words, || (self.log().matches(words).count() >= times).then_some(()));
    }
}

#[test]
fn liblo_drives_a_run_and_gets_its_feedback() {
    let sandbox = Sandbox::new();
    let (desk, shaker) = (Equipment::start(&sandbox), Equipment::start(&sandbox));
    let arguments = format!("run --venue headless --speed 5 --stay --osc-to {}", shaker.port);
    let run = Running::start(&sandbox, &mut sandbox.command(&arguments));
    run.send_osc(&format!("/cyclorama/subscribe i {}", desk.port));
    desk.wait_for(r#"/cyclorama/state/phase s "ready""#, 1);

    run.send_osc("/cyclorama/hold/eagle-* f 1");
    desk.wait_for("/cyclorama/state/cue/eagle-1-6-under-fire/held i 1", 1);
    desk.wait_for("/cyclorama/state/cue/eagle-1-6-calls/held i 1", 1);
    run.send_osc("/cyclorama/cue/explosion");
    desk.wait_for("the exercise has not started", 1);

    // Messages with one time tag go as a bundle.
    sandbox.write(
        "bundle.txt",
        "00000000.00000001 /cyclorama/start i 1\n00000000.00000001 /cyclorama/cue/explosion i 1\n",
    );
    let address = ["127.0.0.1".into(), run.osc.port().to_string()];
    finish(Command::new("oscsendfile").args(address).arg(sandbox.path("bundle.txt")), "").success();
    desk.wait_for(r#"/cyclorama/event/cue ss "explosion" "instructor""#, 1);
    let show = run.wait_for_event(0, &json!({"type": "show"}));
    shaker.wait_for(show["address"].as_str().unwrap(), 1);

    run.send_osc("/cyclorama/schedule/base-asks-status i 1");
    desk.wait_for(r#"/cyclorama/event/speech ss "base""#, 1);
    run.send_osc("/cyclorama/rate f 4");
    run.wait_for_event(0, &json!({"type": "mark", "rating": 4}));
    run.send_osc("/cyclorama/panic");
    shaker.wait_for("/cyclorama/state/emergency-stop i 1", 1);
    run.send_osc(&format!("/cyclorama/state i {}", desk.port));
    desk.wait_for(r#"/cyclorama/state/phase s "paused""#, 2);

    run.send_osc("/cyclorama/reset");
    desk.wait_for(r#"/cyclorama/state/phase s "ready""#, 2);
    run.send_osc("/cyclorama/quit");
    run.finish().success();
}

#[test]
fn a_fault_in_a_venue_s_network_is_named() {
    let sandbox = Sandbox::new();
    let headless = std::fs::read_to_string(crate::support::repository("venue-config/headless.toml")).unwrap();
    for (line, cause) in [
        ("osc-senders = ['desk']", "neither an IP address"),
        ("osc-targets = ['127.0.0.1']", "and a port"),
        ("certificate = 'room.pem'", "go together"),
        ("certificate = 'room.pem'\nkey = 'room.key'", "room.pem"),
    ] {
        sandbox.write("room.toml", format!("{headless}\n[network]\n{line}"));
        sandbox.run("run --venue room.toml --console 0 --osc 0", "").assert_fails(1, &[cause]);
    }
}
