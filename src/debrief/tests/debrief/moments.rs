use cyclorama_debrief::{Debrief, Tone};
use protocol::Time;
use serde_json::json;

use crate::measures::{CALLS, LAWFUL};
use crate::run::{GATE, Run};

fn featured(debrief: &Debrief) -> Vec<&str> {
    debrief.featured().iter().map(|moment| &*moment.title).collect()
}

fn eventful(objectives: &str) -> Run {
    let mut run =
        Run::with(objectives).says(5, "hand>farmer order:shut-gate", "Shut it.").task(7, "shut-gate", "ordered");
    run = run.task(20, "shut-gate", "done").says(50, "hand>farmer order:burn-barn", "Burn it.").flag(52, "burn-barn");
    for second in [100, 200, 300] {
        run = run.says(second, "vet>hand ask", "Hello?").says(second + 20, "vet>hand close", "Out.");
    }
    run
}

#[test]
fn the_three_are_the_weightiest_with_one_that_went_well_and_nothing_twice() {
    let (_, debrief) = eventful(&format!("{GATE}{CALLS}{LAWFUL}ask = 'Why the barn?'")).ends(400).debriefed("run");
    assert_eq!(featured(&debrief), ["Shut the gate", "A refused order", "A call from Vet went unanswered"]);
    assert!(debrief.moments.is_sorted_by(|one, next| one.weight >= next.weight));
    assert_eq!(debrief.moments.len(), 7);
    let worst = &debrief.moments[0];
    assert_eq!((worst.tone, worst.from, &*worst.evidence[0].text), (Tone::ToImprove, Time::from_secs(48), "Burn it."));
    assert_eq!(worst.questions, ["Why the barn?", "How else could you have got there?"]);
}

#[test]
fn a_run_with_no_objectives_has_moments_and_the_instructor_s_bookmark_leads() {
    let (_, debrief) =
        eventful("").at(350, json!({"type": "mark", "mark": "bookmark", "text": "Look"})).debriefed("run");
    assert_eq!(
        featured(&debrief),
        ["A refused order", "A call from Vet went unanswered", "Marked by the instructor: Look"]
    );
    assert_eq!(debrief.moments[0].t, Time::from_secs(350));
    assert!(debrief.moments.iter().all(|moment| moment.questions.len() == 2));
}

#[test]
fn an_author_s_moment_is_no_reproach_where_the_instructor_brought_it_about() {
    let run = Run::with("[[moment]]\non = 'fact cows.out'\ntitle = 'The cows got out'\ntone = 'to-improve'");
    let tone = |run: Run| run.fact(9, "cows.out").debriefed("run").1.moments[0].tone;
    assert_eq!([tone(run.clone()), tone(run.storm(9, "instructor"))], [Tone::ToImprove, Tone::ToDiscuss]);
}

#[test]
fn a_silence_is_a_moment_unless_the_microphone_was_out() {
    let prompted =
        [30, 60, 90].into_iter().fold(Run::with(""), |run, second| run.says(second, "farmer>hand ask", "Well?"));
    assert_eq!(
        featured(&prompted.clone().ends(120).debriefed("run").1),
        ["No word for 1:30, though others asked 3 times", "How it ended"]
    );
    assert_eq!(featured(&prompted.hitch(119, "dropout", 100).ends(120).debriefed("run").1), ["How it ended"]);
}
