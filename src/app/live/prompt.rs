//! The line that tells the trainee what to do next, in the words of the venue's own controls.

use display::{Place, name_of};
use serde::{Deserialize, Serialize};
use venue::{Deed, Venue};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prompt {
    Ready,
    Paused,
    EmergencyStop,
    HoldToTalk,
    Listening,
    Review,
    ReviewPaused,
}

impl Prompt {
    pub fn words(self, venue: &Venue) -> String {
        let (controls, place) = (&venue.controls, Place::of(venue));
        let pointing_hand = if venue.headset.as_ref().is_some_and(|it| it.left_handed) { "left" } else { "right" };
        let start = match place {
            Place::Mirror => Some(format!("Hold the {pointing_hand} trigger")),
            _ => name_of(&controls.keys, Deed::Start).map(|key| format!("Press {key}")),
        };
        let start_to = |purpose: &str| start.as_ref().map_or(String::new(), |start| format!(" {start} to {purpose}."));
        match (self, place) {
            (Self::Ready, _) => format!("Ready.{}", start_to("start")),
            (Self::Paused, _) => format!("Paused.{}", start_to("carry on")),
            (Self::EmergencyStop, Place::Mirror) => "Emergency stop. Wait for the instructor.".into(),
            (Self::EmergencyStop, _) => format!("Emergency stop.{}", start_to("carry on")),
            (Self::HoldToTalk, Place::Desk) => {
                name_of(&controls.keys, Deed::Talk).map_or(String::new(), |key| format!("Hold {key} to talk."))
            }
            // Away from a keyboard the help has named the button, and a standing line would only spoil the scene.
            (Self::HoldToTalk, _) => String::new(),
            (Self::Listening, _) => "Listening".into(),
            (Self::Review, _) => "Review".into(),
            (Self::ReviewPaused, _) => format!("Review.{}", start_to("play")),
        }
    }
}
