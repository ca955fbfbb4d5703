//! Child processes of this program: one for each speech model, and those that draw.

use std::process::{Command, Stdio};

use anyhow::{Result, anyhow};
use protocol::ClauseId;
use recording::{ClauseSound, Sound};
use scenario::Scenario;
use speech::{Recogniser, RecognitionModel, SpokenClause, Synthesiser, Voices, WorkerCommand};

use crate::content::LoadedScenario;

/// Nothing is loaded or downloaded until it is first used.
pub fn recogniser(loaded: &LoadedScenario, model: &RecognitionModel) -> Result<Recogniser> {
    let mut recogniser = Recogniser::new(command()?, model.clone(), "");
    prime(&mut recogniser, &loaded.scenario);
    Ok(recogniser)
}

/// Tells it what this scenario's trainee is likely to say.
pub fn prime(recogniser: &mut Recogniser, scenario: &Scenario) {
    let examples = scenario.grammar.examples.iter().map(|(_, text)| text);
    let tasks = scenario.tasks.iter().map(|(_, task)| &task.name);
    let names = scenario.entities.iter().flat_map(|(_, entity)| [&entity.name, &entity.called]);
    recogniser.expect(examples.chain(tasks).chain(names).map(String::as_str));
    recogniser.set_prompt(&scenario.recogniser_prompt);
}

/// Nothing is loaded or downloaded until it is first used.
pub fn synthesiser(loaded: &LoadedScenario) -> Result<Synthesiser> {
    synthesiser_of(loaded.voices.clone())
}

pub fn synthesiser_of(voices: Voices) -> Result<Synthesiser> {
    Ok(Synthesiser::new(command()?, voices))
}

/// A clause in the form that a recording keeps, and that the room plays.
pub fn clause_sound(clause: ClauseId, spoken: SpokenClause) -> ClauseSound {
    let sound = Sound { sample_rate_hz: spoken.rate_hz, samples: spoken.samples.into() };
    ClauseSound { clause, sound, words: spoken.timing.words, phonemes: spoken.phonemes }
}

/// The hidden command that draws, with its input and output piped.
pub fn painter(name: &str) -> std::io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(name).stdin(Stdio::piped()).stdout(Stdio::piped());
    // By itself glibc raises this threshold as a crowd loads, and then keeps hundreds of megabytes that were freed.
    command.env("MALLOC_MMAP_THRESHOLD_", (256 << 10).to_string());
    // Ctrl-C is for the parent, which would otherwise take the child's death for a failure.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

fn command() -> Result<WorkerCommand> {
    WorkerCommand::this_program(["speech-worker"]).map_err(|cause| anyhow!("cannot find this program's file: {cause}"))
}
