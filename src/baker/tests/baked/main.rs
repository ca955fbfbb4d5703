//! These bake from the real art, which the first run fetches into the user's cache.

mod person;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use cyclorama_baker::{bake, bake_all};
use downloads::Cache;
use glam::{Vec2, Vec3, vec2};
use stage::{Clothes, Feature, Hair, Headgear, PersonLook};

use self::person::{Person, seen};

static WARDROBE: LazyLock<Vec<(String, PersonLook, Person)>> = LazyLock::new(|| {
    let file: BTreeMap<String, BTreeMap<String, PersonLook>> = toml::from_str(include_str!("wardrobe.toml")).unwrap();
    let paths = bake_all(&Vec::from_iter(file["look"].values()), &cache()).unwrap();
    file["look"].clone().into_iter().zip(paths).map(|((name, look), path)| (name, look, Person::read(&path))).collect()
});

fn cache() -> Cache {
    Cache::from_environment().unwrap()
}

#[test]
fn the_wardrobe_has_every_cut_style_and_headgear() {
    let has = |wanted: &dyn Fn(&PersonLook) -> bool| WARDROBE.iter().any(|entry| wanted(&entry.1));
    assert!(Clothes::ALL.iter().all(|&clothes| has(&|look| look.clothes == Some(clothes))));
    assert!(Hair::ALL.iter().all(|&hair| has(&|look| look.hair == Some(hair))));
    assert!(Headgear::ALL.iter().all(|&headgear| has(&|look| look.headgear == headgear)));
}

#[test]
fn everyone_stands_on_the_ground_at_their_height_with_a_whole_rig() {
    for (name, look, person) in &*WARDROBE {
        assert_eq!(person.0.skins().next().unwrap().joints().count(), 55);
        assert_eq!(BTreeSet::from_iter(person.face_units()).len(), 52);
        let parts = person.level(0, &[]);
        let heights = |material: &str| {
            let corners =
                parts.iter().filter(|part| part.material == material).flat_map(|part| part.triangles.concat());
            corners.fold((f32::MAX, f32::MIN), |(low, high), corner| (low.min(corner.y), high.max(corner.y)))
        };
        assert!(heights("hard").0.abs() < 0.002, "{name} floats");
        let crown = heights(if look.headgear == Headgear::Scarf { "cloth" } else { "skin" }).1;
        assert!((crown / look.height - 1.0).abs() < 0.02, "{name} is {crown} m tall");
        let (eye, head) = (person.joint("eye_l"), person.joint("head"));
        assert!(eye.x > 0.0 && eye.z > head.z, "{name} does not face +Z");
    }
}

#[test]
fn each_level_of_detail_has_under_half_the_triangles_of_the_last() {
    for (name, _, person) in WARDROBE.iter().filter(|entry| (1.0..2.0).contains(&entry.1.height)) {
        let counts = [0, 1, 2].map(|level| person.level(level, &[]).iter().map(|it| it.triangles.len()).sum::<usize>());
        assert!(counts[0] < 36_000 && 2 * counts[1] < counts[0] && 2 * counts[2] < counts[1], "{name}: {counts:?}");
    }
}

#[test]
fn only_those_seen_close_up_pay_for_relief_on_skin_and_for_a_second_level_of_morphs() {
    for (name, look, person) in &*WARDROBE {
        let embossed = person.0.materials().filter(|material| material.normal_texture().is_some());
        let embossed: Vec<_> = embossed.filter_map(|material| material.name()).collect();
        assert_eq!(embossed, if look.close_up { &["skin", "cloth"][..] } else { &["cloth"] }, "{name}");
        let morphed = person.0.meshes().filter(|mesh| mesh.primitives().any(|it| it.morph_targets().len() > 0));
        assert_eq!(morphed.count(), 1 + usize::from(look.close_up), "{name}");
    }
}

