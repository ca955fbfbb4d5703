use super::*;

fn parse(text: &str) -> Result<Venue, Diagnostics> {
    Venue::parse(&TextFile::new("room.toml", text))
}

#[test]
fn the_desktop_is_one_window_and_headphones() {
    let venue = parse(include_str!("../../../venue-config/desktop.toml")).unwrap();
    assert_eq!(venue.views.iter().map(|view| (view.width, view.height)).collect::<Vec<_>>(), [(1280, 720)]);
    assert_eq!(venue.sound.layout, Layout::Headphones);
    assert_eq!(venue.microphone.mode, MicrophoneMode::Open);
}

#[test]
fn the_theatre_has_three_projectors_and_the_channel_order_of_3_7_0() {
    let venue = parse(include_str!("../../../venue-config/theatre.toml")).unwrap();
    assert_eq!(venue.outputs().iter().map(|output| &output.name).collect::<Vec<_>>(), ["left", "centre", "right"]);
    let Layout::Loudspeakers(loudspeakers) = venue.sound.layout else { panic!("expected loudspeakers") };
    let azimuths = [0.0, 30.0, -30.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
    let elevations = [0.0, 0.0, 0.0, 30.0, 30.0, 0.0, 0.0, 0.0, 0.0, 45.0];
    assert_eq!(loudspeakers[..10], std::array::from_fn::<_, 10, _>(|n| Loudspeaker::at(azimuths[n], elevations[n])));
    assert_eq!(loudspeakers[10..].iter().map(|one| one.subwoofer).collect::<Vec<_>>(), [true, true]);
}

#[test]
fn the_headless_venue_opens_nothing_but_has_a_stereo_layout() {
    let venue = parse(include_str!("../../../venue-config/headless.toml")).unwrap();
    assert!(venue.views.is_empty() && !venue.sound.play);
    assert_eq!((venue.microphone.mode, venue.sound.layout), (MicrophoneMode::None, Layout::stereo()));
}

#[test]
fn a_direction_is_left_for_positive_azimuth_and_up_for_positive_elevation() {
    let direction = Loudspeaker::at(90.0, 30.0).direction();
    assert!(direction.distance(glam::Vec3::new(-0.866, 0.5, 0.0)) < 1e-3, "{direction}");
}

#[test]
fn loudspeakers_may_be_written_as_tables() {
    let text = "name = 'a'\n[[sound.loudspeakers]]\nazimuth-deg = 30\n[[sound.loudspeakers]]\nazimuth-deg = -30";
    assert_eq!(parse(text).unwrap().sound.layout, Layout::stereo());
}

#[test]
fn the_level_of_normal_speech_is_optional() {
    let level_db =
        |keys: &str| parse(&format!("name = 'a'\n[microphone]\n{keys}")).unwrap().microphone.inputs[0].normal_level_db;
    assert_eq!([level_db(""), level_db("normal-level-db = -36")], [None, Some(-36.0)]);
}

#[test]
fn each_trainee_has_an_input_of_their_own() {
    let room = "name = 'a'\n[microphone]\ndevice = 'USB'\n[[microphone.trainee]]\nrole = 'first'\nchannel = 3\n\
                [[microphone.trainee]]\nrole = 'second'\n";
    let inputs = parse(&format!("{room}device = 'Headset'")).unwrap().microphone.inputs;
    let sockets: Vec<_> = inputs.iter().map(|input| (input.device.as_deref(), input.channel)).collect();
    assert_eq!(sockets, [(Some("USB"), Some(2)), (Some("Headset"), None)]);
    assert!(parse(&format!("{room}channel = 4")).is_ok());
    assert!(parse(room).is_err() && parse(&format!("{room}channel = 3")).is_err());
}

#[test]
fn every_fault_names_its_line_and_cause() {
    let view = "[[view]]\nname = 'v'\nwidth = 640\nheight = 480\nhorizontal-fov-deg = 60\n";
    let many: String = (0..65).map(|n| format!("{{ azimuth-deg = {} }},\n", n * 5)).collect();
    for (text, line, cause) in [
        ("captoins = true".to_owned(), 2, "did you mean `captions`?"),
        (view.replace("640", "0"), 4, "`width` must be from 16 to 8192, not 0"),
        (view.replace("640", "-1"), 4, "expected a whole number"),
        (view.replace("= 60", "= nan"), 6, "must be from 1 to 170, not NaN"),
        (view.replace("= 60", "= 180"), 6, "must be from 1 to 170, not 180"),
        (format!("{view}elevation-deg = inf"), 7, "from -90 to 90"),
        (view.repeat(2), 8, "already a view named `v`"),
        ("[sound]\ngain-db = 90".into(), 3, "from -60 to 20"),
        ("[sound]\ndevice = ' '".into(), 3, "`device` is empty"),
        ("[sound]\nloudspeakers = []".into(), 3, "at least one"),
        ("[sound]\nloudspeakers = [{ subwoofer = true }]".into(), 3, "at least one"),
        ("[sound]\nloudspeakers = [\n{ elevation-deg = 3 }]".into(), 4, "needs `azimuth-deg`"),
        ("[sound]\nloudspeakers = [{ azimuth-deg = 180 },\n{ azimuth-deg = -180 }]".into(), 4, "as number 1"),
        ("[sound]\nheadphones = true\nloudspeakers = [{ azimuth-deg = 0 }]".into(), 3, "not both"),
        ("[sound]\nheadphones = false".into(), 3, "list the `loudspeakers`"),
        (format!("[sound]\nloudspeakers = [\n{many}]"), 68, "at most 64"),
        ("[microphone]\nnormal-level-db = 62".into(), 3, "`normal-level-db` must be from -80 to 0, not 62"),
        ("[microphone]\nmode = 'push-to-tlak'".into(), 3, "did you mean `push-to-talk`?"),
    ] {
        let Diagnostics(faults) = parse(&format!("name = 'a'\n{text}")).unwrap_err();
        assert!(faults.len() == 1 && faults[0].line == Some(line) && faults[0].cause.contains(cause), "{faults:?}");
    }
}
