//! What the way from a source does to its sound, measured from the rendered samples.

use acoustics::{BANDS, CENTRES_HZ, End, Spectrum, at_listener};
use glam::Vec3;
use protocol::{BodyState, Snapshot, VoiceState};
use stage::Block;

use crate::rig::*;

fn ahead(distance_m: f32) -> VoiceState {
    VoiceState { position: Vec3::NEG_Z * distance_m, ..voice(0, 0.0) }
}

#[test]
fn each_doubling_of_distance_takes_six_decibels() {
    let levels_db = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0].map(|distance_m| steady_db(mono(), 300.0, ahead(distance_m))[0]);
    assert!(levels_db.windows(2).all(|pair| (pair[0] - pair[1] - 6.02).abs() < 0.05), "{levels_db:?}");
}

#[test]
fn sound_takes_its_time_to_arrive_and_goes_on_arriving_once_its_source_has_stopped() {
    let far = |t| (t < 200).then(|| sound(0, "whistle", Some(Vec3::X * 171.5), 90.0));
    let samples = mix(mono(), &[], 900, |t| sounding(t, far(t))).remove(0);
    assert!(first_sound(&samples).unwrap().abs_diff(505 * 48) <= 1);
    assert!(rms_db(between(&samples, 680, 700)) > -50.0 && peak(between(&samples, 730, 900)) < 1e-6);
}

#[test]
fn a_loop_that_starts_and_stops_far_off_comes_and_goes_gradually() {
    let far = |t| (100..3100).contains(&t).then(|| sound(0, "whistle", Some(Vec3::X * 343.0), 110.0));
    let samples = mix(mono(), &[], 6000, |t| sounding(t, far(t))).remove(0);
    let [rising, full, falling, gone] = [1400, 3500, 5100, 5800].map(|ms| rms_db(between(&samples, ms, ms + 100)));
    assert!([rising, falling].iter().all(|db| (8.0..25.0).contains(&(full - db))), "{rising} {full} {falling}");
    assert!(gone < full - 80.0);
}

#[test]
fn a_passing_tone_has_the_pitch_that_theory_gives_and_nothing_else() {
    for speed in [10.0, 50.0, 80.0] {
        let place = |s: f32| Vec3::new(speed * (s - 2.0), 20.0, 0.0);
        let passing = |t| sounding(t, [sound(0, "whistle", Some(place(t as f32 / 1000.0)), 85.0)]);
        let samples = mix(mono(), &[], 4000, passing).remove(0);
        for heard_ms in (800..3900).step_by(150) {
            let now_s = (heard_ms - 5) as f32 / 1000.0;
            let made_s = (0..20).fold(now_s, |made_s, _| now_s - place(made_s).length() / 343.0);
            let wanted_hz = 1000.0 / (1.0 + speed * place(made_s).normalize().x / 343.0);
            let found_hz = frequency_hz(between(&samples, heard_ms - 10, heard_ms + 10));
            assert!((found_hz / wanted_hz - 1.0).abs() < 0.01, "{speed} m/s, {heard_ms} ms: {found_hz} {wanted_hz}");
        }
        // Steps from one block or snapshot to the next, and a poor interpolator, would put sound up here.
        let overhead = between(&samples, 1900, 2300);
        let stray_db = (20..200).map(|n| level_at_db(overhead, f64::from(n) * 100.0)).fold(f32::MIN, f32::max);
        assert!(stray_db < rms_db(overhead) - 70.0, "{stray_db} against {}", rms_db(overhead));
    }
}

#[test]
fn a_moving_listener_hears_a_shift_a_motor_follows_its_speed_and_a_jump_bends_nothing() {
    let pitch = |name: &'static str, source: fn(f32) -> f32, listener: fn(f32) -> f32| {
        let samples = mix(mono(), &[], 800, |t| {
            let s = t as f32 / 1000.0;
            let mut snapshot = sounding(t, [sound(0, name, Some(Vec3::X * source(s)), 70.0)]);
            snapshot.viewpoint.position.x = listener(s);
            snapshot
        });
        frequency_hz(between(&samples[0], 500, 800))
    };
    assert!((pitch("whistle", |_| 40.0, |s| 20.0 * s) - 1000.0 * 363.0 / 343.0).abs() < 1.0);
    assert!((pitch("motor", |s| 2.0 + 10.0 * s, |s| 10.0 * s) - 1200.0).abs() < 1.0);
    assert!((pitch("whistle", |s| if s < 0.6 { 2.0 } else { 4.0 }, |_| 0.0) - 1000.0).abs() < 0.1);
}

