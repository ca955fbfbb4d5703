//! Screens, highlights and the fade between two scenes.

use cyclorama_recording::{Recording, Writer};
use glam::Vec3;
use protocol::{Dressing, Event, Input, ScreenState, Snapshot, Source, Time, Viewpoint};
use serde_json::{from_value, json};

use crate::insight::assert_schemas_describe;
use crate::{run, scratch};

fn recorded(snapshot: impl Fn(Time) -> Snapshot) -> Recording {
    let (_folder, path) = scratch();
    let mut writer = Writer::create(&path, &run::opening()).unwrap();
    run::steps().for_each(|t| writer.snapshot(&snapshot(t)).unwrap());
    writer.finish().unwrap();
    Recording::open(&path).unwrap()
}

/// Nothing begins or ends on one of the ten regular frames of a second.
fn dressing(t: Time) -> Dressing {
    let (ms, seconds) = (t.millis(), t.seconds() as f32);
    let position = Vec3::new(2.0 * seconds + if ms < 4_560 { 0.0 } else { 90.0 }, 2.0, 0.0);
    let screen = ScreenState {
        centre: Vec3::Y,
        yaw_deg: 0.0,
        width: 2.0,
        height: 1.0,
        camera: Some(Viewpoint { position, yaw_deg: 10.0 * seconds, pitch_deg: 0.0 }),
        horizontal_fov_deg: 60.0,
        words: if ms < 4_020 { "What happens next?" } else { "It rained." }.into(),
    };
    Dressing {
        highlighted: (220..260).contains(&ms).then(|| "scarecrow".into()).into_iter().collect(),
        screens: (ms >= 3_540).then_some(screen).into_iter().collect(),
        darkness: (1.25 - (seconds - 2.54).abs() * 2.5).clamp(0.0, 1.0),
    }
}

#[test]
fn dressing_reads_back_at_every_step() {
    let recording = recorded(|t| Snapshot { dressing: dressing(t), ..run::snapshot(t) });
    let times: Vec<Time> = run::steps().collect();
    for &t in times.iter().chain(times.iter().rev()) {
        let (read, written) = (recording.snapshot_at(t).dressing, dressing(t));
        assert_eq!((&read.highlighted, read.screens.len()), (&written.highlighted, written.screens.len()), "at {t}");
        assert!((read.darkness - written.darkness).abs() < 0.06, "at {t}: {} {}", read.darkness, written.darkness);
        for (read, written) in read.screens.iter().zip(&written.screens) {
            let (camera, true_camera) = (read.camera.unwrap(), written.camera.unwrap());
            let is_held = (4_400..4_560).contains(&t.millis()) || (3_900..4_020).contains(&t.millis());
            assert_eq!(read.words, written.words, "at {t}");
            assert!(camera.position.distance(true_camera.position) < if is_held { 0.2 } else { 0.01 }, "at {t}");
        }
    }
}

#[test]
fn what_seats_and_dressing_add_reads_back_and_is_in_the_schemas() {
    let inputs = [
        json!({"type": "join", "name": "Dana"}),
        json!({"type": "line", "text": "Oh.", "readings": {"to": [], "readings": []}, "take": 3}),
        json!({"type": "instruction", "instruction": "cast", "who": "crow", "present": false}),
        json!({"type": "leave"}),
    ];
    let events = [
        json!({"type": "seat", "who": "foreman", "taken": true, "name": "Dana"}),
        json!({"type": "alliance", "who": ["foreman", "crow"], "formed": true, "cause": "corn"}),
        json!({"type": "score", "who": "hand", "points": -2}),
        json!({"type": "placed", "thing": "scarecrow", "who": "hand", "x": 1.5, "z": 2, "text": "by the gate"}),
    ];
    let (t, role) = (Time::from_secs(4), Some("foreman".into()));
    let inputs = inputs.map(|it| Input { t, source: Source::Seat, role: role.clone(), kind: from_value(it).unwrap() });
    let events: Vec<Event> = (0..).zip(events).map(|(n, it)| Event { n, t, kind: from_value(it).unwrap() }).collect();
    let (_folder, path) = scratch();
    let mut opening = run::opening();
    opening.header.lead = role.clone();
    let mut writer = Writer::create(&path, &opening).unwrap();
    writer.snapshot(&Snapshot { dressing: dressing(t), ..run::snapshot(t) }).unwrap();
    inputs.iter().for_each(|input| writer.input(input).unwrap());
    events.iter().for_each(|event| writer.event(event).unwrap());
    writer.finish().unwrap();
    let recording = Recording::open(&path).unwrap();
    assert_eq!((recording.inputs(), recording.events(), &recording.header().lead), (&inputs[..], &events[..], &role));
    assert_schemas_describe(&path);
}

#[test]
fn a_jump_to_another_scene_is_not_blended() {
    let away = |t: Time, from_ms: u64, metres: f32| Vec3::Z * if t.millis() < from_ms { 0.0 } else { metres };
    let snapshot = |t: Time| {
        let mut snapshot = run::snapshot(t);
        snapshot.viewpoint.position += away(t, 2_560, 8.0);
        snapshot.bodies[1].position += away(t, 2_560, 8.0) + away(t, 4_040, 50.0);
        snapshot
    };
    let recording = recorded(snapshot);
    for t in run::steps() {
        let (read, written) = (recording.snapshot_at(t), snapshot(t));
        assert_eq!((read.viewpoint, &read.bodies[1]), (written.viewpoint, &written.bodies[1]), "at {t}");
    }
}
