//! Where things land on the curved screen.

use std::sync::Arc;

use cyclorama_display::{Pattern, Projection, Showing};
use glam::{DVec3, Vec3};
use protocol::{Caption, Pose, Snapshot};
use render::Frame;
use venue::{ControlPoints, Tuning, edit};

use crate::room::{Room, direction, redness};
use crate::{OFFSCREEN, boxes, draw, keep, parse, small};

const EYE: DVec3 = DVec3::new(0.0, 1.65, 0.0);
const SEEN_DEG: [f64; 2] = [14.0, -26.0];

/// Across the whole screen, overlaps included.
fn marker_directions() -> impl Iterator<Item = DVec3> {
    (-6..=6).flat_map(|step| [-20.0, -6.0, 9.0].map(|elevation_deg| direction(f64::from(step) * 12.0, elevation_deg)))
}

/// Cubes about a degree wide, at a distance that is not the screen's.
fn markers() -> Frame {
    boxes(marker_directions().map(|along| ((EYE + along * 4.5).as_vec3(), Vec3::splat(0.09))))
}

fn worst(errors: impl Iterator<Item = f64>) -> f64 {
    errors.fold(0.0, f64::max)
}

#[test]
fn markers_land_within_a_tenth_of_a_degree() {
    let text = small("theatre");
    let room = Room::new(&text, draw(&text, Showing::Frame(&markers())));
    keep("theatre-markers", || room.stitched(156, SEEN_DEG));
    let error_deg = worst(marker_directions().map(|along| room.marker_error_deg(along)));
    println!("the worst of 39 markers is {error_deg:.3}° out");
    assert!(error_deg < 0.1);
}

#[test]
fn a_tracked_head_sees_things_where_they_are_unless_the_venue_says_not_to_follow_it() {
    let head = DVec3::new(0.9, 1.3, -1.2);
    let mut frame = markers();
    Arc::make_mut(&mut frame.snapshot).tracked_head = Some(Pose { position: head.as_vec3(), ..Pose::default() });
    let text = small("theatre");
    let mut room = Room::new(&text, draw(&text, Showing::Frame(&frame)));
    room.eye = head;
    let in_view = [(-48.0, -6.0), (-24.0, 9.0), (0.0, -20.0), (24.0, -6.0), (60.0, 9.0)];
    let error_deg = worst(in_view.into_iter().map(|(a, e)| room.marker_error_deg(EYE + direction(a, e) * 4.5 - head)));
    assert!(error_deg < 0.1, "{error_deg}");
    let fixed = text.replace("[eye]", "[eye]\ntracked = false");
    assert!(Room::new(&text, draw(&fixed, Showing::Frame(&frame))).marker_error_deg(direction(24.0, -6.0)) < 0.1);
}

fn light_on_screen(room: &Room, azimuth_deg: f64, millimetres_up: u32) -> DVec3 {
    room.light_towards((direction(azimuth_deg, 0.0) * 3.66).with_y(f64::from(millimetres_up) / 1e3) - EYE)
}

#[test]
fn a_figure_at_the_screen_is_life_size() {
    let (text, azimuths_deg) = (small("theatre"), [-60.0, -25.0, 0.0, 25.0, 60.0]);
    // Boards, a little above the floor, so that both ends are measured.
    let figure = |azimuth_deg| ((direction(azimuth_deg, 0.0) * 3.66).with_y(1.1).as_vec3(), Vec3::new(0.3, 1.8, 0.002));
    let [room, empty] =
        [boxes(azimuths_deg.map(figure)), boxes([])].map(|frame| Room::new(&text, draw(&text, Showing::Frame(&frame))));
    let heights_mm = azimuths_deg.map(|azimuth_deg| {
        let light = |room: &Room, up: u32| light_on_screen(room, azimuth_deg, up);
        // An edge is where half of the grey behind it is hidden.
        let is_covered =
            |up: &u32| light(&room, *up).y < light(&empty, *up).y / 2.0 && redness(light(&room, *up)) > 0.0;
        (0..2440).rfind(is_covered).unwrap() + 1 - (0..2440).find(is_covered).unwrap()
    });
    println!("figures of 1,800 mm measure {heights_mm:?}");
    assert!(heights_mm.iter().all(|height| height.abs_diff(1800) < 10));

    let room = Room::new(&text, draw(&text, Showing::Pattern(&Pattern::Figure)));
    let crown_mm = (0..2440).rfind(|&up| light_on_screen(&room, 30.0, up).x > 0.4).unwrap();
    assert!(crown_mm.abs_diff(1800) < 5, "{crown_mm}");
}

#[test]
fn the_grid_is_in_true_angles() {
    let text = small("theatre");
    let room = Room::new(&text, draw(&text, Showing::Pattern(&Pattern::Grid)));
    let middle = |light: &dyn Fn(f64) -> f64| {
        let steps = || (-50..=50).map(|step| f64::from(step) / 100.0);
        steps().map(|off| off * light(off)).sum::<f64>() / steps().map(light).sum::<f64>()
    };
    for azimuth_deg in (-14..=14).map(|step| f64::from(step) * 5.0) {
        let across = middle(&|off| room.light_towards(direction(azimuth_deg + off, -12.5)).x);
        let upwards = middle(&|off| room.light_towards(direction(azimuth_deg + 2.5, -20.0 + off)).x);
        assert!(across.abs() < 0.03 && upwards.abs() < 0.03, "{azimuth_deg}: {across} {upwards}");
    }
}

