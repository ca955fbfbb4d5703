//! A living voice over the scene.

use cyclorama_mixer::{Intercom, Setup};
use protocol::{Phase, Snapshot};

use crate::rig::*;

/// Each channel of two seconds on a device. `each_tick` is given the milliseconds.
fn listen(setup: &Setup, phase: Phase, mut each_tick: impl FnMut(usize)) -> Vec<Vec<f32>> {
    let (mut control, mut engine) = cyclorama_mixer::live(setup.clone(), RATE, 1.0);
    let channels = engine.channels();
    let mut samples = vec![0.0; 2 * RATE as usize * channels];
    for (tick, buffer) in samples.chunks_mut(960 * channels).enumerate() {
        each_tick(20 * tick);
        let t = if phase == Phase::Running { 20 * tick as u64 } else { 0 };
        control.update(&Snapshot { phase, ..sounding(t, [sound(0, "whistle", None, 60.0)]) });
        engine.render(buffer, 0.0);
    }
    (0..channels).map(|channel| samples[channel..].iter().step_by(channels).copied().collect()).collect()
}

/// A tone of 300 Hz from 400 ms to 1200 ms, in pieces of which every other one is 60 ms late.
fn speak_unevenly(setup: &Setup, ms: usize) {
    let voice = tone(300.0, 800, Intercom::SAMPLE_RATE);
    let mut pieces = voice.chunks(1600).zip(0..).filter(|(_, number)| ms == 400 + 100 * number + 60 * (number % 2));
    pieces.next().into_iter().for_each(|(piece, _)| setup.intercom.speak(piece));
}

#[test]
fn it_is_heard_unbroken_from_straight_ahead_while_the_exercise_is_paused() {
    let setup = theatre();
    let channels = listen(&setup, Phase::Paused, |ms| speak_unevenly(&setup, ms));
    let spoken = between(&channels[0], 600, 1300);
    assert!((rms_db(spoken) + 24.0).abs() < 0.5 && (frequency_hz(spoken) - 300.0).abs() < 0.5, "{}", rms_db(spoken));
    assert!(roughness(&channels[0]) < 0.001, "{}", roughness(&channels[0]));
    assert!(channels[1..].iter().all(|other| peak(other) == 0.0) && peak(between(&channels[0], 1400, 2000)) == 0.0);
}

#[test]
fn the_scene_is_turned_down_under_it_and_comes_back() {
    for (ducks, by_db) in [(true, 12.0), (false, 0.0)] {
        let setup = Setup { ducks, ..mono() };
        let heard = listen(&setup, Phase::Running, |ms| speak_unevenly(&setup, ms)).remove(0);
        let [before, under, after] = [300, 800, 1890].map(|ms| level_at_db(between(&heard, ms, ms + 100), 1000.0));
        assert!((before - under - by_db).abs() < 0.5 && (before - after).abs() < 0.5, "{before} {under} {after}");
    }
}

#[test]
fn it_alone_gets_past_an_emergency_stop() {
    let setup = with("loudspeakers = [{ azimuth-deg = 0, delay-ms = 100 }]");
    let each_tick = |ms| if ms == 460 { setup.emergency_stop.engage() } else { speak_unevenly(&setup, ms) };
    let heard = listen(&setup, Phase::Running, each_tick).remove(0);
    assert!(peak(between(&heard, 400, 460)) > 0.01 && peak(between(&heard, 466, 640)) == 0.0);
    assert!(level_at_db(between(&heard, 700, 1400), 300.0) > -25.0);
    assert!(level_at_db(between(&heard, 640, 1400), 1000.0) < -90.0 && peak(between(&heard, 1600, 2000)) == 0.0);
}

#[test]
fn a_flood_is_skipped_and_damaged_samples_are_tamed() {
    let setup = headphones();
    let flood: Vec<f32> = [f32::NAN, f32::INFINITY, 1e9, -1e9].repeat(50_000);
    for ear in listen(&setup, Phase::Paused, |ms| setup.intercom.speak(if ms == 0 { &flood } else { &[] })) {
        assert!((0.01..0.9).contains(&peak(&ear)) && peak(between(&ear, 400, 2000)) == 0.0);
    }
}
