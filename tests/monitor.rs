//! Picture and sound for browsers, the instructor's voice, and what the room shows of itself.

use std::process::Command;

use recording::Recording;
use serde_json::{Value, json};

use crate::support::{Display, JackRoom, Running, Sandbox, finish, turn_at_the_models, wait_for, with_own_jack_server};

const RECORDING: &str = "data/cyclorama/recordings/cards.mcap";
const ENGINE_ON_THE_LEFT: &str = "
[place.left]
at = [-4, 0]
[process.idling]
after = 0
steps = ['left: sound generator 75']";

pub fn two_cards() -> Sandbox {
    let sandbox = Sandbox::new();
    let on_a_net = include_str!("data/two-cards.toml").replace("\nname = \"the ", "\nnets = 'tour'\nname = \"the ");
    sandbox.write("cards/scenario.toml", on_a_net + ENGINE_ON_THE_LEFT);
    sandbox
}

fn record(sandbox: &Sandbox, script: &str) {
    std::fs::create_dir_all(sandbox.path(RECORDING).parent().unwrap()).unwrap();
    sandbox.succeed(&format!("play cards - --venue headless --record {RECORDING}"), script);
}

fn start_headless(sandbox: &Sandbox) -> Running {
    Running::start(sandbox, &mut sandbox.command("run cards --venue headless --start --record run.mcap"))
}

/// The route is what follows `/api/monitor/`, with its query. With a body it is a POST.
pub fn ask(run: &Running, route: &str, body: Option<&[u8]>) -> Result<Vec<u8>, String> {
    let joint = if route.contains('?') { '&' } else { '?' };
    let url = run.console_url.replace("/?", &format!("/api/monitor/{route}{joint}"));
    let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
    let response = body.map_or_else(|| client.get(&url).call(), |bytes| client.post(&url).send(bytes)).unwrap();
    let (status, bytes) = (response.status(), response.into_body().read_to_vec().unwrap());
    if status.is_success() {
        Ok(bytes)
    } else {
        Err(format!("{} {}", status.as_u16(), String::from_utf8_lossy(&bytes)))
    }
}

#[track_caller]
fn assert_refused(run: &Running, route: &str, body: Option<&[u8]>, status: u16, words: &str) {
    let refusal = ask(run, route, body).map(|bytes| bytes.len()).unwrap_err();
    assert!(refusal.starts_with(&status.to_string()) && refusal.contains(words), "{route}: {refusal}");
}

/// Converts the input, and gives the output's bytes.
pub fn ffmpeg(sandbox: &Sandbox, input: &str, options: &str) -> Vec<u8> {
    let arguments = format!("-v error -y -i {input} {options} converted");
    finish(Command::new("ffmpeg").args(arguments.split(' ')).current_dir(sandbox.path("")), "").success();
    std::fs::read(sandbox.path("converted")).unwrap()
}

const MIDDLE_PIXEL: &str = "-frames:v 1 -vf format=rgb24,crop=1:1:iw/2:ih*0.6 -f rawvideo";

/// A little below the middle, where the trainee sees the red card.
pub fn colour_of(sandbox: &Sandbox, jpeg: &[u8]) -> [u8; 3] {
    sandbox.write("picture.jpg", jpeg);
    ffmpeg(sandbox, "picture.jpg", MIDDLE_PIXEL).try_into().unwrap()
}

pub fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 60 && red / 2 > green.max(blue)
}

pub fn is_calm(colour: [u8; 3]) -> bool {
    colour.iter().all(|level| (140..190).contains(level) && level.abs_diff(colour[0]) < 14)
}

/// The left ear's and the right's, in dBFS.
pub fn levels_db(stereo: &[u8]) -> [f32; 2] {
    let frames = stereo.as_chunks::<4>().0;
    [0, 2].map(|at| {
        let squares =
            frames.iter().map(|frame| (f32::from(i16::from_le_bytes([frame[at], frame[at + 1]])) / 32_768.0).powi(2));
        10.0 * (squares.sum::<f32>() / frames.len() as f32).log10()
    })
}

#[test]
fn consoles_share_the_view_and_sound_of_a_room_that_has_neither() {
    let sandbox = two_cards();
    let run = start_headless(&sandbox);
    run.wait_until_time(0.5);
    assert_eq!(run.workers("monitor-worker"), [0; 0], "nobody watches yet");
    let pictures = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| ask(&run, "picture", None).unwrap())).map(|console| console.join().unwrap())
    });
    assert!(is_red(colour_of(&sandbox, &pictures[0])) && pictures.iter().all(|picture| *picture == pictures[0]));

    let number = |piece: &[u8]| u64::from_le_bytes(*piece.first_chunk().unwrap());
    let mut from = number(&ask(&run, "sound", None).unwrap());
    let [left_db, right_db] = wait_for("the engine's sound", || {
        let piece = ask(&run, &format!("sound?from={from}"), None).unwrap();
        from = number(&piece);
        Some(levels_db(&piece[8..])).filter(|[left_db, _]| *left_db > -26.0)
    });
    assert!(left_db > right_db + 1.0, "{left_db} {right_db}");
    assert_refused(&run, "talkback", Some(&[0; 320]), 409, "no loudspeakers");

    run.press("panic");
    wait_for("a calm picture", || is_calm(colour_of(&sandbox, &ask(&run, "picture", None).unwrap())).then_some(()));
    assert_eq!(levels_db(&ask(&run, "sound", None).unwrap()[8..]), [f32::NEG_INFINITY; 2]);
}

