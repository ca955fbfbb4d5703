use cyclorama_venue::{ControlPoints, Tuning, edit};

use crate::{CAVE, THEATRE, file, venue};

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once('#')?.1)).collect()
}

#[test]
fn tuning_is_saved_with_every_comment_kept() {
    let mut points = ControlPoints::default().resized([3, 2]);
    points.0[1][2] = [-1.25, 3.0];
    let tuning = Tuning {
        gamma: Some(2.35),
        colour: [0.9, 1.0, 0.8],
        black_level: 0.0005,
        trim: [0.1; 4],
        blend_curve: 2.0,
        points,
    };
    let tuned = edit::tune(&file(THEATRE), 0, &tuning).unwrap();
    assert_eq!(venue(&tuned.text).projectors[0].tuning, tuning);
    assert_eq!(venue(&tuned.text).projectors[1..], venue(THEATRE).projectors[1..]);
    assert_eq!(comments(&tuned.text), comments(THEATRE));
    assert!(tuned.text.contains("\ngamma = 2.35\n") && tuned.text.contains("\n    [[0, 0], [0, 0], [-1.25, 3]],\n]\n"));

    let plain = edit::tune(&tuned, 0, &Tuning::default()).unwrap();
    assert_eq!(venue(&plain.text).projectors[0].tuning, Tuning::default());
    assert_eq!(edit::tune(&file(THEATRE), 2, &venue(THEATRE).projectors[2].tuning).unwrap().text, THEATRE);
}

#[test]
fn any_key_can_be_set_or_removed() {
    let set = |text: &str, path: &str, value: Option<f32>| {
        edit::set(&file(text), path, value.map(edit::number)).unwrap().text
    };
    assert_eq!(
        set(CAVE, "sound.loudspeakers.4.azimuth-deg", Some(10.5)),
        CAVE.replace("{ subwoofer = true }", "{ subwoofer = true, azimuth-deg = 10.5 }")
    );
    assert_eq!(set(THEATRE, "projector.0.position.1", Some(2.7)), THEATRE.replacen("2.6,", "2.7,", 1));
    assert_eq!(set("name = 'a'\n", "sound.gain-db", Some(-3.0)), "name = 'a'\n\n[sound]\ngain-db = -3\n");
    let without_colour = set(THEATRE, "projector.0.colour", None);
    assert_eq!(comments(&set(&without_colour, "projector.0.black-level", None)), comments(THEATRE));
}

#[test]
fn a_change_that_would_spoil_the_venue_is_refused() {
    let refusal = |path: &str| edit::set(&file(THEATRE), path, Some(edit::number(9.0))).unwrap_err().to_string();
    assert!(refusal("projector.0.gamma").contains("from 1 to 3.5, not 9"));
    assert!(refusal("projector.7.gamma").contains("there is no `projector.7.gamma`"));
    assert!(refusal("name.first").contains("there is no `name.first`"));
    assert!(edit::tune(&file(THEATRE), 3, &Tuning::default()).is_err());
}
