//! What the trainee is to gather or keep: deeds, the items of a list, points and allies.

use protocol::{Event, EventKind, Id, TICK, Time};

use super::allowances::is_anothers_doing;
use super::context::with_cause;
use super::judge::{Incident, Judge, Judgement};
use super::{Measurement, Outcome};
use crate::objectives::{Attainment, Patterns, Terms, last_score};
use crate::story::Story;
use crate::wording::{capitalised, clock, listed, times};

/// How far the trainee has got.
struct Standing<'a> {
    figure: i64,
    /// In order.
    events: Vec<&'a Event>,
    detail: String,
    /// Whether the figure may yet fall, so that only the ending decides.
    can_fall: bool,
}

pub(super) fn judge<'a>(
    Judge { story, allowances, .. }: &Judge<'a>,
    measurement: Measurement,
    attainment: &Attainment,
    events: &'a [Event],
    terms: Terms,
) -> Judgement<'a> {
    let standing = match attainment {
        Attainment::Count { of } => count(story, of, events),
        Attainment::Checklist { of } => checklist(story, of, events),
        Attainment::Points { ahead_of } => points(story, ahead_of),
        Attainment::Allies { who } => allies(story, who),
    };
    let is_short = terms.at_least.is_some_and(|least| standing.figure < least.into());
    let is_over = terms.at_most.is_some_and(|most| standing.figure > most.into());
    let began = events.first().filter(|first| !story.before(first).is_empty()).map_or(Time::ZERO, |first| first.t);
    let is_shared = standing.can_fall && standing.events.iter().any(|it| is_stand_in_s(story, it));
    let outcome = match story.ending() {
        _ if is_over && !standing.can_fall => Outcome::Missed,
        _ if !is_short && !standing.can_fall && terms.at_most.is_none() => Outcome::Met,
        None => Outcome::Open,
        Some(_) if is_shared => Outcome::Referred,
        Some(_) if is_short && allowances.may_have_decided(began, story.now) => Outcome::Referred,
        Some(_) if is_short || is_over => Outcome::Missed,
        Some(_) => Outcome::Met,
    };
    let mut detail = standing.detail;
    detail += &match (terms.at_least, terms.at_most) {
        (Some(least), Some(most)) => format!("; the aim is {least} to {most}."),
        (Some(least), None) if is_short => format!("; the aim is {least}."),
        (None, Some(most)) => format!("; the limit is {most}."),
        _ => ".".into(),
    };
    if outcome == Outcome::Referred && is_shared {
        detail += " Some of that came while the trainee was not playing, so the instructor decides.";
    } else if outcome == Outcome::Referred {
        let lost = clock(allowances.between(began, story.now));
        detail += &format!(" A time of {lost} was not the trainee's own, so the instructor decides.");
    }
    // The deed that reached the aim, or else the last.
    let reached = terms.at_least.filter(|_| outcome == Outcome::Met && !standing.can_fall);
    let decisive = reached.and_then(|least| standing.events.get((least as usize).checked_sub(1)?));
    let incident = match decisive.or(standing.events.last()) {
        Some(event) if !is_short || standing.can_fall => Incident::of(with_cause(story, event)),
        _ => Incident { t: story.now, events: Vec::new() },
    };
    let mut shown: Vec<&Event> = standing.events.iter().flat_map(|event| with_cause(story, event)).collect();
    shown.extend(story.ending().filter(|_| shown.is_empty()));
    let (figure, evidence) = (Some(standing.figure as f64), story.evidence_of(shown));
    Judgement {
        measurement: Measurement { figure, detail, evidence, ..measurement },
        outcome,
        incidents: vec![incident],
    }
}

/// Whether the role's points or allies changed in another's hands. Those that it starts with are nobody's doing.
fn is_stand_in_s(story: &Story, event: &Event) -> bool {
    let is_rival_s = matches!(&event.kind, EventKind::Score { who, .. } if !story.is_trainee(who));
    event.t > TICK && !is_rival_s && story.is_away(event)
}

fn count<'a>(story: &Story<'a>, of: &Patterns, events: &'a [Event]) -> Standing<'a> {
    let events: Vec<&Event> =
        events.iter().filter(|it| of.matches(story, it) && !is_anothers_doing(story, it)).collect();
    Standing { figure: events.len() as i64, detail: capitalised(&times(events.len())), events, can_fall: false }
}

fn checklist<'a>(story: &Story<'a>, of: &Patterns, events: &'a [Event]) -> Standing<'a> {
    let firsts =
        of.0.iter().map(|item| events.iter().find(|it| item.matches(story, it) && !is_anothers_doing(story, it)));
    let mut events: Vec<&Event> = firsts.flatten().collect();
    events.sort_by_key(|event| event.n);
    let detail = format!("Did {} of {}", events.len(), of.0.len());
    Standing { figure: events.len() as i64, events, detail, can_fall: false }
}

fn points<'a>(story: &Story<'a>, rivals: &[Id]) -> Standing<'a> {
    let points_of = |who: &Id| last_score(story.events, who).map_or(0, |(_, points)| i64::from(points));
    let own = points_of(story.trainee);
    let best = rivals.iter().filter(|it| !story.is_trainee(it)).max_by_key(|it| points_of(it));
    let figure = own - best.map_or(0, points_of);
    let mut detail = format!("{own} {}", if own.abs() == 1 { "point" } else { "points" });
    if let Some(rival) = best.map(|it| story.name(it)) {
        detail += &match figure {
            0 => format!(", level with {rival}"),
            1.. => format!(", {figure} ahead of {rival}"),
            _ => format!(", {} behind {rival}", -figure),
        };
    }
    let counts = |event: &&Event| matches!(&event.kind, EventKind::Score { who, .. } if story.is_trainee(who) || best == Some(who));
    Standing { figure, events: story.events.iter().filter(counts).collect(), detail, can_fall: true }
}

fn allies<'a>(story: &Story<'a>, among: &[Id]) -> Standing<'a> {
    let (mut allies, mut events) = (Vec::<&Id>::new(), Vec::new());
    for event in story.events {
        let EventKind::Alliance { who, formed, .. } = &event.kind else { continue };
        let counts = |it: &&Id| !story.is_trainee(it) && (among.is_empty() || among.contains(it));
        if let Some(other) = who.iter().find(counts).filter(|_| who.contains(story.trainee)) {
            allies.retain(|it| *it != other);
            allies.extend(formed.then_some(other));
            events.push(event);
        }
    }
    let detail = match &allies[..] {
        [] => "No ally".into(),
        [only] => format!("1 ally: {}", story.name(only)),
        all => format!("{} allies: {}", all.len(), listed(all.iter().map(|it| story.name(it)))),
    };
    Standing { figure: allies.len() as i64, events, detail, can_fall: true }
}
