//! CSV for a run and for a class.

use std::io::{Result, Write};

use csv::{Terminator, Writer, WriterBuilder};
use protocol::{EventKind, Id, Time};
use recording::Recording;
use serde::{Serialize, Serializer};

use crate::standings::columns;
use crate::story::{Line, Story, turn_of_play};
use crate::wording::listed;
use crate::{Debrief, Evidence, Finding, Measurement, Objectives, RunSummary, SeatResult, Unit};

/// Without it, Excel takes the file to be in the computer's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Text that a spreadsheet will not take for a formula.
#[derive(Default)]
struct Text(String);

#[derive(Default, Serialize)]
struct Row {
    kind: &'static str,
    time_s: Option<Time>,
    id: Text,
    subject: Text,
    outcome: &'static str,
    figure: Option<f64>,
    unit: Option<Unit>,
    limit: Option<f64>,
    left_out_s: Option<Time>,
    text: Text,
    note: Text,
    events: String,
    aim: Option<f64>,
}

impl Text {
    fn of(text: &str) -> Self {
        // Where the list separator is a semicolon, a spreadsheet starts a cell after each, in quotes or not.
        let guard = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS) {
            true => format!("'{part}"),
            false => part.into(),
        };
        let on_one_line = text.replace(|letter: char| letter.is_control() || letter.is_whitespace(), " ");
        Self(on_one_line.split(';').map(guard).collect::<Vec<_>>().join(";"))
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

fn writer<W: Write>(mut out: W) -> Result<Writer<W>> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    Ok(WriterBuilder::new().terminator(Terminator::CRLF).from_writer(out))
}

/// A row for the run, and one for each player, objective, measure, moment, allowance, note, spoken line and turn of play.
pub fn write_run_csv(recording: &Recording, debrief: &Debrief, out: impl Write) -> Result<()> {
    let (Debrief { run, assessment, .. }, no_objectives) = (debrief, Objectives::default());
    let story = Story::whole(&no_objectives, recording);
    let person = run.person.clone().unwrap_or_default();
    let mut rows = vec![Row {
        kind: "run",
        time_s: Some(run.duration),
        id: Text::of(&person.id),
        subject: Text::of(&person.name),
        outcome: run.verdict.words(),
        figure: run.share_met().map(|_| run.met.into()),
        left_out_s: Some(assessment.left_out),
        text: Text::of(&format!("{}, {}. {}", run.title, run.started, assessment.reason)),
        note: Text::of(&debrief.warnings.join(" ")),
        ..Row::default()
    }];
    rows.extend(debrief.players.iter().filter(|_| debrief.has_other_roles()).map(|it| Row {
        id: Text::of(&it.who),
        subject: Text::of(it.player.as_deref().unwrap_or_default()),
        figure: Some((it.to - it.from).seconds()),
        unit: Some(Unit::Seconds),
        ..told("player", Some(it.from), &it.words(story.now))
    }));
    rows.extend(assessment.objectives.iter().map(|finding| judged("objective", finding)));
    rows.extend(assessment.measures.iter().map(|measure| measured("measure", measure)));
    for SeatResult { who, player, assessment, .. } in &debrief.seats {
        rows.push(Row {
            id: Text::of(who),
            subject: Text::of(player.as_deref().unwrap_or_default()),
            outcome: assessment.verdict.words(),
            left_out_s: Some(assessment.left_out),
            ..told("seat-verdict", None, &assessment.reason)
        });
        rows.extend(assessment.objectives.iter().map(|finding| judged("seat-objective", finding)));
        rows.extend(assessment.measures.iter().map(|measure| measured("seat-measure", measure)));
    }
    rows.extend(debrief.moments.iter().map(|moment| Row {
        outcome: moment.tone.words(),
        note: Text::of(&moment.questions.join(" ")),
        events: numbers(&moment.evidence),
        ..told("moment", Some(moment.t), &moment.title)
    }));
    rows.extend(assessment.allowances.iter().map(|it| Row {
        left_out_s: Some(it.delay),
        events: it.event.to_string(),
        ..told("allowance", Some(it.t), &it.text)
    }));
    rows.extend(debrief.notes.iter().map(|note| told("note", note.t, &note.text)));
    rows.extend(recording.events().iter().filter_map(|event| {
        let row = match (&event.kind, Line::of(event)) {
            (EventKind::Mark { text, rating, .. }, _) => {
                Row { figure: rating.map(Into::into), ..told("note", Some(event.t), text) }
            }
            (_, Some(line)) => {
                let (id, subject) = (Text::of(line.who), Text::of(&story.name_at(line.who, event)));
                Row { id, subject, ..told("speech", Some(event.t), line.text) }
            }
            (kind, None) => {
                let (name, about) = turn_of_play(event)?;
                Row {
                    id: Text::of(&about.iter().map(Id::as_str).collect::<Vec<_>>().join(" ")),
                    subject: Text::of(&listed(about.iter().map(|it| story.name(it)))),
                    figure: if let EventKind::Score { points, .. } = kind { Some((*points).into()) } else { None },
                    ..told(name, Some(event.t), &story.describe(event)?)
                }
            }
        };
        Some(Row { events: event.n.to_string(), ..row })
    }));
    let mut csv = writer(out)?;
    rows.iter().try_for_each(|row| csv.serialize(row))?;
    csv.flush()
}

