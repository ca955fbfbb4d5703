//! A scenario's sounds, voices and models.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::{assert_refused, many, with_scenario, write_zeros};
use crate::support::Sandbox;

fn write_wav(sandbox: &Sandbox, name: &str, sample_rate: u32, seconds: u32) {
    let spec = hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 8, sample_format: hound::SampleFormat::Int };
    let mut wav = hound::WavWriter::create(sandbox.path(name), spec).unwrap();
    (0..sample_rate * seconds).for_each(|index| wav.write_sample((index % 100) as i8).unwrap());
    wav.finalize().unwrap();
}

#[test]
fn a_sound_file_is_limited_in_length_and_rate() {
    let sandbox = Sandbox::new();
    write_wav(&sandbox, "long.wav", 4000, 601);
    write_wav(&sandbox, "slow.wav", 1, 1000);
    for (file, says) in [
        ("long.wav", "long.wav: is longer than the limit of 600 s at its 4000 Hz"),
        ("slow.wav", "slow.wav: has a sample rate of 1 Hz; it must be from 4000 to 384000"),
    ] {
        assert_refused(&sandbox, &format!("understand pharmacy --audio {file}"), &[says]);
    }
}

#[test]
fn sounds_and_voices_are_limited_together() {
    let sandbox = with_scenario();
    write_wav(&sandbox, "mine/long.wav", 4000, 590);
    let recipes = |count, layers: String| many(count, |n| format!("n{n} = {{ seconds = 60, layer = [{layers}] }}\n"));
    for (file, text, says) in [
        ("sounds", recipes(2000, "{}".into()), "has 2000 sounds, and the limit is 1000"),
        ("sounds", recipes(900, "{}".into()), "minutes, and the limit is 30"),
        ("sounds", recipes(1, "{ copies = 32 },".repeat(32)), "minutes, and the limit is 300"),
        ("sounds", many(900, |n| format!("n{n}.file = \"long.wav\"\n")), "`long.wav`: the sounds come to 32 minutes"),
        ("voices", many(501, |n| format!("voice.n{n}.model = \"john\"\n")), "has 501 voices, and the limit is 500"),
    ] {
        let path = format!("mine/{file}.toml");
        sandbox.write(&path, text);
        // Only `check` makes the sounds, and it would go on to make them in spite of another fault.
        let arguments = if says.contains("long.wav") { "check mine" } else { "play mine -" };
        assert_refused(&sandbox, arguments, &[&path, says]);
        sandbox.write(&path, "");
    }
}

#[test]
fn a_model_is_limited_with_all_that_it_names() {
    let sandbox = with_scenario();
    sandbox.write("mine/more.toml", "scenery = [{ model = \"a\", at = [0, 0] }]\nmodel.a.file = \"a.gltf\"");
    write_zeros(&sandbox, "mine/a.gltf", 3 << 10);
    assert_refused(&sandbox, "play mine - --record run.mcap", &["`a.gltf` is larger than the limit of 512 MiB"]);

    write_zeros(&sandbox, "mine/a.bin", 1);
    let buffers = vec![json!({"uri": "a.bin", "byteLength": 1 << 20}); 100_000];
    sandbox.write("mine/a.gltf", json!({"asset": {"version": "2.0"}, "buffers": buffers}).to_string());
    assert_refused(&sandbox, "play mine - --record run.mcap", &["`a.gltf`", "packed into one file", "512 MiB"]);

    let corners = BASE64_STANDARD.encode([0; 36]);
    let model = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": format!("data:application/octet-stream;base64,{corners}"), "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3_000_000_000_u32,
            "min": [0, 0, 0], "max": [1, 1, 1],
        }],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}],
    });
    sandbox.write("mine/a.gltf", model.to_string());
    assert_refused(&sandbox, "check mine", &["more.toml:2: `a.gltf`"]);
}
