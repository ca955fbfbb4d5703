//! `run` and `review` on a real X server and a real JACK server, neither of which has hardware behind it.

mod resemblance;

use std::collections::BTreeSet;
use std::process::Command;

use protocol::Time;
use recording::Recording;
use serde_json::{Value, json};

use self::resemblance::assert_was_played;
use crate::support::{
    Display, JackRoom, Running, Sandbox, find, finish, fits, json_lines, repository, wait_for, with_own_jack_server,
};

const ORDER: &str = "Sergeant, secure the area.";

fn start_in_theatre(sandbox: &Sandbox, server: &str, display: &Display, arguments: &str) -> Running {
    let mut command = sandbox.command(&format!("{arguments} --venue theatre"));
    Running::start(sandbox, command.env("JACK_DEFAULT_SERVER", server).env("DISPLAY", &display.name))
}

fn begin_without_the_director(run: &Running) {
    run.send(&json!({"command": "hold", "cue": "all"}));
    // The second cuts the opening drive short.
    (0..2).for_each(|_| run.press("start"));
}

fn end_of(speech: &Value) -> f64 {
    speech["t"].as_f64().unwrap() + speech["duration"].as_f64().unwrap()
}

fn wait_for_silence(run: &Running) {
    wait_for("silence", || {
        let (now, events) = (run.now(), run.events());
        let speeches = events.iter().filter(|event| event["type"] == "speech");
        (now > speeches.map(end_of).fold(2.0, f64::max) + 2.0).then_some(())
    });
}

/// Like a person, it repeats itself if a character began to speak just as it did.
fn give_the_order_at(gain_db: i32, run: &Running, room: &JackRoom, sandbox: &Sandbox) -> Value {
    sandbox.speak_into("order.wav", ORDER);
    for _ in 0..3 {
        wait_for_silence(run);
        let since = run.events().len();
        room.forget_what_was_heard();
        room.say(&sandbox.path("order.wav"), gain_db);
        // If the order is lost, the next to speak is the sergeant, with a hint.
        let next = run.wait_for_event(since, &json!({"type": "speech"}));
        if next["who"] == "lieutenant" && fits(&next["acts"][0], &json!({"act": "order", "topic": "secure-area"})) {
            return next;
        }
    }
    panic!("the order was not understood");
}

/// The characters' clauses in this stretch of a recording, one after another, and their rate.
fn clauses_between(from_s: f64, until_s: f64, recording: &Recording) -> (Vec<f32>, u32) {
    let moments = (1..).map(|tenth| from_s + 0.1 * f64::from(tenth)).take_while(|&t| t < until_s);
    let voices = moments.flat_map(|t| recording.snapshot_at(Time::from_seconds(t)).voices);
    let clauses = BTreeSet::from_iter(voices.map(|voice| voice.clause));
    let sounds = Vec::from_iter(clauses.into_iter().filter_map(|id| Some(recording.clause(id).unwrap()?.sound)));
    (sounds.iter().flat_map(|sound| sound.samples.iter().copied()).collect(), sounds[0].sample_rate_hz)
}

