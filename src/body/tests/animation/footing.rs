use cyclorama_body::Joint::*;
use cyclorama_body::{Animator, Joint, Rig};
use glam::Vec3;
use protocol::{Activity, BodyState, Posture, Time};

use crate::{FRAME, Studio, most, rigs};

/// The heel and the ball of each foot, on the sole.
fn soles(studio: &Studio) -> [[Vec3; 2]; 2] {
    let rig = studio.animator.rig();
    [(FootL, BallL), (FootR, BallR)].map(|(foot, ball)| {
        let heel = rig.at(foot).with_y(0.0) + Vec3::Z * 0.04;
        [studio.pose.skin_matrix(rig, foot).transform_point3(heel), studio.at(ball) - Vec3::Y * rig.at(ball).y]
    })
}

#[test]
fn a_planted_foot_slides_under_two_centimetres() {
    let mut worst = 0_f32;
    for (rig, speed) in rigs().into_iter().flat_map(|rig| [0.5, 1.1, 1.6, 2.1, 2.8].map(|speed| (rig.clone(), speed))) {
        let mut studio = Studio::new(rig);
        // Sets off, corners, stops, turns about on the spot, sets off the other way, stops and stands.
        let route = [(0.0, speed, 3.0), (80.0, speed, 2.0), (80.0, 0.0, 2.0), (-95.0, 0.0, 2.5), (60.0, speed, 2.3)];
        let (mut touched, mut steps, mut was_planted) = ([[None::<Vec3>; 2]; 2], 0, [true; 2]);
        for (yaw_deg, speed, seconds) in route.into_iter().chain([(60.0, 0.0, 12.0)]) {
            studio.watch(seconds, |studio| {
                let planted = studio.animator.planted();
                for (side, sole) in soles(studio).into_iter().enumerate() {
                    steps += usize::from(planted[side] && !was_planted[side]);
                    assert!(!planted[side] || sole[0].y.min(sole[1].y) < 0.02, "a planted foot floats: {sole:?}");
                    for (point, first) in sole.into_iter().zip(&mut touched[side]) {
                        *first = (planted[side] && point.y < 0.01).then(|| first.unwrap_or(point));
                        worst = worst.max(first.map_or(0.0, |first| (point - first).with_y(0.0).length()));
                    }
                }
                assert!(worst < 0.02, "slid {worst} m at {speed} m/s, {}", studio.snapshot.t);
                was_planted = planted;
                studio.head_for(yaw_deg, speed);
            });
        }
        assert!((14..50).contains(&steps), "{steps} steps at {speed} m/s");
        assert_eq!(was_planted, [true; 2]);
        assert!(studio.at(Root).distance(studio.state().position) < 0.01);
    }
    println!("worst slide: {worst} m");
}

#[test]
fn a_runner_leaves_the_ground_and_a_walker_does_not_and_arms_swing_against_legs() {
    let adults = rigs().into_iter().take(2);
    for (rig, speed, flies) in adults.flat_map(|rig| [(rig.clone(), 1.4, false), (rig, 3.0, true)]) {
        let mut studio = Studio::of(rig, BodyState { speed, ..BodyState::default() });
        studio.head_for(0.0, speed);
        let frames = studio.watch(3.0, |studio| {
            studio.head_for(0.0, speed);
            let against = (studio.at(HandL).z - studio.at(HandR).z) * (studio.at(FootR).z - studio.at(FootL).z);
            (studio.animator.planted() == [false; 2], against)
        });
        assert_eq!(frames.iter().any(|(is_in_the_air, _)| *is_in_the_air), flies);
        let against = frames.iter().map(|(_, against)| against).sum::<f32>() / frames.len() as f32;
        assert!(against > 0.05, "{against} at {speed} m/s");
    }
}

#[test]
fn no_joint_jumps_between_any_two_postures_or_activities() {
    use Activity::*;
    let postures = [
        (Posture::Standing, 0.84..0.95),
        (Posture::Kneeling, 0.5..0.7),
        (Posture::Sitting, 0.35..0.5),
        (Posture::Lying, 0.03..0.13),
    ];
    let activities = [Idle, Working, Guarding, Carrying, Radioing, Flinching, Straining];
    for rig in rigs() {
        let height = rig.at(EyeL).y / 0.935;
        let mut studio = Studio::new(rig);
        for (posture, head) in postures.iter().flat_map(|from| postures.iter().flat_map(move |to| [from, to])) {
            studio.state().posture = *posture;
            studio.wait(2.6);
            assert!(head.contains(&(studio.at(Head).y / height)), "{posture:?}: {}", studio.at(Head));
        }
        for posture in [Posture::Standing, Posture::Kneeling] {
            studio.state().posture = posture;
            studio.wait(2.5);
            for activity in activities.into_iter().flat_map(|from| activities.map(|to| [from, to])).flatten() {
                studio.state().activity = activity;
                studio.wait(0.7);
            }
        }
        studio.state().activity = Idle;
        studio.watch(4.0, |studio| studio.head_for(120.0, 1.5));
    }
}

