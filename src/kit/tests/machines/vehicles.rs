use glam::{Vec3, vec3};
use stage::Gear;
use stage::model::{Cover, ModelPart, Movement};

use crate::{BUILT, bounds, first_hit, model};

const ON_WHEELS: [&str; 4] = ["utility-vehicle", "hatchback", "truck", "van"];

fn covered(name: &str, cover: Cover) -> impl Iterator<Item = &'static ModelPart> {
    model(name).parts.iter().filter(move |part| part.material.cover == cover)
}

#[test]
fn wheels_stand_on_the_ground_a_wheelbase_apart_and_the_front_ones_steer() {
    for name in ON_WHEELS {
        let Gear::Wheels { wheelbase, .. } = BUILT[name].0.gear() else { panic!("{name}") };
        let mut axles = Vec::new();
        for part in &model(name).parts {
            let Movement::Wheel { centre, radius, steers } = part.movement else { continue };
            let (low, high) = bounds([part]);
            assert!(low.y.abs() < 0.01 && (high.y - 2.0 * radius).abs() < 0.01, "{name}");
            assert!(centre.distance((low + high) / 2.0) < 0.02, "{name}");
            axles.push((steers, centre.z));
        }
        let [(true, left), (true, right), (false, rear)] = axles[..] else { panic!("{name}: {axles:?}") };
        assert!(left == right && (rear - left - wheelbase).abs() < 1e-4, "{name}");
    }
}

#[test]
fn a_passenger_sees_the_road_through_glass_from_under_a_roof() {
    for name in ON_WHEELS {
        let Gear::Wheels { seat, .. } = BUILT[name].0.gear() else { panic!("{name}") };
        for ahead in [vec3(0.0, 0.0, -1.0), vec3(-0.3, -0.1, -1.0), vec3(0.1, -0.15, -1.0), vec3(1.0, -0.1, -0.3)] {
            assert_eq!(first_hit(covered(name, Cover::Opaque), seat, ahead), None, "{name}, towards {ahead}");
            assert!(first_hit(covered(name, Cover::Clear), seat, ahead).is_some(), "{name}, towards {ahead}");
        }
        for closed in [Vec3::Y, Vec3::NEG_Y, vec3(0.0, -1.0, -1.0)] {
            assert!(first_hit(covered(name, Cover::Opaque), seat, closed).is_some(), "{name}, towards {closed}");
        }
    }
}

#[test]
fn a_crash_crushes_the_struck_corner_and_leaves_the_back() {
    for (struck, whole, x, y) in
        [("struck-left", "hatchback", -0.5, 0.6), ("struck-right", "utility-vehicle", 0.7, 0.9)]
    {
        let depth =
            |name: &str, x: f32, z: f32| first_hit(covered(name, Cover::Opaque), vec3(x, y, z), Vec3::Z * -z.signum());
        let crushed = |x: f32, z: f32| depth(struck, x, z).unwrap() - depth(whole, x, z).unwrap();
        assert!(crushed(x, -5.0) > 0.3 && crushed(x, -5.0) > crushed(-x, -5.0) + 0.15, "{struck}");
        assert!(crushed(x, 5.0).abs() < 1e-4, "{struck}");
    }
}

#[test]
fn rotors_have_their_real_spans_and_the_tail_s_is_canted() {
    let rotors = covered("helicopter", Cover::Opaque).filter_map(|part| {
        let Movement::Spin { centre, axis, .. } = part.movement else { return None };
        let reach = part.levels[0].vertices.iter().map(|it| (it.position - centre).reject_from(axis).length());
        Some((2.0 * reach.fold(0.0, f32::max), axis.y.asin().to_degrees()))
    });
    let [(main, _), (tail, cant_deg)] = rotors.collect::<Vec<_>>()[..] else { panic!("two rotors") };
    assert!((main - 16.4).abs() < 0.1 && (tail - 3.35).abs() < 0.05 && (cant_deg - 20.0).abs() < 0.5);
    assert_eq!(BUILT["helicopter"].0.gear(), Gear::Rotor);
}

#[test]
fn open_doors_leave_a_way_through_the_cabin() {
    assert_eq!(first_hit(&model("helicopter").parts, vec3(5.0, 1.15, 0.2), Vec3::NEG_X), None);
}