#[test]
fn a_spoken_order_its_reply_and_two_cues_are_in_the_recording_and_its_review() {
    with_own_jack_server(|server| {
        let sandbox = Sandbox::new();
        let (room, display) = (JackRoom::start(server), Display::start(&sandbox));
        let run = start_in_theatre(&sandbox, server, &display, "run --seed 1 --record run.mcap");
        room.join_cyclorama();
        display.wait_for_picture();
        assert!(fits(&run.state(), &json!({"phase": "ready", "notices": []})), "{}", run.state());
        begin_without_the_director(&run);

        let order = give_the_order_at(0, &run, &room, &sandbox);
        let since = order["n"].as_u64().unwrap() as usize;
        let reply = run.wait_for_event(since, &json!({"type": "speech", "who": "sergeant"}));
        run.wait_for_event(since, &json!({"type": "task", "task": "secure-area", "state": "ordered"}));
        let next = run.wait_for_event(reply["n"].as_u64().unwrap() as usize + 1, &json!({"type": "speech"}));
        run.wait_until_time(end_of(&next) + 0.5);
        run.press("panic");
        run.wait_for_state(&json!({"phase": "paused", "emergency_stop": true}));
        let played_live = room.take_what_was_heard();
        wait_for("the emergency stop to silence the room", || (room.listen() == 0.0).then_some(()));
        run.press("start");

        let mut browser = Command::new("node");
        browser.arg(repository("operator-ui/tests/fire-cue.mjs")).args([&run.console_url, "eagle-1-6-calls"]);
        finish(browser.env("XDG_RUNTIME_DIR", sandbox.path("")), "").success();
        run.send_osc("/cyclorama/cue s explosion");
        run.wait_for_event(since, &json!({"type": "cue", "cue": "explosion"}));
        run.send_osc("/cyclorama/stop");
        // It stays for the instructor, who has opened a console.
        run.wait_for_state(&json!({"phase": "ended"}));
        run.send_osc("/cyclorama/quit");
        run.finish().success();

        assert_the_recording_holds(&order, &reply, &sandbox);
        sandbox.succeed("replay run.mcap", "");
        let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
        let (two_lines, rate_hz) = clauses_between(reply["t"].as_f64().unwrap(), end_of(&next), &recording);
        assert_was_played((&two_lines, rate_hz), (&played_live, JackRoom::RATE_HZ));

        let review = start_in_theatre(&sandbox, server, &display, "review run.mcap --wait");
        room.join_loudspeakers();
        let spoken = recording.utterances().last().unwrap();
        review.send(&json!({"command": "seek", "t": spoken.started}));
        room.forget_what_was_heard();
        review.press("start");
        review.wait_until_time((spoken.started + spoken.duration).seconds());
        review.press("pause");
        review.wait_for_state(&json!({"phase": "paused"}));
        let said = audio_io::decode_file(&sandbox.path("order.wav")).unwrap();
        assert_was_played((&said.samples, said.sample_rate), (&room.take_what_was_heard(), JackRoom::RATE_HZ));
        review.send(&json!({"command": "seek", "t": reply["t"].as_f64().unwrap() - 0.04}));
        room.forget_what_was_heard();
        review.press("start");
        review.wait_until_time(end_of(&next) + 0.5);
        display.wait_for_picture();
        review.press("stop");
        assert!(review.finish().success().contains(reply["text"].as_str().unwrap()));
        assert_was_played((&two_lines, rate_hz), (&room.take_what_was_heard(), JackRoom::RATE_HZ));
    });
}

fn assert_the_recording_holds(order: &Value, reply: &Value, sandbox: &Sandbox) {
    let events = json_lines(&sandbox.succeed("export run.mcap --format events", ""));
    assert!(events.contains(order) && events.contains(reply));
    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert_eq!(recording.damage(), None);
    let inputs: Vec<Value> = recording.inputs().iter().map(|input| json!(input)).collect();
    find(&inputs, &json!({"type": "utterance", "source": "microphone", "text": order["text"]}));
    for (cue, source) in [("eagle-1-6-calls", "console"), ("explosion", "osc")] {
        find(&inputs, &json!({"type": "cue", "cue": cue, "source": source}));
        find(&events, &json!({"type": "cue", "cue": cue, "by": "instructor"}));
    }
    let onset = find(&inputs, &json!({"type": "voice-onset"}))["t"].as_f64().unwrap();
    let delay = reply["t"].as_f64().unwrap() - onset - order["duration"].as_f64().unwrap();
    println!("the reply began about {delay:.1} s after the order's last word");
    let voices = recording.snapshot_at(Time::from_seconds(reply["t"].as_f64().unwrap() + 0.1)).voices;
    let clause = voices.iter().find(|voice| voice.who == "sergeant").unwrap().clause;
    let sounds = [recording.clause(clause).unwrap().unwrap().sound, recording.utterance(0).unwrap().unwrap().sound];
    assert!(sounds.iter().all(|sound| sound.samples.iter().any(|sample| sample.abs() > 0.05)));
}

#[test]
fn a_line_twenty_decibels_above_the_trainee_s_first_is_a_shout_and_a_venue_may_keep_no_voice() {
    with_own_jack_server(|server| {
        let sandbox = Sandbox::new();
        let room = JackRoom::start(server);
        sandbox.write("private.toml", "name = 'private'\n[microphone]\nkeep-voice = false\nchannel = 1");
        let mut command = sandbox.command("run --seed 1 --venue private.toml --record run.mcap");
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        room.join_cyclorama();
        begin_without_the_director(&run);
        let efforts = [-20, 0].map(|gain_db| give_the_order_at(gain_db, &run, &room, &sandbox)["effort"].clone());
        assert_eq!(efforts, ["normal", "shout"]);
        run.press("stop");
        run.finish().success();
        assert_eq!(Recording::open(&sandbox.path("run.mcap")).unwrap().utterances().count(), 0);
    });
}

