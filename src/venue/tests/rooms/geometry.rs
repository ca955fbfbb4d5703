use cyclorama_venue::{ControlPoints, Warp};
use glam::{Vec2, Vec3};

use crate::{CAVE, DESKTOP, MONITORS, THEATRE, venue};

#[test]
fn the_built_in_rooms_are_lit_all_over() {
    for text in [THEATRE, CAVE, MONITORS, DESKTOP] {
        assert_eq!(venue(text).warnings(), [""; 0]);
    }
}

#[test]
fn a_projector_that_misses_and_a_gap_are_warned_of() {
    let warnings = venue(&THEATRE.replacen("azimuth-deg = 0\n", "azimuth-deg = 180\n", 1)).warnings();
    assert!(warnings[0].starts_with("projector `centre` misses the screen"), "{warnings:?}");
    assert!(warnings[1].contains("from azimuth 17° to -17°, between 0.00 m and 2.44 m"), "{warnings:?}");
    assert_eq!(venue(&CAVE.replace("rear = true", "")).warnings().len(), 3);
    let swapped = venue(&THEATRE.replace("\"left\"", "\"far right\"")).warnings();
    assert!(swapped.len() == 1 && swapped[0].contains("lights the other side"), "{swapped:?}");
    let backwards = venue(&MONITORS.replace("azimuth-deg = 0", "azimuth-deg = 180")).warnings();
    assert!(backwards[0].starts_with("the eye is behind `centre`"));
}

#[test]
fn the_screen_reaches_as_far_as_the_surfaces_or_the_views() {
    for (text, left_deg, bottom_deg, shows_gaze) in
        [(THEATRE, 75.0, -24.3, false), (CAVE, 135.0, -40.7, false), (DESKTOP, 40.0, -25.3, true)]
    {
        let screen = venue(text).screen().unwrap();
        let found = Vec3::new(screen.left_deg, screen.right_deg, screen.bottom_deg);
        assert!(found.abs_diff_eq(Vec3::new(left_deg, -left_deg, bottom_deg), 0.1), "{screen:?}");
        assert_eq!(screen.shows_gaze, shows_gaze);
    }
    assert_eq!(venue("name = 'a'").screen(), None);
}

#[test]
fn a_picture_from_behind_is_reversed_unless_a_mirror_does_that() {
    for (text, top_left_x) in
        [(CAVE.to_owned(), 1.92), (CAVE.replace("rear = true", "rear = true\nmirrored = true"), -1.92)]
    {
        let room = venue(&text);
        let warp = Warp::new(&room, room.levels(), &room.projectors[1], None);
        let corner = Vec3::new(top_left_x, 2.4, -1.92);
        assert!(warp.rectangle.unwrap()[0].truncate().distance(corner) < 1e-3);
        assert!(warp.shows_at(Vec2::splat(1e-4)).unwrap().truncate().distance(corner) < 2e-3);
    }
}

#[test]
fn a_correction_passes_through_its_points_with_no_kink() {
    let mut points = ControlPoints::default().resized([5, 3]);
    points.0[1][1] = [8.0, -4.0];
    let at = |x: f32| points.offset_at(Vec2::new(x, 0.5));
    assert_eq!([at(0.0), at(0.25), at(0.5), at(1.0)], [Vec2::ZERO, Vec2::new(8.0, -4.0), Vec2::ZERO, Vec2::ZERO]);
    for knot in [0.0, 0.25, 0.5, 1.0] {
        let (before, after) = (at(knot) - at(knot - 1e-3), at(knot + 1e-3) - at(knot));
        assert!(before.distance(after) < 2e-3, "{knot}: {before} {after}");
    }
    assert_eq!(points.resized([9, 5]).0[2][2], [8.0, -4.0]);
}
