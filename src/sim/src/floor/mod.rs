//! Turn-taking. Lines that would be heard over each other go one at a time; urgent ones cut in,
//! equal ones wait, and asides are dropped.

mod effort;
mod playing;
mod reach;
mod trainee;
mod uptake;

use language::spoken_clauses;
use mind::{Line, LineId, Percept};
use protocol::{ClauseId, ClauseRequest, Effort, EventKind, Phase, Signal, Time};
use scenario::{EntityId, Urgency};

use self::playing::{Clause, Speech};
use self::reach::Reach;
use self::trainee::Human;
pub use self::trainee::Turn;
use crate::Exercise;
use crate::senses::{LISTENS_EVERY, Pull};

/// The breath between two speakers.
const GAP: Time = Time::from_millis(300);
/// After a question, the trainee has this long before anyone brings up something else.
const TIME_TO_ANSWER: Time = Time::from_secs(6);
const ASIDE_WAITS: Time = Time::from_secs(4);
const ASKS_FOR_TURN_AFTER: Time = Time::from_secs(5);
/// When more lines than this are waiting, the newest is dropped and its speaker told so.
const MOST_WAITING: usize = 64;
const SILENCE_AFTER_REPORT: Time = Time::from_millis(1500);

#[derive(Default)]
pub struct Floor {
    waiting: Vec<Speech>,
    playing: Vec<Speech>,
    /// Lines that have just ended, with when.
    ended: Vec<(EntityId, Reach, Time)>,
    human: Human,
    held_for_trainee_until: Time,
    /// When the trainee last heard or made any speech.
    last_heard: Time,
    clauses_asked: u32,
}

impl Floor {
    pub fn speakers(&self) -> impl Iterator<Item = (EntityId, Effort)> {
        self.playing.iter().map(|speech| (speech.speaker, speech.reach.effort))
    }

    /// How far into their line this speaker is.
    pub fn words_said_by(&self, who: EntityId, now: Time) -> Option<usize> {
        self.playing.iter().find(|speech| speech.speaker == who).map(|speech| speech.words_said(now))
    }

    pub fn is_addressing(&self, who: EntityId, hearer: EntityId) -> bool {
        self.playing.iter().any(|speech| speech.speaker == who && !speech.reach.radio && speech.line.to == [hearer])
    }
}

impl Exercise {
    /// Whether the trainee could speak now without cutting anyone off or being owed a reply.
    pub fn is_floor_free(&self) -> bool {
        let floor = &self.floor;
        let is_held = self.now < floor.held_for_trainee_until;
        let is_due = |speech: &Speech| speech.reach.audible && (speech.line.urgency >= Urgency::Reply || !is_held);
        self.silence() > GAP && !floor.waiting.iter().any(is_due)
    }

    /// How long it is since the trainee heard or made any speech.
    pub fn silence(&self) -> Time {
        let is_speaking = self.floor.human.has_floor() || self.floor.playing.iter().any(|speech| speech.reach.audible);
        if is_speaking { Time::ZERO } else { self.now - self.floor.last_heard }
    }

    pub(crate) fn queue_line(&mut self, speaker: EntityId, line: Line) {
        if self.floor.waiting.len() >= MOST_WAITING {
            return self.tell(speaker, &Percept::Spoke { line: line.id, words_said: 0 });
        }
        let effort = self.effort_for(speaker, &line, line.radio).unwrap_or(Effort::Shout);
        let (reach, prosody) = (self.reach(speaker, &line.to, line.radio, effort), line.prosody);
        let mut speech = Speech::new(speaker, line, reach, self.now);
        for words in spoken_clauses(&speech.text, &self.scenario.pronunciations) {
            let clause = speech.reach.audible.then_some(ClauseId(self.floor.clauses_asked));
            if let (Some(clause), Some(role)) = (clause, self.scenario.role(speaker)) {
                self.floor.clauses_asked += 1;
                let (who, voice, text) = (self.id(speaker), role.voice.clone(), words.spoken.clone());
                self.output.requests.push(ClauseRequest {
                    clause,
                    who,
                    voice,
                    text,
                    effort,
                    prosody,
                    kind: Default::default(),
                });
            }
            speech.clauses.push(Clause::new(words, clause));
        }
        self.floor.waiting.push(speech);
        self.judge_noise(self.floor.waiting.len() - 1);
    }

    pub(crate) fn withdraw_line(&mut self, speaker: EntityId, line: LineId) {
        if let Some(index) =
            self.floor.waiting.iter().position(|speech| speech.speaker == speaker && speech.line.id == line)
        {
            self.drop_waiting(index);
        }
    }

