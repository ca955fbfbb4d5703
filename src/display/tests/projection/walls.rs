//! Flat walls, monitors and views.

use std::sync::Arc;

use cyclorama_display::{Pattern, Projection, Showing, Target};
use glam::{DVec3, Vec3};
use protocol::Pose;
use render::{Extras, Image, describe_texture};
use wgpu::{TextureFormat, TextureUsages};

use crate::room::{Room, direction};
use crate::{OFFSCREEN, boxes, draw, keep, parse, small};

/// Markers in each wall and on both corners, seen from a head.
fn assert_markers_are_true(text: &str, head: DVec3, name: &str) {
    let middles =
        [-100.0, -45.0, -10.0, 30.0, 45.0, 80.0].map(|azimuth_deg| (direction(azimuth_deg, 0.0) * 6.0).with_y(1.2));
    let mut frame = boxes(middles.map(|middle| (middle.as_vec3(), Vec3::splat(0.14))));
    Arc::make_mut(&mut frame.snapshot).tracked_head = Some(Pose { position: head.as_vec3(), ..Pose::default() });
    let mut room = Room::new(text, draw(text, Showing::Frame(&frame)));
    room.eye = head;
    keep(name, || room.stitched(280, [30.0, -45.0]));
    for middle in middles {
        let error_deg = room.marker_error_deg(middle - head);
        assert!(error_deg < 0.1, "{middle}: {error_deg}");
    }
}

#[test]
fn the_cave_is_true_for_a_head_away_from_its_middle() {
    assert_markers_are_true(&small("cave"), DVec3::new(0.4, 1.4, -0.3), "cave");
    keep("cave-numbers", || {
        Room::new(&small("cave"), draw(&small("cave"), Showing::Pattern(&Pattern::Numbers)))
            .stitched(280, [30.0, -45.0])
    });
}

/// It covers more than one flat view can, so its picture is made from the faces of a cube.
#[test]
fn one_tilted_projector_can_light_three_walls() {
    let cave = small("cave");
    let lens = "name = 'all'\nwidth = 1600\nheight = 1000\nposition = [0.1, 1.5, 1.8]\nelevation-deg = -4\nthrow-ratio = 0.25\ngamma = 2.2";
    let text = format!("{}\n[[projector]]\n{lens}", cave.split("[[projector]]").next().unwrap());
    assert_markers_are_true(&text, DVec3::new(0.0, 1.65, 0.0), "three-walls");
}

fn greatest_difference(a: &Image, b: &Image) -> u8 {
    assert_eq!((a.width, a.height), (b.width, b.height));
    a.pixels.as_flattened().iter().zip(b.pixels.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

const VIEW: &str = "[[view]]\nname = 'v'\nwidth = 320\nheight = 160\nhorizontal-fov-deg = 90\n";

fn posts() -> render::Frame {
    let mut frame = boxes((-8..8).map(|step| (Vec3::new(step as f32 * 0.37, 1.0, -4.0), Vec3::new(0.03, 2.0, 0.03))));
    Arc::make_mut(&mut frame.snapshot).viewpoint.pitch_deg = 0.0;
    frame
}

/// Resampling would soften the posts' edges by dozens of levels.
#[test]
fn a_monitor_is_drawn_pixel_for_pixel() {
    let monitor = "name = 'a'\n[eye]\nposition = [0, 1.5, 0]\n[[wall]]\nname = 'w'\nwidth = 1\nheight = 0.5\n\
                   position = [0, 1.5, -0.5]\n[[projector]]\nname = 'p'\nwidth = 320\nheight = 160\nfills = 'w'";
    let [monitor, view] = [monitor, &format!("name = 'a'\n{VIEW}")].map(|text| draw(text, Showing::Frame(&posts())));
    assert!(greatest_difference(&monitor, &view) <= 2, "{}", greatest_difference(&monitor, &view));
    keep("triple-monitor", || draw(&small("triple-monitor"), Showing::Pattern(&Pattern::Grid)));
}

#[test]
fn a_spanning_window_holds_what_separate_ones_would_and_follows_a_changed_venue() {
    let (frame, text) =
        (posts(), format!("{}\n{VIEW}", small("theatre").replace("= 640", "= 320").replace("= 360", "= 160")));
    let apart = draw(&text, Showing::Frame(&frame));
    let mut painter = OFFSCREEN.painter();
    let (gpu, usage) = (painter.gpu.clone(), TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
    let texture = &gpu.device.create_texture(&describe_texture([1280, 160], TextureFormat::Bgra8Unorm, 1, usage));
    let rectangles = parse(&format!("{text}[spanning]")).spanning.unwrap().rectangles;
    let targets: Vec<_> = rectangles.into_iter().map(|rectangle| Target { texture, rectangle }).collect();

    let mut projection = Projection::new(&gpu, &parse(&text.replace("2.6,", "2.9,"))).unwrap();
    projection.draw(&mut painter, Showing::Frame(&frame), &targets, &Extras::default()).unwrap();
    projection.set_venue(&gpu, &parse(&text)).unwrap();
    projection.draw(&mut painter, Showing::Frame(&frame), &targets, &Extras::default()).unwrap();
    assert!(greatest_difference(&gpu.read_back(texture).unwrap(), &apart) <= 2);
    assert!(projection.draw(&mut painter, Showing::Frame(&frame), &targets[1..], &Extras::default()).is_err());
}
