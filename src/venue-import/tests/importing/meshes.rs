use cyclorama_venue_import::{Options, PfmRows, PfmV, PfmValues};
use venue::PictureKind;

use crate::{Folder, assert_noted, assert_refused, assert_shows, pfm, shown};

fn square() -> Options {
    Options { size: Some([100, 100]), picture: Some(PictureKind::Flat), fov_deg: Some(90.0), ..Options::default() }
}

/// Each shows the picture's top right quarter.
#[test]
fn a_pfm_is_read_in_each_convention() {
    let (bottom_first, offset, down) = (Some(PfmRows::BottomFirst), Some(PfmValues::Offset), Some(PfmV::Down));
    let mut big_endian = pfm([3, 3], |x, y| [0.5 + x / 2.0, 1.0 - y / 2.0]);
    big_endian[12..].chunks_mut(4).for_each(<[u8]>::reverse);
    big_endian.splice(..12, *b"PF\r\n3 3\r\n1\r\n");
    for (bytes, options) in [
        (pfm([3, 3], |x, y| [0.5 + x / 2.0, 1.0 - y / 2.0]), square()),
        (big_endian, square()),
        (pfm([3, 3], |x, y| [0.5 + x / 2.0, y / 2.0]), Options { pfm_v: down, ..square() }),
        (pfm([3, 3], |x, y| [0.5 + x / 2.0, 0.5 + y / 2.0]), Options { pfm_rows: bottom_first, ..square() }),
        (pfm([3, 3], |x, y| [0.5 - x / 2.0, y / 2.0]), Options { pfm_values: offset, ..square() }),
        (pfm([3, 3], |x, y| [0.5 - x / 2.0, -y / 2.0]), Options { pfm_values: offset, pfm_v: down, ..square() }),
    ] {
        let folder = Folder::with(&[("warp", &bytes)]);
        let imported = folder.import("warp", &options).unwrap();
        assert_shows(&imported.venue, 0, [0.0, 1.0], [0.0, 0.0, -1.0]);
        assert_shows(&imported.venue, 0, [1.0, 0.0], [1.0, 1.0, -1.0]);
        assert_eq!(imported.notes, [""; 0]);
    }
}

#[test]
fn a_large_pfm_is_thinned_with_its_holes_kept_and_a_mirrored_one_is_remarked_on() {
    let folder = Folder::with(&[("warp", &pfm([640, 360], |x, y| [if x < 0.25 { f32::NAN } else { x }, y]))]);
    let imported = folder.import("warp", &square()).unwrap();
    assert_shows(&imported.venue, 0, [0.75, 0.0], [0.5, -1.0, -1.0]);
    assert_eq!(shown(&imported.venue, 0, [0.2, 0.5]), None);
    assert_noted(&imported, &["640×360 nodes is thinned to 201×201", "mirrors its picture"]);
}

const BOURKE: &str =
    "2\n3 2\n-2 -1 0.5 0.25 0.5\n0 -1 0.75 0.5 1\n2 -1 0 0 -1\n-2 1 0.25 0.5 1\n0 1 0.5 0.5 1\n2 1 0 0 -1\n";

#[test]
fn a_bourke_mesh_warps_a_fisheye_and_leaves_out_negative_nodes() {
    let folder = Folder::with(&[("a.data", BOURKE.as_bytes())]);
    let venue = folder.import("a.data", &Options::default()).unwrap().venue;
    assert_eq!((venue.outputs()[0].width, venue.outputs()[0].height), (2160, 1080));
    assert_shows(&venue, 0, [0.0, 1.0], [0.0, 1.0, -1.0]);
    assert_shows(&venue, 0, [0.5, 0.0], [0.0, 1.0, 0.0]);
    assert_eq!(shown(&venue, 0, [0.75, 0.5]), None);
    assert_eq!(venue.projectors[0].files.read(&venue.folder).unwrap().mesh.unwrap().nodes[0].intensity, 0.5);
}

pub const OBJ: &str = "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nvt 0 0\nvt 0.5 0\nvt 0.5 0.5\nf 1/1 2/2 3/3\n";

#[test]
fn an_obj_mesh_is_turned_to_its_azimuth() {
    let folder = Folder::with(&[("a.obj", OBJ.as_bytes())]);
    let imported = folder.import("a.obj", &Options { azimuth_deg: Some(90.0), ..square() }).unwrap();
    assert_shows(&imported.venue, 0, [1.0, 0.0], [-1.0, 0.0, 0.0]);
    assert_noted(&imported, &["`mtllib`"]);
}

#[test]
fn faults_are_named() {
    assert_refused(pfm([3, 3], |x, y| [x / 100.0, y / 100.0]), "may be offsets");
    assert_refused(pfm([3, 3], |x, y| [x * 1920.0, y * 1080.0]), "not pixels or metres");
    assert_refused(&pfm([3, 3], |x, y| [x, y])[..50], "has 38 bytes of values, but 3×3 nodes take 108");
    assert_refused("PF\n4000000000 4000000000\n-1\n", "from 2 to 16384");
    assert_refused("PF\n2 2", "no width, height and scale");
    assert_refused("Pf\n2 2\n-1\n", "three values");
    assert_refused(BOURKE.replacen('2', "1", 1), "polar");
    assert_refused(BOURKE.replace("3 2\n", "4000000000 4000000000\n"), "has 6 nodes");
    assert_refused(BOURKE.replace("0.75", "0,75"), "given:4: expected x, y, u, v and intensity");
    assert_refused(OBJ.replace("3/3", "4/3"), "not a sound OBJ mesh");
    assert_refused("", "this is empty");
    assert_refused("Dear installer,", "this is not MPCDI, SGCT JSON");
    assert_refused(crate::png(&[1]), "not a text file");
}
