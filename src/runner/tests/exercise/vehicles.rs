use glam::Vec3;
use protocol::{Activity, BodyState, EffectKind, EventKind, InputKind, Snapshot, direction_of_yaw};

use crate::rig::{ByHand, body, load, scenarios_folder, snapshots};

fn track(snapshots: &[Snapshot], id: &str) -> Vec<BodyState> {
    snapshots.iter().filter_map(|snapshot| body(snapshot, id)).cloned().collect()
}

fn praised(keep: impl FnMut(&Snapshot) -> bool) -> Vec<Snapshot> {
    let script = std::fs::read_to_string(scenarios_folder().join("peacekeeping/scripts/praised.txt")).unwrap();
    let steps: Vec<_> = script.lines().filter(|line| !line.starts_with('#')).collect();
    snapshots("peacekeeping", &format!("cue tv-crew-arrives; {}; wait 40", steps.join("\n")), keep)
}

#[test]
fn a_truck_goes_where_its_nose_points_on_wheels_that_roll_and_steer() {
    let truck = track(&snapshots("peacekeeping", "hold all; cue vehicle-from-behind; wait 40", |_| true), "truck");
    let blocks = &load("peacekeeping", None).stage.blocks;
    for pair in truck.windows(2) {
        let step = pair[1].position - pair[0].position;
        assert!(step.cross(direction_of_yaw(pair[1].yaw_deg)).length() < 1e-3 && step.y == 0.0, "it slid by {step}");
        assert!(
            (pair[1].workings.rolled - pair[0].workings.rolled - step.dot(direction_of_yaw(pair[1].yaw_deg))).abs()
                < 1e-3
        );
        assert!(!blocks.iter().any(|block| block.widened(0.8).covers(pair[1].position)), "at {}", pair[1].position);
    }
    assert!(truck.iter().any(|it| it.workings.steering_deg.abs() > 15.0));
    assert!(truck.iter().any(|it| it.speed == 0.0 && it.position.distance(Vec3::new(-8.0, 0.0, -13.5)) < 0.2));
    assert!(truck.last().unwrap().position.x < -60.0);
}

#[test]
fn the_helicopter_flares_comes_straight_down_level_in_its_own_dust_and_leaves() {
    let seen = praised(|it| it.broadcast.is_none() && body(it, "helicopter").is_some());
    let flight = track(&seen, "helicopter");
    let down = flight.iter().position(|it| it.position.y == 0.0).unwrap();
    assert!(flight[..down].iter().any(|it| it.workings.pitch_deg > 8.0));
    assert!(flight[down].position.distance(Vec3::new(34.0, 0.0, -28.0)) < 1.0);
    assert!(flight[down].workings.pitch_deg.abs() < 2.0 && flight[down - 2].speed < 1.6);
    let is_dusty = |it: &Snapshot| it.effects.iter().any(|it| it.kind == EffectKind::Downwash && it.stopped.is_none());
    assert!(is_dusty(&seen[down - 50]) && !is_dusty(&seen[down + 50]));
    assert!(flight.last().unwrap().position.y > 20.0);
    assert!(flight[down..].iter().any(|it| it.workings.pitch_deg < -8.0));
}

#[test]
fn two_bearers_carry_the_boy_on_a_stretcher() {
    let seen = praised(|it| it.broadcast.is_none() && body(it, "boy").is_some_and(|boy| boy.position.y > 0.0));
    for pair in seen.windows(2) {
        for id in ["boy", "stretcher", "medic", "stretcher-bearer"] {
            let [before, after] = [0, 1].map(|i| body(&pair[i], id).unwrap().position);
            assert!(before.distance(after) < 0.08, "{id} jumped from {before} to {after}");
        }
    }
    let [boy, stretcher, medic, bearer] =
        ["boy", "stretcher", "medic", "stretcher-bearer"].map(|id| track(&seen, id).pop().unwrap());
    assert!(boy.position.distance(stretcher.position + Vec3::Y * 0.15) < 1e-3 && boy.position.x > 25.0);
    assert!(medic.position.midpoint(bearer.position).distance(stretcher.position.with_y(0.0)) < 1e-3);
    assert_eq!([medic.activity, bearer.activity], [Activity::Carrying; 2]);
}

