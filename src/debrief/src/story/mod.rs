//! A run's events up to its ending, and whose they were.

mod telling;

use protocol::{Act, Event, EventKind, Id, Phase, Time};
use recording::{Header, Recording};

use crate::Objectives;
use crate::objectives::{Patterns, ROOM_ROLE};
use crate::players::{Absence, Holder, Seating};
pub use telling::Evidence;

#[derive(Clone)]
pub(crate) struct Story<'a> {
    pub header: &'a Header,
    /// The role of the person who is assessed, and who that is: the trainee in the room, or someone at a seat.
    pub trainee: &'a Id,
    pub player: Holder<'a>,
    /// The last is the ending, if there is one: what follows that changes nothing.
    pub events: &'a [Event],
    pub now: Time,
    /// Whether it has ended, been stopped or been cut short.
    pub is_over: bool,
    pub seating: Seating<'a>,
    says: &'a [(Patterns, String)],
}

/// A speech event.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub event: &'a Event,
    pub who: &'a Id,
    pub to: &'a [Id],
    pub text: &'a str,
    pub acts: &'a [Act],
    pub ends: Time,
    pub radio: bool,
    unsure: bool,
}

impl<'a> Line<'a> {
    pub fn of(event: &'a Event) -> Option<Self> {
        let EventKind::Speech { who, to, text, acts, duration, radio, unsure, .. } = &event.kind else { return None };
        Some(Self { event, who, to, text, acts, ends: event.t + *duration, radio: *radio, unsure: *unsure })
    }

    pub fn does(&self, any_of: &[&str]) -> bool {
        self.acts.iter().any(|act| any_of.contains(&act.act.as_str()))
    }

    pub fn topic_of(&self, act: &str) -> Option<&'a Id> {
        self.acts.iter().find(|it| it.act == act)?.topic.as_ref()
    }

    /// The machine was unsure of the words, or could make nothing of them.
    pub fn is_doubtful(&self) -> bool {
        self.unsure || self.acts.iter().all(|act| act.act == "unknown")
    }
}

impl<'a> Story<'a> {
    pub fn new(objectives: &'a Objectives, header: &'a Header, events: &'a [Event], now: Time) -> Self {
        let closes =
            |event: &Event| matches!(event.kind, EventKind::Ending { .. } | EventKind::Phase { phase: Phase::Ended });
        let (events, now, is_over) = match events.iter().position(closes) {
            Some(last) => (&events[..=last], events[last].t, true),
            None => (events, events.last().map_or(now, |last| last.t.max(now)), false),
        };
        let (trainee, seating) = (&header.trainee, Seating::of(&header.trainee, events));
        Self { header, trainee, player: Holder::Room, events, now, is_over, seating, says: &objectives.says }
    }

    /// A recording that was cut short is over too.
    pub fn whole(objectives: &'a Objectives, recording: &'a Recording) -> Self {
        Self { is_over: true, ..Self::new(objectives, recording.header(), recording.events(), recording.duration()) }
    }

    /// The same events, with someone else as their trainee.
    pub fn for_player(&self, trainee: &'a Id, player: Holder<'a>) -> Self {
        Self { trainee, player, ..self.clone() }
    }

    pub fn ending(&self) -> Option<&'a Event> {
        self.events.last().filter(|last| matches!(last.kind, EventKind::Ending { .. }))
    }

    pub fn before(&self, event: &Event) -> &'a [Event] {
        &self.events[..self.events.partition_point(|it| it.n < event.n)]
    }

    pub fn after(&self, event: &Event) -> &'a [Event] {
        &self.events[self.events.partition_point(|it| it.n <= event.n)..]
    }

    pub fn is_trainee(&self, who: &Id) -> bool {
        who == self.trainee
    }

    /// The role that a name in an objectives file stands for.
    pub fn role<'n>(&'n self, name: &'n Id) -> &'n Id {
        if *name == ROOM_ROLE && !self.header.cast.contains_key(name) { self.trainee } else { name }
    }

    /// Whether the trainee's role was then in the hands of its agent, or of someone else.
    pub fn is_away(&self, event: &Event) -> bool {
        self.seating.holder(self.trainee, event) != self.player
    }

    /// Whether the trainee gave the role up before the start, and has not had it since.
    pub fn was_never_there(&self) -> bool {
        matches!(self.absences()[..], [Absence { from: Time::ZERO, until: None, .. }])
    }

    pub fn absences(&self) -> Vec<Absence> {
        self.seating.absences(self.trainee, self.player)
    }

    pub fn by_trainee(&self, event: &'a Event) -> Option<Line<'a>> {
        Line::of(event).filter(|line| self.is_trainee(line.who) && !self.is_away(event))
    }

    pub fn addressed_to_trainee(&self, event: &'a Event) -> Option<Line<'a>> {
        Line::of(event).filter(|line| line.to.contains(self.trainee) && !self.is_away(event))
    }

    /// The trainee's last line before an event, unless it ended longer ago than this.
    pub fn last_words(&self, event: &Event, within: Time) -> Option<Line<'a>> {
        let line = self.before(event).iter().rev().find_map(|it| self.by_trainee(it));
        line.filter(|line| event.t - line.ends <= within)
    }
}

/// For a change of players, allies, points or a thing's place: the event's type, and whom or what it is about.
pub(crate) fn turn_of_play(event: &Event) -> Option<(&'static str, &[Id])> {
    match &event.kind {
        EventKind::Seat { who, .. } => Some(("seat", std::slice::from_ref(who))),
        EventKind::Alliance { who, .. } => Some(("alliance", who)),
        EventKind::Score { who, .. } => Some(("score", std::slice::from_ref(who))),
        EventKind::Placed { thing, .. } => Some(("placed", std::slice::from_ref(thing))),
        _ => None,
    }
}
