//! A user's props and scenes. No device is needed.

use std::path::{Path, PathBuf};

use base64::Engine;
use cyclorama_render::{Character, load_prop, self_contained, solids_of};
use glam::{Quat, Vec2, Vec3, vec3};
use serde_json::{Value, json};
use stage::model::{Cover, Level, Model};
use stage::{Block, PersonLook};

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// Its one mesh is a cube of one metre that stands on the ground, without normals.
fn scene(nodes: Value) -> Value {
    let corner = |i: u32| vec3((i & 1) as f32 - 0.5, (i >> 1 & 1) as f32, (i >> 2) as f32 - 0.5);
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let corners = faces.map(|[a, b, c, d]| [a, b, c, a, c, d].map(corner));
    json!({
        "asset": {"version": "2.0"},
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 36, "min": [0, 0, 0], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 432}],
        "buffers": [{"byteLength": 432, "uri": data_uri(bytemuck::cast_slice(&corners))}],
    })
}

fn cuboid(at: [f32; 3], size: [f32; 3]) -> Value {
    json!({"mesh": 0, "translation": at, "scale": size})
}

fn load(file: &Value) -> Model {
    load_prop(file.to_string().as_bytes()).unwrap()
}

fn solids(nodes: Value) -> Vec<Block> {
    solids_of(scene(nodes).to_string().as_bytes()).unwrap()
}

fn assert_lit_as_wound(level: &Level) {
    for triangle in level.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| level.vertices[index as usize]);
        assert!((b.position - a.position).cross(c.position - a.position).normalize().dot(a.normal) > 0.999);
    }
}

#[test]
fn a_mirrored_child_is_placed_by_its_parent_and_has_flat_faces_that_look_outwards() {
    let parent = json!({"translation": [10, 0, 0], "children": [1]});
    let model = load(&scene(json!([parent, cuboid([0.0, 0.0, 5.0], [-2.0, 1.0, 1.0])])));
    let level = &model.parts[0].levels[0];
    assert_lit_as_wound(level);
    for vertex in &level.vertices {
        let offset = vertex.position - vec3(10.0, 0.5, 5.0);
        assert!(offset.abs() == vec3(1.0, 0.5, 0.5) && offset.dot(vertex.normal) >= 0.5, "{vertex:?}");
    }
}

#[test]
fn named_levels_share_a_part_and_an_unnamed_mesh_is_in_each() {
    let named = |name: &str| json!({"mesh": 0, "name": name});
    let model = load(&scene(json!([named("Well_LOD0"), named("rope-lod0"), named("Well_LOD1"), named("base")])));
    let [near, far] = &model.parts[0].levels[..] else { panic!("{model:?}") };
    assert_eq!((model.parts.len(), near.indices.len(), far.indices.len()), (1, 3 * 36, 2 * 36));
    assert!(near.range < 100.0 && far.range > 10_000.0);
}

#[test]
fn a_material_keeps_its_maps_glow_and_cover() {
    let image = |pixel: [u8; 4]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&pixel).unwrap();
        json!({"uri": data_uri(&bytes)})
    };
    let mut file = scene(json!([{"mesh": 0}]));
    file["images"] = json!([image([55, 100, 51, 255]), image([148, 108, 250, 255])]);
    file["textures"] = json!([{"source": 0}, {"source": 1}]);
    file["extensionsRequired"] = json!(["KHR_texture_transform"]);
    let moved = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.25, 0.5]}}});
    file["materials"][0] = json!({
        "pbrMetallicRoughness": {"baseColorTexture": moved, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 1, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5},
        "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
        "doubleSided": true,
    });
    let part = load(&file).parts.remove(0);
    assert_eq!(part.material.relief_map.as_ref().unwrap().pixels, [[168, 88, 100, 155]]);
    assert_eq!((part.material.metalness, part.material.glow), (0.2, vec3(4.0, 2.0, 0.0)));
    assert_eq!((part.levels[0].vertices[0].uv, part.levels[0].indices.len()), (Vec2::new(0.25, 0.5), 72));
    assert_lit_as_wound(&part.levels[0]);
    for (mode, opacity, cover) in
        [("MASK", 1.0, Cover::Cutout), ("BLEND", 1.0, Cover::Cutout), ("BLEND", 0.3, Cover::Clear)]
    {
        file["materials"][0]["alphaMode"] = mode.into();
        file["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 1, opacity]);
        let material = load(&file).parts.remove(0).material;
        assert_eq!((material.cover, material.opacity, material.thin), (cover, opacity, true));
    }
}

#[test]
fn a_small_thing_is_one_block_that_is_turned_as_it_is() {
    let mut cart = cuboid([3.0, 0.0, -4.0], [1.5, 1.2, 4.0]);
    cart["rotation"] = json!(Quat::from_rotation_y(0.5));
    let [block] = solids(json!([cart]))[..] else { panic!() };
    for corner in Block::new(vec3(3.0, 0.0, -4.0), vec3(1.5, 1.2, 4.0), 0.5_f32.to_degrees()).corners() {
        assert!(block.corners().iter().any(|found| found.distance(corner) < 0.1), "{block:?}");
    }
    assert_eq!(block.size.y, 1.2);
}

