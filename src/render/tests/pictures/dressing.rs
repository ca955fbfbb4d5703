//! Screens in the set, highlights, captions at a table, and the fade between scenes.

use cyclorama_render::{Canvas, Character, Extras};
use protocol::{Pose, ScreenState};
use stage::set_piece::TerrainTable;
use stage::{Piece, SetPiece};

use crate::canvases::{camera, paint, paint_with};
use crate::doll::Doll;
use crate::*;

/// Far behind the viewer.
const STUDIO: Vec3 = vec3(0.0, 1.6, 300.0);

/// 2 m by 1 m, and 5 m ahead.
pub fn screen(has_view: bool, words: &str) -> ScreenState {
    ScreenState {
        centre: EYE + Vec3::NEG_Z * 5.0,
        yaw_deg: 180.0,
        width: 2.0,
        height: 1.0,
        camera: has_view.then_some(Viewpoint { position: STUDIO, yaw_deg: 180.0, pitch_deg: 0.0 }),
        horizontal_fov_deg: 90.0,
        words: words.into(),
    }
}

fn cube(stage: &mut Stage, snapshot: &mut Snapshot, id: &str, position: Vec3, colour: Colour) {
    let part = Part { shape: Shape::Box, centre: Vec3::Y * 0.25, size: Vec3::splat(0.5), colour, spin_hz: 0.0 };
    stage.appearances.insert(id.into(), Appearance::Thing(vec![part]));
    snapshot.bodies.push(BodyState { id: id.into(), position, ..BodyState::default() });
}

fn is_near(found: Option<[f32; 4]>, expected: [f32; 4]) -> bool {
    found.is_some_and(|found| found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 2.0))
}

#[test]
fn a_screen_fills_its_rectangle_and_shows_its_camera_s_view_the_right_way_round() {
    let (mut stage, mut snapshot) = empty();
    // Half way to the camera's right edge, and half way up.
    stage.scenery.push(piece(Shape::Sphere, STUDIO + vec3(-5.0, 2.5, 10.0), Vec3::splat(1.5), RED));
    let dark = one_view(&stage, &snapshot);
    let ([x, y], metre) = ([WIDTH, HEIGHT].map(|side| side as f32 / 2.0), focal_px() / 5.0);
    let mut showing = |screen| {
        snapshot.dressing.screens = vec![screen];
        one_view(&stage, &snapshot)
    };

    let slide = showing(screen(false, "Question\nWhat happens next?"));
    assert!(is_near(changed(&dark, &slide), [x - metre, y - metre / 2.0, x + metre, y + metre / 2.0]));
    assert!(slide.pixels.iter().filter(|pixel| pixel.iter().all(|&level| level > 220)).count() > 30);

    let (clip, subtitled) = (showing(screen(true, "")), showing(screen(true, "Words")));
    for image in [&clip, &subtitled] {
        let [left, top, right, bottom] = red_bounds(image).unwrap();
        let found = [left.midpoint(right) - x, y - top.midpoint(bottom), 0.0, 0.0];
        assert!(is_near(Some(found), [metre / 2.0, metre / 4.0, 0.0, 0.0]), "{found:?}");
    }
    let [_, top, ..] = bounds(&clip, |x, y| clip.pixel(x, y)[1].abs_diff(subtitled.pixel(x, y)[1]) > 60).unwrap();
    assert!(top > y + metre / 4.0, "the words begin at {top}");

    for unseen in
        [ScreenState { yaw_deg: 0.0, ..screen(true, "Back") }, ScreenState { height: 0.0, ..screen(true, "") }]
    {
        assert!(showing(unseen) == dark);
    }
}

#[test]
fn what_stands_before_a_screen_hides_it_and_those_in_its_view_are_wanted() {
    let (mut stage, mut snapshot) = empty();
    snapshot.dressing.screens.push(screen(false, "Words"));
    stage.scenery.push(piece(Shape::Sphere, EYE + Vec3::NEG_Z * 4.0, Vec3::splat(0.4), RED));
    assert!(red_bounds(&one_view(&stage, &snapshot)).is_some());

    stage.appearances.insert("actor".into(), Appearance::Person(PersonLook::default()));
    snapshot.bodies.push(BodyState {
        id: "actor".into(),
        position: STUDIO.with_y(0.0) + Vec3::Z * 6.0,
        ..BodyState::default()
    });
    assert!(frame(&stage, &snapshot).people_in(&[view(0.0)]).is_empty());
    snapshot.dressing.screens[0] = screen(true, "");
    assert_eq!([0.0, 120.0].map(|azimuth| frame(&stage, &snapshot).people_in(&[view(azimuth)]).len()), [1, 0]);
}

#[test]
fn a_screen_s_view_moves_on_25_times_a_second() {
    let (mut stage, mut snapshot) = empty();
    cube(&mut stage, &mut snapshot, "cube", STUDIO + Vec3::Z * 3.0, RED);
    snapshot.dressing.screens.push(screen(true, ""));
    let (mut painter, cameras) = (OFFSCREEN.painter(), &[camera(-0.4, 0.4)]);
    let colour = &painter.gpu.canvas_texture(cameras);
    painter.forget_motion();
    let lefts = [0, 20, 40].map(|millis| {
        (snapshot.t, snapshot.bodies[0].position.x) = (Time::from_millis(millis), millis as f32 / -40.0);
        let canvas = Canvas { cameras, colour, depth: None, words: false };
        painter.paint(&frame(&stage, &snapshot), &[canvas], &Extras::default()).unwrap();
        red_bounds(&painter.gpu.read_back(colour).unwrap()).unwrap()[0]
    });
    assert!(lefts[0] == lefts[1] && lefts[2] > lefts[1] + 5.0, "{lefts:?}");
}

