//! A review on the wall and in the headset, from other places and at other speeds.

use serde_json::{Value, json};

use crate::support::{Display, Monado, Running, Sandbox, wait_for};

const QUIET: &str = "name = 'a'\nsound.play = false\nmicrophone.mode = 'none'\n";
/// She stands behind the trainee, and faces a blue wall of her own.
const ONLOOKER: &str = "
[person.onlooker]
name = 'the onlooker'
voice = 'woman-1'
at = [0, 6]
yaw = 180
[model.wall]
parts = [{ shape = 'box', centre = [0, 2, 0], size = [8, 4, 0.1], colour = '#0000ff' }]";
const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;

fn recorded() -> Sandbox {
    let sandbox = Sandbox::new();
    let cards =
        include_str!("../data/two-cards.toml").replace("scenery = [", "scenery = [{ model = 'wall', at = [0, 10] }, ");
    sandbox.write("cards/scenario.toml", cards + ONLOOKER);
    sandbox.succeed("play cards - --venue headless --record run.mcap", "wait 600");
    sandbox
}

/// The cards and the wall that are in sight, by their colours.
fn seen_on(display: &Display) -> Vec<usize> {
    let pixels = display.pixels();
    let prevails = |pixel: &[u8; 3], primary: usize| {
        u16::from(pixel[primary]) > 2 * u16::from(pixel[(primary + 1) % 3].max(pixel[(primary + 2) % 3])) + 10
    };
    (0..3).filter(|&primary| pixels.iter().filter(|pixel| prevails(pixel, primary)).count() > 100).collect()
}

fn watch_from_everywhere(review: &Running, display: &Display) {
    let watch = |view: Value, colours: &[usize]| {
        review.send(&view);
        wait_for(&view.to_string(), || (seen_on(display) == colours).then_some(()));
    };
    watch(json!({"command": "view", "from": "trainee"}), &[RED, GREEN]);
    watch(json!({"command": "view", "from": "character", "who": "onlooker"}), &[BLUE]);
    watch(
        json!({"command": "view", "from": "free", "x": 0, "y": 12, "z": -25, "yaw_deg": 0, "pitch_deg": 0}),
        &[GREEN],
    );
    // Each tick moves on by its share of 20 ms, however slow the machine is, so a time shows the speed that led to it.
    for (times, step_ms) in [(4.0, 80), (0.25, 5)] {
        review.send(&json!({"command": "speed", "times": times}));
        review.send(&json!({"command": "seek", "t": 1.0}));
        review.wait_for_state(&json!({"t": 1.0}));
        review.press("start");
        let mut passed_ms = Vec::new();
        wait_for("twenty moments", || {
            passed_ms.push(((review.now() - 1.0) * 1000.0).round() as u64);
            passed_ms.dedup();
            (passed_ms.len() >= 20).then_some(())
        });
        review.press("pause");
        let all_in_steps_of = |ms: u64| passed_ms.iter().all(|passed| passed % ms == 0);
        assert!(all_in_steps_of(step_ms) && !all_in_steps_of(4 * step_ms), "{passed_ms:?}");
    }
    watch(json!({"command": "view", "from": "trainee"}), &[RED, GREEN]);
}

#[test]
fn the_wall_shows_a_run_from_any_eyes_at_any_speed() {
    let sandbox = recorded();
    let view = "view = [{ name = 'window', width = 320, height = 180, horizontal-fov-deg = 80 }]";
    sandbox.write("venue.toml", format!("{QUIET}{view}"));
    let (display, mut command) =
        (Display::start(&sandbox), sandbox.command("review run.mcap --venue venue.toml --wait"));
    watch_from_everywhere(&Running::start(&sandbox, command.env("DISPLAY", &display.name)), &display);
}

#[test]
fn the_headset_shows_a_run_from_any_eyes_at_any_speed() {
    let sandbox = recorded();
    let Some(monado) = Monado::find(&sandbox) else { return };
    sandbox.write("venue.toml", format!("{QUIET}[headset]\nmirror = 'both-eyes'\nseated = true\nrender-scale = 0.5"));
    let (_service, display) = (monado.start(), Display::start(&sandbox));
    let mut command = monado.command("review run.mcap --venue venue.toml --wait");
    watch_from_everywhere(&Running::start(&sandbox, command.env("DISPLAY", &display.name)), &display);
}
