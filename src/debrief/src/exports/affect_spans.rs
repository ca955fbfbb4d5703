//! Events tell when a feeling or a mood changed. This works out how long each then held.

use std::collections::BTreeMap;

use protocol::{Event, EventKind, Id, Mood, Time};

pub struct AffectSpan<'a> {
    pub who: &'a Id,
    pub start: Time,
    pub duration: Time,
    pub affect: Affect<'a>,
}

pub enum Affect<'a> {
    Feeling(Feeling<'a>),
    Mood(Mood),
}

pub struct Feeling<'a> {
    pub emotion: &'a Id,
    pub intensity: f32,
    pub cause: &'a str,
    pub goal: &'a Id,
    pub event: &'a Id,
    pub person: &'a Id,
}

/// In the order in which they begin. Each lasts until the next news of its kind, or else until `end`.
pub fn affect_spans(events: &[Event], end: Time) -> Vec<AffectSpan<'_>> {
    let mut next_change = BTreeMap::new();
    let mut spans = Vec::new();
    for Event { t, kind, .. } in events.iter().rev() {
        let (who, emotion, affect) = match kind {
            EventKind::Emotion { who, emotion, intensity, cause, goal, event, person } => {
                let feeling = Feeling { emotion, intensity: *intensity, cause, goal, event, person };
                (who, Some(emotion), (*intensity > 0.0).then_some(Affect::Feeling(feeling)))
            }
            EventKind::Mood { who, mood } => (who, None, Some(Affect::Mood(*mood))),
            _ => continue,
        };
        let until = next_change.insert((who, emotion), *t).unwrap_or(end);
        spans.extend(affect.map(|affect| AffectSpan { who, start: *t, duration: until - *t, affect }));
    }
    spans.reverse();
    spans
}
