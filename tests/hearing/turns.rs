//! What the exercise does at a voice's onset, and at its words.

use protocol::{Event, EventKind, InputKind, Source};
use runner::{Runner, Words};
use scenario::{LoadOptions, Scenario};
use textfile::TextFile;

use crate::support::repository;

pub fn started() -> Runner {
    let folder = |path: &str| if path.starts_with("common/") { "scenarios" } else { "scenarios/peacekeeping" };
    let read = |path: &str| TextFile::read(&repository(folder(path)).join(path));
    let mut runner = Runner::new(Scenario::load(&read, &LoadOptions::default()).unwrap().into(), 1);
    runner.submit(Source::Console, InputKind::Hold { cue: "all".into(), held: true });
    runner.submit(Source::Console, InputKind::Start);
    pass(&mut runner, 500);
    runner
}

/// Every clause is answered at once.
fn pass(runner: &mut Runner, steps: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        let step = runner.step();
        step.requests
            .iter()
            .for_each(|it| runner.submit(Source::Synthesiser, InputKind::Clause { clause: it.clause, timing: None }));
        events.extend(step.events);
    }
    events
}

#[test]
fn the_reply_is_foreseen_comes_without_a_gap_and_stops_at_the_next_onset() {
    let mut runner = started();
    runner.submit(Source::Microphone, InputKind::VoiceOnset);
    pass(&mut runner, 50);
    let words = Words::typed("Sergeant, what happened?");
    let foreseen = runner.foresee(&words);
    pass(&mut runner, 7);
    runner.say(Source::Microphone, words);
    let asked = runner.step().requests;
    assert_eq!((&foreseen[0].voice, &foreseen[0].text), (&asked[0].voice, &asked[0].text));

    asked
        .iter()
        .for_each(|it| runner.submit(Source::Synthesiser, InputKind::Clause { clause: it.clause, timing: None }));
    assert!(
        pass(&mut runner, 1).iter().any(|it| matches!(&it.kind, EventKind::Speech { who, .. } if who == "sergeant"))
    );
    pass(&mut runner, 10);
    runner.submit(Source::Microphone, InputKind::VoiceOnset);
    assert!(pass(&mut runner, 1).iter().any(|it| matches!(it.kind, EventKind::Interrupted { .. })));
}

#[test]
fn the_aide_looks_up_at_a_voice_before_its_words_are_known() {
    let mut runner = started();
    runner.submit(Source::Microphone, InputKind::VoiceOnset);
    let looks = EventKind::Attention { who: "sergeant".into(), target: "lieutenant".into() };
    assert!(pass(&mut runner, 1).iter().any(|event| event.kind == looks));
}
