mod dressing;
mod insight;
mod run;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cyclorama_recording::{Damage, ReadError, Recorder, Recording, WriteError, Writer};
use protocol::{Activity, BehaviourBlock, Demeanour, TICK, Time};
use tempfile::TempDir;

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mcap");
    (folder, path)
}

fn version_1() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1.mcap")
}

fn count(path: &Path, topic: &str) -> usize {
    let bytes = fs::read(path).unwrap();
    mcap::MessageStream::new(&bytes).unwrap().filter(|message| message.as_ref().unwrap().channel.topic == topic).count()
}

#[test]
fn a_run_reads_back_from_ten_frames_a_second() {
    let (_folder, path) = scratch();
    run::write(&path);
    run::assert_holds_the_run(&Recording::open(&path).unwrap());
    // At the start, when the crow leaves, and five seconds after that.
    assert_eq!(count(&path, "/keyframes"), 3);
    assert!((58..=62).contains(&count(&path, "/motion")));
}

/// Never write this file again: it stands for the recordings that users have.
#[test]
fn a_version_1_file_opens_whole() {
    let recording = Recording::open(&version_1()).unwrap();
    assert_eq!(recording.header().format_version, 1);
    run::assert_holds_the_run(&recording);
}

#[test]
fn the_live_recorder_flushes_while_idle_and_writes_the_same_run() {
    let (_folder, path) = scratch();
    let mut recorder = Recorder::create(&path, &run::opening()).unwrap();
    for second in 0..=6 {
        recorder.input(&run::input(second));
        recorder.event(&run::event(second));
    }
    let arrived = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        Recording::open(&path).unwrap().events().len() == 7
    });
    assert!(arrived, "the events never reached the disk");
    assert_eq!(cyclorama_recording::is_being_written(&path), cfg!(unix));

    run::steps().for_each(|t| recorder.snapshot(&run::snapshot(t)));
    recorder.clause(run::clause());
    recorder.utterance(run::utterance());
    recorder.finish().unwrap();
    assert!(!cyclorama_recording::is_being_written(&path));
    run::assert_holds_the_run(&Recording::open(&path).unwrap());
}

