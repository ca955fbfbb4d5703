//! The trainee's sound, or a seat's. While anyone listens, one more mixer plays into a short buffer that all of them read.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use mixer::{Control, EmergencyStop, Intercom, Setup, SoundBank};
use protocol::{ClauseId, Snapshot, TICK};
use recording::{ClauseSound, Sound};
use remote::{Refusal, Route};
use schemars::JsonSchema;
use serde::Deserialize;

use super::pcm::{self, FRAME_BYTES, RATE_HZ};
use crate::live::Pace;
use crate::set::Staging;
use crate::threads::{SOUND_NICENESS, Seats, locked, lower_priority};

/// The mixer stops this long after the last request.
const LINGERS: Duration = Duration::from_secs(3);
const PIECE_FRAMES: u64 = RATE_HZ as u64 / 10;
/// A console that falls further behind than this carries on from the present.
const KEPT_FRAMES: usize = RATE_HZ as usize;
/// Beyond these many, the oldest is dropped.
const MOST_CLAUSES: usize = 64;
const MOST_SNAPSHOTS: usize = 50;

#[derive(Default)]
pub struct Listener {
    material: Arc<Mutex<Material>>,
    source: Mutex<Source>,
    tape: Mutex<Tape>,
    has_grown: Condvar,
    microphone: Intercom,
    seats: Seats<16>,
}

/// What all listeners play from. Neither its lock nor the source's is ever held for more than a moment.
#[derive(Clone, Default)]
struct Material {
    programme: Option<Arc<Programme>>,
    clauses: VecDeque<(ClauseId, Sound)>,
}

/// What the room has left for this listener.
#[derive(Default)]
struct Source {
    pace: f64,
    snapshots: VecDeque<Arc<Snapshot>>,
    /// When a console last asked. The mixer's thread runs for as long as there is one.
    asked: Option<Instant>,
}

struct Programme {
    staging: Arc<Staging>,
    sounds: SoundBank,
    emergency_stop: EmergencyStop,
    speed: f64,
}

#[derive(Default)]
struct Tape {
    bytes: VecDeque<u8>,
    /// The number of the next frame.
    end: u64,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Query {
    /// The number that the last piece began with. Without it, the sound starts now.
    pub from: Option<u64>,
}

impl Listener {
    pub fn begin(&self, staging: Arc<Staging>, sounds: SoundBank, emergency_stop: EmergencyStop, speed: f64) {
        let programme = Programme { staging, sounds, emergency_stop, speed };
        *locked(&self.material) = Material { programme: Some(programme.into()), ..Material::default() };
        let mut source = locked(&self.source);
        *source = Source { pace: 1.0, asked: source.asked, ..Source::default() };
    }

    /// Another pair of ears in the same scene.
    pub(super) fn beside(&self) -> Self {
        let source = Mutex::new(Source { pace: 1.0, ..Source::default() });
        Self { material: self.material.clone(), source, ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        locked(&self.source).asked.is_some()
    }

    pub fn add_clause(&self, clause: &ClauseSound) {
        let clauses = &mut locked(&self.material).clauses;
        clauses.push_front((clause.clause, clause.sound.clone()));
        clauses.truncate(MOST_CLAUSES);
    }

    pub fn has_clause(&self, clause: ClauseId) -> bool {
        locked(&self.material).clauses.iter().any(|(known, _)| *known == clause)
    }

    pub fn play(&self, snapshot: &Arc<Snapshot>, pace: f64) {
        let mut source = locked(&self.source);
        if source.asked.is_some() {
            source.pace = pace;
            source.snapshots.push_front(snapshot.clone());
            source.snapshots.truncate(MOST_SNAPSHOTS);
        }
    }

    /// The trainee's microphone, at [`Intercom::SAMPLE_RATE`].
    pub fn overhear(&self, samples: &[f32]) {
        self.microphone.speak(samples);
    }

    pub(super) fn route(self: &Arc<Self>) -> Route {
        let listener = self.clone();
        let summary = "Waits for the next piece of the room's sound: the 64-bit number to ask for next, and then \
            16-bit stereo at 48 kHz, all with the low byte first";
        Route::file("/monitor/sound", summary, move |Query { from }| listener.piece(from).map(pcm::download))
    }

    pub(super) fn piece(self: &Arc<Self>, from: Option<u64>) -> Result<Vec<u8>, Refusal> {
        let _seat = self.seats.take()?;
        if locked(&self.source).asked.replace(Instant::now()).is_none() {
            let listener = self.clone();
            std::thread::spawn(move || listener.mix());
        }
        let tape = locked(&self.tape);
        let start = |tape: &Tape| tape.end - (tape.bytes.len() / FRAME_BYTES) as u64;
        let from = from.filter(|from| (start(&tape)..=tape.end).contains(from)).unwrap_or(tape.end);
        let waited = self.has_grown.wait_timeout_while(tape, LINGERS / 3, |tape| tape.end < from + PIECE_FRAMES);
        let (tape, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let skipped = from.saturating_sub(start(&tape)) as usize * FRAME_BYTES;
        Ok(tape.end.to_le_bytes().into_iter().chain(tape.bytes.range(skipped..).copied()).collect())
    }

    fn mix(&self) {
        lower_priority(SOUND_NICENESS);
        let mut samples = vec![0.0; 2 * RATE_HZ as usize * TICK.millis() as usize / 1000];
        let (mut clock, mut playing) = (Pace::new(1.0), None::<(Arc<Programme>, _)>);
        loop {
            let steps = clock.wait();
            let mut source = locked(&self.source);
            let (snapshots, pace) = (std::mem::take(&mut source.snapshots), source.pace);
            if source.asked.take_if(|asked| asked.elapsed() > LINGERS).is_some() {
                return;
            }
            drop(source);
            let Material { programme: Some(programme), clauses } = locked(&self.material).clone() else { continue };

            playing.take_if(|(earlier, _)| !Arc::ptr_eq(earlier, &programme));
            let (_, (control, engine)) = playing.get_or_insert_with(|| (programme.clone(), self.mixer_for(&programme)));
            control.set_pace(pace);
            snapshots.iter().rev().for_each(|snapshot| follow(control, snapshot, &clauses));
            for _ in 0..steps {
                engine.render(&mut samples, 0.0);
                self.record(&samples);
            }
        }
    }

    fn mixer_for(&self, programme: &Programme) -> (Control, mixer::Engine) {
        let (emergency_stop, intercom) = (programme.emergency_stop.clone(), self.microphone.clone());
        let setup = pcm::headphones(&programme.staging.stage, programme.sounds.clone());
        mixer::live(Setup { emergency_stop, intercom, ducks: false, ..setup }, RATE_HZ, programme.speed)
    }

    fn record(&self, samples: &[f32]) {
        let mut tape = locked(&self.tape);
        tape.bytes.extend(pcm::encoded(samples));
        tape.end += samples.len() as u64 / 2;
        let excess = tape.bytes.len().saturating_sub(KEPT_FRAMES * FRAME_BYTES);
        tape.bytes.drain(..excess);
        self.has_grown.notify_all();
    }
}

fn follow(control: &mut Control, snapshot: &Snapshot, clauses: &VecDeque<(ClauseId, Sound)>) {
    for (clause, sound) in clauses {
        if snapshot.voices.iter().any(|voice| voice.clause == *clause) && !control.has_clause(*clause) {
            control.add_clause(*clause, &sound.samples, sound.sample_rate_hz);
        }
    }
    control.update(snapshot);
}
