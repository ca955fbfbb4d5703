use std::io::BufRead;

use anyhow::{Result, anyhow};
use runner::{Runner, Understanding};
use serde::Serialize;

use crate::arguments::UnderstandOptions;
use crate::content::LoadedScenario;
use crate::printer::print_json;
use crate::{meaning, workers};

#[derive(Serialize)]
struct HeardFile {
    #[serde(flatten)]
    understanding: Understanding,
    file: String,
    confidence: f32,
}

pub fn understand(options: &UnderstandOptions) -> Result<()> {
    let loaded = LoadedScenario::find(&options.scenario, None)?.with_role(options.role.as_deref(), 0)?;
    let mut runner = Runner::new(loaded.scenario.clone(), 0);
    meaning::equip(&mut runner);
    if options.audio.is_empty() {
        return understand_lines(&runner);
    }
    let mut recogniser = workers::recogniser(&loaded, &options.recognition.recogniser)?;
    for path in &options.audio {
        let file = path.display().to_string();
        let audio = audio_io::decode_file(path).map_err(|cause| anyhow!("{file}: {cause}"))?;
        let heard = recogniser.transcribe_recording(&audio.samples, audio.sample_rate)?;
        let understanding = runner.understand(&heard.text, heard.is_doubtful());
        if !print_json(&HeardFile { understanding, file, confidence: heard.confidence })? {
            break;
        }
    }
    Ok(())
}

/// Each line is answered before the next is read, so that a person or a program can converse with it.
fn understand_lines(runner: &Runner) -> Result<()> {
    for line in std::io::stdin().lock().split(b'\n') {
        let line = line.map_err(|cause| anyhow!("standard input cannot be read: {cause}"))?;
        let text = String::from_utf8_lossy(&line);
        if !print_json(&runner.understand(text.trim_start_matches('\u{feff}').trim(), false))? {
            break;
        }
    }
    Ok(())
}
