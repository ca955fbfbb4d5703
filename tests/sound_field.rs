//! A live room whose sound server is killed.

use serde_json::json;

use crate::support::{JackRoom, Running, Sandbox, wait_for, with_own_jack_server};

#[test]
fn the_exercise_goes_on_while_jack_is_killed_and_the_sound_comes_back_with_it() {
    with_own_jack_server(|server| {
        let (sandbox, room) = (Sandbox::new(), JackRoom::start(server));
        let loudspeakers: Vec<String> = (0..12).map(|n| format!("{{ azimuth-deg = {} }}", 30 * n)).collect();
        sandbox.write("ring.toml", format!("name = 'ring'\n[sound]\nloudspeakers = [{}]", loudspeakers.join(", ")));
        let mut command = sandbox.command("run --venue ring.toml --start");
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        run.send(&json!({"command": "hold", "cue": "all"}));
        room.join_cyclorama();
        wait_for("the village to be heard", || (room.listen() > 0.0).then_some(()));

        room.kill();
        run.wait_for_notice("There is no sound until its device is back");
        run.ask_sergeant("Sergeant, who is hurt?");

        let room = JackRoom::start(server);
        room.join_cyclorama();
        wait_for("the village to be heard again", || (room.listen() > 0.0).then_some(()));
        let is_over = |notice: &str| !notice.contains("no sound") && !notice.contains("microphone has failed");
        wait_for("the notices to go", || is_over(&run.state()["notices"].to_string()).then_some(()));

        wait_for("the microphone to be back", || (run.state()["microphone"]["mode"] == "open").then_some(()));
        run.press("stop");
        run.finish().success();
    });
}
