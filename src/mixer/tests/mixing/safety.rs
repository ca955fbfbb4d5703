//! Levels, ceilings, buses, and what must never reach an ear.

use cyclorama_mixer::{OfflineMixer, Setup};
use glam::Vec3;
use protocol::VoiceState;
use venue::Bus;

use crate::rig::*;

/// Full scale is 130 dB, so only the ceilings protect the listener.
fn powerful(keys: &str) -> Setup {
    with(&format!("calibration-db = 100\nloudspeakers = [{{ azimuth-deg = 0 }}]\n{keys}"))
}

#[test]
fn quiet_sounds_are_true_to_life_and_loud_ones_mask_as_much_as_they_would() {
    let mut before_db = 0.0;
    for whistle_db in [40.0, 60.0, 80.0, 100.0, 120.0] {
        let samples = mix(powerful(""), &tone(400.0, 900, RATE), 800, |t| protocol::Snapshot {
            voices: vec![voice(0, 0.0)],
            ..sounding(t, [sound(0, "whistle", None, whistle_db)])
        });
        let [speech_db, played_db] = [400.0, 1000.0].map(|hz| level_at_db(between(&samples[0], 500, 800), hz) + 130.0);
        assert!((played_db - speech_db - (whistle_db - 56.3)).abs() < 0.2, "{played_db} {speech_db}");
        assert!(
            played_db > before_db && played_db < 85.0 && (whistle_db > 70.0 || (played_db - whistle_db).abs() < 0.2)
        );
        println!("{whistle_db} dB plays at {played_db:.1}, and speech at {speech_db:.1}");
        before_db = played_db;
    }
}

#[test]
fn the_limiter_holds_the_ceilings_when_levels_lie_and_the_dose_is_what_was_played() {
    // A clause that is 50 dB too loud gets past the mapping of levels. At 1 kHz, A weighting changes nothing.
    let blare: Vec<f32> = tone(1000.0, 5000, RATE).iter().map(|sample| sample * 300.0).collect();
    for (keys, average_db, peak_db) in [("", 85.0, 115.0), ("ceiling-dba = 75\nceiling-peak-db = 80", 75.0, 80.0)] {
        let setup = powerful(keys);
        let meters = setup.meters.clone();
        let samples = mix(setup, &blare, 5000, |t| moment(t, [voice(0, 0.0)])).remove(0);
        let slow = samples.iter().scan(0.0, |power, &sample| {
            *power += (f64::from(sample).powi(2) - *power) / f64::from(RATE);
            Some(*power)
        });
        let highest_db = 10.0 * slow.fold(0.0, f64::max).log10() as f32 + 130.0;
        assert!((average_db - 0.5..average_db + 0.05).contains(&highest_db), "{highest_db}");
        let found_peak_db = 20.0 * peak(&samples).log10() + 130.0;
        assert!(found_peak_db <= peak_db + 0.01);
        let steady = between(&samples, 4000, 5000);
        assert!(rms_db(steady) - level_at_db(steady, 1000.0) < 0.05, "it distorts");

        let dose = meters.dose().unwrap();
        assert!(
            (dose.average_dba - rms_db(&samples) - 130.0).abs() < 0.3 && (dose.peak_db - found_peak_db).abs() < 1.0,
            "{dose}"
        );
        let wanted_percent = 100.0 * 5.0 / 28_800.0 * 10.0_f32.powf((dose.average_dba - 85.0) / 10.0);
        assert!((dose.daily_percent / wanted_percent - 1.0).abs() < 0.01);
    }
}

#[test]
fn the_dose_is_a_weighted() {
    for (hz, weighting_db) in [(63.0, -26.2), (250.0, -8.6), (2000.0, 1.2), (8000.0, -1.1)] {
        let setup = powerful("");
        let meters = setup.meters.clone();
        let samples = mix(setup, &tone(hz, 2000, RATE), 2000, |t| moment(t, [voice(0, 0.0)])).remove(0);
        let found_db = meters.dose().unwrap().average_dba - rms_db(&samples) - 130.0;
        assert!((found_db - weighting_db).abs() < 0.7, "{hz} Hz: {found_db}");
    }
}

#[test]
fn an_uncalibrated_venue_is_quiet_claims_no_decibels_and_never_clips() {
    let (setup, near) = (mono(), Some(Vec3::NEG_Z * 5.0));
    let meters = setup.meters.clone();
    let din = mix(setup, &[], 600, |t| sounding(t, [sound(0, "rotor", near, 140.0)])).remove(0);
    assert!((-19.0..-16.0).contains(&rms_db(between(&din, 100, 600))) && meters.dose().is_none());

    let trimmed = with("gain-db = 20\nloudspeakers = [{ azimuth-deg = 0, trim-db = 12 }]");
    let blasts = mix(trimmed, &[], 400, |t| sounding(t, (0..300).map(|n| sound(n, "bang", near, 170.0)))).remove(0);
    assert!((0.8..0.8901).contains(&peak(&blasts)), "{}", peak(&blasts));
    assert!(blasts.iter().filter(|sample| sample.abs() > 0.88).count() < blasts.len() / 100, "it is clipping");
}

