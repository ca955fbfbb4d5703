use std::io::{Cursor, Write};

use cyclorama_venue_import::Options;
use venue::PictureKind;

use crate::{Folder, assert_noted, assert_refused, assert_shows, pfm, png};

const THREE_D: &str = r#"<?xml version="1.0"?>
<MPCDI profile="3d" version="2.0"><display><buffer id="0">
  <region id="east" xResolution="800" yResolution="600" x="0" y="0" xsize="1" ysize="1"><frustum>
    <yaw>90</yaw><pitch>0</pitch><roll>0</roll>
    <leftAngle>-45</leftAngle><rightAngle>45</rightAngle><downAngle>0</downAngle><upAngle>45</upAngle>
  </frustum></region></buffer></display>
  <files><fileset region="east">
    <geometryWarpFile><path>Warp.pfm</path></geometryWarpFile>
    <alphaMap><path>alpha.png</path><gammaEmbedded>2</gammaEmbedded></alphaMap>
    <betaMap><path>beta.png</path></betaMap>
    <distortionMap><path>lens.pfm</path></distortionMap>
  </fileset></files></MPCDI>"#;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_gives_its_frustum_warp_and_maps_and_names_the_rest() {
    let warp = pfm([5, 5], |x, y| [0.5 + x / 2.0, y]);
    let (alpha, beta) = (png(&[65535, 32768]), png(&[655]));
    let files = [
        ("a/mpcdi.xml", THREE_D.as_bytes()),
        ("a/warp.pfm", &warp),
        ("a/alpha.png", &alpha),
        ("a/beta.png", &beta),
        ("a/lens.pfm", &warp),
    ];
    let folder = Folder::with(&[("room.mpcdi", &zip(&files))]);
    let imported = folder.import("room.mpcdi", &Options::default()).unwrap();
    let venue = &imported.venue;
    assert_eq!(
        venue.outputs().iter().map(|it| (&*it.name, it.width, it.height)).collect::<Vec<_>>(),
        [("east", 800, 600)]
    );
    assert_shows(venue, 0, [0.0, 1.0], [1.0, 0.0, 0.0]);
    assert_shows(venue, 0, [1.0, 0.0], [1.0, 1.0, 1.0]);
    let maps = venue.projectors[0].files.read(&venue.folder).unwrap();
    assert!(
        (maps.alpha_map.unwrap().pixels[1][0] - 0.25).abs() < 1e-4
            && (maps.beta_map.unwrap().pixels[0][2] - 0.01).abs() < 1e-4
    );
    assert_noted(&imported, &["`files.fileset.distortionMap`", "`a/lens.pfm`"]);
}

#[test]
fn roll_is_clockwise_and_pitch_is_up() {
    let bare = THREE_D
        .split("<files>")
        .next()
        .unwrap()
        .replace("<yaw>90", "<yaw>0")
        .replace("<pitch>0", "<pitch>90")
        .replace("<roll>0", "<roll>90");
    let folder = Folder::with(&[("mpcdi.xml", format!("{bare}</MPCDI>").as_bytes())]);
    let venue = folder.import("mpcdi.xml", &Options::default()).unwrap().venue;
    assert_shows(&venue, 0, [0.5, 1.0], [0.0, 1.0, 0.0]);
    assert_shows(&venue, 0, [0.5, 0.0], [1.0, 1.0, 0.0]);
}

#[test]
fn the_regions_of_a_2d_buffer_are_parts_of_one_picture() {
    let xml = r#"<mpcdi profile="2D"><display><buffer xResolution="2000" yResolution="1000">
        <region id="l" xResolution="1200" yResolution="500" x="0" y="0" xSize="0.6" ySize="0.5"/>
        <region id="r" xResolution="1200" yResolution="1000" x="0.4" y="0" xSize="0.6" ySize="1"/></buffer></display></mpcdi>"#;
    let folder = Folder::with(&[("mpcdi.xml", xml.as_bytes())]);
    let flat = folder.import("mpcdi.xml", &Options::default()).unwrap();
    assert_shows(&flat.venue, 0, [0.0, 0.0], [-1.0, 0.5, -1.0]);
    assert_shows(&flat.venue, 0, [1.0, 1.0], [0.2, 0.0, -1.0]);
    assert_shows(&flat.venue, 1, [0.0, 1.0], [-0.2, -0.5, -1.0]);
    assert_noted(&flat, &["a flat picture 90° wide", "not blended"]);
    let options = Options { picture: Some(PictureKind::Cylindrical), fov_deg: Some(180.0), ..Options::default() };
    let curved = folder.import_onto(crate::DESKTOP, "mpcdi.xml", "curved.toml", &options).unwrap();
    assert_shows(&curved.venue, 1, [1.0, 0.0], [1.0, std::f32::consts::FRAC_PI_4, 0.0]);
}

#[test]
fn what_cannot_be_used_is_refused_by_name() {
    assert_refused(THREE_D.replace("\"3d\"", "\"a3\""), "advanced 3D profile (a3)");
    assert_refused(THREE_D.replace("\"3d\"", "\"sl\""), "shader lamp");
    assert_refused(THREE_D, "Warp.pfm: there is no such file beside it");
    assert_refused(THREE_D.replace("-45", "45"), "signed, and usually negative");
    assert_refused(THREE_D.replace("<yaw>90", "<yaw>9,5"), "`display.buffer.region.frustum.yaw` must be a number");
    assert_refused(THREE_D.replace("</frustum>", ""), "given:6: this is not sound XML");
    assert_refused("<a>".repeat(100_000), "not sound XML");
    assert_refused(zip(&[("other.xml", b"<a/>")]), "mpcdi.xml: there is no such file in the zip");
    assert_refused(&zip(&[("mpcdi.xml", THREE_D.as_bytes())])[..200], "not a zip file");
}

#[test]
fn a_zip_that_unpacks_to_too_much_is_refused() {
    assert_refused(
        zip(&[("mpcdi.xml", THREE_D.as_bytes()), ("warp.pfm", &vec![0; 129 << 20])]),
        "larger than the limit of 128 MiB",
    );
}
