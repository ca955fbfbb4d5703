//! Checks on pixels. Without a graphics card they run on Mesa's software Vulkan driver.

mod canvases;
mod doll;
mod dressing;
mod effects;
mod loading;
mod models;
mod pacing;
mod people;
mod references;
mod rooms;
mod validation;
mod yard;

use std::sync::{Arc, LazyLock};

use cyclorama_render::{Frame, Image, Offscreen, RenderError};
use glam::{Vec3, vec3};
use protocol::{BodyState, Caption, Colour, Effect, EffectKind, Snapshot, Time, Viewpoint, direction_of_yaw};
use stage::{Appearance, Part, PersonLook, Scenery, Shape, Stage};
use venue::View;

const WIDTH: u32 = 480;
const HEIGHT: u32 = 270;
const EYE: Vec3 = vec3(0.0, 1.6, 0.0);
const RED: Colour = Colour([255, 0, 0]);
const GREEN: Colour = Colour([0, 255, 0]);

static OFFSCREEN: LazyLock<Offscreen> = LazyLock::new(|| Offscreen::new().unwrap_or_else(|error| panic!("{error}")));

fn view(azimuth_deg: f32) -> View {
    View {
        name: format!("at {azimuth_deg}"),
        width: WIDTH,
        height: HEIGHT,
        azimuth_deg,
        elevation_deg: 0.0,
        horizontal_fov_deg: 50.0,
        fullscreen: false,
        monitor: None,
    }
}

fn focal_px() -> f32 {
    WIDTH as f32 / 2.0 / 25_f32.to_radians().tan()
}

fn empty() -> (Stage, Snapshot) {
    let sun = vec3(-0.6, 0.8, 0.0);
    let stage = Stage { ground: Colour([150; 3]), sky: Some(Colour([120, 160, 220])), sun, ..Stage::default() };
    (stage, Snapshot { viewpoint: Viewpoint { position: EYE, ..Viewpoint::default() }, ..Snapshot::default() })
}

fn frame(stage: &Stage, snapshot: &Snapshot) -> Frame {
    Frame { stage: Arc::new(stage.clone()), snapshot: Arc::new(snapshot.clone()), ..Frame::default() }
}

fn three_views(frame: &Frame) -> Image {
    OFFSCREEN.render(frame, &[view(50.0), view(0.0), view(-50.0)], true).unwrap()
}

fn one_view(stage: &Stage, snapshot: &Snapshot) -> Image {
    OFFSCREEN.render(&frame(stage, snapshot), &[view(0.0)], true).unwrap()
}

fn piece(shape: Shape, centre: Vec3, size: Vec3, colour: Colour) -> Scenery {
    Scenery { parts: vec![Part { shape, centre, size, colour, spin_hz: 0.0 }], ..Scenery::default() }
}

