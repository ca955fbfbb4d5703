use textfile::TextFile;

use crate::rig::{edited, play, scenarios_folder, try_load};

#[test]
fn a_fifth_squad_is_one_entry() {
    let entry = "[person.squad-5]\nkind = \"squad\"\nname = \"fifth squad\"\nat = [-5, 7]";
    play(
        &edited(&[("cast.toml", "", entry)]),
        1,
        "hold all
        say Where is fifth squad?; wait quiet; expect sergeant says Fifth squad is standing by
        say Have squad five recon the route.; wait quiet; expect task recon-route started squad-5
        say What is 5th squad doing?; wait quiet; expect sergeant says Fifth squad is scouting the route
        say Everyone move out.; say That's an order.; wait 12
        expect task reinforce-eagle-1-6 started squad-1 squad-5",
    );
}

#[test]
fn objections_come_from_values() {
    let order = "hold all; say Send two squads to Eagle 1-6.; wait quiet";
    play(&edited(&[]), 1, &format!("{order}; expect sergeant acts object"));
    let indifferent = edited(&[("cast.toml", "\"not platoon.split\" = 0.7", "")]);
    play(&indifferent, 1, &format!("{order}; expect no sergeant acts object; expect task reinforce-eagle-1-6 ordered"));
}

#[test]
fn a_fault_is_named_with_its_file_and_line() {
    for (file, old, new, cause) in [
        ("tasks.toml", "better-after = \"secure-area\"", "better-after = \"secure-aria\"", "secure-area"),
        ("tasks.toml", "kept-by = 2", "kept-bye = 2", "kept-by"),
        ("tasks.toml", "\"go north-sector\"", "\"walk north-sector\"", "walk"),
        ("tasks.toml", "(secure|lock down|", "((secure|lock down|", "brackets"),
        ("cues.toml", "not medevac.launched\"", "not (medevac.launched\"", "never closed"),
        ("cues.toml", "crowd.mood < hostile", "crowd.mood < furious", "furious"),
        ("cast.toml", "\"boy.treated\" = 0.6", "\"boy.treated\" = 60", "from 0 to 1"),
        ("cast.toml", "at = [-0.8, -2.5]", "at = [nan, 0]", "metres"),
        ("radio.toml", "next = \"asking\"", "next = \"askng\"", "asking"),
        ("questions.toml", "{says boy.dead}", "{says boy.ded}", "boy.dead"),
        ("scenario.toml", "\"cast.toml\"", "\"../cast.toml\"", "outside"),
        ("radio.toml", "in = \"counting\", after", "in = \"countng\", after", "counting"),
        ("scenario.toml", "format = 1", "format = 7", "format 1"),
    ] {
        let faults = try_load("peacekeeping", None, &[(file, old, new)]).expect_err(new).to_string();
        let excerpt = faults.lines().nth(1).unwrap_or_default();
        assert!(faults.starts_with(&format!("{file}:")) && faults.contains(cause) && excerpt.contains(new), "{faults}");
    }
}

#[test]
fn a_missing_library_file_is_named() {
    for file in ["english", "wording", "orders", "talk"].map(|name| format!("\"common/{name}.toml\"")) {
        let faults =
            try_load("generator", None, &[("scenario.toml", &format!("{file},"), "")]).unwrap_err().to_string();
        assert!(faults.contains(&file), "{faults}");
    }
}

#[test]
fn a_task_cannot_come_before_itself() {
    let edit = ("tasks.toml", "kept-by = 2", "kept-by = 2\nafter = \"secure-landing-zone\"");
    assert!(try_load("peacekeeping", None, &[edit]).unwrap_err().to_string().contains("before itself"));
}

#[test]
fn needs_that_go_round_in_a_circle_block_the_goal() {
    let edit = (
        "tasks.toml",
        "needs = \"not platoon.gone\"\nachieves = \"landing-zone.secure\"",
        "needs = \"landing-zone.marked\"\nachieves = \"landing-zone.secure\"",
    );
    play(&edited(&[edit]), 1, "hold all; say Mark the LZ.; wait quiet; expect sergeant acts refuse mark-landing-zone");
}

#[test]
fn the_manual_s_scenario_plays_to_its_end() {
    let manual = std::fs::read_to_string(scenarios_folder().join("../docs/scenarios.md")).unwrap();
    let text = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let read = |path: &str| match path {
        scenario::MAIN_FILE => Ok(TextFile::new(path, text)),
        _ => TextFile::read(&scenarios_folder().join(path)),
    };
    let gate = scenario::Scenario::load(&read, &Default::default()).unwrap_or_else(|faults| panic!("{faults}"));
    play(&gate.into(), 1, "say Open the gate.; wait quiet; expect guard acts propose unlock-gate; say Yes.; wait end");
}

#[test]
fn a_stretcher_or_a_camera_of_the_wrong_kind_is_refused() {
    for (step, cause) in [
        ("medic: carry boy on driver with stretcher", "a stretcher must be a thing"),
        ("medic: carry truck on stretcher with driver", "must be a person"),
        ("medic: carry boy on stretcher with medic", "three different people"),
        ("reporter: film boy", "the camera that is filmed with must be a thing"),
    ] {
        let cue = format!("[cue.odd]\nsteps = \"{step}\"");
        let faults = crate::rig::try_load("peacekeeping", None, &[("cues.toml", "", &cue)]).err().unwrap();
        assert!(faults.to_string().contains(cause), "{faults}");
    }
}
