//! A trainee is never marked down for the machine.

use cyclorama_debrief::Outcome::{Met, Missed, NotTested, Open, Referred};
use cyclorama_debrief::{AllowanceKind, Verdict};
use serde_json::json;

use crate::measures::{CALLS, LAWFUL};
use crate::run::{GATE, Run};

fn left_out_s(run: &Run) -> f64 {
    run.assessed_at(0).left_out.seconds()
}

#[test]
fn delays_that_overlap_are_left_out_once() {
    let run =
        Run::with(GATE).hitch(30, "dropout", 20).hitch(35, "misheard", 10).hitch(36, "held", 3).hitch(50, "held", 5);
    assert_eq!([91, 92].map(|now| run.assessed_at(now).objectives[0].outcome), [Open, Missed]);
    let finding = run.task(85, "shut-gate", "done").hitch(99, "dropout", 9).finding();
    assert_eq!((finding.outcome, finding.measurement.figure), (Met, Some(54.0)));
    assert_eq!(finding.measurement.detail, "Done in 0:54; the limit is 1:00. A delay of 0:31 is left out.");
}

#[test]
fn no_delay_ever_makes_a_time_longer_or_is_counted_twice() {
    let mut seed = 7_u64;
    let mut below = |bound: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % bound
    };
    for _ in 0..200 {
        let (mut run, mut is_lost, mut now) = (Run::with(GATE), [false; 100], 0);
        for _ in 0..below(8) {
            now += below(14);
            let delay = below(30);
            is_lost[now.saturating_sub(delay) as usize..now as usize].fill(true);
            run = run.hitch(now, "dropout", delay);
        }
        let own = is_lost.iter().filter(|is_lost| !**is_lost).count() as f64;
        assert_eq!(run.task(100, "shut-gate", "done").finding().measurement.figure, Some(own));
    }
}

#[test]
fn saying_it_again_is_left_out_only_where_the_machine_was_in_doubt() {
    let checked = |line: &str| Run::with(GATE).says(10, line, "Shut it.").says(13, "farmer>hand clarify", "The gate?");
    let again = |run: Run, second| run.says(second, "hand>farmer accept", "Yes.");
    assert_eq!(left_out_s(&again(checked("hand>farmer order unsure"), 19)), 9.0);
    assert_eq!(left_out_s(&again(checked("hand>farmer unknown"), 19)), 9.0);
    assert_eq!(left_out_s(&again(checked("hand>farmer order unsure"), 200)), 5.0);
    assert_eq!(left_out_s(&again(checked("hand>farmer order"), 19)), 0.0);
}

#[test]
fn noise_is_the_trainee_s_to_deal_with_unless_the_instructor_made_it() {
    let drowned = |by: &str| {
        let run = Run::with(GATE).storm(5, by).says(10, "hand>farmer order", "Shut it.");
        let run = run.at(12, json!({"type": "unheard", "who": "farmer", "from": "hand", "intelligibility": 0.1}));
        run.says(13, "farmer>hand repeat", "What?").says(18, "hand>farmer order", "Shut it!")
    };
    assert_eq!([left_out_s(&drowned("director")), left_out_s(&drowned("instructor"))], [0.0, 8.0]);
}

#[test]
fn the_instructor_s_doings_are_shown_and_waiting_for_them_is_left_out() {
    let run = Run::with(GATE).instructor(1, "hold", "storm").instructor(2, "take-over", "farmer");
    let run = run.says(10, "hand>farmer order", "Shut it.").says(24, "farmer>hand accept", "Yes.");
    let run = run.instructor(30, "hand-back", "farmer").says(31, "hand>farmer ask", "Well?");
    let assessment = run.instructor(40, "speak", "vet").says(41, "vet>hand inform", "Rain.").assessed_at(50);
    assert!(assessment.allowances.iter().all(|it| it.kind == AllowanceKind::Instructor));
    assert_eq!(
        assessment.allowances.iter().map(|it| it.delay.seconds()).collect::<Vec<_>>(),
        [0.0, 0.0, 14.0, 0.0, 2.0]
    );
}

#[test]
fn a_loss_that_the_machine_or_the_instructor_may_have_caused_is_referred() {
    let run = Run::with(&format!("{GATE}before = 'fact cows.out'\nhastened-by = 'cue storm'\nessential = true"));
    let lost = |run: Run| run.fact(50, "cows.out").ends(55).assessed_at(0);
    assert_eq!(lost(run.clone().storm(9, "director")).verdict, Verdict::NotPassed);
    assert_eq!(lost(run.clone().hitch(20, "dropout", 4)).objectives[0].outcome, Missed);
    for hindered in
        [run.clone().hitch(20, "dropout", 5), run.clone().storm(9, "instructor"), run.instructor(50, "set", "cows.out")]
    {
        let assessment = lost(hindered);
        assert_eq!((assessment.objectives[0].outcome, assessment.verdict), (Referred, Verdict::Undecided));
    }
}

#[test]
fn a_goal_that_the_instructor_sets_earns_nothing() {
    let run = Run::with(&GATE.replace("task shut-gate done", "fact cows.fed"));
    assert_eq!(run.instructor(9, "set", "cows.fed").fact(9, "cows.fed").finding().outcome, NotTested);
}

#[test]
fn a_call_that_could_not_be_heard_or_answered_is_not_unanswered() {
    let called = Run::with(CALLS).says(10, "vet>hand ask", "Hello?");
    let unheard =
        called.clone().at(12, json!({"type": "unheard", "who": "hand", "from": "vet", "intelligibility": 0.1}));
    let outcome = |run: Run| run.says(46, "vet>hand close", "Out.").ends(99).finding().outcome;
    assert_eq!(outcome(called.clone()), Missed);
    assert_eq!(outcome(unheard.clone()), NotTested);
    assert_eq!(outcome(unheard.says(28, "vet>hand ask", "Do you read me?")), Missed);
    assert_eq!(outcome(called.clone().hitch(20, "dropout", 15)), NotTested);
    assert_eq!(outcome(called.says(15, "hand>farmer unknown", "Wet ear.")), NotTested);
}

#[test]
fn an_order_that_was_misheard_is_not_held_against_the_trainee() {
    let refused =
        |line: &str| Run::with(LAWFUL).says(10, line, "Burn the barn.").flag(12, "burn-barn").ends(99).finding();
    assert_eq!([refused("hand>farmer order").outcome, refused("hand>farmer order unsure").outcome], [Missed, Met]);
}
