//! A picture and a sound for each role that is played from a seat, and the seat's own voice.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use mixer::Intercom;
use protocol::Id;
use remote::{FromSeat, NoQuery, Refusal, Route};

use super::listener::{self, Listener};
use super::pcm;
use super::studio::{self, Shot};
use super::watcher::Watcher;
use crate::set::Staging;
use crate::threads::locked;

/// A voice is known for one only after it has begun, so the room's microphone reaches the seats this much later.
const MICROPHONE_DELAY_SAMPLES: usize = Intercom::SAMPLE_RATE as usize / 4;

#[derive(Default)]
pub struct SeatOutputs {
    by_role: Mutex<BTreeMap<Id, Outputs>>,
    microphone: Mutex<VecDeque<f32>>,
}

#[derive(Clone)]
struct Outputs {
    watcher: Arc<Watcher>,
    listener: Arc<Listener>,
    microphone_gain: f32,
}

impl SeatOutputs {
    /// Takes every step's view of the role. Its listener gets its clauses from the room's.
    pub fn show(&self, role: &Id, room: &Listener, staging: &Arc<Staging>, shot: Shot, microphone_gain: f32) {
        let mut by_role = locked(&self.by_role);
        let fresh = || Outputs { watcher: Arc::default(), listener: room.beside().into(), microphone_gain };
        let outputs = by_role.entry(role.clone()).or_insert_with(fresh);
        outputs.microphone_gain = microphone_gain;
        outputs.listener.play(&shot.snapshot, 1.0);
        outputs.watcher.show(staging, Shot { film: format!("seat {role}"), ..shot });
    }

    pub fn close(&self, role: &Id) {
        locked(&self.by_role).remove(role);
    }

    pub fn close_all(&self) {
        locked(&self.by_role).clear();
    }

    pub fn is_listened_to(&self) -> bool {
        locked(&self.by_role).values().any(|outputs| outputs.listener.is_on())
    }

    /// The room's microphone, at [`Intercom::SAMPLE_RATE`].
    pub fn overhear(&self, samples: &[f32]) {
        let mut line = locked(&self.microphone);
        line.extend(samples);
        let due = line.len().saturating_sub(MICROPHONE_DELAY_SAMPLES);
        for Outputs { listener, microphone_gain, .. } in locked(&self.by_role).values() {
            listener.overhear(&line.range(..due).map(|sample| sample * microphone_gain).collect::<Vec<_>>());
        }
        line.drain(..due);
    }

    pub(super) fn routes(self: &Arc<Self>) -> [Route; 2] {
        let (watched, heard) = (self.clone(), self.clone());
        let picture = move |FromSeat(role, NoQuery {})| watched.of(&role)?.watcher.next_picture().map(studio::download);
        let sound =
            move |FromSeat(role, listener::Query { from })| heard.of(&role)?.listener.piece(from).map(pcm::download);
        [
            Route::file("/seat/picture", "With a seat's token: its role's view, as `/monitor/picture`", picture),
            Route::file("/seat/sound", "With a seat's token: what its role hears, as `/monitor/sound`", sound),
        ]
    }

    fn of(&self, role: &Id) -> Result<Outputs, Refusal> {
        locked(&self.by_role).get(role).cloned().ok_or(Refusal::NotNow("your role is not on the scene yet"))
    }
}
