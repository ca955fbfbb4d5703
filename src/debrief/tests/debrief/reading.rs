use cyclorama_debrief::Objectives;
use textfile::TextFile;

use crate::run::{GATE, Run, vocabulary};

fn faults(text: &str) -> Vec<String> {
    let faults = Objectives::parse(&TextFile::new("objectives.toml", text), &vocabulary()).unwrap_err();
    faults.0.iter().map(|fault| format!("{}: {}", fault.line.unwrap(), fault.cause)).collect()
}

#[test]
fn a_slip_is_named_with_its_line_and_repair() {
    for (typed, slip, fault) in [
        ("shut-gate", "shut-gait", "5: unknown task `shut-gait`; did you mean `shut-gate`?"),
        ("done", "dome", "5: unknown state `dome`; did you mean `done`?"),
        ("task shut-gate done", "task shut-gate", "5: `task shut-gate` should have the form `task ID STATE [WHO]`"),
        ("task shut-gate done", "fact cows.out ture", "5: unknown value `ture`; did you mean `true`?"),
        ("task shut-gate done", "framer acts ask", "5: unknown person `framer`; did you mean `farmer`?"),
        ("task shut-gate done", "vet feels anger over 7", "5: expected an intensity from 0 to under 1, found `7`"),
        (
            "\"task shut-gate done\"",
            "[\n\"ending dusk\",\n\"cue strom\"]",
            "7: unknown cue `strom`; did you mean `storm`?",
        ),
        ("\"task shut-gate done\"", "[]", "5: this list is empty"),
        ("task shut-gate done", "placed within 0 of 1 2", "5: expected a distance over 0 metres, found `0`"),
        ("task shut-gate done", "vet scores many", "5: expected a number of points, found `many`"),
        (
            "task shut-gate done",
            "alliance vet",
            "5: `alliance vet` should have the form `alliance formed|broken [WHO [WHO]]`",
        ),
        ("within = 60", "roles = ['vett']", "6: unknown role `vett`; did you mean `vet`?"),
        ("within", "witin", "6: unknown key `witin`; did you mean `within`?"),
        ("\"time\"", "\"tine\"", "4: unknown value `tine`; did you mean `time`?"),
        ("60", "nan", "6: expected 1 to 86400 seconds, found NaN"),
        ("within = 60", "at-most = 1", "6: an objective of the kind `time` has no `at-most`"),
        ("within = 60", "variant.hrad.within = 9", "6: unknown variant `hrad`; did you mean `hard`?"),
        ("to = ", "from = ", "2: the kind `time` needs `to`"),
        ("[objective", "[measure", "6: a measure of the kind `time` has no `within`"),
        ("Shut the gate", " ", "3: this needs some words"),
    ] {
        assert_eq!(faults(&GATE.replace(typed, slip)), [fault]);
    }
}

#[test]
fn an_aim_that_nobody_can_reach_is_a_fault() {
    let faults = |keys: &str| faults(&format!("[objective.aim]\nlabel = 'Aim'\nof = 'cue storm'\n{keys}"));
    assert_eq!(faults("kind = 'checklist'\nat-least = 2"), ["5: nobody can reach 2, where 1 is the most"]);
    assert_eq!(
        faults("kind = 'count'\nat-least = 2\nvariant.hard.at-most = 1"),
        ["6: nobody can reach 2, where 1 is the most"]
    );
}

#[test]
fn the_schema_for_editors_has_the_keys_as_they_are_typed() {
    let schema = Objectives::schema().to_value();
    assert!(schema["$defs"]["Objective"]["properties"]["at-least"].is_object(), "{schema}");
    assert!(schema["$defs"]["Kind"].to_string().contains("unanswered-calls"));
}

#[test]
fn every_fault_is_reported_at_once() {
    let text = format!("{GATE}before = \"cue hail\"\n[assessment]\npass-percent = 170");
    assert_eq!(faults(&text), ["7: unknown cue `hail`; expected one of: storm", "9: expected 0 to 100, found 170"]);
}

#[test]
fn objectives_keep_the_file_s_order_and_take_their_variant_s_terms() {
    let mut run = Run::with(&format!(
        "{GATE}variant.easy.within = 90\n{}variant.hard.applies = false",
        GATE.replace(".gate", ".a")
    ));
    let mut limits = |variant: &str| {
        run.header.variant = Some(variant.into());
        let findings = run.assessed_at(0).objectives;
        findings.iter().map(|it| format!("{} {}", it.measurement.id, it.limit.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(limits("easy"), ["gate 90", "a 60"]);
    assert_eq!(limits("hard"), ["gate 60"]);
}

#[test]
fn stored_objectives_that_cannot_be_read_give_a_warning_and_no_verdict() {
    let (_, debrief) = Run::with(&GATE.replace("time", "telepathy")).ends(9).debriefed("run");
    assert!(debrief.warnings[0].contains("telepathy"), "{:?}", debrief.warnings);
    assert_eq!(debrief.run.verdict.words(), "Not assessed");
}
