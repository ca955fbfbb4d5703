//! What stands behind the first page.

use std::collections::BTreeSet;

use maud::{Markup, html};
use protocol::{Event, EventKind, Time};

use super::{badge, figure_words, style_of};
use crate::story::{Line, Story, turn_of_play};
use crate::wording::{clock, day_and_hour};
use crate::{AllowanceKind, Assessment, Debrief, Evidence, Finding, Holder};

/// The record at the end has the rest.
const MOST_EVIDENCE: usize = 8;

pub fn measures(debrief: &Debrief) -> Markup {
    let measures = &debrief.assessment.measures;
    html! {
        @if !measures.is_empty() {
            div.figures {
                @for it in measures { p { b { (figure_words(it.figure, it.unit).unwrap_or_else(|| "–".into())) } (it.label) } }
            }
        }
    }
}

pub fn seats(story: &Story, debrief: &Debrief) -> Markup {
    html! {
        @if !debrief.seats.is_empty() {
            h2 { "Those who played from a seat" }
            table.objectives {
                @for (index, seat) in debrief.seats.iter().enumerate() {
                    @let Assessment { verdict, reason, objectives, .. } = &seat.assessment;
                    @let stints = debrief.players.iter().filter(|it| seat.includes(it));
                    tr {
                        td { span.badge.(style_of(*verdict)) { (verdict.words()) } }
                        th scope="row" { a href=[(!objectives.is_empty()).then(|| format!("#seat-{index}"))] { (seat.title()) } }
                        td {
                            (reason)
                            @for when in stints.filter_map(|it| it.when(story.now)) { " " span.soft { "Played " (when) "." } }
                        }
                    }
                }
            }
        }
    }
}

pub fn closing(debrief: &Debrief) -> Markup {
    html! {
        @if let Some(closing) = debrief.closing.as_ref().filter(|closing| !closing.is_empty()) {
            h2 { "The closing report" }
            blockquote { (closing) }
        }
    }
}

pub fn allowances(debrief: &Debrief) -> Markup {
    let assessment = &debrief.assessment;
    html! {
        h2 #allowances { "Not held against the trainee" }
        @if assessment.allowances.is_empty() {
            p.soft { "Nothing: no words were misheard, no equipment failed, and the instructor did not step in." }
        } @else {
            table.lines {
                @for it in &assessment.allowances {
                    tr {
                        td.time { (clock(it.t)) }
                        td { @if it.kind == AllowanceKind::Instructor && !it.text.contains("instructor") { "The instructor: " } (it.text) }
                        td.delay { @if it.delay >= Time::from_secs(1) { (clock(it.delay)) " left out" } }
                    }
                }
            }
        }
    }
}

pub fn notes(story: &Story, debrief: &Debrief) -> Markup {
    let marks = story.events.iter().filter_map(|event| match &event.kind {
        EventKind::Mark { text, rating: Some(rating), .. } => {
            Some((Some(event.t), format!("Rated {rating} out of 5. {text}")))
        }
        EventKind::Mark { text, .. } if !text.trim().is_empty() => Some((Some(event.t), text.clone())),
        _ => None,
    });
    let mut notes: Vec<_> = marks.chain(debrief.notes.iter().map(|note| (note.t, note.text.clone()))).collect();
    notes.sort_by_key(|(t, _)| *t);
    html! {
        @if !notes.is_empty() {
            h2 { "The instructor's notes" }
            table.lines { @for (t, text) in notes { tr { td.time { (t.map(clock).unwrap_or_default()) } td.typed { (text) } } } }
        }
    }
}

pub fn evidence(debrief: &Debrief) -> Markup {
    let findings = &debrief.assessment.objectives;
    html! {
        @if !findings.is_empty() { h2 { "The evidence" } }
        @for (index, it) in findings.iter().enumerate() { div.finding id={ "objective-" (index) } { (finding(it)) } }
        @for (index, seat) in debrief.seats.iter().enumerate() {
            @let assessment = &seat.assessment;
            @if !assessment.objectives.is_empty() || !assessment.measures.is_empty() {
                h2 id={ "seat-" (index) } { (seat.title()) }
                @for it in &assessment.objectives { div.finding { (finding(it)) } }
                @for it in &assessment.measures { p { b { (it.label) ": " } (it.detail) } }
            }
        }
    }
}

fn finding(Finding { measurement, outcome, found, overridden, essential, .. }: &Finding) -> Markup {
    html! {
        h3 {
            (badge(*outcome)) " " (measurement.label) " "
            @if *essential { span.tag { "essential" } " " }
            span.soft { (measurement.detail) }
        }
        @if let Some(overridden) = overridden {
            p.typed {
                em { "The instructor changed this from “" (found.words()) "” on " (day_and_hour(&overridden.written).0) ": " }
                (overridden.note)
            }
        }
        table.lines {
            @for it in measurement.evidence.iter().take(MOST_EVIDENCE) {
                tr { td.time { a href={ "#event-" (it.event) } { (clock(it.t)) } } td { (words(it)) } }
            }
            @if measurement.evidence.len() > MOST_EVIDENCE {
                tr { td {} td.soft { "And " (measurement.evidence.len() - MOST_EVIDENCE) " more, in the record below." } }
            }
        }
    }
}

/// All that was said by and to the people who played, with whatever the report links to.
pub fn record(story: &Story, debrief: &Debrief) -> Markup {
    let of_objectives = debrief.findings().flat_map(|finding| &finding.measurement.evidence);
    let of_moments = debrief.featured().into_iter().flat_map(|moment| &moment.evidence);
    let linked: BTreeSet<u64> = of_objectives.chain(of_moments).map(|evidence| evidence.event).collect();
    let has_a_player = |event: &Event| {
        let is_played = |who| story.seating.holder(who, event) != Holder::Agent;
        Line::of(event).is_some_and(|line| is_played(line.who) || line.to.iter().any(is_played))
    };
    let belongs = |event: &&Event| {
        linked.contains(&event.n)
            || has_a_player(event)
            || turn_of_play(event).is_some()
            || matches!(event.kind, EventKind::Cue { .. } | EventKind::Flag { .. } | EventKind::Ending { .. })
    };
    html! {
        h2 { "What was said" }
        div.record {
            @for event in story.events.iter().filter(belongs) {
                p.own[story.by_trainee(event).is_some()] id={ "event-" (event.n) } {
                    span.time { (clock(event.t)) } span { (words(&story.evidence(event))) }
                }
            }
        }
    }
}

fn words(Evidence { speaker, text, .. }: &Evidence) -> Markup {
    html! {
        @match speaker {
            Some(speaker) => { b { (speaker) ": " } (text) }
            None => { i { (text) } }
        }
    }
}
