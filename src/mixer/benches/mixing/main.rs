//! The processor time for 64 moving sources, against OpenAL Soft's in the same run.

#![expect(unsafe_code, reason = "it calls a C library, and the thread's clock")]

mod openal;

use std::process::ExitCode;

use cyclorama_mixer::{Audio, OfflineMixer, Setup, SoundBank, SoundBook};
use glam::Vec3;
use protocol::{Phase, Snapshot, SoundState, TICK, Time};
use stage::{Block, Stage};
use textfile::TextFile;
use venue::Venue;

use openal::OpenAl;

const SOURCES: usize = 64;
const RATE: u32 = OfflineMixer::SAMPLE_RATE;
/// In a step of 20 ms.
const FRAMES: usize = RATE as usize / 50;
/// Each round is a second of sound. The contenders take turns, and each one's median counts.
const STEPS: usize = 50;
const ROUNDS: usize = 21;
const SEVEN_ONE: &str = "loudspeakers = [{ azimuth-deg = 30 }, { azimuth-deg = -30 }, { azimuth-deg = 0 },
    { subwoofer = true }, { azimuth-deg = 150 }, { azimuth-deg = -150 }, { azimuth-deg = 90 }, { azimuth-deg = -90 }]";

/// Each circles at its own height and speed, off centre so that its distance changes.
fn motions(step: usize) -> Vec<(Vec3, Vec3)> {
    let motion = |source: usize| {
        let (radius, speed) = (4.0 + source as f32 * 0.5, 2.0 + (source % 9) as f32 * 2.0);
        let (sin, cos) = (source as f32 * 2.4 + speed / radius * step as f32 * TICK.seconds() as f32).sin_cos();
        (Vec3::new(radius * (cos + 0.4), (source % 7) as f32 * 2.0, radius * sin), Vec3::new(-sin, 0.0, cos) * speed)
    };
    (0..SOURCES).map(motion).collect()
}

fn snapshot(step: usize, motions: &[(Vec3, Vec3)]) -> Snapshot {
    let sound = |(&(position, _), instance): (&(Vec3, Vec3), u32)| SoundState {
        instance,
        sound: "noise".into(),
        started: Time::ZERO,
        position: Some(position),
        level_db: 70.0,
    };
    let (t, sounds) = (Time::from_millis(TICK.millis() * step as u64), motions.iter().zip(0..).map(sound).collect());
    Snapshot { t, phase: Phase::Running, sounds, ..Snapshot::default() }
}

/// Calibrated, and among 24 houses, so that every feature is at work.
fn mixer(keys: &str, sounds: SoundBank) -> OfflineMixer {
    let text = format!("name = 'a'\n[sound]\ncalibration-db = 75\n{keys}");
    let house = |index: usize| {
        let position = Vec3::new([-14.0, 16.0][index % 2], 0.0, (index / 2) as f32 * 12.0 - 66.0);
        Block::new(position, Vec3::new(8.0, 7.0, 10.0), 0.0)
    };
    let stage = Stage { blocks: (0..24).map(house).collect(), ..Stage::default() };
    OfflineMixer::new(Setup::new(&Venue::parse(&TextFile::new("venue.toml", &text)).unwrap(), &stage, sounds))
}

fn thread_ms(work: impl FnOnce()) -> f64 {
    let now_ms = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it only writes the time.
        unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time) };
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 * 1e-6
    };
    let before = now_ms();
    work();
    now_ms() - before
}

/// Milliseconds for a second of sound: ours, OpenAL's with like features, and its with none.
fn contest(keys: &str, binaural: bool, sounds: &SoundBank) -> Result<[f64; 3], String> {
    let clip = &sounds.get("noise").unwrap().samples;
    let mut ours = mixer(keys, sounds.clone());
    let mut theirs = [OpenAl::open(binaural, true, clip, SOURCES)?, OpenAl::open(binaural, false, clip, SOURCES)?];
    let (mut times, mut last) = ([const { Vec::new() }; 3], Vec::new());
    for round in 0..ROUNDS {
        let moves: Vec<_> = (round * STEPS..(round + 1) * STEPS).map(motions).collect();
        let snapshots: Vec<_> = moves.iter().zip(round * STEPS..).map(|(moved, step)| snapshot(step, moved)).collect();
        times[0].push(thread_ms(|| snapshots.iter().for_each(|snapshot| ours.step(snapshot).clone_into(&mut last))));
        for (openal, times) in theirs.iter_mut().zip(&mut times[1..]) {
            let mut step = openal.stepper();
            times.push(thread_ms(|| moves.iter().for_each(|moved| step(moved))));
        }
    }
    let is_sound = |samples: &Vec<f32>| samples.iter().any(|sample| sample.abs() > 1e-3);
    assert!([&last, &theirs[0].output, &theirs[1].output].into_iter().all(is_sound), "a contender is silent");
    if !binaural {
        println!("{SOURCES} moving sources, against {}; milliseconds of processor for a second", theirs[0].version());
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1))
}

fn main() -> ExitCode {
    let noise =
        (0..4 * RATE).map(|n| (n.wrapping_mul(2_654_435_761).wrapping_mul(n | 1) >> 16) as f32 / 32_768.0 - 1.0);
    let audio = Audio { samples: noise.collect(), sample_rate: RATE };
    let book = SoundBook::parse(&TextFile::new("sounds.toml", "noise = { file = 'noise', loop = true }")).unwrap();
    let sounds = book.load(|_| Ok(audio.clone())).unwrap();
    let mut status = ExitCode::SUCCESS;
    for (name, keys, binaural) in [("7.1", SEVEN_ONE, false), ("binaural", "headphones = true", true)] {
        let [ours, like, bare] = match contest(keys, binaural, &sounds) {
            Ok(times) => times,
            Err(cause) => {
                eprintln!("error: OpenAL Soft (Debian's libopenal1) cannot be used: {cause}");
                return ExitCode::FAILURE;
            }
        };
        println!(
            "{name:>8}: ours {ours:.1}; OpenAL with like features {like:.1} (ratio {:.2}), with none {bare:.1} ({:.2})",
            ours / like,
            ours / bare
        );
        if ours > like {
            status = ExitCode::FAILURE;
        }
    }
    status
}
