//! What projectors and headsets rely on.

use cyclorama_render::{Aid, Camera, Canvas, Extras, NEAR, Painter, Quality, Tally, Tangents, describe_texture};
use glam::Quat;
use protocol::{Broadcast, Pose};
use wgpu::{TextureFormat, TextureUsages};

use crate::references::difference;
use crate::yard::{AFTERNOON, yard};
use crate::*;

/// At the eye, with 160 pixels for each unit of tangent.
pub fn camera(left: f32, right: f32) -> Camera {
    let (pose, tangents) = (Pose { position: EYE, ..Pose::default() }, Tangents { left, right, down: -0.4, up: 0.4 });
    Camera { pose, tangents, size: [((right - left) * 160.0).round() as u32, 128] }
}

pub fn moved(camera: Camera, by: Vec3) -> Camera {
    Camera { pose: Pose { position: camera.pose.position + by, ..camera.pose }, ..camera }
}

/// A canvas for each group of cameras, all in one frame.
pub fn paint_with(painter: &mut Painter, frame: &Frame, groups: &[&[Camera]], extras: &Extras) -> (Vec<Image>, Tally) {
    let textures: Vec<_> = groups.iter().map(|cameras| painter.gpu.canvas_texture(cameras)).collect();
    let canvas = |(&cameras, colour)| Canvas { cameras, colour, depth: None, words: true };
    painter.forget_motion();
    let tally = painter.paint(frame, &groups.iter().zip(&textures).map(canvas).collect::<Vec<_>>(), extras).unwrap();
    (textures.iter().map(|texture| painter.gpu.read_back(texture).unwrap()).collect(), tally)
}

pub fn paint(frame: &Frame, groups: &[&[Camera]]) -> Vec<Image> {
    paint_with(&mut OFFSCREEN.painter(), frame, groups, &Extras::default()).0
}

pub fn stereo() -> [Camera; 2] {
    [moved(camera(-0.7, 0.5), Vec3::X * -0.1), moved(camera(-0.5, 0.7), Vec3::X * 0.1)]
}

#[test]
fn two_views_that_are_drawn_apart_make_the_same_picture_as_one_wide_one() {
    let frame = yard(AFTERNOON);
    let halves = [camera(-0.8, 0.0), camera(0.0, 0.8)].map(|half| paint(&frame, &[&[half]]).remove(0));
    let (mean, worst) = difference(&Image::side_by_side(&halves), &paint(&frame, &[&[camera(-0.8, 0.8)]])[0], 2);
    assert!(mean < 0.3 && worst < 20.0, "{mean} on average and {worst} at worst");
}

#[test]
fn views_that_look_different_ways_agree_where_they_meet() {
    let (frame, half) = (yard(AFTERNOON), 25_f32.to_radians());
    let turned = |by: f32| {
        let tangents = Tangents { left: -half.tan(), right: half.tan(), down: -0.4, up: 0.4 };
        Camera { pose: Pose { position: EYE, turn: Quat::from_rotation_y(by) }, tangents, size: [320, 64] }
    };
    let [left, right] = [half, -half].map(|by| paint(&frame, &[&[turned(by)]]).remove(0));
    let step = |(a, x): (&Image, u32), (b, next): (&Image, u32)| {
        (0..64)
            .flat_map(|y| (0..3).map(move |i| f32::from(a.pixel(x, y)[i].abs_diff(b.pixel(next, y)[i]))))
            .sum::<f32>()
            / 192.0
    };
    let (across, within) =
        (step((&left, 319), (&right, 0)), step((&left, 318), (&left, 319)).max(step((&right, 0), (&right, 1))));
    assert!(across < 1.3 * within + 0.3, "{across} across the seam, and {within} beside it");
}