#[test]
fn a_highlight_gilds_one_thing_or_person_alone_and_never_goes_out() {
    let (mut stage, mut snapshot) = empty();
    cube(&mut stage, &mut snapshot, "left", vec3(-2.0, 0.0, -8.0), Colour([90; 3]));
    cube(&mut stage, &mut snapshot, "middle", vec3(0.0, 0.0, -8.0), Colour([90; 3]));
    snapshot.bodies.push(BodyState { id: "doll".into(), position: vec3(2.0, 0.0, -8.0), ..BodyState::default() });
    let doll = Arc::new(Character::load(&Doll::plain().glb(), &PersonLook::default()).unwrap());
    let drawn = |snapshot: &Snapshot| {
        let frame = Frame { cast: Arc::new([("doll".into(), doll.clone())].into()), ..frame(&stage, snapshot) };
        OFFSCREEN.render(&frame, &[view(0.0)], true).unwrap()
    };
    // The top of a pulse, and its bottom.
    for millis in [0, 833] {
        (snapshot.t, snapshot.dressing.highlighted) = (Time::from_millis(millis), Vec::new());
        let plain = drawn(&snapshot);
        for (id, x) in [("left", -2.0), ("doll", 2.0)] {
            snapshot.dressing.highlighted = vec![id.into()];
            let lit = drawn(&snapshot);
            let [left, _, right, _] =
                changed(&plain, &lit).unwrap().map(|edge| (edge - WIDTH as f32 / 2.0) * 8.0 / focal_px());
            assert!(left > x - 1.0 && right < x + 1.0, "{id} changes from {left} to {right}");
            let gold = |[r, _, b, _]: &[u8; 4]| i32::from(*r) - i32::from(*b);
            let gilded = plain.pixels.iter().zip(&lit.pixels).filter(|(was, is)| gold(is) > gold(was) + 25).count();
            assert!(gilded > 40, "{id} has {gilded} gold pixels at {millis} ms");
        }
    }
}

#[test]
fn the_fade_between_scenes_dims_evenly_to_black_and_yields_to_words_and_the_emergency_stop() {
    let (stage, mut snapshot) = empty();
    snapshot.dressing.screens.push(screen(false, "Words"));
    let mut faded = |darkness, calm, status: Option<&str>| {
        snapshot.dressing.darkness = darkness;
        let frame = Frame { calm, status: status.map(Into::into), ..frame(&stage, &snapshot) };
        paint(&frame, &[&[camera(-0.8, 0.8)]]).remove(0)
    };
    let [whole, half] = [0.0, 0.5].map(|darkness| f32::from(faded(darkness, 0.0, None).pixel(5, 120)[1]));
    assert!((0.4..0.6).contains(&(half / whole)), "{half} of {whole}");
    assert!(faded(1.0, 0.0, None).pixels.iter().all(|pixel| pixel[..3] == [0; 3]));
    assert!(faded(1.0, 0.0, Some("Paused")).pixels.iter().any(|pixel| pixel[1] > 150));
    assert!(faded(1.0, 1.0, None) == faded(0.0, 1.0, None));
}

#[test]
fn a_highlight_shows_over_a_thing_that_is_hidden() {
    let (mut stage, mut snapshot) = empty();
    cube(&mut stage, &mut snapshot, "cube", vec3(0.0, 1.0, -8.0), GREEN);
    stage.scenery.push(piece(Shape::Box, vec3(0.0, 0.76, -7.0), vec3(3.0, 1.52, 0.1), Colour([90; 3])));
    let plain = one_view(&stage, &snapshot);
    snapshot.dressing.highlighted.push("cube".into());
    let [left, top, right, bottom] = changed(&plain, &one_view(&stage, &snapshot)).unwrap();
    assert!((left.midpoint(right) - WIDTH as f32 / 2.0).abs() < 1.0 && bottom - top > 8.0 && right - left < 20.0);
}

#[test]
fn captions_rise_clear_of_a_terrain_table_on_a_window_and_in_a_room() {
    let (mut stage, mut snapshot) = empty();
    stage.pieces.insert("table".into(), Piece::Set(SetPiece::TerrainTable(TerrainTable::default())));
    snapshot.captions.push(Caption { speaker: "Tutor".into(), text: "That place is taken.".into(), radio: false });
    let page = (Pose { position: vec3(0.0, 0.45, -3.0), ..Pose::default() }, 3.0);
    for words_in_world in [None, Some(page)] {
        let mut bottom_with_table_at = |position| {
            stage.scenery = vec![Scenery { piece: Some("table".into()), position, ..Scenery::default() }];
            let [bare, worded] = [false, true].map(|captions| {
                let extras = Extras { captions, words_in_world, ..Extras::default() };
                let cameras = [camera(-0.8, 0.8)];
                paint_with(&mut OFFSCREEN.painter(), &frame(&stage, &snapshot), &[&cameras], &extras).0.remove(0)
            });
            changed(&bare, &worded).unwrap()[3]
        };
        // The top of a piece on its far edge, 2.95 m ahead and 0.6 m below the eye.
        let far_edge = 64.0 + 160.0 * 0.6 / 2.95;
        assert!((bottom_with_table_at(Vec3::NEG_Z * 2.3) - far_edge).abs() < 1.5, "{words_in_world:?}");
        assert!(bottom_with_table_at(Vec3::Z * 2.3) > far_edge + 15.0);
    }
}
