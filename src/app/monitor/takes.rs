//! What the instructor says as a radio station, or a seat as its role: its words for the exercise, and its sound for the room.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use protocol::{ClauseId, ClauseTiming, Id, Time, TimedText};
use recording::{ClauseSound, Sound};
use remote::{FromSeat, NoQuery, Refusal, Route};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use speech::Recogniser;

use super::pcm;
use super::talkback::Accepted;
use crate::threads::{Seats, locked};

const RATE_HZ: u32 = 16_000;
const LONGEST_S: usize = 30;
/// With this many waiting for the exercise, more are refused.
const MOST_WAITING: usize = 8;
/// A line may wait for the floor behind many others.
const MOST_SOUNDS: usize = 32;
/// A hesitation before or after the words is cut down to a fifth of a second.
const MARGIN: usize = RATE_HZ as usize / 5;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Take {
    pub number: u32,
    pub who: Id,
    pub text: String,
    #[serde(skip)]
    pub is_from_seat: bool,
}

#[derive(Default)]
pub struct Takes {
    desk: Mutex<Desk>,
    /// How many requests may be at work: the instructor's, and apart from those the seats'.
    calls: Seats<4>,
    lines: Seats<16>,
}

#[derive(Default)]
struct Desk {
    run: Option<Arc<Run>>,
    count: u32,
    waiting: VecDeque<Take>,
    /// The newest first.
    sounds: VecDeque<(u32, Sound)>,
}

struct Run {
    recogniser: Mutex<Recogniser>,
    /// Each warm-up is kept, to be repeated after a crash, so one must do however many pages ask.
    is_warm: AtomicBool,
    stations: Vec<Id>,
}

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// The station.
    who: Id,
}

impl Takes {
    pub fn expect(&self, run: Option<(Recogniser, Vec<Id>)>) {
        let run = run.map(|(recogniser, stations)| {
            Arc::new(Run { recogniser: recogniser.into(), is_warm: false.into(), stations })
        });
        let mut desk = locked(&self.desk);
        *desk = Desk { run, count: desk.count, ..Desk::default() };
    }

    pub fn poll(&self) -> Option<Take> {
        locked(&self.desk).waiting.pop_front()
    }

    pub fn sound(&self, number: u32, clause: ClauseId, text: &str) -> Option<(ClauseSound, ClauseTiming)> {
        let sound = locked(&self.desk).sounds.iter().find(|(known, _)| *known == number)?.1.clone();
        let duration = Time::from_seconds(sound.samples.len() as f64 / f64::from(RATE_HZ));
        let words = spread(text, duration);
        Some((
            ClauseSound { clause, sound, words: words.clone(), phonemes: Vec::new() },
            ClauseTiming { duration, words },
        ))
    }

    pub fn routes(self: &Arc<Self>) -> [Route; 4] {
        let [radio, radio_early, seat, seat_early] = [(); 4].map(|()| self.clone());
        let most_bytes = 2 * LONGEST_S * RATE_HZ as usize;
        let as_station = "Speaks as a radio station, in the instructor's own voice: 16-bit mono at 16 kHz";
        let as_role = "With a seat's token: speaks as its role, in the player's own voice: 16-bit mono at 16 kHz";
        [
            Route::upload("/monitor/radio", as_station, most_bytes, move |Query { who }, bytes| {
                let (_place, run) = (radio.calls.take()?, radio.run()?);
                if !run.stations.contains(&who) {
                    let stations = run.stations.iter().map(Id::as_str);
                    return Err(Refusal::Invalid(textfile::unknown_name("station", who.as_str(), stations)));
                }
                radio.take(&run, who, false, pcm::decoded(bytes)?)
            }),
            Route::upload(
                "/monitor/radio/prepare",
                "Loads the recogniser ahead of a call",
                16,
                move |NoQuery {}, _| radio_early.calls.take().and_then(|_place| radio_early.warm_up()),
            ),
            Route::upload("/seat/speech", as_role, most_bytes, move |FromSeat(role, NoQuery {}), bytes| {
                seat.lines.take().and_then(|_place| seat.take(&seat.run()?, role, true, pcm::decoded(bytes)?))
            }),
            Route::upload(
                "/seat/speech/prepare",
                "With a seat's token: loads the recogniser",
                16,
                move |FromSeat(_, NoQuery {}), _| seat_early.lines.take().and_then(|_place| seat_early.warm_up()),
            ),
        ]
    }

    fn warm_up(&self) -> Result<Accepted, Refusal> {
        let run = self.run()?;
        let mut recogniser = locked(&run.recogniser);
        if !run.is_warm.load(Ordering::Relaxed) {
            recogniser.warm_up().map_err(unrecognised)?;
            run.is_warm.store(true, Ordering::Relaxed);
        }
        Ok(Accepted { accepted: true })
    }

    fn run(&self) -> Result<Arc<Run>, Refusal> {
        locked(&self.desk).run.clone().ok_or(Refusal::NotNow("there is no exercise to speak in"))
    }

    fn take(&self, run: &Arc<Run>, who: Id, is_from_seat: bool, samples: Vec<f32>) -> Result<Take, Refusal> {
        let text = locked(&run.recogniser).transcribe_recording(&samples, RATE_HZ).map_err(unrecognised)?.text;
        if text.is_empty() {
            return Err(Refusal::Invalid("no words were heard, so nothing was sent".into()));
        }
        let sound = Sound { sample_rate_hz: RATE_HZ, samples: trimmed(samples) };
        let mut desk = locked(&self.desk);
        if !desk.run.as_ref().is_some_and(|now| Arc::ptr_eq(now, run)) {
            return Err(Refusal::NotNow("that run is over"));
        } else if desk.waiting.len() >= MOST_WAITING {
            return Err(Refusal::Busy);
        }
        let take = Take { number: desk.count, who, text, is_from_seat };
        desk.count += 1;
        desk.waiting.push_back(take.clone());
        desk.sounds.push_front((take.number, sound));
        desk.sounds.truncate(MOST_SOUNDS);
        Ok(take)
    }
}

fn unrecognised(cause: speech::Error) -> Refusal {
    Refusal::Failed(format!("speech cannot be recognised, so type the words: {cause}"))
}

/// At the level of a synthesised clause.
fn trimmed(mut samples: Vec<f32>) -> Arc<[f32]> {
    speech::normalise(&mut samples, RATE_HZ, speech::SPEECH_RMS);
    let is_voice = |sample: &f32| sample.abs() > speech::SPEECH_RMS;
    let (first, last) = (samples.iter().position(is_voice), samples.iter().rposition(is_voice));
    let end = last.map_or(samples.len(), |last| (last + MARGIN).min(samples.len()));
    samples[first.unwrap_or(0).saturating_sub(MARGIN)..end].into()
}

/// The recogniser gives no times, so each word gets a share by its length.
fn spread(text: &str, duration: Time) -> Vec<TimedText> {
    let weight = |word: &str| word.chars().count() as u64 + 1;
    let (total, mut passed) = (text.split_whitespace().map(weight).sum::<u64>(), 0);
    let timed = |word: &str| {
        let bounds = [passed, passed + weight(word)];
        passed = bounds[1];
        let [start, end] = bounds.map(|share| Time::from_millis(duration.millis() * share / total));
        TimedText { text: word.into(), start, end }
    };
    text.split_whitespace().map(timed).collect()
}
