//! A full disk, ports that are taken, a clock that jumps, a suspend, and the signals that ask for an end.

use std::io::Write;
use std::net::{TcpListener, UdpSocket};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Running, Sandbox, find, finish};

const RUN: &str = "run --venue headless --start --stay";
const OWN_MOUNTS: [&str; 4] = ["unshare", "--user", "--map-root-user", "--mount"];

#[test]
fn on_a_full_disk_recordings_wait_in_memory_until_there_is_room() {
    let (sandbox, library) = (Sandbox::new(), "data/cyclorama/recordings");
    std::fs::create_dir_all(sandbox.path(library)).unwrap();
    let script = format!("mount -t tmpfs -o size=8m disk {library} && exec \"$@\"");
    let on_a_small_disk = [&OWN_MOUNTS[..], &["sh", "-c", &script, "sh"]].concat();
    if finish(&mut sandbox.command_under(&on_a_small_disk, "--help"), "").status != Some(0) {
        // Written directly, since the harness hides what a test that passes prints.
        return writeln!(std::io::stderr(), "skipped: this user may not mount a small disk of their own").unwrap();
    }
    let run = Running::start(&sandbox, &mut sandbox.command_under(&on_a_small_disk, &format!("{RUN} --speed 5")));
    let as_it_sees = |path: &Path| PathBuf::from(format!("/proc/{}/root{}", run.process.0.id(), path.display()));
    let filler = as_it_sees(&sandbox.path(library).join("filler"));
    let fill = || {
        std::fs::write(&filler, vec![0; 8 << 20]).unwrap_err();
        run.wait_for_notice("The disk is full, so recordings wait in memory. Make room in");
    };
    let make_room = || {
        std::fs::remove_file(&filler).unwrap();
        run.wait_for_notice_to_go("The disk is full");
    };

    fill();
    run.ask_sergeant("Sergeant, what happened?");
    run.press("pause");
    make_room();
    run.press("start");
    fill();
    let first = run.stop();
    run.press("reset");
    run.press("start");
    run.ask_sergeant("Sergeant, who is hurt?");
    make_room();
    for (recording, events) in [first, run.stop()] {
        std::fs::copy(as_it_sees(Path::new(&recording)), sandbox.path("copy.mcap")).unwrap();
        sandbox.assert_whole("copy.mcap", &events);
    }
    run.press("quit");
    run.finish().success();
}

#[test]
fn a_usual_port_that_is_taken_gives_way_to_a_free_one_and_the_other_stays() {
    let (sandbox, usual) = (Sandbox::new(), ["127.0.0.1:8750", "127.0.0.1:8751"]);
    let (Ok(_console), Ok(osc)) = (TcpListener::bind(usual[0]), UdpSocket::bind(usual[1])) else {
        return writeln!(std::io::stderr(), "skipped: the usual ports are in use").unwrap();
    };
    let start = || Running::on_usual_ports(&sandbox, &mut sandbox.command(&format!("{RUN} --speed 5")));
    let run = start();
    run.wait_for_notice("Another program has port 8750, so the console is on port");
    run.wait_for_notice(&format!("Another program has port 8751, so OSC is on port {}", run.osc.port()));
    run.send_osc("/cyclorama/cue s explosion");
    run.wait_for_event(0, &json!({"type": "cue", "cue": "explosion"}));
    run.finish_with_a_whole_recording(&sandbox);

    drop(osc);
    assert_eq!(start().osc.to_string(), usual[1]);
}

#[test]
fn neither_a_clock_that_jumps_nor_a_suspend_moves_the_exercise() {
    let sandbox = Sandbox::new();
    let set_clock = |offset: &str| {
        sandbox.write("clock.new", offset);
        std::fs::rename(sandbox.path("clock.new"), sandbox.path("clock")).unwrap();
    };
    set_clock("+0");
    let library = finish(Command::new("faketime").args(["-m", "-f", "+0", "printenv", "LD_PRELOAD"]), "").success();
    let mut command = sandbox.command(RUN);
    command.env("LD_PRELOAD", library.trim()).env("FAKETIME_TIMESTAMP_FILE", sandbox.path("clock"));
    let run = Running::start(&sandbox, command.env("FAKETIME_NO_CACHE", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1"));
    let (began, t) = (Instant::now(), run.now());

    for (offset, notice) in [("+5h", "its clock jumped forward by 5 hours"), ("-67h", "clock jumped back by 3 days")] {
        set_clock(offset);
        run.wait_for_notice(notice);
        run.wait_until_time(run.now() + 0.2);
    }
    let suspend = Duration::from_secs(4);
    run.process.signal("STOP");
    std::thread::sleep(suspend);
    run.process.signal("CONT");
    run.wait_for_notice("Cyclorama stood still for");
    run.ask_sergeant("Sergeant, what happened?");
    // Up to half a second is made up at each end.
    assert!(run.now() - t < (began.elapsed() - suspend).as_secs_f64() + 1.5);
    run.finish_with_a_whole_recording(&sandbox);
}

#[test]
fn a_signal_tells_the_console_and_finishes_the_recording() {
    for signal in ["TERM", "INT", "HUP"] {
        let sandbox = Sandbox::new();
        let arguments = format!("{RUN} --speed 5 --record run.mcap");
        let run = Running::start(&sandbox, &mut sandbox.command_under(&["env", "--default-signal"], &arguments));
        run.ask_sergeant("Sergeant, what happened?");
        let mut console = run.open_socket();
        let mut next_update = || serde_json::from_str::<Value>(console.read().ok()?.to_text().ok()?).ok();
        let mut updates = Vec::from_iter(next_update());
        run.process.signal(signal);
        updates.extend(std::iter::from_fn(next_update));
        run.finish().success();

        let last = &updates.last().unwrap()["state"];
        assert!(last["phase"] == "ended" && last["notices"].to_string().contains("Cyclorama was shut down"), "{last}");
        let events: Vec<_> = updates.iter().flat_map(|update| update["events"].as_array().unwrap().clone()).collect();
        find(&events, &json!({"type": "phase", "phase": "ended"}));
        sandbox.assert_whole("run.mcap", &events);
        assert_eq!(sandbox.path("data/cyclorama/unfinished").read_dir().unwrap().count(), 0);
    }
}
