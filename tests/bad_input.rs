//! Faults get their file, line and cause, and cost the user nothing that was there before.

use crate::support::Sandbox;

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for (arguments, says) in [
        ("", "Usage"),
        ("dance", "dance"),
        ("play peacekeeping", "<SCRIPT>"),
        ("check", "PATH_OR_NAME"),
        ("schema mine", "--into mine"),
        ("explore peacekeeping --runs 0", "1..="),
        ("run --speed -1", "from 0.1 to 1000"),
        ("run --speed nan", "from 0.1 to 1000"),
        ("run --console nowhere", "an IP address and a port"),
        ("run --microphone loud", "push-to-talk"),
        ("fetch --recogniser huge", "`base`, `tiny`"),
        ("export run.mcap --format scroll", "events"),
    ] {
        let finished = sandbox.run(arguments, "");
        finished.assert_fails(2, &[says]);
        assert_eq!(finished.stdout, "", "{arguments}");
    }
}

#[test]
fn unknown_names_get_a_suggestion() {
    let sandbox = Sandbox::new();
    for (arguments, says) in [
        ("run peacekeping", "did you mean `peacekeeping`?"),
        ("run --venue theater", "did you mean `theatre`?"),
        ("check theater", "did you mean `theatre`?"),
        ("play peacekeeping - --variant herd", "did you mean `hard`?"),
        ("play peacekeeping lost.txt", "lost.txt: cannot be read"),
        ("understand peacekeeping --audio lost.wav", "lost.wav: cannot be read"),
        ("review lost.mcap", "cannot read lost.mcap"),
        ("replay alsa.conf", "alsa.conf is not a Cyclorama recording"),
    ] {
        sandbox.run(arguments, "").assert_fails(1, &[says]);
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
fn a_broken_venue_or_scenario_is_refused_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("room.toml", "name = \"room\"\n[sound]\ngain-bd = 3\n");
    let venue_fault = "room.toml:3: unknown key `gain-bd`; did you mean `gain-db`?";
    for arguments in ["check room.toml", "run --venue room.toml", "play peacekeeping - --venue room.toml"] {
        sandbox.run(arguments, "").assert_fails(1, &[venue_fault]);
    }
    sandbox.write("mine/scenario.toml", "[scenario]\n\ntitel = \"Mine\"\n");
    let scenario_fault = "mine/scenario.toml:3: unknown key `titel`; did you mean `title`?";
    for arguments in ["check mine", "check mine/scenario.toml", "run mine", "play mine -", "understand mine"] {
        sandbox.run(arguments, "").assert_fails(1, &[scenario_fault]);
    }
    let all = sandbox.run("check room.toml desktop mine", "");
    all.assert_fails(1, &[venue_fault, scenario_fault, "2 of 3"]);
    assert!(all.stdout.starts_with("desktop: ok"));
}

#[test]
fn a_broken_script_is_refused_before_it_starts() {
    let sandbox = Sandbox::new();
    sandbox.write("noise.wav", "not sound");
    for (script, says) in [
        ("wait 1\n\nsya hello", "script.txt:3: unknown step `sya`; did you mean `say`?"),
        ("wait 1\ncue explosoin", "script.txt:2: unknown cue `explosoin`; did you mean `explosion`?"),
        ("wait 1\nspeak lost.wav", "script.txt:2: `lost.wav` cannot be read"),
        ("wait 1\nspeak noise.wav", "script.txt:2: `noise.wav` is not a WAV"),
    ] {
        sandbox.write("script.txt", script);
        let finished = sandbox.run("play peacekeeping script.txt --json --record run.mcap", "");
        finished.assert_fails(1, &[says]);
        assert!(finished.stdout.is_empty() && !sandbox.path("run.mcap").exists());
    }
}

#[test]
fn a_failed_step_names_its_line_and_keeps_the_recording() {
    let sandbox = Sandbox::new();
    let failed = sandbox.run("play peacekeeping - --json --record run.mcap", "wait 2\nexpect cue explosion\nwait 9");
    failed.assert_fails(1, &["<stdin>:2: expected cue explosion"]);
    assert_eq!(sandbox.succeed("export run.mcap", ""), failed.stdout);
    let undrawn = sandbox.run("play peacekeeping - --venue headless", "snapshot view.png");
    undrawn.assert_fails(1, &["<stdin>:1: the venue `headless` has no views"]);
}

#[test]
fn a_recording_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.succeed("play peacekeeping - --record run.mcap", "wait 1");
    let before = std::fs::read(sandbox.path("run.mcap")).unwrap();
    for arguments in
        ["play peacekeeping - --record run.mcap", "run --record run.mcap", "export run.mcap --out run.mcap"]
    {
        sandbox.run(arguments, "wait 2").assert_fails(1, &["run.mcap", "overwrit"]);
    }
    assert!(std::fs::read(sandbox.path("run.mcap")).unwrap() == before);
}

#[test]
fn a_port_that_is_taken_is_named_and_leaves_no_recording() {
    let sandbox = Sandbox::new();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let finished = sandbox.run(&format!("run --venue headless --console {address} --osc 0"), "");
    finished.assert_fails(1, &[&address, "another program has that port"]);
    assert!(!sandbox.path("data").exists());
}
