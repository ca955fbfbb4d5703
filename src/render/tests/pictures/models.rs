//! Models, and the light on them.

use cyclorama_render::{Camera, Extras, Quality};
use protocol::Workings;
use stage::model::{Cover, Level, Material, ModelPart, Movement};

use crate::canvases::{camera, moved, paint, paint_with};
use crate::references::difference;
use crate::yard::*;
use crate::*;

const FAR: f32 = f32::INFINITY;

fn set(parts: Vec<ModelPart>) -> Frame {
    let (stage, snapshot) = empty();
    with_model(stage, &snapshot, parts)
}

fn picture(frame: &Frame) -> Image {
    paint(frame, &[&[camera(-0.8, 0.8)]]).remove(0)
}

/// Where [`picture`] shows a point.
fn pixel_at(image: &Image, place: Vec3) -> [u8; 4] {
    let at = (place - EYE) / -place.z * 160.0;
    image.pixel((128.0 + at.x) as u32, (64.0 - at.y) as u32)
}

#[test]
fn shadows_hold_still_while_the_head_moves_and_turns() {
    let frame = set(vec![part(block(vec3(-1.0, 0.5, -2.0), Vec3::ONE * 0.7, FAR), coloured(Vec3::ONE))]);
    let mut close_up = Camera { size: [128, 128], ..camera(-0.4, 0.4) };
    (close_up.pose.position, close_up.pose.turn) = (vec3(0.0, 0.3, -1.66), glam::Quat::from_rotation_x(-1.57));
    let seen = |head: Camera| paint(&frame, &[&[Camera { size: [2, 2], ..head }], &[close_up]]).remove(1);
    let first = seen(camera(0.0, 0.1));
    let levels = || first.pixels.iter().map(|pixel| pixel[1]);
    assert!(levels().max().unwrap() - levels().min().unwrap() > 40, "the edge of the shadow is not in view");
    for by in [vec3(0.0013, 0.0, 0.0), vec3(0.0, 0.0007, 0.0021), vec3(0.2517, -0.1033, -0.3071)] {
        let mut head = moved(camera(0.0, 0.1), by);
        head.pose.turn = glam::Quat::from_rotation_y(2.0);
        let (_, worst) = difference(&first, &seen(head), 1);
        assert!(worst <= 2.0, "{worst} after moving by {by}");
    }
}

#[test]
fn each_copy_is_drawn_once_at_the_level_for_its_own_distance_and_only_if_in_view() {
    let tinted = |colour, range| {
        let mut level = block(Vec3::Y * 0.3, Vec3::splat(0.6), range);
        level.vertices.iter_mut().for_each(|vertex| vertex.colour = colour);
        level
    };
    // A coarse camera shortens ranges to two fifths.
    let levels =
        vec![tinted([255, 0, 0, 255], 20.0), Level { range: 25.0, ..Level::default() }, tinted([0, 255, 0, 255], 75.0)];
    let places = [vec3(-3.0, 0.0, -6.0), vec3(-1.0, 0.0, -9.7), vec3(2.0, 0.0, -14.0), vec3(12.0, 0.0, -33.0)];
    let behind = (0..4000).map(|i| vec3((i % 60) as f32 * 0.3 - 9.0, 0.0, 3.0 + (i / 60) as f32 * 0.3));
    let copies = places.into_iter().chain(behind).map(copy_at).collect();
    let frame = set(vec![ModelPart { levels, copies, shadowless: true, ..ModelPart::default() }]);
    let (images, tally) = paint_with(&mut OFFSCREEN.painter(), &frame, &[&[camera(-0.8, 0.8)]], &Extras::default());
    let hue = |place: Vec3| {
        let [r, g, ..] = pixel_at(&images[0], place + Vec3::Y * 0.3).map(i32::from);
        (r - g) / 60
    };
    assert_eq!(places.map(|place| hue(place).signum()), [1, 0, -1, 0]);
    assert!(tally.triangles < 4000 * 12 * 3 / 4 && tally.draw_calls < 12, "{tally:?}");
}

