use glam::{Quat, Vec3};
use protocol::{Control, EventKind, InputKind, Pose, Ray, Screen, Source, yaw_of_direction};

use crate::rig::{ByHand, body};

pub const ROOM: Screen = Screen { left_deg: 75.0, right_deg: -75.0, bottom_deg: -25.0, shows_gaze: false };
const EYES: Vec3 = Vec3::new(0.0, 1.65, 0.0);

fn last_words(run: &ByHand) -> (String, bool) {
    let words = run.events.iter().rev().find_map(|event| match &event.kind {
        EventKind::Speech { who, to, radio, .. } if who == "lieutenant" => Some((to[0].to_string(), *radio)),
        _ => None,
    });
    words.unwrap()
}

fn ray_to(run: &ByHand, id: &str, height: f32) -> Ray {
    let snapshot = run.now();
    let (room, target) = (snapshot.viewpoint.room(), body(&snapshot, id).unwrap().position + Vec3::Y * height);
    Ray { from: EYES, along: room.turn.inverse() * (target - room.position) - EYES }
}

#[test]
fn the_trainee_walks_and_leaps_but_not_into_people_or_vehicles() {
    let mut run = ByHand::start("peacekeeping", &[]);
    run.control(Control::Turn { by_deg: 7.0 });
    run.control(Control::Walk { forward: 1.0, right: 0.0 });
    for snapshot in run.pass(12.0) {
        let at = snapshot.viewpoint.position.with_y(0.0);
        assert!(body(&snapshot, "wreck").unwrap().position.distance(at) > 1.0);
        assert!(body(&snapshot, "sergeant").unwrap().position.distance(at) > 0.55);
    }
    assert!(run.now().viewpoint.position.z < -7.0);

    let mut run = ByHand::start("peacekeeping", &[]);
    for refused in [Vec3::new(-2.0, 0.0, -16.0), Vec3::X * 500.0, Vec3::NAN] {
        run.control(Control::Teleport { to: refused });
        assert_eq!(run.now().viewpoint.position.with_y(0.0), Vec3::ZERO);
    }
    run.control(Control::Track { head: Some(Pose { position: EYES + Vec3::X, turn: Quat::IDENTITY }) });
    run.control(Control::Teleport { to: Vec3::new(3.0, 0.0, -2.0) });
    run.control(Control::Turn { by_deg: 90.0 });
    assert!(run.now().head().position.distance(Vec3::new(3.0, 1.65, -2.0)) < 1e-3);
}

#[test]
fn in_a_room_only_tracking_tells_whom_the_trainee_looks_at() {
    let addressee = |screen: Screen, tracked: bool| {
        let mut run = ByHand::start("peacekeeping", &[InputKind::Screen(screen)]);
        let yaw_deg = yaw_of_direction(body(&run.now(), "mother").unwrap().position);
        match tracked {
            true => run.control(Control::Track {
                head: Some(Pose { position: EYES, turn: Quat::from_rotation_y(yaw_deg.to_radians()) }),
            }),
            false => run.control(Control::Turn { by_deg: yaw_deg }),
        }
        run.say("Don't worry.");
        last_words(&run).0
    };
    assert_eq!(addressee(ROOM, true), "mother");
    assert_eq!(addressee(ROOM, false), "sergeant");
    assert_eq!(addressee(Screen { shows_gaze: true, ..ROOM }, false), "mother");
}

#[test]
fn characters_meet_a_tracked_head_s_eyes() {
    let mut run = ByHand::start("peacekeeping", &[]);
    let position = Vec3::new(0.8, 1.1, 0.0);
    run.control(Control::Track { head: Some(Pose { position, turn: Quat::IDENTITY }) });
    run.say("Sergeant, what happened?");
    let gazes = run.pass(4.0).into_iter().filter_map(|it| body(&it, "sergeant").unwrap().gaze);
    assert!(gazes.filter(|gaze| gaze.distance(position) < 0.02).count() > 50);
}

#[test]
fn a_ray_points_out_a_person_or_a_place_and_works_a_control() {
    let mut run = ByHand::start("peacekeeping", &[]);
    run.control(Control::Turn { by_deg: -40.0 });
    run.control(Control::Point { ray: ray_to(&run, "mother", 0.7) });
    let mother = body(&run.now(), "mother").unwrap().position;
    assert!(run.now().pointed_at.unwrap().with_y(0.0).distance(mother) < 0.01);
    let field = run.now().viewpoint.room().turn.inverse() * Vec3::new(34.0, 0.0, -31.0);
    run.control(Control::Point { ray: Ray { from: EYES, along: field - EYES } });
    assert!(run.now().pointed_at.unwrap().with_y(0.0).distance(Vec3::new(34.0, 0.0, -28.0)) < 0.01);

    let mut run = ByHand::start("generator", &[]);
    run.pass(20.0);
    run.control(Control::Operate { ray: ray_to(&run, "fuel-valve", 0.0) });
    let opened = |kind: &EventKind| matches!(kind, EventKind::Fact { fact, .. } if fact == "fuel.open");
    assert!(run.events.iter().any(|event| opened(&event.kind)));
    let settings: Vec<f32> = run.pass(0.6).iter().map(|it| body(it, "fuel-valve").unwrap().workings.setting).collect();
    assert!(settings[0] < 0.2 && settings.last() == Some(&1.0));
}

#[test]
fn keyed_words_go_to_the_station_that_last_called() {
    let reply = |keyed: bool| {
        let mut run = ByHand::start("peacekeeping", &[]);
        run.runner.submit(Source::Console, InputKind::Cue { cue: "eagle-1-6-calls".into() });
        run.pass(14.0);
        run.control(Control::Radio { down: keyed });
        run.control(Control::Radio { down: false });
        run.pass(1.0);
        run.say("What happened?");
        last_words(&run)
    };
    assert_eq!(reply(true), ("eagle-1-6".into(), true));
    assert_eq!(reply(false), ("sergeant".into(), false));
}

#[test]
fn a_scenario_that_moves_a_tracked_trainee_does_so_in_one_jump() {
    let mut run = ByHand::start("generator", &[]);
    run.control(Control::Track { head: Some(Pose { position: EYES, turn: Quat::IDENTITY }) });
    let mut places: Vec<_> = run.pass(15.0).iter().map(|snapshot| snapshot.viewpoint.position).collect();
    places.dedup();
    assert!(places.len() == 2 && places[1].z < -3.0, "{places:?}");
}
