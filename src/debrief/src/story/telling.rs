//! Events and names in plain words.

use std::collections::BTreeMap;

use protocol::{Event, EventKind, Id, TaskState, Time};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Line, Story};
use crate::players::Holder;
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

impl Story<'_> {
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

fn label(labels: &BTreeMap<Id, String>, id: &str) -> String {
    labels.get(id).filter(|label| !label.is_empty()).cloned().unwrap_or_else(|| spelled_out(id))
}
