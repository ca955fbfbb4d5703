use std::collections::VecDeque;
use std::time::{Duration, Instant};

use protocol::{ClauseId, ClauseRequest, Prosody};
use speech::{RecordedSound, SpokenClause, Synthesiser};

use super::Notices;
use crate::content::LoadedScenario;
use crate::workers;

/// When the synthesiser has given nothing for this long, the conversation goes on without it.
const PATIENCE: Duration = Duration::from_secs(8);
/// Beyond this many, the clause that would be made last gets no sound.
const MOST_QUEUED: usize = 128;
/// Feelings drift between a guess and the request. Nobody hears so small a change in any part of the prosody.
const UNNOTICED_PROSODY: f32 = 0.05;

/// Answers each clause request exactly once: with its sound if that comes in time, and otherwise with none.
///
/// The exercise asks for a line only when it is needed sooner than all that is still being made. So the newest line
/// goes first, and the synthesiser is handed one clause at a time.
#[derive(Default)]
pub struct Speaking {
    synthesiser: Option<Synthesiser>,
    queue: VecDeque<(ClauseRequest, Option<RecordedSound>)>,
    /// How many at the front of the queue have come since the last poll.
    newest: usize,
    /// To be made when nothing else is wanted.
    guess: Option<ClauseRequest>,
    /// The latest guess that has been begun, and its sound once that is made.
    guessed: Option<(ClauseRequest, Option<SpokenClause>)>,
    making: Option<Making>,
    is_held: bool,
    /// Emptied by every poll, as is the next.
    refused: Vec<ClauseId>,
    foreseen: Vec<(ClauseId, Option<SpokenClause>)>,
}

struct Making {
    /// None if nobody waits for it.
    clause: Option<ClauseId>,
    since: Instant,
}

impl Speaking {
    /// Blocks while the voices load. A notice comes with it if they do not.
    pub fn warmed_up(loaded: &LoadedScenario) -> anyhow::Result<(Self, Option<String>)> {
        let mut speaking = Self { synthesiser: Some(workers::synthesiser(loaded)?), ..Self::default() };
        let notice = speaking.begin(loaded);
        Ok((speaking, notice))
    }

    /// For a new run, whose clause numbers start again. It blocks only if the run needs a model that is not loaded.
    /// It gives a notice if that fails.
    pub fn begin(&mut self, loaded: &LoadedScenario) -> Option<String> {
        let making = self.making.take().map(|making| Making { clause: None, ..making });
        *self = Self { synthesiser: self.synthesiser.take(), making, ..Self::default() };
        let synthesiser = self.synthesiser.as_mut()?;
        synthesiser.set_voices(loaded.voices.clone());
        synthesiser.warm_up(loaded.voices_in_use()).err().map(voiceless)
    }

    /// Gives sound to clauses from now on, if they have none. It does not block: each model loads when first needed.
    pub fn start(&mut self, loaded: &LoadedScenario, notices: &mut Notices) {
        if self.synthesiser.is_none() {
            self.synthesiser =
                workers::synthesiser(loaded).map_err(|cause| notices.add_incident(voiceless(cause))).ok();
        }
    }

