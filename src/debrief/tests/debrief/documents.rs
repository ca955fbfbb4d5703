use cyclorama_debrief::{Stills, class_report, run_report, write_class_csv, write_run_csv};
use serde_json::json;

use crate::run::{GATE, Run, person};

const MARKUP: &str = "<script>alert(1)</script>\"><img src=x>";

/// The text is the trainee's name, an objective's and a task's label, a spoken line and a bookmark.
fn run_full_of(text: &str) -> Run {
    let mut run = Run::with(&GATE.replace("\"Shut the gate\"", &json!(text).to_string()));
    (run.header.person, run.header.title) = (person(text), text.into());
    run.header.tasks.insert("shut-gate".into(), text.into());
    run.header.cast.insert("hand".into(), text.into());
    let run =
        run.says(5, "hand>farmer order:shut-gate", text).task(7, "shut-gate", "ordered").task(9, "shut-gate", "done");
    run.at(12, json!({"type": "mark", "mark": "bookmark", "text": text})).ends(20)
}

#[test]
fn text_stays_text_in_reports() {
    let (recording, debrief) = run_full_of(MARKUP).debriefed("run");
    let report = run_report(&recording, &debrief, &Stills::Failed(MARKUP.into()), &[]);
    for page in [report, class_report(&[debrief.run])] {
        assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;&quot;&gt;&lt;img"));
        assert!(!page.contains("<script") && !page.contains("<img"));
    }
}

#[test]
fn a_report_holds_its_stills_and_all_that_it_links_to() {
    let (recording, debrief) = run_full_of("Ana").debriefed("run");
    let report = run_report(&recording, &debrief, &Stills::Drawn(vec![b"one".into(), b"two".into()]), &[]);
    let values = |attribute: &str| {
        report.split(attribute).skip(1).map(|rest| rest.split('"').next().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(values(" src=\""), ["data:image/jpeg;base64,b25l", "data:image/jpeg;base64,dHdv"]);
    let (links, ids) = (values(" href=\""), values(" id=\""));
    assert!(links.len() > 3 && links.iter().all(|link| ids.contains(&link.strip_prefix('#').unwrap())), "{links:?}");
}

#[test]
fn a_report_shows_only_the_same_trainee_s_earlier_runs() {
    let summary = |name: &str, day: u32| {
        let mut run = run_full_of(name);
        run.header.started = format!("2031-04-0{day}T09:30:00Z");
        run.debriefed(&format!("{name}-{day}"))
    };
    let others = [("Ana", 1), ("Ben", 1), ("Ana", 2), ("Ana", 3)].map(|(name, day)| summary(name, day).1.run);
    let (recording, debrief) = summary("Ana", 2);
    let report = run_report(&recording, &debrief, &Stills::NotWanted, &others);
    assert!(report.contains("Progress over 2 runs") && report.contains("1 April 2031") && !report.contains("3 April"));
}

#[test]
fn a_report_and_its_tables_tell_of_players_points_allies_and_placed_things() {
    let run = Run::with("[objective.win]\nlabel = 'Win'\nkind = 'points'\nroles = 'any'").played_as("farmer");
    let run = run.joins(4, "vet", Some(MARKUP)).says(5, "vet>hand ask", "Whose cow?").scores(9, "farmer", -2);
    let (recording, debrief) =
        run.allied(12, ["vet", "farmer"], true).placed(15, "bucket", 1.0).leaves(20, "vet").ends(30).debriefed("run");
    let report = run_report(&recording, &debrief, &Stills::NotWanted, &[]);
    let mut of_run = Vec::new();
    write_run_csv(&recording, &debrief, &mut of_run).unwrap();
    let of_run = String::from_utf8(of_run).unwrap();
    for words in [
        "Farmer: the trainee in the room",
        ", from 0:04 to 0:20",
        "Whose cow?",
        "Farmer had -2 points.",
        "Vet and Farmer became allies, after a kind word.",
        "Farmer put Bucket by the well.",
        "The role of Vet went to its agent.",
    ] {
        assert!(report.contains(words) && of_run.contains(words), "{words}\n{of_run}");
    }
    assert!(!report.contains("<script") && report.contains("<b>Vet (&lt;script"));
    let mut of_class = Vec::new();
    write_class_csv(&[debrief.run], &mut of_class).unwrap();
    assert!(of_class.ends_with(b",Missed,-2,Farmer\r\n"), "{}", String::from_utf8_lossy(&of_class));
}

#[test]
fn no_cell_is_a_formula_whichever_separator_a_spreadsheet_uses() {
    for (typed, stored) in [
        ("=1+1", "'=1+1"),
        ("\t+1", "' +1"),
        ("-2, \"yes\"", "'-2, \"yes\""),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("so;=1+1", "so;'=1+1"),
        ("so\n=1+1", "so =1+1"),
        ("Zoë 母", "Zoë 母"),
    ] {
        let (recording, debrief) = run_full_of(typed).debriefed("run");
        let (mut of_run, mut of_class) = (Vec::new(), Vec::new());
        write_run_csv(&recording, &debrief, &mut of_run).unwrap();
        write_class_csv(&[debrief.run], &mut of_class).unwrap();
        for bytes in [of_run, of_class] {
            assert!(bytes.starts_with(b"\xef\xbb\xbf"));
            let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
            let cells: Vec<String> =
                rows.records().flat_map(|row| row.unwrap().iter().map(String::from).collect::<Vec<_>>()).collect();
            assert!(cells.iter().any(|cell| cell == stored), "{cells:?}");
            let mut parts = cells.iter().flat_map(|cell| cell.split(';'));
            assert_eq!(parts.find(|part| part.trim_start().starts_with(['=', '+', '-', '@'])), None);
        }
    }
}

#[test]
fn the_numbers_of_moments_that_lie_close_together_do_not_cover_each_other() {
    let mark = |run: Run, second| run.at(second, json!({"type": "mark", "mark": "bookmark", "text": "Look"}));
    let (recording, debrief) = [500, 503, 506].into_iter().fold(Run::with(""), mark).ends(520).debriefed("run");
    let report = run_report(&recording, &debrief, &Stills::NotWanted, &[]);
    let circles = report.split("<circle class=\"number\" cx=\"").skip(1);
    let centres: Vec<f64> = circles.map(|rest| rest.split('"').next().unwrap().parse().unwrap()).collect();
    assert!(centres.len() == 3 && centres.windows(2).all(|pair| pair[1] - pair[0] >= 16.0), "{centres:?}");
}
