//! Picture and sound for browsers, and the voices of the instructor and the seats from them. See `docs/monitor.md`.
//!
//! The room only leaves what it shows and plays here. All work on it is done elsewhere, while someone asks for it.

mod listener;
mod pcm;
mod review;
mod seats;
mod soundtrack;
mod studio;
mod subtitles;
mod takes;
mod talkback;
mod video;
mod viewing;
mod watcher;
mod worker;

use std::sync::Arc;

use protocol::{ClauseId, ClauseTiming, Id};
use recording::ClauseSound;
use remote::Route;
use speech::Recogniser;

pub use review::stills;
pub use soundtrack::staging_of;
pub use studio::Shot;
pub use takes::Take;
pub use video::{VideoOptions, video};
pub use viewing::{clause_of, snapshot_of, step_at};
pub use worker::{ray_through, serve};

use crate::archive::Library;

/// It outlives runs, and clones share it.
#[derive(Clone, Default)]
pub struct Monitor {
    pub watcher: Arc<watcher::Watcher>,
    pub listener: Arc<listener::Listener>,
    pub talkback: Arc<talkback::Talkback>,
    pub seats: Arc<seats::SeatOutputs>,
    takes: Arc<takes::Takes>,
}

impl Monitor {
    pub fn routes(&self, library: &Library) -> Vec<Route> {
        let live = [self.watcher.route(), self.listener.route(), self.talkback.route()];
        live.into_iter().chain(self.seats.routes()).chain(self.takes.routes()).chain(review::routes(library)).collect()
    }

    /// Lets seats speak, and the instructor as these, until the room begins something else. The recogniser starts on first use.
    pub fn expect_takes(&self, recogniser: Recogniser, stations: Vec<Id>) {
        self.takes.expect(Some((recogniser, stations)));
    }

    /// What has gone wrong with drawing for browsers since the last call.
    pub fn take_incident(&self) -> Option<String> {
        studio::take_loss().map(|cause| format!("The picture for browsers failed, and was started again: {cause}"))
    }

    pub fn refuse_takes(&self) {
        self.takes.expect(None);
    }

    pub fn poll_take(&self) -> Option<Take> {
        self.takes.poll()
    }

    /// The speaker's own voice, as the clause that has this text. Nothing for a take of another run.
    pub fn take_sound(&self, number: u32, clause: ClauseId, text: &str) -> Option<(ClauseSound, ClauseTiming)> {
        self.takes.sound(number, clause, text)
    }
}
