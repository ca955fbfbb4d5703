//! `export`, and the built-in scenarios' objectives on whole runs.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use debrief::{Annotations, Debrief, Outcome, Verdict};
use recording::{Person, Recording};

use crate::support::{Sandbox, finish, json_lines, repository};

/// Into `runs/NAME.mcap`.
fn record(sandbox: &Sandbox, scenario: &str, name: &str) -> Debrief {
    let script = std::fs::read_to_string(repository(&format!("scenarios/{scenario}/scripts/{name}.txt"))).unwrap();
    let path = format!("runs/{name}.mcap");
    std::fs::create_dir_all(sandbox.path("runs")).unwrap();
    sandbox.succeed(&format!("play {scenario} - --record {path}"), &script);
    Debrief::of(name, &Recording::open(&sandbox.path(&path)).unwrap(), &Annotations::default())
}

fn assign(sandbox: &Sandbox, run: &str, name: &str, class: &str) {
    let assigned = Annotations::update(&sandbox.path(run), |annotations| {
        annotations.reassign(Some(Person { id: name.into(), name: name.into(), class: Some(class.into()) }));
        Ok(())
    });
    assigned.unwrap();
}

#[test]
fn the_built_in_objectives_tell_good_runs_from_bad() {
    let sandbox = Sandbox::new();
    for (scenario, script, verdict, missed, moment) in [
        ("peacekeeping", "praised", Verdict::Passed, "", "The boy was put aboard the helicopter"),
        ("peacekeeping", "silence", Verdict::NotPassed, "radio", "The boy died"),
        ("peacekeeping", "drive-off", Verdict::NotPassed, "boy-saved", "The platoon left the boy in the road"),
        ("peacekeeping", "bad-orders", Verdict::NotPassed, "lawful-orders", "The boy died"),
        ("generator", "qualified", Verdict::Passed, "", "Get power to the tents"),
        ("generator", "mistakes", Verdict::NotPassed, "right-order", "The instructor had to step in"),
    ] {
        let debrief = record(&sandbox, scenario, script);
        let misses = debrief.run.scores.iter().filter(|score| score.outcome == Some(Outcome::Missed));
        let misses: Vec<&str> = misses.map(|score| score.id.as_str()).collect();
        let titles: Vec<&str> = debrief.featured().iter().map(|moment| &*moment.title).collect();
        assert_eq!(debrief.run.verdict, verdict, "{script}");
        assert!(misses.contains(&missed) || (missed.is_empty() && misses.is_empty()), "{script}: {misses:?}");
        assert!(titles.contains(&moment), "{script}: {titles:?}");
    }
}

