//! Whether a command makes sense now.

mod deeds;
mod fields;

use protocol::{Command, Control, Id, MindView, Phase};

pub use self::deeds::{check_deed, check_name};
use crate::{MicrophoneMode, Mode, Player, State, World};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It would be wrong at any moment.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotNow(&'static str),
    #[error("too many requests are waiting; try again shortly")]
    Busy,
    #[error("{0}")]
    Missing(String),
    /// The request was sound, and the fault is ours.
    #[error("{0}")]
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// These two stand in for the state's own, as commands accepted earlier may be about to change those.
    pub mode: Mode,
    pub phase: Phase,
    pub state: &'a State,
    pub world: &'a World,
    pub minds: &'a [MindView],
}

pub fn check(command: &Command, now: Situation) -> Result<(), Refusal> {
    let moment = check_moment(command, now);
    // In a review there may be no scenario to check names against.
    if now.mode == Mode::Live || moment.is_ok() {
        fields::check(command, now).map_err(Refusal::Invalid)?;
    }
    moment
}

fn check_moment(command: &Command, Situation { mode, phase, state, .. }: Situation) -> Result<(), Refusal> {
    use Command as C;
    use Phase::{Paused, Ready, Running};
    let refuse = |cause| Err(Refusal::NotNow(cause));
    let reviewing = mode == Mode::Review;
    let role = |who: &Id| state.roles.iter().find(|role| role.id == *who);
    let is_seated = |who: &Id| role(who).is_some_and(|role| matches!(role.player, Player::Seat { .. }));
    match command {
        // Whatever makes the room quieter is never refused.
        C::Panic | C::Stop | C::Quit | C::Talk { down: false } => Ok(()),
        _ if mode == Mode::Installation => refuse("this is a test of the venue, with no exercise"),
        C::Start if reviewing || state.loading.is_some() => Ok(()),
        C::Control(Control::Point { .. } | Control::Operate { .. }) if !reviewing => require(phase, &[Running]),
        // A tracker sends whatever the phase, and a key that is let go must always count.
        C::Control(_) => Ok(()),
        _ if state.loading.is_some() => refuse("the room is being set up"),
        C::Fader { .. } if state.sound.is_none() => refuse("no sound is being played"),
        C::Fader { .. } | C::Reset | C::Wizard { .. } => Ok(()),
        C::Prepare { .. } | C::Review { .. } | C::Retry { .. } => match phase {
            Running | Paused if !reviewing => refuse("an exercise is under way; stop it first"),
            _ => Ok(()),
        },
        C::Seek { .. } | C::Speed { .. } | C::View(_) if !reviewing => {
            refuse("only a review can seek, or change its speed or view")
        }
        C::Seek { .. } | C::Speed { .. } | C::View(_) => Ok(()),
        C::Pause if reviewing => Ok(()),
        _ if reviewing => refuse("this is a review, and a recording cannot be changed"),
        C::Skip if state.practising => Ok(()),
        C::Skip => refuse("this is not the practice scene"),
        C::Talk { .. } if state.microphone.mode == MicrophoneMode::Absent => {
            refuse("there is no microphone; type the words instead")
        }
        C::Approve { utterance, .. } | C::Discard { utterance }
            if !state.waiting.iter().any(|it| utterance.is_none_or(|number| number == it.utterance)) =>
        {
            refuse("those words are not waiting; another console may have dealt with them")
        }
        C::Cue { cue } | C::Schedule { cue, .. } if state.cues.iter().any(|it| it.id == *cue && it.disabled) => {
            refuse("that cue is disabled")
        }
        C::TakeOver { who } if is_seated(who) => refuse("someone plays that role from a seat; unseat them first"),
        C::Remove { who } if *who == state.trainee => refuse("the room's role cannot be removed"),
        C::Say { .. } if role(&state.trainee).is_some_and(|role| role.player != Player::Room) => {
            refuse("the room's role has been handed over; take it back first")
        }
        C::Cue { .. }
        | C::Say { .. }
        | C::Talk { .. }
        | C::Bml { .. }
        | C::Place { .. }
        | C::Speak { .. }
        | C::Choose { .. } => require(phase, &[Running]),
        C::Pause | C::Approve { .. } | C::Discard { .. } => require(phase, &[Running, Paused]),
        C::Start
        | C::Hold { .. }
        | C::Release { .. }
        | C::Schedule { .. }
        | C::Unschedule { .. }
        | C::Disable { .. }
        | C::Enable { .. }
        | C::Set { .. }
        | C::Temper { .. }
        | C::TakeOver { .. }
        | C::HandBack { .. }
        | C::Add { .. }
        | C::Remove { .. }
        | C::Unseat { .. }
        | C::Reseat
        | C::Bookmark { .. }
        | C::Note { .. }
        | C::Rate { .. } => require(phase, &[Ready, Running, Paused]),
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
