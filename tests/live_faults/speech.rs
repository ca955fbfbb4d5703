//! Recognition and synthesis that hang, and then crash.

use serde_json::json;

use crate::support::{JackRoom, Running, Sandbox, has_ended, signal, wait_for, with_own_jack_server};

const VENUE: &str = "name = 'booth'\nsound.headphones = true\nmicrophone.mode = 'push-to-talk'";

fn say_with_the_key_down(file: &str, run: &Running, room: &JackRoom, sandbox: &Sandbox) {
    run.send_osc("/cyclorama/talk i 1");
    wait_for("the key to open the microphone", || (run.state()["microphone"]["hearing"] == true).then_some(()));
    room.say(&sandbox.path(file), 0);
    run.send_osc("/cyclorama/talk i 0");
}

fn wait_for_both_to_be_started_again(run: &Running, cause: &str) {
    for part in ["recognition", "synthesis"] {
        run.wait_for_notice(&format!("Speech {part} failed, and was started again: {cause}"));
    }
}

#[test]
fn speech_that_hangs_or_crashes_is_started_again_and_no_child_outlives_a_kill() {
    with_own_jack_server(|server| {
        let (sandbox, room) = (Sandbox::new(), JackRoom::start(server));
        sandbox.write("booth.toml", VENUE);
        let mut command = sandbox.command("run --venue booth.toml --start --stay");
        let run = Running::start(&sandbox, command.env("JACK_DEFAULT_SERVER", server));
        run.send(&json!({"command": "hold", "cue": "all"}));
        room.join_cyclorama();

        // Only what is said with the key down is heard.
        sandbox.speak_into("order.wav", "Sergeant, secure the area.");
        sandbox.speak_into("question.wav", "Sergeant, what happened?");
        room.say(&sandbox.path("order.wav"), 0);
        room.listen();
        say_with_the_key_down("question.wav", &run, &room, &sandbox);
        let heard = run.wait_for_event(0, &json!({"type": "speech", "who": "lieutenant"}));
        assert_eq!(heard["acts"], json!([{"act": "ask", "topic": "accident"}]), "{heard}");

        let hung = run.workers("speech-worker");
        assert_eq!(hung.len(), 2);
        hung.iter().for_each(|&child| signal(child, "STOP"));
        say_with_the_key_down("order.wav", &run, &room, &sandbox);
        run.wait_for_notice("Speech recognition is not answering; type");
        run.ask_sergeant("Sergeant, who is hurt?");
        run.wait_for_notice("captions but no voice");
        assert!(room.listen() > 0.0);
        wait_for_both_to_be_started_again(&run, "it gave no answer in 30 s");

        let are_new = |workers: &Vec<u32>| workers.len() == 2 && workers.iter().all(|it| !hung.contains(it));
        let successors = wait_for("new workers", || Some(run.workers("speech-worker")).filter(are_new));
        successors.iter().for_each(|&child| signal(child, "KILL"));
        wait_for_both_to_be_started_again(&run, "it ended with signal");
        let since = run.events().len();
        say_with_the_key_down("question.wav", &run, &room, &sandbox);
        let heard = run.wait_for_event(since, &json!({"type": "speech", "acts": heard["acts"]}));
        run.wait_for_event(heard["n"].as_u64().unwrap() as usize, &json!({"type": "speech", "who": "sergeant"}));
        let (recording, events) = run.stop();
        sandbox.assert_whole(&recording, &events);

        run.press("reset");
        assert_eq!(run.state()["notices"], json!([]), "the next trainee starts afresh");
        let children = run.process.children();
        run.process.signal("KILL");
        wait_for("the children to end", || children.iter().all(|&child| has_ended(child)).then_some(()));
    });
}
