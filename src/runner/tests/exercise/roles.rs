//! People who take roles and leave them.

use protocol::{EventKind, InputKind};

use crate::rig::{ByHand, hall, lines_of, load, play};

fn join(run: &mut ByHand, role: &str) {
    run.input_from_seat(role, InputKind::Join { name: Some("Trainee B".into()) });
}

#[test]
fn two_people_talk_and_no_agent_answers_for_either() {
    let script = "as smith; as baker; say Smith, what will the weather do?; wait 8; expect no smith acts inform
                  as smith; say Porter, what will the weather do?; wait quiet; expect porter says will rain";
    assert_eq!(lines_of(&play(&hall(None), 1, script), "smith").len(), 1);
}

#[test]
fn an_agent_takes_over_knowing_what_happened_and_pays_what_is_owed() {
    play(
        &hall(None),
        1,
        "as smith; as visitor; say Smith, you are a fool.; wait quiet; expect no smith acts object
         say Smith, what will the weather do?; wait quiet
         as smith; leave; wait quiet; expect smith says stay dry
         as visitor; say Smith, you are a liar.; wait quiet; expect smith acts object; expect smith regards visitor under -0.4",
    );
}

#[test]
fn each_person_s_dialogue_stays_apart() {
    play(
        &hall(None),
        1,
        "as baker; as visitor; say What should I do next?; wait quiet; expect porter acts propose open-door
         as baker; say Porter, yes.; wait quiet; expect no task open-door ordered
         as visitor; say Yes.; wait for task open-door ordered",
    );
}

#[test]
fn a_person_in_the_aide_s_role_carries_out_an_order_by_accepting_it() {
    play(
        &hall(None),
        1,
        "as porter; as visitor; say Open the door.; wait 6; expect no task open-door ordered
         as porter; say Yes.; wait for task open-door done",
    );
}

#[test]
fn an_agent_in_the_trainee_s_role_sees_the_exercise_through() {
    play(&hall(None), 1, "leave; wait for task open-door done");
    play(
        &load("peacekeeping", None),
        1,
        "leave; wait for task secure-area ordered; wait for task call-medevac ordered; wait end",
    );
}

#[test]
fn the_room_can_play_another_role() {
    let scenario = hall(Some("baker"));
    assert_eq!(scenario.briefing, "You bake.");
    play(
        &scenario,
        1,
        "say Visitor, you are a fool.; wait quiet; expect baker acts provoke; expect visitor acts object",
    );
}

#[test]
fn a_character_is_removed_and_added() {
    play(
        &hall(None),
        1,
        "remove smith; say Smith, what will the weather do?; wait quiet; expect no smith acts inform
         add smith; say Smith, what will the weather do?; wait quiet; expect smith says stay dry",
    );
}

#[test]
fn every_item_of_a_menu_is_said_with_its_acts() {
    let seated = || {
        let mut run = ByHand::of(hall(None), &[]);
        join(&mut run, "baker");
        run.say("Baker, what will the weather do?");
        run.pass(3.0);
        run
    };
    let menu = seated().runner.exercise().menu(&"baker".into());
    for group in ["Reply", "Answer", "Provoke", "Comfort", "Defend", "Ask"] {
        assert!(menu.iter().any(|item| item.group == group), "{group}: {menu:#?}");
    }
    for item in menu {
        let mut run = seated();
        run.say_from_seat("baker", &item.text);
        run.pass(3.0);
        let said = run.events.iter().find_map(|event| match &event.kind {
            EventKind::Speech { who, text, acts, .. } if who == "baker" => Some((text, &acts[0].act)),
            _ => None,
        });
        assert_eq!(said, Some((&item.text, &item.acts[0].act)), "{}", run.story());
    }
}

#[test]
fn a_seat_works_only_a_role_that_it_has_taken() {
    let mut run = ByHand::of(hall(None), &[]);
    for role in ["visitor", "smith", "table", "nobody"] {
        run.say_from_seat(role, "Open the door.");
    }
    run.pass(5.0);
    assert!(run.events.iter().all(|event| !matches!(event.kind, EventKind::Speech { .. })), "{}", run.story());
}

#[test]
fn a_role_has_its_own_eyes_and_ears() {
    let mut run = ByHand::of(hall(None), &[]);
    join(&mut run, "tailor");
    run.runner.submit(protocol::Source::Script, InputKind::Cue { cue: "outside".into() });
    run.pass(3.0);
    run.say("Porter, open the door.");
    run.pass(5.0);
    let exercise = run.runner.exercise();
    assert!((exercise.snapshot_for(&"tailor".into()).unwrap().viewpoint.position.x + 3.0).abs() < 0.1);
    assert!(exercise.heard_by(&"tailor".into()).is_empty());
    assert!(exercise.heard_by(&"porter".into()).len() >= 2);
}

#[test]
fn a_seat_can_call_and_speak_of_the_trainee_in_the_room() {
    let events = play(
        &hall(None),
        1,
        "as smith; say Visitor, you are a fool.; say I think the visitor is wrong.; expect smith acts disagree visitor",
    );
    assert!(
        events
            .iter()
            .any(|it| matches!(&it.kind, EventKind::Speech { who, to, .. } if who == "smith" && to == &["visitor"]))
    );
}

#[test]
fn someone_else_says_that_the_aide_is_away() {
    play(&hall(None), 1, "remove porter; say Open the door.; wait quiet; expect tailor says can't hear you");
}

#[test]
fn orders_wait_for_the_task_in_hand_that_they_need_and_are_done_in_turn() {
    play(
        &hall(None),
        1,
        "say Open the door.; wait for task open-door started; say Sweep the mat.; say Wash the step.
         wait task wash-step; wait task sweep-mat; expect no porter acts object; expect no task sweep-mat dropped",
    );
}
