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
    /// Whether it is the trainee in the room, whose run it is.
    pub in_room: bool,
    pub from: Time,
    pub to: Time,
}

/// The `seat` events of a run, in order.
#[derive(Clone)]
pub struct Seating<'a> {
    trainee: &'a Id,
    changes: Vec<(&'a Event, &'a Id, Holder<'a>)>,
}

/// Who plays a role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder<'a> {
    Room,
    /// With the player's name.
    Seat(Option<&'a str>),
    Agent,
}

/// A time in which a person did not have their role.
pub(crate) struct Absence {
    /// The number of the event with which they left, or first came.
    pub event: u64,
    pub from: Time,
    pub until: Option<Time>,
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

    pub(crate) fn absences(&self, role: &Id, player: Holder) -> Vec<Absence> {
        let changes = || self.changes.iter().filter(|(_, who, _)| *who == role);
        let arrival = changes().find(|(.., holder)| *holder == player).filter(|_| player != Holder::Room);
        let late = arrival.map(|(event, ..)| Absence { event: event.n, from: Time::ZERO, until: None });
        let mut absences = Vec::from_iter(late);
        for (event, _, holder) in changes() {
            match (absences.last_mut().filter(|it| it.until.is_none()), *holder == player) {
                (Some(absence), true) => absence.until = Some(event.t),
                (None, false) => absences.push(Absence { event: event.n, from: event.t, until: None }),
                _ => {}
            }
        }
        absences.retain(|it| it.until != Some(it.from));
        absences
    }

    /// Each role that was played from a seat with its player, once, in the order of their coming.
    pub(crate) fn seated(&self) -> Vec<(&'a Id, Option<&'a str>)> {
        let mut seated = Vec::new();
        for &(_, who, holder) in &self.changes {
            if let Holder::Seat(player) = holder
                && !seated.contains(&(who, player))
            {
                seated.push((who, player));
            }
        }
        seated
    }
}

/// In the order in which they began, so the trainee in the room comes first.
pub(crate) fn stints(story: &Story, run: &RunSummary) -> Vec<Stint> {
    let (trainee, changes) = (story.trainee, &story.seating.changes);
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
    /// As in `Vet: Dana, from 0:40 to 3:10`.
    pub(crate) fn words(&self, end: Time) -> String {
        let player = match (&self.player, self.in_room) {
            (Some(name), true) => format!("{name}, in the room"),
            (Some(name), false) => name.clone(),
            (None, true) => "the trainee in the room".into(),
            (None, false) => "a person".into(),
        };
        format!("{}: {player}{}", self.role, self.when(end).map(|when| format!(", {when}")).unwrap_or_default())
    }

    /// None for a stint that lasts from the start until `end`.
    pub(crate) fn when(&self, end: Time) -> Option<String> {
        match (self.from == Time::ZERO, self.to == end) {
            (true, true) => None,
            (true, false) => Some(format!("until {}", clock(self.to))),
            (false, true) => Some(format!("from {}", clock(self.from))),
            (false, false) => Some(format!("from {} to {}", clock(self.from), clock(self.to))),
        }
    }
}
