//! Other people's characters, and broken ones.

use body::{Joint, Rig};
use cyclorama_render::Character;
use serde_json::json;
use stage::PersonLook;

use crate::doll::{Doll, HEIGHT};

pub fn own_model() -> PersonLook {
    PersonLook { model: Some("own.glb".into()), height: HEIGHT, ..PersonLook::default() }
}

fn fault(doll: &Doll, look: &PersonLook) -> String {
    Character::load(&doll.glb(), look).unwrap_err().to_string()
}

fn assert_plain(character: &Character) {
    for (joint, plain) in Joint::ALL.into_iter().zip(Rig::plain(HEIGHT, 45.0).rest) {
        assert!(character.rig().at(joint).distance(plain) < 1e-3, "{joint:?} is at {}", character.rig().at(joint));
    }
}

#[test]
fn a_model_in_centimetres_that_faces_sideways_gets_its_height_and_faces_forward() {
    let doll = Doll::new(100.0, 70.0, |joint| format!("rig:B{}", joint as usize));
    let bones = Joint::ALL.map(|joint| (joint.name().into(), format!("b{}", joint as usize))).into();
    let character = Character::load(&doll.glb(), &PersonLook { bones, ..own_model() }).unwrap();
    assert_plain(&character);
    assert_eq!((character.triangle_counts(), character.face_unit_count()), (vec![72, 12], 1));
}

#[test]
fn mixamo_names_need_no_map_and_missing_joints_are_put_in_their_usual_places() {
    let name = |joint: Joint| {
        let side = if joint.name().ends_with("_l") { "Left" } else { "Right" };
        match joint.name().split('_').next().unwrap() {
            "pelvis" => "mixamorig:Hips".into(),
            "head" => "mixamorig:Head".into(),
            "thigh" => format!("mixamorig:{side}UpLeg"),
            "calf" => format!("mixamorig:{side}Leg"),
            "upperarm" => format!("mixamorig:{side}Arm"),
            "lowerarm" => format!("mixamorig:{side}ForeArm"),
            part @ ("foot" | "hand") => format!("mixamorig:{side}{part}"),
            _ => format!("other{}", joint as usize),
        }
    };
    assert_plain(&Character::load(&Doll::new(1.0, 0.0, name).glb(), &own_model()).unwrap());
}

#[test]
fn eyes_without_bones_keep_their_height_wherever_the_head_turns() {
    let doll = Doll::new(1.0, 0.0, |joint| joint.name().replace("eye", "other"));
    let bones = [("head".into(), "neck_01".into())].into();
    let character = Character::load(&doll.glb(), &PersonLook { bones, ..own_model() }).unwrap();
    assert!((character.rig().at(Joint::EyeL).y - Rig::plain(HEIGHT, 45.0).at(Joint::EyeL).y).abs() < 1e-3);
}

#[test]
fn a_wrong_map_names_the_key_and_what_there_is_to_choose_from() {
    let pair = |ours: &str, theirs: &str| [(ours.into(), theirs.into())].into();
    for (look, expected) in [
        (PersonLook { bones: pair("pelvs", "pelvis"), ..own_model() }, ["`pelvs`", "`pelvis`"]),
        (PersonLook { bones: pair("head", "Skull"), ..own_model() }, ["no bone `Skull`", "`spine_01`"]),
        (PersonLook { morphs: pair("jawopn", "jawOpen"), ..own_model() }, ["`jawopn`", "`jawOpen`"]),
        (PersonLook { morphs: pair("jawOpen", "Aah"), ..own_model() }, ["no morph target `Aah`", "it has `jawOpen`"]),
    ] {
        let fault = fault(&Doll::plain(), &look);
        assert!(expected.iter().all(|words| fault.contains(words)), "{fault}");
    }
    let armless = Doll::new(1.0, 0.0, |joint| joint.name().replace("hand_l", "paw"));
    assert!(fault(&armless, &own_model()).contains("no bones for `hand_l`"));
}

#[test]
fn a_broken_file_says_what_is_wrong_with_it() {
    for (pointer, value, expected) in [
        ("/accessors/1/count", json!(9000), "past the end"),
        ("/accessors/1/componentType", json!(5122), "not supported"),
        ("/accessors/1/count", json!(3), "uses vertex"),
        ("/skins/0/joints", json!([0, 1]), "bound to bone 6 of only 2"),
        ("/nodes/6/children", json!([1]), "its own ancestor"),
        ("/nodes/1/translation", json!([0, 1e38, 0]), "upright"),
        ("/meshes/0/primitives/0/material", json!(99), "material"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9999), "an accessor that is missing"),
    ] {
        let mut doll = Doll::plain();
        *doll.json.pointer_mut(pointer).unwrap() = value;
        let fault = fault(&doll, &own_model());
        assert!(fault.contains(expected), "{pointer}: {fault}");
    }
    let mut doll = Doll::plain();
    doll.json["images"] = json!([{"bufferView": doll.view(b"\x89PNG, and no more"), "mimeType": "image/png"}]);
    doll.json["textures"] = json!([{"source": 0}]);
    doll.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    assert!(fault(&doll, &own_model()).contains("unusable image 0"));
    doll.json["buffers"] = json!([{"byteLength": 4, "uri": "doll.bin"}]);
    assert!(fault(&doll, &own_model()).contains("another file, `doll.bin`"));
    let whole = Doll::plain().glb();
    for length in (0..whole.len()).step_by(997) {
        assert!(Character::load(&whole[..length], &own_model()).is_err());
    }
}
