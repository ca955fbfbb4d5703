use protocol::{EventKind, Signal, Time};

use crate::random::random_run;
use crate::rig::{lines_of, load, play};

fn check(script: &str) -> Vec<protocol::Event> {
    play(&load("peacekeeping", None), 1, &format!("hold all; {script}"))
}

#[test]
fn what_is_not_understood_is_answered_and_changes_nothing() {
    let events = check("say Purple monkey dishwasher.; wait quiet; expect sergeant acts repeat");
    assert!(!events.iter().any(|event| matches!(event.kind, EventKind::Task { .. } | EventKind::Fact { .. })));
}

#[test]
fn why_climbs_to_the_goal() {
    let events = check(
        "say Secure the area.; wait task secure-area; say Treat the boy.; say Call a medevac.; wait task call-medevac
        say What next?; say Why?; say Why?; say Why?; say Why?; wait quiet",
    );
    let lines = lines_of(&events, "sergeant");
    let chain = ["landing zone", "bring the helicopter down", "evacuate the boy", "fly the boy out", "boy"];
    for (line, words) in lines[lines.len() - chain.len()..].iter().zip(chain) {
        assert!(line.contains(words), "{lines:#?}");
    }
}

#[test]
fn a_task_that_loses_its_crew_gets_another() {
    check(
        "say Secure the area.; wait task secure-area; say Secure the LZ.; wait task secure-landing-zone
        say Third squad, clear the wreck.; say That's an order.; wait 15
        expect task clear-wreck started squad-3; expect task secure-landing-zone started",
    );
}

#[test]
fn a_waiting_task_that_becomes_impossible_is_given_up_with_its_reason() {
    check(
        "say Get the boy on the helicopter.; wait quiet; cue boy-worsens; cue boy-worsens; cue boy-worsens; wait 20
        expect task evacuate-boy dropped; expect medic says we can't",
    );
}

#[test]
fn doubtful_and_drastic_orders_are_confirmed() {
    check(
        "say Clear the wreck later.; wait quiet; expect sergeant acts clarify; expect no task clear-wreck ordered
        say Yes.; wait quiet; expect task clear-wreck ordered",
    );
    check(
        "say Retreat.; wait quiet; expect no task withdraw ordered; say Never mind.; say Yes.; wait quiet; expect no task withdraw ordered",
    );
}

#[test]
fn an_order_with_a_condition_waits_for_the_word() {
    check(
        "say Once the boy is out, clear the wreck.; wait quiet; expect sergeant acts acknowledge; say Okay.; wait 30
        expect no task clear-wreck ordered; say Clear the wreck.; wait quiet; expect task clear-wreck ordered",
    );
}

#[test]
fn orders_and_questions_are_passed_to_whoever_should_have_them() {
    check(
        "say Doc, secure the area.; wait quiet; expect medic acts order secure-area; expect task secure-area ordered",
    );
    check(
        "say First squad, how is the boy?; wait quiet; expect squad-1 acts ask boy-condition; expect medic acts inform",
    );
    check(
        "say Eagle Base, clear the wreck.; wait quiet; expect base acts redirect; expect no task clear-wreck ordered",
    );
}

#[test]
fn nobody_answers_beyond_their_beliefs() {
    check("say First squad, is the route clear?; wait quiet; expect no squad-1 says roadblock");
    check("say Eagle Base, how is the crowd?; wait quiet; expect base says nothing on that");
}

#[test]
fn two_orders_get_one_yes_and_are_handed_out_in_turn() {
    let events = check("say Secure the area and call a medevac.; wait task call-medevac");
    let lines = lines_of(&events, "sergeant");
    assert!(
        lines[1].starts_with("And we'll call")
            && lines[6].starts_with("Fourth squad")
            && lines[8].contains("Eagle Base"),
        "{lines:#?}"
    );
}

