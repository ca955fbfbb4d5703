//! A made-up run: a foreman walks past a scarecrow and says one clause, and the trainee answers.

use std::f32::consts::TAU;
use std::path::Path;

use cyclorama_recording::*;
use glam::Vec3;
use protocol::*;
use stage::{Appearance, PersonLook, Stage};

pub const END: Time = Time::from_millis(6_020);
pub const VOICE_FROM: Time = Time::from_millis(1_240);
pub const VOICE_UNTIL: Time = Time::from_millis(1_760);

pub fn opening() -> Opening {
    let cast = [("foreman".into(), "The foreman".into())].into();
    let appearances = [("foreman".into(), Appearance::Person(PersonLook::default()))].into();
    Opening {
        header: Header { variant: Some("wet".into()), cast, ..Header::new("farm", "The farm", "hand".into(), 7) },
        scenario_files: vec![StoredFile::new("farm.toml", "title = \"The farm\"\r\n"), StoredFile::new("a/b", [0xff])],
        venue_file: StoredFile::new("barn.toml", "# A barn\n"),
        stage: Stage { sky: Some(Default::default()), sun: Vec3::Y, appearances, ..Stage::default() },
    }
}

/// A rising note, which shows up any shift in time or pitch.
pub fn sound(sample_rate_hz: u32) -> Sound {
    let at = |index: u32| {
        let t = index as f32 / sample_rate_hz as f32;
        0.4 * (TAU * (200.0 + 400.0 * t) * t).sin()
    };
    Sound { sample_rate_hz, samples: (0..sample_rate_hz / 2 + 1).map(at).collect() }
}

pub fn clause() -> ClauseSound {
    let timed = |text: &str| vec![TimedText { text: text.into(), start: TICK, end: Time::from_millis(480) }];
    ClauseSound { clause: ClauseId(3), sound: sound(22_050), words: timed("Oh."), phonemes: timed("oʊ") }
}

pub fn utterance() -> UtteranceSound {
    UtteranceSound { who: "hand".into(), started: Time::from_secs(3), sound: sound(16_000) }
}

pub fn input(second: u64) -> Input {
    Input { t: Time::from_secs(second), source: Source::Osc, role: None, kind: InputKind::Cue { cue: "rain".into() } }
}

pub fn event(second: u64) -> Event {
    Event { n: second, t: Time::from_secs(second), kind: EventKind::Cue { cue: "rain".into(), by: Firer::Instructor } }
}

pub fn snapshot(t: Time) -> Snapshot {
    let seconds = t.seconds() as f32;
    let position = Vec3::new(1.4 * seconds, 0.0, -2.0);
    // He turns through the seam at 180°.
    let yaw_deg = turn_between_deg(0.0, 100.0 + 33.0 * seconds);
    let foreman = BodyState { id: "foreman".into(), position, yaw_deg, speed: 1.4, ..BodyState::default() };
    let scarecrow = BodyState { id: "scarecrow".into(), position: Vec3::X, gaze: Some(Vec3::Y), ..Default::default() };
    let crow = BodyState { id: "crow".into(), posture: Posture::Sitting, ..BodyState::default() };
    let (who, effort) = ("foreman".into(), Effort::Raised);
    let voice = VoiceState { clause: ClauseId(3), who, started: VOICE_FROM, position, effort, radio: false };
    let position = Some(Vec3::Z * 9.0 * seconds);
    Snapshot {
        t,
        phase: if t == END { Phase::Ended } else { Phase::Running },
        bodies: [foreman, scarecrow].into_iter().chain((seconds < 0.5).then_some(crow)).collect(),
        voices: (VOICE_FROM..VOICE_UNTIL).contains(&t).then_some(voice).into_iter().collect(),
        sounds: vec![SoundState { instance: 0, sound: "tractor".into(), started: Time::ZERO, position, level_db: 90. }],
        ..Snapshot::default()
    }
}

pub fn steps() -> impl Iterator<Item = Time> {
    (0..=END.millis()).step_by(TICK.millis() as usize).map(Time::from_millis)
}

pub fn write(path: &Path) {
    let mut writer = Writer::create(path, &opening()).unwrap();
    writer.clause(clause()).unwrap();
    for t in steps() {
        writer.snapshot(&snapshot(t)).unwrap();
        if t.millis() % 1000 == 0 {
            writer.input(&input(t.millis() / 1000)).unwrap();
            writer.event(&event(t.millis() / 1000)).unwrap();
            writer.flush().unwrap();
        }
    }
    writer.utterance(utterance()).unwrap();
    writer.finish().unwrap();
}

fn assert_sounds_like(decoded: &Sound, original: &Sound) {
    assert_eq!((decoded.sample_rate_hz, decoded.samples.len()), (original.sample_rate_hz, original.samples.len()));
    let energy: f32 = original.samples.iter().map(|x| x * x).sum();
    let error: f32 = original.samples.iter().zip(&*decoded.samples).map(|(x, y)| (x - y).powi(2)).sum();
    assert!(error < energy / 10.0, "error {error} in energy {energy}");
}

pub fn assert_holds_the_run(recording: &Recording) {
    assert_eq!(recording.damage(), None);
    let (header, expected) = (recording.header(), opening());
    assert_eq!((header.seed, &header.variant, &header.cast), (7, &expected.header.variant, &expected.header.cast));
    assert_eq!((&*header.scenario, &*header.title, &*header.trainee), ("farm", "The farm", "hand"));
    assert_eq!(recording.scenario_files(), expected.scenario_files);
    assert_eq!(recording.venue_file(), &expected.venue_file);
    assert_eq!(recording.stage(), &expected.stage);
    assert_eq!(recording.inputs(), (0..=6).map(input).collect::<Vec<_>>());
    assert_eq!(recording.events(), (0..=6).map(event).collect::<Vec<_>>());
    assert_eq!(recording.duration(), END);

    let decoded = recording.clause(ClauseId(3)).unwrap().unwrap();
    assert_eq!((decoded.words, decoded.phonemes), (clause().words, clause().phonemes));
    assert_sounds_like(&decoded.sound, &clause().sound);
    assert_eq!(recording.clause(ClauseId(4)).unwrap(), None);
    let span = UtteranceSpan { who: "hand".into(), started: Time::from_secs(3), duration: Time::from_millis(500) };
    assert_eq!(recording.utterances().collect::<Vec<_>>(), [span]);
    assert_sounds_like(&recording.utterance(0).unwrap().unwrap().sound, &utterance().sound);

    // Forwards as in playing, then backwards as in seeking.
    let times: Vec<Time> = steps().collect();
    for &t in times.iter().chain(times.iter().rev()) {
        let (read, written) = (recording.snapshot_at(t), snapshot(t));
        assert_eq!((read.t, read.phase, read.voices.len()), (t, written.phase, written.voices.len()));
        assert_eq!(read.bodies[1..], written.bodies[1..], "at {t}");
        assert!(read.bodies[0].position.distance(written.bodies[0].position) < 0.01, "at {t}");
        assert!(turn_between_deg(read.bodies[0].yaw_deg, written.bodies[0].yaw_deg).abs() < 0.1, "at {t}");
        assert!(read.sounds[0].position.unwrap().distance(written.sounds[0].position.unwrap()) < 0.01, "at {t}");
    }
    assert_eq!(recording.snapshot_at(END + END).bodies, recording.snapshot_at(END).bodies);
}