#[test]
fn no_hair_hangs_before_an_eye() {
    for (name, _, person) in &*WARDROBE {
        // The second level has no lashes.
        let mut parts = person.level(1, &[]);
        parts.iter_mut().filter(|part| part.material == "hair").for_each(|part| part.material = "lock".into());
        for eye in ["eye_l", "eye_r"] {
            assert_ne!(seen(&parts, person.joint(eye).truncate(), 1.0), "lock", "{name}");
        }
    }
}

#[test]
fn no_skin_or_hole_shows_between_the_chest_and_the_knees() {
    for (name, _, person) in &*WARDROBE {
        let (parts, hip) = (person.level(0, &[]), person.joint("thigh_l"));
        let chest = hip.with_y(hip.y + 0.75 * (person.joint("upperarm_l").y - hip.y)) * Vec3::new(0.6, 1.0, 1.0);
        for (from, to) in [(chest, hip), (hip, person.joint("calf_l"))] {
            for (step, side) in (0..20).flat_map(|step| [(step, 1.0), (step, -1.0)]) {
                let at = from.lerp(to, step as f32 / 20.0).truncate() * vec2(side, 1.0);
                assert!(["cloth", "hard"].contains(&seen(&parts, at, side)), "{name}, at {at} from side {side}");
            }
        }
    }
}

#[test]
fn eyes_are_open_until_their_own_lid_blinks() {
    for (name, _, person) in &*WARDROBE {
        let eyes = ["eye_l", "eye_r"].map(|eye| person.joint(eye).truncate());
        let both = |units| eyes.map(|eye| seen(&person.level(0, units), eye, 1.0).to_owned());
        assert_eq!(both(&[]), ["eye", "eye"], "{name}");
        assert_eq!(both(&["eyeBlinkLeft"]), ["skin", "eye"], "{name}");
    }
}

#[test]
fn teeth_show_only_when_the_jaw_opens() {
    for (name, _, person) in WARDROBE.iter().filter(|entry| entry.1.age != Some(1.0)) {
        let eye = person.joint("eye_l");
        let down_the_face = |step: usize| Vec2::new(0.1 * eye.x, eye.y - eye.x * (1.5 + 0.02 * step as f32));
        let teeth = |units| {
            let parts = person.level(0, units);
            (0..140).filter(|&step| seen(&parts, down_the_face(step), 1.0) == "hard").count()
        };
        assert!(teeth(&[]) <= 1 && teeth(&["jawOpen"]) > 5, "{name}: {} and {}", teeth(&[]), teeth(&["jawOpen"]));
    }
}

#[test]
fn every_feature_can_be_changed_both_ways() {
    let with =
        |amount| PersonLook { face: Feature::ALL.iter().map(|&it| (it, amount)).collect(), ..Default::default() };
    let [less, more] = [-1.0, 1.0].map(|amount| Person::read(&bake(&with(amount), &cache()).unwrap()));
    assert!(more.joint("eye_l").x > less.joint("eye_l").x + 0.001);
}

#[test]
fn a_look_is_baked_once_and_a_variation_is_someone_else() {
    let (plain, varied) = (PersonLook::default(), PersonLook { variation: 1, ..PersonLook::default() });
    let paths = bake_all(&[&plain, &varied, &plain], &cache()).unwrap();
    assert_eq!(paths[0], paths[2]);
    assert_ne!(Person::read(&paths[0]).joint("eye_l"), Person::read(&paths[1]).joint("eye_l"));
    let written = || paths[0].metadata().unwrap().modified().unwrap();
    let first = written();
    assert_eq!(bake(&plain, &cache()).unwrap(), paths[0]);
    assert_eq!(written(), first);
}

#[test]
fn a_number_out_of_range_is_named_before_anything_is_fetched() {
    let folder = tempfile::tempdir().unwrap();
    let error = bake(&PersonLook { age: Some(f32::NAN), ..PersonLook::default() }, &Cache::new(folder.path(), ""));
    assert!(error.unwrap_err().to_string().contains("`age` must be from 1 to 100"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