    /// While it is held, no further clause is begun but a guess, which leaves the processor to recognition.
    pub fn hold(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    pub fn request(&mut self, request: ClauseRequest, notices: &mut Notices) {
        self.request_recorded(request, None, notices);
    }

    /// With a sound, the answer is that sound, with the request's words and their phonemes timed in it.
    pub fn request_recorded(&mut self, request: ClauseRequest, sound: Option<RecordedSound>, notices: &mut Notices) {
        if self.synthesiser.is_none() {
            return self.refused.push(request.clause);
        }
        self.guess = None;
        let guessed = self.guessed.take_if(|(guess, _)| sound.is_none() && sounds_the_same(guess, &request));
        match (guessed, &mut self.making) {
            (Some((_, Some(spoken))), _) => return self.foreseen.push((request.clause, Some(spoken))),
            (Some(_), Some(making)) => return making.clause = Some(request.clause),
            _ => {}
        }
        self.queue.insert(self.newest.min(self.queue.len()), (request, sound));
        self.newest += 1;
        self.refused.extend(self.queue.drain(MOST_QUEUED.min(self.queue.len())..).map(|(request, _)| request.clause));
        self.make_next(notices);
    }

    /// Makes a clause that is likely to be asked for, so that it is ready by then. It replaces any earlier guess.
    pub fn prepare(&mut self, request: ClauseRequest) {
        self.guess = Some(request);
        self.make_guess();
    }

    pub fn poll(&mut self, notices: &mut Notices) -> Vec<(ClauseId, Option<SpokenClause>)> {
        if let Some(cause) = self.synthesiser.as_ref().and_then(Synthesiser::take_loss) {
            notices.add_incident(format!("Speech synthesis failed, and was started again: {cause}"));
        }
        let mut answers = std::mem::take(&mut self.foreseen);
        if let Some((request, outcome)) = self.synthesiser.as_mut().and_then(Synthesiser::poll) {
            match self.making.take().and_then(|making| making.clause) {
                Some(clause) => {
                    answers.push((clause, outcome.map_err(|cause| notices.add_incident(voiceless(cause))).ok()))
                }
                None if self.guessed.take_if(|(_, made)| made.is_none()).is_some() => {
                    self.guessed = outcome.ok().map(|spoken| (request, Some(spoken)));
                }
                None => {}
            }
        }
        if let Some(late) = self.making.as_mut().filter(|making| making.since.elapsed() > PATIENCE) {
            let given_up =
                late.clause.take().into_iter().chain(self.queue.drain(..).map(|(request, _)| request.clause));
            for clause in given_up {
                notices.add_incident(voiceless("speech synthesis is not keeping up"));
                self.refused.push(clause);
            }
        }
        self.make_next(notices);
        self.make_guess();
        self.newest = 0;
        answers.extend(self.refused.drain(..).map(|clause| (clause, None)));
        answers
    }

    fn make_next(&mut self, notices: &mut Notices) {
        let Some(synthesiser) = self.synthesiser.as_mut().filter(|_| self.making.is_none() && !self.is_held) else {
            return;
        };
        let Some((request, sound)) = self.queue.pop_front() else { return };
        self.newest = self.newest.saturating_sub(1);
        let clause = request.clause;
        let submitted = match sound {
            Some(sound) => synthesiser.submit_recorded(request, sound),
            None => synthesiser.submit(request),
        };
        match submitted {
            Ok(()) => self.making = Some(Making { clause: Some(clause), since: Instant::now() }),
            Err(cause) => {
                notices.add_incident(voiceless(cause));
                self.refused.push(clause);
            }
        }
    }

    fn make_guess(&mut self) {
        if let Some(synthesiser) = self.synthesiser.as_mut().filter(|_| self.making.is_none())
            && let Some(guess) = self.guess.take()
            && synthesiser.submit(guess.clone()).is_ok()
        {
            self.guessed = Some((guess, None));
            self.making = Some(Making { clause: None, since: Instant::now() });
        }
    }
}

fn sounds_the_same(guess: &ClauseRequest, request: &ClauseRequest) -> bool {
    let parts = |it: Prosody| [it.haste, it.pitch_semitones, it.tremor, it.tension, it.liveliness, it.command];
    let mut pairs = parts(guess.prosody).into_iter().zip(parts(request.prosody));
    pairs.all(|(guessed, wanted)| (guessed - wanted).abs() <= UNNOTICED_PROSODY)
        && *request == ClauseRequest { clause: request.clause, prosody: request.prosody, ..guess.clone() }
}

fn voiceless(cause: impl std::fmt::Display) -> String {
    format!("Some lines have captions but no voice: {cause}")
}
