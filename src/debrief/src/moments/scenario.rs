//! Moments that a scenario's objectives file points to.

use protocol::{Event, EventKind, Time};

use super::{Candidate, Tone, general, questions};
use crate::assessment::context::{after_words, reaction, with_cause};
use crate::assessment::is_anothers_doing;
use crate::assessment::judge::{Incident, Judge};
use crate::objectives::{AuthoredMoment, Measure, Objective, Patterns};
use crate::story::{Line, Story};
use crate::{Assessment, Objectives, Outcome};

const MISSED_WEIGHT: u32 = 72;
const MET_WEIGHT: u32 = 45;
/// For one that is within its limit, or only measured.
const COUNTED_WEIGHT: u32 = 55;
/// For a limit that lapses with nobody saying a word about it.
const NOTHING_TO_SHOW_WEIGHT: u32 = 58;
const ESSENTIAL_EXTRA: u32 = 15;
const LAST_WORDS_WITHIN: Time = Time::from_secs(45);
const REMINDER_WITHIN: Time = Time::from_secs(90);

pub(super) fn candidates<'a>(
    judge: &Judge<'a>,
    objectives: &Objectives,
    assessment: &Assessment,
) -> Vec<Candidate<'a>> {
    let mut found: Vec<Candidate> = objectives.moments.iter().filter_map(|it| authored(&judge.story, it)).collect();
    for ((objective, terms, judgement), finding) in
        judge.each(&objectives.objectives).into_iter().zip(&assessment.objectives)
    {
        // The instructor has said that it was otherwise than the events show.
        if finding.outcome != finding.found {
            continue;
        }
        let extra = if terms.essential { ESSENTIAL_EXTRA } else { 0 };
        let (tone, weight) = match (&objective.measure, finding.outcome) {
            (_, Outcome::Missed) => (Tone::ToImprove, MISSED_WEIGHT + extra),
            (Measure::Time(_) | Measure::Attainment(_), Outcome::Met) => (Tone::WentWell, MET_WEIGHT + extra),
            (Measure::Time(_) | Measure::Attainment(_), _) => continue,
            _ => (Tone::ToDiscuss, COUNTED_WEIGHT),
        };
        // An aim that was kept with nothing happening gives nothing to talk about.
        let incidents = judgement.incidents.into_iter().filter(|it| tone != Tone::WentWell || !it.events.is_empty());
        found.extend(incidents.map(|it| candidate(judge, objective, it, tone, weight)));
    }
    for (measure, _, judgement) in judge.each(&objectives.measures) {
        let is_asked_about = !measure.questions.is_empty() && !matches!(measure.measure, Measure::Time(_));
        let counted = judgement.incidents.into_iter().filter(|it| is_asked_about && !it.events.is_empty());
        found.extend(counted.map(|it| candidate(judge, measure, it, Tone::ToDiscuss, COUNTED_WEIGHT)));
    }
    found
}

fn authored<'a>(story: &Story<'a>, moment: &AuthoredMoment) -> Option<Candidate<'a>> {
    let event = moment.on.first_in(story).filter(|_| moment.roles.include_trainee(story))?;
    let tone = if is_anothers_doing(story, event) { Tone::ToDiscuss } else { moment.tone };
    let general = match tone {
        Tone::WentWell => questions::WENT_WELL,
        Tone::ToImprove => questions::CONDUCT,
        Tone::ToDiscuss => questions::TO_DISCUSS,
    };
    let mut events = with_cause(story, event);
    if events.len() == 1 && story.by_trainee(event).is_none() {
        events = after_words(story, story.last_words(event, LAST_WORDS_WITHIN), event);
    }
    events = with_reaction(story, events);
    // The title says it better, and some facts have no words of their own.
    if events.len() > 1 {
        events.retain(|it| it.n != event.n || !matches!(it.kind, EventKind::Fact { .. } | EventKind::Emotion { .. }));
    }
    let (source, title) = (moment.title.clone(), moment.title.clone());
    let questions = questions::after(&moment.questions, general);
    Some(Candidate { source, t: event.t, title, tone, weight: moment.weight, events, questions })
}

fn candidate<'a>(
    judge: &Judge<'a>,
    objective: &Objective,
    incident: Incident<'a>,
    tone: Tone,
    weight: u32,
) -> Candidate<'a> {
    let (story, label, Incident { t, mut events }) = (&judge.story, &objective.label, incident);
    let last = events.last().copied();
    let (title, general) = match &objective.measure {
        Measure::Time(race) => {
            let is_done = last.is_some_and(|last| race.to.matches(story, last));
            if events.is_empty() {
                events.extend(reminder(story, &race.to, t));
            } else {
                events = with_reaction(story, events);
            }
            // An order and its report need no word between them.
            if is_done && events.len() > 2 {
                events.retain(|event| Line::of(event).is_some());
            }
            match tone {
                Tone::WentWell => (label.clone(), questions::WENT_WELL),
                _ if is_done => (format!("Late: {label}"), questions::TOO_LATE),
                _ => (format!("Not done in time: {label}"), questions::TOO_LATE),
            }
        }
        Measure::Count { .. } => {
            events = with_reaction(story, events);
            let flag = last.filter(|last| matches!(last.kind, EventKind::Flag { .. }));
            events.retain(|event| Some(event.n) != flag.map(|flag| flag.n));
            match (flag, tone) {
                (Some(flag), _) => (general::flag_title(story, flag), questions::CONDUCT),
                (None, Tone::ToImprove) => (format!("Missed: {label}"), questions::CONDUCT),
                (None, _) => (label.clone(), questions::TO_DISCUSS),
            }
        }
        Measure::Attainment(_) => {
            events = with_reaction(story, events);
            match tone {
                Tone::WentWell => (label.clone(), questions::WENT_WELL),
                Tone::ToImprove => (format!("Missed: {label}"), questions::FELL_SHORT),
                Tone::ToDiscuss => (label.clone(), questions::TO_DISCUSS),
            }
        }
        Measure::UnansweredCalls { .. } => (general::unanswered_title(story, &events), questions::UNANSWERED),
        Measure::OverruledAdvice { .. } => (general::overruled_title(story, &events), questions::OVERRULED),
        Measure::BrokenPromises { .. } => ("A promise that was not kept".into(), questions::PROMISE),
    };
    let authored = if tone == Tone::WentWell { &[] } else { &objective.questions[..] };
    // Limits that lapse are alike, whichever they are.
    let source = if last.is_none() { "lapse".into() } else { format!("objective {}", objective.id) };
    let weight = if events.is_empty() && matches!(objective.measure, Measure::Time(_) | Measure::Attainment(_)) {
        NOTHING_TO_SHOW_WEIGHT
    } else {
        weight
    };
    Candidate { source, t, title, tone, weight, events, questions: questions::after(authored, general) }
}

pub(super) fn with_reaction<'a>(story: &Story<'a>, mut events: Vec<&'a Event>) -> Vec<&'a Event> {
    let last = events.last().filter(|last| story.addressed_to_trainee(last).is_none());
    events.extend(last.and_then(|last| reaction(story, last)));
    events
}

/// The last time before this that the trainee was advised to do it.
fn reminder<'a>(story: &Story<'a>, goal: &Patterns, t: Time) -> Option<&'a Event> {
    let mut lately = story.events.iter().rev().filter(|event| event.t <= t && t - event.t <= REMINDER_WITHIN);
    lately.find(|event| {
        story
            .addressed_to_trainee(event)
            .and_then(|line| line.topic_of("propose"))
            .is_some_and(|task| goal.name_task(task))
    })
}
