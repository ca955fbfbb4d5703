//! Descriptions of events, in the words of a script's `expect`.

use std::ops::Range;

use protocol::{Id, TaskState};
use textfile::unknown_name;

use super::Vocabulary;

/// Stands for whichever role the trainee in the room plays, unless someone in the cast has this id.
pub const ROOM_ROLE: &str = "trainee";
const STATES: [(&str, TaskState); 4] = [
    ("ordered", TaskState::Ordered),
    ("started", TaskState::Started),
    ("done", TaskState::Done),
    ("dropped", TaskState::Dropped),
];
/// The topics of flags that are not about a refused task.
const FLAG_TOPICS: [&str; 2] = ["conduct", "report"];
const FORMS: [&str; 11] = [
    "task ID STATE [WHO]",
    "fact ID [VALUE]",
    "cue ID",
    "ending [ID]",
    "flag [TOPIC]",
    "WHO acts ACT [TOPIC] [to WHO]",
    "WHO feels EMOTION [over N] [at WHO]",
    "WHO regards WHO over|under N",
    "WHO scores [N]",
    "alliance formed|broken [WHO [WHO]]",
    "placed [THING] [by WHO] [within METRES of X Z]",
];

/// Matches what any of them matches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patterns(pub Vec<Pattern>);

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Task {
        task: Id,
        state: TaskState,
        who: Option<Id>,
    },
    Fact {
        fact: Id,
        value: Id,
    },
    Cue(Id),
    Ending(Option<Id>),
    Flag(Option<Id>),
    Acts {
        who: Id,
        act: Id,
        topic: Option<Id>,
        to: Option<Id>,
    },
    Feels {
        who: Id,
        emotion: Id,
        over: f32,
        at: Option<Id>,
    },
    /// Both ends of the range are excluded.
    Regards {
        who: Id,
        toward: Id,
        range: (f32, f32),
    },
    Scores {
        who: Id,
        at_least: Option<i32>,
    },
    Alliance {
        formed: bool,
        who: Vec<Id>,
    },
    Placed {
        thing: Option<Id>,
        by: Option<Id>,
        near: Option<Circle>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub x: f32,
    pub z: f32,
    pub radius_m: f32,
}

impl Patterns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn name_task(&self, wanted: &Id) -> bool {
        self.0.iter().any(|pattern| matches!(pattern, Pattern::Task { task, .. } if task == wanted))
    }
}

impl Pattern {
    /// The fault is the cause alone. With no vocabulary, any name will do.
    pub fn parse(text: &str, vocabulary: Option<&Vocabulary>) -> Result<Self, String> {
        let name = |what: &str, word: &str, known: &dyn Fn(&Vocabulary) -> Vec<&str>| match vocabulary.map(known) {
            Some(known) if !known.contains(&word) => Err(unknown_name(what, word, known)),
            _ => Ok(Id::from(word)),
        };
        let person = |word: &str| match word {
            ROOM_ROLE => Ok(word.into()),
            _ => name("person", word, &|known| words(&known.people)),
        };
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
            ["alliance", change @ ("formed" | "broken"), ref who @ ..] if who.len() < 3 => Self::Alliance {
                formed: change == "formed",
                who: who.iter().map(|who| person(who)).collect::<Result<_, _>>()?,
            },
            ["placed", ref rest @ ..] => {
                let (rest, near) = match rest {
                    [rest @ .., "within", radius_m, "of", x, z] => {
                        let radius_m = number(radius_m, "a distance over 0 metres", f32::MIN_POSITIVE..f32::INFINITY)?;
                        let [x, z] = [x, z].map(|it| number(it, "a position in metres", f32::MIN..f32::INFINITY));
                        (rest, Some(Circle { x: x?, z: z?, radius_m }))
                    }
                    _ => (rest, None),
                };
                let (thing, by) = optional_and_after(rest, "by").ok_or_else(|| misshapen(text))?;
                let thing = thing.map(Id::from);
                Self::Placed { thing, by: by.map(person).transpose()?, near }
            }
            [who, "acts", act, ref rest @ ..] => {
                let (topic, to) = optional_and_after(rest, "to").ok_or_else(|| misshapen(text))?;
                let read_topic = |word| {
                    name("topic", word, &|known| {
                        let ids = [&known.tasks, &known.questions, &known.people];
                        ids.into_iter().flat_map(|ids| words(ids)).chain([ROOM_ROLE]).collect()
                    })
                };
                let (topic, to) = (topic.map(read_topic).transpose()?, to.map(person).transpose()?);
                Self::Acts { who: person(who)?, act: name("act", act, &|known| words(&known.acts))?, topic, to }
            }
            [who, "regards", toward, side @ ("over" | "under"), regard] => {
                let regard = number(regard, "a regard from -1 to under 1", -1.0..1.0)?;
                let range = if side == "over" { (regard, f32::INFINITY) } else { (f32::NEG_INFINITY, regard) };
                Self::Regards { who: person(who)?, toward: person(toward)?, range }
            }
            [who, "scores", ref points @ ..] if points.len() < 2 => {
                let read =
                    |word: &&str| word.parse().map_err(|_| format!("expected a number of points, found `{word}`"));
                Self::Scores { who: person(who)?, at_least: points.first().map(read).transpose()? }
            }
            [who, "feels", emotion, ref rest @ ..] => {
                let (over, rest) = match rest {
                    ["over", intensity, rest @ ..] => {
                        (number(intensity, "an intensity from 0 to under 1", 0.0..1.0)?, rest)
                    }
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
}

fn words(ids: &[Id]) -> Vec<&str> {
    ids.iter().map(Id::as_str).collect()
}

fn task_state(word: &str) -> Result<TaskState, String> {
    let state = STATES.iter().find(|(name, _)| *name == word).map(|(_, state)| *state);
    state.ok_or_else(|| unknown_name("state", word, STATES.map(|(name, _)| name)))
}

fn number(word: &str, what: &str, range: Range<f32>) -> Result<f32, String> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected {what}, found `{word}`"))
}

/// Reads `[ONE] [key OTHER]`.
fn optional_and_after<'a>(words: &[&'a str], key: &str) -> Option<(Option<&'a str>, Option<&'a str>)> {
    let (first, other) = match words {
        [first @ .., before, other] if *before == key => (first, Some(*other)),
        _ => (words, None),
    };
    (first.len() < 2).then(|| (first.first().copied(), other))
}

fn misshapen(text: &str) -> String {
    let mut typed = text.split_whitespace().take(2);
    let near = typed.find_map(|word| FORMS.iter().find(|form| form.split(' ').take(2).any(|key| key == word)));
    match near {
        Some(form) => format!("`{text}` should have the form `{form}`"),
        None => format!("`{text}` describes no event; expected one of: {}", FORMS.join("; ")),
    }
}
