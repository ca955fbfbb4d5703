//! People who play roles from browsers.

use recording::Recording;
use serde_json::{Value, json};

use crate::monitor::{colour_of, ffmpeg, is_calm, levels_db, two_cards};
use crate::support::{Running, Sandbox, browser, find, finish, json_lines, turn_at_the_models, wait_for};

/// Behind the visitor, with a card that only someone who faces away from the visitor sees.
const RANGER: &str = "
[person.ranger]
at = [0, 3]
voice = 'man-2'
playable = true
[model.blue]
parts = [{ shape = 'box', centre = [0, 1.55, 0], size = [0.6, 0.6, 0.002], colour = '#0000ff' }]";

fn start(sandbox: &Sandbox, more: &str) -> Running {
    sandbox.write("plots/scenario.toml", include_str!("data/allotments.toml"));
    Running::start(
        sandbox,
        &mut sandbox.command(&format!("run plots --venue headless --seed 1 --record run.mcap {more}")),
    )
}

/// A seat, or whoever holds an invitation, without a browser.
struct Guest {
    api: String,
    token: String,
}

impl Guest {
    fn seated(run: &Running, role: &str) -> Self {
        let invitation = run.get("invitation")["links"][0]["url"].as_str().unwrap().to_owned();
        let (address, token) = invitation.split_once("seat.html?token=").unwrap();
        let invited = Self { api: format!("{address}api"), token: token.into() };
        let joined = invited.json("lobby/join", Some(json!({"name": "Trainee A", "role": role}))).unwrap();
        Self { token: joined["token"].as_str().unwrap().into(), ..invited }
    }

    /// With a body it is a POST.
    fn ask(&self, route: &str, body: Option<&[u8]>) -> Result<Vec<u8>, String> {
        let client: ureq::Agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let (url, bearer) = (format!("{}/{route}", self.api), format!("Bearer {}", self.token));
        let response = match body {
            Some(bytes) => client.post(url).header("Authorization", bearer).send(bytes),
            None => client.get(url).header("Authorization", bearer).call(),
        };
        let (parts, mut body) = response.unwrap().into_parts();
        let bytes = body.read_to_vec().unwrap();
        if parts.status.is_success() { Ok(bytes) } else { Err(String::from_utf8_lossy(&bytes).into()) }
    }

    fn json(&self, route: &str, body: Option<Value>) -> Result<Value, String> {
        let body = body.map(|body| body.to_string());
        Ok(serde_json::from_slice(&self.ask(route, body.as_ref().map(String::as_bytes))?).unwrap())
    }

    /// Keeps the seat through slow work, as its page would.
    fn stay_during<T>(&self, work: impl FnOnce() -> T) -> T {
        let (working, is_done) = std::sync::mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while is_done.recv_timeout(std::time::Duration::from_secs(1))
                    == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
                {
                    self.ask("seat", None).ok();
                }
            });
            let _working = working;
            work()
        })
    }
}

#[test]
fn two_seats_join_talk_to_each_other_and_to_an_agent_and_one_leaves() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox, "--speed 2");
    finish(&mut browser(&sandbox, "seats.mjs", &run), "").success();
    run.press("quit");
    run.finish().success();

    let events = json_lines(&sandbox.succeed("export run.mcap --format events", ""));
    find(&events, &json!({"type": "seat", "who": "beekeeper", "taken": true, "name": "Trainee A"}));
    find(&events, &json!({"type": "seat", "who": "florist", "taken": false}));
    sandbox.succeed("replay run.mcap", "");
}

