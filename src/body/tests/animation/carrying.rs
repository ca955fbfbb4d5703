use cyclorama_body::Joint::*;
use cyclorama_body::{BEARERS_ALONG, CANVAS_HEIGHT, POLES_OUT, Rig};
use glam::{Vec3, vec3};
use protocol::{Activity, BodyState, Posture, direction_of_yaw};

use crate::{FRAME, Studio, least, most};

fn lying(position: Vec3, yaw_deg: f32) -> BodyState {
    BodyState { id: "casualty".into(), position, yaw_deg, posture: Posture::Lying, ..BodyState::default() }
}

#[test]
fn hands_go_to_a_casualty_from_any_side() {
    for yaw_deg in [0.0, 70.0, 180.0, 250.0] {
        let mut studio = Studio::adult();
        let position = vec3(0.0, 0.0, -0.85);
        studio.snapshot.bodies.push(lying(position, yaw_deg));
        (studio.state().posture, studio.state().activity) = (Posture::Kneeling, Activity::Working);
        studio.wait(4.0);
        let chest = position - direction_of_yaw(yaw_deg) * 0.31 + Vec3::Y * 0.2;
        assert!(most([Middle1L, Middle1R].map(|hand| studio.at(hand).distance(chest))) < 0.18, "{yaw_deg}");
        assert!(studio.at(CalfL).y < 0.1 && studio.at(CalfL).distance(chest) > 0.3);
    }
}

#[test]
fn a_load_is_picked_up_carried_and_put_down() {
    let mut carrier = Studio::adult();
    let mut carried = Studio::of(Rig::plain(1.25, 45.0), lying(vec3(0.1, 0.0, -0.7), 60.0));
    carrier.snapshot.bodies.push(lying(Vec3::ZERO, 0.0));
    carried.snapshot.bodies.push(BodyState::default());
    let mut play = |activity, speed, seconds| {
        carrier.watch(seconds, |carrier| {
            carrier.head_for(20.0, speed);
            carrier.state().activity = activity;
            let own = BodyState { id: "carrier".into(), ..carrier.state().clone() };
            let height = if activity == Activity::Idle { 0.0 } else { 0.95 };
            let load = lying(own.position + direction_of_yaw(own.yaw_deg) * 0.4 + Vec3::Y * height, own.yaw_deg + 90.0);
            carried.snapshot.bodies = vec![BodyState { id: "actor".into(), ..load.clone() }, own];
            carrier.snapshot.bodies[1] = load;
            carried.frame();
            (carrier.at(HandR).y, carrier.at(Middle1R).distance(carried.at(Spine3)), carried.at(Pelvis).y)
        })
    };
    let picking_up = play(Activity::Carrying, 1.5, 5.0);
    assert!(least(picking_up.iter().map(|frame| frame.0)) < 0.35, "the hands never went down");
    for (_, from_hand, height) in [picking_up[picking_up.len() - 1], play(Activity::Flinching, 1.5, 1.0)[49]] {
        assert!(from_hand < 0.2 && height > 0.9, "{from_hand} m from the hand, {height} m up");
    }
    play(Activity::Carrying, 0.0, 1.5);
    let putting_down = play(Activity::Idle, 0.0, 3.0);
    assert!(least(putting_down.iter().map(|frame| frame.0)) < 0.35 && putting_down[149].2 < 0.15);
}

#[test]
fn hands_stay_on_a_stretcher_and_the_casualty_on_its_canvas() {
    use {Activity::*, Posture::*};
    let at_the_end = |end: f32| BodyState { position: Vec3::NEG_Z * end * BEARERS_ALONG, ..BodyState::default() };
    let adult = || Rig::plain(1.8, 45.0);
    let mut party =
        [at_the_end(1.0), at_the_end(-1.0), lying(Vec3::Y * CANVAS_HEIGHT, 0.0)].map(|it| Studio::of(adult(), it));
    let (mut stretcher, mut worst) = (BodyState { id: "stretcher".into(), ..BodyState::default() }, 0_f32);
    // Seconds, whether the hands must be on it, and its climb, speed and turn a second.
    for (seconds, holds, doing, [climb, speed, turn_deg]) in [
        (1.0, false, (Kneeling, Working), [0.0; 3]),
        (0.4, true, (Kneeling, Working), [0.0; 3]),
        (0.8, true, (Standing, Carrying), [0.875, 0.0, 0.0]),
        (2.0, true, (Standing, Carrying), [0.0, 1.1, 0.0]),
        (2.0, true, (Standing, Carrying), [0.0, 1.1, 30.0]),
        (0.4, true, (Standing, Flinching), [0.0, 1.1, 0.0]),
        (0.6, true, (Standing, Carrying), [0.0; 3]),
        (0.8, true, (Standing, Carrying), [-0.875, 0.0, 0.0]),
        (0.6, true, (Kneeling, Working), [0.0; 3]),
        (2.0, false, (Standing, Idle), [0.0; 3]),
    ] {
        for _ in 0..(seconds / FRAME).round() as usize {
            (stretcher.yaw_deg, stretcher.speed) = (stretcher.yaw_deg + turn_deg * FRAME, speed);
            let ahead = direction_of_yaw(stretcher.yaw_deg);
            stretcher.position += (ahead * speed + Vec3::Y * climb) * FRAME;
            let (canvas, yaw_deg) = (stretcher.position + Vec3::Y * CANVAS_HEIGHT, stretcher.yaw_deg);
            let bearer = |end: f32| {
                let position = canvas.with_y(0.0) + ahead * end * BEARERS_ALONG;
                BodyState { id: "bearer".into(), position, posture: doing.0, activity: doing.1, ..stretcher.clone() }
            };
            for (index, studio) in party.iter_mut().enumerate() {
                studio.snapshot.bodies = vec![bearer(1.0), bearer(-1.0), lying(canvas, yaw_deg), stretcher.clone()];
                studio.snapshot.bodies.swap(0, index);
                studio.state().id = "actor".into();
                studio.frame();
            }
            assert!(party[2].at(Root).distance(canvas) < 0.01);
            for (studio, end) in party.iter().zip([1.03, -1.03]).filter(|_| holds) {
                for (knuckle, side) in [(Middle1L, -POLES_OUT), (Middle1R, POLES_OUT)] {
                    let off = studio.at(knuckle).distance(canvas + ahead * end + ahead.cross(Vec3::Y) * side);
                    assert!(off < 0.09, "{off} m off at {end}, {}", studio.snapshot.t.seconds());
                    worst = worst.max(off);
                }
            }
        }
    }
    println!("worst knuckle from the middle of a handle: {worst} m");
}

#[test]
fn the_press_hold_a_camera_and_a_microphone() {
    let mut studio = Studio::adult();
    studio.state().activity = Activity::Filming;
    studio.wait(1.5);
    assert!(most([Middle1L, Middle1R].map(|hand| studio.at(hand).distance(vec3(0.17, 0.82 * 1.8, -0.25)))) < 0.17);
    let listener = vec3(-1.0, 1.6, -1.5);
    (studio.state().activity, studio.state().gaze) = (Activity::Interviewing, Some(listener));
    studio.wait(2.0);
    let microphone = Vec3::from(studio.animator.props()[1].world_from_form.translation);
    assert!(microphone.distance(listener) < studio.at(Head).distance(listener) - 0.35, "{microphone}");
}
