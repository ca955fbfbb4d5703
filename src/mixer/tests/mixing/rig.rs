use std::f64::consts::TAU;
use std::sync::LazyLock;

use cyclorama_mixer::{Audio, Engine, OfflineMixer, Setup, SoundBank, SoundBook};
use glam::Vec3;
use protocol::{ClauseId, Effort, Phase, Snapshot, SoundState, Time, VoiceState, direction_of_yaw};
use stage::{Block, Stage};
use textfile::TextFile;
use venue::Venue;

pub const RATE: u32 = OfflineMixer::SAMPLE_RATE;
pub const CLAUSE: ClauseId = ClauseId(3);
/// From a voice's start until it is in the output: 2 m of air, and the limiter.
pub const LATE: usize = 280 + Engine::LOOK_AHEAD_FRAMES;
/// Normal speech from 2 m, in a venue that is not calibrated.
pub const SPEECH_DBFS: f32 = -35.7;

/// Plain signals, so that these tests do not depend on how the built-in sounds are made.
static SOUNDS: LazyLock<SoundBank> = LazyLock::new(|| {
    let text = "whistle = { file = 'tone', loop = true }
        motor = { file = 'tone', loop = true, pitch-per-speed = 0.02 }
        hiss = { file = 'noise', loop = true, bus = 'ambience' }
        rotor = { file = 'noise', loop = true, width = 16 }
        bang = { file = 'burst' }
        footstep-1 = { file = 'tap' }";
    let samples = |path: &str| match path {
        "tone" => tone(1000.0, 1050, RATE),
        "noise" => noise(1500),
        "burst" => noise(1000).iter().zip(0..).map(|(sample, n)| sample * (n as f32 / -7000.0).exp()).collect(),
        _ => tone(700.0, 40, RATE),
    };
    let book = SoundBook::parse(&TextFile::new("sounds.toml", text)).unwrap();
    book.load(|path| Ok(Audio { samples: samples(path), sample_rate: RATE })).unwrap()
});

fn setup(text: &str) -> Setup {
    Setup::new(&Venue::parse(&TextFile::new("venue.toml", text)).unwrap(), &Stage::default(), SOUNDS.clone())
}

pub fn theatre() -> Setup {
    setup(include_str!("../../../../venue-config/theatre.toml"))
}

/// A venue with these keys under `[sound]`.
pub fn with(keys: &str) -> Setup {
    setup(&format!("name = 'a'\n[sound]\n{keys}"))
}

pub fn mono() -> Setup {
    with("loudspeakers = [{ azimuth-deg = 0 }]")
}

pub fn headphones() -> Setup {
    with("headphones = true")
}

/// Between two long houses, whose walls are 6 m to the left and 9 m to the right.
pub fn in_a_street(mut setup: Setup) -> Setup {
    let house = |x: f32| Block::new(Vec3::X * x, Vec3::new(4.0, 8.0, 80.0), 0.0);
    setup.stage.blocks = vec![house(-8.0), house(11.0)];
    setup
}

/// White, at the level of a clause.
pub fn noise(millis: u32) -> Vec<f32> {
    let next =
        |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407));
    let values = std::iter::successors(Some(9), next).map(|state| (state >> 40) as f32 / (1 << 23) as f32 - 1.0);
    values.take((millis * RATE / 1000) as usize).map(|value| value * 0.1 * 3.0_f32.sqrt()).collect()
}

/// At the level of a clause. It starts at its peak, so an untreated edge would click.
pub fn tone(hz: f64, millis: u32, rate: u32) -> Vec<f32> {
    let at = |n: u32| (TAU * hz * f64::from(n) / f64::from(rate)).cos() as f32;
    (0..rate * millis / 1000).map(|n| 0.1 * std::f32::consts::SQRT_2 * at(n)).collect()
}

/// Normal speech at 2 m.
pub fn voice(started_ms: u64, azimuth_deg: f32) -> VoiceState {
    let (started, position) = (Time::from_millis(started_ms), direction_of_yaw(azimuth_deg) * 2.0);
    VoiceState { clause: CLAUSE, who: "a".into(), started, position, effort: Effort::Normal, radio: false }
}

