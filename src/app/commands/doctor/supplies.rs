//! Models, art and other programs. The process is offline, so what is missing is reported and not fetched.

use std::process::Command;

use downloads::Cache;
use speech::RecognitionModel;
use venue::Venue;

use super::finding::Finding;
use crate::commands::fetch::{in_every_variant, looks_to_bake};
use crate::live::model_of;

pub fn models(venue: &Venue) -> Vec<Finding> {
    let (cache, recogniser) = match (Cache::from_environment(), model_of(venue)) {
        (Ok(cache), Ok(recogniser)) => (cache, recogniser),
        (Err(cause), _) => return vec![Finding::fault(cause, "Set HOME or CYCLORAMA_CACHE.")],
        (_, Err(cause)) => return vec![Finding::fault(cause, "Correct it under the venue's [microphone].")],
    };
    let fetch = match recogniser {
        RecognitionModel::Small => "cyclorama fetch --recogniser small",
        _ => "cyclorama fetch",
    };
    let place = cache
        .bundle()
        .map_or("/usr/local/share/cyclorama, or to `bundle` beside the program's `bin`".into(), |folder| {
            folder.display().to_string()
        });
    let remedy = format!("Copy the bundle to {place}. With a network, `{fetch}` does as well.");
    let finding = |what: &str, outcome: Result<(), String>| match outcome {
        Ok(()) => Finding::ok(what),
        // The rest of the message is advice, which the remedy gives.
        Err(cause) => Finding::fault(format!("{what}: {}", cause.split(". Run ").next().unwrap_or(&cause)), &remedy),
    };
    let whispers = [RecognitionModel::Tiny, recogniser];
    let mut findings = Vec::from_iter(cache.bundle().map(|folder| match folder.read_dir() {
        Ok(_) => Finding::ok(format!("the bundle is {}", folder.display())),
        Err(cause) => Finding::warning(
            format!("the bundle {} cannot be read: {cause}", folder.display()),
            "Correct CYCLORAMA_BUNDLE, or run `chmod -R a+rX` on the folder.",
        ),
    }));
    for model in &whispers[usize::from(whispers[0] == whispers[1])..] {
        findings.push(finding(&format!("Whisper {model}"), worded(model.fetch())));
    }
    findings.extend([
        finding("the voices", worded(speech::fetch_voices())),
        finding("the model for meaning", worded(speech::meaning::fetch())),
        finding("the art for people", worded(baker::fetch_art(&cache))),
    ]);
    let scenarios = in_every_variant(&[]).unwrap_or_default();
    let looks = looks_to_bake(&scenarios);
    findings.push(match looks.iter().filter(|look| !baker::is_baked(look, &cache)).count() {
        0 => Finding::ok(format!("{} baked looks", looks.len())),
        count => Finding::warning(
            format!("{count} of {} looks are not baked, or damaged, so plain figures stand in at first", looks.len()),
            &remedy,
        ),
    });
    findings.push(match baker::fetched_clips(&cache) {
        Some(_) => Finding::ok("the captured walk and run"),
        None => Finding::warning("the captured walk and run are missing, so gait is procedural", &remedy),
    });
    findings
}

fn worded<T>(outcome: Result<T, impl ToString>) -> Result<(), String> {
    outcome.map(drop).map_err(|cause| cause.to_string())
}

pub fn programs() -> Vec<Finding> {
    let works = |program, flag| Command::new(program).arg(flag).output().is_ok_and(|output| output.status.success());
    vec![
        match works("espeak-ng", "--version") {
            true => Finding::ok("espeak-ng"),
            false => {
                Finding::fault("espeak-ng does not run, so nobody has a voice", "Run `sudo apt-get install espeak-ng`.")
            }
        },
        match works("ffmpeg", "-version") {
            true => Finding::ok("ffmpeg"),
            false => {
                Finding::warning("ffmpeg does not run, so no video can be made", "Run `sudo apt-get install ffmpeg`.")
            }
        },
    ]
}
