//! What is in the characters' minds, stored as the fields that changed.

use std::collections::BTreeMap;

use protocol::{Id, MindView, Time};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Bounds the work of looking a mind up.
const WHOLE_PERIOD: Time = Time::from_secs(20);

type Fields = Map<String, Value>;

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
pub struct MindChanges {
    t: Time,
    /// Whether every mind is listed, with every field. Otherwise each has its `who` and the fields that changed.
    whole: bool,
    #[schemars(with = "Vec<MindView>")]
    minds: Vec<Fields>,
}

#[derive(Default)]
pub struct MindEncoder {
    next_whole: Time,
    stored: BTreeMap<Id, Fields>,
}

impl MindEncoder {
    /// Gives nothing if nothing has changed.
    pub fn encode(&mut self, t: Time, views: &[MindView]) -> Option<MindChanges> {
        let mut minds = Vec::new();
        for view in views {
            let Ok(Value::Object(fields)) = serde_json::to_value(view).map(to_hundredths) else { continue };
            let before = self.stored.insert(view.who.clone(), fields.clone()).unwrap_or_default();
            if before != fields {
                let is_needed = |(name, value): &(String, Value)| name == "who" || before.get(name) != Some(value);
                minds.push(fields.into_iter().filter(is_needed).collect());
            }
        }
        if minds.is_empty() {
            return None;
        }
        let whole = t >= self.next_whole;
        if whole {
            self.next_whole = t + WHOLE_PERIOD;
            minds = self.stored.values().cloned().collect();
        }
        Some(MindChanges { t, whole, minds })
    }
}

/// A mood drifts in its last digits at every step. A number that is not finite arrives here as null, and stays so.
fn to_hundredths(value: Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => number.as_f64().map(|x| (x * 100.0).round() / 100.0).into(),
        Value::Array(items) => items.into_iter().map(to_hundredths).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, value)| (name, to_hundredths(value))).collect(),
        other => other,
    }
}

/// The changes stay as JSON until they are needed, which keeps opening quick.
#[derive(Default)]
pub struct Minds {
    changes: Vec<(Time, Box<[u8]>)>,
}

impl Minds {
    pub fn push(&mut self, t: Time, json: &[u8]) {
        self.changes.push((t, json.into()));
    }

    pub fn stored(&self) -> impl Iterator<Item = (Time, &[u8])> {
        self.changes.iter().map(|(t, json)| (*t, &**json))
    }

    pub fn at(&self, who: &str, t: Time) -> Option<MindView> {
        let until = self.changes.partition_point(|(logged, _)| *logged <= t);
        let mut found = Fields::new();
        for (_, json) in self.changes[..until].iter().rev() {
            let Ok(changes) = serde_json::from_slice::<MindChanges>(json) else { continue };
            let theirs = changes.minds.into_iter().filter(|mind| mind.get("who").is_some_and(|id| id == who));
            for (name, value) in theirs.flatten() {
                found.entry(name).or_insert(value);
            }
            if changes.whole {
                break;
            }
        }
        if found.is_empty() { None } else { serde_json::from_value(found.into()).ok() }
    }
}
