//! A recording that cannot be written, one that would diverge, and a program that ends in the middle of a video.

use std::process::Command;

use protocol::Time;
use recording::{Damage, Header, Opening, Recording, Sound, UtteranceSound, Writer};
use serde_json::json;

use super::{LIBRARY, read, start};
use crate::support::{Running, Sandbox, finish, repository, wait_for};

const CARDS: &str = include_str!("../data/two-cards.toml");

/// As if an older engine had made it, with another seed. The trainee hums from 2 to 4 s.
fn shelve_old_run(sandbox: &Sandbox) {
    sandbox.succeed("play peacekeeping - --record old.mcap", "wait 5\nsay Secure the area.\nwait 15");
    let old = Recording::open(&sandbox.path("old.mcap")).unwrap();
    let opening = Opening {
        header: Header { seed: 99, ..old.header().clone() },
        scenario_files: old.scenario_files().into(),
        venue_file: old.venue_file().clone(),
        stage: old.stage().clone(),
    };
    let path = sandbox.path(&format!("{LIBRARY}/old.mcap"));
    let mut writer = Writer::create_from(&path, &opening, &old, old.duration()).unwrap();
    let samples = (0..32_000).map(|n| 0.2 * (n as f32 * std::f32::consts::TAU * 750.0 / 16_000.0).sin()).collect();
    let sound = Sound { sample_rate_hz: 16_000, samples };
    writer.utterance(UtteranceSound { who: old.header().trainee.clone(), started: Time::from_secs(2), sound }).unwrap();
    writer.finish().unwrap();
}

/// No file of the program's may grow beyond the size of the old run. Unlike a full disk, that never mends.
fn start_with_little_room(sandbox: &Sandbox) -> Running {
    let room_kib = std::fs::metadata(sandbox.path("old.mcap")).unwrap().len() / 1024;
    let limited = ["bash", "-c", &format!("trap '' XFSZ; ulimit -f {room_kib}; exec \"$@\""), "bash"];
    let arguments = "run --venue headless --seed 1 --speed 8 --stay --record run.mcap";
    Running::start(sandbox, &mut sandbox.command_under(&limited, arguments))
}

#[test]
fn a_browser_plays_the_trainee_s_voice_and_tells_of_divergence_and_of_a_failed_recording() {
    let sandbox = Sandbox::new();
    shelve_old_run(&sandbox);
    let room = start_with_little_room(&sandbox);
    let mut browser = Command::new("node");
    browser.arg(repository("operator-ui/tests/browser/review-mishaps.mjs")).arg(&room.console_url);
    finish(browser.env("XDG_RUNTIME_DIR", sandbox.path("")), "").success();
    room.press("quit");
    room.finish().assert_fails(1, &["cannot write the recording"]);
    let cut = Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert!(cut.damage() == Some(&Damage::Cut) && cut.duration() > Time::ZERO);
}

#[test]
fn a_video_that_is_cut_short_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("cards/scenario.toml", CARDS);
    sandbox.succeed(&format!("play cards - --venue headless --record {LIBRARY}/long.mcap"), "wait 900");
    let videos = || {
        let entries = std::fs::read_dir(sandbox.path(&format!("{LIBRARY}/videos"))).unwrap();
        entries.map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>()
    };
    let begin = |from: u32, is_under_way: fn(u64) -> bool| {
        let room = start(&sandbox, "cards");
        assert_eq!(room.post("recordings/video/make", &json!({"recording": "long", "from": from})).0, 200);
        wait_for("the video to be under way", || {
            let job = &read(&room, "/video/status", "recording=long")["job"];
            (job["frames"] != 0 && is_under_way(job["frames_done"].as_u64().unwrap())).then_some(())
        });
        room
    };
    let killed = begin(0, |_| true);
    killed.process.signal("KILL");
    killed.finish();
    let abandoned = videos();

    let room = begin(880, |frames| frames > 0);
    assert!(abandoned.len() == 1 && videos().len() == 1 && videos() != abandoned, "{abandoned:?}");
    room.press("quit");
    room.finish().success();
    assert_eq!(videos(), [""; 0]);
}
