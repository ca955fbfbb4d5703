//! The benchmark of `scripts/acceptance review-beside-a-run`: what a busy second console costs the room.

use std::net::UdpSocket;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use protocol::TICK;
use serde_json::json;

use super::{LIBRARY, SCRIPT, read};
use crate::cue_speed::milliseconds_to_effect;
use crate::support::{JackRoom, Running, Sandbox, wait_for, with_own_jack_server};

const CUES: usize = 300;
const VENUE: &str =
    "name = 'a'\nmicrophone.mode = 'none'\nsound.loudspeakers = [{ azimuth-deg = 30 }, { azimuth-deg = -30 }]";
/// What a console that plays a run asks for, each over and over with no rest, and one that exports.
const WORK: [&str; 4] = [
    "monitor/frame?recording=one&t=TIME&width=640",
    "monitor/stretch?recording=one&t=TIME&seconds=2",
    "recordings/figures?recording=one&t=TIME",
    "recordings/export?recording=one&format=report",
];

struct Cost {
    /// In order of size.
    cue_ms: Vec<f64>,
    dropouts: u64,
    /// Exercise time as a share of the time that passed.
    pace: f64,
}

fn measure(run: &Running, feedback: &UdpSocket) -> Cost {
    let dropouts = || run.state()["sound"]["dropouts"].as_u64().unwrap();
    let (before, t, began) = (dropouts(), run.now(), Instant::now());
    let cue_ms = milliseconds_to_effect(run, feedback, CUES);
    Cost { cue_ms, pace: (run.now() - t) / began.elapsed().as_secs_f64(), dropouts: dropouts() - before }
}

fn download(run: &Running, route: &str, second: usize) {
    let url = run.console_url.replace("/?", &format!("/api/{}&", route.replace("TIME", &second.to_string())));
    let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    assert!(!client.get(url).call().unwrap().into_body().read_to_vec().unwrap().is_empty());
}

/// Also gives how often each piece of work was done, and the video's frames.
fn measure_while_reviewing(run: &Running, feedback: &UdpSocket) -> (Cost, [usize; 4], u64) {
    let is_over = &AtomicBool::new(false);
    let keep_asking = |route| {
        (0..).take_while(|_| !is_over.load(Ordering::Relaxed)).map(|round| download(run, route, round % 50)).count()
    };
    assert_eq!(run.post("recordings/video/make", &json!({"recording": "one", "until": 20})).0, 200);
    std::thread::scope(|scope| {
        let consoles = WORK.map(|route| scope.spawn(move || keep_asking(route)));
        let cost = measure(run, feedback);
        is_over.store(true, Ordering::Relaxed);
        let frames = read(run, "/video/status", "recording=one")["job"]["frames_done"].as_u64().unwrap();
        run.post("recordings/video/cancel", &json!({}));
        (cost, consoles.map(|console| console.join().unwrap()), frames)
    })
}

#[test]
#[ignore = "a benchmark, for a quiet machine"]
fn reviewing_and_exporting_do_not_disturb_the_room() {
    with_own_jack_server(|server| {
        let (sandbox, room, feedback) =
            (Sandbox::new(), JackRoom::start(server), UdpSocket::bind("127.0.0.1:0").unwrap());
        sandbox.succeed(&format!("play peacekeeping - --record {LIBRARY}/one.mcap"), SCRIPT);
        sandbox.write("venue.toml", VENUE);
        let mut command =
            sandbox.command(&format!("run --venue venue.toml --seed 1 --osc-to {}", feedback.local_addr().unwrap()));
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        room.join_loudspeakers();
        run.send(&json!({"command": "hold", "cue": "all"}));
        run.press("start");
        run.ask_sergeant("Sergeant, secure the area.");
        wait_for("sound in the room", || (room.listen() > JackRoom::AUDIBLE).then_some(()));

        let alone = measure(&run, &feedback);
        let (beside, [pictures, sounds, maps, reports], frames) = measure_while_reviewing(&run, &feedback);
        println!(
            "Beside {CUES} cues: {pictures} pictures, {sounds} stretches of sound, {maps} maps, {reports} reports and {frames} frames of video\n"
        );
        println!("| | alone | beside a review | ratio |\n|---|---|---|---|");
        for (name, index) in [("median", CUES / 2), ("99th percentile", CUES * 99 / 100), ("longest", CUES - 1)] {
            let (alone, beside) = (alone.cue_ms[index], beside.cue_ms[index]);
            println!("| cue's delay, {name} | {alone:.1} ms | {beside:.1} ms | {:.2} |", beside / alone);
        }
        println!(
            "| exercise time per second | {:.3} s | {:.3} s | {:.2} |",
            alone.pace,
            beside.pace,
            beside.pace / alone.pace
        );
        println!("| dropouts | {} | {} | |", alone.dropouts, beside.dropouts);
        assert!(beside.cue_ms[CUES * 99 / 100] <= 2.0 * TICK.millis() as f64);
        assert!(beside.pace > 0.99 * alone.pace && beside.dropouts <= alone.dropouts);
    });
}
