#![cfg(unix)]

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cyclorama_speech::{Deadlines, Error, Pass, Synthesiser, WorkerCommand};

use crate::{WORKER_ARGUMENTS, recogniser, recording, request, synthesiser, voices};

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(started.elapsed() < Duration::from_secs(600), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Says whether the process was there.
fn signal(name: &str, process_id: u32) -> bool {
    let script = format!("kill -{name} {process_id}");
    Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap().success()
}

#[test]
fn a_crash_loses_nothing_and_a_hang_loses_one_request() {
    let mut synthesiser = synthesiser();
    synthesiser.warm_up(["man-1"]).unwrap();
    assert!(signal("KILL", synthesiser.process_id().unwrap()));
    assert!(synthesiser.synthesise(&request("man-1", "One.")).is_ok());

    let hung = synthesiser.process_id().unwrap();
    assert!(signal("STOP", hung));
    let (short, long) = (Duration::from_millis(200), Duration::from_secs(300));
    for (live, text) in [(short, "Two."), (long, "Three.")] {
        synthesiser.set_deadlines(Deadlines { live, patient: long });
        synthesiser.submit(request("man-1", text)).unwrap();
    }
    assert_eq!(eventually(|| synthesiser.poll()), (request("man-1", "Two."), Err(Error::TimedOut(short))));
    assert_eq!(eventually(|| synthesiser.poll()).1.unwrap().timing.words[0].text, "Three.");
    assert!(!signal("0", hung));

    let last = synthesiser.process_id().unwrap();
    drop(synthesiser);
    eventually(|| (!signal("0", last)).then_some(()));
}

#[test]
fn a_full_queue_refuses_and_the_rest_are_answered_in_order() {
    let mut recogniser = recogniser("");
    recogniser.set_deadlines(Deadlines { live: Duration::from_secs(300), ..Deadlines::default() });
    for utterance in [Vec::new(), recording("cards/003"), Vec::new(), Vec::new()] {
        recogniser.submit(utterance, Pass::Full).unwrap();
    }
    assert_eq!(recogniser.submit(Vec::new(), Pass::Full), Err(Error::Busy));
    let has_words = [(); 4].map(|()| !eventually(|| recogniser.poll()).unwrap().text.is_empty());
    assert_eq!(has_words, [false, true, false, false]);
    assert_eq!(recogniser.poll(), None);
}

#[test]
fn a_worker_that_cannot_run_is_explained() {
    let failure = |command| Synthesiser::new(command, voices()).warm_up(["man-1"]).unwrap_err();
    let empty = tempfile::tempdir().unwrap();
    assert!(failure(WorkerCommand::new(empty.path().join("none"), ["x"])).to_string().contains("cannot start"));
    assert!(failure(WorkerCommand::new("sh", ["-c", "exit 3"])).to_string().contains("exit status: 3"));
    let program = [format!("PATH={}", empty.path().display()), std::env::current_exe().unwrap().display().to_string()];
    let without_espeak = program.iter().map(String::as_str).chain(WORKER_ARGUMENTS);
    assert_eq!(failure(WorkerCommand::new("env", without_espeak)), Error::EspeakMissing);
}

#[test]
fn a_worker_ends_when_its_parents_pipe_closes() {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut child = command.args(WORKER_ARGUMENTS).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    drop(child.stdin.take());
    eventually(|| child.try_wait().unwrap());
    assert!(child.wait().unwrap().success());
}