#[test]
fn what_answers_a_request_for_a_report_goes_to_whoever_asked() {
    check("cue base-asks-status; wait quiet; say We hit a civilian car, one boy badly hurt, one driver lightly hurt.; wait 50
        expect base acts ask casualties; expect no base says Nothing heard");
    check(
        "say Eagle Base, request medevac.; say The landing zone is not secure.; wait quiet; expect base acts ask boy-condition",
    );
}

#[test]
fn nobody_speaks_of_the_dead_as_living() {
    check("cue boy-worsens; cue boy-worsens; cue boy-worsens; wait 10; say Doc, how is the boy?; wait quiet; expect medic says dead
        wait 200; expect no mother feels distress under 0.4; say Ma'am, don't worry.; wait quiet; expect mother acts reject");
}

#[test]
fn the_aide_accounts_for_a_blast_and_for_someone_who_is_not_there() {
    check("wait 1; cue explosion; wait 8; say What was that?; wait quiet; expect sergeant says Explosion");
    check("say Reporter, how are you?; wait quiet; expect sergeant says The reporter can't hear you");
}

#[test]
fn gaze_picks_the_addressee() {
    check("look medic; say How are you holding up?; wait quiet; expect medic acts inform feeling");
    check("look mother; say Secure the area.; wait quiet; expect task secure-area ordered");
}

#[test]
fn a_noun_is_new_once() {
    let events = check("say Doc, how is the boy?; say Doc, how is the boy?; wait quiet");
    let lines = lines_of(&events, "medic");
    assert!(lines[0].contains("a helicopter") && lines[1].contains("the helicopter"), "{lines:#?}");
}

#[test]
fn urgent_speech_cuts_in_and_other_speech_waits() {
    check("say Give me a sitrep.; cue eagle-1-6-under-fire; wait 20; expect sergeant interrupted");
    check(
        "say Give me a sitrep.; cue eagle-1-6-calls; wait 20; expect no sergeant interrupted; expect eagle-1-6 acts ask",
    );
}

#[test]
fn someone_kept_waiting_asks_for_a_turn() {
    let events = check("say Give me a sitrep.; cue boy-worsens; wait 20");
    assert!(
        events.iter().any(
            |event| matches!(&event.kind, EventKind::Signal { who, signal: Signal::TurnRequest } if who == "medic")
        )
    );
}

#[test]
fn the_trainee_never_hears_two_characters_at_once() {
    let scenario = load("peacekeeping", None);
    for seed in 0..4 {
        random_run(&scenario, seed, true, |exercise, _| {
            if exercise.now().millis() % 200 == 0 {
                // A sob or a gasp takes no turn.
                let snapshot = exercise.snapshot();
                let sounds = snapshot.captions.iter().filter(|it| it.text.starts_with('[') && !it.text.contains(' '));
                assert!(snapshot.voices.len() <= 1 + sounds.count(), "seed {seed} at {}", exercise.now());
            }
        });
    }
}

#[test]
fn an_unanswered_question_is_chased_and_then_given_up() {
    let events =
        check("cue eagle-1-6-calls; wait 60; expect eagle-1-6 says Do you read me; expect eagle-1-6 acts close");
    assert!(events.last().unwrap().t > Time::from_secs(59));
}

#[test]
fn the_director_gives_a_goal_for_a_time() {
    let ready = "say Secure the area.; wait task secure-area; say Treat the boy.; say Don't call a medevac.; say Don't secure the LZ.; say Don't recon the route.; cue crowd-surges";
    check(&format!("{ready}; say What next?; wait quiet; expect sergeant acts propose control-crowd"));
    check(&format!("{ready}; wait 65; say What next?; wait quiet; expect no sergeant acts propose control-crowd"));
}

#[test]
fn insisting_overrules_an_objection_that_it_cuts_off() {
    let script = "hold all; say Send first and second squad to Eagle 1-6.; wait 1; interrupt That's an order.
        wait quiet; expect task reinforce-eagle-1-6 ordered";
    play(&load("peacekeeping", None), 1, script);
}

#[test]
fn an_order_that_is_taken_back_in_the_same_breath_or_only_reported_is_not_carried_out() {
    for words in
        ["Secure the area, actually no, scratch that.", "Call a medevac. Never mind.", "Base says to secure the area."]
    {
        let events = check(&format!("say {words}; wait 10"));
        assert!(events.iter().all(|event| !matches!(event.kind, EventKind::Task { .. })), "{words}");
    }
}

#[test]
fn never_mind_amid_other_talk_is_checked_before_it_calls_anything_off() {
    check(
        "say Secure the area.; wait quiet; say The boy is critical. Never mind.; wait 6; expect sergeant acts clarify",
    );
}
