//! Real people in pictures: baked ones, a user's own, and the stand-ins when there is no art.

#[path = "../src/render/tests/pictures/doll.rs"]
#[allow(dead_code, reason = "the renderer's tests use the rest")]
mod doll;

use doll::Doll;

use crate::support::{Finished, Sandbox, finish, repository};

const VENUE: &str =
    "name = \"small\"\n[[view]]\nname = \"front\"\nwidth = 640\nheight = 480\nhorizontal-fov-deg = 80\n";

/// A copy of the generator lesson whose one character has this look.
fn lesson_with(look: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(repository("scenarios/generator")).unwrap().flatten().filter(|it| it.path().is_file())
    {
        sandbox.write(&format!("mine/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    sandbox.write("mine/looks.toml", format!("[look.tutor]\n{look}\n"));
    sandbox.write("small.toml", VENUE);
    sandbox
}

/// The cache is a file, so nothing can be fetched or baked.
fn without_art(sandbox: &Sandbox, arguments: &str, input: &str) -> Finished {
    finish(sandbox.command(arguments).env("CYCLORAMA_CACHE", sandbox.path("small.toml")), input)
}

fn pixels(sandbox: &Sandbox, name: &str) -> Vec<[u8; 4]> {
    let file = std::io::BufReader::new(std::fs::File::open(sandbox.path(name)).unwrap());
    let mut png = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

fn blue_pixels(sandbox: &Sandbox, name: &str) -> usize {
    pixels(sandbox, name).iter().filter(|[r, g, b, _]| b / 2 > r.max(g).saturating_add(10)).count()
}

#[test]
fn a_user_s_own_character_is_checked_drawn_and_kept_in_the_recording() {
    let sandbox = lesson_with("model = \"people/doll.glb\"");
    sandbox.run("check mine", "").assert_fails(1, &["mine/looks.toml:2:", "`people/doll.glb` cannot be read"]);
    let doll = Doll::new(100.0, 0.0, |joint| joint.name().replace("pelvis", "Waist")).glb();
    sandbox.write("mine/people/doll.glb", &doll);
    let lacks_a_bone = ["mine/looks.toml:2:", "has no bones for `pelvis`", "`Waist`"];
    sandbox.run("check mine", "").assert_fails(1, &lacks_a_bone);
    sandbox.run("run mine", "").assert_fails(1, &lacks_a_bone);
    sandbox.write("mine/looks.toml", "[look.tutor]\nmodel = \"../doll.glb\"\n");
    sandbox.run("check mine", "").assert_fails(1, &["outside the scenario's folder"]);

    sandbox.write("mine/looks.toml", "[look.tutor]\nmodel = \"people/doll.glb\"\nbones = { pelvis = \"Waist\" }\n");
    sandbox.succeed("check mine", "");
    without_art(&sandbox, "play mine - --venue small.toml --record run.mcap", "snapshot view.png").success();
    assert!(blue_pixels(&sandbox, "view.png") > 100);
    let recording = recording::Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert!(recording.scenario_files().iter().any(|file| file.name == "people/doll.glb" && *file.bytes == *doll));
}

#[test]
fn a_user_s_prop_is_checked_drawn_in_the_way_and_kept_whole_in_the_recording() {
    let sandbox = lesson_with("");
    let main = std::fs::read_to_string(sandbox.path("mine/scenario.toml")).unwrap();
    let prop = "\n[model.sign]\nfile = \"props/sign.gltf\"\n[thing.sign]\nname = \"the sign\"\nparked = true\nmodel = \"sign\"\nat = [1, -2]\n";
    sandbox.write("mine/scenario.toml", format!("{main}{prop}"));
    let line = format!("mine/scenario.toml:{}:", main.lines().count() + 3);
    let sign = |uri: &str| {
        serde_json::json!({
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1], "metallicFactor": 0}}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [-1, 0, 0], "max": [1, 2, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36, "uri": uri}],
        })
        .to_string()
    };
    sandbox.write("mine/props/sign.gltf", sign("../../sign.bin"));
    sandbox.run("check mine", "").assert_fails(1, &[&line, "`../../sign.bin`, which is outside the scenario's folder"]);
    sandbox.write("mine/props/sign.gltf", sign("../data/a%20sign.bin"));
    sandbox.run("check mine", "").assert_fails(1, &[&line, "needs `../data/a sign.bin`, which cannot be read"]);
    let corners = [-1.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0];
    sandbox.write("mine/data/a sign.bin", corners.map(f32::to_le_bytes).as_flattened());
    sandbox.succeed("check mine", "");

    without_art(&sandbox, "play mine - --venue small.toml --record run.mcap", "snapshot view.png").success();
    assert!(blue_pixels(&sandbox, "view.png") > 5000);
    let recording = recording::Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert!(recording.stage().blocks.iter().any(|block| block.covers([1.0, 0.0, -2.0].into())));
    let stored = recording.scenario_files().iter().find(|file| file.name == "props/sign.gltf").unwrap();
    assert!(String::from_utf8_lossy(&stored.bytes).contains("base64"));
}

#[test]
fn without_art_a_picture_has_stand_ins_and_a_notice_but_sheets_fail() {
    let sandbox = lesson_with("top = \"#0000ff\"");
    assert!(!without_art(&sandbox, "play mine - --venue small.toml", "wait 1").stderr.contains("stand in"));
    let played = without_art(&sandbox, "play mine - --venue small.toml", "snapshot one.png\nsnapshot two.png");
    assert_eq!(played.stderr.matches("Plain figures stand in for people").count(), 1, "{}", played.stderr);
    played.success();
    assert!(blue_pixels(&sandbox, "two.png") > 100);
    without_art(&sandbox, "sheets mine --out sheets", "").assert_fails(1, &["small.toml"]);
}

#[test]
fn sheets_show_a_baked_person_in_their_own_clothes() {
    let sandbox = lesson_with("clothes = \"sweater\"\ntop = \"#0000ff\"");
    let printed = sandbox.succeed("sheets mine --out new/sheets --only cast,tending --scale 0.25", "");
    assert_eq!(printed, "new/sheets/cast.png\nnew/sheets/tending.png\n");
    let is_skin = |&&[r, g, b, _]: &&[u8; 4]| r > g.saturating_add(25) && g > b;
    for sheet in printed.lines() {
        assert!(
            blue_pixels(&sandbox, sheet) > 200 && pixels(&sandbox, sheet).iter().filter(is_skin).count() > 100,
            "{sheet}"
        );
    }
    sandbox.run("sheets mine --out small.toml", "").assert_fails(1, &["cannot make the folder small.toml"]);
}