#[test]
fn two_eyes_on_one_canvas_are_what_two_canvases_give_and_take_fewer_calls() {
    let (frame, [left, right]) = (yard(AFTERNOON), stereo());
    let mut painter = Painter::new(OFFSCREEN.painter().gpu.clone(), Quality::High);
    if !painter.multiview {
        eprintln!("skipped in part: this driver draws each eye in a pass of its own, and may not smooth its edges");
        painter.set_quality(Quality::Lowest);
    }
    // The first canvas sets the head, so every frame starts with the same one.
    let middle = [Camera { size: [2, 2], ..camera(0.0, 0.1) }];
    let painted = |painter: &mut Painter, groups: &[&[Camera]]| paint_with(painter, &frame, groups, &Extras::default());
    painted(&mut painter, &[&middle]);
    let (apart, twice) = painted(&mut painter, &[&middle, &[left], &[right]]);
    assert!(difference(&apart[1], &apart[2], 1).0 > 5.0);
    for multiview in [painter.multiview, false] {
        painter.multiview = multiview;
        let (together, once) = painted(&mut painter, &[&middle, &[left, right]]);
        let (mean, worst) = difference(&together[1], &Image::side_by_side(&apart[1..]), 2);
        assert!(mean < 0.05 && worst < 10.0, "{mean} on average and {worst} at worst");
        assert_eq!(once.draw_calls + 8 < twice.draw_calls, multiview, "{once:?} {twice:?}");
    }
}

#[test]
fn a_larger_texture_in_any_format_gets_the_picture_in_its_corner() {
    let ((stage, snapshot), cameras) = (empty(), &[camera(-0.2, 0.2)]);
    let frame = frame(&stage, &snapshot);
    let (expected, mut painter) = (paint(&frame, &[cameras]).remove(0), OFFSCREEN.painter());
    for format in [TextureFormat::Bgra8UnormSrgb, TextureFormat::Rgba16Float] {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let colour = &painter.gpu.device.create_texture(&describe_texture([100, 150], format, 1, usage));
        painter.paint(&frame, &[Canvas { cameras, colour, depth: None, words: false }], &Extras::default()).unwrap();
        let image = painter.gpu.read_back(colour).unwrap();
        assert_eq!(bounds(&image, |x, y| image.pixel(x, y) != [0, 0, 0, 255]), Some([0.0, 0.0, 64.0, 128.0]));
        for (x, y) in [(3, 3), (60, 120)] {
            assert!((0..4).all(|i| image.pixel(x, y)[i].abs_diff(expected.pixel(x, y)[i]) <= 1), "{format:?}");
        }
    }
}

/// The depth in the middle of each eye.
pub fn depths(painter: &mut Painter, frame: &Frame, cameras: &[Camera; 2], extras: &Extras) -> [f32; 2] {
    let (gpu, colour) = (painter.gpu.clone(), &painter.gpu.canvas_texture(cameras));
    let descriptor = describe_texture(cameras[0].size, TextureFormat::Depth32Float, 1, colour.usage());
    let depth = gpu.device.create_texture(&wgpu::TextureDescriptor { size: colour.size(), ..descriptor });
    painter.paint(frame, &[Canvas { cameras, colour, depth: Some(&depth), words: true }], extras).unwrap();
    let [width, height] = cameras[0].size;
    let buffer = gpu.empty_buffer((8 * width * height).into(), wgpu::BufferUsages::MAP_READ);
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: Some(height) };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        depth.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        depth.size(),
    );
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
    gpu.queue.submit([encoder.finish()]);
    gpu.finish().unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap();
    [0, 1].map(|eye| bytemuck::cast_slice(&bytes)[((eye * height + height / 2) * width + width / 2) as usize])
}

#[test]
fn a_compositor_gets_each_eye_s_depth() {
    let (mut stage, snapshot) = empty();
    stage.scenery.push(piece(Shape::Box, vec3(0.0, 2.0, -5.5), vec3(9.0, 4.0, 1.0), RED));
    let cameras = [camera(-0.2, 0.2), moved(camera(-0.2, 0.2), Vec3::NEG_Z * 3.0)];
    let [far, near] = depths(&mut OFFSCREEN.painter(), &frame(&stage, &snapshot), &cameras, &Extras::default());
    assert!((NEAR / far - 5.0).abs() < 0.01 && (NEAR / near - 2.0).abs() < 0.01, "{far} {near}");
}

