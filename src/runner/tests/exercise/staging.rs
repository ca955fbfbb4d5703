use glam::Vec3;
use protocol::{Control, InputKind, Snapshot, turn_between_deg, yaw_of_direction};

use crate::presence::ROOM;
use crate::rig::{ByHand, body};

fn azimuth_deg(snapshot: &Snapshot, id: &str) -> f32 {
    let view = snapshot.viewpoint;
    turn_between_deg(view.yaw_deg, yaw_of_direction(body(snapshot, id).unwrap().position - view.position))
}

#[test]
fn a_speaker_who_is_off_the_screen_walks_onto_it_and_faces_the_trainee() {
    let mut run = ByHand::start("peacekeeping", &[InputKind::Screen(ROOM)]);
    run.control(Control::Turn { by_deg: -90.0 });
    run.pass(3.0);
    assert!(azimuth_deg(&run.now(), "sergeant") > 90.0);
    run.say("Sergeant, what happened?");
    run.pass(6.0);
    let snapshot = run.now();
    assert!((0.0..65.0).contains(&azimuth_deg(&snapshot, "sergeant")));
    let sergeant = body(&snapshot, "sergeant").unwrap();
    assert!(turn_between_deg(sergeant.yaw_deg, yaw_of_direction(-sergeant.position)).abs() < 26.0);
}

#[test]
fn someone_who_hides_another_steps_aside_once() {
    let mut run = ByHand::start("peacekeeping", &[]);
    let [sergeant, medic] = ["sergeant", "medic"].map(|id| body(&run.now(), id).unwrap().position);
    let in_line: Vec3 = sergeant + (sergeant - medic).normalize() * 1.6;
    run.control(Control::Teleport { to: in_line });
    assert!((azimuth_deg(&run.now(), "sergeant") - azimuth_deg(&run.now(), "medic")).abs() < 1.0);
    run.pass(4.0);
    for other in ["medic", "mother", "boy"] {
        assert!((azimuth_deg(&run.now(), "sergeant") - azimuth_deg(&run.now(), other)).abs() > 10.0);
    }
    assert!(run.pass(10.0).iter().all(|snapshot| body(snapshot, "sergeant").unwrap().speed == 0.0));
}

#[test]
fn the_tutor_does_not_hide_the_control_that_he_works() {
    let seen = ByHand::start("generator", &[]).pass(100.0);
    for id in ["dipstick", "louvres", "fuel-valve", "battery-switch"] {
        let moved = seen.iter().find(|snapshot| body(snapshot, id).unwrap().workings.setting > 0.0).unwrap();
        let [tutor, control] =
            ["tutor", id].map(|id| (body(moved, id).unwrap().position - moved.viewpoint.position).with_y(0.0));
        assert!(tutor.cross(control.normalize()).length() > 0.35, "he hides the {id}");
    }
}
