use protocol::{Phase, Snapshot, Time};

use crate::rig::*;

/// A device and an exercise, each on its own virtual clock.
struct Room {
    buffer_frames: usize,
    /// The speed that the mixer is told, and the one that the exercise keeps.
    speed: f64,
    true_speed: f64,
    /// The exercise's thread does not run between these times of the device.
    stall_s: (f64, f64),
    seconds: f64,
    picture_delay_ms: f32,
}

const STEADY: Room =
    Room { buffer_frames: 1024, speed: 1.0, true_speed: 1.0, stall_s: (0.0, 0.0), seconds: 3.0, picture_delay_ms: 0.0 };

struct Heard {
    samples: Vec<f32>,
    /// After each buffer: the newest snapshot's time, and the audible time.
    times: Vec<(Time, Time)>,
}

impl Room {
    fn play(&self, clause: &[f32], snapshot_at: impl Fn(u64) -> Snapshot) -> Heard {
        let mut setup = mono();
        setup.sound.picture_delay_ms = self.picture_delay_ms;
        let (mut control, mut engine) = cyclorama_mixer::live(setup, RATE, self.speed);
        control.add_clause(CLAUSE, clause, RATE);
        let mut samples = vec![0.0; (self.seconds * f64::from(RATE)) as usize];
        let (mut times, mut next_ms, mut newest) = (Vec::new(), 0, Time::ZERO);
        for (index, buffer) in samples.chunks_mut(self.buffer_frames).enumerate() {
            let device_s = (index * self.buffer_frames) as f64 / f64::from(RATE);
            while next_ms as f64 <= device_s * self.true_speed * 1000.0
                && !(self.stall_s.0..self.stall_s.1).contains(&device_s)
            {
                let snapshot = snapshot_at(next_ms);
                control.update(&snapshot);
                (next_ms, newest) = (next_ms + 20, snapshot.t);
            }
            engine.render(buffer, 0.0);
            times.push((newest, control.audible_time().get().unwrap()));
        }
        Heard { samples, times }
    }
}

/// Lists the clause only while it is being spoken, as the exercise does.
fn spoken(from_ms: u64, until_ms: u64) -> impl Fn(u64) -> Snapshot {
    move |t| moment(t, (from_ms..until_ms).contains(&t).then(|| voice(from_ms, 0.0)))
}

fn assert_whole(heard: &Heard, clause: &[f32]) -> usize {
    let start = first_sound(&heard.samples).unwrap();
    let wanted = mix(mono(), clause, clause.len() as u64 / 48 + 20, |t| moment(t, [voice(0, 0.0)])).remove(0);
    assert!(heard.samples[start..][..clause.len()].iter().zip(&wanted[LATE..]).all(|(a, b)| (a - b).abs() < 1e-5));
    start
}

#[test]
fn a_clause_plays_whole_and_soon_with_any_buffer() {
    let clause = tone(313.0, 500, RATE);
    for buffer_frames in [32, 441, 1024, 4096] {
        let heard = Room { buffer_frames, ..STEADY }.play(&clause, spoken(2000, 2500));
        let late_frames = assert_whole(&heard, &clause) - 2000 * 48;
        assert!(late_frames < buffer_frames + 55 * 48 + LATE, "{late_frames} with {buffer_frames}");
        let (_, audible) = heard.times[(2000 * 48 + late_frames).div_ceil(buffer_frames)];
        assert!((2004..=2008 + buffer_frames as u64 / 48).contains(&audible.millis()), "{audible:?}");
    }
}

#[test]
fn drift_is_absorbed_without_bending_a_voice() {
    let clause = tone(313.0, 2000, RATE);
    for true_speed in [0.997, 1.003] {
        let heard = Room { true_speed, seconds: 120.0, ..STEADY }.play(&clause, spoken(115_000, 117_000));
        assert_whole(&heard, &clause);
        assert!(heard.times.is_sorted_by_key(|(_, audible)| *audible));
        assert!(heard.times[500..].iter().all(|&(newest, audible)| (21..85).contains(&(newest - audible).millis())));
    }
}

#[test]
fn a_stalled_exercise_neither_breaks_a_voice_nor_leaves_sound_behind() {
    let clause = tone(313.0, 1000, RATE);
    for stall_s in [(0.9, 1.15), (1.2, 1.8)] {
        let heard = Room { stall_s, ..STEADY }.play(&clause, spoken(1000, 2000));
        assert_whole(&heard, &clause);
        assert!(heard.times.last().is_some_and(|&(newest, audible)| (newest - audible).millis() < 85));
    }
}

#[test]
fn a_hurried_exercise_starts_voices_on_time_and_at_their_own_pitch() {
    for speed in [4.0, 50.0] {
        let from_ms = speed as u64 * 1000;
        let heard =
            Room { speed, true_speed: speed, ..STEADY }.play(&tone(500.0, 2000, RATE), spoken(from_ms, from_ms + 2000));
        let start = first_sound(&heard.samples).unwrap();
        assert!((1000 * 48..1080 * 48).contains(&start), "{start}");
        let crossings =
            heard.samples[start..][..4800].windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
        assert_eq!(crossings, 50);
        assert_eq!(peak(between(&heard.samples, 1900, 3000)), 0.0);
        assert!(roughness(&heard.samples) < 0.0005);
    }
}

#[test]
fn ready_and_paused_are_silent_and_time_rests_there() {
    let heard = STEADY.play(&tone(200.0, 3000, RATE), |wall_ms| Snapshot {
        phase: match wall_ms {
            ..500 => Phase::Ready,
            1500..2000 => Phase::Paused,
            _ => Phase::Running,
        },
        ..moment(wall_ms.clamp(500, 1500) - 500 + wall_ms.saturating_sub(2000), [voice(0, 0.0)])
    });
    let is_silent = |(from, until)| peak(between(&heard.samples, from, until)) == 0.0;
    assert_eq!([(0, 500), (600, 700), (1600, 2000), (2100, 2200)].map(is_silent), [true, false, true, false]);
    assert_eq!(heard.times[1900 * 48 / 1024].1, Time::from_secs(1));
    assert!(heard.times.is_sorted_by_key(|(_, audible)| *audible) && roughness(&heard.samples) < 0.0005);
}

#[test]
fn a_seek_back_takes_the_audible_time_with_it() {
    let heard = STEADY.play(&tone(200.0, 3000, RATE), |wall_ms| moment(wall_ms % 2000, [voice(0, 0.0)]));
    assert!(heard.times.last().is_some_and(|(_, audible)| (900..1000).contains(&audible.millis())));
    assert!(rms_db(between(&heard.samples, 2200, 3000)) > SPEECH_DBFS - 1.0 && roughness(&heard.samples) < 0.0005);
}

#[test]
fn the_sound_waits_for_a_slow_picture_and_a_quick_picture_for_the_sound() {
    let moments = |picture_delay_ms: f32| {
        let room = Room { buffer_frames: 48, picture_delay_ms, ..STEADY };
        let heard = room.play(&tone(313.0, 500, RATE), spoken(2000, 2500));
        let drawn_ms = heard.times.iter().position(|(_, audible)| audible.millis() >= 2006).unwrap();
        (first_sound(&heard.samples).unwrap() / 48) as f32 - drawn_ms as f32
    };
    for delay_ms in [0.0, 120.0, -80.0] {
        assert!((moments(delay_ms) - delay_ms).abs() <= 2.0, "{delay_ms}: {}", moments(delay_ms));
    }
}