fn judged(kind: &'static str, finding: &Finding) -> Row {
    let note = Text::of(finding.overridden.as_ref().map_or("", |it| &it.note));
    Row {
        outcome: finding.outcome.words(),
        limit: finding.limit,
        aim: finding.aim,
        note,
        ..measured(kind, &finding.measurement)
    }
}

fn told(kind: &'static str, time_s: Option<Time>, text: &str) -> Row {
    Row { kind, time_s, text: Text::of(text), ..Row::default() }
}

fn measured(kind: &'static str, measurement: &Measurement) -> Row {
    Row {
        id: Text::of(&measurement.id),
        subject: Text::of(&measurement.label),
        figure: measurement.figure,
        unit: Some(measurement.unit),
        left_out_s: Some(measurement.left_out),
        events: numbers(&measurement.evidence),
        ..told(kind, None, &measurement.detail)
    }
}

fn numbers(evidence: &[Evidence]) -> String {
    evidence.iter().map(|it| it.event.to_string()).collect::<Vec<_>>().join(" ")
}

/// A row for each run, by trainee and then by date, with each scenario's objectives and measures as columns.
pub fn write_class_csv(runs: &[RunSummary], out: impl Write) -> Result<()> {
    let mut runs: Vec<&RunSummary> = runs.iter().collect();
    runs.sort_by_key(|run| {
        (run.person.as_ref().map(|it| (it.name.to_lowercase(), &it.id)), &run.started, &run.recording)
    });
    let columns = columns(&runs);
    let fixed = "trainee_id trainee class scenario variant started recording tried_again_from duration_s ending verdict met tested";
    let mut heads: Vec<String> = fixed.split(' ').map(Into::into).collect();
    for column in &columns {
        heads.extend(column.is_objective.then(|| column.label.clone()));
        heads.push(format!("{} ({})", column.label, if column.unit == Unit::Seconds { "s" } else { "count" }));
    }
    heads.push("role".into());
    let mut csv = writer(out)?;
    // Points can be fewer than none, and should still be a number.
    let is_negative =
        |cell: &str| cell.strip_prefix('-').is_some_and(|rest| rest.parse::<u64>().is_ok() && !rest.starts_with('+'));
    let guarded = |cell: String| if is_negative(&cell) { cell } else { Text::of(&cell).0 };
    let mut write = |cells: Vec<String>| csv.write_record(cells.into_iter().map(guarded));
    write(heads)?;
    for run in runs {
        let person = run.person.clone().unwrap_or_default();
        let mut cells = vec![
            person.id,
            person.name,
            person.class.unwrap_or_default(),
            run.scenario.clone(),
            run.variant.clone().unwrap_or_default(),
            run.started.clone(),
            run.recording.clone(),
            run.parent.clone().unwrap_or_default().recording,
            run.duration.seconds().to_string(),
            run.headline.clone().unwrap_or_default(),
            run.verdict.words().into(),
            run.met.to_string(),
            run.tested.to_string(),
        ];
        for column in &columns {
            let score = run.score(&column.id).filter(|score| score.unit == column.unit);
            let outcome = score.and_then(|score| score.outcome).map_or("", |outcome| outcome.words());
            cells.extend(column.is_objective.then(|| outcome.into()));
            cells.push(score.and_then(|score| score.figure).map(|figure| figure.to_string()).unwrap_or_default());
        }
        cells.push(run.role.clone().unwrap_or_default());
        write(cells)?;
    }
    csv.flush()
}
