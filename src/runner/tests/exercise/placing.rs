//! "Put the pepper to the left of the salt." The visitor looks north over the table, and the porter and the salt face south.

use protocol::EventKind;

use crate::rig::{hall, play, transcript};

fn last_placed(script: &str) -> (String, f32, f32) {
    let (scenario, script) = (hall(None), format!("{script}; wait 25"));
    let events = play(&scenario, 1, &script);
    let placed = events.iter().rev().find_map(|event| match &event.kind {
        EventKind::Placed { thing, x, z, .. } => Some((thing.to_string(), *x, *z)),
        _ => None,
    });
    placed.unwrap_or_else(|| panic!("{}", transcript(&scenario, &events)))
}

#[test]
fn each_frame_gives_its_own_side() {
    let (west, east, north, south) = ([-1, 0], [1, 0], [0, -1], [0, 1]);
    for (words, side) in [
        ("Put the pepper to the left of the salt.", west),
        ("Move the pepper right of the salt, please.", east),
        ("Put the pepper to the left of the salt, as you see it.", east),
        ("Put the pepper on the salt's left.", east),
        ("Place the pepper to the left of the salt, the way it is facing.", east),
        ("Put the pepper behind the salt.", north),
        ("Could you put the pepper in front of the salt?", south),
        ("Pepper goes north of the salt.", north),
        ("Put the pepper to the east of the salt.", east),
    ] {
        let (thing, x, z) = last_placed(&format!("say {words}"));
        assert_eq!((&*thing, [x, z + 2.0].map(|it| (it / 0.15).round() as i32)), ("pepper", side), "{words}");
    }
}

#[test]
fn pointing_gives_the_thing_and_the_spot() {
    let (thing, x, z) = last_placed("point at 0.6 0.8 -1.6; point at -0.5 0.8 -2.3; say Put that there.");
    assert!(thing == "pepper" && (x + 0.5).abs() < 0.02 && (z + 2.3).abs() < 0.02, "{thing} {x} {z}");
}

#[test]
fn a_missing_place_is_asked_for() {
    let (thing, x, _) =
        last_placed("say Move the pepper.; wait quiet; expect porter acts clarify; say West of the salt.");
    assert!(thing == "pepper" && x < -0.1);
}

#[test]
fn what_cannot_be_done_is_said() {
    play(
        &hall(None),
        1,
        "say Put the pepper west of the salt.; wait for placed pepper west of the salt
         say Put the mustard to the left of the salt.; wait quiet; expect porter says the pepper is there; expect no placed mustard
         say Put the mustard to the right of the mustard.; wait quiet; expect porter says off the table
         say Put the table in the corner.; wait quiet; expect porter says can't move the table",
    );
}

#[test]
fn a_question_or_a_prohibition_moves_nothing() {
    for words in ["Don't put the pepper by the salt.", "Is the pepper left of the salt?", "The jug is in the corner."] {
        play(&hall(None), 1, &format!("say {words}; wait 25; expect no placed pepper; expect no placed jug"));
    }
}

#[test]
fn a_thing_is_carried_to_a_zone_or_to_the_speaker() {
    play(&hall(None), 1, "say Take the jug to the corner.; wait for cue tidy; expect placed jug at the corner");
    let (thing, x, z) = last_placed("say Bring me the brick.");
    assert!(thing == "brick" && x.hypot(z) < 2.0, "{thing} {x} {z}");
}

#[test]
fn an_agent_can_ask_for_a_placing_and_a_person_can_stop_one() {
    assert!(last_placed("cue lay").1 > 0.1);
    play(
        &hall(None),
        1,
        "say Fetch the jug.; wait 2; say Stop.; wait 30; expect porter says stop; expect no placed jug",
    );
}

#[test]
fn an_offer_is_no_request_to_carry() {
    play(&hall(None), 1, "say Would you take the jug?; wait 25; expect baker says would like; expect no placed jug");
}

#[test]
fn several_clauses_are_one_placing_or_several() {
    play(
        &hall(None),
        1,
        "say Put the pepper north of the salt and the mustard next to it.; wait 10
         expect placed pepper north of the salt; expect placed mustard beside the pepper
         say Put the jug and the brick by the monitor.; wait 45; expect placed jug monitor; expect placed brick monitor
         say Pick up the jug and put it in the corner.; wait for placed jug; expect placed jug at the corner
         say Put the mustard between the salt and the pepper.; wait 10; expect no placed mustard",
    );
    assert!(last_placed("point pepper; point at -0.5 0.8 -2.3; say Put this one here.").1 < -0.4);
}
