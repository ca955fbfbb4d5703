//! Reasons, minds and second tries, in a run that uses every topic.

use std::fs;
use std::path::{Path, PathBuf};

use cyclorama_recording::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::*;
use serde_json::Value;

use crate::{count, run, scratch};

const DOSE: Exposure = Exposure { t: run::END, average_dba: 71.5, peak_db: 98.0, daily_percent: 0.25 };

fn opening() -> Opening {
    let mut opening = run::opening();
    opening.header.person = Some(Person { id: "a7".into(), name: "Ada".into(), class: Some("Spring".into()) });
    opening.header.parent = Some(Parent { recording: "first".into(), t: Time::ZERO });
    opening
}

fn explanation(event: u64) -> Explanation {
    Explanation { event, reasons: vec![format!("Cloud {event} burst."), "It is April.".into()] }
}

/// The foreman's mood changes each second, and his belief once. The crow's mind never does.
fn minds(t: Time) -> Vec<MindView> {
    let second = t.millis() / 1000;
    let text = if second < 4 { "The hay is dry." } else { "The hay is wet." }.into();
    let foreman = MindView {
        who: "foreman".into(),
        mood: Mood { pleasure: second as f32 / 100.0, ..Mood::default() },
        coping: (second == 2).then(|| "plan".into()),
        beliefs: vec![BeliefView { fact: "hay".into(), text, source: "He saw it.".into(), is_true: Some(true) }],
        ..MindView::default()
    };
    vec![foreman, MindView { who: "crow".into(), obligations: vec!["To leave.".into()], ..MindView::default() }]
}

fn snapshot(t: Time) -> Snapshot {
    let block = BehaviourBlock { number: 0, who: "foreman".into(), started: Time::ZERO, bml: "<bml id='b'/>".into() };
    Snapshot { blocks: vec![block], ..run::snapshot(t) }
}

/// Flushes twice a second, as a live run does. Gives the file's length after each flush.
fn carry_on(mut writer: Writer, path: &Path, from: Time) -> Vec<(u64, Time)> {
    let mut flushes = Vec::new();
    for t in run::steps().filter(|t| *t >= from) {
        writer.snapshot(&snapshot(t)).unwrap();
        if t.millis() % 1000 == 0 {
            writer.input(&run::input(t.millis() / 1000)).unwrap();
            writer.event(&run::event(t.millis() / 1000)).unwrap();
            writer.explanation(&explanation(t.millis() / 1000)).unwrap();
        }
        match t.millis() {
            1_000 => writer.clause(run::clause()).unwrap(),
            3_600 => writer.utterance(run::utterance()).unwrap(),
            _ => {}
        }
        if t.millis() % 500 == 0 {
            writer.minds(t, &minds(t)).unwrap();
            writer.flush().unwrap();
            flushes.push((fs::metadata(path).unwrap().len(), t));
        }
    }
    writer.exposure(&DOSE).unwrap();
    writer.finish().unwrap();
    flushes
}

fn write(path: &Path) -> Vec<(u64, Time)> {
    carry_on(Writer::create(path, &opening()).unwrap(), path, Time::ZERO)
}

fn assert_holds_everything(recording: &Recording) {
    run::assert_holds_the_run(recording);
    let (header, expected) = (recording.header(), opening().header);
    assert_eq!((&header.person, &header.parent), (&expected.person, &expected.parent));
    assert_eq!(recording.exposure(), Some(DOSE));
    assert!((0..=6).all(|event| recording.explanation(event) == Some(&explanation(event))));
    for t in run::steps() {
        assert_eq!(recording.snapshot_at(t).blocks, snapshot(t).blocks);
        for mind in minds(t) {
            assert_eq!(recording.mind_at(&mind.who, t), Some(mind), "at {t}");
        }
    }
    assert_eq!((recording.explanation(7), recording.mind_at("scarecrow", run::END)), (None, None));
}

fn with_minds() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1-minds.mcap")
}

