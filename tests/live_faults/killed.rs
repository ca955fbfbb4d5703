//! `kill -9`, and the offer to try again that the next start makes.

use recording::{Damage, Recording};
use serde_json::{Value, json};

use crate::support::{Running, Sandbox, browser, finish, json_lines, wait_for};

fn start(sandbox: &Sandbox, arguments: &str) -> Running {
    Running::start(sandbox, &mut sandbox.command(&format!("run --venue headless --speed 5 --stay {arguments}")))
}

/// Once the disk holds two seconds more than have passed now. Gives the recording.
fn kill(run: Running, sandbox: &Sandbox) -> Recording {
    let (path, t) = (sandbox.path(run.state()["recording"].as_str().unwrap()), run.now() + 2.0);
    wait_for("the run to reach the disk", || (Recording::open(&path).unwrap().duration().seconds() > t).then_some(()));
    run.process.signal("KILL");
    assert_eq!(run.finish().status, None);
    Recording::open(&path).unwrap()
}

fn offer_of_next_start(sandbox: &Sandbox) -> Value {
    start(sandbox, "").state()["unfinished"].take()
}

#[test]
fn a_killed_run_opens_and_is_offered_again_from_its_last_second() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox, "--start --trainee Visitor --record run.mcap");
    run.send(&json!({"command": "hold", "cue": "all"}));
    let answer = run.ask_sergeant("Sergeant, what happened?");
    run.press("pause");
    assert_eq!(offer_of_next_start(&sandbox), Value::Null, "it is still being recorded");
    run.press("start");
    let cut = kill(run, &sandbox);

    assert_eq!(cut.damage(), Some(&Damage::Cut));
    let exported = sandbox.run("export run.mcap", "");
    assert!(exported.stderr.contains("cut short"), "{}", exported.stderr);
    assert!(json_lines(&exported.success()).contains(&answer));
    sandbox.succeed("replay run.mcap", "");
    let review = Running::start(&sandbox, &mut sandbox.command("review run.mcap --speed 50"));
    assert!(review.finish().success().contains(answer["text"].as_str().unwrap()));

    // The offer outlasts a start that is killed while it waits, which leaves no file of its own.
    let idle = start(&sandbox, "");
    let (offer, unused) = (idle.state()["unfinished"].take(), idle.state()["recording"].take());
    assert_eq!((&offer["recording"], &offer["t"]), (&json!("run"), &json!(cut.duration().seconds().floor())));
    idle.process.signal("KILL");
    assert!(idle.finish().stderr.contains("with Visitor, was cut off at"));
    assert_eq!(offer_of_next_start(&sandbox), offer);
    assert!(!sandbox.path(unused.as_str().unwrap()).exists());

    let run = start(&sandbox, "");
    finish(&mut browser(&sandbox, "unfinished.mjs", &run), "").success();
    assert!(run.events().contains(&answer));
    run.press("start");
    run.ask_sergeant("Sergeant, who is hurt?");
    run.finish_with_a_whole_recording(&sandbox);
    assert_eq!(offer_of_next_start(&sandbox), Value::Null);
}

#[test]
fn the_offer_ends_when_it_is_dismissed_or_another_exercise_starts() {
    let sandbox = Sandbox::new();
    sandbox.write("cards/scenario.toml", include_str!("../data/two-cards.toml"));
    let dismiss = |run: &Running| assert_eq!(run.post("unfinished/dismiss", "{}").0, 200);
    for decline in [dismiss, |run: &Running| run.press("start")] {
        kill(start(&sandbox, "cards --start"), &sandbox);
        let run = start(&sandbox, "cards");
        assert_eq!(run.state()["unfinished"]["title"], "Two cards");
        decline(&run);
        run.wait_for_state(&json!({"unfinished": null}));
        drop(run);
        assert_eq!(offer_of_next_start(&sandbox), Value::Null);
    }
    assert_eq!(sandbox.path("data/cyclorama/recordings").read_dir().unwrap().count(), 3);
}
