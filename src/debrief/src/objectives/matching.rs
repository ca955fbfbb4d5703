//! Whether an event is one that a pattern describes.

use protocol::{Event, EventKind, Id};

use super::pattern::{Pattern, Patterns};
use crate::story::Story;

impl Patterns {
    pub fn first_in<'a>(&self, story: &Story<'a>) -> Option<&'a Event> {
        story.events.iter().find(|event| self.matches(story, event))
    }

    pub fn matches(&self, story: &Story, event: &Event) -> bool {
        self.0.iter().any(|pattern| pattern.matches(story, event))
    }
}

impl Pattern {
    pub fn matches(&self, story: &Story, event: &Event) -> bool {
        let is = |wanted: &Option<Id>, id: &Id| wanted.as_ref().is_none_or(|wanted| wanted == id);
        let is_person = |wanted: &Id, id: &Id| story.role(wanted) == id;
        let among = |wanted: &Option<Id>, ids: &[Id]| wanted.as_ref().is_none_or(|it| ids.contains(story.role(it)));
        let one = std::slice::from_ref;
        match (self, &event.kind) {
            (Self::Task { task, state, who }, EventKind::Task { task: its_task, state: its_state, who: crew }) => {
                task == its_task && state == its_state && among(who, crew)
            }
            (Self::Fact { fact, value }, EventKind::Fact { fact: its_fact, value: its_value }) => {
                fact == its_fact && value == its_value
            }
            (Self::Cue(wanted), EventKind::Cue { cue, .. }) => wanted == cue,
            (Self::Ending(wanted), EventKind::Ending { ending, .. }) => is(wanted, ending),
            (Self::Flag(wanted), EventKind::Flag { who, topic, .. }) => story.is_trainee(who) && is(wanted, topic),
            (Self::Acts { who, act, topic, to }, EventKind::Speech { who: speaker, to: hearers, acts, .. }) => {
                let is_it = |it: &protocol::Act| {
                    let mut named = it.topic.iter().chain(it.slots.values().flatten());
                    let is_about = |wanted: &Id| match &it.topic {
                        // A task that is only an argument, as in a "why?", is not what the act is about.
                        Some(own) if story.header.tasks.contains_key(wanted) => own == wanted,
                        _ => named.any(|id| is_person(wanted, id)),
                    };
                    it.act == *act && topic.as_ref().is_none_or(is_about)
                };
                is_person(who, speaker) && among(to, hearers) && acts.iter().any(is_it)
            }
            (
                Self::Feels { who, emotion, over, at },
                EventKind::Emotion { who: feeler, emotion: felt, intensity, person, .. },
            ) => is_person(who, feeler) && emotion == felt && intensity > over && among(at, one(person)),
            (Self::Regards { who, toward, range }, EventKind::Regard { who: judge, toward: judged, regard }) => {
                is_person(who, judge) && is_person(toward, judged) && range.0 < *regard && *regard < range.1
            }
            (Self::Scores { who, at_least }, EventKind::Score { who: scorer, points }) => {
                is_person(who, scorer)
                    && at_least.is_none_or(|least| *points >= least)
                    && *points > last_score(story.before(event), scorer).map_or(0, |(_, points)| points)
            }
            (Self::Alliance { formed, who }, EventKind::Alliance { who: allies, formed: its_formed, .. }) => {
                formed == its_formed && who.iter().all(|who| allies.contains(story.role(who)))
            }
            (Self::Placed { thing, by, near }, EventKind::Placed { thing: its_thing, who, x, z, .. }) => {
                let is_near = near.is_none_or(|it| (x - it.x).powi(2) + (z - it.z).powi(2) <= it.radius_m.powi(2));
                is(thing, its_thing) && among(by, one(who)) && is_near
            }
            _ => false,
        }
    }
}

pub(crate) fn last_score<'a>(events: &'a [Event], of: &Id) -> Option<(&'a Event, i32)> {
    events.iter().rev().find_map(|event| match &event.kind {
        EventKind::Score { who, points } if who == of => Some((event, *points)),
        _ => None,
    })
}