#[test]
fn a_pause_adds_nothing_and_the_last_moment_is_kept() {
    let (_folder, path) = scratch();
    let mut writer = Writer::create(&path, &run::opening()).unwrap();
    for t in [Time::ZERO; 50].into_iter().chain([TICK]) {
        writer.snapshot(&run::snapshot(t)).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!((count(&path, "/keyframes"), count(&path, "/motion")), (1, 1));
    assert_eq!(Recording::open(&path).unwrap().duration(), TICK);
}

#[test]
fn a_change_of_demeanour_or_activity_alone_is_kept() {
    let (_folder, path) = scratch();
    let afraid = Demeanour {
        emotion: Some("fear".into()),
        intensity: 0.65,
        tension: 0.4,
        energy: 0.7,
        slump: 0.05,
        size: 0.8,
        pace: 0.3,
        directness: 0.9,
        impatience: 0.25,
    };
    let states = [
        (Activity::Idle, None),
        (Activity::Idle, Some(afraid.clone())),
        (Activity::Straining, Some(afraid.clone())),
        (Activity::Straining, Some(Demeanour { emotion: None, intensity: 0.0, ..afraid })),
        (Activity::Straining, None),
    ];
    let times = || (10..).map(|tenths| Time::from_millis(tenths * 100));
    let mut writer = Writer::create(&path, &run::opening()).unwrap();
    for (t, state) in times().zip(&states) {
        let mut snapshot = run::snapshot(t);
        (snapshot.bodies[1].activity, snapshot.bodies[1].demeanour) = state.clone();
        writer.snapshot(&snapshot).unwrap();
    }
    writer.finish().unwrap();
    let recording = Recording::open(&path).unwrap();
    for (t, state) in times().zip(states) {
        let scarecrow = recording.snapshot_at(t).bodies.remove(1);
        assert_eq!((scarecrow.activity, scarecrow.demeanour), state, "at {t}");
    }
}

#[test]
fn a_block_is_stored_once_and_listed_for_exactly_as_long_as_it_was() {
    let (_folder, path) = scratch();
    // The second is interrupted between two of the regular frames, and the third spans a keyframe.
    let blocks_at = |t: Time| -> Vec<BehaviourBlock> {
        let spans = (0..).zip([20..3_000, 1_020..1_060, 2_940..5_980]).filter(|(_, span)| span.contains(&t.millis()));
        let block = |(number, span): (u32, std::ops::Range<u64>)| BehaviourBlock {
            number,
            who: "foreman".into(),
            started: Time::from_millis(span.start),
            bml: format!("<bml id='b{number}'/>").into(),
        };
        spans.map(block).collect()
    };
    let mut writer = Writer::create(&path, &run::opening()).unwrap();
    for t in run::steps() {
        writer.snapshot(&protocol::Snapshot { blocks: blocks_at(t), ..run::snapshot(t) }).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!(count(&path, "/blocks"), 3);
    let (recording, times) = (Recording::open(&path).unwrap(), run::steps().collect::<Vec<_>>());
    for &t in times.iter().chain(times.iter().rev()) {
        assert_eq!(recording.snapshot_at(t).blocks, blocks_at(t), "at {t}");
    }
}

#[test]
fn a_file_cut_anywhere_gives_all_before_the_cut_and_says_so() {
    let (_folder, path) = scratch();
    let whole = fs::read(version_1()).unwrap();
    let mut events_read = None;
    for length in (0..whole.len()).filter(|length| length % 7 == 0 || *length < 40 || whole.len() - length < 40) {
        fs::write(&path, &whole[..length]).unwrap();
        match Recording::open(&path) {
            Ok(recording) => {
                assert_eq!(recording.damage(), Some(&Damage::Cut), "at {length}");
                assert_eq!(recording.scenario_files().len(), 2);
                assert!(Some(recording.events().len()) >= events_read, "at {length}");
                events_read = Some(recording.events().len());
                assert_eq!(recording.snapshot_at(TICK).t, TICK);
            }
            Err(error) => assert!(matches!(error, ReadError::NoOpening { .. }) && events_read.is_none(), "{error}"),
        }
    }
    assert_eq!(events_read, Some(7));
}

#[test]
fn a_damaged_byte_never_changes_an_event() {
    let (_folder, path) = scratch();
    let whole = fs::read(version_1()).unwrap();
    let mut noticed = 0;
    for index in (0..whole.len()).step_by(23) {
        let mut damaged = whole.clone();
        damaged[index] ^= 0x55;
        fs::write(&path, damaged).unwrap();
        if let Ok(recording) = Recording::open(&path) {
            assert!(recording.events().iter().all(|event| *event == run::event(event.n)), "at {index}");
            noticed += usize::from(matches!(recording.damage(), Some(Damage::Corrupt(_))));
        }
    }
    assert!(noticed > 0);
}

#[test]
fn an_existing_file_is_left_alone() {
    let (folder, _) = scratch();
    let opening = run::opening();
    let path = opening.header.unused_path(folder.path());
    fs::write(&path, "precious").unwrap();
    assert!(matches!(Recorder::create(&path, &opening), Err(WriteError::Exists { .. })));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    assert!(Recorder::create(&opening.header.unused_path(folder.path()), &opening).is_ok());
}

#[test]
fn other_files_and_newer_versions_are_refused() {
    let (_folder, path) = scratch();
    let refusal = || Recording::open(&path).err().unwrap().to_string();
    assert!(refusal().starts_with("cannot read"));

    let mut opening = run::opening();
    opening.header.format_version = 2;
    Writer::create(&path, &opening).unwrap().finish().unwrap();
    assert!(refusal().contains("format version 2"));

    for text in ["title = \"The farm\"", "hi"] {
        fs::write(&path, text).unwrap();
        assert!(refusal().ends_with("run.mcap is not a Cyclorama recording"), "{}", refusal());
    }
    mcap::Writer::new(fs::File::create(&path).unwrap()).unwrap().finish().unwrap();
    assert!(refusal().ends_with("is not a Cyclorama recording"));
}
