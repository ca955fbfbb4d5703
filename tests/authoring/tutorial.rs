//! Follows `docs/tutorial.md` from top to bottom, as its reader does.

use super::edit;
use crate::support::{Sandbox, finish, repository};

/// What a machine with no devices, and little time, adds to a command.
const FOR_TESTS: [(&str, &str); 3] = [
    ("run", " --venue headless --start --speed 1000 --console 0 --osc 0 --microphone none"),
    ("review", " --speed 1000 --console 0 --osc 0"),
    ("preview", " --no-people --width 320"),
];

#[test]
fn every_step_of_the_tutorial_gives_what_it_shows() {
    let (sandbox, manual) = (Sandbox::new(), std::fs::read_to_string(repository("docs/tutorial.md")).unwrap());
    let blocks: Vec<_> = manual.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
    assert!(blocks.len() > 20);
    for (language, block) in blocks {
        let (first, rest) = block.split_once('\n').unwrap();
        if language == "console" {
            format!("\n{block}").split("\n$ ").skip(1).for_each(|exchange| follow(&sandbox, exchange));
        } else if let Some(file) = first.strip_prefix("--- ") {
            let side =
                |other: char| rest.lines().filter(move |it| !it.starts_with(other)).map(|it| format!("{}\n", &it[1..]));
            edit(&sandbox, file, &side('+').collect::<String>(), &side('-').collect::<String>());
        } else if let Some(file) = first.strip_prefix("# Add to the end of ") {
            edit(&sandbox, file, "", block);
        } else {
            sandbox.write(first.strip_prefix("# Save as ").unwrap_or_else(|| panic!("untested: {block}")), block);
        }
    }
}

/// A command and the lines that it prints, in which `…` stands for anything.
fn follow(sandbox: &Sandbox, exchange: &str) {
    let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
    let (input, command) = command.split_once(" | ").unwrap_or(("", command));
    let arguments = command.strip_prefix("cyclorama ").unwrap();
    let more = FOR_TESTS.iter().find(|(name, _)| arguments.starts_with(name)).map_or("", |(_, more)| more);
    let finished = finish(
        &mut sandbox.command(&format!("{arguments}{more}")),
        input.trim_start_matches("echo ").trim_matches('"'),
    );
    let printed = format!("{}{}", finished.stdout, finished.stderr);
    assert_eq!(finished.status, Some(shown.contains("error: ").into()), "{command}\n{printed}");
    let mut rest = printed.as_str();
    for piece in shown.lines().flat_map(|line| line.split('…')).map(str::trim) {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("`{command}` does not print `{piece}`:\n{printed}")).1;
    }
}
