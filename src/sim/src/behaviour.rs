//! The BML blocks that bodies are carrying out. They follow from the exercise, and change nothing in it but by their speech.

use std::collections::BTreeMap;

use std::mem::discriminant;

use mind::{Line, LineId, Spoken};
use protocol::{Activity, BehaviourBlock, TICK, Time, TimedText};
use scenario::{EntityId, Key, Urgency};

use crate::Exercise;

/// A block outlasts its clause by this much, so that the hands can come to rest.
const RETRACTION: Time = Time::from_millis(1800);
const FIDGET_LASTS: Time = Time::from_secs(6);
const TICKS_BETWEEN_FIDGETS: u64 = 700;
/// Past these, the oldest gives way.
const MOST_BLOCKS: usize = 128;
const MOST_LINES_DUE: usize = 64;

#[derive(Clone)]
struct Listed {
    block: BehaviourBlock,
    who: EntityId,
    ends: Time,
    /// The line that it goes with.
    line: Option<LineId>,
    /// A shift stays listed after its end, so that any snapshot tells how the person stands.
    shift: Option<Shift>,
}

/// A lasting change, with what the exercise had that part of the body doing when it began.
#[derive(Clone, Copy)]
enum Shift {
    Face,
    Gaze(Option<EntityId>),
    Head(Option<EntityId>),
    Posture(Activity, bool),
}

#[derive(Clone, Default)]
pub struct Behaviours {
    listed: Vec<Listed>,
    /// The speech of blocks from outside, with when it is due.
    lines_due: Vec<(Time, EntityId, String)>,
    blocks_begun: u32,
    /// When each last did this at a step's bidding.
    mimed: BTreeMap<(EntityId, Mime), Time>,
}

/// Something that is shown without words.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mime {
    Gesture(String),
    Pointing(EntityId),
}

impl Behaviours {
    pub fn blocks(&self) -> Vec<BehaviourBlock> {
        self.listed.iter().map(|listed| listed.block.clone()).collect()
    }

    pub fn interrupt(&mut self, who: EntityId, line: LineId) {
        self.listed.retain(|listed| listed.who != who || listed.line != Some(line));
    }
}

impl Exercise {
    fn list(&mut self, who: EntityId, bml: &str, lasts: Time, line: Option<LineId>) {
        let block = BehaviourBlock {
            number: self.behaviours.blocks_begun,
            who: self.id(who),
            started: self.now,
            bml: bml.into(),
        };
        let (shift, kind) = (self.shift_in(bml, who), |shift: Option<Shift>| shift.as_ref().map(discriminant));
        let listed = &mut self.behaviours.listed;
        if listed.len() >= MOST_BLOCKS {
            listed.remove(listed.iter().position(|listed| listed.shift.is_none()).unwrap_or(0));
        }
        listed.retain(|old| old.who != who || shift.is_none() || kind(old.shift) != kind(shift));
        listed.push(Listed { block, who, ends: self.now + lasts, line, shift });
        self.behaviours.blocks_begun += 1;
    }

    /// A shift comes as solved BML, in a block of its own.
    fn shift_in(&self, bml: &str, who: EntityId) -> Option<Shift> {
        let shifts = [
            ("<faceShift ", Shift::Face),
            ("<gazeShift ", Shift::Gaze(self.looked_at_by(who))),
            ("<headDirectionShift ", Shift::Head(self.looked_at_by(who))),
            ("<postureShift ", Shift::Posture(self.motion.activity(who), self.motion.is_idle(who))),
        ];
        shifts.into_iter().find(|(element, _)| bml.contains(element)).map(|(_, shift)| shift)
    }

    fn looked_at_by(&self, who: EntityId) -> Option<EntityId> {
        self.motion.attention(who).map(|(target, _)| target)
    }

    /// The exercise takes back a part of the body that it has a new use for.
    fn still_holds(&self, shift: Shift, who: EntityId) -> bool {
        match shift {
            Shift::Face => true,
            Shift::Gaze(then) | Shift::Head(then) => self.looked_at_by(who).is_none_or(|now| Some(now) == then),
            Shift::Posture(activity, was_idle) => {
                self.motion.has_arrived(who)
                    && self.motion.activity(who) == activity
                    && self.motion.is_idle(who) == was_idle
            }
        }
    }