#[test]
fn a_seat_has_its_own_eyes_and_ears_and_speaks_in_its_player_s_voice() {
    let (sandbox, _turn) = (two_cards(), turn_at_the_models());
    let cards =
        sandbox.read("cards/scenario.toml").replace("scenery = [", "scenery = [{ model = 'blue', at = [0, 3.8] }, ");
    sandbox.write("cards/scenario.toml", cards + RANGER);
    sandbox.speak_into("line.wav", "Please wait for me at the bridge.");
    let line = ffmpeg(&sandbox, "line.wav", "-af apad=pad_dur=1 -ar 16000 -f s16le");
    let run = Running::start(&sandbox, &mut sandbox.command("run cards --venue headless --start --record run.mcap"));
    let seat = Guest::seated(&run, "ranger");
    let started = seat.stay_during(|| {
        run.wait_for_event(0, &json!({"type": "seat", "who": "ranger"}));
        wait_for("the ranger to face the other way", || {
            let world = run.get("world");
            let yaw_deg = find(world["figures"].as_array()?, &json!({"id": "ranger"}))["yaw_deg"].as_f64()?;
            seat.json("seat/act", Some(json!({"deed": "turn", "left_deg": (180.0 - yaw_deg) % 360.0}))).unwrap();
            run.wait_until_time(run.now() + 1.0);
            (yaw_deg.abs() > 179.0).then_some(())
        });
        let colour = || colour_of(&sandbox, &seat.ask("seat/picture", None).unwrap());
        let [red, green, blue] = colour();
        assert!(blue > 60 && blue / 2 > red.max(green), "{red} {green} {blue}");

        // The engine is on the visitor's left, and so on the right of someone who faces the other way.
        let number = |piece: &[u8]| u64::from_le_bytes(*piece.first_chunk().unwrap());
        let mut from = number(&seat.ask("seat/sound", None).unwrap());
        let [left_db, right_db] = wait_for("the engine's sound", || {
            let piece = seat.ask(&format!("seat/sound?from={from}"), None).unwrap();
            from = number(&piece);
            Some(levels_db(&piece[8..])).filter(|[_, right_db]| *right_db > -30.0)
        });
        assert!(right_db > left_db + 1.0, "{left_db} {right_db}");

        assert!(seat.ask("seat/speech", Some(&[0; 32_000])).unwrap_err().contains("no words were heard"));
        let take: Value = serde_json::from_slice(&seat.ask("seat/speech", Some(&line)).unwrap()).unwrap();
        assert!(take["text"].as_str().unwrap().contains("wait for me"), "{take}");
        let speech = run.wait_for_event(0, &json!({"type": "speech", "who": "ranger", "text": take["text"]}));
        run.wait_until_time(speech["t"].as_f64().unwrap() + 1.0);
        run.press("panic");
        wait_for("a calm picture", || is_calm(colour()).then_some(()));
        speech["t"].as_f64().unwrap()
    });
    run.press("quit");
    run.finish().success();

    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    let voice = recording.snapshot_at(protocol::Time::from_seconds(started + 0.5)).voices.remove(0);
    assert_eq!(recording.clause(voice.clause).unwrap().unwrap().sound.sample_rate_hz, 16_000);
}

#[test]
fn seats_outlast_a_run_unless_the_room_takes_their_role() {
    let sandbox = Sandbox::new();
    let run = start(&sandbox, "");
    let [beekeeper, florist] = ["beekeeper", "florist"].map(|role| Guest::seated(&run, role));
    beekeeper.stay_during(|| {
        florist.stay_during(|| run.send(&json!({"command": "prepare", "role": "florist"})));
        assert!(wait_for("the seat to end", || florist.json("seat", None).err()).contains("your role is not free"));
        run.press("start");
        run.wait_for_event(0, &json!({"type": "seat", "who": "beekeeper", "taken": true}));

        // The room's own role can go to an agent, to a seat, and back.
        let player_is = |kind: &str| {
            let player = || find(run.state()["roles"].as_array().unwrap(), &json!({"id": "florist"}))["player"].clone();
            wait_for(kind, || (player()["kind"] == kind).then_some(()));
        };
        run.send(&json!({"command": "unseat", "who": "florist"}));
        player_is("agent");
        let second = Guest::seated(&run, "florist");
        run.wait_for_event(0, &json!({"type": "seat", "who": "florist", "taken": true, "name": "Trainee A"}));
        run.press("reseat");
        player_is("room");
        assert!(second.json("seat", None).unwrap_err().contains("back to the room"));
        run.send(&json!({"command": "say", "text": "Warden, how are the beans?"}));
        run.wait_for_event(0, &json!({"type": "speech", "who": "warden", "to": ["florist"]}));

        run.send(&json!({"command": "remove", "who": "beekeeper"}));
        assert!(wait_for("the seat to end", || beekeeper.json("seat", None).err()).contains("left the exercise"));
    });
    run.press("quit");
    run.finish().success();

    let recording = Recording::open(&sandbox.path("run.mcap")).unwrap();
    assert_eq!(
        (recording.header().trainee.as_str(), recording.header().lead.as_deref()),
        ("florist", Some("newcomer"))
    );
    sandbox.succeed("replay run.mcap", "");
}
