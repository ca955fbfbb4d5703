use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use cyclorama_remote::{
    Deed, FromSeat, HeardLine, Nearby, NoQuery, Options, Player, Remote, RoleState, Route, State, Surroundings,
};
use protocol::{Choice, Command, Phase, Source};
use serde_json::{Value, json};

use crate::client::{get, post, request};
use crate::show_control::Desk;
use crate::{options, state};

/// The room has `role-0`. The lot can fall on the next two, and the last is absent.
fn cast(phase: Phase) -> State {
    let role = |number: usize| RoleState {
        id: format!("role-{number}").into(),
        label: format!("Role {number}"),
        briefing: format!("Secret {number}."),
        offered: number < 3,
        present: number < 11,
        player: if number == 0 { Player::Room } else { Player::Agent },
    };
    State { trainee: "role-0".into(), roles: (0..12).map(role).collect(), ..state(phase) }
}

fn open(state: &State) -> Remote {
    let own = Route::get("/seat/own", "", |FromSeat(role, NoQuery {})| Ok(role));
    let routes = vec![own, Route::get("/view", "", |NoQuery {}| Ok("the room's"))];
    Remote::start(Options { routes, ..options() }, state).unwrap()
}

fn ask(remote: &Remote, line: &str, token: &str, body: Value) -> (u16, Value) {
    let body = if line.starts_with("GET") { String::new() } else { body.to_string() };
    let (status, body) = request(remote, line, Some(token), &body);
    (status, serde_json::from_str(&body).unwrap())
}

fn invitation(remote: &Remote) -> String {
    get(remote, "/api/invitation")["links"][0]["url"]
        .as_str()
        .unwrap()
        .split_once("/seat.html?token=")
        .unwrap()
        .1
        .into()
}

fn try_to_join(remote: &Remote, request: Value) -> (u16, Value) {
    ask(remote, "POST /api/lobby/join", &invitation(remote), request)
}

fn join(remote: &Remote, role: &str) -> String {
    try_to_join(remote, json!({"name": "Player", "role": role})).1["token"].as_str().unwrap().into()
}

#[track_caller]
fn assert_refused((status, answer): (u16, Value), expected: u16, words: &str) {
    assert!(status == expected && answer["error"].as_str().unwrap().contains(words), "{status} {answer}");
}

#[test]
fn of_all_routes_each_token_opens_only_its_own() {
    let remote = open(&cast(Phase::Running));
    let (invited, seat) = (invitation(&remote), join(&remote, "role-1"));
    let observer =
        get(&remote, "/api/pairing")["links"][1]["url"].as_str().unwrap().split_once('=').unwrap().1.to_owned();
    for (path, methods) in get(&remote, "/api/openapi.json")["paths"].as_object().unwrap() {
        let line = format!("{} {path}", methods.as_object().unwrap().keys().next().unwrap().to_uppercase());
        let instructor = remote.token();
        let strangers = match path.split('/').nth(2).unwrap() {
            "seat" => vec![&invited, &instructor, &observer],
            "lobby" => vec![&seat, &instructor, &observer],
            "invitation" => vec![&seat, &invited, &observer],
            _ => vec![&seat, &invited],
        };
        for token in strangers {
            assert_eq!(ask(&remote, &line, token, json!({"command": "stop"})).0, 403, "{line}");
        }
        assert_eq!(request(&remote, &line, None, "").0, 401, "{line}");
    }
    assert_eq!(remote.poll(), None);
    assert_eq!(ask(&remote, "GET /api/seat/own?role=role-2&who=role-2", &seat, json!({})), (200, json!("role-1")));
    assert!(!ask(&remote, "GET /api/lobby", &invited, json!({})).1.to_string().contains("Secret"));
}

#[test]
fn a_seat_knows_and_does_only_what_is_its_role_s() {
    let remote = open(&cast(Phase::Running));
    let tokens = ["role-1", "role-2"].map(|role| join(&remote, role));
    let [first, second] = &remote.seated(Instant::now())[..] else { panic!() };
    let heard = vec![HeardLine { text: "A whisper.".into(), ..HeardLine::default() }];
    let nearby = vec![Nearby { id: "lamp".into(), ..Nearby::default() }];
    remote.publish_surroundings(first, Surroundings { heard, nearby, ..Surroundings::default() });
    let views = tokens.each_ref().map(|token| ask(&remote, "GET /api/seat", token, json!({})).1.to_string());
    let knows = |words: &str| views.each_ref().map(|view| view.contains(words));
    assert_eq!(["whisper", "Secret 1", "Secret 2"].map(knows), [[true, false], [true, false], [false, true]]);

    let act = |seat: usize, deed| ask(&remote, "POST /api/seat/act", &tokens[seat], deed);
    assert_eq!(act(0, json!({"deed": "point", "target": "lamp", "role": "role-2"})).0, 200);
    assert_refused(act(1, json!({"deed": "point", "target": "lamp"})), 400, "not nearby");
    assert_refused(act(1, json!({"deed": "say", "text": "a".repeat(501)})), 400, "limit is 500");
    assert_refused(act(1, json!({"deed": "walk", "forward": 1e39, "right": 0})), 400, "");
    assert_refused(act(1, json!({"command": "stop"})), 400, "not a deed");
    assert_eq!(
        [first, second].map(|seat| remote.take_deeds(seat)),
        [vec![Deed::Point { target: "lamp".into() }], vec![]]
    );

    assert!((0..100).any(|_| act(0, json!({"deed": "say", "text": "Again."})).0 == 429), "a flood is refused");
    remote.publish_state(&cast(Phase::Paused));
    assert_refused(act(1, json!({"deed": "say", "text": "Hello."})), 409, "paused");
    assert_eq!(act(1, json!({"deed": "walk", "forward": 0, "right": 0})).0, 200);
}

