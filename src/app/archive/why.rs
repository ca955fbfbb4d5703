//! Why a line was said, a task taken on or an emotion felt, from what the recording holds.

use protocol::{Act, Event, EventKind, Id, InputKind, MindView, Time};
use recording::Recording;
use remote::Refusal;
use schemars::JsonSchema;
use serde::Serialize;

const BETWEEN_LOOKS: Time = Time::from_millis(500);

#[derive(Serialize, JsonSchema)]
pub struct Why {
    event: u64,
    /// The character whose doing it was.
    who: Option<Id>,
    /// The nearest first, each answering one more "why?".
    reasons: Vec<String>,
    /// That character's mind at the time, with what it knew.
    mind: Option<MindView>,
    /// The numbers of the lines before then that it could not make out, the latest first.
    unheard: Vec<u64>,
    /// The number of the trainee's latest line on the same matter, or the first of several in a row.
    prompted_by: Option<u64>,
}

/// When the trainee spoke a line. Words from a microphone become an event only once they are over.
#[derive(Serialize, JsonSchema)]
pub struct Spoken {
    event: u64,
    /// Trying again from here leaves the line unsaid.
    pub from: Time,
    pub until: Time,
}

pub fn why(recording: &Recording, number: u64) -> Result<Why, Refusal> {
    let events = recording.events();
    let missing = || Refusal::Missing(format!("the recording has no event {number}"));
    let index = events.iter().position(|event| event.n == number).ok_or_else(missing)?;
    let (event, earlier, trainee) = (&events[index], &events[..index], &recording.header().trainee);

    let (who, brief_reason, matters): (_, _, Vec<&Id>) = match &event.kind {
        EventKind::Speech { who, reason, acts, .. } => {
            (Some(who), reason.as_ref(), acts.iter().filter_map(|act| act.topic.as_ref()).collect())
        }
        EventKind::Emotion { who, cause, event, .. } => (Some(who), Some(cause), vec![event]),
        EventKind::Coping { who, cause, .. } => (Some(who), Some(cause), Vec::new()),
        EventKind::Slip { who, cause, task } => (Some(who), Some(cause), vec![task]),
        EventKind::Task { who, task, .. } => (who.first(), None, vec![task]),
        EventKind::Unheard { who, .. } | EventKind::Regard { who, .. } => (Some(who), None, Vec::new()),
        _ => (None, None, Vec::new()),
    };
    let who = who.filter(|who| *who != trainee);
    let chain = recording.explanation(number).map(|explanation| explanation.reasons.clone());
    // A feeling shows only in the next look into the mind. A choice was made on what came before it.
    let is_feeling = matches!(event.kind, EventKind::Emotion { .. });
    let seen_at = if is_feeling { event.t + BETWEEN_LOOKS } else { event.t };
    Ok(Why {
        event: number,
        who: who.cloned(),
        reasons: chain.unwrap_or_else(|| brief_reason.into_iter().cloned().collect()),
        mind: who.and_then(|who| recording.mind_at(who, seen_at)),
        unheard: who.map(|who| unheard(&events[..=index], who)).unwrap_or_default(),
        prompted_by: prompt(earlier, trainee, &matters),
    })
}

fn prompt(events: &[Event], trainee: &Id, matters: &[&Id]) -> Option<u64> {
    let is_on_the_matter = |acts: &[Act]| acts.iter().flat_map(|act| &act.topic).any(|topic| matters.contains(&topic));
    let lines = events.iter().rev().filter_map(|line| match &line.kind {
        EventKind::Speech { who, acts, .. } if who == trainee => Some((line.n, is_on_the_matter(acts))),
        _ => None,
    });
    lines.skip_while(|(_, is_on_it)| !is_on_it).take_while(|(_, is_on_it)| *is_on_it).last().map(|(n, _)| n)
}

fn unheard(events: &[Event], hearer: &Id) -> Vec<u64> {
    let line_lost_at = |index: usize| {
        let speaker = match &events[index].kind {
            EventKind::Unheard { who, from, .. } if who == hearer => from,
            EventKind::Missed { who, from } if who.contains(hearer) => from,
            _ => return None,
        };
        events[..index].iter().rfind(|line| matches!(&line.kind, EventKind::Speech { who, .. } if who == speaker))
    };
    let mut lines: Vec<u64> = (0..events.len()).rev().filter_map(line_lost_at).map(|line| line.n).collect();
    lines.dedup();
    lines
}

pub fn trainee_lines(recording: &Recording) -> Vec<Spoken> {
    let spoken = |event: &Event| {
        let EventKind::Speech { who, duration, .. } = &event.kind else { return None };
        if *who != recording.header().trainee {
            return None;
        }
        let inputs = &recording.inputs()[..recording.inputs().partition_point(|input| input.t <= event.t)];
        let mut turns = inputs.iter().rev().filter(|input| {
            matches!(input.kind, InputKind::Utterance { .. } | InputKind::VoiceOnset | InputKind::VoiceEnded)
        });
        let words = turns.next();
        let onset = turns.take_while(|input| input.kind == InputKind::VoiceOnset).last();
        let from = onset.or(words).map_or(event.t, |input| input.t);
        let was_over = words.is_some_and(|input| matches!(input.kind, InputKind::Utterance { finished: true, .. }));
        Some(Spoken { event: event.n, from, until: if was_over { event.t } else { event.t + *duration } })
    };
    recording.events().iter().filter_map(spoken).collect()
}