pub fn sound(instance: u32, name: &str, position: Option<Vec3>, level_db: f32) -> SoundState {
    SoundState { instance, sound: name.into(), started: Time::ZERO, position, level_db }
}

pub fn moment(millis: u64, voices: impl IntoIterator<Item = VoiceState>) -> Snapshot {
    let voices = voices.into_iter().collect();
    Snapshot { t: Time::from_millis(millis), phase: Phase::Running, voices, ..Snapshot::default() }
}

pub fn sounding(millis: u64, sounds: impl IntoIterator<Item = SoundState>) -> Snapshot {
    Snapshot { sounds: sounds.into_iter().collect(), ..moment(millis, []) }
}

/// The samples of each channel, from time zero.
pub fn mix(setup: Setup, clause: &[f32], millis: u64, snapshot_at: impl Fn(u64) -> Snapshot) -> Vec<Vec<f32>> {
    let mut mixer = OfflineMixer::new(setup);
    mixer.add_clause(CLAUSE, clause, RATE);
    play(&mut mixer, millis, |_, t| snapshot_at(t))
}

pub fn play(
    mixer: &mut OfflineMixer,
    millis: u64,
    mut snapshot_at: impl FnMut(&mut OfflineMixer, u64) -> Snapshot,
) -> Vec<Vec<f32>> {
    let mut samples = Vec::new();
    for t in (0..=millis).step_by(20) {
        let snapshot = snapshot_at(mixer, t);
        samples.extend_from_slice(mixer.step(&snapshot));
    }
    (0..mixer.channels())
        .map(|channel| samples[channel..].iter().step_by(mixer.channels()).copied().collect())
        .collect()
}

/// The level of a steady tone from this voice, in each channel.
pub fn steady_db(setup: Setup, hz: f64, voice: VoiceState) -> Vec<f32> {
    let channels = mix(setup, &tone(hz, 500, RATE), 400, |t| moment(t, [voice.clone()]));
    channels.iter().map(|channel| rms_db(between(channel, 200, 400))).collect()
}

/// The level of one frequency alone, through a Hann window.
pub fn level_at_db(samples: &[f32], hz: f64) -> f32 {
    let (mut re, mut im, length) = (0.0, 0.0, samples.len() as f64);
    for (n, &sample) in samples.iter().enumerate() {
        let windowed = f64::from(sample) * (1.0 - (TAU * n as f64 / length).cos());
        let (sin, cos) = (TAU * hz * n as f64 / f64::from(RATE)).sin_cos();
        (re, im) = (re + windowed * cos, im + windowed * sin);
    }
    (10.0 * (2.0 * (re * re + im * im) / (length * length)).log10()) as f32
}

/// Of a lone tone, by its crossings of zero.
pub fn frequency_hz(samples: &[f32]) -> f32 {
    let rising = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f32> = rising.map(|(n, pair)| n as f32 + pair[0] / (pair[0] - pair[1])).collect();
    (times.len() - 1) as f32 * RATE as f32 / (times[times.len() - 1] - times[0])
}

/// From −1 to 1, with the second this many frames later.
pub fn correlation(a: &[f32], b: &[f32], lag: isize) -> f32 {
    let (a, b) = (&a[(-lag).max(0) as usize..], &b[lag.max(0) as usize..]);
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

pub fn between(samples: &[f32], from_ms: usize, until_ms: usize) -> &[f32] {
    &samples[from_ms * 48..until_ms * 48]
}

pub fn rms_db(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample.abs()).max_by(f32::total_cmp).unwrap()
}

/// The largest second difference. A low tone has almost none, and a click a great deal.
pub fn roughness(samples: &[f32]) -> f32 {
    peak(&samples.windows(3).map(|three| three[0] - 2.0 * three[1] + three[2]).collect::<Vec<_>>())
}

pub fn first_sound(samples: &[f32]) -> Option<usize> {
    samples.iter().position(|&sample| sample != 0.0)
}
