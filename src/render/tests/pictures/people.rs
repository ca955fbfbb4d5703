//! Skinned people, by way of a doll whose parts have telling colours.

use body::{Animator, Joint};
use cyclorama_render::{Camera, Canvas, Character, Extras, Phonemes, Sheets, Sitter, Tangents};
use protocol::{ClauseId, Effort, TimedText, VoiceState};
use serde_json::json;

use crate::doll::{DROP, Doll, push};
use crate::loading::own_model;
use crate::*;

const RANGE: f32 = 4.0;

fn load(doll: &Doll, look: &PersonLook) -> Arc<Character> {
    Arc::new(Character::load(&doll.glb(), look).unwrap())
}

/// The doll faces the watcher.
fn facing(character: &Arc<Character>, range: f32) -> Frame {
    let (mut stage, mut snapshot) = empty();
    stage.appearances.insert("doll".into(), Appearance::Person(PersonLook { top: GREEN, ..PersonLook::default() }));
    snapshot.viewpoint.position.y = 1.0;
    snapshot.t = Time::from_secs(1);
    snapshot.bodies.push(BodyState {
        id: "doll".into(),
        position: Vec3::NEG_Z * range,
        yaw_deg: 180.0,
        ..BodyState::default()
    });
    Frame { cast: Arc::new([("doll".into(), character.clone())].into()), ..frame(&stage, &snapshot) }
}

fn picture(frame: &Frame) -> Image {
    OFFSCREEN.render(frame, &[view(0.0)], false).unwrap()
}

fn middle_of(image: &Image, channel: usize) -> Option<glam::Vec2> {
    let stands_out = |pixel: [u8; 4]| {
        (0..3).all(|other| other == channel || u32::from(pixel[channel]) > 2 * u32::from(pixel[other]) + 20)
    };
    let [left, top, right, bottom] = bounds(image, |x, y| stands_out(image.pixel(x, y)))?;
    Some(glam::vec2(left + right, top + bottom) / 2.0)
}

fn saying_ah(mut frame: Frame) -> Frame {
    let (clause, who) = (ClauseId(1), "doll".into());
    let voice = VoiceState { clause, who, started: Time::ZERO, position: EYE, effort: Effort::Shout, radio: false };
    Arc::make_mut(&mut frame.snapshot).voices.push(voice);
    let ah = TimedText { text: "ɑ".into(), start: Time::from_millis(800), end: Time::from_millis(1200) };
    Frame { phonemes: Phonemes::from([(clause, Arc::from([ah]))]), ..frame }
}

fn pose_in(frame: &Frame) -> body::Pose {
    let (id, character) = frame.cast.first_key_value().unwrap();
    Animator::new(id.clone(), character.rig().clone()).pose(&frame.stage, &frame.snapshot, &frame.phonemes).clone()
}

#[test]
fn a_hand_is_drawn_where_the_animator_puts_it_even_on_a_bone_that_is_not_mapped() {
    let mut doll = Doll::plain();
    let extra = push(&mut doll.json["nodes"], json!({"name": "glove"}));
    push(&mut doll.json["nodes"][Joint::HandR as usize]["children"], json!(extra));
    doll.json["skins"][0]["joints"][Joint::HandR as usize] = json!(extra);
    for character in [load(&Doll::plain(), &PersonLook::default()), load(&doll, &own_model())] {
        let mut places = Vec::new();
        for pointing in [None, Some(vec3(-9.0, 4.0, -RANGE))] {
            let mut frame = facing(&character, RANGE);
            Arc::make_mut(&mut frame.snapshot).bodies[0].pointing = pointing;
            let hand = pose_in(&frame).position(Joint::HandR) - Vec3::Y;
            let expected =
                glam::vec2(WIDTH as f32, HEIGHT as f32) / 2.0 + glam::vec2(hand.x, -hand.y) * focal_px() / -hand.z;
            let drawn = middle_of(&picture(&frame), 0).unwrap();
            assert!(drawn.distance(expected) < 2.0, "{drawn}, not {expected}");
            places.push(drawn);
        }
        assert!(places[0].distance(places[1]) > 40.0, "{places:?}");
    }
}

#[test]
fn a_face_unit_moves_its_mapped_morph_by_its_weight() {
    let mut doll = Doll::plain();
    doll.json["meshes"][0]["extras"]["targetNames"] = json!(["Aah"]);
    let mapped = PersonLook { morphs: [("jawOpen".into(), "Aah".into())].into(), ..own_model() };
    let [moved, still] = [mapped, own_model()].map(|look| saying_ah(facing(&load(&doll, &look), RANGE)));
    let weight = pose_in(&moved).face[body::FACE_UNITS.iter().position(|unit| *unit == "jawOpen").unwrap()];
    let drop = middle_of(&picture(&moved), 1).unwrap().y - middle_of(&picture(&still), 1).unwrap().y;
    assert!(weight > 0.2 && (drop - weight * DROP * focal_px() / (RANGE - 0.2)).abs() < 2.0, "{drop} px for {weight}");
}

#[test]
fn distance_picks_the_level_of_detail_and_whoever_lacks_a_character_is_a_stand_in() {
    let character = load(&Doll::plain(), &PersonLook::default());
    let colours = |frame: &Frame| [0, 1, 2].map(|channel| middle_of(&picture(frame), channel).is_some());
    assert_eq!(colours(&facing(&character, RANGE)), [true; 3]);
    assert_eq!(colours(&facing(&character, 20.0)), [true, false, false]);
    assert_eq!(colours(&facing(&character, -RANGE)), [false; 3]);
    assert_eq!(colours(&Frame { cast: Arc::default(), ..facing(&character, RANGE) })[1..], [true, false]);
}

