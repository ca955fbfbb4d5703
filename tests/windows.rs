//! Real key presses and clicks in the windows, on an X server.

use protocol::{Control, InputKind, Source};
use recording::Recording;
use serde_json::json;

use crate::support::{Display, Running, Sandbox, wait_for};

const VENUE: &str = "name = 'desk'\nsound.play = false\nmicrophone.mode = 'none'\n\
    view = [{ name = 'window', width = 640, height = 360, horizontal-fov-deg = 90 }]\n";

fn start(sandbox: &Sandbox, venue: &str) -> (Running, Display) {
    sandbox.write("cards/scenario.toml", include_str!("data/two-cards.toml"));
    sandbox.write("venue.toml", venue);
    let (display, mut command) =
        (Display::start(sandbox), sandbox.command("run cards --venue venue.toml --record run.mcap"));
    let run = Running::start(sandbox, command.env("DISPLAY", &display.name));
    display.wait_for_picture();
    (run, display)
}

fn inputs_from_windows(run: Running, sandbox: &Sandbox) -> Vec<InputKind> {
    run.press("stop");
    run.finish().success();
    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    recording.inputs().iter().filter(|input| input.source == Source::Window).map(|input| input.kind.clone()).collect()
}

#[test]
fn keys_and_the_mouse_point_walk_look_and_stop() {
    let sandbox = Sandbox::new();
    let (run, display) = start(&sandbox, VENUE);
    let with_help = display.pixels();
    display.act("key h");
    wait_for("the help to go", || {
        let changed = display.pixels().iter().zip(&with_help).filter(|(now, before)| now != before).count();
        (changed > 20_000).then_some(())
    });
    display.act("key Return mousemove 480 180 click 1 click 3 key r key w mousedown 1 mousemove 544 180 mouseup 1");
    run.wait_until_time(0.5);
    display.act("key Escape");
    run.wait_for_state(&json!({"phase": "paused", "emergency_stop": true}));

    use {Control::*, InputKind::Control as Did};
    let inputs = inputs_from_windows(run, &sandbox);
    let [
        InputKind::Start,
        Did(Point { ray }),
        Did(Operate { .. }),
        Did(Radio { down: true }),
        Did(Radio { down: false }),
        ref rest @ ..,
    ] = inputs[..]
    else {
        panic!("{inputs:?}")
    };
    // Half way to the edge of a picture that is 90° wide.
    assert!((ray.along.x / -ray.along.z - 0.5).abs() < 0.01 && ray.along.y.abs() < 0.01, "{ray:?}");
    assert_eq!(rest[..2], [1.0, 0.0].map(|forward| Did(Walk { forward, right: 0.0 })));
    assert!(
        rest.contains(&InputKind::Head { yaw_deg: 9.0, pitch_deg: 0.0 }) && rest.contains(&InputKind::Panic),
        "{rest:?}"
    );
}

#[test]
fn a_clicker_turns_the_room_and_its_escape_is_no_emergency_stop() {
    let sandbox = Sandbox::new();
    let (run, display) = start(&sandbox, &format!("{VENUE}eye.looks-ahead = false\ncontrols.clicker-in-use = true"));
    display.act("key Return Escape Prior shift+F5 period p");
    run.wait_for_state(&json!({"phase": "paused", "emergency_stop": false}));
    display.act("key Escape Escape");
    run.wait_for_state(&json!({"emergency_stop": true}));
    let inputs = inputs_from_windows(run, &sandbox);
    assert!(
        matches!(
            inputs[1..3],
            [InputKind::Control(Control::Turn { by_deg: 20.0 }), InputKind::Control(Control::Point { .. })]
        ),
        "{inputs:?}"
    );
}
