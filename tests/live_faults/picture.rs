//! A graphics device that is lost, a window that is destroyed, a driver that hangs, and the wall while the room loads.

use std::net::TcpListener;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::monitor::{ask, colour_of, is_calm, is_red, two_cards};
use crate::support::{Display, Running, Sandbox, Started, finish, has_ended, repository, signal, wait_for};

const VENUE: &str = "name = 'desk'\nmicrophone.mode = 'none'\nquality = 'lowest'\n\
    view = [{ name = 'window', width = 320, height = 180, horizontal-fov-deg = 90 }]\n";

/// The device is lost for as long as the file `lost` exists.
fn use_a_failing_gpu(command: &mut Command, sandbox: &Sandbox) {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", "--crate-type", "cdylib", "-o"]).arg(sandbox.path("driver.so"));
    finish(rustc.arg(repository("tests/data/failing-gpu.rs")), "").success();
    let driver = json!({"api_version": "1.1.0", "library_path": sandbox.path("driver.so")});
    sandbox.write("driver.json", json!({"file_format_version": "1.0.0", "ICD": driver}).to_string());
    command.env("VK_DRIVER_FILES", sandbox.path("driver.json")).env("GPU_IS_LOST_WHILE", sandbox.path("lost"));
}

fn wait_for_pixels(display: &Display, least: usize, is_wanted: fn([u8; 3]) -> bool) {
    let count = || display.pixels().into_iter().filter(|pixel| is_wanted(*pixel)).count();
    wait_for("the picture", || (count() > least).then_some(()));
}

/// The notice of the loss gives way to one that keeps its cause.
fn wait_until_it_is_back(run: &Running, display: &Display, cause: &str) {
    wait_for(cause, || {
        let notices: Vec<String> = serde_json::from_value(run.state()["notices"].take()).unwrap();
        notices.iter().find(|it| it.starts_with("The picture is back") && it.contains(cause)).map(drop)
    });
    run.wait_for_notice_to_go("There is no picture");
    wait_for_pixels(display, 200, is_red);
    run.wait_until_time(run.now() + 0.1);
}

#[test]
fn the_picture_comes_back_after_its_device_or_window_is_lost_or_its_driver_hangs() {
    let sandbox = two_cards();
    sandbox.write("desk.toml", format!("{VENUE}sound.play = false"));
    let (display, mut command) =
        (Display::start(&sandbox), sandbox.command("run cards --venue desk.toml --start --stay"));
    use_a_failing_gpu(&mut command, &sandbox);
    let run = Running::start(&sandbox, command.env("DISPLAY", &display.name));
    wait_for("the first frame", || run.state()["health"]["frame_ms"].as_f64());
    display.act("key h");
    wait_for_pixels(&display, 200, is_red);
    ask(&run, "picture", None).unwrap();

    sandbox.write("lost", "");
    run.wait_for_notice("There is no picture until it has started again");
    let refusal = wait_for("the console's view to fail", || ask(&run, "picture", None).err());
    assert!(refusal.contains("the picture cannot be drawn"), "{refusal}");
    run.wait_for_notice("The picture for browsers failed");
    run.wait_until_time(run.now() + 0.1);
    std::fs::remove_file(sandbox.path("lost")).unwrap();
    wait_until_it_is_back(&run, &display, "graphics");

    display.act("search --name Cyclorama windowclose");
    wait_until_it_is_back(&run, &display, "window");

    let [hung] = run.workers("window-worker")[..] else { panic!("there is not exactly one worker") };
    signal(hung, "STOP");
    wait_until_it_is_back(&run, &display, "stopped answering");
    assert!(has_ended(hung));

    assert!(is_red(colour_of(&sandbox, &wait_for("the console's view", || ask(&run, "picture", None).ok()))));
    run.workers("monitor-worker").into_iter().for_each(|worker| signal(worker, "KILL"));
    wait_for("the next worker to draw", || {
        ask(&run, "picture", None).expect("a crash costs no picture");
        run.workers("monitor-worker").pop()
    });
    let (recording, events) = run.stop();
    sandbox.assert_whole(&recording, &events);

    let children = run.process.children();
    run.process.signal("KILL");
    wait_for("the children to end", || children.iter().all(|&child| has_ended(child)).then_some(()));
}

#[test]
fn the_wall_shows_a_holding_picture_while_the_room_loads() {
    let sandbox = two_cards();
    sandbox.write("desk.toml", format!("{VENUE}sound.headphones = true"));
    sandbox.write("alsa.conf", "pcm.default { type null }");
    // The voices' download never gets an answer.
    let (hub, display) = (TcpListener::bind("127.0.0.1:0").unwrap(), Display::start(&sandbox));
    let mut command = sandbox.command("run cards --venue desk.toml --console 0 --osc 0");
    command.env("HF_ENDPOINT", format!("http://{}", hub.local_addr().unwrap())).env("NO_PROXY", "127.0.0.1");
    command.env("CYCLORAMA_CACHE", sandbox.path("cache")).env("DISPLAY", &display.name);
    let _loading = Started(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_for_pixels(&display, 320 * 180 / 4, is_calm);
}
