//! Why a line was said, a task taken on or an emotion felt, from what the recording holds.

use debrief::{Holder, Seating};
use protocol::{Act, Event, EventKind, Id, InputKind, MindView, Time};
use recording::Recording;
use remote::Refusal;
use schemars::JsonSchema;
use serde::Serialize;

const BETWEEN_LOOKS: Time = Time::from_millis(500);
/// Points and alliances follow the words that bring them about within this time.
const FOLLOWS_WITHIN: Time = Time::from_secs(12);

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
    /// The number of the trainee's latest line on the same matter, or the first of several in a row. For points, an
    /// alliance or a placing, it is the line that led to them, whoever spoke it.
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

/// A line that a person spoke from a seat.
#[derive(Serialize, JsonSchema)]
pub struct SeatLine {
    event: u64,
    player: Option<String>,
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
        EventKind::Unheard { who, .. } | EventKind::Regard { who, .. } | EventKind::Placed { who, .. } => {
            (Some(who), None, Vec::new())
        }
        EventKind::Alliance { who, cause, .. } => (who.iter().find(|it| *it != trainee), Some(cause), Vec::new()),
        _ => (None, None, Vec::new()),
    };
    let seating = Seating::of(trainee, events);
    let who = who.filter(|who| seating.holder(who, event) != Holder::Room);
    let prompted_by = match event.kind {
        EventKind::Placed { .. } => debrief::order_to_place(earlier, event).map(|line| line.n),
        EventKind::Alliance { .. } | EventKind::Score { .. } => words_before(earlier, event.t),
        _ => prompt(earlier, &seating, &matters),
    };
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
        prompted_by,
    })
}

/// A bare "yes, sir" is passed over for the order that it answers.
fn words_before(events: &[Event], t: Time) -> Option<u64> {
    let ends = |line: &Event| match &line.kind {
        EventKind::Speech { acts, duration, .. } if acts.iter().all(|act| act.act != "acknowledge") => {
            Some((line.n, line.t + *duration))
        }
        _ => None,
    };
    let (number, ended) = events.iter().rev().find_map(ends)?;
    (t - ended <= FOLLOWS_WITHIN).then_some(number)
}

fn prompt(events: &[Event], seating: &Seating, matters: &[&Id]) -> Option<u64> {
    let is_on_the_matter = |acts: &[Act]| acts.iter().flat_map(|act| &act.topic).any(|topic| matters.contains(&topic));
    let lines = events.iter().rev().filter_map(|line| match &line.kind {
        EventKind::Speech { who, acts, .. } if seating.holder(who, line) == Holder::Room => {
            Some((line.n, is_on_the_matter(acts)))
        }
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

pub fn seat_lines(recording: &Recording) -> Vec<SeatLine> {
    let seating = Seating::of(&recording.header().trainee, recording.events());
    let line = |event: &Event| {
        let EventKind::Speech { who, .. } = &event.kind else { return None };
        let Holder::Seat(player) = seating.holder(who, event) else { return None };
        Some(SeatLine { event: event.n, player: player.map(Into::into) })
    };
    recording.events().iter().filter_map(line).collect()
}

/// Those of the trainee in the room, and not of whoever else played that role for a time.
pub fn trainee_lines(recording: &Recording) -> Vec<Spoken> {
    let seating = Seating::of(&recording.header().trainee, recording.events());
    let spoken = |event: &Event| {
        let EventKind::Speech { who, duration, .. } = &event.kind else { return None };
        if seating.holder(who, event) != Holder::Room {
            return None;
        }
        let inputs = &recording.inputs()[..recording.inputs().partition_point(|input| input.t <= event.t)];
        let mut turns = inputs.iter().rev().filter(|input| {
            input.role.as_ref().is_none_or(|role| role == who)
                && matches!(input.kind, InputKind::Utterance { .. } | InputKind::VoiceOnset | InputKind::VoiceEnded)
        });
        let words = turns.next();
        let onset = turns.take_while(|input| input.kind == InputKind::VoiceOnset).last();
        let from = onset.or(words).map_or(event.t, |input| input.t);
        let was_over = words.is_some_and(|input| matches!(input.kind, InputKind::Utterance { finished: true, .. }));
        Some(Spoken { event: event.n, from, until: if was_over { event.t } else { event.t + *duration } })
    };
    recording.events().iter().filter_map(spoken).collect()
}
