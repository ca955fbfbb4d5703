//! Pictures that are known by direction, with meshes and maps.

use cyclorama_display::{Pattern, Showing, photograph};
use glam::{DVec3, Vec2, Vec3};
use render::Image;

use crate::room::direction;
use crate::{OFFSCREEN, boxes, keep, parse};

fn draw_with(keys: &str, files: impl Fn(&std::path::Path), showing: Showing) -> Result<Image, String> {
    let folder = tempfile::tempdir().unwrap();
    files(folder.path());
    let mut venue =
        parse(&format!("name = 'a'\n[[projector]]\nname = 'p'\nwidth = 360\nheight = 360\ngamma = 2\n{keys}"));
    venue.folder = folder.path().into();
    photograph(&OFFSCREEN, &venue, showing).map_err(|error| error.to_string())
}

fn marker_towards(along: DVec3) -> render::Frame {
    boxes([((DVec3::Y * 1.65 + along * 5.0).as_vec3(), Vec3::splat(0.3))])
}

fn middle_of_red(image: &Image) -> Vec2 {
    let is_red = |&(x, y): &(u32, u32)| f32::from(image.pixel(x, y)[0]) > 1.5 * f32::from(image.pixel(x, y)[1]) + 9.0;
    let red: Vec<_> = (0..360).flat_map(|y| (0..360).map(move |x| (x, y))).filter(is_red).collect();
    red.iter().map(|&(x, y)| Vec2::new(x as f32, y as f32) + 0.5).sum::<Vec2>() / red.len() as f32
}

#[test]
fn each_kind_of_picture_puts_a_direction_where_its_formula_says() {
    let rise = 20_f32.to_radians().tan();
    for (kind, edges_deg, turn, expected) in [
        ("equirectangular", [180, 90], "", Vec2::new(180.0 - 120.0, 180.0 - 40.0)),
        ("cylindrical", [180, 45], "", Vec2::new(60.0, 180.0 * (1.0 - rise))),
        ("fisheye", [90, 90], ", elevation-deg = 90", 180.0 + 140.0 * Vec2::new(-0.866, -0.5)),
        ("flat", [45, 45], ", azimuth-deg = 120, roll-deg = 90", Vec2::new(180.0 * (1.0 + rise), 180.0)),
    ] {
        let [across, up] = edges_deg;
        let keys = format!(
            "picture = {{ kind = '{kind}', left-deg = {across}, right-deg = {across}, down-deg = {up}, up-deg = {up}{turn} }}"
        );
        let image = draw_with(&keys, |_| (), Showing::Frame(&marker_towards(direction(120.0, 20.0)))).unwrap();
        keep(kind, || image.clone());
        assert!(middle_of_red(&image).distance(expected) < 1.0, "{kind}: {}", middle_of_red(&image));
    }
}

const FLAT: &str = "picture = { left-deg = 45, right-deg = 45, down-deg = 45, up-deg = 45 }";

#[test]
fn a_mesh_moves_the_picture_and_maps_weigh_it_at_the_projector_s_pixel() {
    let files = |folder: &std::path::Path| {
        let top_right = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";
        std::fs::write(folder.join("warp.obj"), top_right).unwrap();
        let pixels = (0..8).map(|column| if column < 6 { [255; 4] } else { [128; 4] }).collect();
        Image { width: 8, height: 1, pixels }.save_png(&folder.join("alpha.png")).unwrap();
        Image::filled(1, 1, [51, 0, 0, 255]).save_png(&folder.join("beta.png")).unwrap();
    };
    let marker = marker_towards(DVec3::new(0.5, 0.2, -1.0));
    let moved = draw_with(&format!("{FLAT}\nmesh = 'warp.obj'"), files, Showing::Frame(&marker)).unwrap();
    assert!(middle_of_red(&moved).distance(Vec2::new(315.0, 72.0)) < 0.7, "{}", middle_of_red(&moved));

    let keys = format!("{FLAT}\nmesh = 'warp.obj'\nalpha-map = 'alpha.png'\nalpha-gamma = 2\nbeta-map = 'beta.png'");
    let image = draw_with(&keys, files, Showing::Pattern(&Pattern::Grey { level: 0.5 })).unwrap();
    let light = |x, y| Vec2::from_array([0, 1].map(|channel| (f32::from(image.pixel(x, y)[channel]) / 255.0).powi(2)));
    assert!(light(200, 90).abs_diff_eq(Vec2::new(0.5 * 0.8 + 0.2, 0.5), 0.01));
    assert!(light(340, 90).abs_diff_eq(Vec2::new(0.126 * 0.8 + 0.2, 0.126), 0.01));
    assert_eq!(light(90, 270), Vec2::ZERO);
    assert!(
        draw_with(&keys, |_| (), Showing::Pattern(&Pattern::Grid)).unwrap_err().contains("warp.obj: cannot be read")
    );
}