#[test]
fn parts_move_as_a_body_s_workings_say() {
    let middle = |movement, workings| {
        let mut frame =
            set(vec![ModelPart { movement, ..part(block(Vec3::Y * 2.0, Vec3::splat(0.3), FAR), coloured(Vec3::X)) }]);
        let stage = Arc::make_mut(&mut frame.stage);
        stage.scenery.clear();
        stage.appearances.insert("thing".into(), Appearance::Piece("model".into()));
        // It faces left.
        let state = BodyState {
            id: "thing".into(),
            position: Vec3::NEG_Z * 10.0,
            yaw_deg: 90.0,
            workings,
            ..BodyState::default()
        };
        (Arc::make_mut(&mut frame.snapshot).bodies, Arc::make_mut(&mut frame.snapshot).t) =
            (vec![state], Time::from_millis(250));
        let [left, top, right, bottom] = red_bounds(&picture(&frame)).unwrap();
        [(left + right) / 2.0 - 128.0, 64.0 + 25.6 - (top + bottom) / 2.0].map(|pixels| (pixels / 16.0).round())
    };
    let (centre, still) = (Vec3::Y, Workings::default());
    let wheel = Movement::Wheel { centre, radius: 1.0, steers: false };
    assert_eq!(middle(wheel, still), [0.0, 2.0]);
    assert_eq!(middle(wheel, Workings { rolled: 1.57, ..still }), [-1.0, 1.0]);
    assert_eq!(middle(Movement::Spin { centre, axis: Vec3::X, hz: 1.0 }, still), [1.0, 1.0]);
    let half_way = Workings { setting: 0.5, ..still };
    assert_eq!(middle(Movement::Hinge { centre, axis: Vec3::NEG_X, angle_deg: 180.0 }, half_way), [-1.0, 1.0]);
    assert_eq!(middle(Movement::Slide { by: Vec3::Y * 4.0 }, half_way), [0.0, 4.0]);
    assert_eq!(middle(Movement::Fixed, Workings { pitch_deg: 30.0, ..still }), [1.0, 2.0]);
}

#[test]
fn a_higher_decal_covers_a_lower_one_out_to_the_horizon() {
    let sheet = |colour, layer, half: f32| {
        let level = quads(&[[Vec3::ZERO, Vec3::X * half, Vec3::NEG_Z * half]], None, FAR);
        part(level, Material { cover: Cover::Decal { layer }, ..coloured(colour) })
    };
    let ground = part(quads(&[[Vec3::ZERO, Vec3::X * 500.0, Vec3::NEG_Z * 500.0]], None, FAR), coloured(Vec3::X));
    let image = picture(&set(vec![sheet(Vec3::Y, 3, 900.0), sheet(Vec3::X, 2, 700.0), ground]));
    assert!((66..128).all(|y| (0..256).all(|x| image.pixel(x, y)[1] > image.pixel(x, y)[0].saturating_add(40))));
}

#[test]
fn a_cutout_keeps_its_cover_far_away_and_lets_the_sun_through_its_holes() {
    let leafy = |is_leaf: fn(glam::Vec2) -> bool| {
        let colour_map = texture(128, |uv| [255, 0, 0, if is_leaf(uv) { 255 } else { 0 }]);
        Material { colour_map, cover: Cover::Cutout, thin: true, ..Material::default() }
    };
    let specks = leafy(|uv| ((uv.dot(glam::vec2(917.3, 4731.7))).sin() * 4375.85).fract().abs() < 0.3);
    let image =
        picture(&set(vec![part(quads(&[[vec3(0.0, 8.0, -40.0), Vec3::X * 4.0, Vec3::Y * 4.0]], None, FAR), specks)]));
    let redness = |x, y| f32::from(image.pixel(x, y)[0].saturating_sub(image.pixel(0, 0)[0]));
    assert!((26..50).flat_map(|y| (116..140).map(move |x| redness(x, y))).filter(|&it| it > 8.0).count() > 100);

    let awning = quads(&[[vec3(-3.0, 4.0, -6.0), Vec3::X * 2.0, Vec3::NEG_Z * 2.0]], None, FAR);
    let image = picture(&set(vec![part(awning, leafy(|uv| uv.x < 0.5))]));
    assert!(pixel_at(&image, vec3(-1.0, 0.0, -6.0))[1] + 30 < pixel_at(&image, vec3(1.0, 0.0, -6.0))[1]);
}

