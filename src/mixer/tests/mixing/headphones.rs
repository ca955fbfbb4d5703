use std::path::Path;

use cyclorama_mixer::{Head, Setup};
use glam::{Quat, Vec3};
use protocol::{Pose, Snapshot};

use crate::rig::*;

/// The modelled head, the machine's own, and any measured ones in the reference data.
fn heads() -> Vec<Head> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/sofa");
    let files = std::fs::read_dir(&folder).inspect_err(|_| println!("skipped: there is no {}", folder.display()));
    let paths = files.into_iter().flatten().flatten().map(|entry| entry.path());
    let measured = paths.filter(|path| path.extension().is_some_and(|extension| extension == "sofa"));
    [Head::sphere(), Head::standard()].into_iter().chain(measured.map(|path| Head::read(&path).unwrap())).collect()
}

/// How much sooner the left ear hears the bass, in microseconds, and how much louder it hears it all.
fn cues(left: &[f32], right: &[f32]) -> (f32, f32) {
    let bass = |ear: &[f32]| -> Vec<f32> {
        let smooth = |samples: &[f32]| samples.windows(16).map(|run| run.iter().sum()).collect::<Vec<f32>>();
        smooth(&smooth(ear))
    };
    let (left_bass, right_bass) = (bass(left), bass(right));
    let likeness = (-48..=48).map(|lag| (correlation(&left_bass, &right_bass, lag), lag));
    (likeness.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1 as f32 / 0.048, rms_db(left) - rms_db(right))
}

#[test]
fn time_and_level_favour_the_near_ear_at_twelve_azimuths() {
    for head in heads() {
        // These lie between the directions that are convolved, but for ahead, behind and the sides.
        let azimuths_deg = [0.0, 20.0, 50.0, 90.0, 125.0, 160.0, 180.0, -160.0, -125.0, -90.0, -50.0, -20.0_f32];
        let ears = mix(Setup { head: head.clone(), ..headphones() }, &noise(2500), 2400, |t| {
            moment(t, [voice(0, azimuths_deg[(t as usize / 200).min(11)])])
        });
        for (index, azimuth_deg) in azimuths_deg.into_iter().enumerate() {
            let [left, right] = [0, 1].map(|ear| between(&ears[ear], 200 * index + 120, 200 * index + 180));
            let (sooner_us, louder_db) = cues(left, right);
            let sine = azimuth_deg.to_radians().sin();
            let sphere_us = 0.0875 * (sine.asin() + sine) / 343e-6;
            let said = format!("{} at {azimuth_deg}°: {sooner_us:.0} µs, {louder_db:.1} dB", head.name());
            println!("{said}");
            assert!((sooner_us - sphere_us).abs() < 50.0 + 0.2 * sphere_us.abs(), "{said}");
            assert!(if sine.abs() < 0.1 { louder_db.abs() < 3.0 } else { louder_db * sine.signum() > 2.0 }, "{said}");
            assert!((rms_db(left).max(rms_db(right)) - SPEECH_DBFS).abs() < 10.0, "{said}");
        }
    }
}

#[test]
fn what_is_behind_is_duller_and_bass_is_as_loud_as_from_a_loudspeaker() {
    for head in heads() {
        let level_db =
            |hz, azimuth_deg| steady_db(Setup { head: head.clone(), ..headphones() }, hz, voice(0, azimuth_deg))[0];
        // The outer ear shades this range. Higher up, ears differ.
        let duller_db = [3000.0, 3500.0, 4000.0, 5000.0].map(|hz| level_db(hz, 0.0) - level_db(hz, 180.0));
        assert!(duller_db.iter().sum::<f32>() / 4.0 > 1.5, "{}: {duller_db:?}", head.name());
        assert!((level_db(100.0, 45.0) - SPEECH_DBFS).abs() < 1.5, "{}: {}", head.name(), level_db(100.0, 45.0));
    }
}

#[test]
fn headphones_follow_the_head_while_the_loudspeakers_beside_them_stay_with_the_room() {
    let both = "headphones = { channels = [6, 5] }
        loudspeakers = [{ azimuth-deg = 0 }, { azimuth-deg = 90 }, { azimuth-deg = -90 }]";
    let channels = mix(with(both), &noise(300), 200, |t| {
        let tracked_head = Some(Pose { position: Vec3::ZERO, turn: Quat::from_rotation_y(90_f32.to_radians()) });
        let mut snapshot = Snapshot { tracked_head, ..moment(t, [voice(0, 90.0)]) };
        (snapshot.viewpoint.yaw_deg, snapshot.viewpoint.pitch_deg) = (90.0, 40.0);
        snapshot
    });
    assert_eq!(
        channels.iter().map(|channel| peak(channel) > 1e-4).collect::<Vec<_>>(),
        [true, false, false, false, true, true]
    );
    let (sooner_us, louder_db) = cues(&channels[5], &channels[4]);
    assert!(sooner_us < -550.0 && louder_db < -6.0, "{sooner_us} {louder_db}");
}

#[test]
fn a_sofa_file_that_cannot_be_used_is_named_and_the_standard_head_stands_in() {
    for (file, cause) in
        [("no-such.sofa", "no-such.sofa: cannot be read"), ("Cargo.toml", "Cargo.toml: is not a SOFA file")]
    {
        let setup = with(&format!("headphones = {{ sofa = '{file}' }}"));
        assert!(setup.head_fault.as_ref().is_some_and(|fault| fault.starts_with(cause)), "{:?}", setup.head_fault);
        assert_eq!(setup.head.name(), Head::standard().name());
    }
}
