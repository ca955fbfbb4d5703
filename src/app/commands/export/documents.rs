//! The exports that are made in memory.

use std::path::Path;

use anyhow::{Result, bail};
use debrief::{Debrief, RunSummary, STILL_SIZE, Stills, USUAL_HOME_PAGE};
use recording::Recording;
use remote::Download;

use super::{ExportFormat, Run};
use crate::monitor;

/// What only a report has.
pub struct Extras<'a> {
    /// Other runs, among which are the trainee's earlier ones.
    pub others: &'a [RunSummary],
    pub stills: bool,
}

pub fn download(path: &Path, format: ExportFormat, others: &[RunSummary], stills: bool) -> Result<Download> {
    let run = Run { path: path.into(), recording: Recording::open(path)? };
    Ok(named(&run.name(), format, document(&run, format, &Extras { others, stills })?))
}

pub fn class_download(runs: &[RunSummary], format: ExportFormat) -> Result<Download> {
    Ok(named("class", format, class_document(runs, format)?))
}

fn named(stem: &str, format: ExportFormat, bytes: Vec<u8>) -> Download {
    let (extension, content_type) = match format {
        ExportFormat::Events => ("jsonl", "application/x-ndjson"),
        ExportFormat::Report => ("html", "text/html; charset=utf-8"),
        ExportFormat::Csv => ("csv", "text/csv; charset=utf-8"),
        ExportFormat::Xapi => ("xapi.jsonl", "application/x-ndjson"),
        ExportFormat::Emotionml => ("emotionml", "application/emotionml+xml"),
        ExportFormat::Video => ("mp4", "video/mp4"),
    };
    Download { content_type, file_name: Some(format!("{stem}.{extension}")), bytes }
}

pub fn document(run: &Run, format: ExportFormat, extras: &Extras) -> Result<Vec<u8>> {
    let (recording, mut bytes) = (&run.recording, Vec::new());
    match format {
        ExportFormat::Events => bytes = json_lines(recording.events())?,
        ExportFormat::Report => {
            let debrief = run.debrief()?;
            let stills = if extras.stills { stills(recording, &debrief) } else { Stills::NotWanted };
            bytes = debrief::run_report(recording, &debrief, &stills, extras.others).into();
        }
        ExportFormat::Csv => debrief::write_run_csv(recording, &run.debrief()?, &mut bytes)?,
        ExportFormat::Xapi => {
            bytes = json_lines(&debrief::statements(recording.header(), &run.debrief()?, USUAL_HOME_PAGE))?
        }
        ExportFormat::Emotionml => debrief::write_emotionml(recording, &mut bytes)?,
        ExportFormat::Video => {
            bail!("a video takes minutes: make it with `cyclorama export RECORDING --format video --out FILE`")
        }
    }
    Ok(bytes)
}

pub fn class_document(runs: &[RunSummary], format: ExportFormat) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match format {
        ExportFormat::Report => bytes = debrief::class_report(runs).into(),
        ExportFormat::Csv => debrief::write_class_csv(runs, &mut bytes)?,
        _ => bail!("a class has only a report and CSV"),
    }
    Ok(bytes)
}

pub fn json_lines(values: &[impl serde::Serialize]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for value in values {
        serde_json::to_writer(&mut bytes, value)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

fn stills(recording: &Recording, debrief: &Debrief) -> Stills {
    let times: Vec<_> = debrief.featured().iter().map(|moment| moment.t).collect();
    if times.is_empty() {
        return Stills::NotWanted;
    }
    monitor::stills(recording, &times, STILL_SIZE).map_or_else(
        |cause| {
            tracing::warn!("the report has no pictures: {cause:#}");
            Stills::Failed(format!("{cause:#}"))
        },
        Stills::Drawn,
    )
}
