//! Descriptions of events, in the words of a script's `expect`.

use protocol::{Event, EventKind, Id, TaskState};
use textfile::unknown_name;

use super::Vocabulary;

const STATES: [(&str, TaskState); 4] = [
    ("ordered", TaskState::Ordered),
    ("started", TaskState::Started),
    ("done", TaskState::Done),
    ("dropped", TaskState::Dropped),
];
/// The topics of flags that are not about a refused task.
const FLAG_TOPICS: [&str; 2] = ["conduct", "report"];
const FORMS: [&str; 7] = [
    "task ID STATE [WHO]",
    "fact ID [VALUE]",
    "cue ID",
    "ending [ID]",
    "flag [TOPIC]",
    "WHO acts ACT [TOPIC]",
    "WHO feels EMOTION [over N] [at WHO]",
];

/// Matches what any of them matches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patterns(pub Vec<Pattern>);

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Task { task: Id, state: TaskState, who: Option<Id> },
    Fact { fact: Id, value: Id },
    Cue(Id),
    Ending(Option<Id>),
    Flag(Option<Id>),
    Acts { who: Id, act: Id, topic: Option<Id> },
    Feels { who: Id, emotion: Id, over: f32, at: Option<Id> },
}

impl Patterns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn name_task(&self, wanted: &Id) -> bool {
        self.0.iter().any(|pattern| matches!(pattern, Pattern::Task { task, .. } if task == wanted))
    }

    pub fn first_in<'a>(&self, events: &'a [Event]) -> Option<&'a Event> {
        events.iter().find(|event| self.matches(event))
    }

    pub fn matches(&self, event: &Event) -> bool {
        self.0.iter().any(|pattern| pattern.matches(&event.kind))
    }
}

impl Pattern {
    /// The fault is the cause alone. With no vocabulary, any name will do.
    pub fn parse(text: &str, vocabulary: Option<&Vocabulary>) -> Result<Self, String> {
        let name = |what: &str, word: &str, known: &dyn Fn(&Vocabulary) -> Vec<&str>| match vocabulary.map(known) {
            Some(known) if !known.contains(&word) => Err(unknown_name(what, word, known)),
            _ => Ok(Id::from(word)),
        };
        let person = |word: &str| name("person", word, &|known| words(&known.people));
        let words_typed: Vec<&str> = text.split_whitespace().collect();
        Ok(match words_typed[..] {
            ["task", task, state, ref who @ ..] if who.len() < 2 => Self::Task {
                task: name("task", task, &|known| words(&known.tasks))?,
                state: task_state(state)?,
                who: who.first().map(|who| person(who)).transpose()?,
            },
            ["fact", fact, ref value @ ..] if value.len() < 2 => {
                let fact = name("fact", fact, &|known| known.facts.keys().map(Id::as_str).collect())?;
                let value = name("value", value.first().unwrap_or(&"true"), &|known| words(&known.facts[&fact]))?;
                Self::Fact { fact, value }
            }
            ["cue", cue] => Self::Cue(name("cue", cue, &|known| words(&known.cues))?),
            ["ending"] => Self::Ending(None),
            ["ending", ending] => Self::Ending(Some(name("ending", ending, &|known| words(&known.endings))?)),
            ["flag"] => Self::Flag(None),
            ["flag", topic] => {
                Self::Flag(Some(name("topic", topic, &|known| [words(&known.tasks), FLAG_TOPICS.into()].concat())?))
            }
            [who, "acts", act, ref topic @ ..] if topic.len() < 2 => {
                let read_topic =
                    |word| name("topic", word, &|known| [words(&known.tasks), words(&known.questions)].concat());
                let topic = topic.first().copied().map(read_topic).transpose()?;
                Self::Acts { who: person(who)?, act: name("act", act, &|known| words(&known.acts))?, topic }
            }
            [who, "feels", emotion, ref rest @ ..] => {
                let (over, rest) = match rest {
                    ["over", intensity, rest @ ..] => (share(intensity)?, rest),
                    _ => (0.0, rest),
                };
                let at = match rest {
                    [] => None,
                    ["at", whom] => Some(person(whom)?),
                    _ => return Err(misshapen(text)),
                };
                let emotion = name("emotion", emotion, &|known| words(&known.emotions))?;
                Self::Feels { who: person(who)?, emotion, over, at }
            }
            _ => return Err(misshapen(text)),
        })
    }

    fn matches(&self, event: &EventKind) -> bool {
        let is = |wanted: &Option<Id>, id: &Id| wanted.as_ref().is_none_or(|wanted| wanted == id);
        match (self, event) {
            (Self::Task { task, state, who }, EventKind::Task { task: its_task, state: its_state, who: crew }) => {
                task == its_task && state == its_state && who.as_ref().is_none_or(|who| crew.contains(who))
            }
            (Self::Fact { fact, value }, EventKind::Fact { fact: its_fact, value: its_value }) => {
                fact == its_fact && value == its_value
            }
            (Self::Cue(wanted), EventKind::Cue { cue, .. }) => wanted == cue,
            (Self::Ending(wanted), EventKind::Ending { ending, .. }) => is(wanted, ending),
            (Self::Flag(wanted), EventKind::Flag { topic, .. }) => is(wanted, topic),
            (Self::Acts { who, act, topic }, EventKind::Speech { who: speaker, acts, .. }) => {
                who == speaker && acts.iter().any(|it| it.act == *act && (topic.is_none() || it.topic == *topic))
            }
            (
                Self::Feels { who, emotion, over, at },
                EventKind::Emotion { who: feeler, emotion: felt, intensity, person, .. },
            ) => who == feeler && emotion == felt && intensity > over && is(at, person),
            _ => false,
        }
    }
}

fn words(ids: &[Id]) -> Vec<&str> {
    ids.iter().map(Id::as_str).collect()
}

fn task_state(word: &str) -> Result<TaskState, String> {
    let state = STATES.iter().find(|(name, _)| *name == word).map(|(_, state)| *state);
    state.ok_or_else(|| unknown_name("state", word, STATES.map(|(name, _)| name)))
}

fn share(word: &str) -> Result<f32, String> {
    let share = word.parse().ok().filter(|share| (0.0..1.0).contains(share));
    share.ok_or_else(|| format!("expected an intensity from 0 to under 1, found `{word}`"))
}

fn misshapen(text: &str) -> String {
    let mut typed = text.split_whitespace().take(2);
    let near = typed.find_map(|word| FORMS.iter().find(|form| form.split(' ').take(2).any(|key| key == word)));
    match near {
        Some(form) => format!("`{text}` should have the form `{form}`"),
        None => format!("`{text}` describes no event; expected one of: {}", FORMS.join("; ")),
    }
}
