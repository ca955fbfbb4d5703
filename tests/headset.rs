//! The headset, on a real OpenXR runtime with a simulated head.

use glam::Vec2;
use protocol::{Control, InputKind};
use recording::Recording;
use serde_json::json;

use crate::support::{Display, Monado, Running, Sandbox, json_lines, signal, wait_for};

const VENUE: &str = "name = 'headset'\n[sound]\nplay = false\n[microphone]\nmode = 'none'\n[headset]\n";
/// Monado's, when a headset does not measure it.
const EYES_APART_M: f32 = 0.063;
const CARD_WIDTH_M: f32 = 0.2;
const NEAR_OVER_FAR: f32 = 0.8 / 40.0;

fn wait_for_focus(times: usize, sandbox: &Sandbox) {
    wait_for("the session's focus", || (sandbox.read("stderr.txt").matches("FOCUSED").count() >= times).then_some(()));
}

/// The middle and the width of the card in which one primary prevails, in one half of the screen.
fn patch(pixels: &[[u8; 3]], half: usize, primary: usize) -> Option<(Vec2, f32)> {
    let others = |pixel: &[u8; 3]| pixel[(primary + 1) % 3].max(pixel[(primary + 2) % 3]);
    let prevails = |(_, pixel): &(usize, &[u8; 3])| f32::from(pixel[primary]) > 1.5 * f32::from(others(pixel)) + 10.0;
    let places = pixels.iter().enumerate().filter(prevails).map(|(i, _)| (i % Display::WIDTH, i / Display::WIDTH));
    let in_half = places.filter(|(x, _)| x * 2 / Display::WIDTH == half);
    let places: Vec<Vec2> = in_half.map(|(x, y)| Vec2::new(x as f32, y as f32)).collect();
    let area = places.len() as f32;
    let middle = places.iter().sum::<Vec2>() / area;
    // From the spread of a rectangle, since a runtime's pixels need not be square.
    let width = (12.0 * places.iter().map(|place| (place.x - middle.x).powi(2)).sum::<f32>() / area).sqrt();
    (area > 500.0).then_some((middle, width))
}

#[test]
fn the_eyes_differ_by_the_parallax_of_eyes_63_mm_apart() {
    let sandbox = Sandbox::new();
    let Some(monado) = Monado::find(&sandbox) else { return };
    sandbox.write("cards/scenario.toml", include_str!("data/two-cards.toml"));
    sandbox.write("venue.toml", format!("{VENUE}mirror = 'both-eyes'\nseated = true\nrender-scale = 2"));
    let (_service, display) = (monado.start(), Display::start(&sandbox));
    let mut command = monado.command("run cards --venue venue.toml --start");
    let run = Running::start(&sandbox, command.env("DISPLAY", &display.name));
    wait_for_focus(1, &sandbox);

    // The mirror is read back from the images that are submitted. A screen that is caught half drawn is passed over.
    let [near_left, near_right, far_left, far_right] = wait_for("both cards in both eyes", || {
        let pixels = Some(display.pixels()).filter(|pixels| *pixels == display.pixels())?;
        Some([patch(&pixels, 0, 0)?, patch(&pixels, 1, 0)?, patch(&pixels, 0, 1)?, patch(&pixels, 1, 1)?])
    });
    let parallax = (near_left.0 - near_right.0) - (far_left.0 - far_right.0);
    // Parallax and width shrink alike with distance, so neither the lens nor the head's wandering comes into it.
    let eyes_apart_m = CARD_WIDTH_M * parallax.x / near_left.1.midpoint(near_right.1) / (1.0 - NEAR_OVER_FAR);
    println!("a parallax of {parallax} pixels puts the eyes {:.1} mm apart", eyes_apart_m * 1000.0);
    assert!((eyes_apart_m / EYES_APART_M - 1.0).abs() < 0.05, "{eyes_apart_m}");
    assert!(parallax.y.abs() < 2.0 && (far_left.0.x - far_right.0.x + 640.0).abs() < 3.0, "{far_left:?} {far_right:?}");
    run.press("panic");
    let is_calm = |pixel: [u8; 3]| pixel.iter().all(|level| (140..190).contains(level));
    let at_the_card = |pixels: &[[u8; 3]], at: Vec2| pixels[at.y as usize * Display::WIDTH + at.x as usize];
    wait_for("a calm neutral in both eyes", || {
        let pixels = display.pixels();
        [near_left, near_right].iter().all(|card| is_calm(at_the_card(&pixels, card.0))).then_some(())
    });
    run.press("stop");
    let log = run.finish().stderr;
    assert!(
        log.contains("with depth")
            && log.contains("simple_controller")
            && !log.contains("refuses")
            && !log.contains("lost"),
        "{log}"
    );
}

