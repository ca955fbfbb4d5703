use std::path::Path;

use anyhow::{Result, anyhow, bail};
use bml::{MOST_BYTES, Outcome, Realizer};
use textfile::TextFile;

use crate::arguments::BmlOptions;
use crate::behaviour::{Abilities, Solution};
use crate::printer::print_json;

/// Every block arrives at time zero, for one character.
pub fn bml(options: &BmlOptions) -> Result<()> {
    let body = Abilities { has_target: &|_| true, has_voice: true, journeys: None };
    let (mut realizer, mut last) = (Realizer::default(), Outcome { block: None, warnings: Vec::new() });
    for path in &options.files {
        let file = read(path)?;
        last = realizer.submit(&file.text, 0.0, &body);
        for warning in &last.warnings {
            tracing::warn!("{}:{}: {}", file.name, warning.line, warning.description);
        }
    }
    print_json(&Solution::from(&last))?;
    if let Some(path) = &options.feedback {
        let feedback = realizer.take_feedback(f64::INFINITY);
        write(path, &feedback.iter().map(|feedback| format!("{feedback}\n")).collect::<String>(), options)?;
    }
    match (&options.solved, &last.block) {
        (None, _) => Ok(()),
        (Some(path), Some(block)) => write(path, &block.to_solved_bml(), options),
        (Some(path), None) => bail!("{} was not written, since the last block was refused", path.display()),
    }
}

fn read(path: &Path) -> Result<TextFile> {
    let is_standard_input = path == Path::new("-");
    let file = if is_standard_input {
        TextFile::from_reader("standard input", std::io::stdin())
    } else {
        TextFile::read(path)
    }?;
    if file.text.len() > MOST_BYTES {
        bail!("{}: is larger than the limit of {} KiB for a block", file.name, MOST_BYTES / 1024);
    }
    Ok(file)
}

fn write(path: &Path, text: &str, options: &BmlOptions) -> Result<()> {
    let existing = path.canonicalize().ok();
    if existing.is_some() && options.files.iter().any(|file| file.canonicalize().ok() == existing) {
        bail!("{}: is one of the blocks; name another file to write", path.display());
    }
    std::fs::write(path, text).map_err(|cause| anyhow!("{}: cannot be written: {cause}", path.display()))
}
