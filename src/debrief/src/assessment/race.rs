//! Whether something came about in time, by the trainee's own clock.

use protocol::{Event, EventKind, Time};

use super::allowances::{Allowances, is_anothers_doing, is_instructors_doing};
use crate::Outcome;
use crate::objectives::Race;
use crate::story::Story;
use crate::wording::clock;

pub(crate) struct Finish<'a> {
    pub outcome: Outcome,
    /// None unless the goal was reached.
    pub taken: Option<Time>,
    pub left_out: Time,
    /// The goal, or what made it too late.
    pub event: Option<&'a Event>,
    /// When it was decided.
    pub t: Time,
    pub detail: String,
}

pub(crate) fn finish<'a>(
    story: &Story<'a>,
    allowances: &Allowances,
    race: &Race,
    start: Option<&Event>,
    within: Option<Time>,
) -> Finish<'a> {
    let (began, events) = start.map_or((Time::ZERO, story.events), |start| (start.t, story.after(start)));
    let event = events.iter().find(|event| race.to.matches(story, event) || race.before.matches(story, event));
    let t = event.map_or(story.now, |event| event.t);
    let left_out = allowances.between(began, t);
    let own = t - began - left_out;
    // Judged as it is shown, in whole seconds.
    let lapsed = within.filter(|within| own.millis() / 1000 > within.millis().div_ceil(1000));
    let limit = within.map_or(String::new(), |within| format!("; the limit is {}", clock(within)));
    let is_in_doubt = allowances.may_have_decided(began, t);
    let hastened = events
        .iter()
        .take_while(|it| it.t <= t)
        .any(|it| race.hastened_by.matches(story, it) && is_instructors_doing(story, it));
    let lost = format!("A time of {} was not the trainee's own, so the instructor decides.", clock(left_out));

    let goal = event.filter(|event| race.to.matches(story, event));
    let taken = goal.filter(|goal| !is_anothers_doing(story, goal)).map(|_| own);
    let what = || event.or(story.ending()).and_then(|event| story.describe(event)).unwrap_or_default();
    let too_late = || format!("Not done. At {}: {}", clock(t), what());
    let (outcome, detail) = match (event, lapsed) {
        (_, None) if taken.is_some() => (Outcome::Met, format!("Done in {}{limit}.", clock(own))),
        (_, Some(_)) if taken.is_some() => (Outcome::Missed, format!("Late: done in {}{limit}.", clock(own))),
        (None, Some(_)) if story.is_over => (Outcome::Missed, format!("Never done{limit}.")),
        (_, Some(within)) => (Outcome::Missed, format!("Not done within the limit of {}.", clock(within))),
        (Some(event), _) if story.is_away(event) => {
            (Outcome::NotTested, "It was decided while the trainee was not playing.".into())
        }
        _ if goal.is_some() => (Outcome::NotTested, "The instructor brought this about.".into()),
        (Some(event), _) if is_trainees_deed(story, event) => (Outcome::Missed, too_late()),
        (Some(event), _) if hastened || is_instructors_doing(story, event) => {
            (Outcome::Referred, format!("{} The instructor brought that on, and so decides.", too_late()))
        }
        (Some(_), _) if is_in_doubt => (Outcome::Referred, format!("{} {lost}", too_late())),
        (Some(_), _) => (Outcome::Missed, too_late()),
        (None, _) if story.ending().is_none() => {
            let when = if story.is_over { "Not done when the run stopped" } else { "Not done yet" };
            (Outcome::Open, format!("{when}{limit}."))
        }
        _ if start.is_some() && within.is_some() => {
            (Outcome::NotTested, "The exercise ended before it was due.".into())
        }
        _ if is_in_doubt => (Outcome::Referred, format!("Never done. {lost}")),
        _ => (Outcome::Missed, "Never done.".into()),
    };
    let t = lapsed.filter(|_| taken.is_none()).map_or(t, |within| allowances.deadline(began, within));
    Finish { outcome, taken, left_out, event: event.filter(|_| taken.is_some() || lapsed.is_none()), t, detail }
}

/// Lost time is no reason for doing things in the wrong order.
fn is_trainees_deed(story: &Story, event: &Event) -> bool {
    match &event.kind {
        EventKind::Task { who, .. } => who.contains(story.trainee),
        EventKind::Speech { who, .. } | EventKind::Flag { who, .. } => story.is_trainee(who),
        _ => false,
    }
}
