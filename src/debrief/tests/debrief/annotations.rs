use cyclorama_debrief::{AnnotationError, Annotations, Outcome, Replacement, Tone, Verdict, class_tables, progress};

use crate::run::{GATE, Run, debriefed, person};

fn strict() -> Run {
    Run::with(&format!("{GATE}essential = true"))
}

#[test]
fn an_override_and_a_reassignment_change_the_debrief_and_not_the_recording() {
    let folder = tempfile::tempdir().unwrap();
    let path = strict().ends(99).save(folder.path(), "run");
    let recorded = std::fs::read(&path).unwrap();
    let unexplained = Annotations::update(&path, |it| it.set_override("gate".into(), Outcome::Met, " "));
    assert!(matches!(unexplained, Err(AnnotationError::Invalid(_))));
    assert_eq!(debriefed(&path).1.run.verdict, Verdict::NotPassed);

    let changed = Annotations::update(&path, |annotations| {
        annotations.reassign(person("Ana"));
        annotations.set_override("gate".into(), Outcome::Met, "She shut it by hand.")
    });
    changed.unwrap();
    let (_, debrief) = debriefed(&path);
    let finding = &debrief.assessment.objectives[0];
    assert_eq!((debrief.run.verdict, finding.found, finding.outcome), (Verdict::Passed, Outcome::Missed, Outcome::Met));
    assert_eq!(debrief.run.person, person("Ana"));
    assert!(debrief.moments.iter().all(|moment| !moment.title.contains("gate")));
    assert_eq!(std::fs::read(&path).unwrap(), recorded);
}

#[test]
fn notes_written_at_once_are_all_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mcap");
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| Annotations::update(&path, |it| it.add_note(None, "Good.")).unwrap());
        }
    });
    let ids: Vec<u32> = Annotations::read(&path).unwrap().notes().iter().map(|note| note.id).collect();
    assert_eq!(ids, [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn neither_a_damaged_file_nor_a_later_version_s_fields_are_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (path, notes) = (folder.path().join("run.mcap"), folder.path().join("run.notes.json"));
    let add_to = |text: &str| {
        std::fs::write(&notes, text).unwrap();
        (Annotations::update(&path, |it| it.add_note(None, "Good.")), std::fs::read_to_string(&notes).unwrap())
    };
    let (refusal, kept) = add_to("{\"notes\": [");
    assert!(refusal.unwrap_err().to_string().contains("run.notes.json"));
    assert_eq!(kept, "{\"notes\": [");
    assert!(add_to("{\"medals\": 3}").1.contains("\"medals\": 3"));
}

#[test]
fn an_unfinished_replacement_leaves_the_file_and_its_folder_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    std::fs::write(&path, "old").unwrap();
    drop(Replacement::of(&path).unwrap());
    assert_eq!((std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"old".into(), 1));
    Replacement::of(&path).unwrap().finish_with(b"new").unwrap();
    assert_eq!((std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"new".into(), 1));
}

#[test]
fn a_class_s_table_has_each_trainee_s_latest_decided_run_and_progress_has_them_all() {
    let summary = |name: &str, day: u32, mut run: Run| {
        (run.header.person, run.header.started) = (person(name), format!("2031-04-0{day}T09:30:00Z"));
        run.debriefed(&format!("{name}-{day}")).1.run
    };
    let (good, bad) = (strict().task(9, "shut-gate", "done").ends(20), strict().ends(99));
    let runs =
        [summary("Ben", 1, bad.clone()), summary("Ana", 2, good), summary("Ana", 3, strict()), summary("Ana", 1, bad)];
    let table = class_tables(&runs, Some("Spring")).remove(0);
    let rows: Vec<_> = table.rows.iter().map(|row| (&*row.latest.recording, row.passes, row.runs)).collect();
    assert_eq!(rows, [("Ana-2", 1, 3), ("Ben-1", 0, 1)]);
    assert_eq!((table.columns[0].met, table.columns[0].missed), (1, 1));
    assert_eq!(class_tables(&runs, Some("Autumn")), []);
    let verdicts: Vec<Verdict> = progress(&runs, "ana")[0].runs.iter().map(|run| run.verdict).collect();
    assert_eq!(verdicts, [Verdict::NotPassed, Verdict::Passed, Verdict::Undecided]);
}

#[test]
fn an_overridden_fault_is_no_longer_a_moment_to_improve() {
    let folder = tempfile::tempdir().unwrap();
    let run = Run::with(crate::measures::LAWFUL).says(50, "hand>farmer order:burn-barn", "Burn it.");
    let path = run.flag(52, "burn-barn").ends(99).save(folder.path(), "run");
    let reproaches = || debriefed(&path).1.moments.iter().filter(|it| it.tone == Tone::ToImprove).count();
    assert_eq!(reproaches(), 1);
    Annotations::update(&path, |it| it.set_override("lawful".into(), Outcome::Met, "That was misheard.")).unwrap();
    assert_eq!(reproaches(), 0);
}