#[test]
fn a_recording_is_seen_and_heard_from_anywhere_while_a_run_goes_on() {
    let sandbox = two_cards();
    record(&sandbox, "wait 4\n");
    let run = start_headless(&sandbox);
    let colour = |view: &str| {
        colour_of(&sandbox, &ask(&run, &format!("frame?recording=cards&t=1&width=160{view}"), None).unwrap())
    };
    let turned_round = "&from=free&x=0&y=1.65&z=0&yaw_deg=180";
    assert!(is_red(colour("")) && !is_red(colour(turned_round)));

    let stretch = |more: &str| ask(&run, &format!("stretch?recording=cards&t=2&seconds=1{more}"), None).unwrap();
    let ([left_db, right_db], [left_behind_db, right_behind_db]) =
        (levels_db(&stretch("")), levels_db(&stretch(turned_round)));
    assert!(left_db > right_db + 1.0 && right_behind_db > left_behind_db + 1.0, "{left_db} {right_db}");
    assert!(stretch("") == stretch(""));
    let hurried = stretch("&speed=4");
    assert_eq!(hurried.len(), 4 * 48_000);
    assert!(levels_db(&hurried[..4 * 20_000])[0] > -30.0 && levels_db(&hurried[4 * 40_000..])[0] < -60.0);

    for (route, status, words) in [
        ("frame?recording=none&t=0", 404, "no recording"),
        ("frame?recording=cards&t=99", 400, "ends at 4"),
        ("frame?recording=cards&t=-1", 400, "zero or more"),
        ("frame?recording=cards&t=0&width=9000", 400, "from 64 to 1920"),
        ("frame?recording=cards&t=0&from=character&who=nobody", 400, "nobody"),
        ("frame?recording=cards&t=0&from=free&x=1", 400, "needs `x`, `y` and `z`"),
        ("frame?recording=cards&t=0&from=free&x=NaN&y=1&z=1", 400, "finite"),
        ("stretch?recording=cards&t=0&seconds=60", 400, "from 0.02 to 10"),
        ("stretch?recording=cards&t=0&speed=NaN", 400, "from 0.25 to 4"),
    ] {
        assert_refused(&run, route, None, status, words);
    }
}

#[test]
fn a_video_has_picture_sound_and_captions_that_stay_text() {
    let sandbox = two_cards();
    record(&sandbox, "say <b>Halt</b> & {\\an8} --> '%{pts}' now\nwait 2\n");
    let export = format!("export {RECORDING} --format video --size 320x180 --fps 2 --until 2 --out a:b.mp4");
    sandbox.succeed(&export, "");
    let mut probe = Command::new("ffprobe");
    probe.args("-v error -of json -show_streams -show_format".split(' ')).arg(sandbox.path("a:b.mp4"));
    let probed: Value = serde_json::from_str(&finish(&mut probe, "").success()).unwrap();
    assert_eq!([0, 1, 2].map(|stream| &probed["streams"][stream]["codec_type"]), ["video", "audio", "subtitle"]);
    assert_eq!((&probed["streams"][0]["nb_frames"], &probed["streams"][0]["width"]), (&json!("4"), &json!(320)));
    assert_eq!(probed["streams"][2]["disposition"]["default"], 0, "the captions would show twice");

    assert!(is_red(ffmpeg(&sandbox, "file:a:b.mp4", MIDDLE_PIXEL).try_into().unwrap()));
    assert!(levels_db(&ffmpeg(&sandbox, "file:a:b.mp4", "-f s16le"))[0] > -30.0);
    let track = ffmpeg(&sandbox, "file:a:b.mp4", "-map 0:s -c copy -f data");
    assert!(String::from_utf8_lossy(&track).contains("<b>Halt</b> & ｛＼an8｝ --> '%｛pts｝' now"), "{track:?}");

    let mut without_ffmpeg = sandbox.command(&export);
    finish(without_ffmpeg.env("PATH", sandbox.path("")), "").assert_fails(1, &["needs ffmpeg"]);
    sandbox.run(&export.replace("320x", "321x"), "").assert_fails(1, &["must be even"]);
    let names: Vec<_> = std::fs::read_dir(sandbox.path("")).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert!(!format!("{names:?}").contains("partial"), "{names:?}");
}

