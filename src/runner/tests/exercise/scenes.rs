//! Screens in the set, highlights, changes of scene, and why a cue waits.

use protocol::{Activity, InputKind, Source};

use crate::rig::{ByHand, body, hall, play, watch};

fn fire(run: &mut ByHand, cue: &str) {
    run.runner.submit(Source::Script, InputKind::Cue { cue: cue.into() });
}

#[test]
fn a_thing_glows_while_its_condition_holds() {
    let mut run = ByHand::of(hall(None), &[]);
    run.pass(0.1);
    assert_eq!(run.now().dressing.highlighted, ["jug"]);
    run.say("Fetch the jug.");
    run.pass(25.0);
    assert!(run.now().dressing.highlighted.is_empty(), "{}", run.story());
}

#[test]
fn a_screen_shows_a_camera_s_view_and_words() {
    let mut run = ByHand::of(hall(None), &[]);
    fire(&mut run, "film");
    run.pass(0.2);
    let screen = &run.now().dressing.screens[0];
    assert_eq!((screen.horizontal_fov_deg, screen.words.trim()), (30.0, "Scores"));
    let to_the_jug = protocol::yaw_of_direction(glam::Vec3::new(8.0, 0.0, 2.0));
    assert!(protocol::turn_between_deg(screen.camera.unwrap().yaw_deg, to_the_jug).abs() < 1.0);
}

#[test]
fn the_jump_to_another_scene_is_made_in_the_dark() {
    let mut run = ByHand::of(hall(None), &[]);
    run.pass(0.1);
    fire(&mut run, "outside");
    let seen = run.pass(3.0);
    let jump = seen.iter().position(|it| it.viewpoint.position.x > 50.0).unwrap();
    assert_eq!([jump - 1, jump].map(|at| seen[at].dressing.darkness), [1.0; 2]);
    let last = seen.last().unwrap();
    assert_eq!(last.dressing.darkness, 0.0);
    assert!(body(last, "porter").unwrap().position.distance([96.0, 0.0, 0.0].into()) < 0.1);
    assert!(body(last, "baker").is_none_or(|baker| baker.position.x < 0.0));
}

#[test]
fn a_cue_says_what_it_waits_for() {
    let mut run = ByHand::of(hall(None), &[]);
    run.pass(0.1);
    fire(&mut run, "film");
    run.pass(0.1);
    let exercise = run.runner.exercise();
    let why = |cue: &str| exercise.why_not(exercise.scenario().cues.find(cue).unwrap()).join(" ");
    assert!(why("tidy").contains("holding it") && why("tidy").contains("in(jug:corner)"), "{}", why("tidy"));
    assert!(why("film").contains("does not repeat"), "{}", why("film"));
    assert!(why("quiz").contains("fired by the instructor"), "{}", why("quiz"));
}

#[test]
fn a_script_sees_gestures_and_highlights() {
    let script = "expect highlighted jug; expect no highlighted brick; expect no tailor points at jug
                  cue hint; wait for tailor gestures shrug; expect tailor points at jug; expect no tailor points at brick
                  wait 1; say Wait.; expect no tailor points at jug";
    play(&hall(None), 1, script);
}

#[test]
fn words_are_not_meant_for_someone_in_another_scene() {
    play(&hall(None), 1, "cue outside; wait 3; say Would you like the jug?; wait quiet; expect porter acts refuse");
    play(&hall(None), 1, "cue outside; wait 3; say Baker, hello.; wait quiet; expect porter says can't hear you");
}

#[test]
fn only_those_near_a_blast_flinch() {
    let flinches = |x: f32| {
        let mut has_flinched = false;
        watch(&hall(None), &format!("place explosion {x} 0; wait 0.3"), |_, exercise| {
            has_flinched |= body(&exercise.snapshot(), "porter").is_some_and(|it| it.activity == Activity::Flinching)
        });
        has_flinched
    };
    assert_eq!([30.0, 300.0].map(flinches), [true, false]);
}
