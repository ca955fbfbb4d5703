//! The lamps of a room, and ground that is cut open.

use stage::model::{Cover, Material};
use stage::set_piece::Room;
use stage::{Piece, SetPiece};

use crate::yard::{coloured, part, quads, with_model};
use crate::*;

#[test]
fn a_room_s_lamps_light_what_is_in_it_at_night_and_nothing_outside() {
    let (mut stage, snapshot) = empty();
    (stage.sky, stage.sun) = (None, vec3(0.0, -0.8, 0.6));
    for (x, z) in [(-0.6, -3.0), (3.0, -15.0)] {
        stage.scenery.push(piece(Shape::Sphere, EYE + vec3(x, 0.0, z), Vec3::splat(0.2 * -z), Colour([200; 3])));
    }
    let balls = |stage: &Stage| {
        let image = one_view(stage, &snapshot);
        [-0.2, 0.2].map(|x: f32| image.pixel((WIDTH as f32 / 2.0 + x * focal_px()) as u32, HEIGHT / 2))
    };
    let [near, far] = balls(&stage);
    stage.pieces.insert("room".into(), Piece::Set(SetPiece::Room(Room { light: GREEN, ..Room::default() })));
    stage.scenery.push(Scenery { piece: Some("room".into()), ..Scenery::default() });
    let [inside, outside] = balls(&stage);
    assert!(inside[1] > near[1].saturating_add(40) && inside[1] > inside[0].saturating_add(40), "{near:?} {inside:?}");
    assert_eq!(outside, far);
}

#[test]
fn what_is_under_the_ground_shows_only_through_an_opening() {
    let (stage, mut snapshot) = empty();
    snapshot.viewpoint.pitch_deg = -90.0;
    let sheet = |y: f32, half: f32| quads(&[[Vec3::Y * y, Vec3::X * half, Vec3::NEG_Z * half]], None, f32::INFINITY);
    let bed = || part(sheet(-1.0, 9.0), coloured(Vec3::X));
    let opening = part(sheet(0.0, 0.2), Material { cover: Cover::Opening, ..Material::default() });
    let red_in = |parts| {
        red_bounds(&OFFSCREEN.render(&with_model(stage.clone(), &snapshot, parts), &[view(0.0)], true).unwrap())
    };
    assert_eq!(red_in(vec![bed()]), None);
    let [left, top, right, bottom] = red_in(vec![bed(), opening]).unwrap();
    let side = focal_px() * 0.4 / EYE.y;
    assert!((right - left - side).abs() < 3.0 && (bottom - top - side).abs() < 3.0);
}
