//! Moments that any scenario has, with objectives or without.

use std::collections::BTreeSet;

use protocol::{Event, EventKind, MarkKind, Time};

use super::scenario::with_reaction;
use super::{Candidate, Tone, questions};
use crate::assessment::calls::{Call, Fate};
use crate::assessment::context::with_cause;
use crate::assessment::judge::Judge;
use crate::story::{Line, Story};
use crate::wording::clock;

/// Starts the source of each of the instructor's marks.
pub(super) const MARK: &str = "(mark)";
const ANGRY_FROM: f32 = 0.5;
/// So many prompts with no word in return make a silence worth asking about.
const FEWEST_PROMPTS: usize = 3;
const UNDER_WAY_FROM: Time = Time::from_secs(1);
const MARKED_WITHIN: Time = Time::from_secs(20);

/// What the scenario's own moments already tell of is left to them.
pub(super) fn candidates<'a>(judge: &Judge<'a>, told: &[Candidate]) -> Vec<Candidate<'a>> {
    let story = &judge.story;
    let mut found = [unanswered(judge), advice(judge), flags(judge), alliances(story), anger(story), silences(judge)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    let is_told = |it: &Candidate| told.iter().any(|own| own.t == it.t && own.events.first() == it.events.first());
    found.retain(|it| !is_told(it));
    found.extend(story.events.iter().filter_map(|event| mark(story, event)));
    found.extend(start_and_end(story));
    found
}

fn candidate<'a>(
    source: &str,
    t: Time,
    title: String,
    (tone, weight): (Tone, u32),
    events: Vec<&'a Event>,
    general: questions::Pair,
) -> Candidate<'a> {
    Candidate { source: source.into(), t, title, tone, weight, events, questions: questions::after(&[], general) }
}

pub(super) fn unanswered_title(story: &Story, call: &[&Event]) -> String {
    let caller = call.iter().find_map(|event| Line::of(event)).map(|line| story.name(line.who));
    format!("A call from {} went unanswered", caller.unwrap_or_default())
}

pub(super) fn overruled_title(story: &Story, exchange: &[&Event]) -> String {
    let objection =
        exchange.iter().filter_map(|event| story.addressed_to_trainee(event)).find_map(|line| line.topic_of("object"));
    format!("An order against advice: {}", objection.map(|task| story.task(task)).unwrap_or_default())
}

pub(super) fn flag_title(story: &Story, flag: &Event) -> String {
    story.describe(flag).unwrap_or_default().trim_end_matches('.').into()
}

fn unanswered<'a>(judge: &Judge<'a>) -> Vec<Candidate<'a>> {
    let calls = judge.calls.iter().filter(|call| call.fate == Fate::Unanswered).map(|call| call.events());
    let moment = |events: Vec<&'a Event>| {
        let title = unanswered_title(&judge.story, &events);
        candidate("call", events[0].t, title, (Tone::ToImprove, 50), events, questions::UNANSWERED)
    };
    calls.map(moment).collect()
}

fn advice<'a>(judge: &Judge<'a>) -> Vec<Candidate<'a>> {
    let story = &judge.story;
    let settled = judge.objections.iter().filter_map(|objection| {
        let (t, events) = (objection.settled_by?.t, objection.events(story));
        Some(if objection.is_overruled {
            candidate(
                "overruled",
                t,
                overruled_title(story, &events),
                (Tone::ToDiscuss, 65),
                events,
                questions::OVERRULED,
            )
        } else {
            let title = format!("Took advice on an order to {}", story.task(objection.task));
            candidate("heeded", t, title, (Tone::WentWell, 55), events, questions::HEEDED)
        })
    });
    settled.collect()
}

fn flags<'a>(judge: &Judge<'a>) -> Vec<Candidate<'a>> {
    let story = &judge.story;
    let is_flag = |event: &&Event| {
        matches!(&event.kind, EventKind::Flag { who, .. } if story.is_trainee(who))
            && !judge.allowances.excuses(story, event)
    };
    // A scenario may flag a caller's signing off, which is told as a call, or excused as one.
    let ends_call = |flag: &Event| {
        let spans = |call: &Call| {
            call.fate != Fate::Answered
                && call.tries[0].event.n < flag.n
                && call.last.is_some_and(|last| flag.n < last.n)
        };
        matches!(&flag.kind, EventKind::Flag { topic, .. } if *topic == "conduct") && judge.calls.iter().any(spans)
    };
    let moment = |flag: &'a Event| {
        let mut events = with_reaction(story, with_cause(story, flag));
        events.retain(|event| event.n != flag.n);
        candidate("flag", flag.t, flag_title(story, flag), (Tone::ToImprove, 70), events, questions::CONDUCT)
    };
    story.events.iter().filter(is_flag).filter(|flag| !ends_call(flag)).map(moment).collect()
}

