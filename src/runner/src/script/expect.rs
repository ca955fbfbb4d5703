//! Assertions on what has happened.

use language::acts;
use protocol::{Act, Effort, Event, EventKind, Id, TaskState, Time};
use scenario::{Emotion, EntityId, Keyword, Scenario, Strategy};
use sim::{Exercise, Mime};
use textfile::unknown_name;

use super::instructor::value_of;
use super::parse::{first_word, unquoted};

const STATES: [(&str, TaskState); 4] = [
    ("ordered", TaskState::Ordered),
    ("started", TaskState::Started),
    ("done", TaskState::Done),
    ("dropped", TaskState::Dropped),
];

const EFFORTS: [(&str, Effort); 4] =
    [("normal", Effort::Normal), ("raised", Effort::Raised), ("loud", Effort::Loud), ("shout", Effort::Shout)];

pub struct Expectation {
    /// As it was written.
    pub text: String,
    /// Whether the event must be absent.
    pub denied: bool,
    pattern: Pattern,
}

enum Pattern {
    Says { who: Id, words: String },
    Does { who: Id, act: Id, topic: Option<Id> },
    Interrupted(Id),
    Feels { who: Id, emotion: Id, least: f32, most: f32, person: Option<Id> },
    Copes { who: Id, strategy: Id },
    Effort { who: Id, effort: Effort },
    Turns { who: Id, target: Id },
    Unheard(Id),
    Slips(Id),
    Task { task: Id, state: TaskState, who: Vec<Id> },
    Fact { fact: Id, value: Id },
    Cue(Id),
    Learns { who: Id, words: String },
    Show(String),
    Allied { who: [Id; 2], formed: bool },
    Regards { who: Id, toward: Id, least: f32, most: f32 },
    Scores { who: Id, points: Option<i32> },
    Placed { thing: Id, words: String },
    Mimes(EntityId, Mime),
    Highlighted(EntityId),
    Flag,
    Ending(Option<Id>),
}