#[test]
fn talkback_reaches_a_room_that_has_not_started_from_one_console_at_a_time() {
    with_own_jack_server(|server| {
        let (sandbox, room) = (two_cards(), JackRoom::start(server));
        let loudspeakers = "{ azimuth-deg = 0 }, ".to_owned() + &"{ subwoofer = true }, ".repeat(11);
        sandbox.write(
            "venue.toml",
            format!("name = 'a'\nmicrophone.mode = 'none'\nsound.loudspeakers = [{loudspeakers}]"),
        );
        let mut command = sandbox.command("run cards --venue venue.toml");
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        room.join_loudspeakers();
        assert_eq!(room.listen(), 0.0);
        let buzz: Vec<u8> = (0..8000_i16).flat_map(|n| (n % 50 * 200 - 5000).to_le_bytes()).collect();
        wait_for("the voice in the room", || {
            wait_for("the line", || ask(&run, "talkback?console=1", Some(&buzz)).ok());
            let second = ask(&run, "talkback?console=2", Some(&buzz));
            (second.is_err_and(|cause| cause.contains("another console")) && room.listen() > 0.05).then_some(())
        });
        assert_refused(&run, "talkback?console=1", Some(&[0; 3]), 400, "16-bit");
        assert_refused(&run, "talkback?console=1", Some(&[0; 16_002]), 413, "16000 bytes");
    });
}

#[test]
fn a_spoken_radio_call_is_played_and_recorded_in_the_instructor_s_own_voice() {
    let (sandbox, _turn) = (two_cards(), turn_at_the_models());
    sandbox.speak_into("call.wav", "Please wait for me at the bridge.");
    let call = ffmpeg(&sandbox, "call.wav", "-af apad=pad_dur=2 -ar 16000 -f s16le");
    let run = start_headless(&sandbox);
    run.wait_until_time(0.1);
    assert_refused(&run, "radio?who=guide", Some(&[0; 32_000]), 400, "no words were heard");
    assert_refused(&run, "radio?who=giude", Some(&call), 400, "guide");
    let take: Value = serde_json::from_slice(&ask(&run, "radio?who=guide", Some(&call)).unwrap()).unwrap();
    assert!(take["text"].as_str().unwrap().contains("wait for me"), "{take}");
    let speech = run.wait_for_event(0, &json!({"type": "speech", "who": "guide", "radio": true, "text": take["text"]}));
    let started = speech["t"].as_f64().unwrap();
    run.wait_until_time(started + 1.0);
    run.press("quit");
    run.finish().success();

    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    let voice = recording.snapshot_at(protocol::Time::from_seconds(started + 0.5)).voices.remove(0);
    let sound = recording.clause(voice.clause).unwrap().unwrap().sound;
    let (played_s, spoken_s) = (sound.samples.len() as f64 / 16_000.0, call.len() as f64 / 32_000.0 - 2.0);
    assert!(
        voice.radio && sound.sample_rate_hz == 16_000 && (played_s - spoken_s).abs() < 0.5,
        "{played_s} {spoken_s}"
    );
}

#[test]
fn the_wall_fades_in_an_emergency_and_keeps_its_window_from_run_to_run() {
    let sandbox = two_cards();
    let view = "view = [{ name = 'window', width = 320, height = 180, horizontal-fov-deg = 80 }]";
    sandbox.write("venue.toml", format!("name = 'desk'\nsound.play = false\nmicrophone.mode = 'none'\n{view}"));
    let (display, mut command) = (Display::start(&sandbox), sandbox.command("run cards --venue venue.toml --start"));
    let run = Running::start(&sandbox, command.env("DISPLAY", &display.name));
    let wait_until = |is_so: fn([u8; 3]) -> bool| {
        wait_for("the picture to change", || is_so(display.pixels()[108 * Display::WIDTH + 160]).then_some(()));
    };
    wait_until(is_red);
    run.press("panic");
    wait_until(is_calm);
    run.press("start");
    wait_until(is_red);
    wait_for("a frame's time", || run.state()["health"]["frame_ms"].as_f64().filter(|ms| *ms > 0.0));

    let windows = run.workers("window-worker");
    run.press("reset");
    run.wait_for_state(&json!({"phase": "ready", "loading": null}));
    run.press("panic");
    wait_until(is_calm);
    assert!(windows.len() == 1 && windows == run.workers("window-worker"));
}

#[test]
fn the_whole_broadcast_fits_on_the_theatre_s_screen() {
    let sandbox = two_cards();
    let as_news =
        sandbox.read("cards/scenario.toml").replace("\naide =", "\nreport-by = 'guide'\nchannel = 'News'\naide =");
    let news = "\n[[news]]\nsubject = 'visit'\nsay = 'The visit is over, and everyone has gone home.'";
    sandbox.write("cards/scenario.toml", as_news.replace("> 3600", "> 1") + news);
    sandbox.write(
        "venue.toml",
        include_str!("../venue-config/theatre.toml").replace("1920", "320").replace("1080", "180"),
    );
    sandbox.succeed("play cards - --venue venue.toml", "wait for ending over\nwait 1\nsnapshot wall.png\n");
    let column = ffmpeg(&sandbox, "wall.png", "-vf format=gray,crop=1:ih:iw/2:0 -f rawvideo");
    let [screen, picture] = [8, 100].map(|level| column.iter().position(|pixel| *pixel > level).unwrap());
    assert!(picture > screen + 2, "the screen begins in row {screen}, and the broadcast in row {picture}");
}
