use glam::{Quat, Vec3};
use stage::model::{ModelPart, Movement};

use crate::{bounds, model};

/// Where a setting puts each of a part's vertices.
fn set_to(part: &ModelPart, setting: f32) -> Vec<Vec3> {
    let moved = |point: Vec3| match part.movement {
        Movement::Hinge { centre, axis, angle_deg } => {
            centre + Quat::from_axis_angle(axis, (angle_deg * setting).to_radians()) * (point - centre)
        }
        Movement::Slide { by } => point + by * setting,
        _ => point,
    };
    part.levels[0].vertices.iter().map(|vertex| moved(vertex.position)).collect()
}

#[test]
fn every_control_moves_far_enough_to_be_seen() {
    for name in "toggle knob button valve pump dipstick cap filter louvres breaker earth-rod gauge".split(' ') {
        let mut travel = model(name).parts.iter().flat_map(|part| set_to(part, 0.0).into_iter().zip(set_to(part, 1.0)));
        assert!(travel.any(|(off, on)| off.distance(on) > 0.025), "{name}");
    }
    for name in ["lamp", "floodlight"] {
        assert!(
            model(name).parts.iter().any(|it| it.movement == Movement::Lamp && it.material.glow.max_element() > 1.0)
        );
    }
}

#[test]
fn a_needle_points_at_the_green_band_only_when_the_reading_is_in_it() {
    let parts = &model("gauge").parts;
    let needle = parts.iter().find(|part| part.movement != Movement::Fixed).unwrap();
    let (face, texture) = (&parts[0].levels[0], parts[0].material.colour_map.as_ref().unwrap());
    let faces = face.indices.chunks_exact(3).map(|it| [0, 1, 2].map(|corner| face.vertices[it[corner] as usize]));
    let mut corners: Vec<_> = faces.filter(|it| it.iter().all(|vertex| vertex.normal.z < -0.99)).flatten().collect();
    corners.sort_by(|a, b| a.position.element_sum().total_cmp(&b.position.element_sum()));
    let (low, high) = (corners[0], corners[corners.len() - 1]);
    let is_green_at = |reading: f32| {
        let tip = set_to(needle, reading / 300.0).into_iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap();
        let share = ((tip * 0.91 - low.position) / (high.position - low.position)).truncate();
        let texel = ((low.uv + (high.uv - low.uv) * share) * texture.width as f32).as_uvec2();
        let [red, green, ..] = texture.pixels[(texel.y * texture.width + texel.x) as usize];
        green / 2 > red
    };
    assert_eq!([75.0, 185.0, 215.0, 235.0, 265.0].map(is_green_at), [false, false, true, true, false]);
}

#[test]
fn an_earth_strap_goes_from_the_ground_to_its_rod() {
    let moving = || model("earth-rod").parts.iter().filter(|part| part.movement != Movement::Fixed);
    assert!(bounds(moving()).0.y.abs() < 0.03);
    assert!(moving().flat_map(|part| set_to(part, 1.0)).any(|point| point.with_y(0.0).length() < 0.035));
}
