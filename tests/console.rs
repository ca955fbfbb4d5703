//! The console in a browser. Each test starts a room, and a script in `operator-ui/tests/browser` is its instructor.

use crate::monitor::{is_calm, is_red, two_cards};
use crate::support::{
    Display, Hands, JackRoom, Running, Sandbox, browser, finish, turn_at_the_models, wait_for, with_own_jack_server,
};

fn instruct(sandbox: &Sandbox, script: &str, speed: u32) {
    let room = Running::start(sandbox, &mut sandbox.command(&format!("run --venue headless --seed 1 --speed {speed}")));
    finish(browser(sandbox, script, &room).arg(sandbox.path("call.wav")), "").success();
    shut_down(room);
}

fn shut_down(room: Running) {
    room.process.signal("TERM");
    room.finish().success();
}

#[test]
fn a_whole_exercise_runs_from_the_roster_to_the_review_and_the_next_trainee() {
    instruct(&Sandbox::new(), "whole-exercise.mjs", 8);
}

#[test]
fn radio_calls_are_prepared_typed_and_spoken() {
    let _turn = turn_at_the_models();
    let sandbox = Sandbox::new();
    sandbox.speak_into("call.wav", "The helicopter is on its way.");
    instruct(&sandbox, "radio.mjs", 1);
}

#[test]
fn the_wizard_corrects_words_and_readings_and_takes_a_character_over() {
    instruct(&Sandbox::new(), "wizard.mjs", 2);
}

#[test]
fn a_console_that_reconnects_catches_up_and_an_observer_only_watches() {
    instruct(&Sandbox::new(), "several-consoles.mjs", 1);
}

#[test]
fn everything_works_from_the_keyboard_and_axe_finds_no_serious_fault() {
    instruct(&Sandbox::new(), "keyboard.mjs", 1);
}

#[test]
fn an_author_edits_a_scenario_and_teaches_it_words_while_the_program_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("plots/scenario.toml", include_str!("data/allotments.toml"));
    let room = Running::start(&sandbox, &mut sandbox.command("run plots --venue headless --seed 1 --speed 2"));
    finish(browser(&sandbox, "author.mjs", &room).arg(sandbox.path("plots/scenario.toml")), "").success();
    shut_down(room);
}

#[test]
fn a_tablet_is_paired_over_tls_and_stays_paired_through_a_restart() {
    let sandbox = two_cards();
    let start = || Running::start(&sandbox, &mut sandbox.command("run cards --venue headless --tls"));
    let certificate = "data/cyclorama/access/certificate.pem";
    let access = |room: &Running| (room.console_url.split('?').nth(1).unwrap().to_owned(), sandbox.read(certificate));
    let first = start();
    let paired = access(&first);
    shut_down(first);

    let room = start();
    assert_eq!(access(&room), paired);
    finish(browser(&sandbox, "tls.mjs", &room).env("NODE_EXTRA_CA_CERTS", sandbox.path(certificate)), "").success();
    shut_down(room);
}

/// A small window and a loudspeaker, with an engine running beside the trainee.
fn start_in_a_room(sandbox: &Sandbox, server: &str, display: &Display, microphone: &str) -> Running {
    let view = "view = [{ name = 'window', width = 320, height = 180, horizontal-fov-deg = 80 }]";
    sandbox.write("venue.toml", format!("name = 'a'\nmicrophone.mode = '{microphone}'\n{view}"));
    let mut command = sandbox.command("run cards --venue venue.toml");
    Running::start(sandbox, command.env("JACK_DEFAULT_SERVER", server).env("DISPLAY", &display.name))
}

