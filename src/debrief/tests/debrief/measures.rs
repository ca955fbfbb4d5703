use cyclorama_debrief::Outcome::{Met, Missed, NotTested, Open};
use cyclorama_debrief::Verdict;
use serde_json::json;

use crate::run::{GATE, Run, evidence};

pub const CALLS: &str = "[objective.radio]\nlabel = 'Answer'\nkind = 'unanswered-calls'\n";
pub const LAWFUL: &str =
    "[objective.lawful]\nlabel = 'Be lawful'\nkind = 'count'\nof = 'flag burn-barn'\nessential = true\n";
const ADVICE: &str = "[objective.advice]\nlabel = 'Listen'\nkind = 'overruled-advice'\n";
const PROMISES: &str = "[objective.word]\nlabel = 'Keep it'\nkind = 'broken-promises'\nmade = 'fact vet.promised'\nkept = 'fact cows.fed'\nwithin = 50";

#[test]
fn a_time_is_open_until_it_is_met_or_its_limit_lapses() {
    let run = Run::with(GATE).says(5, "hand>farmer order:shut-gate", "Shut it.").task(7, "shut-gate", "ordered");
    assert_eq!([60, 61].map(|now| run.assessed_at(now).objectives[0].outcome), [Open, Missed]);
    let met = run.clone().task(42, "shut-gate", "done").finding();
    assert_eq!((met.outcome, met.measurement.figure, evidence(&met)), (Met, Some(42.0), vec![0, 2]));
    let late = run.task(75, "shut-gate", "done").finding();
    assert_eq!((late.outcome, &*late.measurement.detail), (Missed, "Late: done in 1:15; the limit is 1:00."));
}

#[test]
fn a_clock_starts_with_its_event_and_is_not_tested_without_it() {
    let run = Run::with(&format!("{GATE}from = 'cue storm'"));
    assert_eq!(run.clone().instructor(1, "hold", "storm").ends(500).finding().outcome, NotTested);
    assert_eq!(run.clone().storm(490, "director").ends(500).finding().outcome, NotTested);
    let finding = run.task(9, "shut-gate", "done").storm(400, "director").task(430, "shut-gate", "done").finding();
    assert_eq!((finding.outcome, finding.measurement.figure), (Met, Some(30.0)));
}

#[test]
fn what_comes_too_late_or_after_the_ending_does_not_count() {
    let run = Run::with(&format!("{GATE}before = 'fact cows.out'"));
    assert_eq!(run.clone().fact(10, "cows.out").task(20, "shut-gate", "done").finding().outcome, Missed);
    assert_eq!(run.ends(10).task(20, "shut-gate", "done").finding().outcome, Missed);
}

#[test]
fn a_stopped_run_leaves_open_what_it_had_not_decided() {
    let assessment =
        Run::with(&[GATE, LAWFUL].concat()).at(30, json!({"type": "phase", "phase": "ended"})).assessed_at(900);
    assert_eq!(assessment.objectives.iter().map(|it| it.outcome).collect::<Vec<_>>(), [Open, Open]);
    assert_eq!(assessment.verdict, Verdict::Undecided);
}

#[test]
fn a_call_counts_once_however_often_it_is_tried() {
    let called = Run::with(CALLS).says(10, "vet>hand ask", "Hello?").says(28, "vet>hand ask", "Do you read me?");
    assert_eq!(called.assessed_at(40).objectives[0].outcome, Open);
    assert_eq!(called.clone().says(33, "hand>vet report", "Here.").ends(200).finding().outcome, Met);
    assert_eq!(called.clone().ends(35).finding().outcome, NotTested);
    let left = called
        .says(33, "hand>farmer report", "Fine.")
        .says(46, "vet>hand close", "Out.")
        .says(50, "hand>vet call", "Vet?")
        .finding();
    assert_eq!((left.outcome, left.measurement.figure, evidence(&left)), (Missed, Some(1.0), vec![0, 1, 3]));
}

#[test]
fn only_an_order_that_goes_ahead_over_an_objection_overrules_it() {
    let order = Run::with(ADVICE).says(0, "hand>farmer order:feed-cows", "Feed them.");
    let objected = order.clone().says(3, "farmer>hand object:feed-cows propose:shut-gate", "The gate first.");
    let overruled = objected.clone().says(8, "hand>farmer insist", "Do it.").task(10, "feed-cows", "ordered").finding();
    assert_eq!((overruled.outcome, evidence(&overruled)), (Missed, vec![0, 1, 2, 3]));
    let heeded = objected.says(8, "hand>farmer accept", "Yes.").task(10, "shut-gate", "ordered").task(
        30,
        "feed-cows",
        "ordered",
    );
    assert_eq!(heeded.ends(40).finding().measurement.detail, "Overruled 0 of 1 objection.");
    let protest = order.task(2, "feed-cows", "ordered").says(3, "farmer>hand object:feed-cows", "No!").task(
        9,
        "feed-cows",
        "ordered",
    );
    assert_eq!(protest.ends(40).finding().outcome, Met);
}

#[test]
fn a_promise_is_broken_when_its_time_runs_out() {
    let promised =
        Run::with(PROMISES).says(8, "hand>vet report", "Soon.").fact(10, "vet.promised").fact(20, "vet.promised");
    assert_eq!(promised.clone().fact(55, "cows.fed").ends(200).finding().outcome, Met);
    let broken = promised.fact(70, "cows.fed").ends(200).finding();
    assert_eq!((broken.outcome, &*broken.measurement.detail), (Missed, "Broke 1 of 1 promise."));
    assert_eq!(Run::with(PROMISES).ends(9).finding().outcome, NotTested);
}

#[test]
fn a_pass_needs_its_share_and_every_essential_objective() {
    let run = |percent: u32| Run::with(&format!("{GATE}{LAWFUL}{CALLS}[assessment]\npass-percent = {percent}"));
    assert_eq!(run(50).ends(99).assessed_at(0).verdict, Verdict::Passed);
    assert_eq!(run(51).ends(99).assessed_at(0).reason, "Met 1 of 2 objectives; a pass needs 2.");
    let unlawful = run(50).task(5, "shut-gate", "done").flag(9, "burn-barn").assessed_at(0);
    assert_eq!(unlawful.verdict, Verdict::NotPassed);
    assert_eq!(unlawful.reason, "Met 1 of 3 objectives. “Be lawful” is essential, and was missed.");
}

#[test]
fn an_order_counts_once_whether_or_not_it_was_heard_and_flagged() {
    let objectives =
        LAWFUL.replace("'flag burn-barn'", "['flag burn-barn', 'hand acts order burn-barn']\nfrom = 'hand acts order'");
    let run = Run::with(&objectives).says(5, "hand>farmer order:burn-barn", "Burn it.");
    let run = run.says(20, "hand>farmer order:burn-barn", "Burn it!").flag(22, "burn-barn");
    assert_eq!(run.finding().measurement.detail, "2 lapses, the first at 0:05.");
}

#[test]
fn evidence_is_in_the_author_s_words_or_else_the_scenario_s() {
    let detail = |says: &str| {
        let mut run = Run::with(&format!("{GATE}before = 'fact cows.out'\n{says}")).fact(9, "cows.out");
        run.header.facts.insert("cows.out=true".into(), "the cows are out".into());
        run.finding().measurement.detail
    };
    assert_eq!(detail(""), "Not done. At 0:09: The cows are out.");
    assert_eq!(detail("[says]\n'fact cows.out' = 'The herd broke loose'"), "Not done. At 0:09: The herd broke loose.");
}
