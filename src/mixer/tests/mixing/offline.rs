use cyclorama_mixer::OfflineMixer;
use glam::Vec3;
use protocol::{BodyState, Broadcast, Phase, Snapshot, VoiceState};
use stage::Appearance;

use crate::rig::*;

#[test]
fn a_voice_starts_on_its_very_sample_and_comes_from_its_direction() {
    for listed_from in [0, 120] {
        let channels =
            mix(theatre(), &tone(1000.0, 300, RATE), 400, |t| moment(t, (t >= listed_from).then(|| voice(107, -90.0))));
        assert_eq!(channels[6].len(), 400 * 48);
        assert_eq!(first_sound(&channels[6]), Some(107 * 48 + LATE));
        assert!((rms_db(between(&channels[6], 130, 400)) - SPEECH_DBFS).abs() < 0.1);
        assert!((0..10).all(|channel| channel == 6 || peak(&channels[channel]) < 1e-5));
    }
}

#[test]
fn a_broadcast_s_voice_is_straight_ahead_and_dry() {
    let broadcast = Broadcast { camera: Default::default(), horizontal_fov_deg: 40.0, shot: 0, channel: "a".into() };
    let channels = mix(in_a_street(theatre()), &tone(1000.0, 100, RATE), 400, |t| Snapshot {
        broadcast: Some(broadcast.clone()),
        ..moment(t, [VoiceState { position: Vec3::Z * 30.0, ..voice(0, 0.0) }])
    });
    assert!(rms_db(between(&channels[0], 20, 90)) > SPEECH_DBFS && peak(between(&channels[0], 200, 400)) < 1e-6);
    assert!(channels[1..10].iter().all(|channel| peak(channel) < 1e-6));
}

#[test]
fn people_who_walk_nearby_are_heard_to_step_at_the_pace_of_their_speed() {
    let steps = |id: &str, speed: f32, distance_m: f32| {
        let mut setup = mono();
        setup.stage.appearances.insert("walker".into(), Appearance::Person(Default::default()));
        setup.stage.appearances.insert("cart".into(), Appearance::Thing(Vec::new()));
        let body = BodyState { id: id.into(), speed, position: Vec3::X * distance_m, ..Default::default() };
        let samples = mix(setup, &[], 6000, |t| Snapshot { bodies: vec![body.clone()], ..moment(t, []) }).remove(0);
        let sounding: Vec<bool> = samples.chunks(480).map(|chunk| peak(chunk) > 1e-4).collect();
        sounding.windows(2).filter(|pair| !pair[0] && pair[1]).count()
    };
    assert!((10..=12).contains(&steps("walker", 1.4, 3.0)) && (15..=17).contains(&steps("walker", 3.5, 3.0)));
    assert_eq!([steps("walker", 0.0, 3.0), steps("walker", 1.4, 40.0), steps("cart", 1.4, 3.0)], [0; 3]);
}

#[test]
fn nothing_clicks_as_a_voice_starts_leaps_about_is_sought_and_is_cut() {
    for setup in [theatre(), headphones(), in_a_street(theatre())] {
        let is_live = !setup.stage.blocks.is_empty();
        let channels = mix(setup, &tone(200.0, 9000, RATE), 900, |t| {
            moment(if t < 400 { t } else { t + 5003 }, (t < 800).then(|| voice(33, t as f32 * 7.0)))
        });
        for channel in &channels {
            // A step of the tone's height would be 0.02.
            assert!(roughness(channel) < 0.0005, "{}", roughness(channel));
            assert!(is_live || peak(between(channel, 880, 900)) < 1e-4);
        }
    }
}

#[test]
fn a_voice_is_joined_in_the_middle_and_resumes_in_place() {
    let clause = tone(313.0, 2000, RATE);
    let whole = &mix(mono(), &clause, 1200, |t| moment(t, [voice(0, 0.0)]))[0];
    let sought = &mix(mono(), &clause, 200, |t| moment(t + 1000, [voice(0, 0.0)]))[0];
    let resumed = &mix(mono(), &clause, 1400, |t| Snapshot {
        phase: if (520..=700).contains(&t) { Phase::Paused } else { Phase::Running },
        ..moment(t.min(500) + t.saturating_sub(700), [voice(0, 0.0)])
    })[0];
    for end in [between(sought, 120, 220), between(resumed, 1100, 1200)] {
        assert!(end.iter().zip(between(whole, 1100, 1200)).all(|(a, b)| (a - b).abs() < 1e-5));
    }
}

#[test]
fn a_clause_of_any_rate_keeps_its_length_and_is_freed_once_spent() {
    let mut mixer = OfflineMixer::new(mono());
    mixer.add_clause(CLAUSE, &tone(500.0, 200, 22_050), 22_050);
    let mut samples = Vec::new();
    for t in (20..=400).step_by(20) {
        assert_eq!(mixer.has_clause(CLAUSE), t <= 300);
        samples.extend(mixer.step(&moment(t, (100..300).contains(&t).then(|| voice(100, 0.0)))));
    }
    assert!(rms_db(between(&samples, 300, 308)) > SPEECH_DBFS - 1.0 && peak(between(&samples, 312, 400)) < 1e-5);
}

#[test]
fn a_radio_is_narrow_and_has_static_and_a_squelch_after_the_words() {
    let radio = VoiceState { radio: true, ..voice(0, 0.0) };
    let mixed = |clause: &[f32]| mix(mono(), clause, 1200, |t| moment(t, (t < 1000).then(|| radio.clone()))).remove(0);
    let samples =
        mixed(&[tone(1000.0, 400, RATE), tone(80.0, 200, RATE), tone(9000.0, 200, RATE), vec![0.0; 9600]].concat());
    let [words, low, high, gap, squelch] = [(100, 380), (460, 590), (660, 790), (860, 990), (1030, 1090)]
        .map(|(from, until)| rms_db(between(&samples, from, until)));
    assert!(words > SPEECH_DBFS - 2.0 && low < words - 20.0 && high < words - 20.0, "{words} {low} {high}");
    assert!((words - 40.0..words - 20.0).contains(&gap) && squelch > gap + 15.0, "{gap} {squelch}");
}

#[test]
fn a_sound_with_no_position_fills_every_loudspeaker_differently() {
    for (name, from_ms) in [("hiss", 2000), ("bang", 40)] {
        let channels = mix(theatre(), &[], from_ms + 400, |t| sounding(t, [sound(0, name, None, 56.0)]));
        let heard: Vec<&[f32]> = channels[..10].iter().map(|channel| &channel[from_ms as usize * 48..]).collect();
        assert!(heard.iter().all(|channel| (rms_db(channel) - rms_db(heard[0])).abs() < 2.0));
        assert!(heard.windows(2).all(|pair| correlation(pair[0], pair[1], 0).abs() < 0.1), "{name}");
        assert!(name == "bang" || (rms_db(heard[0]) + 46.0).abs() < 0.5);
    }
}

#[test]
fn the_same_snapshots_give_the_same_samples() {
    let run = || {
        mix(in_a_street(theatre()), &tone(300.0, 500, RATE), 600, |t| Snapshot {
            sounds: vec![sound(0, "rotor", Some(Vec3::new(t as f32 / 20.0 - 15.0, 30.0, 0.0)), 120.0)],
            ..moment(t, [VoiceState { radio: true, ..voice(40, 20.0) }])
        })
    };
    assert!(run() == run());
}
