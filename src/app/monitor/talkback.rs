//! The instructor's voice, from a browser's microphone into the room.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use mixer::Intercom;
use remote::{Refusal, Route};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pcm;
use crate::threads::locked;

/// Half a second.
const MOST_BYTES: usize = Intercom::SAMPLE_RATE as usize;
/// The line stays a console's for this long after its last piece.
const HOLDS_LINE: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct Talkback(Mutex<Line>);

#[derive(Default)]
struct Line {
    intercom: Option<Intercom>,
    holder: Option<(u32, Instant)>,
}

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// Any number that tells this console from others.
    #[serde(default)]
    console: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct Accepted {
    pub accepted: bool,
}

impl Talkback {
    /// With none, the room has no sound.
    pub fn connect(&self, intercom: Option<Intercom>) {
        locked(&self.0).intercom = intercom;
    }

    pub(super) fn route(self: &Arc<Self>) -> Route {
        let talkback = self.clone();
        let summary = "Plays the next piece of the instructor's voice in the room: 16-bit mono at 16 kHz";
        Route::upload("/monitor/talkback", summary, MOST_BYTES, move |Query { console }, bytes| {
            talkback.speak(console, &pcm::decoded(bytes)?).map(|()| Accepted { accepted: true })
        })
    }

    fn speak(&self, console: u32, samples: &[f32]) -> Result<(), Refusal> {
        let Line { intercom, holder } = &mut *locked(&self.0);
        let intercom = intercom.as_ref().ok_or(Refusal::NotNow("the room has no loudspeakers or headphones"))?;
        if holder.is_some_and(|(other, since)| other != console && since.elapsed() < HOLDS_LINE) {
            return Err(Refusal::NotNow("another console is talking to the room"));
        }
        *holder = Some((console, Instant::now()));
        intercom.speak(samples);
        Ok(())
    }
}
