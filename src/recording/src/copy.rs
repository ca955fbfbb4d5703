//! The part of a recording that a second try shares with it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use protocol::{InputKind, Time};
use serde::Serialize;

use crate::scan::Contents;
use crate::topic::Topic;

pub struct Message<'a> {
    pub t: Time,
    pub topic: Topic,
    pub json: Cow<'a, [u8]>,
}

fn message<'a>(topic: Topic, t: Time, value: &impl Serialize) -> serde_json::Result<Message<'a>> {
    Ok(Message { t, topic, json: serde_json::to_vec(value)?.into() })
}

/// In order of time. Speech keeps its packets. The noise dose is left out, as each try has its own.
pub fn before(contents: &Contents, end: Time) -> serde_json::Result<Vec<Message<'_>>> {
    let mut messages = Vec::new();
    let mut answered = BTreeMap::new();
    for input in &contents.inputs {
        if let InputKind::Clause { clause, .. } = input.kind {
            answered.insert(clause, input.t);
        }
        messages.push(message(Topic::Inputs, input.t, input)?);
    }
    for (logged, stored) in contents.clauses.values() {
        messages.push(message(Topic::Clauses, *answered.get(&stored.clause).unwrap_or(logged), stored)?);
    }
    // Words that were not over by then are never said in the second try.
    for stored in &contents.utterances {
        messages.push(message(Topic::Utterances, stored.started + stored.sound.duration(), stored)?);
    }
    for event in &contents.events {
        messages.push(message(Topic::Events, event.t, event)?);
        if let Some(explanation) = contents.explanations.get(&event.n) {
            messages.push(message(Topic::Explanations, event.t, explanation)?);
        }
    }
    for block in contents.timeline.blocks() {
        messages.push(message(Topic::Blocks, block.started, block)?);
    }
    let minds = contents.minds.stored().map(|(t, json)| (t, Topic::Minds, json));
    let unparsed = contents.timeline.stored().chain(minds);
    messages.extend(unparsed.map(|(t, topic, json)| Message { t, topic, json: json.into() }));
    messages.retain(|message| message.t < end);
    messages.sort_by_key(|message| message.t);
    Ok(messages)
}
