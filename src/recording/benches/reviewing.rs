//! What a busy run costs to keep, open and seek in, against the same run at a tenth of the length.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use cyclorama_recording::{ClauseSound, Header, Opening, Recording, Sound, StoredFile, Writer};
use glam::Vec3;
use protocol::{
    BeliefView, BodyState, ClauseId, Demeanour, Event, EventKind, Explanation, FeelingView, MindView, Mood, Snapshot,
    Time, turn_between_deg,
};

const LENGTHS: [Time; 2] = [Time::from_secs(90), Time::from_secs(900)];
const BODIES: u8 = 80;
const MINDS: u8 = 14;
const OPENINGS: usize = 7;
const SEEKS: u64 = 200;

/// Walks an ellipse of its own, at a changing speed, with a wandering gaze and feelings that never settle.
fn walker(number: u8, t: Time) -> BodyState {
    let k = f32::from(number);
    let angle = t.seconds() as f32 * (0.03 + 0.001 * k) + k;
    // In twentieths, as the minds give them.
    let swaying = |rate: f32| (10.0 + 10.0 * (rate * angle).sin()).round() / 20.0;
    let emotion = Some(["hope", "fear", "anger"][angle as usize % 3].into());
    let [intensity, tension, energy, slump] = [5.0, 3.0, 2.0, 1.0].map(swaying);
    BodyState {
        id: format!("walker-{number}").into(),
        position: Vec3::new(angle.cos() * (10.0 + 0.3 * k), 0.0, angle.sin() * (12.0 + 0.2 * k)),
        yaw_deg: turn_between_deg(0.0, angle.to_degrees()),
        speed: 1.0 + 0.4 * angle.sin(),
        gaze: Some(Vec3::new(20.0 * (2.0 * angle).sin(), 1.6, 20.0 * (3.0 * angle).cos())),
        demeanour: Some(Demeanour { emotion, intensity, tension, energy, slump, ..Demeanour::default() }),
        ..BodyState::default()
    }
}

/// Its mood and feelings change at every look, and one of its forty beliefs every ten seconds.
fn mind(number: u8, t: Time) -> MindView {
    let sway = |rate: f32| (rate * t.seconds() as f32 + f32::from(number)).sin();
    let belief = |fact: u64| BeliefView {
        fact: format!("fact-{fact}").into(),
        text: format!("Field {fact} has had {} loads taken off it.", (t.millis() / 10_000 + fact) / 40),
        source: format!("Walker {} said so.", fact * 7 % 13),
        is_true: Some(true),
    };
    let feeling = |(emotion, rate): (&str, f32)| FeelingView {
        emotion: emotion.into(),
        intensity: sway(rate).abs(),
        cause: "The hay may not be in before the rain, and the foreman is to blame.".into(),
    };
    MindView {
        who: format!("walker-{number}").into(),
        mood: Mood { pleasure: sway(0.1), arousal: sway(0.2), dominance: sway(0.05) },
        feelings: [("fear", 0.1), ("hope", 0.07), ("anger", 0.03)].map(feeling).into(),
        beliefs: (0..40).map(belief).collect(),
        ..MindView::default()
    }
}

fn write(path: &Path, length: Time) -> Result<(), cyclorama_recording::WriteError> {
    let header = Header::new("farm", "The farm", "hand".into(), 7);
    let (venue_file, stage) = (StoredFile::default(), stage::Stage::default());
    let mut writer = Writer::create(path, &Opening { header, scenario_files: Vec::new(), venue_file, stage })?;
    let samples = (0..11_025_u16).map(f32::from).map(|n| 0.4 * (n * (0.05 + n * 1e-5)).sin()).collect();
    let sound = Sound { sample_rate_hz: 22_050, samples };
    for t in (0..length.millis()).step_by(100).map(Time::from_millis) {
        let bodies = (0..BODIES).map(|number| walker(number, t)).collect();
        writer.snapshot(&Snapshot { t, bodies, ..Snapshot::default() })?;
        // As often as a live run flushes, since small chunks compress worse.
        if t.millis() % 500 == 0 {
            let n = t.millis() / 500;
            writer.minds(t, &(0..MINDS).map(|number| mind(number, t)).collect::<Vec<_>>())?;
            writer.event(&Event { n, t, kind: EventKind::Fact { fact: "hay".into(), value: "wet".into() } })?;
            writer.explanation(&Explanation { event: n, reasons: vec![format!("It has rained {n} times."); 3] })?;
            let (words, phonemes) = (Vec::new(), Vec::new());
            writer.clause(ClauseSound { clause: ClauseId(n as u32), sound: sound.clone(), words, phonemes })?;
            writer.flush()?;
        }
    }
    writer.finish()
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    let _kept = black_box(work());
    began.elapsed().as_secs_f64() * 1e3
}

/// Megabytes, the quickest opening, and the slowest seek with a look into one mind.
fn measure(path: &Path, length: Time) -> [f64; 3] {
    write(path, length).expect("the temporary folder has room");
    let megabytes = std::fs::metadata(path).expect("it was just written").len() as f64 / 1e6;
    let open = || Recording::open(path).expect("it was just written");
    let opening_ms = (0..OPENINGS).map(|_| milliseconds(open)).fold(f64::INFINITY, f64::min);
    let recording = open();
    let moments = (0..SEEKS).map(|seek| Time::from_millis(seek * 104_729 % length.millis()));
    let seek = |t| milliseconds(|| (recording.snapshot_at(t), recording.mind_at("walker-3", t)));
    [megabytes, opening_ms, moments.map(seek).fold(0.0, f64::max)]
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let [short, long] = LENGTHS.map(|length| measure(&folder.path().join(length.millis().to_string()), length));
    println!("{:<18} {:>8} {:>8} {:>6} {:>6}", "", "90 s", "15 min", "limit", "ratio");
    let mut met = true;
    for (index, (name, limit)) in [("size, MB", 50.0), ("opening, ms", 1e3), ("seeking, ms", 100.0)].iter().enumerate()
    {
        let (short, long) = (short[index], long[index]);
        println!("{name:<18} {short:>8.1} {long:>8.1} {limit:>6} {:>6.2}", long / short);
        met &= long < *limit && long / short <= 10.0;
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