#[test]
fn each_bus_has_a_fader_and_a_meter() {
    let setup = with("loudspeakers = [{ azimuth-deg = 0 }]\nbuses.ambience-db = -6");
    let (meters, mut mixer) = (setup.meters.clone(), OfflineMixer::new(setup));
    mixer.add_clause(CLAUSE, &tone(400.0, 900, RATE), RATE);
    let samples = play(&mut mixer, 800, |mixer, t| {
        match t {
            100 => [(Bus::Voices, -10.0), (Bus::Voices, f32::NAN), (Bus::Effects, -99.0)]
                .into_iter()
                .for_each(|(bus, level_db)| mixer.control().set_fader(bus, level_db)),
            500 => drop(meters.take_buses_db()),
            _ => {}
        }
        let sounds = [sound(0, "hiss", None, 40.0), sound(1, "whistle", Some(Vec3::X), 60.0)];
        protocol::Snapshot { voices: vec![voice(0, 0.0)], ..sounding(t, sounds) }
    });
    let (found_db, late) = (meters.take_buses_db().0, between(&samples[0], 500, 800));
    let wanted_db = [SPEECH_DBFS - 10.0, -90.0, -90.0, -58.0];
    assert!(found_db.iter().zip(wanted_db).all(|(found, wanted)| (found - wanted).abs() < 1.0), "{found_db:?}");
    assert!((level_at_db(late, 400.0) - wanted_db[0]).abs() < 0.2 && level_at_db(late, 1000.0) < -80.0);
}

#[test]
fn the_emergency_stop_silences_echoes_and_delayed_loudspeakers_in_five_milliseconds_without_a_snapshot() {
    let setup = in_a_street(with(
        "headphones = { channels = [4, 5] }
        loudspeakers = [{ azimuth-deg = 30, delay-ms = 100 }, { azimuth-deg = -30 }, { subwoofer = true }]",
    ));
    let stop = setup.emergency_stop.clone();
    let (mut control, mut engine) = cyclorama_mixer::live(setup, RATE, 1.0);
    let mut buffer = vec![0.0; 5 * 1000];
    let is_full =
        |buffer: &[f32]| (0..5).all(|channel| buffer[channel..].iter().step_by(5).any(|sample| sample.abs() > 1e-4));
    for t in (0..600).step_by(20) {
        control.update(&sounding(t, [sound(0, "rotor", Some(Vec3::new(0.0, 2.0, -20.0)), 100.0)]));
        engine.render(&mut buffer, 0.0);
    }
    assert!(is_full(&buffer));
    stop.engage();
    engine.render(&mut buffer, 0.0);
    assert_eq!(peak(&buffer[5 * 241..]), 0.0);
    stop.release();
    engine.render(&mut buffer, 0.0);
    assert!(is_full(&buffer));
}

#[test]
fn damaged_input_never_reaches_an_output_or_silences_the_rest() {
    let mut clause = tone(300.0, 3000, RATE);
    clause[100..104].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::MIN, f32::MAX]);
    for setup in [theatre(), headphones(), powerful("")] {
        let is_calibrated = setup.sound.calibration_db.is_some();
        let channels = mix(in_a_street(setup), &clause, 3000, |t| {
            let mut snapshot = moment(t, [VoiceState { radio: t < 200, ..voice(0, 0.0) }]);
            match t {
                100 => snapshot.viewpoint.yaw_deg = f32::NAN,
                140 => snapshot.viewpoint.position = Vec3::INFINITY,
                180 => snapshot.viewpoint.position = Vec3::X * 1e18,
                _ => {}
            }
            let damaged = [
                sound(0, "motor", Some(Vec3::NAN), 80.0),
                sound(1, "motor", Some(Vec3::MAX), 80.0),
                sound(2, "motor", Some(Vec3::ZERO), f32::NAN),
                sound(3, "bang", Some(Vec3::ZERO), f32::INFINITY),
                sound(4, "no-such-sound", None, 80.0),
                sound(5, "motor", Some(Vec3::Z * if t % 40 == 0 { 1e15 } else { 3.0 }), 80.0),
                sound(5, "hiss", None, f32::NEG_INFINITY),
                sound(6, "rotor", None, f32::INFINITY),
            ];
            snapshot.sounds.extend(damaged.into_iter().filter(|_| t < 400));
            snapshot
        });
        assert!(channels.iter().all(|channel| peak(channel) <= 0.8901));
        let late_db = level_at_db(between(&channels[0], 2800, 3000), 300.0);
        assert!(late_db > if is_calibrated { -115.0 } else { -75.0 }, "{late_db}");
    }
}