#[test]
fn air_walls_and_a_turned_back_take_off_what_they_do_for_the_characters() {
    let bands = [2, 5, 8, 11, 14, 17];
    let tones = bands.map(|band| tone(CENTRES_HZ[band].into(), 400, RATE));
    let chord: Vec<f32> = (0..tones[0].len()).map(|n| tones.iter().map(|tone| tone[n]).sum()).collect();
    for (distance_m, walled, yaw_deg) in [
        (3.0, false, 0.0),
        (3.0, false, 90.0),
        (9.0, true, 180.0),
        (9.0, true, 0.0),
        (120.0, false, 180.0),
        (300.0, false, 180.0),
    ] {
        let mut setup = mono();
        // Too narrow to reflect or enclose.
        setup.stage.blocks.extend(walled.then(|| Block::new(Vec3::NEG_Z * 8.0, Vec3::new(0.1, 3.0, 0.1), 0.0)));
        let position = Vec3::new(0.01, 0.5, -distance_m);
        let mouth = End { position, facing: Some(protocol::direction_of_yaw(yaw_deg)) };
        let modelled =
            at_listener(&setup.stage, Spectrum([1e9; BANDS]), mouth, End { position: Vec3::ZERO, facing: None });
        let samples = mix(setup, &chord, 1400, |t| Snapshot {
            bodies: vec![BodyState { id: "a".into(), yaw_deg, ..Default::default() }],
            ..moment(t, [VoiceState { position, ..voice(0, 0.0) }])
        });
        let arrives_ms = (distance_m / 0.343) as usize;
        for band in bands {
            let found_db =
                level_at_db(between(&samples[0], arrives_ms + 50, arrives_ms + 350), CENTRES_HZ[band].into());
            let (found_db, wanted_db) = (found_db - SPEECH_DBFS - 6.0, modelled.to_db()[band] - 90.0);
            // Once the air has taken 20 dB, the filter falls less steeply than it does.
            let allowed_db = if distance_m > 200.0 && band == 17 { 10.0 } else { 3.0 };
            assert!(
                (found_db - wanted_db).abs() < allowed_db,
                "{distance_m} m {yaw_deg}°, {band}: {found_db} {wanted_db}"
            );
        }
    }
}

#[test]
fn each_wall_of_a_street_answers_on_time_from_its_own_side_and_the_street_rings() {
    let clap = [tone(3000.0, 4, RATE), vec![0.0; 480]].concat();
    let channels = mix(in_a_street(theatre()), &clap, 2400, |t| {
        let mut snapshot = moment(t, [VoiceState { position: Vec3::new(0.0, 1.6, -2.0), ..voice(0, 0.0) }]);
        snapshot.viewpoint.position.y = 1.6;
        snapshot
    });
    let loudest_ms = |channel: &[f32]| {
        (0..channel.len()).max_by(|&a, &b| channel[a].abs().total_cmp(&channel[b].abs())).unwrap() as f32 / 48.0 - 7.0
    };
    for (channel, path_m) in [(0, 2.0), (5, 12.0_f32.hypot(2.0)), (6, 18.0_f32.hypot(2.0))] {
        assert!((loudest_ms(&channels[channel]) - path_m / 0.343).abs() < 0.6, "{}", loudest_ms(&channels[channel]));
    }
    let [early_db, late_db] = [200, 700].map(|from| rms_db(between(&channels[7], from, from + 200)));
    assert!((25.0..60.0).contains(&(early_db - late_db)), "{early_db} {late_db}");
    assert!(correlation(&channels[7], &channels[8], 0).abs() < 0.3);
    assert!(channels.iter().all(|channel| peak(between(channel, 2300, 2400)) == 0.0));
}

#[test]
fn a_big_source_spreads_as_it_nears_and_keeps_its_power() {
    let heard = |name: &str, distance_m: f32| {
        let level_db = 50.0 + 20.0 * distance_m.log10();
        let channels =
            mix(theatre(), &[], 800, |t| sounding(t, [sound(0, name, Some(Vec3::NEG_Z * distance_m), level_db)]));
        let powers: Vec<f32> =
            channels[..10].iter().map(|one| 10.0_f32.powf(rms_db(between(one, 600, 800)) / 10.0)).collect();
        let total: f32 = powers.iter().sum();
        (powers[0] / total, 10.0 * total.log10())
    };
    let [(far, _), (near, near_db), (point, point_db)] =
        [heard("rotor", 170.0), heard("rotor", 9.0), heard("hiss", 9.0)];
    assert!(far > 0.99 && point > 0.99 && near < 0.75 && (near_db - point_db).abs() < 0.1, "{far} {near} {point}");
}
