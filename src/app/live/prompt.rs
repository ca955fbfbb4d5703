//! The line that tells the trainee what to do next, in the words of the venue's own controls, and the microphone's sign.

use display::{Place, name_of};
use protocol::{Phase, Time};
use remote::{MicrophoneMode, Mode, State};
use render::Sign;
use serde::{Deserialize, Serialize};
use venue::{Deed, Venue};

/// For so long, the practice scene says that it can be skipped.
const OFFERS_SKIP_FOR: Time = Time::from_secs(12);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prompt {
    Loading,
    Ready,
    Paused,
    EmergencyStop,
    Running {
        microphone: Microphone,
        offers_skip: bool,
    },
    /// The closing picture has stood for long enough, and gives way to a neutral one.
    Over,
    Review,
    ReviewPaused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Microphone {
    Absent,
    WaitingForKey,
    Open,
    Hearing,
    OnRadio,
}

impl Prompt {
    /// `on_radio` is whether the trainee holds the radio key.
    pub fn of(state: &State, on_radio: bool) -> Option<Self> {
        let microphone = match state.microphone.mode {
            _ if on_radio => Microphone::OnRadio,
            MicrophoneMode::Absent => Microphone::Absent,
            _ if state.microphone.hearing => Microphone::Hearing,
            MicrophoneMode::Open => Microphone::Open,
            MicrophoneMode::PushToTalk => Microphone::WaitingForKey,
        };
        Some(match (state.mode, state.phase) {
            _ if state.emergency_stop => Self::EmergencyStop,
            _ if state.loading.is_some() => Self::Loading,
            (Mode::Review, Phase::Running) => Self::Review,
            (Mode::Review, _) => Self::ReviewPaused,
            (_, Phase::Ended) => return None,
            (_, Phase::Ready) => Self::Ready,
            (_, Phase::Paused) => Self::Paused,
            (_, Phase::Running) => {
                Self::Running { microphone, offers_skip: state.practising && state.t < OFFERS_SKIP_FOR }
            }
        })
    }

    pub fn sign(self) -> Option<Sign> {
        match self {
            Self::Running { microphone: Microphone::Open, .. } => Some(Sign::Listening),
            Self::Running { microphone: Microphone::Hearing, .. } => Some(Sign::Hearing),
            Self::Running { microphone: Microphone::OnRadio, .. } => Some(Sign::Radio),
            _ => None,
        }
    }

    pub fn words(self, venue: &Venue) -> Option<String> {
        let (controls, place) = (&venue.controls, Place::of(venue));
        let pointing_hand = if venue.headset.as_ref().is_some_and(|it| it.left_handed) { "left" } else { "right" };
        let start = match place {
            Place::Mirror => Some(format!("Hold the {pointing_hand} trigger")),
            _ => name_of(&controls.keys, Deed::Start).map(|key| format!("Press {key}")),
        };
        let start_to = |purpose: &str| start.as_ref().map_or(String::new(), |start| format!(" {start} to {purpose}."));
        Some(match (self, place) {
            (Self::Loading, _) => "One moment, please.".into(),
            (Self::Ready, _) => format!("Ready.{}", start_to("start")),
            (Self::Paused, _) => format!("Paused.{}", start_to("carry on")),
            (Self::EmergencyStop, Place::Desk) => format!("Emergency stop.{}", start_to("carry on")),
            (Self::EmergencyStop, _) => "Emergency stop. Wait for the instructor.".into(),
            (Self::Running { offers_skip: true, .. }, Place::Desk) => format!("Practice.{}", start_to("skip it")),
            (Self::Running { offers_skip: true, .. }, _) => "Practice. The instructor can skip it for you.".into(),
            // Away from a keyboard the help has named the button, and a standing line would only spoil the scene.
            (Self::Running { microphone: Microphone::WaitingForKey, .. }, Place::Desk) => {
                format!("Hold {} to talk.", name_of(&controls.keys, Deed::Talk)?)
            }
            (Self::Running { .. }, _) => return None,
            (Self::Over, _) => "The exercise is over.".into(),
            (Self::Review, _) => "Review".into(),
            (Self::ReviewPaused, _) => format!("Review.{}", start_to("play")),
        })
    }
}
