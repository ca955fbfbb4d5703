//! Simulated trainees, and the scripts that they leave.

use serde_json::json;

use super::{edit, with_a_starter};
use crate::support::{Sandbox, find, json_lines, repository};

/// The `play` commands of a report's section, each with the line that it is for.
fn commands_under<'a>(heading: &str, report: &'a str) -> Vec<(&'a str, &'a str)> {
    let section = report.split("\n\n").find(|section| section.starts_with(heading)).unwrap();
    let (mut item, mut commands) = ("", Vec::new());
    for line in section.lines() {
        match line.strip_prefix("    ") {
            Some(detail) => commands.extend(detail.strip_prefix("cyclorama ").map(|command| (item, command))),
            None => item = line.trim(),
        }
    }
    commands
}

/// Gives the endings, each of which its script has come to again.
fn reproduced_endings<'a>(sandbox: &Sandbox, report: &'a str) -> Vec<&'a str> {
    let reproduce = |(item, command): (&'a str, &str)| {
        let ending = item.split(':').next().unwrap();
        find(
            &json_lines(&sandbox.succeed(&format!("{command} --json"), "")),
            &json!({"type": "ending", "ending": ending}),
        );
        ending
    };
    let mut endings: Vec<&str> = commands_under("Endings", report).into_iter().map(reproduce).collect();
    endings.sort();
    endings
}

#[test]
fn every_built_in_scenario_is_free_of_warnings_and_dead_ends() {
    let folders = std::fs::read_dir(repository("scenarios")).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|folder| folder.join("scenario.toml").exists()) {
        let (sandbox, name) = (Sandbox::new(), folder.file_name().unwrap().to_str().unwrap());
        assert_eq!(sandbox.run(&format!("check {name}"), "").stderr, "");
        let report = sandbox.succeed(&format!("explore {name} --runs 8"), "");
        assert!(report.contains("Dead ends: none") && !reproduced_endings(&sandbox, &report).is_empty(), "{report}");
    }
}

#[test]
fn the_report_is_the_same_on_any_number_of_cores() {
    let sandbox = with_a_starter();
    let report = sandbox.succeed("explore shop --runs 14 --jobs 1", "");
    assert_eq!(sandbox.succeed("explore shop --runs 14 --jobs 3", ""), report);
    assert_eq!(reproduced_endings(&sandbox, &report), ["dry", "soaked"]);
}

#[test]
fn a_dead_end_and_unused_content_come_with_scripts() {
    let sandbox = with_a_starter();
    // Whoever is slow finds the store jammed, and no ending sees to that.
    let jam = "[fact.jammed]\n[process.jam]\nafter = 30\nsteps = \"set jammed\"\n[cue.late]\nafter = 9000";
    edit(&sandbox, "shop/story.toml", "", jam);
    edit(&sandbox, "shop/story.toml", "achieves = \"store.open\"", "achieves = \"store.open\"\nneeds = \"not jammed\"");
    edit(&sandbox, "shop/story.toml", "time > rain-after and", "time > rain-after and store.open and");
    sandbox.write("kept/ending-dry.txt", "say My own script.");
    let explored = sandbox.run("explore shop --runs 7 --minutes 4 --out kept", "");
    explored.assert_fails(1, &["of 7 runs came to no ending"]);
    let report = explored.stdout;
    let [(cause, command)] = commands_under("Dead ends", &report)[..] else { panic!("{report}") };
    assert!(
        cause.contains("after `jammed` became true") && report.contains("not `dry`: the crate is still outside"),
        "{report}"
    );
    sandbox.run(command, "").assert_fails(1, &["expected ending, but nothing of the kind"]);
    assert!(report.contains("the cue `late` never fired") && !report.contains("process `jam`"), "{report}");
    for (_, command) in commands_under("Unused", &report) {
        assert!(!sandbox.run(command, "").stdout.contains("cue late"));
    }
    assert_eq!(reproduced_endings(&sandbox, &report), ["dry"]);
    assert_eq!(sandbox.read("kept/ending-dry.txt"), "say My own script.");
}

#[test]
fn trainees_find_an_ending_that_takes_a_walk_and_the_right_words_in_order() {
    let sandbox = with_a_starter();
    let story = r#"
        [place.well]
        at = [6, 4]
        radius = 2
        [fact.wished]
        [act]
        wish = "I wish for (sunshine|good weather)"
        swear = "cross my heart"
        [process.notice]
        when = "in(manager:well)"
        steps = "set by-the-well"
        [fact.by-the-well]
        [game.wishing]
        moves = [
            { hears = "wish", when = "by-the-well", say = "Do you mean it?", act = "inform", next = "asked" },
            { in = "asked", hears = "swear", say = "So be it.", act = "inform", steps = "set wished" },
        ]
        [ending.sunshine]
        when = "wished"
        headline = "The clouds part"
    "#;
    edit(&sandbox, "shop/story.toml", "", story);
    let report = sandbox.succeed("explore shop --runs 40", "");
    assert_eq!(reproduced_endings(&sandbox, &report), ["dry", "soaked", "sunshine"], "{report}");
}

#[test]
fn every_playable_role_is_played_in_the_room_and_from_seats() {
    let sandbox = with_a_starter();
    edit(&sandbox, "shop/cast.toml", "hints-after = 20", "hints-after = 20\nplayable = true");
    edit(
        &sandbox,
        "shop/story.toml",
        "",
        "[ending.pair]\nwhen = \"played(manager) and played(assistant)\"\nheadline = \"Two\"",
    );
    let report = sandbox.succeed("explore shop --runs 20", "");
    assert!(report.contains("from 2 roles") && report.contains("with people in seats"), "{report}");
    assert!(reproduced_endings(&sandbox, &report).contains(&"pair"), "{report}");
    let report = sandbox.succeed("explore shop --runs 3 --role assistant", "");
    assert!(report.contains("--role assistant") && !reproduced_endings(&sandbox, &report).is_empty(), "{report}");
}

#[test]
fn a_dead_end_that_only_the_author_s_script_leads_to_is_found() {
    let sandbox = with_a_starter();
    // No trainee is this quick by itself.
    let trap = "[fact.stuck]\n[process.trap]\nwhen = \"pointed(store) and pointed(crate) and time < 2\"\nsteps = \"set stuck\"";
    edit(&sandbox, "shop/story.toml", "", trap);
    edit(&sandbox, "shop/story.toml", "when = \"crate.inside", "when = \"not stuck and crate.inside");
    edit(&sandbox, "shop/story.toml", "when = \"time >", "when = \"not stuck and time >");
    let arguments = "explore shop --runs 20 --minutes 8";
    std::fs::remove_dir_all(sandbox.path("shop/scripts")).unwrap();
    sandbox.succeed(arguments, "");
    // Its wait is in vain, which the script that repeats the run must get past.
    sandbox.write("shop/scripts/quick.txt", "point store\npoint crate\nwait for assistant says Eureka\nwait 1");
    let report = sandbox.run(arguments, "").stdout;
    let dead_ends = commands_under("Dead ends", &report);
    assert!(!dead_ends.is_empty() && report.contains("rehearsed"), "{report}");
    dead_ends.iter().for_each(|(_, command)| sandbox.run(command, "").assert_fails(1, &["expected ending, but"]));
}
