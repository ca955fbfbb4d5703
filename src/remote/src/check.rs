//! Whether a command makes sense now.

use protocol::{Command, Id, Phase};

use crate::{MicrophoneMode, Mode, State};

const MAX_TEXT_CHARS: usize = 500;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It would be wrong at any moment.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotNow(&'static str),
    #[error("too many commands are waiting; try again shortly")]
    Busy,
}

/// `phase` stands in for the state's own, as commands accepted earlier may be about to change that.
pub fn check(command: &Command, state: &State, phase: Phase) -> Result<(), Refusal> {
    let reviewing = state.mode == Mode::Review;
    match command {
        // Whatever makes the room quieter is never refused.
        Command::Panic | Command::Stop | Command::Talk { down: false } => Ok(()),
        Command::Seek { .. } if !reviewing => Err(Refusal::NotNow("only a review can seek")),
        Command::Seek { t } => match state.duration {
            Some(end) if *t > end => Err(Refusal::Invalid(format!("the recording ends at {} s", end.seconds()))),
            _ => Ok(()),
        },
        Command::Start | Command::Pause if reviewing => Ok(()),
        _ if reviewing => Err(Refusal::NotNow("this is a review, and a recording cannot be changed")),
        Command::Start => require(phase, &[Phase::Ready, Phase::Running, Phase::Paused]),
        Command::Pause => require(phase, &[Phase::Running, Phase::Paused]),
        Command::Cue { cue } => check_cue(cue, state).and(require(phase, &[Phase::Running])),
        Command::Hold { cue } | Command::Release { cue } => {
            if cue != "all" {
                check_cue(cue, state)?;
            }
            require(phase, &[Phase::Ready, Phase::Running, Phase::Paused])
        }
        Command::Say { text, .. } => check_text(text).and(require(phase, &[Phase::Running])),
        Command::Talk { down: true } if state.microphone.mode == MicrophoneMode::Absent => {
            Err(Refusal::NotNow("there is no microphone; type the words instead"))
        }
        Command::Talk { down: true } | Command::Bml { .. } | Command::Control(_) => require(phase, &[Phase::Running]),
    }
}

fn require(phase: Phase, allowed: &[Phase]) -> Result<(), Refusal> {
    if allowed.contains(&phase) {
        return Ok(());
    }
    Err(Refusal::NotNow(match phase {
        Phase::Ready => "the exercise has not started",
        Phase::Running => "the exercise is running",
        Phase::Paused => "the exercise is paused",
        Phase::Ended => "the exercise has ended",
    }))
}

fn check_cue(cue: &Id, state: &State) -> Result<(), Refusal> {
    let known: Vec<&str> = state.cues.iter().map(|known| known.id.as_str()).collect();
    if known.contains(&cue.as_str()) {
        Ok(())
    } else if known.is_empty() {
        Err(Refusal::Invalid(format!("there is no cue {cue:?}; this scenario has no cues")))
    } else {
        Err(Refusal::Invalid(format!("there is no cue {cue:?}; the cues are {}", known.join(", "))))
    }
}

fn check_text(text: &str) -> Result<(), Refusal> {
    let length = text.chars().count();
    if text.trim().is_empty() {
        Err(Refusal::Invalid("the text is empty".into()))
    } else if length > MAX_TEXT_CHARS {
        Err(Refusal::Invalid(format!("the text has {length} characters, and the limit is {MAX_TEXT_CHARS}")))
    } else if text.chars().any(|c| c.is_control() && !c.is_whitespace()) {
        // These would act as commands in a terminal that prints the transcript.
        Err(Refusal::Invalid("the text holds a control character".into()))
    } else {
        Ok(())
    }
}
