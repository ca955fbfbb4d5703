//! `venue import` and `venue pan`, and the files of other programs in `../shared/data`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use display::{Pattern, Showing, photograph};
use protocol::{Colour, Snapshot, Viewpoint};
use render::{Frame, Image, Offscreen};
use stage::Stage;
use textfile::TextFile;
use venue::Venue;

use crate::support::{Finished, Sandbox, finish, repository};

fn gains(sandbox: &Sandbox, arguments: &str) -> Vec<f32> {
    serde_json::from_str(&sandbox.succeed(&format!("venue pan {arguments}"), "")).unwrap()
}

#[test]
fn pan_prints_a_gain_for_each_channel() {
    let sandbox = Sandbox::new();
    let expected = [0.0, 0.0, 0.3437, 0.0, 0.0, 0.0, 0.9391, 0.0, 0.0, 0.0, 0.0, 0.0];
    let found = gains(&sandbox, "theatre -75 0");
    assert!(found.len() == 12 && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{found:?}");
    sandbox.run("venue pan desktop 0 0", "").assert_fails(1, &["no loudspeakers"]);
    sandbox.run("venue pan theatre 0 -91", "").assert_fails(1, &["from -90 to 90"]);
    sandbox.run("venue pan theatre nan 0", "").assert_fails(1, &["azimuth"]);
}

#[test]
fn an_imported_layout_pans_to_its_own_channels() {
    let sandbox = Sandbox::new();
    sandbox.write("room.yaml", "speakers:\n- {channel: 3, names: M+030}\n- {channel: 0, names: M-030}\nscreen: none\n");
    let imported = sandbox.run("venue import room.yaml --out room.toml --base cave", "");
    assert!(imported.stderr.contains("room.yaml: note: not used: `screen`"), "{}", imported.stderr);
    assert_eq!(imported.success(), "room.toml: written; outputs: 3, loudspeakers: 2\n");
    assert_eq!(gains(&sandbox, "room.toml 30 0"), [0.0, 0.0, 0.0, 1.0]);
    sandbox.run("venue import room.yaml --out room.toml", "").assert_fails(1, &["room.toml: exists already"]);
}

#[test]
fn a_venue_finds_its_mesh_from_any_folder_and_is_refused_without_it() {
    let sandbox = Sandbox::new();
    sandbox.write("site/warp.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3\n");
    sandbox.succeed("venue import site/warp.obj --out site/room.toml --size 800x600 --azimuth -40 --picture flat", "");
    assert!(sandbox.read("site/room.toml").contains("azimuth-deg = -40"));
    sandbox.succeed("check site/room.toml", "");
    std::fs::remove_dir_all(sandbox.path("site/room-files")).unwrap();
    sandbox.run("check site/room.toml", "").assert_fails(1, &["1-projector.obj: cannot be read"]);
}

/// All but licences and notes of origin. There are none, and the test says so, if the data is not there.
fn shared_files(folders: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in folders.iter().map(|folder| repository("../shared/data").join(folder)) {
        match std::fs::read_dir(&folder) {
            Ok(entries) => files.extend(entries.map(|entry| entry.unwrap().path())),
            // Written past the test harness, which hides what a passing test prints.
            Err(_) => {
                _ = std::io::Write::write_all(
                    &mut std::io::stderr(),
                    format!("skipped: there is no {}\n", folder.display()).as_bytes(),
                )
            }
        }
    }
    files.retain(|path| path.is_file() && path.extension().is_some_and(|ending| ending != "md"));
    files.sort();
    files
}

fn import(sandbox: &Sandbox, file: &Path) -> Finished {
    finish(sandbox.command("venue import --out room.toml").arg(file), "")
}

fn name_of(file: &Path) -> &str {
    file.file_name().unwrap().to_str().unwrap()
}

const REFUSED: [(&str, &str); 5] = [
    ("2051_layouts.yaml", "table of reference layouts"),
    ("sgct.schema.json", "JSON Schema"),
    ("single_cylindrical.json", "CylindricalProjection"),
    ("spherical_mirror_4meshes.json", "SphericalMirrorProjection"),
    ("spout_output_cubemap.json", "CubemapProjection"),
];

/// Gives the venue, unless the file is one of those that must be refused.
fn import_or_refuse(sandbox: &Sandbox, file: &Path) -> Option<Venue> {
    let finished = import(sandbox, file);
    if let Some((name, feature)) = REFUSED.iter().find(|(name, _)| *name == name_of(file)) {
        finished.assert_fails(1, &[name, feature]);
        return None;
    }
    finished.success();
    let venue = Venue::parse(&TextFile::read(&sandbox.path("room.toml")).unwrap()).unwrap();
    Some(Venue { folder: sandbox.path(""), ..venue })
}

fn lit_share(image: &Image, columns: std::ops::Range<u32>, height: u32) -> f32 {
    let pixels = columns.clone().flat_map(|x| (0..height).map(move |y| image.pixel(x, y)));
    pixels.filter(|pixel| pixel[..3] != [0; 3]).count() as f32 / (columns.len() as u32 * height) as f32
}

#[test]
fn every_shared_calibration_imports_and_renders_or_is_refused_by_name() {
    let offscreen = std::cell::LazyCell::new(|| Offscreen::new().unwrap());
    let stage = Stage {
        ground: Colour([120, 100, 70]),
        sky: Some(Colour([120, 160, 220])),
        sun: glam::Vec3::ONE.normalize(),
        ..Stage::default()
    };
    let viewpoint = Viewpoint { position: glam::Vec3::Y * 1.65, ..Viewpoint::default() };
    let frame = Frame {
        stage: Arc::new(stage),
        snapshot: Arc::new(Snapshot { viewpoint, ..Snapshot::default() }),
        ..Frame::default()
    };
    for file in shared_files(&["sgct", "sgct/mesh", "mpcdi"]) {
        let sandbox = Sandbox::new();
        let Some(mut venue) = import_or_refuse(&sandbox, &file) else { continue };
        if let Some(folder) = std::env::var_os("CYCLORAMA_PICTURES") {
            let grid = photograph(&offscreen, &venue, Showing::Pattern(&Pattern::Grid)).unwrap();
            grid.save_png(&Path::new(&folder).join(format!("imported-{}.png", name_of(&file)))).unwrap();
        }
        for output in venue.projectors.iter_mut().map(|projector| &mut projector.output) {
            (output.width, output.height) = (output.width / 10, output.height / 10);
        }
        let (image, mut left) = (photograph(&offscreen, &venue, Showing::Frame(&frame)).unwrap(), 0);
        for projector in &venue.projectors {
            let is_planar = venue::Warp::new(&venue, venue.levels(), projector, None).rectangle.is_some();
            let least = if is_planar && projector.files.mesh.is_none() { 0.99 } else { 0.05 };
            let lit = lit_share(&image, left..left + projector.output.width, projector.output.height);
            assert!(lit > least, "{}: {lit} of {} is lit", name_of(&file), projector.output.name);
            left += projector.output.width;
        }
        assert!(left > 0 && image.pixels.iter().any(|pixel| *pixel != image.pixels[0]), "{}", name_of(&file));
    }
}

#[test]
fn every_shared_layout_imports_and_pans() {
    for file in shared_files(&["ear-layouts", "iem-layouts"]) {
        let sandbox = Sandbox::new();
        let Some(venue) = import_or_refuse(&sandbox, &file) else { continue };
        let last = venue.sound.layout.loudspeakers().iter().rfind(|loudspeaker| !loudspeaker.subwoofer).unwrap();
        let gains = gains(&sandbox, &format!("room.toml {} {}", last.azimuth_deg, last.elevation_deg));
        assert!((gains[last.channel.unwrap()] - 1.0).abs() < 0.01, "{}: {gains:?}", name_of(&file));
    }
}