/// Those of the trainee's that form or break once the run is under way.
fn alliances<'a>(story: &Story<'a>) -> Vec<Candidate<'a>> {
    let moment = |event: &'a Event| {
        let EventKind::Alliance { who, formed, .. } = &event.kind else { return None };
        let is_own = who.contains(story.trainee) && !story.is_away(event) && event.t > UNDER_WAY_FROM;
        let other = story.name(who.iter().find(|it| is_own && !story.is_trainee(it))?);
        let (title, general) = match formed {
            true => (format!("{other} took the trainee's side"), questions::TO_DISCUSS),
            false => (format!("{other} left the trainee's side"), questions::ANGER),
        };
        let events = with_reaction(story, with_cause(story, event));
        Some(candidate("alliance", event.t, title, (Tone::ToDiscuss, 56), events, general))
    };
    story.events.iter().filter_map(moment).collect()
}

/// The first time that each person is angry with the trainee.
fn anger<'a>(story: &Story<'a>) -> Vec<Candidate<'a>> {
    let mut angered = BTreeSet::new();
    let moment = |event: &'a Event| {
        let EventKind::Emotion { who, emotion, intensity, person, .. } = &event.kind else { return None };
        let is_at_trainee = story.is_trainee(person) && !story.is_away(event);
        if *emotion != "anger" || *intensity < ANGRY_FROM || !is_at_trainee || !angered.insert(who) {
            return None;
        }
        let (title, weight) = (format!("{}: anger at the trainee", story.name(who)), 30 + (intensity * 35.0) as u32);
        let events = with_reaction(story, with_cause(story, event));
        Some(candidate("anger", event.t, title, (Tone::ToDiscuss, weight), events, questions::ANGER))
    };
    story.events.iter().filter_map(moment).collect()
}

fn silences<'a>(judge: &Judge<'a>) -> Vec<Candidate<'a>> {
    let story = &judge.story;
    let moment = |quiet: &'a [Event]| {
        let is_prompt = |event: &&'a Event| {
            story.addressed_to_trainee(event).is_some_and(|it| !it.radio && it.does(&["ask", "propose"]))
        };
        let prompts: Vec<&Event> = quiet.iter().filter(is_prompt).collect();
        let (from, to) = (prompts.first()?.t, quiet.last()?.t);
        let lost = judge.allowances.between(from, to);
        if prompts.len() < FEWEST_PROMPTS || lost > to - from - lost {
            return None;
        }
        let title = format!("No word for {}, though others asked {} times", clock(to - from - lost), prompts.len());
        let (weight, events) = (50 + 5 * prompts.len().min(8) as u32, prompts[..FEWEST_PROMPTS].to_vec());
        Some(candidate("silence", from, title, (Tone::ToImprove, weight), events, questions::SILENCE))
    };
    let acts = |event: &Event| match &event.kind {
        EventKind::Speech { who, .. } => story.is_trainee(who),
        EventKind::Task { who, .. } => who.contains(story.trainee),
        _ => false,
    };
    story.events.split(acts).filter_map(moment).collect()
}

/// So that even a run in which nothing stood out has something to talk about.
fn start_and_end<'a>(story: &Story<'a>) -> Vec<Candidate<'a>> {
    let first = story.events.iter().find(|event| story.by_trainee(event).is_some()).map(|event| {
        let events = with_reaction(story, vec![event]);
        candidate("start", event.t, "The trainee's first words".into(), (Tone::ToDiscuss, 10), events, questions::START)
    });
    let last = story.ending().map(|event| {
        candidate("end", event.t, "How it ended".into(), (Tone::ToDiscuss, 15), vec![event], questions::END)
    });
    first.into_iter().chain(last).collect()
}

/// What the instructor marked outranks nearly all that is found.
fn mark<'a>(story: &Story<'a>, event: &'a Event) -> Option<Candidate<'a>> {
    let EventKind::Mark { mark, text, rating } = &event.kind else { return None };
    let (tone, general) = match rating {
        Some(4..) => (Tone::WentWell, questions::WENT_WELL),
        Some(..=2) => (Tone::ToImprove, questions::CONDUCT),
        _ => (Tone::ToDiscuss, questions::TO_DISCUSS),
    };
    let title = if text.trim().is_empty() {
        "Marked by the instructor".into()
    } else {
        format!("Marked by the instructor: {}", text.trim())
    };
    let lately = story.before(event).iter().rev().take_while(|it| event.t - it.t <= MARKED_WITHIN);
    let lines = lately.filter(|it| story.by_trainee(it).or(story.addressed_to_trainee(it)).is_some());
    let mut events: Vec<&Event> = lines.take(3).collect();
    events.reverse();
    let weight = match (mark, text.trim().is_empty()) {
        (MarkKind::Bookmark, false) => 90,
        (MarkKind::Bookmark, true) => 66,
        _ => 68,
    };
    Some(candidate(&format!("{MARK} {}", event.n), event.t, title, (tone, weight), events, general))
}
