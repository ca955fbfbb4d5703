//! What an installer sets: channels, alignment, the crossover, and the signals to set them by.

use cyclorama_mixer::{Audio, OfflineMixer, TEST_LEVEL_DBFS, TestSignal};
use textfile::TextFile;
use venue::Venue;

use crate::rig::*;

#[test]
fn each_loudspeaker_has_its_channel_trim_and_delay_and_near_ones_wait_for_far_ones() {
    let keys = "loudspeakers = [{ azimuth-deg = 30, channel = 4, distance = 3.43, trim-db = -3 },
        { azimuth-deg = -30, channel = 1, distance = 1.715, delay-ms = 2 }]";
    let channels = mix(with(keys), &tone(500.0, 300, RATE), 200, |t| moment(t, [voice(0, 0.0)]));
    assert_eq!(
        channels.iter().map(|channel| first_sound(channel)).collect::<Vec<_>>(),
        [Some(LATE + 7 * 48), None, None, Some(LATE)]
    );
    for (channel, wanted_db) in [(3, -6.0), (0, -9.0)] {
        assert!((rms_db(between(&channels[channel], 100, 200)) - SPEECH_DBFS - wanted_db).abs() < 0.1);
    }
}

#[test]
fn the_subwoofers_take_the_bass_and_the_sum_is_flat() {
    for (hz, main_db, bass_db) in [(40.0, -24.6, -0.5), (80.0, -6.0, -6.0), (160.0, -0.5, -24.6)] {
        let channels = mix(theatre(), &tone(hz, 500, RATE), 400, |t| moment(t, [voice(0, 0.0)]));
        let sum = |which: &[usize]| -> Vec<f32> {
            (9600..19_200).map(|n| which.iter().map(|&one| channels[one][n]).sum()).collect()
        };
        for (which, wanted_db) in [(&[0][..], main_db), (&[10, 11], bass_db), (&[0, 10, 11], 0.0)] {
            assert!((rms_db(&sum(which)) - SPEECH_DBFS - wanted_db).abs() < 0.2, "{hz} Hz in {which:?}");
        }
    }
}

#[test]
fn a_test_signal_plays_on_one_loudspeaker_at_a_known_level_and_follows_a_new_trim() {
    let (setup, name) = (theatre(), Audio { samples: tone(400.0, 300, 8000), sample_rate: 8000 });
    let (mut sound, mut mixer) = (setup.sound.clone(), OfflineMixer::new(setup));
    let venue::Layout::Loudspeakers(loudspeakers) = &mut sound.layout else { panic!("expected loudspeakers") };
    (loudspeakers[4].trim_db, loudspeakers[1].delay_ms) = (-5.0, 10.0);
    let channels = play(&mut mixer, 5000, |mixer, t| {
        match t {
            20 => mixer.control().start_test(4, TestSignal::Noise),
            1000 => mixer.control().retune(&sound),
            2000 => mixer.control().start_test(11, TestSignal::Noise),
            4000 => mixer.control().start_test(2, TestSignal::Clip(&name)),
            4400 => mixer.control().start_test(1, TestSignal::Click { frame: 4700 * 48 }),
            _ => {}
        }
        moment(t, [])
    });
    for (channel, from, until, wanted_db) in
        [(4, 20, 980, 0.0), (4, 1020, 1980, -5.0), (11, 2020, 3980, 0.0), (2, 4020, 4250, 0.0)]
    {
        let found_db = rms_db(between(&channels[channel], from, until)) - TEST_LEVEL_DBFS;
        assert!((found_db - wanted_db).abs() < if channel == 11 { 1.0 } else { 0.3 }, "{channel}: {found_db}");
        assert_eq!(channels.iter().filter(|one| peak(between(one, from, until)) > 0.0).count(), 1);
    }
    assert!(first_sound(&channels[1]).unwrap().abs_diff(4710 * 48) <= 1);
}

#[test]
fn a_small_device_gets_as_much_as_fits_and_claims_no_calibration_that_it_lacks() {
    let setup = with(
        "calibration-db = 70\nheadphones = { channels = [5, 6] }
        loudspeakers = [{ azimuth-deg = 0 }, { azimuth-deg = 120 }, { azimuth-deg = -120 }]",
    );
    let fitted = [8, 4, 2, 1].map(|channels| setup.fitted_to(channels));
    let found = fitted.each_ref().map(|(setup, _)| (setup.channels(), setup.sound.calibration_db.is_some()));
    assert_eq!(found, [(6, true), (3, true), (2, false), (1, false)]);
    assert_eq!(fitted[1].1, Some("the headphones are left out"));
}

#[test]
fn a_slip_in_the_keys_is_refused_with_its_line() {
    let pair = "loudspeakers = [{ azimuth-deg = 30 }, { azimuth-deg = -30 }]";
    for (keys, cause) in [
        ("loudspeakers = [{ azimuth-deg = 0, channel = 2 }, { azimuth-deg = 90 }]".into(), "same channel as number 1"),
        ("loudspeakers = [{ azimuth-deg = 0, channel = 0 }]".into(), "`channel` must be from 1 to 64, not 0"),
        ("loudspeakers = [{ azimuth-deg = 0, delay-ms = nan }]".into(), "`delay-ms` must be from 0 to 100"),
        (format!("headphones = {{ channels = [2, 3] }}\n{pair}"), "channel 2 feeds a loudspeaker"),
        ("headphones = { channels = [3, 3] }".into(), "two different numbers"),
        ("headphones = { sfoa = 'a' }".into(), "did you mean `sofa`?"),
        ("headphones = 'yes'".into(), "true, false or a table"),
        ("ceiling-dba = 120".into(), "from 60 to 100"),
        ("buses.radio-db = 30".to_owned(), "`radio-db` must be from -60 to 12"),
    ] {
        let faults = Venue::parse(&TextFile::new("room.toml", &format!("name = 'a'\n[sound]\n{keys}"))).unwrap_err().0;
        assert!(faults.len() == 1 && faults[0].line == Some(3) && faults[0].cause.contains(cause), "{faults:?}");
    }
    let as_a_table = with("[sound.headphones]\nchannels = [3, 4]");
    assert_eq!(as_a_table.channels(), 4);
}
