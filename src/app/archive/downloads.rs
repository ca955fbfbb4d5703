//! Exports, as files for the browser to save.

use remote::{Download, Refusal, Route};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Library;
use crate::commands::export::{ExportFormat, class_download, download};

#[derive(Deserialize, JsonSchema)]
struct RunExport {
    recording: String,
    /// Any but `video`, which has routes of its own.
    format: ExportFormat,
    /// Whether a report has pictures, which it does unless told.
    stills: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct ClassExport {
    /// Without it, everyone.
    class: Option<String>,
    scenario: Option<String>,
    /// `report` or `csv`.
    format: ExportFormat,
}

pub fn routes(library: &Library) -> Vec<Route> {
    vec![
        Route::file("/recordings/export", "One of a run's exports", library.answering(of_run)),
        Route::file("/recordings/class/export", "A class's table, as a file", library.answering(of_class)),
    ]
}

fn of_run(library: &Library, RunExport { recording, format, stills }: RunExport) -> Result<Download, Refusal> {
    let path = library.path_of(&recording)?;
    let others = if matches!(format, ExportFormat::Report) { library.all_runs() } else { Vec::new() };
    let made = library.0.exporting.run(|| download(&path, format, &others, stills.unwrap_or(true)));
    made.map_err(|cause| Refusal::Invalid(cause.to_string()))
}

fn of_class(library: &Library, ClassExport { class, scenario, format }: ClassExport) -> Result<Download, Refusal> {
    let mut runs = library.all_runs();
    runs.retain(|run| class.is_none() || run.person.as_ref().is_some_and(|person| person.class == class));
    runs.retain(|run| scenario.as_ref().is_none_or(|scenario| *scenario == run.scenario));
    library.0.exporting.run(|| class_download(&runs, format)).map_err(|cause| Refusal::Invalid(cause.to_string()))
}