#[test]
fn killing_the_runtime_pauses_and_nothing_is_lost_when_it_returns() {
    let sandbox = Sandbox::new();
    let Some(monado) = Monado::find(&sandbox) else { return };
    sandbox.write("venue.toml", format!("{VENUE}render-scale = 0.5"));
    let run =
        Running::start(&sandbox, &mut monado.command("run --venue venue.toml --seed 1 --speed 4 --record run.mcap"));
    run.wait_for_notice("not running");
    let service = monado.start();
    wait_for_focus(1, &sandbox);
    run.send(&json!({"command": "hold", "cue": "all"}));
    run.press("start");
    run.ask_sergeant("Sergeant, secure the area.");
    run.wait_for_event(0, &json!({"type": "task", "task": "secure-area", "state": "ordered"}));

    service.signal("KILL");
    run.wait_for_notice("The headset was lost");
    let (paused, before) = (run.wait_for_state(&json!({"phase": "paused"})), run.events());
    drop(service);
    let _service = monado.start();
    wait_for_focus(2, &sandbox);
    run.wait_for_state(&json!({"phase": "paused", "t": paused["t"], "notices": []}));
    run.press("start");
    run.wait_for_event(0, &json!({"type": "task", "task": "secure-area", "state": "done"}));
    run.ask_sergeant("Sergeant, who is hurt?");

    // Some runtimes take their clients with them.
    run.process.children().into_iter().for_each(|child| signal(child, "KILL"));
    wait_for_focus(3, &sandbox);
    run.wait_for_state(&json!({"phase": "paused", "notices": []}));
    run.press("stop");
    let log = run.finish();
    assert!(log.stderr.matches("Please make sure").count() <= 1, "{}", log.stderr);
    log.success();

    assert!(json_lines(&sandbox.succeed("export run.mcap", "")).starts_with(&before));
    sandbox.succeed("replay run.mcap", "");
    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert_eq!(recording.damage(), None);
    let heads = recording.inputs().iter().filter_map(|input| match input.kind {
        InputKind::Control(Control::Track { head }) => Some(head),
        _ => None,
    });
    let mut heads: Vec<_> = heads.collect();
    assert!(heads.iter().flatten().all(|head| (1.2..2.0).contains(&head.position.y)), "{heads:?}");
    heads.dedup_by_key(|head| head.is_some());
    assert!(heads.iter().map(Option::is_some).take(4).eq([true, false, true, false]), "{heads:?}");
}

#[test]
fn with_no_runtime_one_message_says_what_to_install() {
    let sandbox = Sandbox::new();
    sandbox.write("cards/scenario.toml", include_str!("data/two-cards.toml"));
    sandbox.write("venue.toml", VENUE);
    let run = Running::start(&sandbox, &mut sandbox.command("run cards --venue venue.toml --start"));
    run.wait_for_notice("Install SteamVR");
    // By then it has been looked for again.
    run.wait_until_time(run.now() + 2.5);
    assert_eq!(run.state()["notices"].as_array().unwrap().len(), 1);
    run.press("stop");
    let log = run.finish().stderr;
    assert_eq!(log.lines().filter(|line| line.to_lowercase().contains("runtime")).count(), 1, "{log}");
}
