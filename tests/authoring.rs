//! The author's tools: `new`, `check`, `explore` and `schema`.

mod exploring;
mod faults;
mod files;
mod tutorial;

use serde_json::Value;

use crate::support::Sandbox;

/// With a new scenario in `shop`.
fn with_a_starter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.succeed("new shop", "");
    sandbox
}

/// Empty text stands for the file's end.
#[track_caller]
fn edit(sandbox: &Sandbox, file: &str, from: &str, to: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(from), "{file} has no {from}");
    sandbox.write(file, if from.is_empty() { format!("{text}\n{to}\n") } else { text.replacen(from, to, 1) });
}

#[test]
fn a_new_scenario_passes_its_own_tests_and_its_objective() {
    let sandbox = with_a_starter();
    let checked = sandbox.run("check shop --play", "");
    assert_eq!(checked.stderr, "");
    assert!(checked.success().contains("2 scripts, 2 played"));
    sandbox.succeed("play shop shop/scripts/in-time.txt --record run.mcap", "");
    assert!(sandbox.succeed("export run.mcap --format report", "").contains("Passed"));
}

#[test]
fn new_overwrites_nothing_and_steers_clear_of_built_in_names() {
    let sandbox = with_a_starter();
    sandbox.write("shop/story.toml", "# An afternoon's work");
    sandbox.run("new shop", "").assert_fails(1, &["shop is there already"]);
    assert_eq!(sandbox.read("shop/story.toml"), "# An afternoon's work");
    sandbox.run("new common", "").assert_fails(1, &["that scenarios share"]);
    assert!(sandbox.succeed("new generator", "").contains("cyclorama check ./generator"));
}

#[test]
fn each_new_file_names_a_schema_whose_keys_are_described() {
    let sandbox = with_a_starter();
    for (file, format) in [
        ("scenario", "scenario"),
        ("cast", "scenario"),
        ("story", "scenario"),
        ("set", "scenario"),
        ("objectives", "objectives"),
    ] {
        let text = sandbox.read(&format!("shop/{file}.toml"));
        let path = text.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        assert_eq!(sandbox.read(&format!("shop/{path}")), sandbox.succeed(&format!("schema {format}"), "").trim_end());
    }
    let text = sandbox.succeed("schema", "");
    let schema: Value = serde_json::from_str(&text).unwrap();
    for target in text.split("\"$ref\": \"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(schema.pointer(target).is_some(), "{target}");
    }
    let sections = ["Header", "Entity", "Fact", "Task", "Way", "Question", "Cue", "Move", "Ending", "Social", "Habit"];
    for section in sections.map(|name| &schema["definitions"][name]).into_iter().chain([&schema]) {
        for (key, described) in section["properties"].as_object().unwrap() {
            assert!(described["description"].is_string(), "`{key}` has no doc comment");
        }
    }
    let offers = |key: &str, word: &str| schema.pointer(key).unwrap().to_string().contains(&format!("\"{word}\""));
    assert!(
        offers("/definitions/Move/properties/upon", "stuck") && offers("/definitions/Move/properties/if", "not radio")
    );
    assert!(offers("/definitions/Entity/properties/voice", "woman-1"));
    assert!(offers("/definitions/Header/properties/include", "common/talk.toml"));
}