#[test]
fn the_console_hears_the_room_talks_to_it_and_works_its_faders_microphone_and_emergency_stop() {
    with_own_jack_server(|server| {
        let (sandbox, room) = (two_cards(), JackRoom::start(server));
        let games = "include = ['common/talk.toml', 'common/orders.toml', 'common/advice.toml', ";
        let answering = sandbox.read("cards/scenario.toml").replace("include = [", games);
        sandbox.write("cards/scenario.toml", answering);
        sandbox.speak_into("voice.wav", "Guide, thank you for the tour.");
        let display = Display::start(&sandbox);
        let run = start_in_a_room(&sandbox, server, &display, "push-to-talk");
        room.join_cyclorama();
        let sounds = |what| wait_for(what, || (room.listen() > JackRoom::AUDIBLE).then_some(()));
        let is_silent = |what| wait_for(what, || (room.listen() < JackRoom::AUDIBLE / 10.0).then_some(()));
        let shows = |is_so: fn([u8; 3]) -> bool| {
            wait_for("the picture", || is_so(display.pixels()[108 * Display::WIDTH + 160]).then_some(()));
        };
        let mut hands = Hands::on(&sandbox, &run, "voice.wav");

        hands.take("press Start; shows running; press Listen; hears sound; health Frame \\d+ ms; health Dropouts \\d");
        sounds("the engine");
        hands.take("faders Home");
        is_silent("the faders to close");
        hands.take("hears sound; down k");
        sounds("talkback");
        hands.take("up k; faders End");
        hands.take("press Pause; shows paused; hears silence");
        is_silent("the pause");
        hands.take("down k");
        sounds("talkback in a pause");
        hands.take("up k; press Resume; shows running; hears sound");

        shows(is_red);
        hands.take("press Emergency stop; hears silence");
        shows(is_calm);
        is_silent("the emergency stop");
        hands.take("press Resume; shows running; faders Home");
        shows(is_red);

        let spoken = || run.events().into_iter().filter(|it| it["type"] == "speech" && it["who"] == "visitor").count();
        room.say(&sandbox.path("voice.wav"), 0);
        assert!(run.state()["microphone"]["hearing"] == false && spoken() == 0, "it was heard with no key down");
        hands.take("down t");
        wait_for("the key to open the microphone", || {
            room.say(&sandbox.path("voice.wav"), 0);
            (run.state()["microphone"]["hearing"] == true).then_some(())
        });
        hands.take("up t; health Answer \\d");
        assert_eq!(spoken(), 1);
        hands.finish();
        shut_down(run);
    });
}

#[test]
fn a_sign_tells_the_trainee_that_an_open_microphone_listens_and_hears() {
    with_own_jack_server(|server| {
        let (sandbox, room) = (two_cards(), JackRoom::start(server));
        sandbox.speak_into("voice.wav", "Please wait for me at the bridge, for I may be some time yet.");
        let display = Display::start(&sandbox);
        let run = start_in_a_room(&sandbox, server, &display, "open");
        room.join_cyclorama();
        // The middle of the window's foot.
        let has = |is_so: fn([u8; 3]) -> bool| {
            let pixels = display.pixels();
            let foot = (140..180).flat_map(|row| &pixels[row * Display::WIDTH..][110..210]);
            foot.filter(|pixel| is_so(**pixel)).count() > 20
        };
        let is_lettering = |[red, green, blue]: [u8; 3]| red > 180 && green > red && blue > green;
        let is_green = |[red, green, blue]: [u8; 3]| red < 40 && green > 80 && blue < 70;
        wait_for("the picture", || is_red(display.pixels()[108 * Display::WIDTH + 160]).then_some(()));
        assert!(!has(is_lettering) && !has(is_green));
        run.press("start");
        wait_for("the sign", || has(is_lettering).then_some(()));
        wait_for("the sign to turn green", || {
            std::thread::scope(|scope| {
                let speaking = scope.spawn(|| room.say(&sandbox.path("voice.wav"), 0));
                wait_for("the words to end", || (has(is_green) || speaking.is_finished()).then(|| has(is_green)))
            })
            .then_some(())
        });
        run.press("pause");
        wait_for("the sign to go", || (!has(is_lettering) && !has(is_green)).then_some(()));
        shut_down(run);
    });
}