    pub(crate) fn accompany(&mut self, speaker: EntityId, spoken: &Spoken) {
        let hands_are_free = self.motion.activity(speaker) != Activity::Carrying && !spoken.line.radio;
        let mind = self.mind(speaker).filter(|_| self.motion.is_present(speaker));
        if let Some(bml) = mind.and_then(|mind| mind.accompany(spoken, self.behaviours.blocks_begun, hands_are_free)) {
            let lasts = spoken.words.last().map_or(Time::ZERO, |word| word.end) + RETRACTION;
            self.list(speaker, &bml, lasts, Some(spoken.line.id));
        }
    }

    pub(crate) fn behave(&mut self, who: EntityId, bml: &str, lasts: Time, speech: &[TimedText]) {
        self.list(who, bml, lasts, None);
        let lines = speech
            .iter()
            .filter(|_| self.scenario.role(who).is_some())
            .map(|it| (self.now + it.start, who, it.text.clone()));
        let due = &mut self.behaviours.lines_due;
        due.extend(lines);
        due.drain(..due.len().saturating_sub(MOST_LINES_DUE));
    }

    pub fn last_mimed(&self, who: EntityId, mime: &Mime) -> Option<Time> {
        self.behaviours.mimed.get(&(who, mime.clone())).copied()
    }

    pub(crate) fn note_mime(&mut self, who: EntityId, mime: Mime) {
        self.behaviours.mimed.extend(self.motion.is_present(who).then_some(((who, mime), self.now)));
    }

    pub(crate) fn gesture(&mut self, who: EntityId, lexeme: &str) {
        self.note_mime(who, Mime::Gesture(lexeme.to_lowercase()));
        if let Some(bml) =
            mind::lone_gesture(lexeme, self.behaviours.blocks_begun).filter(|_| self.motion.is_present(who))
        {
            self.list(who, &bml, FIDGET_LASTS, None);
        }
    }

    pub(crate) fn end_behaviours(&mut self, who: EntityId) {
        self.behaviours.listed.retain(|listed| listed.who != who || listed.shift.is_some());
        self.behaviours.lines_due.retain(|(_, speaker, _)| *speaker != who);
        self.cut_off(who);
    }

    pub(crate) fn run_behaviours(&mut self) {
        let now = self.now;
        let mut listed = std::mem::take(&mut self.behaviours.listed);
        listed.retain(|it| now < it.ends || it.shift.is_some_and(|shift| self.still_holds(shift, it.who)));
        self.behaviours.listed = listed;
        let due: Vec<_> = self.behaviours.lines_due.extract_if(.., |(at, ..)| *at <= now).collect();
        for (_, who, text) in due {
            let why = vec!["The words are those of a BML block that was sent from outside.".into()];
            self.queue_line(who, Line { why, ..Line::plain(self.scenario.trainee, text, Urgency::Urgent) });
        }
        let tick = now.millis() / TICK.millis();
        for index in 0..self.roles.len() {
            let who = self.roles[index];
            // The stride keeps neighbours in the cast from fidgeting together.
            if (tick + 97 * who.index() as u64).is_multiple_of(TICKS_BETWEEN_FIDGETS) && self.has_idle_hands(who) {
                let bml = self.mind(who).and_then(|mind| mind.fidget(self.behaviours.blocks_begun));
                bml.into_iter().for_each(|bml| self.list(who, &bml, FIDGET_LASTS, None));
            }
        }
    }

    fn has_idle_hands(&self, who: EntityId) -> bool {
        let is_still =
            self.motion.is_present(who) && self.motion.activity(who) == Activity::Idle && self.motion.has_arrived(who);
        is_still
            && self
                .behaviours
                .listed
                .iter()
                .all(|it| it.who != who || matches!(it.shift, Some(Shift::Face | Shift::Gaze(_) | Shift::Head(_))))
            && self.floor.speakers().all(|(it, _)| it != who)
    }
}
