//! A machine with no network: its bundle, `doctor`, and the help that a package holds.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{
    Display, JackRoom, Running, Sandbox, find, finish, json_lines, turn_at_the_models, with_own_jack_server,
};

/// With an empty cache, and no way to fill it.
fn offline(sandbox: &Sandbox, arguments: &str) -> Command {
    let mut command = sandbox.command(arguments);
    command.env("CYCLORAMA_CACHE", sandbox.path("cache")).env("CYCLORAMA_BUNDLE", sandbox.path("bundle"));
    command.env("CYCLORAMA_OFFLINE", "1");
    command
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn findings(command: &mut Command) -> (Option<i32>, Vec<Value>) {
    let finished = finish(command.arg("--json"), "");
    let findings = json_lines(&finished.stdout);
    let lacks_remedy = |it: &&Value| (it["verdict"] == "fault" || it["verdict"] == "warning") && it["remedy"].is_null();
    assert_eq!(findings.iter().find(lacks_remedy), None);
    (finished.status, findings)
}

fn faults(findings: &[Value]) -> Vec<&str> {
    findings.iter().filter(|it| it["verdict"] == "fault").map(|it| it["detail"].as_str().unwrap()).collect()
}

#[test]
fn a_bundle_is_all_that_a_room_needs_and_damage_to_it_is_named_outlived_and_mended() {
    let (_turn, sandbox) = (turn_at_the_models(), Sandbox::new());
    let check = || findings(&mut offline(&sandbox, "doctor --only models"));
    assert_eq!(faults(&check().1).len(), 5);
    assert!(sandbox.succeed("fetch generator --to bundle", "").contains("is a bundle of"));
    let bundle = files_in(&sandbox.path("bundle"));
    let named = |end: &str| bundle.iter().find(|path| path.to_str().unwrap().ends_with(end));
    assert_eq!([".whl", ".tgz", ".safetensors", ".lock", ".partial"].map(named), [None; 5]);
    assert_eq!(check().0, Some(0));

    std::fs::remove_dir_all(sandbox.path("cache")).unwrap();
    sandbox.speak_into("question.wav", "What do I do first?");
    let script = "speak question.wav\nwait quiet\nsnapshot seen.png";
    let played = finish(&mut offline(&sandbox, "play generator - --audio heard.wav"), script);
    assert!(!played.stderr.contains("WARN"), "{}", played.stderr);
    assert!(played.success().to_lowercase().contains("what do i do first"));
    let is_made_here = |path: &PathBuf| path.extension().is_some_and(|it| it == "line");
    assert_eq!(files_in(&sandbox.path("cache")).iter().find(|path| !is_made_here(path)), None);

    let ends = ["john-medium.onnx", "ljspeech-medium.onnx", "-model.onnx", ".glb"];
    let damaged = ends.map(|end| named(end).unwrap());
    damaged.iter().for_each(|path| std::fs::write(path, "scratched").unwrap());
    let (status, found) = check();
    assert!(status == Some(1) && faults(&found).iter().all(|it| it.contains("is damaged")), "{found:?}");
    assert_eq!(faults(&found).len(), 2);

    sandbox.write("alsa.conf", "pcm.default { type null }");
    let run =
        Running::start(&sandbox, &mut offline(&sandbox, "run generator --start --microphone none --record run.mcap"));
    run.wait_for_notice("is damaged");
    run.wait_for_notice("Free wording is off");
    assert!(
        find(run.state()["setup"]["checks"].as_array().unwrap(), &json!({"name": "understanding"}))["detail"]
            .to_string()
            .contains("is damaged")
    );
    let line = run.wait_for_event(0, &json!({"type": "speech"}));
    run.press("stop");
    run.finish().success();
    let recording = recording::Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert!(recording.damage().is_none() && recording.events().iter().any(|event| json!(event) == line));

    // A person is baked again from the bundle's art.
    finish(&mut offline(&sandbox, "play generator -"), "snapshot again.png").success();
    sandbox.succeed("fetch generator --to bundle", "");
    assert!(damaged.iter().all(|path| path.metadata().unwrap().len() > 100_000));
    assert_eq!(check().0, Some(0));
}

#[test]
fn on_a_bare_machine_each_fault_has_its_remedy() {
    let (sandbox, taken) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    sandbox.write("data", "a file, in place of the data folder");
    let arguments = format!("doctor --venue theatre --console {} --osc 0", taken.local_addr().unwrap());
    let mut command = offline(&sandbox, &arguments);
    command.env("PATH", "").env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
    let (status, found) = findings(&mut command);
    assert_eq!(status, Some(1));
    for subject in ["gpu", "displays", "sound", "microphone", "models", "programs", "ports", "disk"] {
        find(&found, &json!({"subject": subject, "verdict": "fault"}));
    }
    find(&found, &json!({"subject": "openxr", "verdict": "unused"}));
    let headset = sandbox.run("doctor --venue headset --only openxr", "");
    headset.assert_fails(1, &["1 fault"]);
    assert!(headset.stdout.contains("no OpenXR runtime") && headset.stdout.contains("To mend: "), "{}", headset.stdout);
}

#[test]
fn in_a_room_with_its_devices_only_a_missing_projector_is_a_fault() {
    with_own_jack_server(|server| {
        let sandbox = Sandbox::new();
        let (_room, display) = (JackRoom::start(server), Display::start(&sandbox));
        let check = |venue: &str| {
            let mut command = sandbox.command(&format!("doctor --venue {venue} --only gpu,displays,sound,microphone"));
            findings(command.env("JACK_DEFAULT_SERVER", server).env("DISPLAY", &display.name))
        };
        let (status, found) = check("theatre");
        assert_eq!((status, faults(&found)), (Some(0), vec![]));
        let unplaced = find(&found, &json!({"subject": "displays", "verdict": "warning"}));
        assert!(unplaced["detail"].as_str().unwrap().contains("open as windows: `left`, "), "{unplaced}");
        assert!(find(&found, &json!({"subject": "sound", "verdict": "ok"})).to_string().contains("12 channels"));
        assert!(find(&found, &json!({"subject": "microphone"})).to_string().contains("only silence"));

        let theatre = std::fs::read_to_string(crate::support::repository("venue-config/theatre.toml")).unwrap();
        sandbox.write("room.toml", theatre.replace("# connector = \"DP-2\"", "connector = \"DP-2\""));
        let (_, found) = check("room.toml");
        assert!(matches!(faults(&found)[..], [fault] if fault.starts_with("No display is on `DP-2`")), "{found:?}");
    });
}

#[test]
fn every_command_that_users_have_is_completed_and_has_its_pages() {
    let sandbox = Sandbox::new();
    sandbox.write("completions", sandbox.succeed("completions bash", ""));
    let complete = "source completions; COMP_WORDS=(cyclorama ''); COMP_CWORD=1; _cyclorama cyclorama '' cyclorama; echo ${COMPREPLY[@]}";
    let offered = finish(Command::new("bash").args(["-c", complete]).current_dir(sandbox.path("")), "").success();
    let commands: Vec<_> = offered.split_whitespace().filter(|it| !it.starts_with('-') && *it != "help").collect();
    assert!(commands.contains(&"doctor") && !offered.contains("worker"), "{offered}");
    sandbox.succeed("manual man", "");
    let listed = std::fs::read_to_string(crate::support::repository("docs/commands.md")).unwrap();
    for command in commands {
        assert!(sandbox.read(&format!("man/cyclorama-{command}.1")).contains(".SH SYNOPSIS"));
        assert!(listed.contains(&format!("| [`{command}`]")), "docs/commands.md does not list {command}");
    }
}

#[test]
fn a_short_soak_plays_reviews_and_measures_and_leaves_the_library_alone() {
    let sandbox = Sandbox::new();
    let report = sandbox.succeed("soak --runs 3 --out kept", "");
    assert!(["3 recordings opened whole", "1 review", "file handles"].iter().all(|it| report.contains(it)), "{report}");
    let samples = sandbox.read("kept/samples.csv");
    let row: Vec<_> = samples.lines().nth(1).unwrap().split(',').map(|it| it.parse().unwrap_or(0.0)).collect();
    assert!(samples.starts_with("seconds,processes,megabytes,threads,files,") && row[2] > 20.0 && row[3] > 3.0);
    assert!(!sandbox.path("data").exists());
    sandbox.run("soak --runs 2 --out kept", "").assert_fails(1, &["kept is there already"]);
}