/// The middle projector hangs 3 cm and 0.7° from where the venue says, and its points are moved to make up for that.
#[test]
fn control_points_bring_a_misplaced_projector_into_line() {
    let text = small("theatre");
    let knock = |signals| {
        let mut room = Room::new(&text, signals);
        room.projectors[1].position += DVec3::new(0.01, 0.02, -0.02);
        room.projectors[1].azimuth_deg += 0.7;
        room
    };
    let knocked = knock(draw(&text, Showing::Frame(&markers())));
    assert!(knocked.marker_error_deg(direction(0.0, -6.0)) > 0.4);

    let lens = Room::new(&text, render::Image::filled(0, 0, [0; 4])).projectors.remove(1);
    let point = |column: u32, row: u32| {
        let place = glam::DVec2::new(f64::from(column) / 6.0, f64::from(row) / 3.0);
        let along = DVec3::new((place.x - 0.5) / 0.8, (0.5 - place.y - 0.53) / 0.8 * 9.0 / 16.0, -1.0);
        let reaches = (0..9000).map(|mm| lens.position + along * f64::from(mm) / 1e3);
        let on_screen = reaches.take_while(|point| point.with_y(0.0).length() < 3.66).last().unwrap();
        (knocked.projectors[1].pixel_towards(on_screen) - lens.pixel_towards(on_screen)).as_vec2().into()
    };
    let points = ControlPoints((0..4).map(|row| (0..7).map(|column| point(column, row)).collect()).collect());
    let tuning = Tuning { points, ..parse(&text).projectors[1].tuning.clone() };
    let tuned = edit::tune(&textfile::TextFile::new("room.toml", &text), 1, &tuning).unwrap().text;
    let room = knock(draw(&tuned, Showing::Frame(&markers())));
    let error_deg = worst(marker_directions().map(|along| room.marker_error_deg(along)));
    assert!(error_deg < 0.1, "{error_deg}");
    let grey = knock(draw(&tuned, Showing::Pattern(&Pattern::Grey { level: 0.5 })));
    assert!(crate::light::unevenness(&grey, 0.5) < 0.02);
    let points = Pattern::Points { projector: 1, selected: Some([2, 1]) };
    keep("theatre-points", || knock(draw(&tuned, Showing::Pattern(&points))).stitched(156, SEEN_DEG));
}

#[test]
fn a_pointer_on_an_output_gives_the_ray_that_is_shown_there() {
    let text = small("theatre");
    let projection = Projection::new(&OFFSCREEN.painter().gpu, &parse(&text)).unwrap();
    let room = Room::new(&text, render::Image::filled(0, 0, [0; 4]));
    let along = direction(40.0, -10.0);
    let pixel = room.projectors[0].pixel_towards(room.screen_towards(along).unwrap().0).as_vec2();
    let ray_at = |place| projection.ray_at(0, place, [640, 360], &Snapshot::default());
    let ray = ray_at([pixel.x / 640.0, pixel.y / 360.0]).unwrap();
    assert!(ray.from == EYE.as_vec3() && ray.along.distance(along.as_vec3()) < 1e-3, "{ray:?}");
    assert_eq!(ray_at([0.01, 0.5]), None);
}

#[test]
fn captions_are_on_the_screen() {
    let text = small("theatre");
    let mut frame = boxes([]);
    let bare = Room::new(&text, draw(&text, Showing::Frame(&frame)));
    let words = "These words are long enough to run from the middle projector's picture into both of its neighbours'.";
    Arc::make_mut(&mut frame.snapshot).captions =
        vec![Caption { speaker: "Ana".into(), text: words.into(), radio: false }];
    let captioned = Room::new(&text, draw(&text, Showing::Frame(&frame)));
    keep("theatre-captions", || captioned.stitched(156, SEEN_DEG));
    let change =
        |a: f64, e: f64| captioned.light_towards(direction(a, e)).distance(bare.light_towards(direction(a, e)));
    let is_captioned =
        |azimuth_deg: f64| (-24..-10).any(|elevation_deg| change(azimuth_deg, elevation_deg.into()) > 0.02);
    assert_eq!([-40.0, -16.0, 0.0, 16.0, 40.0].map(is_captioned), [false, true, true, true, false]);
    assert!(change(0.0, 0.0) < 1e-6);
}

#[test]
fn every_pattern_differs() {
    use Pattern::*;
    let text = small("theatre");
    let mut seen = Vec::new();
    for pattern in [Grid, Horizon, Numbers, Overlap, Grey { level: 0.2 }, Ramp, Black, White, Figure, Flash] {
        let signals = draw(&text, Showing::Pattern(&pattern));
        let name = format!("{pattern:?}").to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        keep(&format!("signals-{name}"), || signals.clone());
        keep(&format!("theatre-{name}"), || Room::new(&text, signals.clone()).stitched(156, SEEN_DEG));
        assert!(!seen.contains(&signals), "{pattern:?}");
        seen.push(signals);
    }
}
