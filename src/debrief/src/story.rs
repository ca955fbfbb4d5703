//! A run's events up to its ending, and how to tell of them in plain words.

use std::collections::BTreeMap;

use protocol::{Act, Event, EventKind, Id, Phase, TaskState, Time};
use recording::{Header, Recording};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Objectives;
use crate::objectives::{Patterns, ROOM_ROLE};
use crate::players::{Absence, Holder, Seating};
use crate::wording::{capitalised, listed, sentence, spelled_out};

/// An event that bears a result out.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Evidence {
    /// The event's number.
    pub event: u64,
    pub t: Time,
    /// The speaker's name, where `text` is what was said.
    pub speaker: Option<String>,
    pub text: String,
}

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

    pub fn name(&self, who: &str) -> String {
        capitalised(&label(&self.header.cast, who))
    }

    /// The role's name, with its player's where it was then played from a seat.
    pub fn name_at(&self, who: &Id, event: &Event) -> String {
        match self.seating.holder(who, event) {
            Holder::Seat(Some(player)) => format!("{} ({player})", self.name(who)),
            Holder::Agent if self.is_trainee(who) => format!("{} (agent)", self.name(who)),
            _ => self.name(who),
        }
    }

    pub fn task(&self, task: &str) -> String {
        label(&self.header.tasks, task)
    }

    pub fn cue(&self, cue: &str) -> String {
        label(&self.header.cues, cue)
    }

    pub fn headline(&self, ending: &str) -> String {
        capitalised(&label(&self.header.endings, ending))
    }

    pub fn evidence(&self, event: &Event) -> Evidence {
        let speaker = Line::of(event).map(|line| self.name_at(line.who, event));
        Evidence { event: event.n, t: event.t, speaker, text: self.describe(event).unwrap_or_default() }
    }

    /// In order, and each once.
    pub fn evidence_of(&self, mut events: Vec<&Event>) -> Vec<Evidence> {
        events.sort_by_key(|event| event.n);
        events.dedup_by_key(|event| event.n);
        events.into_iter().map(|event| self.evidence(event)).collect()
    }

    /// A line is given as it was said. What a reader would not miss, such as a turned head, gives nothing.
    pub fn describe(&self, event: &Event) -> Option<String> {
        let authored =
            self.says.iter().find(|(events, _)| events.matches(self, event)).map(|(_, words)| sentence(words));
        let text = match &event.kind {
            EventKind::Speech { text, .. } => return Some(text.clone()),
            _ if authored.is_some() => return authored,
            EventKind::Task { task, state, .. } => {
                let state = match state {
                    TaskState::Ordered => "ordered",
                    TaskState::Started => "begun",
                    TaskState::Done => "done",
                    TaskState::Dropped => "given up",
                };
                format!("{state}: {}", self.task(task))
            }
            EventKind::Fact { fact, value } => self.fact(fact, value),
            EventKind::Emotion { who, emotion, intensity, .. } if *intensity <= 0.0 => {
                format!("{} no longer felt {}", self.name(who), spelled_out(emotion))
            }
            EventKind::Emotion { who, emotion, cause, .. } => {
                format!("{} felt {} {cause}", self.name(who), spelled_out(emotion))
            }
            EventKind::Unheard { who, from, .. } => format!("{} could not hear {}", self.name(who), self.name(from)),
            EventKind::Interrupted { who, .. } => format!("{} was cut off", self.name(who)),
            EventKind::Regard { who, toward, regard } => {
                format!(
                    "{} thought {} of {}",
                    self.name(who),
                    if *regard < 0.0 { "badly" } else { "well" },
                    self.name(toward)
                )
            }
            EventKind::Alliance { who, formed, cause } => {
                let change = match formed {
                    true if event.t == Time::ZERO => "were allies",
                    true => "became allies",
                    false => "were allies no more",
                };
                let because = if cause.is_empty() { String::new() } else { format!(", {cause}") };
                format!("{} {change}{because}", listed(who.iter().map(|it| self.name(it))))
            }
            EventKind::Score { who, points } => {
                format!(
                    "{} had {points} {}",
                    self.name(who),
                    if points.unsigned_abs() == 1 { "point" } else { "points" }
                )
            }
            EventKind::Placed { thing, who, text, .. } => format!("{} put {} {text}", self.name(who), self.name(thing)),
            EventKind::Seat { who, .. } => match self.seating.holder(who, event) {
                Holder::Room => format!("the trainee took back the role of {}", self.name(who)),
                Holder::Seat(player) => format!("{} took the role of {}", player.unwrap_or("a person"), self.name(who)),
                Holder::Agent => format!("the role of {} went to its agent", self.name(who)),
            },
            EventKind::Cue { cue, .. } => self.cue(cue),
            EventKind::Ending { ending, .. } => format!("the exercise ended: {}", self.headline(ending)),
            EventKind::Flag { text, .. }
            | EventKind::Hitch { text, .. }
            | EventKind::Intervention { text, .. }
            | EventKind::Mark { text, .. } => text.clone(),
            _ => return None,
        };
        Some(text).filter(|text| !text.trim().is_empty()).map(|text| sentence(&text))
    }

    fn fact(&self, fact: &str, value: &str) -> String {
        let literal = format!("{fact}={value}");
        match self.header.facts.get(literal.as_str()).filter(|words| **words != literal) {
            Some(words) => words.clone(),
            None if value == "true" => spelled_out(fact),
            None => {
                format!("{}: {}", spelled_out(fact), if value == "false" { "no".into() } else { spelled_out(value) })
            }
        }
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

fn label(labels: &BTreeMap<Id, String>, id: &str) -> String {
    labels.get(id).filter(|label| !label.is_empty()).cloned().unwrap_or_else(|| spelled_out(id))
}
