//! The benchmark of `scripts/acceptance consoles`: how soon a cue takes effect while consoles watch.

use std::net::UdpSocket;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use protocol::TICK;
use serde_json::json;

use crate::support::{Running, Sandbox};

const CUES: usize = 400;
/// Not a whole number of ticks, so that cues arrive at every point within one.
const APART: Duration = Duration::from_millis(73);
const LIVELY_CONSOLES: usize = 9;

/// From sending the command until the cue's event comes back over OSC, in order of size.
pub fn milliseconds_to_effect(run: &Running, feedback: &UdpSocket, cues: usize) -> Vec<f64> {
    let (began, mut buffer) = (Instant::now(), [0; 4096]);
    let mut one = |index: usize| {
        std::thread::sleep((began + APART * index as u32).saturating_duration_since(Instant::now()));
        let sent = Instant::now();
        run.send(&json!({"command": "cue", "cue": "vehicle-from-behind"}));
        loop {
            let length = feedback.recv(&mut buffer).unwrap();
            if buffer[..length].starts_with(b"/cyclorama/event/cue") {
                return sent.elapsed().as_secs_f64() * 1000.0;
            }
        }
    };
    let mut times: Vec<f64> = (0..cues).map(&mut one).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// Gives the times, and how many bytes each console that reads was sent.
fn measure(with_consoles: bool) -> (Vec<f64>, usize) {
    let (sandbox, feedback) = (Sandbox::new(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let arguments = format!("run --venue headless --seed 1 --osc-to {}", feedback.local_addr().unwrap());
    let run = Running::start(&sandbox, &mut sandbox.command(&arguments));
    run.send(&json!({"command": "hold", "cue": "all"}));
    run.press("start");
    run.ask_sergeant("Sergeant, secure the area.");
    let (is_over, bytes) = (AtomicBool::new(false), AtomicUsize::new(0));
    let _stalled = with_consoles.then(|| run.open_socket());
    let watch = || {
        let (mut socket, mut updates) = (run.open_socket(), 0);
        while !is_over.load(Ordering::Relaxed) {
            bytes.fetch_add(socket.read().unwrap().len(), Ordering::Relaxed);
            updates += 1;
            if updates % 6 == 0 {
                run.get("minds");
            }
        }
    };
    let times = std::thread::scope(|scope| {
        (0..LIVELY_CONSOLES).filter(|_| with_consoles).for_each(|_| drop(scope.spawn(watch)));
        let times = milliseconds_to_effect(&run, &feedback, CUES);
        is_over.store(true, Ordering::Relaxed);
        times
    });
    (times, bytes.into_inner() / LIVELY_CONSOLES)
}

#[test]
#[ignore = "a benchmark, for a quiet machine"]
fn a_cue_takes_effect_within_two_ticks_with_ten_consoles() {
    let ((alone, _), (watched, bytes)) = (measure(false), measure(true));
    println!("{CUES} cues; each console that reads was sent {:.1} MB\n", bytes as f64 / 1e6);
    println!("| | no console | ten, one stalled | ratio |\n|---|---|---|---|");
    for (name, index) in [("median", CUES / 2), ("99th percentile", CUES * 99 / 100), ("longest", CUES - 1)] {
        let (alone, watched) = (alone[index], watched[index]);
        println!("| {name} | {alone:.1} ms | {watched:.1} ms | {:.2} |", watched / alone);
    }
    assert!(watched[CUES - 1] <= 2.0 * TICK.millis() as f64);
}
