//! Whether a command makes sense now.

use protocol::{Command, Control, Id, Phase};

use crate::{MicrophoneMode, Mode, State};

const LARGEST_ROOM_M: f32 = 20.0;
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
    #[error("{0}")]
    Missing(String),
    /// The request was sound, and the fault is ours.
    #[error("{0}")]
    Failed(String),
}

/// `phase` stands in for the state's own, as commands accepted earlier may be about to change that.
pub fn check(command: &Command, state: &State, phase: Phase) -> Result<(), Refusal> {
    let reviewing = state.mode == Mode::Review;
    match command {
        // Whatever makes the room quieter is never refused.
        Command::Panic | Command::Stop | Command::Talk { down: false } => Ok(()),
        _ if state.mode == Mode::Installation => Err(Refusal::NotNow("this is a test of the venue, with no exercise")),
        Command::Fader { bus, gain_db } => check_fader(bus, *gain_db, state),
        Command::Seek { .. } if !reviewing => Err(Refusal::NotNow("only a review can seek")),
        Command::Seek { t } => match state.duration {
            Some(end) if *t > end => Err(Refusal::Invalid(format!("the recording ends at {} s", end.seconds()))),
            _ => Ok(()),
        },
        Command::Start | Command::Pause if reviewing => Ok(()),
        Command::Control(Control::Track { head: Some(head) }) if head.position.length() > LARGEST_ROOM_M => Err(
            Refusal::Invalid(format!("a head's position is in metres, and within {LARGEST_ROOM_M} of the eye point")),
        ),
        // A tracker sends whatever the phase, and a key that is let go must always count.
        Command::Control(_) if reviewing => Ok(()),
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
        Command::Talk { down: true } | Command::Bml { .. } => require(phase, &[Phase::Running]),
        Command::Control(Control::Point { .. } | Control::Operate { .. }) => require(phase, &[Phase::Running]),
        Command::Control(_) => Ok(()),
        _ => Err(Refusal::NotNow("this command is not available")),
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

fn check_fader(bus: &Id, gain_db: f32, state: &State) -> Result<(), Refusal> {
    let sound = state.sound.as_ref().ok_or(Refusal::NotNow("no sound is being played"))?;
    let (known, [low, high]) = (sound.buses.iter().map(|known| known.bus).collect::<Vec<_>>(), sound.fader_range_db);
    if !known.contains(&bus.as_str()) {
        Err(Refusal::Invalid(format!("there is no bus {bus:?}; the buses are {}", known.join(", "))))
    } else if !(low..=high).contains(&gain_db) {
        Err(Refusal::Invalid(format!("a fader goes from {low} to {high} dB")))
    } else {
        Ok(())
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