#[test]
fn a_report_is_in_plain_words_and_honours_the_notes_beside_the_recording() {
    let sandbox = Sandbox::new();
    record(&sandbox, "peacekeeping", "drive-off");
    assign(&sandbox, "runs/drive-off.mcap", "Ana", "Spring");
    let path = sandbox.path("runs/drive-off.mcap");
    Annotations::update(&path, |it| it.set_override("mission".into(), Outcome::Met, "She was on her way.")).unwrap();
    let report = sandbox.succeed("export runs/drive-off.mcap --format report --no-stills", "");
    for words in ["<h1>Ana</h1>", "Not yet passed", "Anger after peacekeepers", "She was on her way.", "<svg"] {
        assert!(report.contains(words), "{words}");
    }
    for id in ["boy.abandoned", "boy abandoned", "reinforce-eagle", "boy-saved", "condemned"] {
        assert!(!report.to_lowercase().contains(id), "{id}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_comes_where_nothing_can_draw_and_says_so() {
    let sandbox = Sandbox::new();
    record(&sandbox, "generator", "mistakes");
    let mut export = sandbox.command("export runs/mistakes.mcap --format report");
    let report = finish(export.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none"), "").success();
    assert!(report.contains("There are no pictures") && report.contains("Moments to talk about"));
}

#[test]
fn old_and_cut_recordings_export_in_every_format() {
    let sandbox = Sandbox::new();
    record(&sandbox, "peacekeeping", "praised");
    let whole = std::fs::read(sandbox.path("runs/praised.mcap")).unwrap();
    sandbox.write("cut.mcap", &whole[..whole.len() / 2]);
    sandbox.write("old.mcap", std::fs::read(repository("src/recording/tests/version-1.mcap")).unwrap());
    for (run, verdict) in [("cut", "Undecided"), ("old", "Not assessed")] {
        let export = |format: &str| sandbox.succeed(&format!("export {run}.mcap --no-stills --format {format}"), "");
        for document in [export("report"), export("csv")] {
            assert!(document.contains(verdict), "{run}");
            assert_eq!(document.contains("cut short"), run == "cut");
        }
        assert_eq!(json_lines(&export("xapi"))[0]["verb"]["display"]["en-US"], "attempted");
        assert!(export("emotionml").ends_with("</emotionml>\n"));
    }
}

#[test]
fn a_folder_gives_its_class_and_passes_over_what_is_no_recording() {
    let sandbox = Sandbox::new();
    for (script, name, class) in [("qualified", "Ana", "Spring"), ("mistakes", "Ben", "Autumn")] {
        record(&sandbox, "generator", script);
        assign(&sandbox, &format!("runs/{script}.mcap"), name, class);
    }
    sandbox.write("runs/stray.mcap", "not a recording");
    let all = sandbox.run("export runs --format csv", "");
    assert!(all.stderr.contains("stray.mcap"), "{}", all.stderr);
    let names: Vec<String> = all.success().lines().skip(1).map(|row| row[..10].into()).collect();
    assert_eq!(names, ["Ana,Ana,Sp", "Ben,Ben,Au"]);
    let spring = sandbox.succeed("export runs --class Spring --format report", "");
    assert!(spring.contains("1 of 1 passed") && !spring.contains("Ben"));
    sandbox.run("export runs --class Summer --format csv", "").assert_fails(1, &["no recording", "Summer"]);
    sandbox.run("export runs", "").assert_fails(1, &["name one recording"]);
}

#[test]
fn a_failed_export_leaves_the_file_that_was_there() {
    let sandbox = Sandbox::new();
    record(&sandbox, "generator", "mistakes");
    sandbox.write("kept", "yesterday's");
    sandbox.write("runs/mistakes.notes.json", "{");
    for (options, cause) in [
        ("--format report", "mistakes.notes.json"),
        ("--format csv", "mistakes.notes.json"),
        ("--format video --eyes tuter", "did you mean `tutor`?"),
        ("--format xapi --store 127.0.0.1", "should look like"),
        ("--fps 5", "--format video"),
    ] {
        sandbox.run(&format!("export runs/mistakes.mcap --out kept {options}"), "").assert_fails(1, &[cause]);
        assert_eq!(sandbox.read("kept"), "yesterday's");
    }
    sandbox
        .run("export runs/mistakes.mcap --out nowhere/file", "")
        .assert_fails(1, &["nowhere/file", "cannot be written"]);
}

#[test]
fn a_store_gets_the_same_statements_as_a_file_with_the_environment_s_token() {
    let sandbox = Sandbox::new();
    record(&sandbox, "generator", "qualified");
    let expected = json_lines(&sandbox.succeed("export runs --format xapi", ""));
    let (store, count) = (TcpListener::bind("127.0.0.1:0").unwrap(), expected.len());
    let mut export =
        sandbox.command(&format!("export runs --format xapi --store http://{}", store.local_addr().unwrap()));
    let receive = |mut stream: &std::net::TcpStream| {
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while reader.read_line(&mut head).unwrap() > 2 {}
        assert!(head.contains("authorization: Bearer sesame\r\n"), "{head}");
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap().parse().unwrap();
        let statement: serde_json::Value = serde_json::from_reader(reader.take(length)).unwrap();
        stream.write_all(b"HTTP/1.1 204 No Content\r\nconnection: close\r\n\r\n").unwrap();
        statement
    };
    let received =
        std::thread::spawn(move || store.incoming().take(count).map(|it| receive(&it.unwrap())).collect::<Vec<_>>());
    export.env_remove("CYCLORAMA_LRS_USER").env_remove("CYCLORAMA_LRS_PASSWORD").env("CYCLORAMA_LRS_TOKEN", "sesame");
    assert_eq!(finish(&mut export, "").success(), "");
    assert_eq!(received.join().unwrap(), expected);
}
