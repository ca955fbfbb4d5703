//! `check`, `understand`, and manners on standard output.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Running, Sandbox, fits, json_lines, repository, turn_at_the_models};

#[test]
fn everything_built_in_passes_its_check() {
    let folders = ["scenarios", "venue-config"].map(|folder| std::fs::read_dir(repository(folder)).unwrap());
    let stems = folders.into_iter().flatten().map(|entry| entry.unwrap().path().file_stem().unwrap().to_owned());
    let mut names: Vec<String> = stems.map(|stem| stem.into_string().unwrap()).collect();
    names.retain(|name| !["common", "default", "practice"].contains(&name.as_str()));
    let printed = Sandbox::new().succeed(&format!("check {}", names.join(" ")), "");
    assert!(names.len() >= 4 && names.iter().all(|name| printed.contains(&format!("{name}: ok"))), "{printed}");
}

#[test]
fn every_line_gets_one_understanding() {
    let lines = "\u{feff}Sergeant, secure the area.\r\n\nDo you like turnips?";
    let printed = json_lines(&Sandbox::new().succeed("understand peacekeeping", lines));
    let [order, silence, chatter] = &printed[..] else { panic!("{printed:?}") };
    let acts = json!([{"act": "order", "topic": "secure-area"}]);
    assert_eq!(*order, json!({"text": "Sergeant, secure the area.", "acts": acts, "to": "sergeant", "sure": true}));
    assert_eq!((&silence["acts"], &chatter["acts"]), (&json!([]), &json!([{"act": "unknown"}])));
}

#[test]
fn every_sound_file_gets_one_understanding() {
    let (_turn, sandbox) = (turn_at_the_models(), Sandbox::new());
    sandbox.speak_into("question.wav", "Sergeant, what happened?");
    let mut silence = audio_io::WavWriter::create(&sandbox.path("silence.wav"), 2, 44_100).unwrap();
    silence.write(&[0.0; 88_200]).unwrap();
    silence.finish().unwrap();
    let printed = json_lines(&sandbox.succeed("understand peacekeeping --audio question.wav silence.wav", ""));
    let [question, silence] = &printed[..] else { panic!("{printed:?}") };
    assert!(fits(question, &json!({"acts": [{"act": "ask", "topic": "accident"}], "sure": true})), "{question}");
    assert!(fits(silence, &json!({"text": "", "acts": []})), "{silence}");
}

#[test]
fn feelings_are_added_to_a_transcript_only_when_asked_for() {
    let (sandbox, script) = (Sandbox::new(), "say Sergeant, what happened?\nwait quiet");
    let plain = sandbox.succeed("play peacekeeping -", script);
    let fuller = sandbox.succeed("play peacekeeping - --feelings --record run.mcap", script);
    let (feelings, others): (Vec<&str>, Vec<&str>) = fuller.lines().partition(|line| line.contains("  ~ "));
    assert_eq!(others, plain.lines().collect::<Vec<_>>());
    assert!(feelings.iter().any(|line| line.contains("Sergeant feels guilt")), "{fuller}");
    let review = Running::start(&sandbox, &mut sandbox.command("review run.mcap --feelings --speed 50"));
    assert_eq!(review.finish().success(), fuller);
}

#[test]
fn a_reader_that_leaves_early_costs_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("script.txt", "say Sergeant, what happened?\nwait 30");
    for arguments in
        ["play peacekeeping script.txt --record run.mcap", "export run.mcap", "check desktop", "understand"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let input = std::fs::File::open(sandbox.path("script.txt")).unwrap();
        let output = sandbox.command(arguments).stdin(input).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""), "{arguments}");
    }
    assert_eq!(sandbox.succeed("export run.mcap", ""), sandbox.succeed("play peacekeeping script.txt --json", ""));
}
