use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use recording::Recording;

use crate::printer::print_bytes;
use crate::recordings;

#[derive(Args)]
pub struct ExportOptions {
    recording: PathBuf,
    #[arg(long, value_enum, default_value_t = ExportFormat::Events)]
    format: ExportFormat,
    /// Where to write, in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    /// JSON Lines, as `play --json` prints them
    Events,
    /// The characters' emotions and moods over time, as W3C EmotionML
    Emotionml,
}

pub fn export(ExportOptions { recording, format, out }: &ExportOptions) -> Result<()> {
    let recording = recordings::open(recording)?;
    let mut bytes = Vec::new();
    match format {
        ExportFormat::Events => {
            for event in recording.events() {
                serde_json::to_writer(&mut bytes, event)?;
                bytes.push(b'\n');
            }
        }
        ExportFormat::Emotionml => debrief::write_emotionml(&recording, &mut bytes)?,
    }
    let Some(out) = out.as_deref().filter(|out| out.as_os_str() != "-") else { return print_bytes(&bytes).map(drop) };
    let is_recording = out.is_file() && Recording::open(out).is_ok();
    ensure!(!is_recording, "{} is a recording, and is not overwritten", out.display());
    std::fs::write(out, bytes).map_err(|cause| anyhow!("{}: cannot be written: {cause}", out.display()))
}