#[test]
fn a_yard_is_entered_by_its_gate_and_not_through_its_walls() {
    let mut grass = cuboid([2.0, 0.0, 2.0], [1.0; 3]);
    grass["name"] = "Grass, passable".into();
    let blocks = solids(json!([
        cuboid([0.0, -0.1, 0.0], [40.0, 0.2, 40.0]),
        cuboid([0.0, 0.0, -5.0], [10.0, 2.0, 0.3]),
        cuboid([0.0, 2.0, -5.0], [10.0, 2.0, 0.3]),
        cuboid([-5.0, 0.0, 0.0], [0.3, 1.0, 10.0]),
        cuboid([-5.0, 3.0, 0.0], [0.3, 1.0, 3.0]),
        cuboid([5.0, 0.0, 0.0], [0.3, 2.5, 10.0]),
        cuboid([-2.75, 0.0, 5.0], [4.5, 2.5, 0.3]),
        cuboid([2.75, 0.0, 5.0], [4.5, 2.5, 0.3]),
        cuboid([0.0, 2.1, 5.0], [1.0, 0.4, 0.3]),
        grass,
    ]));
    let is_cut = |y: f32, to: Vec3| blocks.iter().any(|block| block.cuts(Vec3::Y * y, to.with_y(y)));
    assert!(blocks.len() <= 7, "{blocks:#?}");
    for degrees in 0..360_i16 {
        let to = Quat::from_rotation_y(f32::from(degrees).to_radians()) * Vec3::Z * 15.0;
        let from_gate = degrees.min(360 - degrees);
        assert!((5..8).contains(&from_gate) || is_cut(0.5, to) == (from_gate > 5), "{degrees}°: {blocks:#?}");
    }
    assert!(is_cut(3.9, Vec3::NEG_Z * 9.0) && !is_cut(4.1, Vec3::NEG_Z * 9.0) && !is_cut(1.5, Vec3::NEG_X * 9.0));
}

#[test]
fn a_forest_of_posts_is_covered_by_few_enough_blocks() {
    let places: Vec<_> = (0..400).map(|i| vec3((i % 20) as f32, 0.0, (i / 20) as f32) * 1.5).collect();
    let blocks = solids(places.iter().map(|at| cuboid(at.to_array(), [0.2, 2.0, 0.2])).collect());
    assert!(blocks.len() <= 150 && places.iter().all(|&at| blocks.iter().any(|block| block.widened(0.3).covers(at))));
}

#[test]
fn a_bad_file_says_what_is_wrong_with_it() {
    for (key, value, expected) in [
        ("nodes", json!([{"name": "empty"}]), "no triangles"),
        ("nodes", json!([{"mesh": 0, "name": "far", "translation": [2e4, 0, 0]}]), "`far` 2000"),
        ("extensionsRequired", json!(["EXT_meshopt_compression"]), "needs the extension EXT_meshopt_compression"),
        ("accessors", json!([]), "an accessor that is missing"),
    ] {
        let mut file = scene(json!([{"mesh": 0}]));
        file[key] = value;
        let fault = load_prop(file.to_string().as_bytes()).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fault}");
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// None of them is a person, and some are broken on purpose.
#[test]
fn each_of_assimp_s_test_files_is_a_prop_or_is_refused_with_a_reason() {
    let mut files = files_under(Path::new("/usr/share/assimp/models/glTF2"));
    files.retain(|path| path.extension().is_some_and(|it| it == "glb" || it == "gltf"));
    if files.is_empty() {
        return eprintln!("skipped: the Debian package assimp-testmodels is not installed");
    }
    let refusals = [
        ("draco", "needs the extension"),
        ("techniqueWebGL", "needs the extension"),
        ("MissingBin", "needs `BoxTextured0.bin`"),
        ("IndexOutOfRange", "uses vertex"),
        ("RecursiveNodes", "own ancestor"),
        ("BoxWithInfinites", "Missing data"),
        ("IncorrectVertexArrays", "Missing data"),
        ("TestNoRootNode", "is not glTF 2.0"),
        ("wrongTypes", "is not glTF 2.0"),
        ("SchemaFailures", "needs `BoxTextured0.bin`"),
        ("Mesh_PrimitiveMode", "no triangles"),
    ];
    for path in files {
        let beside = |name: &str| std::fs::read(path.with_file_name(name)).map_err(|cause| cause.to_string());
        let outcome = self_contained(std::fs::read(&path).unwrap(), &beside).and_then(|file| {
            assert!(Character::load(&file, &PersonLook::default()).is_err());
            Ok((load_prop(&file)?.parts.len(), solids_of(&file)?.len()))
        });
        let name = path.display().to_string();
        if let Err(fault) = outcome.map_err(|fault| fault.to_string()) {
            assert!(
                refusals.iter().any(|(file, cause)| name.contains(file) && fault.contains(cause)),
                "{name} {fault}"
            );
        }
    }
}