#[test]
fn each_of_two_trainees_is_heard_in_their_own_role_though_both_microphones_pick_them_up() {
    with_own_jack_server(|server| {
        let (sandbox, room) = (Sandbox::new(), JackRoom::start(server));
        let sockets = "[{ role = 'medic', channel = 2 }, { role = 'lieutenant', channel = 1 }]";
        sandbox.write("pair.toml", format!("name = 'pair'\nmicrophone.trainee = {sockets}"));
        let mut command = sandbox.command("run --seed 1 --venue pair.toml --record run.mcap");
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        room.wear_microphone(1);
        begin_without_the_director(&run);
        sandbox.speak_into("question.wav", "Sergeant, what happened?");
        wait_for_silence(&run);
        room.say(&sandbox.path("question.wav"), 0);
        let seated = run.wait_for_event(0, &json!({"type": "seat", "who": "medic", "taken": true}));
        let asked =
            run.wait_for_event(seated["n"].as_u64().unwrap() as usize, &json!({"type": "speech", "who": "medic"}));
        assert!(fits(&asked["acts"][0], &json!({"act": "ask", "topic": "accident"})), "{asked}");
        run.wait_for_event(0, &json!({"type": "speech", "who": "sergeant", "to": ["medic"]}));
        assert!(!run.events().iter().any(|event| fits(event, &json!({"type": "speech", "who": "lieutenant"}))));

        room.wear_microphone(0);
        give_the_order_at(0, &run, &room, &sandbox);
        run.press("stop");
        run.finish().success();
        let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
        let speakers = (0..recording.utterances().len()).map(|index| recording.utterance(index).unwrap().unwrap().who);
        assert_eq!(Vec::from_iter(speakers.take(2).map(|who| who.to_string())), ["medic", "lieutenant"]);
    });
}

#[test]
fn the_room_does_not_hear_itself_and_outlives_its_devices() {
    with_own_jack_server(|server| {
        let sandbox = Sandbox::new();
        let (room, display) = (JackRoom::start(server), Display::start(&sandbox));
        let run = start_in_theatre(&sandbox, server, &display, "run --seed 1 --record run.mcap");
        room.join_cyclorama();
        room.leak_at(-10.0);
        display.wait_for_picture();
        begin_without_the_director(&run);

        run.ask_sergeant("Sergeant, what happened?");
        wait_for("the microphone to pick him up", || {
            (run.state()["microphone"]["level_db"].as_f64() > Some(-50.0)).then_some(())
        });
        for cue in ["crowd-surges", "explosion"] {
            run.send(&json!({"command": "cue", "cue": cue}));
        }
        run.wait_until_time(run.now() + 15.0);
        wait_for_silence(&run);
        let events = run.events();
        let trainee_lines = events.iter().filter(|event| fits(event, &json!({"type": "speech", "who": "lieutenant"})));
        assert_eq!(trainee_lines.count(), 1);
        let heard_so_far = Recording::open(&sandbox.path("run.mcap")).unwrap();
        assert!(heard_so_far.inputs().iter().all(|input| input.kind != protocol::InputKind::VoiceOnset));

        sandbox.speak_into("order.wav", ORDER);
        let line = run.ask_sergeant("Sergeant, what happened?");
        let since = line["n"].as_u64().unwrap() as usize;
        room.say(&sandbox.path("order.wav"), -15);
        run.wait_for_event(since, &json!({"type": "interrupted", "who": "sergeant"}));
        let order = run.wait_for_event(since, &json!({"type": "speech", "who": "lieutenant"}));
        assert!(fits(&order["acts"][0], &json!({"act": "order", "topic": "secure-area"})), "{order}");
        let stages = wait_for("the answer's times", || {
            run.state()["health"]["latency"].as_array().cloned().filter(|it| !it.is_empty())
        });
        println!("{}", json!(stages));
        assert!(stages[0]["stage"] == "pause" && stages[0]["ms"].as_f64() >= Some(400.0));

        drop((display, room));
        ["no picture", "no sound", "microphone has failed"].iter().for_each(|words| run.wait_for_notice(words));
        let answer = run.ask_sergeant("Sergeant, who is hurt?");
        run.press("stop");
        run.finish().success();
        let events = json_lines(&sandbox.succeed("export run.mcap", ""));
        assert!(events.contains(&answer));
        assert_eq!(Recording::open(&sandbox.path("run.mcap")).unwrap().damage(), None);
        find(&events, &json!({"type": "hitch", "hitch": "dropout"}));
        sandbox.succeed("replay run.mcap", "");
    });
}