impl Expectation {
    pub fn parse(text: &str, scenario: &Scenario) -> Result<Self, String> {
        let (denied, body) = text.strip_prefix("no ").map_or((false, text), |body| (true, body.trim()));
        let (subject, rest) = first_word(body);
        let key = |name: &str| scenario.entities.require(name);
        let entity = |name: &str| key(name).map(|_| Id::from(name));
        let words: Vec<&str> = rest.split_whitespace().collect();
        let pattern = match (subject, &words[..]) {
            ("task", [task, state, who @ ..]) => Pattern::Task {
                task: scenario.tasks.require(task).map(|_| Id::from(*task))?,
                state: STATES
                    .iter()
                    .find(|(name, _)| name == state)
                    .ok_or_else(|| unknown_name("state", state, STATES.map(|it| it.0)))?
                    .1,
                who: who.iter().map(|name| entity(name)).collect::<Result<_, _>>()?,
            },
            ("fact", [fact, value @ ..]) if value.len() < 2 => {
                Pattern::Fact { fact: Id::from(*fact), value: value_of(fact, value.first().copied(), scenario)? }
            }
            ("osc", [address]) => Pattern::Show(address.to_string()),
            ("cue", [cue]) => Pattern::Cue(scenario.cues.require(cue).map(|_| Id::from(*cue))?),
            ("placed", [thing, ..]) => {
                Pattern::Placed { thing: entity(thing)?, words: plain(unquoted(first_word(rest).1)) }
            }
            (who, [verb @ ("allies" | "breaks"), "with", other]) => {
                Pattern::Allied { who: [entity(who)?, entity(other)?], formed: *verb == "allies" }
            }
            (who, ["regards", toward, side @ ("over" | "under"), amount]) => {
                let amount: f32 =
                    amount.parse().map_err(|_| format!("expected a regard from -1 to 1, found `{amount}`"))?;
                let (least, most) = if *side == "over" { (amount.next_up(), 1.0) } else { (-1.0, amount.next_down()) };
                Pattern::Regards { who: entity(who)?, toward: entity(toward)?, least, most }
            }
            (who, ["scores", points @ ..]) if points.len() < 2 => {
                let total = |word: &&str| word.parse().map_err(|_| format!("expected a whole number, found `{word}`"));
                Pattern::Scores { who: entity(who)?, points: points.first().map(total).transpose()? }
            }
            ("highlighted", [it]) => Pattern::Highlighted(key(it)?),
            (who, ["points", "at", target]) => Pattern::Mimes(key(who)?, Mime::Pointing(key(target)?)),
            (who, ["gestures", name]) => Pattern::Mimes(key(who)?, Mime::Gesture(name.to_lowercase())),
            ("flag", []) => Pattern::Flag,
            ("ending", []) => Pattern::Ending(None),
            ("ending", [ending]) if scenario.endings.iter().any(|known| known.id == *ending) => {
                Pattern::Ending(Some(Id::from(*ending)))
            }
            ("ending", [ending]) => {
                return Err(unknown_name("ending", ending, scenario.endings.iter().map(|known| known.id.as_str())));
            }
            (who, ["says", ..]) => Pattern::Says { who: entity(who)?, words: plain(unquoted(first_word(rest).1)) },
            (who, ["learns", ..]) => Pattern::Learns { who: entity(who)?, words: plain(unquoted(first_word(rest).1)) },
            (who, ["feels", emotion, rest @ ..]) => {
                let (rest, person) = match rest {
                    [rest @ .., "at", person] => (rest, Some(entity(person)?)),
                    _ => (rest, None),
                };
                let amount = |word: &str| {
                    word.parse::<f32>().map_err(|_| format!("expected an intensity from 0 to 1, found `{word}`"))
                };
                let (least, most) = match rest {
                    [] => (f32::MIN_POSITIVE, 1.0),
                    ["over", least] => (amount(least)?.next_up(), 1.0),
                    ["under", most] => (0.0, amount(most)?.next_down()),
                    _ => return Err("expected `WHO feels EMOTION [over N | under N] [at WHO]`".into()),
                };
                Pattern::Feels {
                    who: entity(who)?,
                    emotion: Emotion::parse(emotion)?.word().into(),
                    least,
                    most,
                    person,
                }
            }
            (who, ["copes", strategy]) => {
                Pattern::Copes { who: entity(who)?, strategy: Strategy::parse(strategy)?.word().into() }
            }
            (who, ["speaks", effort]) => {
                let known = EFFORTS.iter().find(|(name, _)| name == effort);
                let effort = known.ok_or_else(|| unknown_name("effort", effort, EFFORTS.map(|it| it.0)))?.1;
                Pattern::Effort { who: entity(who)?, effort }
            }
            (who, ["turns", "to", target]) => Pattern::Turns { who: entity(who)?, target: entity(target)? },
            (who, ["misses"]) => Pattern::Unheard(entity(who)?),
            (who, ["slips"]) => Pattern::Slips(entity(who)?),
            (who, ["interrupted"]) => Pattern::Interrupted(entity(who)?),
            (who, ["acts", act, topic @ ..]) if topic.len() < 2 => {
                if !scenario.acts.iter().any(|known| known == act) {
                    return Err(unknown_name("act", act, scenario.acts.iter().map(Id::as_str)));
                }
                let topics =
                    || [scenario.tasks.ids(), scenario.questions.ids(), scenario.entities.ids()].into_iter().flatten();
                if let Some(unknown) = topic.iter().find(|topic| !topics().any(|known| known == *topic)) {
                    return Err(unknown_name("task, question, person or thing", unknown, topics().map(Id::as_str)));
                }
                Pattern::Does {
                    who: entity(who)?,
                    act: Id::from(*act),
                    topic: topic.first().map(|topic| Id::from(*topic)),
                }
            }
            _ => {
                return Err(
                    "expected `WHO says WORDS`, `WHO acts ACT [TOPIC]`, `WHO interrupted`, `WHO feels EMOTION`, \
                    `WHO copes STRATEGY`, `WHO speaks EFFORT`, `WHO turns to ID`, `WHO misses`, `WHO slips`, `task ID STATE [WHO…]`, \
                    `WHO learns [WORDS]`, `WHO allies with WHO`, `WHO breaks with WHO`, `WHO regards WHO over N`, `WHO scores [POINTS]`, \
                    `WHO points at ID`, `WHO gestures NAME`, `highlighted ID`, `placed THING [WORDS]`, \
                    `fact ID [VALUE]`, `cue ID`, `osc ADDRESS`, `flag` or `ending [ID]`"
                        .into(),
                );
            }
        };
        Ok(Self { text: text.to_owned(), denied, pattern })
    }