#[test]
fn minds_are_stored_only_as_they_change() {
    let (_folder, path) = scratch();
    write(&path);
    assert_holds_everything(&Recording::open(&path).unwrap());
    assert_eq!(count(&path, "/minds"), 7);
}

/// Never write this file again: it stands for the recordings that users have.
#[test]
fn a_version_1_file_with_minds_opens_whole() {
    assert_holds_everything(&Recording::open(&with_minds()).unwrap());
}

#[test]
fn a_second_try_holds_all_before_its_moment_and_nothing_after() {
    let (folder, path) = scratch();
    write(&path);
    let parent = Recording::open(&path).unwrap();
    fs::remove_file(&path).unwrap();

    for from in [0, 1_500, 3_000, 3_200, 4_000].map(Time::from_millis) {
        let path = folder.path().join(format!("{}.mcap", from.millis()));
        let writer = Writer::create_from(&path, &opening(), &parent, from).unwrap();
        let copied = Recording::open(&path).unwrap();
        assert_eq!(copied.events().len() as u64, from.millis().div_ceil(1000));
        assert_eq!(copied.utterances().len(), usize::from(from.millis() == 4_000));
        assert!(from == Time::ZERO || copied.duration() < from);
        if from.millis() > 1_000 {
            assert_eq!(copied.clause(ClauseId(3)).unwrap(), parent.clause(ClauseId(3)).unwrap());
        }
        carry_on(writer, &path, from);
        assert_holds_everything(&Recording::open(&path).unwrap());
    }
}

#[test]
fn every_field_of_every_message_is_in_its_topic_s_schema() {
    let (_folder, path) = scratch();
    write(&path);
    assert_eq!(assert_schemas_describe(&path), 12);
}

/// Gives the number of topics.
pub fn assert_schemas_describe(path: &Path) -> usize {
    let bytes = fs::read(path).unwrap();
    let mut topics = std::collections::BTreeSet::new();
    for message in mcap::MessageStream::new(&bytes).unwrap().map(Result::unwrap) {
        let schema: Value = serde_json::from_slice(&message.channel.schema.as_ref().unwrap().data).unwrap();
        let value: Value = serde_json::from_slice(&message.data).unwrap();
        for field in value.as_object().unwrap().keys() {
            assert!(schema["properties"][field].is_object(), "{} {field}", message.channel.topic);
        }
        topics.insert(message.channel.topic.clone());
    }
    topics.len()
}

#[test]
fn a_file_cut_at_a_random_byte_gives_all_that_was_flushed_before_it() {
    let (_folder, path) = scratch();
    let flushes = write(&path);
    let whole = fs::read(&path).unwrap();
    let config =
        ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Default::default() };
    proptest!(config, |(length in 0..whole.len())| {
        fs::write(&path, &whole[..length]).unwrap();
        let flushed = flushes.iter().rfind(|(bytes, _)| *bytes <= length as u64).map(|(_, t)| *t);
        match (Recording::open(&path), flushed) {
            (Ok(recording), Some(t)) => {
                prop_assert_eq!(recording.damage(), Some(&Damage::Cut));
                // There are ten frames a second.
                let framed = t - Time::from_millis(100);
                prop_assert!(recording.duration() >= framed);
                let last = t.millis() / 1000;
                prop_assert!(recording.events().starts_with(&(0..=last).map(run::event).collect::<Vec<_>>()));
                prop_assert_eq!(recording.explanation(last), Some(&explanation(last)));
                prop_assert_eq!(recording.mind_at("foreman", t), Some(minds(t).remove(0)));
                let foreman = |snapshot: Snapshot| snapshot.bodies[0].position;
                prop_assert!(foreman(recording.snapshot_at(framed)).distance(foreman(snapshot(framed))) < 0.01);
            }
            (Ok(recording), None) => prop_assert_eq!(recording.damage(), Some(&Damage::Cut)),
            (Err(ReadError::NoOpening { .. }), None) => {}
            (Err(error), _) => prop_assert!(false, "{error}"),
        }
    });
}