#[test]
fn the_lot_falls_on_free_roles_that_are_offered_and_eight_can_sit() {
    let remote = open(&State { taken_over: vec!["role-10".into()], ..cast(Phase::Ready) });
    let draw = || try_to_join(&remote, json!({"name": "Player"}));
    let drawn = BTreeSet::from([draw(), draw()].map(|(_, joined)| joined["role"].as_str().unwrap().to_owned()));
    assert_eq!(drawn, ["role-1", "role-2"].map(String::from).into());
    assert_refused(draw(), 409, "no role is left");
    for (name, role, status, words) in [
        ("Player", "role-0", 409, "someone else"),
        ("Player", "role-1", 409, "someone else"),
        ("Player", "role-10", 409, "someone else"),
        ("Player", "role-11", 400, "no role"),
        (" ", "role-3", 400, "from 1 to 40"),
        ("\u{1b}[2J", "role-3", 400, "control character"),
    ] {
        assert_refused(try_to_join(&remote, json!({"name": name, "role": role})), status, words);
    }
    (3..9).for_each(|number| drop(join(&remote, &format!("role-{number}"))));
    assert_refused(try_to_join(&remote, json!({"name": "Player", "role": "role-9"})), 409, "every seat");
}

#[test]
fn a_seat_outlasts_a_short_absence_and_a_new_invitation_and_is_told_why_it_ends() {
    let remote = open(&cast(Phase::Running));
    let (old, before) = (invitation(&remote), Instant::now());
    let [leaves, is_dismissed, strays] = ["role-1", "role-2", "role-3"].map(|role| join(&remote, role));
    let view = |token: &str| ask(&remote, "GET /api/seat", token, json!({}));
    assert_eq!(ask(&remote, "POST /api/invitation/renew", &remote.token(), json!({})).0, 200);
    assert_eq!((ask(&remote, "GET /api/lobby", &old, json!({})).0, view(&leaves).0), (401, 200));

    ask(&remote, "POST /api/seat/leave", &leaves, json!({}));
    remote.dismiss(&"role-2".into(), "it is time");
    let later = |since: Instant, seconds| remote.seated(since + Duration::from_secs(seconds));
    assert!(matches!(&later(before, 29)[..], [seat] if seat.role == "role-3"));
    assert!(later(Instant::now(), 5)[0].is_away && later(Instant::now(), 30).is_empty());
    for (token, words) in [(leaves, "you have left"), (is_dismissed, "it is time"), (strays, "you were away")] {
        assert_refused(view(&token), 410, words);
        assert_refused(ask(&remote, "GET /api/seat/own", &token, json!({})), 410, words);
    }

    let again = join(&remote, "role-3");
    ask(&remote, "POST /api/pairing/renew", &remote.token(), json!({}));
    assert_refused(view(&again), 410, "new codes");
}

#[test]
fn commands_about_roles_are_checked_and_are_on_osc() {
    let mut state =
        State { characters: vec![Choice { id: "role-1".into(), label: String::new() }], ..cast(Phase::Running) };
    (state.roles[0].player, state.roles[1].player) =
        (Player::Agent, Player::Seat { name: "Player".into(), away: false });
    let remote = open(&state);
    for (command, status, words) in [
        (json!({"command": "add", "who": "nobody"}), 400, "the roles are role-0"),
        (json!({"command": "remove", "who": "role-0"}), 409, "cannot be removed"),
        (json!({"command": "take-over", "who": "role-1"}), 409, "unseat them first"),
        (json!({"command": "say", "text": "Hello."}), 409, "take it back first"),
    ] {
        let (given, body) = post(&remote, &command.to_string());
        assert!(given == status && body.contains(words), "{command}: {body}");
    }
    let desk = Desk::new();
    for address in ["add/role-11", "remove/role-2", "unseat/role-[1]", "reseat", "state"] {
        desk.send(&remote, &format!("/cyclorama/{address}"), &[]);
    }
    desk.read_until("/cyclorama/state/role/role-1");
    let (add, remove) = (Command::Add { who: "role-11".into() }, Command::Remove { who: "role-2".into() });
    let expected = [add, remove, Command::Unseat { who: "role-1".into() }, Command::Reseat];
    assert_eq!(std::iter::from_fn(|| remote.poll()).collect::<Vec<_>>(), expected.map(|it| (Source::Osc, it)));
}
