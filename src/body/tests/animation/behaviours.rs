use cyclorama_body::Joint::*;
use cyclorama_body::Lexicon;
use glam::vec3;
use protocol::yaw_of_direction;

use crate::{FRAME, Studio, least, most};

fn facing_a_viewer_to_the_left() -> Studio {
    let mut studio = Studio::adult();
    studio.state().gaze = Some(vec3(0.0, 1.68, -3.0));
    studio.snapshot.viewpoint.position = vec3(-2.0, 1.68, -3.0);
    studio.wait(1.5);
    studio
}

#[test]
fn a_nod_is_lowest_on_its_stroke_and_a_shake_goes_both_ways() {
    let mut studio = facing_a_viewer_to_the_left();
    studio.behave(r#"<head id="h" lexeme="NOD" amount="0.8" stroke="1"/>"#);
    let pitches = studio.watch(2.0, |studio| studio.facing(Head).y);
    let lowest = pitches.iter().position(|pitch| *pitch == least(pitches.iter().copied())).unwrap();
    assert!(((lowest + 1) as f32 * FRAME - 1.0).abs() < 0.03 && pitches[lowest] < pitches[0] - 0.15, "{pitches:?}");
    studio.behave(r#"<head id="h" lexeme="SHAKE" amount="0.8" repetition="2"/>"#);
    let yaws = studio.watch(2.5, |studio| yaw_of_direction(studio.facing(Head)));
    assert!(most(yaws.iter().copied()) > 8.0 && least(yaws) < -8.0);
}

#[test]
fn a_gaze_reaches_as_far_down_as_its_influence_and_then_returns() {
    for (influence, head, chest) in
        [("EYES", -3.0..3.0, -4.0..4.0), ("HEAD", 30.0..37.0, -4.0..4.0), ("WAIST", 30.0..37.0, 18.0..30.0)]
    {
        let mut studio = facing_a_viewer_to_the_left();
        studio.behave(&format!(
            r#"<gaze id="g" target="viewer" influence="{influence}" start="0" ready="0.5" relax="2" end="2.5"/>"#
        ));
        studio.wait(0.5);
        assert!(studio.gaze_error(studio.snapshot.viewpoint.position) < 2.0);
        studio.wait(1.3);
        let yaws = [Head, Spine3].map(|joint| yaw_of_direction(studio.facing(joint)));
        assert!(head.contains(&yaws[0]) && chest.contains(&yaws[1]), "{influence}: {yaws:?}");
        studio.wait(1.0);
        assert!(studio.gaze_error(vec3(0.0, 1.68, -3.0)) < 2.0);
    }
}

#[test]
fn a_gaze_may_miss_by_an_angle() {
    let mut studio = facing_a_viewer_to_the_left();
    studio.behave(r#"<gazeShift id="g" target="viewer" offsetAngle="20" offsetDirection="UP"/>"#);
    studio.wait(1.5);
    assert!((studio.facing(EyeL).y.asin().to_degrees() - 20.0).abs() < 2.0);
}

#[test]
fn faces_come_and_go_by_lexeme_and_by_action_unit() {
    let mut studio = Studio::adult();
    studio.behave(
        r#"<faceLexeme id="a" lexeme="raise-brows" amount="0.8" start="0" attackPeak="0.4" relax="1" end="1.4"/>
        <faceFacs xmlns="http://www.bml-initiative.org/bml/coreextensions-1.0" id="b" au="12" side="LEFT" amount="0.6"
            start="0" attackPeak="0.4" relax="1" end="1.4"/>"#,
    );
    let shown = |studio: &Studio| {
        ["browOuterUpLeft", "mouthSmileLeft", "mouthSmileRight"].map(|unit| (studio.unit(unit) * 10.0).round())
    };
    studio.wait(0.4);
    assert_eq!(shown(&studio), [8.0, 6.0, 0.0]);
    studio.wait(1.0);
    assert_eq!(shown(&studio), [0.0; 3]);
}

#[test]
fn a_posture_ends_but_shifts_last_while_they_are_listed_and_survive_a_seek() {
    let mut studio = facing_a_viewer_to_the_left();
    studio.behave(
        r#"<posture id="p" start="0" ready="1" relax="2" end="3"><pose part="ARMS" lexeme="ARMS_CROSSED"/></posture>"#,
    );
    studio.wait(1.5);
    assert!(studio.at(HandR).x < studio.at(HandL).x);
    studio.wait(1.5);
    assert!(studio.at(HandR).x > studio.at(HandL).x + 0.3);
    studio.behave(
        r#"<postureShift id="p"><stance type="SITTING"/></postureShift> <headDirectionShift id="h" target="viewer"/>
        <faceShift id="f"><lexeme lexeme="SMILE" amount="1"/></faceShift>"#,
    );
    studio.wait(4.0);
    studio.snapshot.t += protocol::Time::from_secs(60);
    studio.wait(0.1);
    assert!(studio.at(Pelvis).y < 0.2 && studio.unit("mouthSmileLeft") > 0.8);
    assert!(yaw_of_direction(studio.facing(Head)) > 28.0);
    studio.snapshot.blocks.clear();
    studio.wait(2.0);
    assert!(studio.at(Pelvis).y > 0.8 && studio.unit("mouthSmileLeft") < 0.2);
}

#[test]
fn the_standard_poses_place_the_legs_and_let_the_arms_hang() {
    let mut studio = Studio::adult();
    for (lexeme, apart) in [("LEGS_OPEN", 0.4..0.6), ("LEGS_CROSSED", -0.15..-0.02), ("LEGS_NEUTRAL", 0.15..0.3)] {
        studio.behave(&format!(
            r#"<postureShift id="p"><pose part="LEGS" lexeme="{lexeme}"/><pose part="ARMS" lexeme="ARMS_NEUTRAL"/></postureShift>"#
        ));
        studio.wait(3.0);
        assert!(apart.contains(&(studio.at(FootR).x - studio.at(FootL).x)), "{lexeme}");
        assert!(most([HandL, HandR].map(|hand| studio.at(hand).y)) < 1.0);
    }
}

#[test]
fn the_viewer_is_the_tracked_head() {
    let mut studio = facing_a_viewer_to_the_left();
    studio.snapshot.tracked_head = Some(protocol::Pose { position: vec3(0.8, 1.1, 0.0), ..Default::default() });
    studio.behave(r#"<gazeShift id="g" target="viewer"/>"#);
    studio.wait(1.5);
    assert!(studio.gaze_error(studio.snapshot.head().position) < 2.0);
    assert!(studio.gaze_error(studio.snapshot.viewpoint.position) > 8.0);
}

#[test]
fn what_a_body_cannot_do_is_warned_of_and_the_rest_is_played() {
    let mut studio = Studio::adult();
    studio.behave("<gesture");
    studio.wait(0.1);
    studio.behave(
        r#"<gesture id="a" lexeme="JUGGLE"/> <faceLexeme id="b" lexeme="GURN"/> <pointing id="c" target="nowhere"/>
        <gesture id="d" lexeme="halt" stroke="1"/>"#,
    );
    assert_eq!(bml::solve(&studio.snapshot.blocks[1].bml, 0.0, Lexicon::built_in()).warnings.len(), 2);
    studio.wait(1.0);
    assert!(studio.at(HandR).y > 1.7);
}
