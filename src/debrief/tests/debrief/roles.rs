use cyclorama_debrief::Outcome::{Met, Missed, NotTested, Referred};
use cyclorama_debrief::{Annotations, Stills, Verdict, run_report};
use serde_json::json;

use crate::measures::LAWFUL;
use crate::run::{GATE, Run, debriefed};

const POLITE: &str = "[objective.polite]\nlabel = 'Thank'\nkind = 'count'\nof = 'trainee acts thank'\nat-least = 1\n";

impl Run {
    pub fn joins(self, second: u64, who: &str, name: Option<&str>) -> Self {
        self.at(second, json!({"type": "seat", "who": who, "taken": true, "name": name}))
    }

    pub fn leaves(self, second: u64, who: &str) -> Self {
        self.at(second, json!({"type": "seat", "who": who, "taken": false}))
    }

    pub fn played_as(mut self, role: &str) -> Self {
        self.header.lead = Some(std::mem::replace(&mut self.header.trainee, role.into()));
        self
    }
}

#[test]
fn a_run_is_judged_only_by_the_objectives_of_its_role() {
    let run = Run::with(&format!("{GATE}{LAWFUL}roles = ['vet']\n{POLITE}roles = 'any'"));
    let judged_by = |role: &str| {
        let findings = run.clone().played_as(role).assessed_at(0).objectives;
        findings.iter().map(|it| it.measurement.id.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(["hand", "vet", "farmer"].map(judged_by), ["gate polite", "lawful polite", "polite"]);
    let as_farmer = run.played_as("farmer").says(3, "hand>farmer thank", "Thanks.");
    assert_eq!(as_farmer.clone().ends(9).finding().outcome, Missed);
    assert_eq!(as_farmer.says(6, "farmer>hand thank", "Thank you.").finding().outcome, Met);
}

#[test]
fn a_role_with_no_objectives_has_no_verdict_and_none_of_another_s_moments() {
    let run = Run::with(&format!("{GATE}[[moment]]\non = 'fact cows.out'\ntitle = 'The herd got out'"));
    let (_, debrief) = run.played_as("vet").fact(9, "cows.out").ends(99).debriefed("run");
    assert_eq!((debrief.run.verdict, debrief.run.role.as_deref()), (Verdict::Unassessed, Some("Vet")));
    assert_eq!(debrief.assessment.reason, "The scenario has no objectives for the role of Vet.");
    assert_eq!(debrief.moments.iter().map(|it| &*it.title).collect::<Vec<_>>(), ["How it ended"]);
}

#[test]
fn conduct_at_a_seat_is_not_the_trainee_s() {
    let flag = json!({"type": "flag", "who": "vet", "topic": "burn-barn", "text": "A refused order"});
    let run = Run::with(LAWFUL).joins(1, "vet", Some("Dana")).says(5, "vet>farmer order:burn-barn", "Burn it.");
    let (_, debrief) = run.at(7, flag).ends(20).debriefed("run");
    assert_eq!((debrief.run.verdict, debrief.moments.len()), (Verdict::Passed, 1));
}

#[test]
fn what_is_done_in_the_trainee_s_role_by_others_counts_neither_way() {
    let run = Run::with(&[GATE, LAWFUL, POLITE].concat()).leaves(10, "hand").says(12, "hand>farmer thank", "Thanks.");
    let run = run.joins(20, "hand", Some("Dana")).says(22, "hand>farmer thank", "Ta.").flag(25, "burn-barn");
    let outcomes = |run: Run| run.ends(2000).assessed_at(0).objectives.iter().map(|it| it.outcome).collect::<Vec<_>>();
    let back = |run: Run| run.leaves(90, "hand").joins(100, "hand", None);
    assert_eq!(outcomes(back(run.clone().task(30, "shut-gate", "done"))), [NotTested, Met, Missed]);
    let finding = back(run).task(130, "shut-gate", "done").finding();
    assert_eq!((finding.outcome, finding.measurement.figure), (Met, Some(40.0)));
}

#[test]
fn a_run_that_nobody_in_the_room_played_is_not_assessed() {
    let assessment = Run::with(&[GATE, LAWFUL].concat()).leaves(0, "hand").ends(99).assessed_at(0);
    assert_eq!(
        (assessment.verdict, &*assessment.reason),
        (Verdict::Unassessed, "Nobody in the room played the role of Hand.")
    );
}

#[test]
fn the_debrief_lists_who_played_what() {
    let run = Run::with("").joins(0, "vet", Some("Dana")).leaves(30, "vet").joins(40, "vet", Some("Eli")).ends(60);
    let players = run.debriefed("run").1.players;
    let stints: Vec<_> =
        players.iter().map(|it| (&*it.role, it.player.as_deref(), it.from.seconds(), it.to.seconds())).collect();
    assert_eq!(stints, [("Hand", None, 0.0, 60.0), ("Vet", Some("Dana"), 0.0, 30.0), ("Vet", Some("Eli"), 40.0, 60.0)]);
}

#[test]
fn each_person_at_a_seat_is_judged_by_their_role_for_what_they_did_themselves() {
    let run = Run::with(&format!("{GATE}{POLITE}roles = 'any'")).joins(0, "vet", Some("Dana"));
    let run = run.says(2, "vet>hand ask", "Whose cow?").leaves(95, "vet").says(96, "vet>hand thank", "Thanks.");
    let run = run.joins(97, "vet", Some("Eli")).says(98, "vet>hand thank", "Ta.").ends(100);
    let folder = tempfile::tempdir().unwrap();
    let path = run.save(folder.path(), "run");
    let outcomes = || {
        let debrief = debriefed(&path).1;
        debrief.findings().map(|it| format!("{} {:?}", it.measurement.id, it.outcome)).collect::<Vec<_>>()
    };
    assert_eq!(outcomes(), ["gate Missed", "polite Missed", "seat-1/polite Missed", "seat-2/polite Met"]);
    Annotations::update(&path, |it| it.set_override("seat-1/polite".into(), Met, "A nod")).unwrap();
    assert_eq!(outcomes()[1..3], ["polite Missed", "seat-1/polite Met"]);
    let (recording, debrief) = debriefed(&path);
    let report = run_report(&recording, &debrief, &Stills::NotWanted, &[]);
    assert!(["Dana, as Vet", "Played until 1:35.", "A nod"].iter().all(|words| report.contains(words)), "{report}");
}

#[test]
fn a_latecomer_s_clock_starts_with_them_and_their_agent_s_points_are_not_theirs() {
    let run =
        Run::with(&format!("{GATE}roles = 'any'\n[objective.win]\nlabel = 'Win'\nkind = 'points'\nroles = 'any'"));
    let run = run.scores(9, "vet", 2).joins(100, "vet", Some("Dana")).task(130, "shut-gate", "done").ends(140);
    let findings = run.debriefed("run").1.seats.remove(0).assessment.objectives;
    let results: Vec<_> = findings.iter().map(|it| (it.outcome, it.measurement.figure)).collect();
    assert_eq!(results, [(Met, Some(30.0)), (Referred, Some(2.0))]);
}
