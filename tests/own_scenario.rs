//! A user's copy of a scenario, with voices and sounds of its own.

use serde_json::json;

use crate::support::{Sandbox, find, json_lines, repository};

const BELL_CUE: &str = "[cue.ring]\nlabel = \"Ring\"\nsteps = \"sergeant: sound bell 90 1\"\n";

/// The copy has no `common` folder.
fn with_a_copy() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(repository("scenarios/peacekeeping")).unwrap().flatten() {
        if file.path().is_file() {
            sandbox.write(&format!("mine/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
        }
    }
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, from: &str, to: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(from), "{file} has no {from}");
    sandbox.write(file, text.replacen(from, to, 1));
}

#[test]
fn a_copy_plays_as_the_original_and_its_own_common_files_come_first() {
    let sandbox = with_a_copy();
    let script = "say Sergeant, secure the area.\nwait 30";
    assert_eq!(sandbox.succeed("play mine -", script), sandbox.succeed("play peacekeeping -", script));
    sandbox.write("mine/common/english.toml", "\nnonsense");
    sandbox.run("check mine", "").assert_fails(1, &["mine/common/english.toml:2:"]);
}

#[test]
fn voices_and_sounds_must_exist_and_a_recording_takes_them_along() {
    let sandbox = with_a_copy();
    edit(&sandbox, "mine/scenario.toml", "include = [", "include = [\"bell.toml\",");
    edit(&sandbox, "mine/cast.toml", "\"deep-man\"", "\"gravel\"");
    sandbox.write("mine/bell.toml", BELL_CUE);
    let faults = ["mine/bell.toml:3:", "unknown sound `bell`", "mine/cast.toml:", "unknown voice `gravel`"];
    sandbox.run("check mine/bell.toml", "").assert_fails(1, &faults);

    sandbox.write("mine/voices.toml", "[voice.gravel]\nmodel = \"john\"\npitch-semitones = -4\n");
    sandbox.speak_into("outside.wav", "ding");
    for (file, says) in [("bell.wav", "cannot be read"), ("../outside.wav", "outside the scenario's folder")] {
        sandbox.write("mine/sounds.toml", format!("[bell]\nfile = \"{file}\"\n"));
        sandbox.run("check mine", "").assert_fails(1, &["mine/sounds.toml:2:", says]);
    }
    sandbox.write("mine/sounds.toml", "[bell]\nfile = \"bell.wav\"\n");
    sandbox.speak_into("mine/bell.wav", "ding");
    sandbox.succeed("check mine", "");

    let events = json_lines(&sandbox.succeed("play mine - --json --record run.mcap", "cue ring\nwait 1"));
    find(&events, &json!({"type": "cue", "cue": "ring"}));
    std::fs::remove_dir_all(sandbox.path("mine")).unwrap();
    sandbox.succeed("replay run.mcap", "");
    let reviewed = sandbox.run("review run.mcap --speed 50 --console 0 --osc 0", "");
    assert!(!reviewed.stderr.contains("bell"), "{}", reviewed.stderr);
    assert!(reviewed.success().contains("cue ring"));
}

#[test]
fn check_reads_the_scenario_s_scripts() {
    let sandbox = with_a_copy();
    sandbox.write("mine/scripts/good.txt", "cue explosion\n");
    assert!(sandbox.succeed("check mine", "").contains("1 script"));
    sandbox.write("mine/scripts/bad.txt", "wait 1\nwait task secure-aera\n");
    sandbox.write("mine/scripts/hard/mute.txt", "speak lost.wav\n");
    let faults = ["mine/scripts/bad.txt:2: unknown task `secure-aera`", "mute.txt:1: `lost.wav` cannot be read"];
    sandbox.run("check mine", "").assert_fails(1, &faults);
}

#[test]
fn a_gesture_that_no_body_has_is_named() {
    let sandbox = with_a_copy();
    edit(&sandbox, "mine/scenario.toml", "include = [", "include = [\"habits.toml\",");
    sandbox.write("mine/habits.toml", "[nonverbal]\nrules = [{ words = \"sir\", gesture = \"high-five\" }]");
    sandbox.run("check mine", "").assert_fails(1, &["mine/habits.toml:2:", "gesture `high-five`"]);
}