    fn drop_waiting(&mut self, index: usize) {
        let speech = self.floor.waiting.remove(index);
        self.tell(speech.speaker, &Percept::Spoke { line: speech.line.id, words_said: 0 });
    }

    /// The report takes the place of everything that was still to be said.
    pub(crate) fn read_report(&mut self, text: &str) {
        self.floor.waiting.clear();
        self.floor.human = Human::default();
        self.floor.last_heard = self.now;
        if let Some(reader) = self.scenario.report.by {
            self.queue_line(reader, Line::plain(self.scenario.trainee, text.to_owned(), Urgency::Reply));
        }
    }

    pub(crate) fn run_floor(&mut self) {
        let now = self.now;
        self.floor.ended.retain(|(.., at)| now < *at + GAP);
        if now.millis().is_multiple_of(LISTENS_EVERY.millis()) {
            self.sample_noise();
            (0..self.floor.waiting.len()).for_each(|index| self.judge_noise(index));
        }
        self.run_human();
        self.run_playing();
        while let Some(stale) =
            self.floor.waiting.iter().position(|it| it.line.urgency == Urgency::Aside && now > it.queued + ASIDE_WAITS)
        {
            self.drop_waiting(stale);
        }
        self.start_next();
        self.accompany_new_clauses();
        self.ask_for_turns();
        if self.ending().is_some() && self.floor.waiting.is_empty() && self.silence() > SILENCE_AFTER_REPORT {
            self.set_phase(Phase::Ended);
        }
    }

    fn sample_noise(&mut self) {
        for index in 0..self.floor.playing.len() {
            let noises = self.noises_for(&self.floor.playing[index]);
            self.floor.playing[index].exposure.add(noises);
        }
        if self.floor.human.has_floor() {
            self.sample_noise_for_trainee();
        }
    }

    fn start_next(&mut self) {
        let (floor, trainee) = (&self.floor, self.scenario.trainee);
        let mut order: Vec<usize> = (0..floor.waiting.len()).collect();
        // A reply to the trainee goes before other replies. Otherwise lines of equal urgency keep their order.
        order.sort_by_key(|&index| {
            let line = &floor.waiting[index].line;
            std::cmp::Reverse((line.urgency, line.urgency == Urgency::Reply && line.to.contains(&trainee)))
        });
        for (rank, &index) in order.iter().enumerate() {
            let speech = &floor.waiting[index];
            let clashes = |speaker: EntityId, reach: &Reach| speech.reach.clashes(speech.speaker, reach, speaker);
            let is_urgent = speech.line.urgency == Urgency::Urgent;
            let is_held = speech.reach.audible
                && (floor.human.has_floor()
                    || (speech.line.urgency < Urgency::Reply && self.now < floor.held_for_trainee_until));
            let must_wait = is_held
                || !speech.is_ready()
                || speech.drowned_since.is_some()
                || order[..rank].iter().map(|&ahead| &floor.waiting[ahead]).any(|ahead| {
                    clashes(ahead.speaker, &ahead.reach)
                        && (ahead.drowned_since.is_none() || ahead.speaker == speech.speaker)
                })
                || floor.ended.iter().any(|(speaker, reach, _)| clashes(*speaker, reach))
                || floor.playing.iter().any(|other| {
                    let yields = is_urgent && other.line.urgency < Urgency::Urgent && other.speaker != speech.speaker;
                    clashes(other.speaker, &other.reach) && !yields
                });
            if !must_wait {
                let speech = self.floor.waiting.remove(index);
                self.cut(|other| speech.reach.clashes(speech.speaker, &other.reach, other.speaker));
                return self.start_speech(speech);
            }
        }
    }

    fn ask_for_turns(&mut self) {
        let trainee = self.scenario.trainee;
        for index in 0..self.floor.waiting.len() {
            let speech = &self.floor.waiting[index];
            let (speaker, is_due) = (speech.speaker, self.now == speech.queued + ASKS_FOR_TURN_AFTER);
            let is_speaking = self.floor.playing.iter().any(|playing| playing.speaker == speaker);
            if is_due && !is_speaking && speech.line.to == [trainee] && self.motion.is_present(speaker) {
                self.attend(speaker, trainee, Pull::Talk, self.now + ASKS_FOR_TURN_AFTER);
                self.motion.point(speaker, trainee, self.now + Time::from_secs(1));
                self.emit(EventKind::Signal { who: self.id(speaker), signal: Signal::TurnRequest });
            }
        }
    }
}
