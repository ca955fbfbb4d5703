//! Turn-taking. Lines that would be heard over each other go one at a time; urgent ones cut in,
//! equal ones wait, and asides are dropped.

mod asking;
mod clause;
mod effort;
mod playing;
mod reach;
mod shown;
mod trainee;
mod uptake;
mod vocal;

use language::{SpokenClause, spoken_clauses};
use mind::{Line, LineId, Percept};
use protocol::{ClauseKind, Effort, EventKind, Phase, Signal, Time};
use scenario::{EntityId, Keyword, Urgency, Vocal};

use self::playing::Speech;
use self::reach::Reach;
use self::trainee::Human;
pub use self::trainee::Turn;
use self::vocal::Vocalisation;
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

#[derive(Clone, Default)]
pub struct Floor {
    waiting: Vec<Speech>,
    playing: Vec<Speech>,
    vocals: Vec<Vocalisation>,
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

    /// Those waiting, and being spoken.
    pub fn lines_of(&self, who: EntityId) -> usize {
        self.waiting.iter().chain(&self.playing).filter(|speech| speech.speaker == who).count()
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

    /// Whether this role has words that are waiting, or being spoken.
    pub fn is_talking(&self, who: EntityId) -> bool {
        self.floor.lines_of(who) > 0
    }

    /// As [`Self::silence`], but none while anyone is waiting to be heard.
    pub(crate) fn quiet_for(&self) -> Time {
        if self.floor.waiting.iter().any(|speech| speech.reach.audible) { Time::ZERO } else { self.silence() }
    }

    pub(crate) fn is_awaiting_answer(&self) -> bool {
        self.now < self.floor.held_for_trainee_until
    }

    pub(crate) fn silence_for_good(&mut self, who: EntityId) {
        self.cut_off(who);
        while let Some(index) = self.floor.waiting.iter().position(|speech| speech.speaker == who) {
            self.drop_waiting(index);
        }
    }

    /// What every character calls the trainee from now on. Where nothing is given, the scenario decides.
    pub(crate) fn introduce(&mut self, name: Option<&str>, address: Option<&str>) {
        self.minds.iter_mut().flatten().for_each(|mind| mind.introduce_trainee(name, address));
    }

    pub(crate) fn queue_line(&mut self, speaker: EntityId, line: Line) {
        let (scenario, text) = (&self.scenario, playing::text_of(&line));
        let recorded = scenario.role(speaker).and_then(|role| scenario.recorded_lines.get(&role.voice));
        let is_awaited = line.urgency >= Urgency::Reply && line.to.iter().any(|&hearer| self.is_played(hearer));
        let clauses = spoken_clauses(&text, &scenario.pronunciations, recorded.map_or(&[], Vec::as_slice), is_awaited);
        if let [only] = &clauses[..]
            && only.kind == ClauseKind::Vocal
            && let Ok(sound) = Vocal::parse(&only.spoken)
        {
            self.vocalise(speaker, sound, None);
            return self.tell(speaker, &Percept::Spoke { line: line.id, words_said: 1 });
        }
        self.queue_clauses(speaker, line, clauses);
    }

    /// Queues a line that the instructor has spoken, as one clause.
    pub(crate) fn queue_take(&mut self, speaker: EntityId, line: Line, take: u32) {
        let words = SpokenClause::whole(&playing::text_of(&line), &Default::default());
        self.queue_clauses(speaker, line, vec![SpokenClause { kind: ClauseKind::Take(take), ..words }]);
    }

    fn queue_clauses(&mut self, speaker: EntityId, line: Line, clauses: Vec<SpokenClause>) {
        if self.floor.waiting.len() >= MOST_WAITING {
            return self.tell(speaker, &Percept::Spoke { line: line.id, words_said: 0 });
        }
        let way = self.way_across(speaker, &line, line.radio);
        let (effort, radio) = way.unwrap_or((Effort::Shout, line.radio));
        let mut reach = self.reach(speaker, &line.to, radio, effort);
        reach.audible &= self.scenario.role(speaker).is_some();
        let mut speech = Speech::new(speaker, line, clauses, reach, self.now);
        speech.drowned_since = way.is_none().then_some(self.now);
        self.floor.waiting.push(speech);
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
            let others = self.roles.iter().copied().filter(|&who| who != reader);
            let mut to: Vec<EntityId> = others.filter(|&who| self.is_listened_through(who)).collect();
            to.sort_by_key(|&who| who != self.scenario.trainee);
            to.extend(to.is_empty().then_some(self.scenario.aide_of(reader)));
            self.queue_line(reader, Line { to, ..Line::plain(reader, text.to_owned(), Urgency::Reply) });
        }
    }

    pub(crate) fn run_floor(&mut self) {
        let now = self.now;
        self.floor.ended.retain(|(.., at)| now < *at + GAP);
        if now.millis().is_multiple_of(LISTENS_EVERY.millis()) {
            self.sample_noise();
            (0..self.floor.waiting.len()).for_each(|index| self.judge_noise(index));
            self.give_voice_to_feelings();
        }
        self.run_human();
        self.run_playing();
        while let Some(stale) =
            self.floor.waiting.iter().position(|it| it.line.urgency == Urgency::Aside && now > it.queued + ASIDE_WAITS)
        {
            self.drop_waiting(stale);
        }
        let (waiting, trainee) = (&self.floor.waiting, self.scenario.trainee);
        let mut order: Vec<usize> = (0..waiting.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(waiting[index].rank(trainee)));
        self.ask_for_next_line(&order);
        self.start_next(&order);
        self.run_vocals();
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

    fn start_next(&mut self, order: &[usize]) {
        let floor = &self.floor;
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