    /// For what can be seen, and leaves no event: when that was, if it was not before `since`.
    pub fn seen_at(&self, exercise: &Exercise, since: Time) -> Option<Time> {
        match &self.pattern {
            Pattern::Mimes(who, mime) => exercise.last_mimed(*who, mime).filter(|at| *at >= since),
            Pattern::Highlighted(it) => exercise.is_highlighted(*it).then(|| exercise.now()),
            _ => None,
        }
    }

    pub fn matches(&self, event: &Event) -> bool {
        match (&self.pattern, &event.kind) {
            (Pattern::Says { who, words }, EventKind::Speech { who: speaker, text, .. }) => {
                who == speaker && plain(text).contains(words)
            }
            (Pattern::Does { who, act, topic }, EventKind::Speech { who: speaker, acts, .. }) => {
                let is_about = |said: &Act, topic: &Id| {
                    said.topic.iter().chain(said.slots.get(acts::ABOUT).into_iter().flatten()).any(|it| it == topic)
                };
                who == speaker
                    && acts.iter().any(|said| said.act == *act && topic.iter().all(|topic| is_about(said, topic)))
            }
            (Pattern::Interrupted(who), EventKind::Interrupted { who: its, .. })
            | (Pattern::Unheard(who), EventKind::Unheard { who: its, .. })
            | (Pattern::Slips(who), EventKind::Slip { who: its, .. }) => who == its,
            (
                Pattern::Feels { who, emotion, least, most, person },
                EventKind::Emotion { who: its, emotion: felt, intensity, person: behind, .. },
            ) => {
                who == its
                    && emotion == felt
                    && (*least..=*most).contains(intensity)
                    && person.as_ref().is_none_or(|person| person == behind)
            }
            (Pattern::Copes { who, strategy }, EventKind::Coping { who: its, strategy: used, .. }) => {
                who == its && strategy == used
            }
            (Pattern::Effort { who, effort }, EventKind::Speech { who: its, effort: used, .. }) => {
                who == its && effort == used
            }
            (Pattern::Turns { who, target }, EventKind::Attention { who: its, target: seen }) => {
                who == its && target == seen
            }
            (Pattern::Task { task, state, who }, EventKind::Task { task: its, state: reached, who: crew }) => {
                task == its && state == reached && who.iter().all(|one| crew.contains(one))
            }
            (Pattern::Fact { fact, value }, EventKind::Fact { fact: its, value: taken }) => {
                fact == its && value == taken
            }
            (Pattern::Cue(cue), EventKind::Cue { cue: fired, .. }) => cue == fired,
            (Pattern::Learns { who, words }, EventKind::Informed { who: learners, beliefs, .. }) => {
                learners.contains(who) && beliefs.iter().any(|belief| plain(belief).contains(words))
            }
            (Pattern::Show(address), EventKind::Show { address: its, .. }) => address == its,
            (Pattern::Allied { who, formed }, EventKind::Alliance { who: pair, formed: its, .. }) => {
                formed == its && who.iter().all(|one| pair.contains(one))
            }
            (Pattern::Regards { who, toward, least, most }, EventKind::Regard { who: its, toward: other, regard }) => {
                who == its && toward == other && (*least..=*most).contains(regard)
            }
            (Pattern::Scores { who, points }, EventKind::Score { who: its, points: total }) => {
                who == its && points.is_none_or(|points| points == *total)
            }
            (Pattern::Placed { thing, words }, EventKind::Placed { thing: its, text, .. }) => {
                thing == its && plain(text).contains(words)
            }
            (Pattern::Flag, EventKind::Flag { .. }) => true,
            (Pattern::Ending(ending), EventKind::Ending { ending: reached, .. }) => {
                ending.as_ref().is_none_or(|ending| ending == reached)
            }
            _ => false,
        }
    }
}

/// Word processors curl quotes unasked.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}
