//! `cyclorama export`, and the same files as downloads for a console.

mod documents;
mod output;
mod runs;
mod store;
mod video;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use schemars::JsonSchema;
use serde::Deserialize;

use documents::{Extras, class_document, document};
pub use documents::{class_download, download};
use output::Output;
use runs::Run;
use store::StoreOptions;
use video::FilmOptions;

#[derive(Args)]
pub struct ExportOptions {
    /// A recording. Several, or a folder of them, give a class's report, CSV or xAPI statements
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t = ExportFormat::Events)]
    format: ExportFormat,
    /// Where to write, in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Only the runs of this class
    #[arg(long, value_name = "NAME")]
    class: Option<String>,
    /// Leave the pictures out of a report, which is much quicker
    #[arg(long)]
    no_stills: bool,
    #[command(flatten)]
    store: StoreOptions,
    #[command(flatten)]
    film: FilmOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ExportFormat {
    /// JSON Lines, as `play --json` prints them
    Events,
    /// The debrief, as one HTML file to read or print
    Report,
    /// Results and speech, for a spreadsheet
    Csv,
    /// xAPI statements, for a learning record store
    Xapi,
    /// The characters' emotions and moods over time, as W3C EmotionML
    Emotionml,
    /// MP4 with sound and captions, through ffmpeg
    Video,
}

pub fn export(options: &ExportOptions) -> Result<()> {
    let ExportOptions { recordings, format, out, class, no_stills, store, film } = options;
    ensure!(*format == ExportFormat::Xapi || !store.is_given(), "--store and --home-page go with --format xapi");
    ensure!(
        *format == ExportFormat::Video || !film.is_given(),
        "--size, --fps, --from, --until and --eyes go with --format video"
    );
    let output = Output::to(out.as_deref())?;
    let single = match &recordings[..] {
        [path] if !path.is_dir() && class.is_none() => Some(path),
        _ => None,
    };
    let bytes = match (format, single) {
        (ExportFormat::Xapi, _) => return store.export(runs::each(recordings, class.as_deref())?, output),
        (ExportFormat::Video, Some(path)) => return film.export(&crate::recordings::open(path)?, output),
        (_, Some(path)) => {
            let run = Run::open(path)?;
            let others = if *format == ExportFormat::Report { run.neighbours()? } else { Vec::new() };
            document(&run, *format, &Extras { others: &others, stills: !no_stills })?
        }
        (ExportFormat::Report | ExportFormat::Csv, None) => {
            let summaries = runs::each(recordings, class.as_deref())?.map(|run| Ok(run?.debrief()?.run));
            class_document(&summaries.collect::<Result<Vec<_>>>()?, *format)?
        }
        (_, None) => bail!("only a report, CSV or xAPI statements can be made of several runs; name one recording"),
    };
    output.write(&bytes)
}