#[test]
fn any_rest_pose_gives_the_same_figure() {
    let [mut in_an_a, mut in_a_t] = [45.0, 0.0].map(|drop| Studio::new(Rig::plain(1.8, drop)));
    for studio in [&mut in_an_a, &mut in_a_t] {
        studio.behave(r#"<gesture id="g" lexeme="COUNT_TWO" stroke="1"/>"#);
        studio.wait(1.0);
    }
    assert!(most(Joint::ALL.map(|joint| in_an_a.at(joint).distance(in_a_t.at(joint)))) < 0.002);
}

#[test]
fn a_rig_without_fingers_toes_or_eyes_still_moves() {
    let whole = Rig::plain(1.8, 0.0);
    let is_lacking =
        |joint: &Joint| ["_0", "ball", "eye"].iter().any(|part| joint.name().contains(part)) && *joint > Head;
    let nearest_bone = |joint| std::iter::successors(Some(joint), |it: &Joint| it.parent()).find(|it| !is_lacking(it));
    let mut studio = Studio::new(Rig::new(|joint| whole.at(nearest_bone(joint).unwrap())));
    studio.behave(r#"<gesture id="g" lexeme="HALT" stroke="1"/>"#);
    studio.watch(1.0, |studio| studio.head_for(0.0, 0.8));
    assert!(studio.at(HandR).y > 1.7 && studio.pose.rotations.iter().all(|turn| turn.is_normalized()));
}

#[test]
fn a_pause_holds_the_pose_and_a_seek_needs_no_history() {
    let mut studio = Studio::adult();
    studio.watch(2.0, |studio| studio.head_for(30.0, 1.4));
    studio.frame();
    let Studio { animator, stage, snapshot, phonemes, pose, .. } = &mut studio;
    assert_eq!(animator.pose(stage, snapshot, phonemes), pose);
    for seconds in [600, 3] {
        snapshot.t = Time::from_secs(seconds);
        let mut new = Animator::new("actor".into(), animator.rig().clone());
        assert_eq!(animator.pose(stage, snapshot, phonemes), new.pose(stage, snapshot, phonemes));
    }
}

#[test]
fn sudden_swerves_and_stops_jerk_no_joint() {
    for (rig, speed) in rigs().into_iter().flat_map(|rig| [1.4, 1.8, 2.6, 3.2].map(|speed| (rig.clone(), speed))) {
        let (mut studio, mut yaw_deg) = (Studio::new(rig), 0.0);
        for leg in 0..16_u8 {
            // Strides of the golden ratio spread the changes evenly over the phases of a step.
            let chance = |salt: f32| (f32::from(leg) * 0.618 * salt).fract();
            yaw_deg += 150.0 * (chance(2.0) - 0.5);
            let speed = if leg % 4 == 3 { 0.0 } else { speed };
            studio.watch(0.5 + 1.5 * chance(1.0), |studio| studio.head_for(yaw_deg, speed));
        }
    }
}

#[test]
fn someone_on_the_move_is_shown_where_the_exercise_has_them() {
    for (speed, most_behind) in [(1.4, 0.06), (3.2, 0.25)] {
        let mut studio = Studio::adult();
        let behind = studio.watch(8.0, |studio| {
            let behind = studio.at(Root).z - studio.state().position.z;
            studio.head_for(0.0, speed);
            behind
        });
        studio.frame();
        studio.head_for(0.0, 0.0);
        let past = most(studio.watch(2.0, |studio| studio.state().position.z - studio.at(Root).z));
        let caught_up = behind.iter().rposition(|behind| *behind > most_behind).unwrap() as f32 * FRAME;
        let (worst, last) = (most(behind.iter().copied()), behind[behind.len() - 1]);
        println!(
            "at {speed} m/s: {worst} m behind at most, {last} m from {caught_up} s on, and {past} m past a dead stop"
        );
        assert!(caught_up < 1.5 * speed && past < 0.14 * speed);
    }
}

#[test]
fn feet_step_and_do_not_slide_on_the_way_to_the_knees_and_back() {
    for rig in rigs() {
        let (mut studio, mut touched) = (Studio::new(rig), [None::<Vec3>; 2]);
        for posture in [Posture::Kneeling, Posture::Standing] {
            studio.state().posture = posture;
            studio.watch(3.0, |studio| {
                for ([_, ball], first) in soles(studio).into_iter().zip(&mut touched) {
                    *first = (ball.y < 0.01).then(|| first.unwrap_or(ball));
                    let slid = first.map_or(0.0, |first| (ball - first).with_y(0.0).length());
                    assert!(slid < 0.02, "slid {slid} m at {}", studio.snapshot.t.seconds());
                }
            });
        }
    }
}