#[test]
fn an_impossible_canvas_is_refused_with_its_cause_and_spoils_nothing() {
    let (good, mut painter) = (camera(-0.2, 0.2), OFFSCREEN.painter());
    let colour = &painter.gpu.canvas_texture(&[good]);
    let mut outcome = |cameras: &[Camera], count| {
        let canvases = vec![Canvas { cameras, colour, depth: None, words: false }; count];
        painter.paint(&Frame::default(), &canvases, &Extras::default()).map_err(|error| error.to_string())
    };
    for (cameras, count, cause) in [
        (&[][..], 1, "0 cameras"),
        (&[good; 2], 1, "a layer each"),
        (&[camera(-0.4, 0.4)], 1, "128×128 pixels do not fit"),
        (&[moved(good, Vec3::NAN)], 1, "not finite"),
        (&[good], 65, "canvas 65: a frame has at most 64"),
        (&[good], 0, "no views"),
    ] {
        let error = outcome(cameras, count).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    outcome(&[good], 1).unwrap();
}

#[test]
fn words_in_the_world_aids_and_what_is_pointed_at_stand_where_they_are_put() {
    let (mut stage, mut snapshot) = empty();
    snapshot.captions.push(Caption { speaker: "Ana".into(), text: "Good day. ".repeat(12), radio: false });
    stage.scenery.push(piece(Shape::Box, vec3(0.0, 0.6, -1.5), vec3(9.0, 1.6, 0.1), GREEN));
    let shown = |snapshot: &Snapshot, extras: Extras| {
        paint_with(&mut OFFSCREEN.painter(), &frame(&stage, snapshot), &[&[camera(-0.8, 0.8)]], &extras).0.remove(0)
    };
    let bare = shown(&snapshot, Extras::default());
    let is_about = |image: Image, expected: [f32; 4]| {
        let found = changed(&bare, &image).unwrap();
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 3.5),
            "{found:?}, not {expected:?}"
        );
    };
    let words_in_world = Some((Pose { position: vec3(0.5, 1.0, -2.0), ..Pose::default() }, 1.2));
    is_about(
        shown(&snapshot, Extras { captions: true, words_in_world, ..Extras::default() }),
        [124.0, 101.0, 212.0, 109.0],
    );
    let aid = |aid| shown(&snapshot, Extras { aids: vec![aid], ..Extras::default() });
    is_about(
        aid(Aid::Dot { centre: EYE + vec3(0.0, 1.0, -8.0), radius: 0.25, colour: RED }),
        [123.0, 39.0, 133.0, 49.0],
    );
    let (from, to) = (EYE + vec3(-0.2, 0.1, -1.0), EYE + vec3(0.3, 0.1, -1.0));
    is_about(aid(Aid::Beam { from, to, colour: RED }), [96.0, 47.0, 176.0, 49.0]);
    is_about(
        aid(Aid::Ring { centre: EYE + vec3(0.0, 2.0, -10.0), radius: 1.0, colour: RED }),
        [112.0, 28.0, 144.0, 35.0],
    );
    let pointing = Snapshot { pointed_at: Some(EYE + vec3(4.0, 2.0, -16.0)), ..snapshot.clone() };
    is_about(shown(&pointing, Extras::default()), [166.0, 42.0, 170.0, 46.0]);
    let help = shown(&snapshot, Extras { help: Some("P\tPause\nEnter\tStart".into()), ..Extras::default() });
    assert!(changed(&bare, &help).is_some_and(|[_, _, _, bottom]| bottom < 64.0));
}

#[test]
fn a_broadcast_is_a_screen_of_fifty_degrees_in_the_room_or_fills_a_lone_view() {
    let (mut stage, mut snapshot) = empty();
    stage.scenery.push(piece(Shape::Box, vec3(0.0, 0.0, 300.0), vec3(900.0, 900.0, 1.0), RED));
    stage.sun = vec3(0.0, 0.6, -0.8);
    let filming = Viewpoint { position: vec3(0.0, 50.0, 290.0), yaw_deg: 180.0, pitch_deg: 0.0 };
    snapshot.broadcast = Some(Broadcast { camera: filming, horizontal_fov_deg: 40.0, shot: 0, channel: String::new() });
    let frame = frame(&stage, &snapshot);
    let room = Image::side_by_side(&paint(&frame, &[&[camera(-0.8, 0.0)], &[camera(0.0, 0.8)]]));
    let [left, top, right, bottom] = red_bounds(&room).unwrap();
    assert!((left + right - 256.0).abs() < 2.0 && (((right - left) / 320.0).atan().to_degrees() - 25.0).abs() < 0.5);
    assert!(
        ((right - left) / (bottom - top) - 16.0 / 9.0).abs() < 0.05
            && room.pixel(5, 5)[..3].iter().all(|&level| level < 50)
    );
    assert_eq!(red_bounds(&one_view(&stage, &snapshot)), Some([0.0, 0.0, WIDTH as f32, HEIGHT as f32]));
}