/// Left, top, right and bottom of the pixels that pass.
fn bounds(image: &Image, passes: impl Fn(u32, u32) -> bool) -> Option<[f32; 4]> {
    let all = (0..image.height).flat_map(|y| (0..image.width).map(move |x| (x, y)));
    all.filter(|&(x, y)| passes(x, y))
        .map(|(x, y)| [x, y, x + 1, y + 1].map(|edge| edge as f32))
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

fn red_bounds(image: &Image) -> Option<[f32; 4]> {
    bounds(image, |x, y| i32::from(image.pixel(x, y)[0]) - i32::from(image.pixel(x, y)[1]) > 40)
}

fn changed(before: &Image, after: &Image) -> Option<[f32; 4]> {
    bounds(before, |x, y| before.pixel(x, y) != after.pixel(x, y))
}

#[test]
fn a_figure_stands_in_the_view_and_place_that_its_azimuth_predicts() {
    let (mut stage, mut snapshot) = empty();
    let look = PersonLook { height: 1.8, skin: RED, top: RED, legs: RED, head: RED, ..PersonLook::default() };
    stage.appearances.insert("ana".into(), Appearance::Person(look));
    let place = vec3(30.0, 0.0, -12.0);
    snapshot.viewpoint = Viewpoint { position: place + EYE, yaw_deg: 70.0, pitch_deg: 0.0 };
    for (azimuth_deg, index, view_deg) in
        [(60.0_f32, 0.0, 50.0), (0.0, 1.0, 0.0), (12.0, 1.0, 0.0), (-35.0, 2.0, -50.0)]
    {
        let position = place + direction_of_yaw(70.0 + azimuth_deg) * 8.0;
        snapshot.bodies =
            vec![BodyState { id: "ana".into(), position, yaw_deg: 250.0 + azimuth_deg, ..BodyState::default() }];
        let image = three_views(&frame(&stage, &snapshot));
        let [left, top, right, bottom] = red_bounds(&image).unwrap();
        let off_axis = (azimuth_deg - view_deg).to_radians();
        let x = (index + 0.5) * WIDTH as f32 - focal_px() * off_axis.tan();
        let row_of = |height: f32| HEIGHT as f32 / 2.0 - focal_px() * (height - EYE.y) / (8.0 * off_axis.cos());
        assert!(((left + right) / 2.0 - x).abs() < 2.5, "{azimuth_deg}: {left} to {right}, not about {x}");
        assert!((top - row_of(1.8)).abs() < 2.0, "{azimuth_deg}: top at {top}");
        // Boots, which are not red, come up to 0.14 m.
        assert!((bottom - row_of(0.14)).abs() < 2.0, "{azimuth_deg}: hem at {bottom}");
    }
}

#[test]
fn pitch_and_elevation_look_up() {
    let (mut stage, mut snapshot) = empty();
    stage.scenery.push(piece(Shape::Sphere, EYE + vec3(0.0, 10.0, -10.0), Vec3::ONE, RED));
    snapshot.viewpoint.pitch_deg = 15.0;
    let image =
        OFFSCREEN.render(&frame(&stage, &snapshot), &[View { elevation_deg: 30.0, ..view(0.0) }], true).unwrap();
    let [_, top, _, bottom] = red_bounds(&image).unwrap();
    assert!((top + bottom - HEIGHT as f32).abs() < 3.0);
}

#[test]
fn words_appear_on_the_central_view_alone() {
    let (stage, snapshot) = empty();
    let bare = three_views(&frame(&stage, &snapshot));
    let whitish = |image: &Image| image.pixels.iter().filter(|pixel| pixel.iter().all(|&level| level > 200)).count();
    assert_eq!(whitish(&bare), 0);
    let captioned = |radio| {
        let caption = Caption { speaker: "Đorđe".into(), text: "Добар дан. ".repeat(12), radio };
        frame(&stage, &Snapshot { captions: vec![caption], ..snapshot.clone() })
    };
    let news = frame(&stage, &Snapshot { headline: Some("Fence painted".into()), ..snapshot.clone() });
    let paused = Frame { status: Some("Paused".into()), ..frame(&stage, &snapshot) };
    for (frame, low) in [(captioned(false), true), (news, true), (paused, false)] {
        let image = three_views(&frame);
        let [left, top, right, _] = changed(&bare, &image).unwrap();
        assert!(left >= WIDTH as f32 && right <= 2.0 * WIDTH as f32);
        assert_eq!(top > HEIGHT as f32 / 2.0, low);
        assert!(whitish(&image) > 20);
    }
    assert!(three_views(&captioned(true)) != three_views(&captioned(false)));
    assert!(OFFSCREEN.render(&captioned(false), &[view(0.0)], false).unwrap() == one_view(&stage, &snapshot));
}

#[test]
fn a_road_covers_the_field_under_it_all_the_way_into_the_distance() {
    let (mut stage, snapshot) = empty();
    stage.scenery.push(piece(Shape::Box, vec3(0.0, 0.0055, 0.0), vec3(2000.0, 0.011, 2000.0), GREEN));
    stage.scenery.push(piece(Shape::Box, vec3(0.0, 0.005, 0.0), vec3(900.0, 0.01, 900.0), RED));
    let image = one_view(&stage, &snapshot);
    assert_eq!(red_bounds(&image), None);
    let green = |x, y| image.pixel(x, y)[1].saturating_sub(image.pixel(x, y)[0]) > 40;
    assert!((HEIGHT / 2 + 3..HEIGHT).all(|y| (0..WIDTH).all(|x| green(x, y))));
}

#[test]
fn shadows_fall_away_from_the_sun_and_do_not_add_up() {
    let (mut stage, snapshot) = empty();
    let bare = one_view(&stage, &snapshot);
    stage.scenery.push(piece(Shape::Box, vec3(0.0, 4.0, -8.0), vec3(1.0, 0.2, 2.0), RED));
    let once = one_view(&stage, &snapshot);
    let (x, y) = (WIDTH / 2 + (focal_px() * 3.0 / 8.0) as u32, HEIGHT / 2 + (focal_px() * 1.6 / 8.0) as u32);
    assert!(once.pixel(x, y)[1] + 20 < bare.pixel(x, y)[1]);
    stage.scenery.push(piece(Shape::Box, vec3(-0.75, 5.0, -8.0), vec3(0.8, 0.2, 1.5), RED));
    assert_eq!(one_view(&stage, &snapshot).pixel(x, y), once.pixel(x, y));
}

#[test]
fn a_rotor_turns_with_time() {
    let (mut stage, mut snapshot) = empty();
    let blade = Part { shape: Shape::Box, centre: Vec3::Y, size: vec3(4.0, 0.2, 0.2), colour: RED, spin_hz: 1.0 };
    stage.appearances.insert("fan".into(), Appearance::Thing(vec![blade]));
    snapshot.bodies.push(BodyState { id: "fan".into(), position: Vec3::NEG_Z * 10.0, ..BodyState::default() });
    let width_at = |millis| {
        let edges =
            red_bounds(&one_view(&stage, &Snapshot { t: Time::from_millis(millis), ..snapshot.clone() })).unwrap();
        edges[2] - edges[0]
    };
    assert!(width_at(0) > 200.0 && width_at(250) < 20.0);
}

#[test]
fn a_saved_picture_reads_back_the_same() {
    let (stage, snapshot) = empty();
    let views = [View { width: 33, height: 20, ..view(50.0) }, view(0.0)];
    let image = OFFSCREEN.render(&frame(&stage, &snapshot), &views, true).unwrap();
    assert_eq!((image.width, image.height, image.pixel(5, 25)), (WIDTH + 33, HEIGHT, [0, 0, 0, 255]));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("now.png");
    image.save_png(&path).unwrap();
    let mut bytes = vec![0; image.pixels.len() * 4];
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut bytes).unwrap();
    assert!(bytes == image.pixels.as_flattened());
    let error = image.save_png(&folder.path().join("missing/now.png")).unwrap_err().to_string();
    assert!(error.contains("now.png"), "{error}");
}

#[test]
fn impossible_views_are_errors_and_an_empty_frame_is_not() {
    assert!(matches!(OFFSCREEN.render(&Frame::default(), &[], true), Err(RenderError::NoViews)));
    for width in [0, 1_000_000] {
        let outcome = OFFSCREEN.render(&Frame::default(), &[View { width, ..view(0.0) }], true);
        assert!(matches!(outcome, Err(RenderError::ViewSize { .. })));
    }
    assert_eq!(three_views(&Frame::default()).width, 3 * WIDTH);
}