#[test]
fn relief_tilts_a_surface_along_u_and_against_v() {
    let lit = |[x, y]: [u8; 2]| {
        let material = Material { relief_map: texture(1, |_| [x, y, 255, 255]), ..coloured(Vec3::splat(0.3)) };
        let mut frame = set(vec![part(quads(&[[EYE + Vec3::NEG_Z * 4.0, Vec3::X, Vec3::Y]], None, FAR), material)]);
        Arc::make_mut(&mut frame.stage).sun = vec3(0.6, 0.6, 0.5);
        picture(&frame).pixel(128, 64)[1]
    };
    let level = lit([128, 128]);
    assert!(lit([190, 128]) > level + 8 && lit([128, 190]) > level + 8 && lit([66, 128]) + 8 < level);
}

#[test]
fn the_ground_darkens_towards_a_wall_and_a_hill_pales_with_haze() {
    let wall = part(block(vec3(-2.5, 2.0, -8.0), vec3(3.0, 4.0, 10.0), FAR), coloured(Vec3::ONE));
    let hill = part(block(vec3(900.0, 0.0, -2000.0), vec3(600.0, 800.0, 9.0), FAR), coloured(Vec3::ZERO));
    let mut frame = set(vec![wall, hill]);
    let clear = picture(&frame);
    // Both are in the wall's shadow.
    assert!(pixel_at(&clear, vec3(-0.85, 0.0, -6.0))[1] + 12 < pixel_at(&clear, vec3(1.5, 0.0, -6.0))[1]);
    Arc::make_mut(&mut frame.stage).weather.visibility = 1500.0;
    let [clear, foggy] =
        [clear, picture(&frame)].map(|image| image.pixel(128, 5)[2] - pixel_at(&image, vec3(900.0, 200.0, -2000.0))[2]);
    assert!(clear > 15 && foggy < 4, "{clear} {foggy}");
}

#[test]
fn the_day_dims_towards_night_and_every_hour_and_weather_can_be_seen() {
    let brightness = |sun_y: f32, clouds| {
        let mut frame = yard(vec3(0.0, sun_y, (1.0 - sun_y * sun_y).sqrt()));
        Arc::make_mut(&mut frame.stage).weather.clouds = clouds;
        let image = paint(&frame, &[&[Camera { size: [32, 16], ..camera(-0.8, 0.8) }]]).remove(0);
        image.pixels.iter().map(|pixel| f32::from(pixel[1])).sum::<f32>() / 512.0
    };
    let hours = [0.8, 0.0, -0.07, -1.0].map(|sun_y| brightness(sun_y, 0.3));
    assert!(hours.is_sorted_by(|earlier, later| earlier > later) && hours[0] < 190.0 && hours[3] > 15.0, "{hours:?}");
    let weathers = [brightness(1.0, 0.0), brightness(0.5, 1.0)];
    assert!(weathers.iter().all(|level| (90.0..200.0).contains(level)), "{weathers:?}");
}

#[test]
fn the_lowest_quality_shows_the_same_scene_with_fewer_triangles() {
    let (frame, mut painter) = (yard(AFTERNOON), OFFSCREEN.painter());
    // Detail is that of a window 1,280 pixels wide.
    painter.magnification = 5.0;
    let [(low, few), (high, many)] = [Quality::Lowest, Quality::High].map(|quality| {
        painter.set_quality(quality);
        paint_with(&mut painter, &frame, &[&[camera(-0.8, 0.8)]], &Extras::default())
    });
    painter.magnification = 1.0;
    let (mean, _) = difference(&low[0], &high[0], 8);
    assert!(mean < 10.0 && few.triangles < many.triangles, "{mean} {few:?} {many:?}");
}

#[test]
fn a_model_with_broken_parts_is_drawn_without_them() {
    let mut level = block(vec3(0.0, 1.0, -6.0), Vec3::ONE, f32::NAN);
    level.indices.extend([0, 1, 99, 7]);
    let torn = Some(Arc::new(stage::model::Texture { width: 9, height: 9, pixels: vec![[0; 4]] }));
    let parts = vec![ModelPart::default(), part(level, Material { colour_map: torn, ..coloured(Vec3::X) })];
    assert!(red_bounds(&picture(&set(parts))).is_some());
}
