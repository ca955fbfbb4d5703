use cyclorama_venue_import::Options;
use serde_json::{Value, json};

use crate::{Folder, assert_noted, assert_refused, assert_shows, pfm, png, shown};

fn cluster(viewports: Value) -> Vec<u8> {
    let window = json!({"size": {"x": 800, "y": 400}, "stereo": "active", "msaa": 4, "viewports": viewports});
    let cluster = json!({"nodes": [{"address": "wall.example", "windows": [window]}], "users": [{"pos": {"x": 0, "y": 1, "z": 2}}]});
    cluster.to_string().into()
}

fn planar() -> Value {
    let fov = json!({"left": 45, "right": 0, "down": 45, "up": 45});
    json!({"type": "PlanarProjection", "fov": fov, "orientation": {"yaw": -90, "pitch": 0, "roll": 0}})
}

#[test]
fn the_viewports_of_one_window_span_it() {
    let point = |x: i32, y: i32, z: i32| json!({"x": x, "y": y, "z": z});
    let floor = json!({"type": "ProjectionPlane", "lowerleft": point(-1, 0, 2), "upperleft": point(-1, 0, 0), "upperright": point(1, 0, 0)});
    let half = json!({"x": 0.5, "y": 0.5});
    let viewports = json!([
        {"pos": {"x": 0, "y": 0.5}, "size": half, "projection": planar(), "blendmask": "mask.png", "overlay": "logo.png"},
        {"pos": {"x": 0.5, "y": 0}, "size": half, "projection": floor},
    ]);
    let folder = Folder::with(&[("a.json", &cluster(viewports)), ("mask.png", &png(&[9]))]);
    let imported = folder.import("a.json", &Options { size: Some([9, 9]), ..Options::default() }).unwrap();
    let venue = &imported.venue;
    assert_eq!(venue.spanning.as_ref().unwrap().rectangles, [[0, 0, 400, 200], [400, 200, 400, 200]]);
    assert_shows(venue, 0, [1.0, 0.5], [-1.0, 0.0, 0.0]);
    assert_shows(venue, 0, [0.0, 0.0], [-1.0, 1.0, 1.0]);
    assert_shows(venue, 1, [1.0, 0.0], [1.0, -1.0, -2.0]);
    assert_shows(venue, 1, [0.0, 1.0], [-1.0, -1.0, 0.0]);
    assert_eq!(venue.projectors[0].files.alpha_map.as_ref().unwrap().gamma, 2.2);
    let unused = ["`nodes.address`", "`nodes.windows.msaa`", "`nodes.windows.viewports.overlay`"];
    assert_noted(&imported, &[&unused[..], &["stereo (active)", "stretched", "--size has no effect"]].concat());
}

#[test]
fn a_fisheye_looks_up_with_ahead_at_its_bottom() {
    let folder = Folder::with(&[("a.json", &cluster(json!([{"projection": {"type": "FisheyeProjection"}}])))]);
    let venue = folder.import("a.json", &Options::default()).unwrap().venue;
    assert_shows(&venue, 0, [0.5, 0.5], [0.0, 1.0, 0.0]);
    assert_shows(&venue, 0, [0.5, 1.0], [0.0, 0.0, -1.0]);
    assert_shows(&venue, 0, [0.625, 0.5], [1.0, 1.0, 0.0]);
    assert_eq!(shown(&venue, 0, [0.1, 0.5]), None);
}

#[test]
fn a_pfm_is_read_one_way_for_a_texture_mapped_view_and_the_other_for_a_planar_one() {
    let warp = pfm([4, 3], |x, y| [x, 1.0 - y / 2.0]);
    let mut mapped = planar();
    mapped["type"] = "TextureMappedProjection".into();
    let viewports = json!([{"projection": mapped, "mesh": "w.pfm"}, {"projection": planar(), "mesh": "w.pfm"}]);
    let folder = Folder::with(&[("a.json", &cluster(viewports)), ("w.pfm", &warp)]);
    let venue = folder.import("a.json", &Options::default()).unwrap().venue;
    assert_shows(&venue, 0, [1.0, 1.0], [-1.0, 0.0, 0.0]);
    assert_shows(&venue, 1, [0.3333, 0.5], [-1.0, -1.0, 0.0]);
}

#[test]
fn what_cannot_be_used_is_refused_by_name() {
    assert_refused(
        cluster(json!([{"projection": {"type": "CubemapProjection"}}])),
        "CubemapProjection, which is not supported",
    );
    assert_refused(cluster(json!([{"projection": planar(), "mesh": "given"}])), "`.given` meshes are not supported");
    assert_refused(cluster(json!([{"projection": planar(), "blendmask": "given"}])), "not a PNG picture");
    assert_refused(
        cluster(json!([{"projection": {"type": "PlanarProjection"}}])),
        "viewports[0].projection` has no `fov`",
    );
    assert_refused(cluster(json!([{"projection": planar(), "size": {"x": 0, "y": 1}}])), "`width` must be from 16");
    assert_refused(cluster(vec![json!({"projection": planar()}); 17].into()), "more than 16 outputs");
    assert_refused(cluster(json!([])), "no viewports");
    assert_refused("{\n\"nodes\": [,]}", "given:2: this is not sound JSON");
    assert_refused("<Cluster/>", "older XML");
}
