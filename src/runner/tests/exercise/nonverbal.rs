use std::collections::BTreeMap;

use cyclorama_runner::Runner;
use protocol::{BehaviourBlock, EventKind, InputKind, Source, Time, TimedText};

use crate::rig::{load, watch};

fn blocks_of(person: &str, script: &str) -> Vec<BehaviourBlock> {
    let mut blocks = BTreeMap::new();
    watch(&load("peacekeeping", None), &format!("hold all; {script}"), |_, exercise| {
        blocks.extend(
            exercise
                .snapshot()
                .blocks
                .into_iter()
                .filter(|block| block.who == person)
                .map(|block| (block.number, block)),
        );
    });
    blocks.into_values().collect()
}

fn has(blocks: &[BehaviourBlock], text: &str) -> bool {
    blocks.iter().any(|block| block.bml.contains(text))
}

#[test]
fn acts_words_and_feelings_each_choose_movements() {
    let blocks =
        blocks_of("sergeant", "say Send two squads to Eagle 1-6.; say No.; say No.; say Secure the area.; wait 15");
    for expected in [r#"lexeme="SHAKE""#, r#"lexeme="NOD""#, r#"lexeme="SPLIT""#, r#"pointing target="north-sector""#] {
        assert!(has(&blocks, expected), "{expected} in {blocks:#?}");
    }
    let blocks =
        blocks_of("mother", "wait 20; say Send two squads to Eagle 1-6.; wait 22; say Recon the route.; wait 15");
    assert!(has(&blocks, "WRING_HANDS") && has(&blocks, "PLEAD") && has(&blocks, "ACCUSE"), "{blocks:#?}");
}

#[test]
fn a_stroke_falls_within_its_word() {
    let blocks = blocks_of("sergeant", "say Secure the area.; wait 15");
    let bml = &blocks.iter().find(|block| block.bml.contains("north-sector")).unwrap().bml;
    let after = bml.split("north-sector").nth(1).unwrap().split("stroke=\"").nth(1).unwrap();
    let stroke = Time::from_seconds(after.split('"').next().unwrap().parse().unwrap());
    let word = &language::estimate_timing("First squad, take the north side!").words[4];
    assert!((word.start..word.end).contains(&stroke), "{bml}");
}

#[test]
fn an_interrupted_line_takes_its_block_with_it() {
    let mut was_cut = false;
    watch(&load("peacekeeping", None), "hold all; say What happened?; wait 2; interrupt Wait.", |step, exercise| {
        if step.events.iter().any(|event| matches!(event.kind, EventKind::Interrupted { .. })) {
            was_cut = true;
            assert!(exercise.snapshot().blocks.iter().all(|block| block.who != "sergeant"));
        }
    });
    assert!(was_cut);
}

#[test]
fn a_block_from_outside_is_listed_and_its_speech_is_spoken() {
    let mut runner = Runner::new(load("peacekeeping", None), 1);
    let speech = vec![TimedText { text: "Testing.".into(), start: Time::from_secs(1), end: Time::from_secs(2) }];
    runner.submit(Source::Script, InputKind::Start);
    runner.submit(
        Source::Script,
        InputKind::Behave {
            goes: None,
            who: "medic".into(),
            bml: "<bml/>".into(),
            lasts: Time::from_secs(2),
            speech,
            replaces: false,
        },
    );
    let (mut listed_until, mut spoke_at) = (Time::ZERO, None);
    for _ in 0..200 {
        let step = runner.step();
        step.requests
            .iter()
            .for_each(|it| runner.submit(Source::Synthesiser, InputKind::Clause { clause: it.clause, timing: None }));
        spoke_at = spoke_at.or(step
            .events
            .iter()
            .find(|event| matches!(&event.kind, EventKind::Speech { text, .. } if text == "Testing."))
            .map(|event| event.t));
        if runner.exercise().snapshot().blocks.iter().any(|block| block.bml == "<bml/>") {
            listed_until = runner.exercise().now();
        }
    }
    assert_eq!((listed_until, spoke_at), (Time::from_secs(2), Some(Time::from_millis(1020))));
}

#[test]
fn a_replacing_block_ends_those_before_it() {
    let mut runner = Runner::new(load("peacekeeping", None), 1);
    runner.submit(Source::Script, InputKind::Start);
    let mut listed_after = |bml: &str, replaces| {
        let (who, lasts) = ("medic".into(), Time::from_secs(9));
        runner.submit(
            Source::Script,
            InputKind::Behave { goes: None, who, bml: bml.into(), lasts, speech: Vec::new(), replaces },
        );
        runner.step();
        runner.exercise().snapshot().blocks.iter().filter(|block| block.who == "medic").count()
    };
    assert_eq!([listed_after("a", false), listed_after("b", false), listed_after("c", true)], [1, 2, 1]);
}
