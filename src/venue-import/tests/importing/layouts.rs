use cyclorama_venue_import::Options;
use venue::Loudspeaker;

use crate::{Folder, assert_noted, assert_refused};

pub const EAR: &str = "speakers:
- {channel: 3, names: LFE1, position: {az: 45, el: 0}, gain_linear: 0.5}
- {channel: 0, names: [M+030, left], position: {az: 28.5, el: 2, r: 2.1}}
- {channel: 1, names: UH-110}
screen: {type: polar}
";

#[test]
fn an_ear_layout_keeps_its_channels_and_takes_a_missing_position_from_the_name() {
    let folder = Folder::with(&[("a.yaml", EAR.as_bytes())]);
    let imported = folder.import("a.yaml", &Options::default()).unwrap();
    let expected = [
        Loudspeaker { channel: Some(0), distance_m: Some(2.1), ..Loudspeaker::at(28.5, 2.0) },
        Loudspeaker { channel: Some(1), ..Loudspeaker::at(-110.0, 45.0) },
        Loudspeaker { channel: Some(3), subwoofer: true, trim_db: -6.02, ..Loudspeaker::default() },
    ];
    assert_eq!(imported.venue.sound.layout.loudspeakers(), expected);
    assert_eq!(imported.venue.views.len(), 1);
    assert_noted(&imported, &["`screen`", "`speakers[0].position.az`"]);
}

#[test]
fn an_iem_layout_counts_from_one_and_replaces_the_base_s_however_that_is_written() {
    let iem = r#"{"LoudspeakerLayout": {"Loudspeakers": [
        {"Azimuth": 0, "Elevation": -90, "IsImaginary": true, "Channel": 1, "Gain": 0},
        {"Azimuth": -45.5, "Elevation": 10, "Radius": 900, "IsImaginary": false, "Channel": 2, "Gain": -100}]}}"#;
    let folder = Folder::with(&[("a.json", iem.as_bytes())]);
    let bases = ["name = 'a'", "name = 'a'\n[sound]\ncalibration-db = 70\n[[sound.loudspeakers]]\nazimuth-deg = 0"];
    for (base, out) in bases.into_iter().zip(["a.toml", "b.toml"]) {
        let imported = folder.import_onto(base, "a.json", out, &Options::default()).unwrap();
        let expected = Loudspeaker { channel: Some(1), trim_db: 12.0, ..Loudspeaker::at(-45.5, 10.0) };
        assert_eq!(
            (imported.venue.sound.layout.loudspeakers(), imported.venue.sound.calibration_db),
            (&[expected][..], None)
        );
        assert_noted(&imported, &["[0]` is imaginary", "polarity", "limited to 12", "900 m away"]);
    }
}

#[test]
fn faults_are_named() {
    assert_refused(EAR.replace("channel: 1", "channel: 0"), "`speakers[2]` is on the same channel");
    assert_refused(EAR.replace("channel: 1", "channel: 64"), "not on one of the 64 channels");
    assert_refused(EAR.replace("UH-110", "rear"), "has no `position`");
    assert_refused(EAR.replace("el: 2", "el: 95"), "from -90 to 90");
    assert_refused("speakers: []", "no loudspeakers");
    assert_refused("a: &a [1, 1]\nspeakers: [*a, *a]", "given:2: YAML aliases");
    assert_refused("- ".repeat(100_000), "nested too deeply");
    assert_refused("- {name: 0+2+0, channels: []}", "table of reference layouts");
}
