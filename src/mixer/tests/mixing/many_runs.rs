//! One mixer through several runs, and reviews at other speeds.

use cyclorama_mixer::{OfflineMixer, SoundBank};

use crate::rig::*;

#[test]
fn another_run_has_its_own_stage_sounds_and_clauses() {
    let (street, open) = (in_a_street(mono()), mono());
    let mut mixer = OfflineMixer::new(open.clone());
    mixer.add_clause(CLAUSE, &noise(900), RATE);
    play(&mut mixer, 200, |_, t| moment(t, [voice(0, 0.0)]));
    let mut second_run = |stage, sounds: &SoundBank| {
        mixer.control().begin(stage, sounds);
        assert!(!mixer.has_clause(CLAUSE));
        mixer.add_clause(CLAUSE, &noise(20), RATE);
        let whistle =
            protocol::SoundState { started: protocol::Time::from_millis(900), ..sound(0, "whistle", None, 60.0) };
        let heard = play(&mut mixer, 1100, |_, t| protocol::Snapshot {
            sounds: vec![whistle.clone()],
            ..moment(t, [voice(100, 0.0)])
        });
        [(165, 220), (1000, 1100)].map(|(from, until)| rms_db(between(&heard[0], from, until)))
    };
    let [no_echo, whistle] = second_run(&open.stage, &open.sounds);
    let [echo, no_whistle] = second_run(&street.stage, &SoundBank::default());
    assert!(echo > no_echo + 20.0 && whistle > no_whistle + 40.0, "{echo} {no_echo} {whistle} {no_whistle}");
}

#[test]
fn at_any_pace_a_voice_keeps_its_pitch_and_level_and_fits_its_time() {
    for pace in [0.25, 0.5, 1.5, 2.0, 4.0] {
        let mut mixer = OfflineMixer::new(mono());
        mixer.control().set_pace(pace);
        mixer.add_clause(CLAUSE, &tone(130.0, (600.0 * pace) as u32, 22_050), 22_050);
        let recorded_ms = |ms: u64| (ms as f64 * pace) as u64;
        let heard = play(&mut mixer, 900, |_, t| moment(recorded_ms(t), [voice(recorded_ms(100), 0.0)])).remove(0);
        let spoken = between(&heard, 150, 600);
        assert!((frequency_hz(spoken) - 130.0).abs() < 2.0, "{pace}: {} Hz", frequency_hz(spoken));
        assert!((rms_db(spoken) - SPEECH_DBFS).abs() < 1.0, "{pace}: {} dB", rms_db(spoken));
        assert!(peak(between(&heard, 0, 100)) == 0.0 && peak(between(&heard, 730, 900)) < 1e-4, "{pace}");
    }
}

#[test]
fn each_listener_has_a_dose_of_their_own() {
    let setup = with("calibration-db = 75\nloudspeakers = [{ azimuth-deg = 0 }]");
    let (meters, mut mixer) = (setup.meters.clone(), OfflineMixer::new(setup));
    play(&mut mixer, 400, |_, t| sounding(t, [sound(0, "hiss", None, 70.0)]));
    assert!(meters.dose().is_some_and(|dose| dose.average_dba > 60.0));
    meters.forget_dose();
    assert_eq!(meters.dose(), None);
}
