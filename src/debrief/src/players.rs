//! Who played which role, and when.

use protocol::{Event, EventKind, Id, Time};
use schemars::JsonSchema;
use serde::Serialize;

use crate::story::Story;
use crate::{RunSummary, wording::clock};

/// One person's unbroken time in one role.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Stint {
    pub who: Id,
    /// The role's name.
    pub role: String,
    pub player: Option<String>,
    /// Whether it is the trainee in the room, whom the run assesses.
    pub in_room: bool,
    pub from: Time,
    pub to: Time,
}

/// The `seat` events of a run, in order.
#[derive(Clone)]
pub(crate) struct Seating<'a> {
    trainee: &'a Id,
    changes: Vec<(&'a Event, &'a Id, Holder<'a>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holder<'a> {
    Room,
    Seat(Option<&'a str>),
    Agent,
}

impl<'a> Seating<'a> {
    pub fn of(trainee: &'a Id, events: &'a [Event]) -> Self {
        let change = |event: &'a Event| {
            let EventKind::Seat { who, taken, name } = &event.kind else { return None };
            // Whoever joins from a seat has a name, and the room takes its role back without one.
            let holder = match (taken, name.as_deref()) {
                (false, _) => Holder::Agent,
                (true, None) if who == trainee => Holder::Room,
                (true, name) => Holder::Seat(name),
            };
            Some((event, who, holder))
        };
        Self { trainee, changes: events.iter().filter_map(change).collect() }
    }

    /// Who has the role once this event has happened.
    pub fn holder(&self, who: &Id, event: &Event) -> Holder<'a> {
        let last = self.changes.iter().rfind(|(change, role, _)| change.n <= event.n && *role == who);
        last.map_or(if who == self.trainee { Holder::Room } else { Holder::Agent }, |(.., holder)| *holder)
    }

    /// Each time that the trainee in the room gave the role up, with when they had it back.
    pub fn absences(&self) -> Vec<(&'a Event, Option<Time>)> {
        let mut absences: Vec<(&Event, Option<Time>)> = Vec::new();
        for (event, _, holder) in self.changes.iter().filter(|(_, who, _)| *who == self.trainee) {
            match (absences.last_mut().filter(|(_, back)| back.is_none()), holder) {
                (Some((_, back)), Holder::Room) => *back = Some(event.t),
                (None, Holder::Seat(_) | Holder::Agent) => absences.push((event, None)),
                _ => {}
            }
        }
        absences
    }
}

/// In the order in which they began, so the trainee in the room comes first.
pub(crate) fn stints(story: &Story, run: &RunSummary) -> Vec<Stint> {
    let (trainee, changes) = (&story.header.trainee, &story.seating.changes);
    let starts = std::iter::once((Time::ZERO, trainee, Holder::Room));
    let starts = starts.chain(changes.iter().map(|(event, who, holder)| (event.t, *who, *holder)));
    let stint = |(index, (from, who, holder)): (usize, (Time, &Id, Holder))| {
        let player = match holder {
            Holder::Room => run.person.as_ref().map(|person| person.name.clone()),
            Holder::Seat(name) => name.map(Into::into),
            Holder::Agent => return None,
        };
        let next = changes[index..].iter().find(|(_, role, _)| *role == who).map(|(event, ..)| event.t);
        let (role, in_room, to) = (story.name(who), holder == Holder::Room, next.unwrap_or(story.now));
        (next != Some(from)).then(|| Stint { who: who.clone(), role, player, in_room, from, to })
    };
    starts.enumerate().filter_map(stint).collect()
}

impl Stint {
    /// As in `Vet: Dana, 0:40 to 3:10`. The times are left out of a stint that lasts until `end` from the start.
    pub(crate) fn words(&self, end: Time) -> String {
        let player = match (&self.player, self.in_room) {
            (Some(name), true) => format!("{name}, in the room"),
            (Some(name), false) => name.clone(),
            (None, true) => "the trainee in the room".into(),
            (None, false) => "a person".into(),
        };
        let when = match (self.from == Time::ZERO, self.to == end) {
            (true, true) => String::new(),
            (true, false) => format!(", until {}", clock(self.to)),
            (false, true) => format!(", from {}", clock(self.from)),
            (false, false) => format!(", {} to {}", clock(self.from), clock(self.to)),
        };
        format!("{}: {player}{when}", self.role)
    }
}
