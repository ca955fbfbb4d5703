//! A live room whose sound server, with its loudspeakers and its microphone, comes late and is then killed.

use protocol::InputKind;
use recording::Recording;
use serde_json::json;

use crate::support::{JackRoom, Running, Sandbox, wait_for, with_own_jack_server};

fn start_and_be_heard(server: &str, run: &Running) -> JackRoom {
    let room = JackRoom::start(server);
    room.join_cyclorama();
    wait_for("the village to be heard", || (room.listen() > 0.0).then_some(()));
    ["There is no sound", "Type the trainee's words"].iter().for_each(|words| run.wait_for_notice_to_go(words));
    wait_for("the microphone", || (run.state()["microphone"]["mode"] == "open").then_some(()));
    room
}

#[test]
fn the_exercise_goes_on_without_jack_and_takes_up_sound_and_microphone_whenever_it_comes() {
    with_own_jack_server(|server| {
        let sandbox = Sandbox::new();
        let loudspeakers: Vec<String> = (0..12).map(|n| format!("{{ azimuth-deg = {} }}", 30 * n)).collect();
        sandbox.write("ring.toml", format!("name = 'ring'\n[sound]\nloudspeakers = [{}]", loudspeakers.join(", ")));
        let mut command = sandbox.command("run --venue ring.toml --start --stay --record run.mcap");
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        run.send(&json!({"command": "hold", "cue": "all"}));
        run.wait_for_notice("There is no sound: no sound output was found");
        run.wait_for_notice("Type the trainee's words in the console: no microphone was found");

        start_and_be_heard(server, &run).kill();
        run.wait_for_notice("There is no sound until its device is back");
        run.wait_for_notice("Type the trainee's words in the console: the microphone has failed");
        run.ask_sergeant("Sergeant, who is hurt?");

        let room = start_and_be_heard(server, &run);
        sandbox.speak_into("question.wav", "Sergeant, what happened?");
        let since = run.events().len();
        room.say(&sandbox.path("question.wav"), 0);
        let heard = run.wait_for_event(since, &json!({"type": "speech", "who": "lieutenant"}));
        run.wait_for_event(heard["n"].as_u64().unwrap() as usize, &json!({"type": "speech", "who": "sergeant"}));
        run.finish_with_a_whole_recording(&sandbox);
        let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
        let is_voiced = |kind: &InputKind| matches!(kind, InputKind::Clause { timing: Some(_), .. });
        assert!(recording.inputs().iter().any(|input| is_voiced(&input.kind)));
    });
}
