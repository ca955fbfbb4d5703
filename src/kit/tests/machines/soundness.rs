use glam::{Vec2, Vec3, Vec3Swizzles};
use stage::Machine;
use stage::model::{Cover, Movement};

use crate::{BUILT, bounds, first_hit, model, triangles};

#[test]
fn every_machine_is_a_sound_mesh_within_its_budget() {
    for (name, (machine, model)) in BUILT.iter() {
        assert_eq!(machine.check(), Ok(()));
        for level in model.parts.iter().flat_map(|part| &part.levels) {
            assert!(level.indices.iter().all(|&index| (index as usize) < level.vertices.len()), "{name}");
            for vertex in &level.vertices {
                let is_sound = vertex.position.is_finite() && vertex.uv.is_finite() && vertex.normal.is_normalized();
                assert!(is_sound, "{name}: {vertex:?}");
            }
        }
        let finest = model.parts.iter().flat_map(triangles).count();
        let coarsest: usize = model.parts.iter().map(|part| part.levels.last().unwrap().indices.len() / 3).sum();
        println!("{name}: {finest} and {coarsest} triangles, {} parts", model.parts.len());
        // A plank is one box.
        let least = if name == "plank" { 12 } else { 50 };
        assert!((least..32_000).contains(&finest) && model.parts.len() < 14, "{name}");
        assert!(finest < 10_000 || coarsest < finest * 2 / 3, "{name}");
    }
}

#[test]
fn each_face_of_a_solid_lies_on_the_mesh() {
    let mut seen = 0;
    for (name, (machine, model)) in BUILT.iter().filter(|(name, _)| !name.starts_with("struck")) {
        let body =
            || model.parts.iter().filter(|it| it.movement == Movement::Fixed && it.material.cover == Cover::Opaque);
        let solids = machine.solids();
        for (at, solid) in solids.iter().enumerate() {
            let (half, middle) = (solid.size / 2.0, solid.position + Vec3::Y * solid.size.y / 2.0);
            let ends = [(at == 0).then_some(Vec3::NEG_Z), (at + 1 == solids.len()).then_some(Vec3::Z)];
            for outwards in [Vec3::X, Vec3::NEG_X, Vec3::Y].into_iter().chain(ends.into_iter().flatten()) {
                let (across, up) = (outwards.abs().zxy(), outwards.abs().yzx());
                let spots = (0..121).map(|step| across * (step % 11 - 5) as f32 + up * (step / 11 - 5) as f32);
                let starts = spots.map(|spot| middle + (spot * 0.18 + outwards) * half + outwards * 0.15);
                let gaps: Vec<f32> = starts.filter_map(|from| first_hit(body(), from, -outwards)).collect();
                assert!(gaps.iter().any(|gap| *gap < 0.3), "{name}, solid {at}, towards {outwards}");
            }
            seen += 1;
        }
        let area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length();
        let is_covered = |corners: &[Vec3; 3]| {
            solids.iter().any(|solid| solid.widened(0.1).covers(corners.iter().sum::<Vec3>() / 3.0))
        };
        let faces = || body().flat_map(triangles);
        let share =
            faces().filter(is_covered).map(|it| area(&it)).sum::<f32>() / faces().map(|it| area(&it)).sum::<f32>();
        assert!(solids.is_empty() || share > 0.9, "{name}: {share}");
    }
    assert_eq!(seen, 9);
}

#[test]
fn a_stretcher_is_as_long_and_as_high_as_its_bearers_expect() {
    let (low, high) = bounds(&model("stretcher").parts);
    assert!(low.y.abs() < 0.005 && (high.z - 1.1).abs() < 0.005 && (low.z + 1.1).abs() < 0.005);
    let canvas = 1.0 - first_hit(&model("stretcher").parts, Vec3::new(0.15, 1.0, 0.1), Vec3::NEG_Y).unwrap();
    assert!((canvas - 0.15).abs() < 0.015, "{canvas}");
}

#[test]
fn small_things_rest_on_their_origin_and_have_the_sizes_that_authors_are_given() {
    let size_of = |name: &str| {
        let (low, high) = bounds(&model(name).parts);
        assert!(low.y.abs() < 0.012 && low.xz().cmplt(Vec2::ZERO).all() && high.xz().cmpgt(Vec2::ZERO).all(), "{name}");
        high - low
    };
    for name in ["lantern", "oiler", "first-aid", "purse", "basket", "rope", "bucket", "papers"] {
        assert!((0.15..0.7).contains(&size_of(name).max_element()), "{name}");
    }
    assert!((size_of("plank").x - 2.4).abs() < 0.01);
    assert!(size_of("token").xy().abs_diff_eq(Vec2::new(0.09, 0.14), 0.005));
}

#[test]
fn a_fault_names_its_key_and_what_is_allowed() {
    let faults = [
        ("van = { dirt = 1.5 }", "`dirt` must be from 0 to 1, not 1.5"),
        ("truck = { damage = nan }", "`damage` must be from 0 to 1, not NaN"),
        ("lamp = { label = \"two\\nlines\" }", "`label` must be one line of at most 24 characters"),
        ("gauge = { scale = [5, 5] }", "`scale` must give the lower number first"),
        ("gauge = { green = [90, 120] }", "`green` must be from 0 to 100, not 120"),
        ("gauge = { divisions = 0 }", "`divisions` must be from 1 to 12, not 0"),
        ("cable = { through = [[0, 0, 0]] }", "2 to 64 points, not 1"),
        ("cable = { through = [[0, 0, 0], [0, 0, 0]] }", "at least 0.02 m"),
        ("barrier = { length = 20 }", "`length` must be from 1 to 12, not 20"),
        ("helicopter = { damage = 1 }", "unknown field `damage`"),
    ];
    for (text, expected) in faults {
        let fault = toml::from_str::<Machine>(text).map_err(|it| it.to_string()).and_then(|it| it.check()).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
}