#[test]
fn nobody_walks_through_the_wreck() {
    let scenario = load("peacekeeping", None);
    let wreck = &scenario.entities[scenario.entities.find("wreck").unwrap()];
    let solids: Vec<_> = wreck.solids.iter().map(|it| it.placed(wreck.position, wreck.yaw_deg, 1.0)).collect();
    assert!(!solids.is_empty());
    snapshots("peacekeeping", "hold all; say Secure the area.; say Recon the route.; wait 40", |snapshot| {
        let mut soldiers = snapshot.bodies.iter().filter(|body| body.id.starts_with("squad"));
        assert!(soldiers.all(|soldier| solids.iter().all(|solid| !solid.covers(soldier.position))));
        false
    });
}

#[test]
fn the_trainee_is_driven_in_and_steps_out_before_the_story_begins() {
    let mut run = ByHand::start("peacekeeping", &[InputKind::DriveIn]);
    let seen = run.pass(25.0);
    assert!(seen[0].viewpoint.position.z > 100.0 && seen[0].seated && !seen[0].effects.is_empty());
    assert!(seen.windows(2).all(|pair| pair[0].viewpoint.position.distance(pair[1].viewpoint.position) < 0.25));
    let there = ByHand::start("peacekeeping", &[]).now().viewpoint;
    assert_eq!((run.now().viewpoint.position, run.now().seated), (there.position, false));
    assert!(run.now().viewpoint.yaw_deg.abs() < 2.0);
    // His patience counts from the arrival, though worry shortens it.
    let first_hint_s = |mut run: ByHand| {
        run.pass(60.0);
        let is_hint = |kind: &EventKind| matches!(kind, EventKind::Speech { who, .. } if who == "sergeant");
        run.events.iter().find(|event| is_hint(&event.kind)).unwrap().t.seconds()
    };
    let [driven_s, there_s] = [run, ByHand::start("peacekeeping", &[])].map(first_hint_s);
    assert!(driven_s > there_s + 5.0, "{driven_s} and {there_s}");

    let mut run = ByHand::start("peacekeeping", &[InputKind::DriveIn]);
    run.pass(2.0);
    run.say("Sergeant, what happened?");
    assert_eq!(run.now().viewpoint.position, there.position);
    assert!(run.pass(3.0).iter().any(|it| it.voices.iter().any(|voice| voice.who == "sergeant")));
}

#[test]
fn the_report_is_cut_from_what_the_camera_saw() {
    let mut lenses = Vec::new();
    let shown = praised(|snapshot| {
        lenses.extend(body(snapshot, "tv-camera").filter(|_| snapshot.broadcast.is_none()).map(|it| it.position));
        snapshot.broadcast.is_some()
    });
    let mut shots: Vec<_> = shown.iter().collect();
    shots.dedup_by_key(|it| it.broadcast.as_ref().unwrap().shot);
    assert!((4..15).contains(&shots.len()), "{} shots", shots.len());
    for shot in &shots {
        let camera = shot.broadcast.as_ref().unwrap().camera;
        assert!(lenses.iter().any(|lens| lens.distance(camera.position) < 0.8) && shot.sounds.is_empty());
    }
    let is_framed = |shot: &Snapshot, id: &str| {
        let camera = shot.broadcast.as_ref().unwrap().camera.pose();
        body(shot, id).is_some_and(|it| (it.position - camera.position).angle_between(camera.forward()) < 0.2)
    };
    assert!(is_framed(shots[0], "wreck") || is_framed(shots[0], "car"));
    assert!(shots.iter().any(|shot| is_framed(shot, "helicopter")));
}