#[test]
fn someone_out_of_view_still_casts_a_shadow_into_it() {
    let mut frame = facing(&load(&Doll::plain(), &PersonLook::default()), 8.0);
    Arc::make_mut(&mut frame.stage).sun = vec3(-0.96, 0.28, 0.0);
    Arc::make_mut(&mut frame.snapshot).bodies[0].position.x = -5.5;
    let with = picture(&frame);
    Arc::make_mut(&mut frame.snapshot).bodies.clear();
    let without = picture(&frame);
    let [_, top, _, _] = changed(&without, &with).unwrap();
    assert!(top > HEIGHT as f32 / 2.0 && with.pixels.iter().zip(&without.pixels).all(|(a, b)| a[1] <= b[1]));
}

#[test]
fn a_face_is_darker_in_a_building_s_shade_but_can_still_be_seen() {
    let mut frame = facing(&load(&Doll::plain(), &PersonLook::default()), RANGE);
    Arc::make_mut(&mut frame.stage).sun = vec3(0.0, 0.6, 0.8);
    let brow = |frame: &Frame| picture(frame).pixel(WIDTH / 2, HEIGHT / 2 - (0.7 * focal_px() / RANGE) as u32)[1];
    let sunlit = brow(&frame);
    Arc::make_mut(&mut frame.stage).scenery.push(piece(Shape::Box, Vec3::Z * 3.0, vec3(9.0, 20.0, 2.0), RED));
    let shaded = brow(&frame);
    assert!(shaded + 15 < sunlit && shaded > 125, "{shaded} in shade and {sunlit} in the sun");
}

#[test]
fn a_texture_colours_a_material_and_its_clear_parts_are_cut_away() {
    let seen_with = |pixel: [u8; 4]| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("texture.png");
        Image { width: 2, height: 2, pixels: vec![pixel; 4] }.save_png(&path).unwrap();
        let mut doll = Doll::plain();
        doll.json["images"] =
            json!([{"bufferView": doll.view(&std::fs::read(path).unwrap()), "mimeType": "image/png"}]);
        doll.json["textures"] = json!([{"source": 0}]);
        doll.json["materials"][1] =
            json!({"name": "hair", "alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
        let image = picture(&facing(&load(&doll, &own_model()), RANGE));
        assert!(image.pixels.iter().all(|pixel| pixel[3] == 255));
        middle_of(&image, 0).is_some()
    };
    assert_eq!(
        [[230, 0, 0, 255], [230, 0, 0, 150], [230, 0, 0, 0], [0, 0, 230, 255]].map(seen_with),
        [true, true, false, false]
    );
}

#[test]
fn live_frames_move_someone_near_at_every_step_and_someone_far_and_still_at_every_other() {
    let character = load(&Doll::plain(), &PersonLook::default());
    let changes = |range: f32| {
        let (mut frame, mut painter) = (facing(&character, range), OFFSCREEN.painter());
        let tangents = Tangents { left: -1.2 / range, right: 1.2 / range, down: -1.2 / range, up: 1.2 / range };
        let cameras = &[Camera { pose: frame.snapshot.viewpoint.pose(), tangents, size: [96; 2] }];
        let colour = &painter.gpu.canvas_texture(cameras);
        painter.forget_motion();
        painter.magnification = 16.0 / range;
        let hands = [(); 8].map(|()| {
            painter
                .paint(&frame, &[Canvas { cameras, colour, depth: None, words: false }], &Extras::default())
                .unwrap();
            let snapshot = Arc::make_mut(&mut frame.snapshot);
            (snapshot.t, snapshot.bodies[0].pointing) = (snapshot.t + protocol::TICK, Some(vec3(-9.0, 4.0, -range)));
            painter.gpu.read_back(colour).unwrap()
        });
        painter.magnification = 1.0;
        hands[1..].windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    assert_eq!([changes(3.0), changes(12.0)], [6, 3]);
}

#[test]
fn a_sheet_has_a_picture_for_each_sitter() {
    let sitter = Sitter { name: "doll".into(), character: load(&Doll::plain(), &PersonLook::default()), look: None };
    let sheet = Sheets { camera: &OFFSCREEN, scale: 0.25 }.cast(&[sitter.clone(), sitter.clone(), sitter]).unwrap();
    let is_red = |x, y| sheet.pixel(x, y)[0] / 2 > sheet.pixel(x, y)[1].saturating_add(10);
    let has_hand = |x| (0..sheet.height).any(|y| is_red(x, y));
    assert_eq!((1..sheet.width).filter(|&x| has_hand(x) && !has_hand(x - 1)).count(), 3);
}

#[test]
fn someone_far_from_the_origin_is_lit_as_they_are_at_it() {
    let doll = load(&Doll::plain(), &PersonLook::default());
    let [near, far] = [0.0, 600.0].map(|x| {
        let mut frame = facing(&doll, 1.2);
        Arc::make_mut(&mut frame.stage).sun = vec3(-0.3, 0.3, 0.9).normalize();
        let snapshot = Arc::make_mut(&mut frame.snapshot);
        (snapshot.viewpoint.position.x, snapshot.bodies[0].position.x, snapshot.bodies[0].yaw_deg) = (x, x, 140.0);
        picture(&frame)
    });
    // The ground's mottling differs, so only what is above the horizon is compared.
    let above = near.pixels.iter().zip(&far.pixels).take((WIDTH * (HEIGHT / 2 - 2)) as usize);
    let speckles = above.filter(|(near, far)| (0..3).any(|level| near[level].abs_diff(far[level]) > 50)).count();
    assert!(speckles < 10, "{speckles} pixels differ");
}
